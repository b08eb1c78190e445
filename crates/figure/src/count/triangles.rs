//! A triangle is three runs that cross pairwise at three different corners.

use super::effort::Effort;
use super::rails::{Rails, shared};
use super::search::{Finds, Found, Search};
use crate::figure::Crossing;

/// Finds each triangle from the first of its three runs.
pub(super) struct Triangles(pub Rails);

impl Triangles {
    /// Each crossing of `first` with a second run, and where third ones cross each of the two.
    fn apexes(&self, first: usize) -> impl Iterator<Item = (Crossing, [&[Crossing]; 2])> {
        let Self(rails) = self;
        rails.later(first).iter().map(move |&apex| {
            let (second, own) = (apex.run as usize, rails.apart_from(first, Some(apex)));
            let thirds = rails.figure.direction_of(second).runs.end..rails.figure.runs().len();
            let own = &own[own.partition_point(|crossing| (crossing.run as usize) < thirds.start)..];
            (apex, [own, rails.figure.crossings_with(second, thirds)])
        })
    }

    fn corners(&self, first: usize) -> impl Iterator<Item = [Crossing; 3]> {
        self.apexes(first)
            .flat_map(|(apex, [own, others])| shared(own, others).map(move |[b, c]| [apex, b, c]))
            .filter(|[a, b, c]| a.corner != b.corner && b.corner != c.corner && c.corner != a.corner)
    }
}

impl Search for Triangles {
    fn starts(&self) -> usize {
        self.0.figure.runs().len()
    }

    fn find(&self, first: usize) -> Finds<'_> {
        Box::new(self.corners(first).map(|found| Found::Triangle(found.map(|c| self.0.figure.corner(c)))))
    }

    fn count(&self, first: usize, effort: &Effort) -> Option<u64> {
        let tried: usize = self.apexes(first).map(|(_, [own, others])| own.len().min(others.len())).sum();
        effort.spend(tried as u64 / 3)?;
        Some(self.corners(first).count() as u64)
    }
}
