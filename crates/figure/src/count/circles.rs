//! Lists a figure's circles. The figure stores them whole, so no search is needed.

use super::budget::WorkBudget;
use super::outline::Part;
use super::search::{Found, FoundShapes, Search};
use crate::figure::Figure;

/// The [`Search`] in which each circle is its own starting point.
pub(super) struct Circles(pub Figure);

impl Search for Circles {
    fn start_count(&self) -> usize {
        self.0.circles().len()
    }

    fn find(&self, start: usize) -> FoundShapes<'_> {
        let circle = self.0.circles()[start];
        Box::new(std::iter::once(Found::Scaled(vec![Part::Circle(circle)], circle.radius)))
    }

    fn count(&self, _: usize, _: &WorkBudget) -> Option<u64> {
        Some(1)
    }
}
