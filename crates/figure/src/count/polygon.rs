//! Tests and measures of a polygon, given its corners in order and the figure's tolerance.

use crate::geometry::Point;
use crate::geometry::polygon::sides;

/// A side has two uncertain ends, so it is compared with twice the tolerance of a point.
const ENDS: f64 = 2.0;

/// From each corner to the next.
pub(super) fn steps(corners: &[Point]) -> impl Iterator<Item = Point> {
    sides(corners).map(|[from, to]| to - from)
}

pub(super) fn same_length(a: f64, b: f64, tolerance: f64) -> bool {
    (a - b).abs() <= ENDS * tolerance
}

/// Whether two steps lie along the same line or parallel ones.
pub(super) fn parallel(a: Point, b: Point, tolerance: f64) -> bool {
    a.cross(b).powi(2) <= (ENDS * tolerance).powi(2) * a.dot(a).max(b.dot(b))
}

/// Whether some side is level or plumb.
pub(super) fn is_upright(corners: &[Point], tolerance: f64) -> bool {
    steps(corners).any(|side| side.x.abs().min(side.y.abs()) <= ENDS * tolerance)
}

/// Whether the outline turns the same way at all four corners.
pub(super) fn is_convex([a, b, c, d]: [Point; 4], tolerance: f64) -> bool {
    let turns = [(b - a, c - b), (c - b, d - c), (d - c, a - d), (a - d, b - a)];
    let clockwise = (b - a).cross(c - b) > 0.0;
    turns.iter().all(|&(u, v)| (u.cross(v) > 0.0) == clockwise && !parallel(u, v, tolerance))
}

/// How many pairs of opposite sides are parallel.
pub(super) fn parallel_pairs(corners: &[Point], tolerance: f64) -> usize {
    let opposites = steps(corners).zip(steps(corners).skip(corners.len() / 2));
    opposites.filter(|&(a, b)| parallel(a, b, tolerance)).count()
}
