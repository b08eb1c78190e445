//! Axis-aligned bounding boxes, with intersection, containment and clipping.

use super::{Point, Segment};

/// An axis-aligned box. It is empty if `min` exceeds `max` on either axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Bounds {
    /// The smallest box that contains `points`, which is empty if there are none.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let far = Point::new(f64::INFINITY, f64::INFINITY);
        points.into_iter().fold(Self { min: far, max: -far }, |b, p| Self {
            min: Point::new(b.min.x.min(p.x), b.min.y.min(p.y)),
            max: Point::new(b.max.x.max(p.x), b.max.y.max(p.y)),
        })
    }

    /// The four corners, clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }

    /// The width and height, as `x` and `y`.
    pub fn size(self) -> Point {
        self.max - self.min
    }

    /// The greater of the width and the height.
    pub fn longer_side(self) -> f64 {
        self.size().x.max(self.size().y)
    }

    /// The centre of the box.
    pub fn centre(self) -> Point {
        self.min.towards(self.max, 0.5)
    }

    /// The area, which is 0 for an empty box.
    pub fn area(self) -> f64 {
        self.size().x.max(0.0) * self.size().y.max(0.0)
    }

    /// The box with each edge moved outwards by `margin`.
    pub fn grown(self, margin: f64) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The intersection of this box with `limits`.
    pub fn intersection(self, limits: Self) -> Self {
        Self {
            min: Point::new(self.min.x.max(limits.min.x), self.min.y.max(limits.min.y)),
            max: Point::new(self.max.x.min(limits.max.x), self.max.y.min(limits.max.y)),
        }
    }

    /// Whether the two boxes overlap or touch.
    pub fn intersects(self, other: Self) -> bool {
        let shared = self.intersection(other).size();
        shared.x >= 0.0 && shared.y >= 0.0
    }

    /// Whether `other` lies entirely inside this box.
    pub fn contains(self, other: Self) -> bool {
        other.intersection(self) == other
    }

    /// The point of the box that is nearest to `p`.
    pub fn nearest(self, p: Point) -> Point {
        Point::new(p.x.max(self.min.x).min(self.max.x), p.y.max(self.min.y).min(self.max.y))
    }

    /// The part of `segment` inside the box, as two fractions of the way along it. `None` if it misses the box.
    pub fn clip(self, segment: Segment) -> Option<[f64; 2]> {
        let (step, low, high) = (segment.to - segment.from, self.min - segment.from, self.max - segment.from);
        let (mut start, mut end) = (0.0_f64, 1.0_f64);
        for [a, b] in [[low.x / step.x, high.x / step.x], [low.y / step.y, high.y / step.y]] {
            (start, end) = (start.max(a.min(b)), end.min(a.max(b)));
        }
        (start < end).then_some([start, end])
    }

    /// The distance from `p` to the nearest edge if `p` is inside the box, and a negative number if it is outside.
    pub fn depth(self, p: Point) -> f64 {
        (p.x - self.min.x).min(self.max.x - p.x).min(p.y - self.min.y).min(self.max.y - p.y)
    }
}
