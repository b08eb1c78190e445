//! Straight lines as frames of coordinates.

use super::{Point, Segment};

/// An endless straight line with an origin on it, which serves as a frame of coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub origin: Point,
    pub along: Point,
}

impl Axis {
    pub fn of(side: &Segment) -> Self {
        Self { origin: side.from, along: (side.to - side.from).unit() }
    }

    /// The line that lies closest to `points`, by total least squares.
    pub fn through(points: &[Point]) -> Self {
        let origin = points.iter().fold(Point::default(), |sum, &p| sum + p) / points.len().max(1) as f64;
        let doubled = points.iter().fold(Point::default(), |sum, &p| {
            let d = p - origin;
            sum + Point::new(d.x * d.x - d.y * d.y, 2.0 * d.x * d.y)
        });
        Self { origin, along: Point::heading(doubled.angle() / 2.0) }
    }

    /// `p` as (distance along, distance across).
    pub fn local(self, p: Point) -> Point {
        let d = p - self.origin;
        Point::new(self.along.dot(d), self.along.cross(d))
    }

    /// The inverse of [`Axis::local`].
    pub fn global(self, p: Point) -> Point {
        self.origin + self.along * p.x + self.along.turned() * p.y
    }

    /// Where the two lines cross, unless they are parallel.
    pub fn crossing(self, other: Self) -> Option<Point> {
        let sine = self.along.cross(other.along);
        (sine.abs() > 1e-9)
            .then(|| self.origin + self.along * ((other.origin - self.origin).cross(other.along) / sine))
    }
}
