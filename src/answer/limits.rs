//! The concerns that are about no part of the figure: a question or a count that cannot be given in full.

use super::brief::Counter;
use super::wording;
use crate::reading::{DoubtKind, Reading};
use crate::vision::Shades;
use gridcount_figure::ask::{OtherPuzzle, Query};
use gridcount_figure::count::{Condition, Counts, Finding, Shape, Tally, Uncounted};

pub(super) struct Limit {
    pub kind: DoubtKind,
    pub what: String,
    /// What follows from it.
    pub stakes: &'static str,
    /// The kind of shape that got no count, which is none for copies of an example.
    pub uncounted: Option<Option<Shape>>,
}

impl Limit {
    fn new(kind: DoubtKind, what: impl Into<String>, stakes: &'static str) -> Self {
        Self { kind, what: what.into(), stakes, uncounted: None }
    }

    fn cut_short(shape: Option<Shape>) -> Self {
        let what = format!("the count of {} was cut short", wording::noun(shape, 2));
        Self { uncounted: Some(shape), ..Self::new(DoubtKind::CutShort, what, "it would take too long") }
    }

    fn unsuited(shape: Shape, why: &str) -> Self {
        Self { uncounted: Some(Some(shape)), ..Self::new(DoubtKind::Unsuited, why, "no number is given") }
    }
}

pub(super) fn all(
    query: Option<&Query>,
    counter: &Counter,
    reading: &Reading,
    counts: &Counts,
    is_pictured: bool,
) -> Vec<Limit> {
    let mut limits: Vec<_> = query.and_then(of_wording).into_iter().collect();
    limits.extend(counts.cut_short().iter().copied().map(Limit::cut_short));
    limits
        .extend(counts.unsuited().iter().map(|&shape| Limit::unsuited(shape, why_unsuited(shape, reading))));
    if let Some((query, kind)) =
        query.and_then(|query| Some((query, query.kind()?))).filter(|(_, kind)| counts.get(*kind).is_some())
    {
        limits.extend(match counts.narrowed {
            Some(Err(Uncounted::CutShort)) => Some(Limit::cut_short(Some(kind))),
            Some(Err(Uncounted::Unsuited)) => Some(Limit::unsuited(kind, why_unmet(query.conditions()))),
            _ => None,
        });
    }

    let is_rough = |tally: &Tally| matches!(tally.finding(), Some(Finding::Stack(stack)) if !stack.is_exact);
    let shades = counter.shades(reading);
    for (kind, is_raised) in [
        (DoubtKind::RoughStack, counts.tallies().iter().any(is_rough)),
        (DoubtKind::PaleShade, shades.as_ref().is_some_and(Shades::has_pale)),
        (DoubtKind::PartlyShaded, shades.is_some_and(|shades| shades.has_partly_shaded)),
        (DoubtKind::Borderline, counter.is_borderline(reading, counts)),
    ] {
        if is_raised && !reading.settled.contains(&kind) {
            limits.push(Limit::new(kind, kind.words().what, "check the answer picture"));
        }
    }
    limits.extend(match counter.marks.as_deref() {
        Some([]) => Some(Limit::new(
            DoubtKind::Mark,
            "no mark was found",
            "the counts ignore that part of the question",
        )),
        Some([_, _, ..]) if is_pictured => Some(Limit::new(
            DoubtKind::Mark,
            "several marks were found",
            "the counts are for all of them together",
        )),
        _ => None,
    });
    limits
}

fn of_wording(query: &Query) -> Option<Limit> {
    let words: Vec<_> = query.unknown_words().iter().map(|word| format!("“{word}”")).collect();
    let what = match query.puzzle() {
        _ if !words.is_empty() => format!("the question was not understood, because of {}", words.join(", ")),
        Some(OtherPuzzle::Matches(_)) => "the question is about a matchstick puzzle".to_owned(),
        Some(_) => "the question is about a magic square".to_owned(),
        None if query.is_empty() => "the question does not name anything that gridcount can count".to_owned(),
        None => return None,
    };
    Some(Limit::new(DoubtKind::Question, what, "these counts do not answer it"))
}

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

fn why_unmet(conditions: &[Condition]) -> &'static str {
    let why = |condition: &Condition| match condition.positive() {
        Condition::Shaded | Condition::Unshaded => {
            Some("shading needs a picture of plain pieces with straight sides")
        }
        Condition::Stepwise => Some("the shortest paths in this figure take slanted steps or turn back"),
        _ => None,
    };
    conditions.iter().find_map(why).unwrap_or("the figure has no equal cells to measure by")
}
