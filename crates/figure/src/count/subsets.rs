//! Searches that keep only a subset of the shapes that another search finds.

use std::sync::Arc;

use super::budget::WorkBudget;
use super::polygon::{same_length, side_vectors};
use super::search::{Found, FoundShapes, Search};
use crate::geometry::Point;

/// Finds the shapes of an inner search that pass a test.
pub(super) struct Filtered {
    pub inner: Box<dyn Search>,
    pub test: Arc<dyn Fn(&Found) -> bool + Send + Sync>,
    /// The steps of work that listing one shape and testing it take.
    pub steps: u64,
}

impl Search for Filtered {
    fn start_count(&self) -> usize {
        self.inner.start_count()
    }

    fn find(&self, start: usize) -> FoundShapes<'_> {
        Box::new(self.inner.find(start).filter(|found| (self.test)(found)))
    }

    fn count(&self, start: usize, budget: &WorkBudget) -> Option<u64> {
        budget.spend(self.inner.count(start, budget)?.saturating_mul(self.steps))?;
        Some(self.find(start).count() as u64)
    }
}

/// Finds the rectangles that are not squares. The two searches must have the same starting points.
pub(super) struct Oblongs {
    pub rectangles: Box<dyn Search>,
    pub squares: Box<dyn Search>,
    pub tolerance: f64,
}

impl Search for Oblongs {
    fn start_count(&self) -> usize {
        self.rectangles.start_count()
    }

    fn find(&self, start: usize) -> FoundShapes<'_> {
        Box::new(self.rectangles.find(start).filter(|found: &Found| {
            let mut lengths = side_vectors(found.corners()).map(Point::length);
            lengths.next().zip(lengths.next()).is_some_and(|(a, b)| !same_length(a, b, self.tolerance))
        }))
    }

    fn count(&self, start: usize, budget: &WorkBudget) -> Option<u64> {
        Some(self.rectangles.count(start, budget)?.saturating_sub(self.squares.count(start, budget)?))
    }
}
