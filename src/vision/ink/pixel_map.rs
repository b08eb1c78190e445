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
}
