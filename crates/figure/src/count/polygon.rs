//! Tests and measures of a polygon, given its corners in order and the figure's tolerance.

use crate::geometry::Point;
use crate::geometry::polygon::sides;

/// The tolerance of a side, as a multiple of that of a point: a side has two uncertain ends.
const SIDE_TOLERANCE_FACTOR: f64 = 2.0;

/// The vector from each corner to the next.
pub(super) fn side_vectors(corners: &[Point]) -> impl Iterator<Item = Point> {
    sides(corners).map(|[from, to]| to - from)
}

/// Whether two lengths are equal up to rounding.
pub(super) fn same_length(a: f64, b: f64, tolerance: f64) -> bool {
    (a - b).abs() <= SIDE_TOLERANCE_FACTOR * tolerance
}

/// Whether two vectors are parallel up to rounding.
pub(super) fn are_parallel(a: Point, b: Point, tolerance: f64) -> bool {
    a.cross(b).powi(2) <= (SIDE_TOLERANCE_FACTOR * tolerance).powi(2) * a.dot(a).max(b.dot(b))
}

/// Whether some side is horizontal or vertical.
pub(super) fn is_upright(corners: &[Point], tolerance: f64) -> bool {
    side_vectors(corners).any(|side| side.x.abs().min(side.y.abs()) <= SIDE_TOLERANCE_FACTOR * tolerance)
}

/// Whether the outline turns the same way at all four corners.
pub(super) fn is_convex([a, b, c, d]: [Point; 4], tolerance: f64) -> bool {
    let turns = [(b - a, c - b), (c - b, d - c), (d - c, a - d), (a - d, b - a)];
    let clockwise = (b - a).cross(c - b) > 0.0;
    turns.iter().all(|&(u, v)| (u.cross(v) > 0.0) == clockwise && !are_parallel(u, v, tolerance))
}

/// How many pairs of opposite sides are parallel.
pub(super) fn parallel_pairs(corners: &[Point], tolerance: f64) -> usize {
    let opposites = side_vectors(corners).zip(side_vectors(corners).skip(corners.len() / 2));
    opposites.filter(|&(a, b)| are_parallel(a, b, tolerance)).count()
}
