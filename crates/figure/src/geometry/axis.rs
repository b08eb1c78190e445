//! An infinite straight line used as a coordinate frame: fitting it to points, and measuring along and across it.

use super::{Point, Segment};

/// An infinite directed line with an origin on it.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The point on the line where the distance along it is zero.
    pub origin: Point,
    /// The line's direction, as a unit vector.
    pub along: Point,
}

impl Axis {
    /// The line through `side`, with its origin at the start of `side`.
    pub fn of(side: &Segment) -> Self {
        Self { origin: side.from, along: (side.to - side.from).unit() }
    }

    /// The line that lies closest to `points`, by total least squares.
    pub fn through(points: &[Point]) -> Self {
        let origin = points.iter().fold(Point::default(), |sum, &p| sum + p) / points.len().max(1) as f64;
        // Squaring each offset as a complex number doubles its angle, so opposite offsets add up.
        let doubled = points.iter().fold(Point::default(), |sum, &p| {
            let d = p - origin;
            sum + Point::new(d.x * d.x - d.y * d.y, 2.0 * d.x * d.y)
        });
        Self { origin, along: Point::from_angle(doubled.angle() / 2.0) }
    }

    /// Converts `p` to this frame: `x` is the distance along the line, and `y` the signed distance from it.
    pub fn local(self, p: Point) -> Point {
        let d = p - self.origin;
        Point::new(self.along.dot(d), self.along.cross(d))
    }

    /// The inverse of [`Axis::local`].
    pub fn global(self, p: Point) -> Point {
        self.origin + self.along * p.x + self.along.perpendicular() * p.y
    }

    /// Where the two lines cross, unless they are parallel.
    pub fn crossing(self, other: Self) -> Option<Point> {
        let sine = self.along.cross(other.along);
        (sine.abs() > 1e-9)
            .then(|| self.origin + self.along * ((other.origin - self.origin).cross(other.along) / sine))
    }
}
