//! Plane geometry in any unit: points, segments, circles, lines, boxes, hulls and polygons. `y` grows downwards, as in
//! a picture.

mod axis;
mod bounds;
mod hull;
pub mod polygon;

use std::ops::{Add, Div, Mul, Neg, Sub};

pub use axis::Axis;
pub use bounds::Bounds;
pub use hull::Hull;

/// A point in the plane, or a vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Distance to the right of the origin.
    pub x: f64,
    /// Distance below the origin.
    pub y: f64,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The unit vector at `angle` radians from the x axis, towards the y axis.
    pub fn from_angle(angle: f64) -> Self {
        let (y, x) = libm::sincos(angle);
        Self { x, y }
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The 2D cross product. It is positive if `other` points clockwise from this vector, with `y` downwards.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// The vector's Euclidean length.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The Euclidean distance to `other`.
    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The vector's angle from the x axis towards the y axis, in radians from −π to π.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// The angle between the lines along two vectors, in radians from 0 to π/2.
    #[doc(hidden)]
    pub fn angle_between_lines(self, other: Self) -> f64 {
        libm::atan2(self.cross(other).abs(), self.dot(other).abs())
    }

    /// The unit vector in the same direction. The zero vector stays zero.
    pub fn unit(self) -> Self {
        self / self.length().max(f64::MIN_POSITIVE)
    }

    /// This vector rotated by 90°, from the x axis towards the y axis.
    pub fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Linear interpolation: this point when `share` is 0, and `other` when it is 1.
    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Point {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

/// A straight line segment between two points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
}

impl Segment {
    /// The segment between two points.
    pub const fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    /// The segment of zero length at a point.
    #[doc(hidden)]
    pub const fn zero_length(at: Point) -> Self {
        Self::new(at, at)
    }

    /// The distance between its ends.
    pub fn length(&self) -> f64 {
        self.from.distance(self.to)
    }

    /// Its midpoint.
    pub fn middle(&self) -> Point {
        self.from.towards(self.to, 0.5)
    }

    /// The point on the segment that is nearest to `point`.
    #[inline]
    pub fn nearest(&self, point: Point) -> Point {
        let step = self.to - self.from;
        self.from.towards(
            self.to,
            ((point - self.from).dot(step) / step.dot(step).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0),
        )
    }

    /// The shortest distance from `point` to the segment.
    #[inline]
    pub fn distance(&self, point: Point) -> f64 {
        self.nearest(point).distance(point)
    }

    /// Evenly spaced points from one end to the other, at most 1 apart. There are at least three.
    #[doc(hidden)]
    pub fn polyline(&self) -> Vec<Point> {
        let steps = self.length().ceil().max(2.0);
        (0..=steps as u32).map(|step| self.from.towards(self.to, f64::from(step) / steps)).collect()
    }
}

/// A whole drawn circle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// Its centre.
    pub centre: Point,
    /// Its radius.
    pub radius: f64,
}

impl Circle {
    /// The circle of `radius` around `centre`.
    pub const fn new(centre: Point, radius: f64) -> Self {
        Self { centre, radius }
    }

    /// The vertices of a regular polygon that approximates the circle, with the first repeated at the end.
    #[doc(hidden)]
    pub fn polygon_points(self) -> impl Iterator<Item = Point> {
        /// Number of sides of the polygon. With fewer, a large circle shows corners; more take longer to draw.
        const POLYGON_SIDES: u32 = 72;
        let angle = |side| std::f64::consts::TAU * f64::from(side % POLYGON_SIDES) / f64::from(POLYGON_SIDES);
        (0..=POLYGON_SIDES).map(move |side| self.centre + Point::from_angle(angle(side)) * self.radius)
    }
}
