//! Finds the caveats on an answer: doubts that are about the question or the counting, and not about one place in the
//! figure. Examples are a question that was not understood and a count that was cut short.

use super::counter::Counter;
use super::wording;
use crate::reading::{DoubtKind, Reading};
use crate::vision::Shades;
use gridcount_figure::ask::{OtherPuzzle, Query};
use gridcount_figure::count::{Condition, CountDetails, CountError, Counts, Shape, Tally};

/// One reason why the counts may not answer the question.
pub(super) struct Caveat {
    pub kind: DoubtKind,
    /// What went wrong.
    pub what: String,
    /// What that means for the counts.
    pub remark: &'static str,
    /// The kind of shape that got no count, if that is the trouble. `Some(None)` stands for copies of an example.
    pub uncounted: Option<Option<Shape>>,
}

impl Caveat {
    fn new(kind: DoubtKind, what: impl Into<String>, remark: &'static str) -> Self {
        Self { kind, what: what.into(), remark, uncounted: None }
    }

    fn cut_short(shape: Option<Shape>) -> Self {
        let what = format!("the count of {} was cut short", wording::noun(shape, 2));
        Self { uncounted: Some(shape), ..Self::new(DoubtKind::CutShort, what, "it would take too long") }
    }

    fn unsuited(shape: Shape, why: &str) -> Self {
        Self { uncounted: Some(Some(shape)), ..Self::new(DoubtKind::Unsuited, why, "no number is given") }
    }
}

/// Lists every caveat on the `counts` of one figure.
pub(super) fn all(
    query: Option<&Query>,
    counter: &Counter,
    reading: &Reading,
    counts: &Counts,
    has_picture: bool,
) -> Vec<Caveat> {
    let mut caveats: Vec<_> = query.and_then(about_wording).into_iter().collect();
    caveats.extend(counts.cut_short().iter().copied().map(Caveat::cut_short));
    caveats
        .extend(counts.unsuited().iter().map(|&shape| Caveat::unsuited(shape, why_unsuited(shape, reading))));
    if let Some(query) = query
        && let Some(kind) = query.kind()
        && counts.get(kind).is_some()
    {
        caveats.extend(match counts.filtered {
            Some(Err(CountError::CutShort)) => Some(Caveat::cut_short(Some(kind))),
            Some(Err(CountError::Unsuited)) => {
                Some(Caveat::unsuited(kind, why_untestable(query.conditions())))
            }
            _ => None,
        });
    }

    let is_rough =
        |tally: &Tally| matches!(tally.details(), Some(CountDetails::Stack(stack)) if !stack.is_exact);
    let shades = counter.shades(reading);
    for (kind, is_raised) in [
        (DoubtKind::RoughStack, counts.tallies().iter().any(is_rough)),
        (DoubtKind::PaleShade, shades.as_ref().is_some_and(Shades::has_pale)),
        (DoubtKind::PartlyShaded, shades.is_some_and(|shades| shades.has_partly_shaded)),
        (DoubtKind::Borderline, counter.is_borderline(reading, counts)),
    ] {
        if is_raised && !reading.settled.contains(&kind) {
            caveats.push(Caveat::new(kind, kind.words().what, "check the answer picture"));
        }
    }
    caveats.extend(match counter.marks.as_deref() {
        Some([]) => Some(Caveat::new(
            DoubtKind::Mark,
            "no mark was found",
            "the counts ignore that part of the question",
        )),
        Some([_, _, ..]) if has_picture => Some(Caveat::new(
            DoubtKind::Mark,
            "several marks were found",
            "the counts are for all of them together",
        )),
        _ => None,
    });
    caveats
}

/// The caveat for a question that is not understood, or is not about counting.
fn about_wording(query: &Query) -> Option<Caveat> {
    let words: Vec<_> = query.unknown_words().iter().map(|word| format!("“{word}”")).collect();
    let what = match query.puzzle() {
        _ if !words.is_empty() => format!("the question was not understood, because of {}", words.join(", ")),
        Some(OtherPuzzle::Matches(_)) => "the question is about a matchstick puzzle".to_owned(),
        Some(_) => "the question is about a magic square".to_owned(),
        None if query.is_empty() => "the question does not name anything that gridcount can count".to_owned(),
        None => return None,
    };
    Some(Caveat::new(DoubtKind::Question, what, "these counts do not answer it"))
}

/// Explains why this figure has no count of `shape`.
fn why_unsuited(shape: Shape, reading: &Reading) -> &'static str {
    match shape {
        Shape::Cube => "the drawing is not a stack of equal cubes",
        Shape::Path => "it is unclear which two corners the paths join, or there are too many paths to count",
        _ if !reading.figure().circles().is_empty() => {
            "pieces with curved sides cannot be counted or measured"
        }
        Shape::Area => "an area needs a figure that is divided into square cells",
        Shape::Perimeter => "a perimeter needs a border that runs along the sides of equal cells",
        Shape::Match => {
            "the lines are not made of equal matches, or one outline does not show how long a match is"
        }
        _ => "shading needs a picture of a figure with at most 1,000 pieces",
    }
}

/// Explains why the question's conditions cannot be tested on this figure.
fn why_untestable(conditions: &[Condition]) -> &'static str {
    let why = |condition: &Condition| match condition.without_negation() {
        Condition::Shaded | Condition::Unshaded => {
            Some("shading needs a picture of plain pieces with straight sides")
        }
        Condition::Stepwise => Some("the shortest paths in this figure take slanted steps or turn back"),
        _ => None,
    };
    conditions.iter().find_map(why).unwrap_or("the figure has no equal cells to measure by")
}
