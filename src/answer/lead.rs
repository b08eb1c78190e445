//! Which kind of shape heads an answer.

use super::brief::Counter;
use super::scene::Scene;
use super::{Question, written};
use crate::reading::Reading;
use gridcount_figure::Figure;
use gridcount_figure::ask::Query;
use gridcount_figure::count::{Counts, Shape};

/// Of two kinds that a figure has, the rarer is no puzzle if the other is so many times as common.
const FAR_MORE: u64 = 4;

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

/// `question` as it applies to one figure. Where the user has named no kind, the page's text or the figure may.
pub(super) fn settled(question: &Question, reading: &Reading, scene: &Scene) -> Question {
    let figure = reading.figure();
    if !is_open(question) {
        return Question {
            query: question.query.as_ref().map(|query| query.about(figure)),
            ..question.clone()
        };
    }
    let is_stack = figure.directions().len() > 2 && total(Shape::Cube, question, reading, scene) > 1;
    // Cubes lead only where there is a stack, since a sheet on nets speaks of cubes too.
    let written = scene.picture.as_ref().and_then(|picture| written::question(picture, reading.bounds()));
    let query = written
        .filter(|query| is_stack || query.kind() != Some(Shape::Cube))
        .map(|query| query.about(figure));
    let suggested = figure.is_fan().then_some(Shape::Angle).or(is_stack.then_some(Shape::Cube));
    Question {
        query: query.map(Query::or_without_kind),
        lead: suggested.map_or(Lead::Likeliest, Lead::Kind),
        ..question.clone()
    }
}

/// What is there instead, if the usual `counts` would make a poor headline and nobody has asked for them.
pub(super) fn instead(
    question: &Question,
    reading: &Reading,
    scene: &Scene,
    counts: &Counts,
) -> Option<Shape> {
    if question.leading_kind().is_some()
        || question.lead != Lead::Likeliest
        || !is_usual(question)
        || !counts.cut_short().is_empty()
    {
        return None;
    }
    let most = counts.tallies().iter().map(|tally| tally.total()).max()?;
    if reading.figure().circles().len() as u64 > FAR_MORE * most {
        return Some(Shape::Circle);
    }
    let others = [Shape::Parallelogram, Shape::Hexagon, Shape::Trapezoid, Shape::Quadrilateral];
    others.into_iter().find(|&kind| most == 0 && total(kind, question, reading, scene) > 0)
}

fn total(kind: Shape, question: &Question, reading: &Reading, scene: &Scene) -> u64 {
    let alone = Question { shapes: vec![kind], lead: Lead::InOrder, query: None, ..question.clone() };
    Counter::new(&alone, reading, scene).count(reading).total(kind).unwrap_or(0)
}

fn is_open(question: &Question) -> bool {
    question.lead == Lead::Likeliest && question.query.is_none() && is_usual(question)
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
    match (
        question.leading_kind().map_or(question.lead, Lead::Kind),
        [Shape::Square, Shape::Rectangle, Shape::Triangle].map(|shape| counts.total(shape)),
    ) {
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
        (1.., 0) if !is_of_squares && rectangles > squares => &[Rectangle, Square],
        (_, 0) => &[Square],
        (0, _) if rectangles > FAR_MORE * triangles => &[Rectangle, Triangle],
        (0, _) => &[Triangle],
        (1, _) if triangles >= FAR_MORE => &[Triangle],
        _ if squares > FAR_MORE * triangles => &[Square],
        _ if squares > triangles => &[Square, Triangle],
        _ => &[Triangle, Square],
    }
}
