//! The [`Reading`]: a figure, where it lies in the picture, and what is in doubt about it.
//!
//! `vision` makes readings, `mend` corrects them and `answer` counts them. This module holds only the types that
//! they share.

mod choice;
mod doubt;
mod doubt_kind;
mod locator;
mod notes;
mod reread;

pub(crate) use choice::{Choice, ChoiceKind, ChoiceLocation};
pub use doubt::Doubt;
pub use doubt_kind::DoubtKind;
pub(crate) use locator::Locator;
pub use notes::NoteKind;
pub(crate) use notes::Notes;
pub(crate) use reread::{Gesture, Reread, Rereader, SearchMode};

use crate::transform::Homography;
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_picture::Picture;

/// Prominence from which another figure may be the one that was meant, as a fraction of the main one's. A higher
/// value picks between equals without a doubt; a lower one raises doubts about lesser figures.
const MIN_COMPETING_PROMINENCE: f64 = 0.85;
/// Exponent of the number of regions in a figure's prominence. A higher value lets a small, fine grid win; a lower
/// one lets a large bare box win.
const CELL_COUNT_EXPONENT: f64 = 0.35;

/// A figure as it was read from a picture.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(crate) figure: Figure,
    /// Maps the figure's coordinates to picture pixels.
    pub(crate) locator: Locator,
    pub(crate) notes: Notes,
    pub(crate) doubts: Vec<Doubt>,
    /// The doubts that a correction has made moot. The user may still answer them.
    pub(crate) lapsed: Vec<Doubt>,
    /// The kinds of doubt that only a question raises, and that the user has settled.
    pub(crate) settled: Vec<DoubtKind>,
    /// The highest number that any of its doubts has had.
    pub(crate) last_doubt_number: usize,
    /// The other figures in the picture, the most prominent first.
    pub(crate) others: Vec<Reading>,
    /// The part of the picture that could be read, and may be shown.
    pub(crate) visible_bounds: Bounds,
    /// Whether its lines run out of the part that could be read.
    pub(crate) is_cut: bool,
    /// The means of reading the picture again after a correction. Only a figure of lines in a picture has one.
    pub(crate) rereader: Option<Rereader>,
    /// Whether it was read without its loose ends, and has no source any more to find them in.
    pub(crate) has_lost_loose_ends: bool,
    /// The frame of an animation that it was read in, unless that is the picture's own.
    pub(crate) frame: Option<Picture>,
}

impl Reading {
    /// A reading with no notes, doubts or other figures.
    pub(crate) fn new(figure: Figure, locator: Locator) -> Self {
        Self {
            figure,
            locator,
            notes: Notes::default(),
            doubts: Vec::new(),
            lapsed: Vec::new(),
            settled: Vec::new(),
            last_doubt_number: 0,
            is_cut: false,
            rereader: None,
            has_lost_loose_ends: false,
            others: Vec::new(),
            visible_bounds: Bounds { min: Point::default(), max: Point::new(1.0, 1.0) },
            frame: None,
        }
    }

    /// A reading with no picture, whose pixels are the figure's own coordinates.
    pub(crate) fn plain(figure: Figure) -> Self {
        Self::new(figure, Locator::new(std::iter::empty(), &Homography::identity()))
    }

    /// The reading of a figure file. It has a doubt if the file's writer may have missed a corner by a hair.
    pub(crate) fn from_figure_file(figure: Figure) -> Self {
        let near_miss = figure.near_miss().map(|(place, joined)| {
            Doubt::new(Segment::zero_length(place), DoubtKind::NearMeeting)
                .with_alternative(Some(Self::plain(joined)))
        });
        let mut reading = Self { doubts: near_miss.into_iter().collect(), ..Self::plain(figure) };
        reading.notes.add(NoteKind::File, reading.figure.note());
        reading
    }

    /// Whether the picture may have lines that close no shape, and that the figure lacks for that reason.
    pub(crate) fn lacks_loose_ends(&self) -> bool {
        self.has_lost_loose_ends || self.rereader.as_ref().is_some_and(|source| source.opened().is_some())
    }

    /// Stops later corrections from reading the picture again, so that the figure stays as the user has made it.
    pub(crate) fn forget_rereader(&mut self) {
        (self.has_lost_loose_ends, self.rereader) = (self.lacks_loose_ends(), None);
    }

    /// Records that this reading and its other figures are of the part of the picture within `limits`.
    pub(crate) fn within(self, limits: Bounds) -> Self {
        Self {
            visible_bounds: limits,
            others: self.others.into_iter().map(|other| other.within(limits)).collect(),
            ..self
        }
    }

    /// Adds the notes of the `picture`'s file, and a doubt if that is damaged, to this reading and its other
    /// figures.
    pub(crate) fn with_file_notes(mut self, picture: &Picture) -> Self {
        self.notes.add(NoteKind::File, picture.notes());
        let damage = Doubt::about_whole_figure(self.bounds(), DoubtKind::Damage);
        self.doubts.extend(picture.flaw().map(|what| Doubt { what, ..damage }));
        Self { others: self.others.into_iter().map(|other| other.with_file_notes(picture)).collect(), ..self }
    }

    /// Makes one of the other figures the main one.
    pub(crate) fn promote(mut self, other: usize) -> Self {
        let mut main = self.others.remove(other);
        let shown = self.visible_bounds;
        let others = std::mem::take(&mut self.others);
        self.set_others(Vec::new());
        (main.others, main.visible_bounds) = (std::iter::once(self).chain(others).collect(), shown);
        main
    }

    /// Replaces the other figures, and the doubts about which is meant.
    pub(crate) fn set_others(&mut self, others: Vec<Self>) {
        let threshold = MIN_COMPETING_PROMINENCE * self.prominence();
        self.doubts.retain(|doubt| doubt.kind != DoubtKind::OtherFigure);
        self.doubts.extend(others.iter().filter(|other| other.prominence() > threshold).map(|other| {
            Doubt::new(Segment::zero_length(other.bounds().centre()), DoubtKind::OtherFigure)
                .with_alternative(Some(other.clone()))
        }));
        self.others = others;
    }

    /// How likely this is to be the main figure of its picture, on an arbitrary scale.
    pub(crate) fn prominence(&self) -> f64 {
        prominence(self.bounds().longer_side(), self.figure.region_count())
    }

    /// The box around the figure, in the picture.
    pub(crate) fn bounds(&self) -> Bounds {
        if self.figure.is_empty() {
            return self.visible_bounds;
        }
        Bounds::around(self.figure.extreme_points().map(|point| self.locator.locate_once(point)))
    }

    /// The figure: flat and exact, with perspective undone.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    /// Where a point of the figure lies in the picture, in pixels. The mapping follows perspective and the bend of
    /// a page, so a straight side may come out curved.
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

/// How likely a figure is to be the main one, on an arbitrary scale, from its `size` and its number of regions.
pub(crate) fn prominence(size: f64, cells: usize) -> f64 {
    size * libm::pow((cells as f64).max(0.1), CELL_COUNT_EXPONENT)
}
