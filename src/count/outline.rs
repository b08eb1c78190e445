//! One counted shape, for drawing.

use crate::geometry::{Circle, Point, Segment};

/// Where one counted shape lies, in the figure's coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// Its place in [`Tally::sizes`](super::Tally::sizes).
    pub size: usize,
    /// One polygon or circle; a copy of a pattern may have several parts.
    pub parts: Vec<Part>,
}

/// A piece of an [`Outline`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Part {
    /// A closed shape, by its corners in order.
    Polygon(Vec<Point>),
    /// A whole circle.
    Circle(Circle),
    /// A line that closes no polygon.
    Segment(Segment),
}
