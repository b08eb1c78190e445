//! A doubt: a place where a reading may be wrong, with the alternative reading if that is known.

use super::{Choice, DoubtKind, Reading};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Bounds, Segment};

/// A place where the picture could be read another way.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// Its number in an answer, from 1, or 0 if no answer has listed it yet.
    pub(crate) number: usize,
    pub(crate) kind: DoubtKind,
    pub(crate) what: &'static str,
    pub(crate) place: Segment,
    /// The segments to highlight. It is empty if the doubt is about the whole figure.
    pub(crate) outline: Vec<Segment>,
    /// This reading's answer to the doubt's yes-or-no question.
    pub(crate) is_yes: bool,
    /// The reading as it would be if the doubt went the other way, where that is known.
    pub(crate) alternative: Option<Box<Reading>>,
    /// The choices that the alternative answers the other way, with those answers.
    pub(crate) flips: Vec<Choice>,
    /// Whether it was merged from several doubts.
    pub(crate) is_merged: bool,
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
            alternative: None,
            flips: Vec::new(),
            is_merged: false,
        }
    }

    /// A doubt about all that is within `bounds`.
    pub(crate) fn about_whole_figure(bounds: Bounds, kind: DoubtKind) -> Self {
        Self { outline: Vec::new(), is_yes: true, ..Self::new(Segment::zero_length(bounds.centre()), kind) }
    }

    /// Sets the alternative: the reading as it would be if the doubt went the other way.
    pub(crate) fn with_alternative(self, alternative: Option<Reading>) -> Self {
        Self { alternative: alternative.map(Box::new), ..self }
    }

    /// Whether it is about one place, and not the whole figure.
    pub(crate) fn is_local(&self) -> bool {
        !self.outline.is_empty()
    }

    /// Whether an answer to this one would answer the `other` too, wholly or in part. One about a whole pen is asked
    /// beside those about its sides.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let is_shared = |flip: &Choice| other.flips.iter().any(|other| other.is_same(flip));
        let kinds = [self.kind, other.kind];
        (self.flips.iter().any(is_shared) && !kinds.contains(&DoubtKind::OtherPen))
            || kinds == [DoubtKind::OtherFigure; 2]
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
        self.alternative.as_deref().map(Reading::figure)
    }
}
