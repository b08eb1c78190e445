//! What vision hands on: the figure, where it lies in the picture, and what is in doubt.

use super::choices::Choice;
use super::flat::{Homography, Locator};
use super::source::Source;
use crate::doubt_kind::DoubtKind;
use crate::figure::Figure;
use crate::geometry::{Bounds, Point, Segment};
use crate::notes::{NoteKind, Notes};
use crate::picture::Picture;

/// A figure as it was read from a picture.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(crate) figure: Figure,
    pub(crate) locator: Locator,
    pub(crate) notes: Notes,
    pub(crate) doubts: Vec<Doubt>,
    /// Those that a correction has put to rest. The user may still answer them.
    pub(crate) lapsed: Vec<Doubt>,
    /// The kinds of doubt that only a question raises, and that the user has settled.
    pub(crate) settled: Vec<DoubtKind>,
    /// The highest number that any of its doubts has had.
    pub(crate) numbered: usize,
    pub(crate) others: Vec<Reading>,
    /// The part of the picture that could be read, and may be shown.
    pub(crate) shown: Bounds,
    /// Whether its lines run out of the part that could be read.
    pub(crate) is_cut: bool,
    /// None unless it is of lines in a picture.
    pub(crate) source: Option<Source>,
    /// The frame of an animation that it was read in, unless that is the picture's own.
    pub(crate) frame: Option<Picture>,
}

impl Reading {
    pub(super) fn new(figure: Figure, locator: Locator) -> Self {
        Self {
            figure,
            locator,
            notes: Notes::default(),
            doubts: Vec::new(),
            lapsed: Vec::new(),
            settled: Vec::new(),
            numbered: 0,
            is_cut: false,
            source: None,
            others: Vec::new(),
            shown: Bounds { min: Point::default(), max: Point::new(1.0, 1.0) },
            frame: None,
        }
    }

    /// Of a figure that is its own picture.
    pub(crate) fn plain(figure: Figure) -> Self {
        Self::new(figure, Locator::new(std::iter::empty(), &Homography::identity()))
    }

    /// For a reading of the part of a picture within `limits`.
    pub(super) fn within(self, limits: Bounds) -> Self {
        Self {
            shown: limits,
            others: self.others.into_iter().map(|other| other.within(limits)).collect(),
            ..self
        }
    }

    /// With what is known of the `picture` itself.
    pub(super) fn of(mut self, picture: &Picture) -> Self {
        self.notes.add(NoteKind::File, &picture.notes);
        let damage = Doubt::everywhere(self.bounds(), DoubtKind::Damage);
        self.doubts.extend(picture.flaw.map(|what| Doubt { what, ..damage }));
        Self { others: self.others.into_iter().map(|other| other.of(picture)).collect(), ..self }
    }

    /// Makes one of the other figures the main one.
    pub(crate) fn promote(mut self, other: usize) -> Self {
        let (mut main, shown) = (self.others.remove(other), self.shown);
        let others = std::mem::take(&mut self.others);
        self.set_others(Vec::new());
        (main.others, main.shown) = (std::iter::once(self).chain(others).collect(), shown);
        main
    }

    /// The box around the figure, in the picture.
    pub(crate) fn bounds(&self) -> Bounds {
        if self.figure.is_empty() {
            return self.shown;
        }
        Bounds::around(self.figure.extremes().map(|point| self.locator.locate_once(point)))
    }

    /// The figure: flat and exact, with perspective undone.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    /// Where a point of the figure lies in the picture, in pixels. The map follows perspective and
    /// the bend of a page, so a straight side may come out curved.
    pub fn locate(&self, point: Point) -> Point {
        self.locator.locate(point)
    }

    /// The point of the figure that lies at a `pixel` of the picture: the reverse of [`Reading::locate`].
    pub fn point_at(&self, pixel: Point) -> Point {
        self.locator.find(pixel)
    }

    /// What was assumed, in words.
    pub fn notes(&self) -> &[String] {
        self.notes.texts()
    }

    /// The places where the picture could be read another way. Not all of them change a given count.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    /// The other figures in the picture, the most prominent first.
    pub fn others(&self) -> &[Reading] {
        &self.others
    }
}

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
