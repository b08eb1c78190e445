//! Circles are drawn whole, so there is nothing to search for.

use super::effort::Effort;
use super::outline::Part;
use super::search::{Finds, Found, Search};
use crate::figure::Figure;

pub(super) struct Circles(pub Figure);

impl Search for Circles {
    fn starts(&self) -> usize {
        self.0.circles().len()
    }

    fn find(&self, start: usize) -> Finds<'_> {
        let circle = self.0.circles()[start];
        Box::new(std::iter::once(Found::Scaled(vec![Part::Circle(circle)], circle.radius)))
    }

    fn count(&self, _: usize, _: &Effort) -> Option<u64> {
        Some(1)
    }
}
