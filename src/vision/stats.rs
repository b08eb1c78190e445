//! Small statistics and fits that several stages share.

use crate::geometry::Point;

/// The value below which `share` of the weight lies; 0 if there is none.
pub fn weighted_quantile(samples: impl IntoIterator<Item = (f64, f64)>, share: f64) -> f64 {
    let mut samples: Vec<_> = samples.into_iter().collect();
    samples.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = share * samples.iter().map(|s| s.1).sum::<f64>();
    let reached = samples.iter().find(|s| {
        left -= s.1;
        left <= 0.0
    });
    reached.or(samples.last()).map_or(0.0, |s| s.0)
}

/// The median of `(value, weight)` pairs.
pub fn weighted_median(samples: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    weighted_quantile(samples, 0.5)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    weighted_median(values.into_iter().map(|v| (v, 1.0)))
}

/// The larger of two positive numbers over the smaller.
pub fn ratio(a: f64, b: f64) -> f64 {
    a.max(b) / a.min(b).max(f64::MIN_POSITIVE)
}

/// The angle between two undirected unit directions, in radians from 0 to a quarter turn.
pub fn angle_between(a: Point, b: Point) -> f64 {
    a.cross(b).abs().atan2(a.dot(b).abs())
}

/// An endless straight line with an origin on it, which serves as a frame of coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub origin: Point,
    pub along: Point,
}

impl Axis {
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

/// Disjoint sets of the numbers below a bound.
pub struct Groups(Vec<usize>);

impl Groups {
    pub fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    /// The member that stands for the group of `i`.
    pub fn root(&mut self, mut i: usize) -> usize {
        while self.0[i] != i {
            self.0[i] = self.0[self.0[i]];
            i = self.0[i];
        }
        i
    }

    /// Puts the group of `b` into that of `a`; false if they were one already.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[b] = a;
        a != b
    }
}
