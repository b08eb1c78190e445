//! A place where a reading may be wrong.

use super::{Choice, DoubtKind, Reading};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Bounds, Segment};

/// A place where the evidence is weak.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// What an answer calls it, from 1; or 0 if no answer has yet.
    pub(crate) number: usize,
    pub(crate) kind: DoubtKind,
    pub(crate) what: &'static str,
    pub(crate) place: Segment,
    /// The whole thing that is meant. It is empty if that is the whole figure.
    pub(crate) outline: Vec<Segment>,
    /// How the reading answers the question of its kind.
    pub(crate) is_yes: bool,
    pub(crate) rival: Option<Box<Reading>>,
    /// The choices that the rival makes the other way.
    pub(crate) flips: Vec<Choice>,
    /// Whether it stands for several that the search found apart.
    pub(crate) is_gathered: bool,
}

impl Doubt {
    /// A doubt about something at `place` that the reading lacks.
    pub(crate) fn new(place: Segment, kind: DoubtKind) -> Self {
        let what = kind.words().what;
        Self {
            number: 0,
            kind,
            what,
            place,
            outline: vec![place],
            is_yes: false,
            rival: None,
            flips: Vec::new(),
            is_gathered: false,
        }
    }

    /// A doubt about all that is within `bounds`.
    pub(crate) fn everywhere(bounds: Bounds, kind: DoubtKind) -> Self {
        Self { outline: Vec::new(), is_yes: true, ..Self::new(Segment::spot(bounds.centre()), kind) }
    }

    /// With the reading as it would be otherwise, if that is known.
    pub(crate) fn or(self, rival: Option<Reading>) -> Self {
        Self { rival: rival.map(Box::new), ..self }
    }

    /// Whether there is something to see at its place.
    pub(crate) fn is_local(&self) -> bool {
        !self.outline.is_empty()
    }

    /// Whether an answer to this one would answer the `other` too, wholly or in part.
    pub(crate) fn falls_with(&self, other: &Self) -> bool {
        let is_shared = |flip: &Choice| other.flips.iter().any(|other| other.is_same(flip));
        self.flips.iter().any(is_shared) || [self.kind, other.kind] == [DoubtKind::OtherFigure; 2]
    }

    /// What it is about.
    pub fn kind(&self) -> DoubtKind {
        self.kind
    }

    /// Where it is in the picture, in pixels. Both ends are equal if it is a point.
    pub fn place(&self) -> Segment {
        self.place
    }

    /// What is there, such as "faint line".
    pub fn what(&self) -> &str {
        self.what
    }

    /// The figure as it would be if read the other way, where that is known.
    pub fn alternative(&self) -> Option<&Figure> {
        self.rival.as_deref().map(Reading::figure)
    }
}
