//! Presents a ready-made list of lines, corners, regions or cubes as a [`Search`], so that it is tallied like any shape.

use crate::count::budget::WorkBudget;
use crate::count::outline::Part;
use crate::count::search::{Found, FoundShapes, Search};
use crate::figure::Figure;
use crate::geometry::{Bounds, Circle};

/// The radius of the disc that marks a counted corner, as a share of the figure's longer side.
const CORNER_DISC_RADIUS: f64 = 0.025;

/// The outline and the size of each thing that is counted.
pub(in crate::count) struct Precomputed(pub Vec<(Vec<Part>, f64)>);

impl Precomputed {
    pub fn lines(figure: &Figure) -> Self {
        Self::unsized_parts(figure.runs().iter().copied().map(Part::Segment))
    }

    pub fn corners(figure: &Figure) -> Self {
        let radius = CORNER_DISC_RADIUS * Bounds::around(figure.extreme_points()).longer_side();
        Self::unsized_parts(figure.corners().iter().map(|&corner| Part::Circle(Circle::new(corner, radius))))
    }

    pub fn regions(figure: &Figure) -> Self {
        Self::unsized_parts(figure.regions().into_iter().map(|region| Part::Polygon(region.corners)))
    }

    /// Lists each of `parts` as one thing, all of the same size.
    pub fn unsized_parts(parts: impl Iterator<Item = Part>) -> Self {
        Self(parts.map(|part| (vec![part], 1.0)).collect())
    }
}

impl Search for Precomputed {
    fn start_count(&self) -> usize {
        self.0.len()
    }

    fn find(&self, start: usize) -> FoundShapes<'_> {
        let (parts, size) = self.0[start].clone();
        Box::new(std::iter::once(Found::Scaled(parts, size)))
    }

    fn count(&self, _: usize, budget: &WorkBudget) -> Option<u64> {
        budget.spend(1).map(|()| 1)
    }
}
