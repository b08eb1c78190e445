//! Which kind of shape heads an answer.

use super::Question;
use crate::count::{Counts, Shape};
use crate::figure::Figure;

/// Of two kinds that a figure has, the rarer is no puzzle if the other is so many times as common.
const FAR_MORE: u64 = 4;

/// How the kind that heads an answer is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lead {
    /// By what a puzzle with this figure is likely to ask. If the [shapes](Question::shapes) are not the usual three, as
    /// for `InOrder`.
    #[default]
    Likeliest,
    /// The first of the shapes of which there are any.
    InOrder,
    /// This kind, which is counted even if it is not among the shapes.
    Kind(Shape),
}

/// One kind, or two that are both likely. None stands for the copies of an example.
pub(super) fn choose(figure: &Figure, counts: &Counts, question: &Question) -> Vec<Option<Shape>> {
    let found = counts.tallies().iter().find(|tally| tally.total() > 0).or(counts.tallies().first());
    let first = found.map(|tally| tally.shape()).or(counts.cut_short().first().copied());
    let is_usual = question.shapes == Question::default().shapes && question.like.is_none();
    match (question.lead, [Shape::Square, Shape::Rectangle, Shape::Triangle].map(|shape| counts.total(shape)))
    {
        (Lead::Kind(kind), _) => vec![Some(kind)],
        (Lead::Likeliest, [Some(squares), Some(rectangles), Some(triangles)]) if is_usual => {
            likeliest(figure, [squares, rectangles, triangles]).iter().copied().map(Some).collect()
        }
        _ => Vec::from_iter(first),
    }
}

/// Nobody draws slanted lines for nothing, and nobody sets a puzzle whose answer is 1.
fn likeliest(figure: &Figure, [squares, rectangles, triangles]: [u64; 3]) -> &'static [Shape] {
    use Shape::{Rectangle, Square, Triangle};
    // Each cell of a grid has a corner of its own.
    let is_of_squares = FAR_MORE * squares >= figure.corners().len() as u64;
    match (squares, triangles) {
        (1.., _) if figure.is_dotted() => &[Square],
        (0, 0) if rectangles > 0 => &[Rectangle],
        (1.., 0) if !is_of_squares => &[Rectangle, Square],
        (_, 0) => &[Square],
        (0, _) if rectangles > FAR_MORE * triangles => &[Rectangle, Triangle],
        (0, _) => &[Triangle],
        (1, _) if triangles >= FAR_MORE => &[Triangle],
        _ if squares > FAR_MORE * triangles => &[Square],
        _ if squares > triangles => &[Square, Triangle],
        _ => &[Triangle, Square],
    }
}
