//! The options of a count, and the reasons why a count may give no result.

use super::condition::Condition;
use super::shape::Shape;
use crate::cancel::Cancel;
use crate::figure::Figure;
use crate::geometry::Point;

/// What to count in one figure, and how.
#[derive(Clone, Default)]
pub struct CountOptions<'a> {
    /// The kinds of shape to count.
    pub shapes: &'a [Shape],
    /// A pattern whose copies are counted, and its tolerance as a share of a copy's width.
    pub like: Option<(&'a Figure, f64)>,
    /// The most steps of work that each count may take.
    pub max_steps: u64,
    /// Stops the counts early.
    pub cancel: Cancel,
    /// Points that a shape must have strictly inside it.
    pub containing: &'a [Point],
    /// Points that a shape must not have strictly inside it.
    pub avoiding: &'a [Point],
    /// Whether to group shapes by the number of regions that they cover, instead of by size.
    pub by_pieces: bool,
    /// The conditions that every counted shape must meet.
    pub conditions: &'a [Condition],
    /// The points that [`Condition::Marked`] refers to.
    pub marks: &'a [Point],
    /// Conditions treat two lengths as equal if they differ by less than this share.
    pub relative_tolerance: f64,
    /// The unit vector that points down in the picture. The default is the positive y axis.
    pub down: Option<Point>,
    /// The candidates for the two ends of the routes. All must give the same count.
    pub path_ends: &'a [[Point; 2]],
    /// For each of [`Figure::regions`], whether it is shaded.
    pub shaded: Option<&'a [bool]>,
    /// Whether the figure was measured in a picture.
    pub is_measured: bool,
}

/// Why a kind of shape has no tally.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CountError {
    /// The count ran out of steps, or was cancelled.
    CutShort,
    /// The figure lacks what the count needs, such as cells, shading or a stack of cubes.
    Unsuited,
}
