//! Convex hulls, for asking what lies inside what.

use super::Point;

/// The convex outline of a set of points, to the nearest pixel.
#[derive(Clone, Debug)]
pub struct Hull(Vec<Point>);

impl Hull {
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let mut pixels: Vec<_> =
            points.into_iter().map(|p| (p.x.round() as i32, p.y.round() as i32)).collect();
        pixels.sort_unstable();
        pixels.dedup();
        let pixels: Vec<_> = pixels.into_iter().map(|(x, y)| imageproc::point::Point::new(x, y)).collect();
        let ring = imageproc::geometry::convex_hull(pixels);
        Self(ring.into_iter().map(|p| Point::new(p.x.into(), p.y.into())).collect())
    }

    pub fn corners(&self) -> &[Point] {
        &self.0
    }

    fn sides(&self) -> impl Iterator<Item = (Point, Point)> {
        self.0.iter().copied().zip(self.0.iter().copied().cycle().skip(1))
    }

    pub fn area(&self) -> f64 {
        self.sides().map(|(a, b)| a.cross(b)).sum::<f64>().abs() / 2.0
    }

    /// How far `p` lies inside the outline; negative outside.
    pub fn depth(&self, p: Point) -> f64 {
        self.sides().map(|(a, b)| (b - a).unit().cross(p - a)).reduce(f64::min).unwrap_or(f64::NEG_INFINITY)
    }
}
