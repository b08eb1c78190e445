//! Chooses the headline of an answer: the kind of shape that the puzzle most likely asks for.

use super::counter::Counter;
use super::input::AnswerInput;
use super::{Question, page_text};
use crate::reading::Reading;
use gridcount_figure::Figure;
use gridcount_figure::ask::Query;
use gridcount_figure::count::{Counts, Shape};

/// The ratio by which one kind of shape must outnumber another for the rarer kind to be ignored. A higher value more
/// often heads an answer with two kinds; a lower one drops a kind that the puzzle may be about.
const DOMINANCE_RATIO: u64 = 4;

/// How the kind that heads an answer is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lead {
    /// The kind that a question beside the figure in a PDF or SVG names, or else the kind that puzzles with such a
    /// figure usually ask for. That kind is counted too. If the [shapes](Question::shapes) are not the default three,
    /// this acts as `InOrder`.
    #[default]
    Likeliest,
    /// The first of the shapes of which there are any.
    InOrder,
    /// This kind, which is counted even if it is not among the shapes.
    Kind(Shape),
}

/// Adapts `question` to one figure. If the user has named no kind of shape, the page's text or the figure may suggest
/// one.
pub(super) fn question_for_figure(question: &Question, reading: &Reading, input: &AnswerInput) -> Question {
    let figure = reading.figure();
    if !is_unspecified(question) {
        return Question {
            query: question.query.as_ref().map(|query| query.checked_against(figure)),
            ..question.clone()
        };
    }
    let is_stack = figure.directions().len() > 2 && total(Shape::Cube, question, reading, input) > 1;
    // A question about cubes is used only where there is a stack, since a sheet on nets speaks of cubes too.
    let printed = input.picture.as_ref().and_then(|picture| page_text::question(picture, reading.bounds()));
    let query = printed
        .filter(|query| is_stack || query.kind() != Some(Shape::Cube))
        .map(|query| query.checked_against(figure));
    let suggested = figure.is_fan().then_some(Shape::Angle).or(is_stack.then_some(Shape::Cube));
    Question {
        query: query.map(Query::without_uncertain_kind),
        lead: suggested.map_or(Lead::Likeliest, Lead::Kind),
        ..question.clone()
    }
}

/// Finds another kind of shape for the headline, if the figure has few or none of the default three and nobody asked
/// for those.
pub(super) fn fallback_kind(
    question: &Question,
    reading: &Reading,
    input: &AnswerInput,
    counts: &Counts,
) -> Option<Shape> {
    let is_free_choice =
        question.leading_kind().is_none() && question.lead == Lead::Likeliest && has_default_shapes(question);
    if !is_free_choice || !counts.cut_short().is_empty() {
        return None;
    }
    let largest_count = counts.tallies().iter().map(|tally| tally.total()).max()?;
    if reading.figure().circles().len() as u64 > DOMINANCE_RATIO * largest_count {
        return Some(Shape::Circle);
    }
    let others = [Shape::Parallelogram, Shape::Hexagon, Shape::Trapezoid, Shape::Quadrilateral];
    others.into_iter().find(|&kind| largest_count == 0 && total(kind, question, reading, input) > 0)
}

/// Counts one kind of shape alone.
fn total(kind: Shape, question: &Question, reading: &Reading, input: &AnswerInput) -> u64 {
    let alone = Question { shapes: vec![kind], lead: Lead::InOrder, query: None, ..question.clone() };
    Counter::new(&alone, reading, input).count(reading).total(kind).unwrap_or(0)
}

/// Whether the user has said nothing about what to count.
fn is_unspecified(question: &Question) -> bool {
    question.lead == Lead::Likeliest && question.query.is_none() && has_default_shapes(question)
}

fn has_default_shapes(question: &Question) -> bool {
    question.shapes == Question::default().shapes && question.like.is_none()
}

/// Chooses the kind for the headline, or two that are both likely. `None` stands for the copies of an example.
pub(super) fn choose(figure: &Figure, counts: &Counts, question: &Question) -> Vec<Option<Shape>> {
    let found = counts.tallies().iter().find(|tally| tally.total() > 0).or(counts.tallies().first());
    let first = found.map(|tally| tally.shape()).or(counts.cut_short().first().copied()).or(counts
        .unsuited()
        .first()
        .copied()
        .map(Some));
    let lead = question.leading_kind().map_or(question.lead, Lead::Kind);
    let default_totals = [Shape::Square, Shape::Rectangle, Shape::Triangle].map(|shape| counts.total(shape));
    match (lead, default_totals) {
        (Lead::Kind(kind), _) => vec![Some(kind)],
        (Lead::Likeliest, [Some(squares), Some(rectangles), Some(triangles)])
            if has_default_shapes(question) =>
        {
            likeliest(figure, [squares, rectangles, triangles]).iter().copied().map(Some).collect()
        }
        _ => Vec::from_iter(first),
    }
}

/// Guesses what the puzzle asks for from its counts. Slanted lines suggest triangles, and a count of 1 is unlikely to
/// be the answer.
fn likeliest(figure: &Figure, [squares, rectangles, triangles]: [u64; 3]) -> &'static [Shape] {
    use Shape::{Rectangle, Square, Triangle};
    // Each cell of a grid has a corner of its own.
    let is_of_squares = DOMINANCE_RATIO * squares >= figure.corners().len() as u64;
    match (squares, triangles) {
        (1.., _) if figure.is_dotted() => &[Square],
        (0, 0) if rectangles > 0 => &[Rectangle],
        (1.., 0) if !is_of_squares && rectangles > squares => &[Rectangle, Square],
        (_, 0) => &[Square],
        (0, _) if rectangles > DOMINANCE_RATIO * triangles => &[Rectangle, Triangle],
        (0, _) => &[Triangle],
        (1, _) if triangles >= DOMINANCE_RATIO => &[Triangle],
        _ if squares > DOMINANCE_RATIO * triangles => &[Square],
        _ if squares > triangles => &[Square, Triangle],
        _ => &[Triangle, Square],
    }
}
