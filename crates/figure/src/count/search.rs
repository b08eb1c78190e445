//! What every way of finding shapes has in common.

use rayon::prelude::*;

use super::effort::Effort;
use super::outline::Part;
use crate::geometry::{Point, Segment, polygon};

/// One instance of a shape.
pub(super) enum Found {
    Triangle([Point; 3]),
    /// Its corners, in order round it.
    Quadrilateral([Point; 4]),
    /// A shape of fixed proportions, and the one length that gives its size.
    Scaled(Vec<Part>, f64),
}

pub(super) type Finds<'a> = Box<dyn Iterator<Item = Found> + 'a>;

/// A way to find shapes, split by the feature that each is found from: a run, a corner or a dot.
///
/// Each shape is found from exactly one start, so starts can be shared out among threads.
pub(super) trait Search: Send + Sync {
    fn starts(&self) -> usize;

    fn find(&self, start: usize) -> Finds<'_>;

    /// How many [`find`](Self::find) gives; none if that takes more than the effort.
    fn count(&self, start: usize, effort: &Effort) -> Option<u64>;

    fn total(&self, effort: &Effort) -> Option<u64> {
        (0..self.starts()).into_par_iter().map(|start| self.count(start, effort)).sum()
    }
}

impl Found {
    /// Its corners, if it is one polygon.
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

    /// Whether `point` is inside it, or inside a part of it, and not on that outline.
    pub fn holds(&self, point: Point, tolerance: f64) -> bool {
        let in_polygon = |corners: &[Point]| {
            polygon::holds(corners, point)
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
