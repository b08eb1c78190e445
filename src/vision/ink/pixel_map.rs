//! A list of things that can also be looked up by the pixel they lie on.

use crate::geometry::Point;

const EMPTY: u32 = u32::MAX;

/// At most one item per canvas pixel.
pub struct PixelMap<T> {
    pub items: Vec<T>,
    slots: Vec<u32>,
    width: usize,
}

impl<T> PixelMap<T> {
    pub fn new(width: usize, height: usize) -> Self {
        Self { items: Vec::new(), slots: vec![EMPTY; width * height], width }
    }

    fn slot(&self, p: Point) -> Option<usize> {
        // A negative coordinate wraps to one far beyond the canvas.
        let (x, y) = ((p.x + 0.5) as i32 as u32 as usize, (p.y + 0.5) as i32 as u32 as usize);
        let slot = y.wrapping_mul(self.width).wrapping_add(x);
        (x < self.width && slot < self.slots.len()).then_some(slot)
    }

    /// Adds `item` on the pixel nearest to `p`, unless that is taken.
    pub fn insert(&mut self, p: Point, item: T) {
        if let Some(slot) = self.slot(p).filter(|&slot| self.slots[slot] == EMPTY) {
            self.slots[slot] = self.items.len() as u32;
            self.items.push(item);
        }
    }

    /// The index of the item on the pixel nearest to `p`.
    pub fn index_at(&self, p: Point) -> Option<usize> {
        let index = self.slots[self.slot(p)?];
        (index != EMPTY).then_some(index as usize)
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
        let mut look = |column: i64, row: i64| {
            let slot = (row as usize).wrapping_mul(self.width).wrapping_add(column as usize);
            let index =
                *self.slots.get(slot).filter(|&&index| index != EMPTY && (column as usize) < self.width)?;
            visit(index as usize)
        };
        for _ in 0..(length * pace) as i32 {
            let (column, row) = (x >> 16, y >> 16);
            (x, y) = (x + dx, y + dy);
            let between = if x >> 16 != column && y >> 16 != row { look(x >> 16, row) } else { None };
            if let Some(found) = between.or_else(|| look(x >> 16, y >> 16)) {
                return Some(found);
            }
        }
        None
    }
}
