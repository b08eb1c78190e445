//! Which kind of shape heads an answer.

use super::Question;
use super::scene::Scene;
use crate::count::{Counts, Shape};
use crate::figure::Figure;
use crate::geometry::Bounds;
use crate::picture::Picture;
use crate::reading::Reading;

/// Of two kinds that a figure has, the rarer is no puzzle if the other is so many times as common.
const FAR_MORE: u64 = 4;

/// A question to one side counts as so many times farther off, since it may belong to the next column.
const SIDEWAYS: f64 = 2.0;

/// How the kind that heads an answer is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lead {
    /// By the question that a PDF or SVG puts beside the figure, or by what such a figure is likely to be set for. That
    /// kind is counted too. If the [shapes](Question::shapes) are not the usual three, as for `InOrder`.
    #[default]
    Likeliest,
    /// The first of the shapes of which there are any.
    InOrder,
    /// This kind, which is counted even if it is not among the shapes.
    Kind(Shape),
}

/// The question that a page's text or the figure itself suggests, where the user has named no kind.
pub(super) fn implied(question: &Question, reading: &Reading, scene: &Scene) -> Option<Question> {
    if question.lead != Lead::Likeliest || !is_usual(question) {
        return None;
    }
    let (figure, asking) = (reading.figure(), |kind| Question { lead: Lead::Kind(kind), ..question.clone() });
    let is_stack = || {
        let cubes = Question { shapes: Vec::new(), ..asking(Shape::Cube) };
        figure.directions().len() > 2 && cubes.count(reading, scene, &[]).total(Shape::Cube) > Some(1)
    };
    let written = scene.picture.as_ref().and_then(|picture| written(picture, reading.bounds()));
    // Cubes lead only where there is a stack, since a sheet on nets speaks of cubes too.
    written
        .filter(|&kind| kind != Shape::Cube)
        .or(figure.is_fan().then_some(Shape::Angle))
        .or_else(|| is_stack().then_some(Shape::Cube))
        .map(asking)
}

/// The kind that the nearest question above or beside a `figure` asks for, or failing that the nearest below.
fn written(picture: &Picture, figure: Bounds) -> Option<Shape> {
    let rank = |phrase: &Bounds| {
        let apart = |low: f64, high: f64| low.max(high).max(0.0);
        let across = apart(phrase.min.x - figure.max.x, figure.min.x - phrase.max.x);
        let down = apart(phrase.min.y - figure.max.y, figure.min.y - phrase.max.y);
        (phrase.min.y > figure.max.y, libm::hypot(SIDEWAYS * across, down) as u64)
    };
    let mut phrases = Vec::from_iter(&picture.writing.phrases);
    phrases.sort_by_key(|phrase| rank(&phrase.0));
    phrases.into_iter().find_map(|phrase| Shape::counted_in(&phrase.1))
}

fn is_usual(question: &Question) -> bool {
    question.shapes == Question::default().shapes && question.like.is_none()
}

/// One kind, or two that are both likely. None stands for the copies of an example.
pub(super) fn choose(figure: &Figure, counts: &Counts, question: &Question) -> Vec<Option<Shape>> {
    let found = counts.tallies().iter().find(|tally| tally.total() > 0).or(counts.tallies().first());
    let first = found.map(|tally| tally.shape()).or(counts.cut_short().first().copied()).or(counts
        .unsuited()
        .first()
        .copied()
        .map(Some));
    match (question.lead, [Shape::Square, Shape::Rectangle, Shape::Triangle].map(|shape| counts.total(shape)))
    {
        (Lead::Kind(kind), _) => vec![Some(kind)],
        (Lead::Likeliest, [Some(squares), Some(rectangles), Some(triangles)]) if is_usual(question) => {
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
