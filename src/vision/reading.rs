//! What vision hands on: the figure, where it lies in the picture, and what is in doubt.

use super::flat::Locator;
use crate::figure::Figure;
use crate::geometry::{Point, Segment};

/// A figure as it was read from a picture.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) figure: Figure,
    pub(super) locator: Locator,
    pub(super) notes: Vec<String>,
    pub(super) doubts: Vec<Doubt>,
    pub(super) others: Vec<Reading>,
}

impl Reading {
    pub(super) fn new(figure: Figure, locator: Locator) -> Self {
        Self { figure, locator, notes: Vec::new(), doubts: Vec::new(), others: Vec::new() }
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

    /// What was assumed, in words.
    pub fn notes(&self) -> &[String] {
        &self.notes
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
    pub(super) place: Segment,
    pub(super) what: &'static str,
    pub(super) wording: (&'static str, &'static str),
    pub(super) alternative: Option<Figure>,
}

impl Doubt {
    /// A doubt whose other reading is not known.
    pub(super) fn new(place: Segment, what: &'static str) -> Self {
        Self { place, what, wording: ("as read", "otherwise"), alternative: None }
    }

    /// Where it is in the picture, in pixels. Both ends are equal if it is a point.
    pub fn place(&self) -> Segment {
        self.place
    }

    /// What is there, such as "faint line".
    pub fn what(&self) -> &str {
        self.what
    }

    /// How it was read and how else it could be, such as "with it" and "without".
    pub(crate) fn wording(&self) -> (&str, &str) {
        self.wording
    }

    /// The figure as it would be if read the other way, where that is known.
    pub fn alternative(&self) -> Option<&Figure> {
        self.alternative.as_ref()
    }
}
