//! The [`Question`]: which shapes to count, under what conditions, and how to read the picture.

use super::Lead;
use super::puzzle::{Error, Puzzle};
use crate::corrections::KeyEntry;
use crate::mend;
use crate::reading::{Doubt, DoubtKind, Reading};
use crate::vision::{self, ReadOptions};
use gridcount_figure::ask::Query;
use gridcount_figure::count::{Condition, Shape};
use gridcount_figure::geometry::Point;
use gridcount_figure::{Figure, FigureError};

/// How far a part of an example's copy may be out of place in a picture, as a share of the copy's width. A higher value
/// counts shapes that are only similar; a lower one misses copies that were drawn roughly.
pub(super) const MEASURED_TOLERANCE: f64 = 0.03;

/// Largest number of lines and circles in an example. A higher value is slow, since each end is compared with every
/// other; a lower one refuses detailed examples.
const MAX_EXAMPLE_PARTS: usize = 5_000;

/// What to count, and how to read a picture. The default asks for squares, rectangles and triangles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// The shapes to count, in the order in which they are shown.
    pub shapes: Vec<Shape>,
    /// Which kind heads the answer.
    pub lead: Lead,
    /// One thing to count, in words or by conditions. It heads the answer, and the other counts stay plain.
    pub query: Option<Query>,
    /// A shape whose copies are counted too, and shown first.
    pub like: Option<Example>,
    /// How to read a picture.
    pub reading: ReadOptions,
    /// The steps after which a count is [cut short](crate::Counts::cut_short); by default it never is.
    /// A hundred million take about a second, and the same figure is cut short on every machine.
    pub effort: Option<u64>,
    /// Count only the shapes that have all of these spots strictly inside.
    pub containing: Vec<Spot>,
    /// Count only the shapes that have none of these spots strictly inside.
    pub avoiding: Vec<Spot>,
    /// Two places, between whose nearest corners [routes](Shape::Path) are counted if those are among the shapes.
    pub paths: Option<[Point; 2]>,
    /// Group shapes by how many undivided regions each covers, and not by size. Only straight lines divide.
    pub by_pieces: bool,
    /// Letter the corners, for [`Answer::named`](crate::Answer::named) and in the pictures. The capitals that a
    /// picture has at its corners are used.
    pub lettered: bool,
    /// Names of up to three ASCII characters, each for the corner that is nearest to a place. They overrule the picture's.
    pub labels: Vec<(String, Point)>,
}

/// A place that a question is about.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Spot {
    /// A point in the picture's pixels, or in the figure file's unit.
    At(Point),
    /// Each star, dot or shaded cell in a picture, or each dot among a figure file's lines.
    Mark,
}

/// One shape of segments, circles or both, whose copies are to be counted.
#[derive(Clone, Debug)]
pub struct Example {
    pub(super) figure: Figure,
    pub(super) tolerance: f64,
}

impl Default for Question {
    fn default() -> Self {
        let shapes = vec![Shape::Square, Shape::Rectangle, Shape::Triangle];
        Self {
            shapes,
            lead: Lead::default(),
            query: None,
            like: None,
            reading: ReadOptions::default(),
            effort: None,
            containing: Vec::new(),
            avoiding: Vec::new(),
            paths: None,
            by_pieces: false,
            lettered: false,
            labels: Vec::new(),
        }
    }
}

impl Question {
    /// How to read a picture so as to answer it.
    pub fn read_options(&self) -> ReadOptions {
        let is_open = |kind: Shape| {
            matches!(kind, Shape::Line | Shape::Segment | Shape::Angle | Shape::Path | Shape::Match)
        };
        ReadOptions {
            open_lines: self.reading.open_lines || self.kinds().any(is_open),
            ..self.reading.clone()
        }
    }

    /// Returns this question, changed to ask what a figure's `entry` asks, if that has a question of its own.
    pub fn for_entry(&self, entry: &KeyEntry) -> Self {
        // Routes with no ends given cross the figure from its top left.
        const FAR: Point = Point::new(1e5, 1e5);
        let Some(text) = entry.question.as_deref() else { return self.clone() };
        match Shape::every().find(|kind| kind.name() == text) {
            Some(kind) => Self {
                lead: Lead::Kind(kind),
                query: None,
                paths: self.paths.or(Some([-FAR, FAR])),
                ..self.clone()
            },
            None => Self { query: Some(Query::parse(text)), ..self.clone() },
        }
    }

    /// Adapts `reading` to this question: restores the lines that close no shape if they are needed, and removes
    /// hatching if the question is about shading.
    pub(super) fn prepare_reading(&self, reading: &mut Reading) {
        let needs_loose_ends = self.read_options().open_lines;
        if needs_loose_ends && let Some(with_loose_ends) = mend::with_loose_ends(reading) {
            *reading = with_loose_ends;
        }
        reading.doubts.retain(|doubt| doubt.kind != DoubtKind::LooseEnds);
        let is_settled = reading.settled.contains(&DoubtKind::LooseEnds);
        if needs_loose_ends && reading.has_lost_loose_ends && !is_settled {
            reading.doubts.push(Doubt::about_whole_figure(reading.bounds(), DoubtKind::LooseEnds));
        }
        if self.is_about_shading() {
            // Nobody doubts that shading ends where its colour does.
            reading.doubts.retain(|doubt| doubt.kind != DoubtKind::TintEdge);
            let alternatives =
                reading.doubts.iter_mut().filter_map(|doubt| Some(&mut doubt.alternative.as_mut()?.figure));
            alternatives.chain([&mut reading.figure]).for_each(|figure| *figure = figure.without_hatching());
        }
    }

    /// Every kind of shape that must be counted.
    pub(super) fn kinds(&self) -> impl Iterator<Item = Shape> {
        self.shapes.iter().copied().chain(self.leading_kind())
    }

    /// The kind that must head the answer. Paths have no plain count to fall back on if a query is not understood.
    pub(super) fn leading_kind(&self) -> Option<Shape> {
        let asked = self.query.as_ref().and_then(Query::countable_kind);
        asked.or(if let Lead::Kind(kind) = self.lead { Some(kind) } else { None })
    }

    /// The conditions of the query, if it is understood.
    pub(super) fn conditions(&self) -> &[Condition] {
        self.query.as_ref().filter(|query| query.is_understood()).map_or(&[], Query::conditions)
    }

    pub(super) fn is_about_shading(&self) -> bool {
        let is_shading = |condition: &Condition| {
            matches!(condition.without_negation(), Condition::Shaded | Condition::Unshaded)
        };
        self.kinds().any(|kind| kind == Shape::Shaded) || self.conditions().iter().any(is_shading)
    }

    pub(super) fn is_about_marks(&self) -> bool {
        self.containing.iter().chain(&self.avoiding).any(|spot| *spot == Spot::Mark)
            || self.conditions().iter().any(|condition| *condition.without_negation() == Condition::Marked)
    }

    /// Whether the user has chosen the shapes to count, apart from the one in the headline.
    pub(super) fn names_its_shapes(&self) -> bool {
        let usual = Self::default().shapes;
        let is_usual = |kind: &Shape| usual.contains(kind) || Some(*kind) == self.leading_kind();
        self.lead == Lead::InOrder || !self.shapes.iter().all(is_usual) || !self.shapes.starts_with(&usual)
    }
}

impl Example {
    /// Reads the shape from a picture or a figure file.
    ///
    /// # Errors
    ///
    /// The bytes cannot be read, or they hold no figure.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        match Puzzle::decode(bytes)? {
            Puzzle::Figure(figure) if figure.runs().len() + figure.circles().len() > MAX_EXAMPLE_PARTS => {
                Err(FigureError::TooLarge { part: "part", limit: MAX_EXAMPLE_PARTS }.into())
            }
            Puzzle::Figure(figure) => Ok(figure.into()),
            Puzzle::Picture(picture) => {
                // A stretched example is meant as it is drawn.
                let options = ReadOptions { exact: true, ..ReadOptions::default() };
                let reading = vision::try_read(&picture, &options)?;
                Ok(Self { figure: reading.figure().clone(), tolerance: MEASURED_TOLERANCE })
            }
        }
    }
}

impl From<Figure> for Example {
    fn from(figure: Figure) -> Self {
        Self { figure, tolerance: 0.0 }
    }
}
