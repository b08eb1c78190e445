//! Finds triangles in a figure of lines. A triangle is three runs that cross pairwise at three different corners.

use super::budget::WorkBudget;
use super::rails::{Rails, common_rungs};
use super::search::{Found, FoundShapes, Search};
use crate::figure::Crossing;

/// Finds each triangle from the first of its three runs.
pub(super) struct Triangles(pub Rails);

impl Triangles {
    /// Each crossing of the run `first` with a second run, and the crossings of each of the two with possible third
    /// runs.
    fn apexes(&self, first: usize) -> impl Iterator<Item = (Crossing, [&[Crossing]; 2])> {
        let Self(rails) = self;
        rails.later_crossings(first).iter().map(move |&apex| {
            let (second, own) = (apex.run as usize, rails.possible_rungs(first, Some(apex)));
            let thirds = rails.figure.direction_of(second).runs.end..rails.figure.runs().len();
            let own = &own[own.partition_point(|crossing| (crossing.run as usize) < thirds.start)..];
            (apex, [own, rails.figure.crossings_with(second, thirds)])
        })
    }

    fn corners(&self, first: usize) -> impl Iterator<Item = [Crossing; 3]> {
        self.apexes(first)
            .flat_map(|(apex, [own, others])| common_rungs(own, others).map(move |[b, c]| [apex, b, c]))
            .filter(|[a, b, c]| a.corner != b.corner && b.corner != c.corner && c.corner != a.corner)
    }
}

impl Search for Triangles {
    fn start_count(&self) -> usize {
        self.0.figure.runs().len()
    }

    fn find(&self, first: usize) -> FoundShapes<'_> {
        Box::new(self.corners(first).map(|found| Found::Triangle(found.map(|c| self.0.figure.corner(c)))))
    }

    fn count(&self, first: usize, budget: &WorkBudget) -> Option<u64> {
        let tried: usize = self.apexes(first).map(|(_, [own, others])| own.len().min(others.len())).sum();
        budget.spend(tried as u64 / 3)?;
        Some(self.corners(first).count() as u64)
    }
}
