//! [`Search`]: the interface of every method that finds shapes, and [`Found`], one shape that it finds.

use rayon::prelude::*;

use super::budget::WorkBudget;
use super::outline::Part;
use crate::geometry::{Point, Segment, polygon};

/// One instance of a shape.
pub(super) enum Found {
    /// The corners of a triangle.
    Triangle([Point; 3]),
    /// The corners of a quadrilateral, in order round it.
    Quadrilateral([Point; 4]),
    /// A shape of fixed proportions, and the one length that gives its size.
    Scaled(Vec<Part>, f64),
}

/// The shapes that a search finds from one starting point.
pub(super) type FoundShapes<'a> = Box<dyn Iterator<Item = Found> + 'a>;

/// A method of finding shapes, split by the starting point that each is found from: a run, a corner or a dot.
///
/// Each shape is found from exactly one starting point, so those can be shared out among threads.
pub(super) trait Search: Send + Sync {
    /// The number of starting points.
    fn start_count(&self) -> usize;

    /// Lists the shapes that are found from `start`.
    fn find(&self, start: usize) -> FoundShapes<'_>;

    /// Counts the shapes that [`find`](Self::find) lists. Returns `None` if the budget runs out.
    fn count(&self, start: usize, budget: &WorkBudget) -> Option<u64>;

    /// Counts the shapes from all starting points. Returns `None` if the budget runs out.
    fn total(&self, budget: &WorkBudget) -> Option<u64> {
        (0..self.start_count()).into_par_iter().map(|start| self.count(start, budget)).sum()
    }
}

impl Found {
    /// The corners if the shape is one polygon, and an empty slice otherwise.
    pub fn corners(&self) -> &[Point] {
        match self {
            Self::Triangle(corners) => corners,
            Self::Quadrilateral(corners) => corners,
            Self::Scaled(parts, _) => match &parts[..] {
                [Part::Polygon(corners)] => corners,
                _ => &[],
            },
        }
    }

    /// Whether `point` is inside the shape or one of its parts, by more than `tolerance`.
    pub fn contains(&self, point: Point, tolerance: f64) -> bool {
        let in_polygon = |corners: &[Point]| {
            polygon::contains(corners, point)
                && polygon::sides(corners)
                    .all(|[from, to]| Segment::new(from, to).distance(point) > tolerance)
        };
        let in_part = |part: &Part| match part {
            Part::Polygon(corners) => in_polygon(corners),
            Part::Circle(circle) => circle.centre.distance(point) < circle.radius - tolerance,
            Part::Segment(_) => false,
        };
        match self {
            Self::Scaled(parts, _) => parts.iter().any(in_part),
            _ => in_polygon(self.corners()),
        }
    }

    pub fn into_parts(self) -> Vec<Part> {
        match self {
            Self::Scaled(parts, _) => parts,
            polygon => vec![Part::Polygon(polygon.corners().to_vec())],
        }
    }
}

/// Every two items of a list, the earlier one first.
pub(super) fn pairs<T: Copy>(items: Vec<T>) -> impl Iterator<Item = (T, T)> {
    let count = items.len();
    let indices = (0..count).flat_map(move |i| (i + 1..count).map(move |j| (i, j)));
    indices.map(move |(i, j)| (items[i], items[j]))
}
