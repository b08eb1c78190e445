//! Counts the shapes in a [`Figure`], exactly and in parallel.
//!
//! Every shape is found the same way: a search takes the few features that fix one instance,
//! and checks that the rest of it is drawn. [`Shape`] says which searches find which shape.

mod circles;
mod copies;
mod dots;
mod ladders;
mod lattice;
mod outline;
mod pattern;
mod polygon;
mod search;
mod shape;
mod sites;
mod sizes;
mod tally;
mod triangles;

use rayon::prelude::*;

pub use outline::{Outline, Part};
pub use shape::Shape;
pub use sizes::Size;
pub use tally::Tally;

use crate::figure::Figure;

/// Counts each of `shapes` in `figure`. Shapes that are not asked for cost no time.
///
/// A count is never cut short. Trapezoids and quadrilaterals are tried one by one, which can take
/// minutes in a figure with hundreds of slanted lines that cross each other.
///
/// ```
/// use gridcount::{Figure, Shape, count};
///
/// let figure = Figure::parse("+-+-+\n| | |\n+-+-+\n| | |\n+-+-+")?;
/// let counts = count(&figure, &[Shape::Square, Shape::Rectangle]);
/// assert_eq!(counts.total(Shape::Square), Some(5));
/// assert_eq!(counts.total(Shape::Rectangle), Some(9));
/// # Ok::<(), gridcount::FigureError>(())
/// ```
pub fn count(figure: &Figure, shapes: &[Shape]) -> Counts {
    let firsts = shapes.par_iter().enumerate().filter(|&(i, shape)| !shapes[..i].contains(shape));
    Counts(firsts.map(|(_, &shape)| Tally::new(Some(shape), shape.plan(figure))).collect())
}

/// Counts the copies of `pattern` in `figure` at any size, turn and mirror image, each once.
///
/// `tolerance` is how far a part of a copy may be out of place, as a share of the copy's width:
/// 0 for exact figures, and about 0.03 when either was measured in a picture.
pub fn count_like(figure: &Figure, pattern: &Figure, tolerance: f64) -> Tally {
    Tally::new(None, shape::like(figure, pattern, tolerance))
}

/// One [`Tally`] for each shape that was asked for, in the order asked.
#[derive(Clone, Debug, Default)]
pub struct Counts(Vec<Tally>);

impl Counts {
    /// The tally of `shape`, if it was asked for.
    pub fn get(&self, shape: Shape) -> Option<&Tally> {
        self.0.iter().find(|tally| tally.shape() == Some(shape))
    }

    /// How many of `shape` there are, if it was asked for.
    pub fn total(&self, shape: Shape) -> Option<u64> {
        self.get(shape).map(Tally::total)
    }

    /// All the tallies. That of a [`Question::like`](crate::Question::like) comes first.
    pub fn tallies(&self) -> &[Tally] {
        &self.0
    }

    /// Adds a tally at the end, such as one from [`count_like`].
    pub(crate) fn push(&mut self, tally: Tally) {
        self.0.push(tally);
    }
}
