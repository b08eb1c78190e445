//! From a figure to an answer: the counts, how far to trust them, and pictures that prove them.

mod animation;
mod concern;
mod filled;
mod legend;
mod overlay;
pub(crate) mod paint;
mod palette;
mod puzzle;
mod question;
mod report;
mod sheet;
mod tour;
mod view;
mod wording;

pub use concern::Concern;
pub use puzzle::{Error, Puzzle};
pub use question::{Example, Question};
pub use report::{Card, Report};

use crate::count::Counts;
use crate::figure::Figure;
use crate::geometry::Segment;
use crate::picture::Picture;
use crate::vision::{self, Reading};
use view::Scene;

/// The whole job: from the bytes of a picture or figure file to its answer.
///
/// ```
/// use gridcount::{Question, Shape};
///
/// let mut question = Question::default();
/// question.shapes = vec![Shape::Square];
/// let answer = gridcount::answer(&std::fs::read("samples/forty-squares.png")?, &question)?;
/// assert_eq!(answer.summary(), "40 squares");
/// assert!(answer.is_sure());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The bytes cannot be read, or they hold no figure.
pub fn answer(bytes: &[u8], question: &Question) -> Result<Answer, Error> {
    match Puzzle::decode(bytes)? {
        Puzzle::Figure(figure) => Ok(Answer::from_figure(figure, question)),
        Puzzle::Picture(picture) => {
            let reading = vision::try_read(&picture, &question.reading)?;
            Ok(Answer::from_reading(picture, reading, question))
        }
    }
}

/// The counts for one puzzle, with all that is needed to show them.
#[derive(Debug)]
pub struct Answer {
    scene: Scene,
    counts: Counts,
    concerns: Vec<Concern>,
    others: Vec<OtherFigure>,
}

/// A figure in the picture beside the main one.
///
/// It displays as `another figure at 600,120: 5 squares`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OtherFigure {
    /// From the top left to the bottom right of its box, in the picture's pixels.
    pub place: Segment,
    /// What it holds.
    pub counts: Counts,
}

impl Answer {
    /// Counts a figure that is known exactly.
    pub fn from_figure(figure: Figure, question: &Question) -> Self {
        Self::new(Scene::Plain(figure), question)
    }

    /// Counts the figure that was [read](crate::read) in `picture`, and weighs the doubts about it.
    pub fn from_reading(picture: Picture, reading: Reading, question: &Question) -> Self {
        Self::new(Scene::Pictured(picture, Box::new(reading)), question)
    }

    fn new(scene: Scene, question: &Question) -> Self {
        let counts = question.count(scene.figure(), &scene);
        let other = |other: &Reading| {
            let bounds = view::bounds_in_picture(other);
            OtherFigure {
                place: Segment::new(bounds.min, bounds.max),
                counts: question.count(other.figure(), &scene),
            }
        };
        let others = scene.reading().into_iter().flat_map(Reading::others).map(other).collect();
        Self { concerns: concern::weigh(&scene, &counts, question), scene, counts, others }
    }

    /// How many there are of each shape that was asked for.
    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// The figure that was counted.
    pub fn figure(&self) -> &Figure {
        self.scene.figure()
    }

    /// Whether nothing that is in doubt could change a count.
    pub fn is_sure(&self) -> bool {
        self.concerns.is_empty()
    }

    /// The doubts that could change a count.
    pub fn concerns(&self) -> &[Concern] {
        &self.concerns
    }

    /// What was assumed in reading the picture.
    pub fn notes(&self) -> &[String] {
        self.scene.reading().map_or(&[], Reading::notes)
    }

    /// The picture's other figures.
    pub fn others(&self) -> &[OtherFigure] {
        &self.others
    }

    /// The counts in a phrase: `40 squares, 118 rectangles, 0 triangles`.
    pub fn summary(&self) -> String {
        wording::totals(&self.counts)
    }

    /// A PNG file of the picture with the figure and its doubts drawn on, beside a legend of counts.
    pub fn overlay(&self) -> Vec<u8> {
        overlay::draw(self).into_picture().to_png()
    }

    /// A PNG file with a small numbered panel for each shape, or for each size where there are thousands.
    pub fn sheet(&self) -> Vec<u8> {
        sheet::draw(self).into_picture().to_compact_png()
    }

    /// A GIF file that lights the shapes one after another, with a running count.
    pub fn gif(&self) -> Vec<u8> {
        animation::encode(self)
    }
}

impl std::fmt::Display for OtherFigure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "another figure at {}: {}", wording::place(self.place, 0), wording::totals(&self.counts))
    }
}
