//! [`Outline`]: where one counted shape lies, for drawing and naming it.

use crate::geometry::{Bounds, Circle, Point, Segment, polygon};

/// Where one counted shape lies, in the figure's coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The index of its size in [`Tally::sizes`](super::Tally::sizes).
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

impl Part {
    /// The points that name it: a polygon's corners in clockwise order, a circle's centre, or a segment's ends.
    pub fn corners(&self) -> Vec<Point> {
        match self {
            Self::Polygon(corners) if polygon::signed_area(corners) < 0.0 => {
                corners.iter().rev().copied().collect()
            }
            Self::Polygon(corners) => corners.clone(),
            Self::Circle(circle) => vec![circle.centre],
            Self::Segment(segment) => vec![segment.from, segment.to],
        }
    }

    /// The points to join with straight lines in order to draw it. A closed shape ends where it starts.
    pub fn polyline(&self) -> Vec<Point> {
        match self {
            Self::Polygon(corners) => corners.iter().chain(corners.first()).copied().collect(),
            Self::Circle(circle) => circle.polygon_points().collect(),
            Self::Segment(segment) => vec![segment.from, segment.to],
        }
    }
}

impl Outline {
    /// A point in the middle of the first part, at which a label can be written.
    pub(crate) fn middle(&self) -> Option<Point> {
        Some(match self.parts.first()? {
            Part::Polygon(corners) => {
                let mean =
                    corners.iter().fold(Point::default(), |sum, &corner| sum + corner) / corners.len() as f64;
                let chords = corners.iter().zip(corners.iter().skip(2)).map(|(a, &b)| a.towards(b, 0.5));
                [mean].into_iter().chain(chords).find(|&p| polygon::contains(corners, p))?
            }
            Part::Circle(circle) => circle.centre,
            Part::Segment(segment) => segment.middle(),
        })
    }

    /// A key that sorts shapes of one size from top to bottom and then from left to right, ignoring rounding errors.
    #[doc(hidden)]
    pub fn reading_order(&self) -> (i64, i64) {
        let points = |part: &Part| match *part {
            Part::Polygon(ref corners) => corners.clone(),
            Part::Circle(circle) => {
                [-1.0, 1.0].map(|sign| circle.centre + Point::new(sign, sign) * circle.radius).into()
            }
            Part::Segment(segment) => vec![segment.from, segment.to],
        };
        let bounds = Bounds::around(self.parts.iter().flat_map(points));
        let grid_step = libm::exp2(libm::log2(bounds.longer_side() / 64.0).round());
        ((bounds.min.y / grid_step).round() as i64, (bounds.centre().x / grid_step).round() as i64)
    }
}
