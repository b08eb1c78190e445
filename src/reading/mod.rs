//! What `vision` makes, `mend` corrects and `answer` counts: the figure, where it lies in the picture, and what is
//! in doubt.

mod choice;
mod doubt;
mod doubt_kind;
mod locator;
mod notes;
mod source;

pub(crate) use choice::{Choice, Matter, Subject};
pub use doubt::Doubt;
pub use doubt_kind::DoubtKind;
pub(crate) use locator::Locator;
pub use notes::NoteKind;
pub(crate) use notes::Notes;
pub(crate) use source::{Gesture, Reread, Source, Steps};

use crate::transform::Homography;
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_picture::Picture;

/// Another figure with this share of the main one's prominence may be the one that was meant.
const RIVAL: f64 = 0.85;
/// How much the number of cells counts beside size in choosing the main figure, as an exponent. It keeps a large bare
/// box from winning.
const CELLS_POWER: f64 = 0.35;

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
    /// Whether it was read without its loose ends, and has no source any more to find them in.
    pub(crate) has_lost_loose_ends: bool,
    /// The frame of an animation that it was read in, unless that is the picture's own.
    pub(crate) frame: Option<Picture>,
}

impl Reading {
    pub(crate) fn new(figure: Figure, locator: Locator) -> Self {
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
            has_lost_loose_ends: false,
            others: Vec::new(),
            shown: Bounds { min: Point::default(), max: Point::new(1.0, 1.0) },
            frame: None,
        }
    }

    /// Of a figure that is its own picture.
    pub(crate) fn plain(figure: Figure) -> Self {
        Self::new(figure, Locator::new(std::iter::empty(), &Homography::identity()))
    }

    /// Of a figure that is known exactly, but whose writer may have missed a corner by a hair.
    pub(crate) fn of_figure_file(figure: Figure) -> Self {
        let near_miss = figure.near_miss().map(|(place, joined)| {
            Doubt::new(Segment::spot(place), DoubtKind::NearMeeting).or(Some(Self::plain(joined)))
        });
        let mut reading = Self { doubts: near_miss.into_iter().collect(), ..Self::plain(figure) };
        reading.notes.add(NoteKind::File, reading.figure.note());
        reading
    }

    /// Whether the picture may have lines that close no shape, and that the figure lacks for that reason.
    pub(crate) fn lacks_loose_ends(&self) -> bool {
        self.has_lost_loose_ends || self.source.as_ref().is_some_and(|source| source.opened().is_some())
    }

    /// From now on the figure is as the user has made it, and the picture is not read again.
    pub(crate) fn forget_source(&mut self) {
        (self.has_lost_loose_ends, self.source) = (self.lacks_loose_ends(), None);
    }

    /// For a reading of the part of a picture within `limits`.
    pub(crate) fn within(self, limits: Bounds) -> Self {
        Self {
            shown: limits,
            others: self.others.into_iter().map(|other| other.within(limits)).collect(),
            ..self
        }
    }

    /// With what is known of the `picture` itself.
    pub(crate) fn of(mut self, picture: &Picture) -> Self {
        self.notes.add(NoteKind::File, picture.notes());
        let damage = Doubt::everywhere(self.bounds(), DoubtKind::Damage);
        self.doubts.extend(picture.flaw().map(|what| Doubt { what, ..damage }));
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

    /// Replaces the other figures, and the doubts about which is meant.
    pub(crate) fn set_others(&mut self, others: Vec<Self>) {
        let least = RIVAL * self.prominence();
        self.doubts.retain(|doubt| doubt.kind != DoubtKind::OtherFigure);
        self.doubts.extend(others.iter().filter(|other| other.prominence() > least).map(|other| {
            Doubt::new(Segment::spot(other.bounds().centre()), DoubtKind::OtherFigure).or(Some(other.clone()))
        }));
        self.others = others;
    }

    pub(crate) fn prominence(&self) -> f64 {
        prominence(self.bounds().longer_side(), self.figure.cells())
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

/// How likely a figure of that size and so many cells is to be the main one.
pub(crate) fn prominence(size: f64, cells: usize) -> f64 {
    size * libm::pow((cells as f64).max(0.1), CELLS_POWER)
}
