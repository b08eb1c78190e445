//! What is to be counted.

use super::puzzle::{Error, Puzzle};
use crate::count::{Counts, Shape, count, count_like};
use crate::figure::Figure;
use crate::vision::{self, ReadOptions};

/// How far a part of a copy may be out of place when a picture is involved, as a share of the
/// copy's width. Less misses small, true copies; more lets in wrongly proportioned ones.
const MEASURED_TOLERANCE: f64 = 0.03;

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
        Self { shapes, like: None, reading: ReadOptions::default() }
    }
}

impl Question {
    pub(super) fn count_exact(&self, figure: &Figure) -> Counts {
        self.count(figure, 0.0)
    }

    pub(super) fn count_measured(&self, figure: &Figure) -> Counts {
        self.count(figure, MEASURED_TOLERANCE)
    }

    fn count(&self, figure: &Figure, tolerance: f64) -> Counts {
        let shapes = count(figure, &self.shapes);
        let Some(example) = &self.like else { return shapes };
        let mut counts = Counts::default();
        counts.push(count_like(figure, &example.figure, tolerance.max(example.tolerance)));
        shapes.tallies().iter().for_each(|tally| counts.push(tally.clone()));
        counts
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
            Puzzle::Figure(figure) => Ok(figure.into()),
            Puzzle::Picture(picture) => {
                // A stretched example is meant as it is drawn.
                let options = ReadOptions { exact: true, ..ReadOptions::default() };
                let reading = vision::read(&picture, &options).ok_or(Error::NoFigure)?;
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
