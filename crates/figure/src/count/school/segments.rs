//! Counts segments: the pairs of points that lie on one run.

use crate::count::budget::WorkBudget;
use crate::count::outline::Part;
use crate::count::search::{Found, FoundShapes, Search, pairs};
use crate::figure::Figure;
use crate::geometry::{Point, Segment};

/// Finds each segment from its run. A segment's size is the number of parts into which points divide it.
pub(in crate::count) struct Segments(pub Figure);

impl Search for Segments {
    fn start_count(&self) -> usize {
        self.0.runs().len()
    }

    fn find(&self, run: usize) -> FoundShapes<'_> {
        let segment = |((a, from), (b, to)): ((u32, Point), (u32, Point))| {
            Found::Scaled(vec![Part::Segment(Segment::new(from, to))], (b - a).into())
        };
        Box::new(pairs((0..).zip(self.0.points_on(run)).collect()).map(segment))
    }

    fn count(&self, run: usize, budget: &WorkBudget) -> Option<u64> {
        let points = self.0.points_on(run).len() as u64;
        budget.spend(points).map(|()| points * points.saturating_sub(1) / 2)
    }
}
