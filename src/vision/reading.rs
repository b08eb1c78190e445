//! What vision hands on: the figure, where it lies in the picture, and what is in doubt.

use super::flat::{Homography, Locator};
use crate::figure::Figure;
use crate::geometry::{Bounds, Point, Segment};
use crate::picture::Picture;

/// A figure as it was read from a picture.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(crate) figure: Figure,
    pub(crate) locator: Locator,
    pub(crate) notes: Vec<String>,
    pub(crate) doubts: Vec<Doubt>,
    pub(crate) others: Vec<Reading>,
    /// The part of the picture that could be read, and may be shown.
    pub(crate) shown: Bounds,
}

impl Reading {
    pub(super) fn new(figure: Figure, locator: Locator) -> Self {
        Self {
            figure,
            locator,
            notes: Vec::new(),
            doubts: Vec::new(),
            others: Vec::new(),
            shown: Bounds { min: Point::default(), max: Point::new(1.0, 1.0) },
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
        self.notes.extend(picture.notes.iter().cloned());
        self.doubts.extend(picture.flaw.map(|flaw| Doubt::everywhere(self.bounds(), flaw)));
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
    /// What an answer calls it, from 1; or 0 if no answer has yet.
    pub(crate) number: usize,
    pub(crate) place: Segment,
    /// Whether there is something to see at that place.
    pub(crate) is_local: bool,
    pub(crate) what: &'static str,
    /// How it was read and how else it could be, such as "with it" and "without".
    pub(crate) wording: (&'static str, &'static str),
    pub(crate) rival: Option<Box<Reading>>,
}

impl Doubt {
    /// A doubt whose other reading is not known.
    pub(crate) fn new(place: Segment, what: &'static str) -> Self {
        Self { number: 0, place, is_local: true, what, wording: ("as read", "otherwise"), rival: None }
    }

    /// A doubt about all that is within `bounds`.
    pub(crate) fn everywhere(bounds: Bounds, what: &'static str) -> Self {
        Self { is_local: false, ..Self::new(Segment::spot(bounds.centre()), what) }
    }

    /// With the reading as it would be otherwise, if that is known.
    pub(crate) fn or(self, wording: (&'static str, &'static str), rival: Option<Reading>) -> Self {
        Self { wording, rival: rival.map(Box::new), ..self }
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
