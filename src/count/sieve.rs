//! Searches that keep only some of another's finds.

use super::effort::Effort;
use super::polygon::{same_length, steps};
use super::search::{Finds, Found, Search};
use crate::geometry::Point;

/// The steps of effort that listing a shape and holding it against one point take.
const TEST: u64 = 4;

/// The shapes that have each of some points strictly inside, and none of some others.
pub(super) struct Around {
    pub wider: Box<dyn Search>,
    pub containing: Vec<Point>,
    pub avoiding: Vec<Point>,
    pub tolerance: f64,
}

impl Search for Around {
    fn starts(&self) -> usize {
        self.wider.starts()
    }

    fn find(&self, start: usize) -> Finds<'_> {
        Box::new(self.wider.find(start).filter(|found| {
            let holds = |&point: &Point| found.holds(point, self.tolerance);
            self.containing.iter().all(holds) && !self.avoiding.iter().any(holds)
        }))
    }

    fn count(&self, start: usize, effort: &Effort) -> Option<u64> {
        let points = (self.containing.len() + self.avoiding.len()) as u64;
        effort.spend(self.wider.count(start, effort)?.saturating_mul(TEST * points))?;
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
