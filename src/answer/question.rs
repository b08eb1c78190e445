//! What is to be counted.

use super::puzzle::{Error, Puzzle};
use super::view::Scene;
use crate::count::{Brief, Counts, Shape};
use crate::figure::{Figure, FigureError};
use crate::vision::{self, ReadOptions};

/// How far a part of a copy may be out of place when a picture is involved, as a share of the
/// copy's width. Less misses small, true copies; more lets in wrongly proportioned ones.
const MEASURED_TOLERANCE: f64 = 0.03;

/// The most lines and circles in an example. Each of their ends is held against every other.
const MAX_PARTS: usize = 5_000;

/// What to count, and how to read a picture. The default asks for squares, rectangles and triangles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// The shapes to count, in the order in which they are shown.
    pub shapes: Vec<Shape>,
    /// A shape whose copies are counted too, and shown first.
    pub like: Option<Example>,
    /// How to read a picture.
    pub reading: ReadOptions,
    /// The steps after which a count is [cut short](Counts::cut_short); by default it never is. A hundred million take
    /// about a second, and the same figure is cut short on every machine.
    pub effort: Option<u64>,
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
        Self { shapes, like: None, reading: ReadOptions::default(), effort: None }
    }
}

impl Question {
    /// Counts a figure of `scene`.
    pub(super) fn count(&self, figure: &Figure, scene: &Scene) -> Counts {
        let tolerance = if scene.picture().is_some() { MEASURED_TOLERANCE } else { 0.0 };
        let like = self.like.as_ref().map(|example| (&example.figure, tolerance.max(example.tolerance)));
        Counts::of(figure, &Brief { shapes: &self.shapes, like, steps: self.effort.unwrap_or(u64::MAX) })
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
