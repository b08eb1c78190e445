//! A triangle is three runs that cross pairwise at three different corners.

use super::ladders::shared;
use super::search::{Finds, Found, Search};
use crate::figure::{Crossing, Figure};

/// Finds each triangle from the first of its three runs.
pub(super) struct Triangles(pub Figure);

impl Triangles {
    fn corners(&self, first: usize) -> impl Iterator<Item = [Crossing; 3]> {
        let figure = &self.0;
        let end = figure.runs().len();
        figure.crossings_with(first, first..end).iter().flat_map(move |&apex| {
            let second = apex.run as usize;
            let thirds = figure.direction_of(second).runs.end..end;
            shared(figure, [first, second], thirds)
                .map(move |[b, c]| [apex, b, c])
                .filter(|[a, b, c]| a.corner != b.corner && b.corner != c.corner && c.corner != a.corner)
        })
    }
}

impl Search for Triangles {
    fn starts(&self) -> usize {
        self.0.runs().len()
    }

    fn find(&self, first: usize) -> Finds<'_> {
        Box::new(self.corners(first).map(|found| Found::Triangle(found.map(|c| self.0.corner(c)))))
    }

    fn count(&self, first: usize) -> u64 {
        self.corners(first).count() as u64
    }
}
