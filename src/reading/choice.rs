//! A choice: one yes-or-no decision made while reading a picture, with its place, its log odds and its answer.
//!
//! The search flips choices, a doubt lists the choices that its alternative flips, and a correction fixes them.

use gridcount_figure::geometry::Segment;

/// What a choice decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChoiceKind {
    /// Whether a span is a side.
    Side,
    /// Whether crossings are one corner.
    Meeting,
    /// Whether a line goes straight through a corner, or from one corner to the next.
    Straight,
    /// Whether a box around the figure is a part of it.
    Frame,
    /// Whether a separate shape beside the figure is a part of it.
    Membership,
    /// Whether the figure is seen in perspective.
    Perspective,
    /// Whether the focal length is the one that makes the cells square, and not the expected one.
    FocalLength,
    /// Whether two runs are parallel.
    Parallel,
    /// Whether two sets of parallel runs are perpendicular.
    RightAngle,
    /// Whether a parallelogram's sides are equal.
    EqualSides,
    /// Whether rows or columns lie on a lattice.
    EvenSpacing,
    /// Whether nearly square cells are stretched squares.
    Stretch,
    /// Whether an ellipse is a circle.
    Round,
}

/// A choice that was made. If it is passed back to the search as forced, it gets the same answer whatever its log
/// odds.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub kind: ChoiceKind,
    /// Where it is, in picture pixels.
    pub place: Segment,
    /// The two lines that a person would compare to decide it.
    pub pair: [Segment; 2],
    /// The log odds that the answer is yes.
    pub log_odds: f64,
    /// The answer that was given.
    pub is_yes: bool,
    /// Whether people would disagree on it, however clear the picture is. It is then always a doubt, and the search
    /// never flips it for the sake of regularity.
    pub is_ambiguous: bool,
}

/// Where a choice is in the picture: the `place` and `pair` of a [`Choice`].
#[derive(Clone, Copy)]
pub struct ChoiceLocation {
    pub place: Segment,
    pub pair: [Segment; 2],
}

impl From<Segment> for ChoiceLocation {
    fn from(place: Segment) -> Self {
        Self { place, pair: [place; 2] }
    }
}

impl Choice {
    /// A choice whose answer follows its `log_odds`.
    pub fn new(kind: ChoiceKind, location: impl Into<ChoiceLocation>, log_odds: f64) -> Self {
        let ChoiceLocation { place, pair } = location.into();
        Self { kind, place, pair, log_odds, is_yes: log_odds > 0.0, is_ambiguous: false }
    }

    /// The same choice with the other answer.
    pub fn flipped(self) -> Self {
        Self { is_yes: !self.is_yes, ..self }
    }

    /// Whether the answer is the less likely one.
    pub fn is_against_odds(&self) -> bool {
        self.is_yes != (self.log_odds > 0.0)
    }

    /// Whether both decide the same thing at the same place, to within a pixel.
    pub fn is_same(&self, other: &Self) -> bool {
        self.kind == other.kind && self.place.middle().distance(other.place.middle()) < 1.0
    }
}
