//! Area and containment for a polygon that is given as a list of its corners in order.

use super::Point;

/// The two ends of each side, including the side from the last corner back to the first.
pub fn sides(corners: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The area by the shoelace formula. It is positive if the corners go clockwise, with `y` downwards.
pub fn signed_area(corners: &[Point]) -> f64 {
    sides(corners).map(|[from, to]| (from - corners[0]).cross(to - corners[0])).sum::<f64>() / 2.0
}

/// Whether `point` is inside the polygon, by the even-odd rule. A point on the outline may give either answer.
pub fn contains(corners: &[Point], point: Point) -> bool {
    let crosses_ray = |[a, b]: &[Point; 2]| {
        (a.y > point.y) != (b.y > point.y) && ((*b - *a).cross(point - *a) > 0.0) == (b.y > a.y)
    };
    sides(corners).filter(crosses_ray).count() % 2 == 1
}
