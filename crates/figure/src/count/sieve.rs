//! Searches that keep only some of another's finds.

use std::sync::Arc;

use super::effort::Effort;
use super::polygon::{same_length, steps};
use super::search::{Finds, Found, Search};
use crate::geometry::Point;

/// The shapes that pass a test.
pub(super) struct Kept {
    pub wider: Box<dyn Search>,
    pub test: Arc<dyn Fn(&Found) -> bool + Send + Sync>,
    /// The steps of effort that listing one shape and testing it take.
    pub steps: u64,
}

impl Search for Kept {
    fn starts(&self) -> usize {
        self.wider.starts()
    }

    fn find(&self, start: usize) -> Finds<'_> {
        Box::new(self.wider.find(start).filter(|found| (self.test)(found)))
    }

    fn count(&self, start: usize, effort: &Effort) -> Option<u64> {
        effort.spend(self.wider.count(start, effort)?.saturating_mul(self.steps))?;
        Some(self.find(start).count() as u64)
    }
}

/// The rectangles that are not squares. Both searches have the same starts.
pub(super) struct Oblongs {
    pub rectangles: Box<dyn Search>,
    pub squares: Box<dyn Search>,
    pub tolerance: f64,
}

impl Search for Oblongs {
    fn starts(&self) -> usize {
        self.rectangles.starts()
    }

    fn find(&self, start: usize) -> Finds<'_> {
        Box::new(self.rectangles.find(start).filter(|found: &Found| {
            let mut lengths = steps(found.corners()).map(Point::length);
            lengths.next().zip(lengths.next()).is_some_and(|(a, b)| !same_length(a, b, self.tolerance))
        }))
    }

    fn count(&self, start: usize, effort: &Effort) -> Option<u64> {
        Some(self.rectangles.count(start, effort)?.saturating_sub(self.squares.count(start, effort)?))
    }
}
