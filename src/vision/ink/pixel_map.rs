//! A list of things that can also be looked up by the pixel they lie on.

use std::num::NonZero;

use crate::geometry::Point;

/// An item's index plus one, so that an empty map is zeroed memory.
type Slot = Option<NonZero<u32>>;

/// At most one item per canvas pixel.
pub struct PixelMap<T> {
    pub items: Vec<T>,
    slots: Vec<Slot>,
    width: usize,
}

impl<T> PixelMap<T> {
    pub fn new([width, height]: [usize; 2]) -> Self {
        Self { items: Vec::new(), slots: vec![None; width * height], width }
    }

    /// Adds `item` on the pixel nearest to `p`, unless that is taken or off the canvas.
    #[inline]
    pub fn insert(&mut self, p: Point, item: T) {
        self.insert_on(nearest(p), item);
    }

    /// The same on a given column and row.
    #[inline]
    pub fn insert_on(&mut self, [x, y]: [usize; 2], item: T) {
        let index = y.wrapping_mul(self.width).wrapping_add(x);
        if let Some(slot @ None) = self.slots.get_mut(index).filter(|_| x < self.width) {
            self.items.push(item);
            *slot = NonZero::new(self.items.len() as u32);
        }
    }

    /// The index of the item on the pixel nearest to `p`.
    #[inline]
    pub fn index_at(&self, p: Point) -> Option<usize> {
        self.slot(nearest(p)).map(index)
    }

    /// The indices of the items on five pixels in a column or else a row: that nearest to `p`, then
    /// those one and two pixels to either side.
    #[inline]
    pub fn beside(&self, p: Point, in_column: bool) -> impl Iterator<Item = usize> + use<T> {
        let [x, y] = nearest(p);
        let (dx, dy) = (isize::from(!in_column), isize::from(in_column));
        let slot = |shift: isize| {
            self.slot([x.wrapping_add_signed(shift * dx), y.wrapping_add_signed(shift * dy)])
                .map_or(0, NonZero::get)
        };
        // Packed without branches: which of the five are taken cannot be predicted.
        let (mut taken, mut count) = ([0; 8], 0);
        for slot in [slot(0), slot(-1), slot(1), slot(-2), slot(2)] {
            taken[count % 8] = slot;
            count += usize::from(slot != 0);
        }
        (0..count).map(move |k| taken[k % 8] as usize - 1)
    }

    /// The first result of `visit` on the items met on the way from `from`, for `length` pixels in the
    /// unit direction `way`. The walk takes no diagonal step, so it cannot slip through a thin line.
    #[inline]
    pub fn walk<R>(
        &self,
        from: Point,
        way: Point,
        length: f64,
        mut visit: impl FnMut(usize) -> Option<R>,
    ) -> Option<R> {
        const ONE: f64 = 65_536.0;
        let pace = way.x.abs().max(way.y.abs());
        let (mut x, mut y) = (((from.x + 0.5) * ONE) as i64, ((from.y + 0.5) * ONE) as i64);
        let (dx, dy) = ((way.x / pace * ONE) as i64, (way.y / pace * ONE) as i64);
        let whole = |at: i64| (at >> 16) as usize;
        for _ in 0..(length * pace) as i32 {
            let (column, row) = (whole(x), whole(y));
            (x, y) = (x + dx, y + dy);
            // After a straight step the two pixels are one.
            let corner = std::hint::select_unpredictable(whole(x) == column, whole(y), row);
            let (between, next) = (self.slot([whole(x), corner]), self.slot([whole(x), whole(y)]));
            if between.is_some() | next.is_some() {
                let mut visit = |slot: Slot| visit(index(slot?));
                if let Some(found) = visit(between.or(next)).or_else(|| visit(next.filter(|_| between.is_some() && between != next))) {
                    return Some(found);
                }
            }
        }
        None
    }

    #[inline]
    fn slot(&self, [x, y]: [usize; 2]) -> Slot {
        *self.slots.get(y.wrapping_mul(self.width).wrapping_add(x)).filter(|_| x < self.width)?
    }
}

fn index(slot: NonZero<u32>) -> usize {
    slot.get() as usize - 1
}

/// The column and row of `p`. A negative one wraps to one far beyond the canvas.
#[inline]
fn nearest(p: Point) -> [usize; 2] {
    [(p.x + 0.5) as i32 as usize, (p.y + 0.5) as i32 as usize]
}
