//! Closed outlines, given by their corners in order.

use super::Point;

/// The ends of each side.
pub fn sides(corners: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Positive if the corners go clockwise, with `y` downwards.
pub fn signed_area(corners: &[Point]) -> f64 {
    sides(corners).map(|[from, to]| (from - corners[0]).cross(to - corners[0])).sum::<f64>() / 2.0
}

/// Whether `point` is inside. One on the outline may go either way.
pub fn holds(corners: &[Point], point: Point) -> bool {
    let passes = |[a, b]: &[Point; 2]| {
        (a.y > point.y) != (b.y > point.y) && ((*b - *a).cross(point - *a) > 0.0) == (b.y > a.y)
    };
    sides(corners).filter(passes).count() % 2 == 1
}
