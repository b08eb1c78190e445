//! Makes new puzzles that have a wanted answer.
//!
//! ```text
//! maker               runs the search, and reads each new picture back to check its count
//! family              gives a frame, and the lines that it may have
//! design              leaves out symmetric groups of those lines until the count is right
//! cubes_and_shading   makes the figures for those two questions
//! quality             rejects figures that are unfair, untidy or repeated
//! drawing             draws the figure as PNG and SVG
//! ```
//!
//! ```
//! use gridcount::Shape;
//! use gridcount::make::{Kind, Order, puzzles};
//!
//! let mut order = Order::default();
//! (order.kind, order.answer, order.seed) = (Some(Kind::Offset), Some(40), 7);
//! let puzzle = puzzles(order)?.next().ok_or("none was found")?;
//! let answer = gridcount::answer(&puzzle.png, &Default::default())?;
//! assert_eq!(answer.counts().total(Shape::Square), Some(40));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choices;
mod cubes_and_shading;
mod design;
mod drawing;
mod family;
mod lesson;
mod maker;
mod order;
mod quality;
mod worksheet;

pub use lesson::Lesson;
pub use order::{Kind, MakeError, Order};
pub use worksheet::worksheet;

use gridcount_figure::count::{Counts, Shape};
use gridcount_figure::working::Working;

/// A new puzzle. Both of its pictures have been read back as sure, with the counts of its figure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// What kind of figure it has.
    pub kind: Kind,
    /// What is to be counted.
    pub shape: Shape,
    /// The counts of that shape, and then of the others among squares, rectangles and triangles.
    pub counts: Counts,
    /// The argument for the count of that shape.
    pub working: Working,
    /// Numbers to choose from, if the [`Lesson`] has any: the answer, and mistakes that pupils make.
    pub choices: Vec<u64>,
    /// The question as a PNG file, which shows nothing but the figure.
    pub png: Vec<u8>,
    /// The same as an SVG file.
    pub svg: String,
    /// A figure file, exact to twelve decimals.
    pub figure_file: String,
    /// The answer picture, as a PNG file.
    pub key: Vec<u8>,
}

impl Made {
    /// The question in words: `How many squares?`
    pub fn question(&self) -> String {
        match self.shape {
            Shape::Shaded => "What part is shaded?".to_owned(),
            Shape::Path => "How many shortest routes lead from the top left to the bottom right?".to_owned(),
            shape => format!("How many {}?", shape.name()),
        }
    }
}

/// The puzzles of an order, no two alike even if turned, mirrored or scaled. They end when no other can be found.
///
/// # Errors
///
/// The kind cannot have the shape, or the answer is out of range.
pub fn puzzles(order: Order) -> Result<impl Iterator<Item = Made>, MakeError> {
    Lesson::from(order).puzzles()
}
