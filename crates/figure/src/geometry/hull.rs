//! The convex hull of a set of points, with its area and a test of how far inside it a point lies.

use super::Point;

/// The convex hull of a set of points, each rounded to whole coordinates first.
#[derive(Clone, Debug)]
pub struct Hull(Vec<Point>);

impl Hull {
    /// The hull of `points`, by Andrew's monotone chain. It starts at the top and goes clockwise on screen.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut pixels: Vec<_> =
            points.into_iter().map(|p| (p.y.round() as i32, p.x.round() as i32)).collect();
        pixels.sort_unstable();
        pixels.dedup();
        let mut points: Vec<_> = pixels.into_iter().map(|(y, x)| Point::new(x.into(), y.into())).collect();
        if points.len() < 2 {
            return Self(points);
        }
        let right_half = half_hull(&points);
        points.reverse();
        Self([right_half, half_hull(&points)].concat())
    }

    /// The hull's vertices, in order.
    pub fn corners(&self) -> &[Point] {
        &self.0
    }

    fn sides(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    /// The area that the hull encloses.
    pub fn area(&self) -> f64 {
        self.sides().map(|(a, b)| a.cross(b)).sum::<f64>().abs() / 2.0
    }

    /// The distance from `p` to the nearest side if `p` is inside the hull, and a negative number if it is outside.
    pub fn depth(&self, p: Point) -> f64 {
        self.sides().map(|(a, b)| (b - a).unit().cross(p - a)).reduce(f64::min).unwrap_or(f64::NEG_INFINITY)
    }
}

/// The corners on one side of the hull of `sorted` points, from the first point to just before the last.
fn half_hull(sorted: &[Point]) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for &point in sorted {
        while let [.., before, last] = corners[..]
            && (last - before).cross(point - before) <= 0.0
        {
            corners.pop();
        }
        corners.push(point);
    }
    corners.pop();
    corners
}
