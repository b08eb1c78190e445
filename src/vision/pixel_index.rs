//! A spatial index: a list of items that can also be looked up by the pixel that they lie on. Both line detectors
//! keep their points in one.

use std::num::NonZero;

use gridcount_figure::geometry::Point;

/// An item's index plus one, so that an empty index is zeroed memory.
type Slot = Option<NonZero<u32>>;

/// A list with at most one item on each pixel of an image.
pub struct PixelIndex<T> {
    pub items: Vec<T>,
    slots: Vec<Slot>,
    width: usize,
    height: usize,
}

impl<T> PixelIndex<T> {
    pub fn new([width, height]: [usize; 2]) -> Self {
        Self { items: Vec::new(), slots: vec![None; width * height], width, height }
    }

    /// Adds `item` on the pixel nearest to `p`, unless that is taken or off the canvas.
    #[inline]
    pub fn insert(&mut self, p: Point, item: T) {
        let slot = self.offset(nearest(p)).and_then(|offset| self.slots.get_mut(offset));
        if let Some(slot @ None) = slot {
            self.items.push(item);
            *slot = NonZero::new(self.items.len() as u32);
        }
    }

    /// The index of the item on the pixel nearest to `p`.
    #[inline]
    pub fn index_at(&self, p: Point) -> Option<usize> {
        self.slot(nearest(p)).map(|slot| slot.get() as usize - 1)
    }

    /// Empties the pixel nearest to `p`. Its item stays in the list, but is no longer found.
    pub fn vacate(&mut self, p: Point) {
        if let Some(slot) = self.offset(nearest(p)).and_then(|offset| self.slots.get_mut(offset)) {
            *slot = None;
        }
    }

    /// The indices of the items on the pixels of [`Self::slots_beside`].
    #[inline]
    pub fn beside(&self, p: Point, in_column: bool) -> impl Iterator<Item = usize> + use<T> {
        // Packed without branches: which of the five are taken cannot be predicted.
        let (mut taken, mut count) = ([0; 8], 0);
        for slot in self.slots_beside(p, in_column) {
            taken[count % 8] = slot;
            count += usize::from(slot != 0);
        }
        (0..count).map(move |k| taken[k % 8] as usize - 1)
    }

    /// What is on five pixels in a column or else a row: that nearest to `p`, then those one and two pixels to either
    /// side. Each number is an item's index plus one, or 0 for an empty pixel.
    #[inline(always)]
    pub fn slots_beside(&self, p: Point, in_column: bool) -> [u32; 5] {
        let [x, y] = nearest(p);
        let step = if in_column { self.width } else { 1 };
        // Away from the edges, one check covers all five.
        if (2..self.width.saturating_sub(2)).contains(&x) && (2..self.height.saturating_sub(2)).contains(&y) {
            let five = &self.slots[y * self.width + x - 2 * step..][..=4 * step];
            let slot = |k: usize| five[k * step].map_or(0, NonZero::get);
            return [slot(2), slot(1), slot(3), slot(0), slot(4)];
        }
        let dx = isize::from(!in_column);
        let dy = isize::from(in_column);
        let slot = |shift: isize| {
            self.slot([x.wrapping_add_signed(shift * dx), y.wrapping_add_signed(shift * dy)])
                .map_or(0, NonZero::get)
        };
        [slot(0), slot(-1), slot(1), slot(-2), slot(2)]
    }

    #[inline]
    fn slot(&self, pixel: [usize; 2]) -> Slot {
        *self.slots.get(self.offset(pixel)?)?
    }

    /// Where a pixel's slot would be. A row off the canvas lies beyond the last slot.
    #[inline]
    fn offset(&self, [x, y]: [usize; 2]) -> Option<usize> {
        (x < self.width).then_some(y.wrapping_mul(self.width).wrapping_add(x))
    }
}

/// The column and row of `p`. A negative one wraps to one far beyond the canvas.
#[inline]
fn nearest(p: Point) -> [usize; 2] {
    [(p.x + 0.5) as i32 as usize, (p.y + 0.5) as i32 as usize]
}
