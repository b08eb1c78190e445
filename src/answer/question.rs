//! What is to be counted.

use super::Lead;
use super::puzzle::{Error, Puzzle};
use super::scene::Scene;
use crate::count::{Brief, Counts, Shape};
use crate::figure::{Figure, FigureError};
use crate::geometry::Point;
use crate::mend;
use crate::reading::{DoubtKind, Reading};
use crate::vision::{self, ReadOptions, Shades, spots};

/// How far a part of a copy may be out of place when a picture is involved, as a share of the copy's width.
const MEASURED_TOLERANCE: f64 = 0.03;

/// The most lines and circles in an example. Each of their ends is held against every other.
const MAX_PARTS: usize = 5_000;

/// What to count, and how to read a picture. The default asks for squares, rectangles and triangles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// The shapes to count, in the order in which they are shown.
    pub shapes: Vec<Shape>,
    /// Which kind heads the answer.
    pub lead: Lead,
    /// A shape whose copies are counted too, and shown first.
    pub like: Option<Example>,
    /// How to read a picture.
    pub reading: ReadOptions,
    /// The steps after which a count is [cut short](Counts::cut_short); by default it never is. A hundred million take
    /// about a second, and the same figure is cut short on every machine.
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
    /// In the picture's pixels, or the figure file's unit.
    At(Point),
    /// Each star, dot or shaded cell in a picture, or each dot among a figure file's lines.
    Mark,
}

/// One shape of segments, circles or both, whose copies are to be counted.
#[derive(Clone, Debug)]
pub struct Example {
    figure: Figure,
    tolerance: f64,
}

impl Default for Question {
    fn default() -> Self {
        let shapes = vec![Shape::Square, Shape::Rectangle, Shape::Triangle];
        Self {
            shapes,
            lead: Lead::default(),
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
        let is_open = |kind: Shape| matches!(kind, Shape::Line | Shape::Segment | Shape::Angle | Shape::Path);
        ReadOptions {
            open_lines: self.reading.open_lines || self.kinds().any(is_open),
            ..self.reading.clone()
        }
    }

    /// Gives `reading` the loose ends that this question needs, and takes out hatching if it is about shading.
    pub(super) fn suit(&self, reading: &mut Reading) {
        if let Some(opened) = self.read_options().open_lines.then(|| mend::opened(reading)).flatten() {
            *reading = opened;
        }
        if self.kinds().any(|kind| kind == Shape::Shaded) {
            // Nobody doubts that shading ends where its colour does.
            reading.doubts.retain(|doubt| doubt.kind != DoubtKind::TintEdge);
            let rivals =
                reading.doubts.iter_mut().filter_map(|doubt| Some(&mut doubt.rival.as_mut()?.figure));
            rivals.chain([&mut reading.figure]).for_each(|figure| *figure = figure.without_hatching());
        }
    }

    fn kinds(&self) -> impl Iterator<Item = Shape> {
        self.shapes.iter().copied().chain(if let Lead::Kind(kind) = self.lead { Some(kind) } else { None })
    }

    /// None unless it is about them.
    pub(super) fn shades(&self, reading: &Reading, scene: &Scene) -> Option<Shades> {
        Shades::of(
            scene.picture.as_ref().filter(|_| self.kinds().any(|kind| kind == Shape::Shaded))?,
            reading,
        )
    }

    /// Counts the figure of `reading`. `marks` are the places that [`Spot::Mark`] stands for.
    pub(super) fn count(&self, reading: &Reading, scene: &Scene, marks: &[Point]) -> Counts {
        let is_measured = scene.picture.is_some();
        let tolerance = if is_measured { MEASURED_TOLERANCE } else { 0.0 };
        let points = |spots: &[Spot]| {
            let places = spots.iter().flat_map(|spot| match spot {
                Spot::At(place) => std::slice::from_ref(place),
                Spot::Mark => marks,
            });
            Vec::from_iter(places.map(|&place| reading.point_at(place)))
        };
        let (shaded, middle) =
            (self.shades(reading, scene).map(|shades| shades.are_shaded()), reading.bounds().centre());
        let down = || (reading.point_at(middle + Point::new(0.0, 1.0)) - reading.point_at(middle)).unit();
        let brief = Brief {
            shapes: &Vec::from_iter(self.kinds()),
            down: (is_measured && self.kinds().any(|kind| kind == Shape::Cube)).then(down),
            paths: self.paths.map(|ends| ends.map(|end| reading.point_at(reading.bounds().nearest(end)))),
            shaded: shaded.as_deref(),
            like: self.like.as_ref().map(|example| (&example.figure, tolerance.max(example.tolerance))),
            steps: self.effort.unwrap_or(u64::MAX),
            cancel: self.reading.cancel.clone(),
            containing: &points(&self.containing),
            avoiding: &points(&self.avoiding),
            by_pieces: self.by_pieces,
            is_measured,
        };
        Counts::of(reading.figure(), &brief)
    }

    /// The marked places of the figure of `reading`; none unless the question is about them.
    pub(super) fn marks(&self, reading: &Reading, scene: &Scene) -> Option<Vec<Point>> {
        let figure = reading.figure();
        self.containing.iter().chain(&self.avoiding).any(|spot| *spot == Spot::Mark).then(|| {
            match &scene.picture {
                Some(picture) => {
                    spots::marked(picture, reading).into_iter().map(|point| reading.locate(point)).collect()
                }
                None if figure.is_dotted() => Vec::new(),
                None => figure.dots().to_vec(),
            }
        })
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
            Puzzle::Figure(figure) if figure.runs().len() + figure.circles().len() > MAX_PARTS => {
                Err(FigureError::TooLarge { part: "part", limit: MAX_PARTS }.into())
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
