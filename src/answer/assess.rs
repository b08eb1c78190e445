//! Counts one figure, and chooses which of its doubts to show: those that could change a count, most important first.

use rayon::prelude::*;

use super::caveats::{self, Caveat};
use super::concern::Effect;
use super::counter::Counter;
use super::input::AnswerInput;
use super::{Concern, Lead, Question, headline, wording};
use crate::mend;
use crate::reading::{Doubt, DoubtKind, Reading};
use gridcount_figure::ask::Query;
use gridcount_figure::count::{Counts, Shape};
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::SortByNumber;

/// Largest number of doubts about a figure that are shown at once. The others wait until those are answered. A higher
/// value crowds the answer picture; a lower one needs more rounds of answers.
pub(super) const MAX_SHOWN_DOUBTS: usize = 3;

/// The counts of one figure, and what may be wrong with them.
pub(super) struct Assessment {
    pub counts: Counts,
    /// The kinds of shape that head the answer. `None` stands for copies of an example.
    pub lead: Vec<Option<Shape>>,
    pub concerns: Vec<Concern>,
    /// The places that were taken for the marks that the question is about.
    pub marks: Vec<Point>,
    /// What was asked of this figure, by the user or by its page.
    pub query: Option<Query>,
}

/// Counts a figure, and numbers the doubts of its `reading`. Similar doubts are merged until there are at most
/// `max_doubts`, if that is possible.
pub(super) fn assess(
    reading: &mut Reading,
    input: &AnswerInput,
    question: &Question,
    max_doubts: usize,
) -> Assessment {
    let mut question = headline::question_for_figure(question, reading, input);
    question.prepare_reading(reading);
    let mut counts = Counter::new(&question, reading, input).count(reading);
    if let Some(kind) = headline::fallback_kind(&question, reading, input, &counts) {
        question.lead = Lead::Kind(kind);
        counts = Counter::new(&question, reading, input).count(reading);
    }
    let counter = Counter::new(&question, reading, input);
    let lead = headline::choose(reading.figure(), &counts, &question);
    let mut concerns = most_important(reading, max_doubts, |doubt| {
        Concern::with_counts(doubt, input, &counts, &lead, |alternative| counter.count(alternative))
    });

    let caveats = caveats::all(question.query.as_ref(), &counter, reading, &counts, input.picture.is_some());
    for (number, Caveat { kind, what, remark, uncounted }) in (reading.last_doubt_number + 1..).zip(caveats) {
        let concern = Concern::new(&Doubt::about_whole_figure(reading.bounds(), kind), input);
        concerns.push(Concern { number, what, uncounted, effect: Some(Effect::Remark(remark)), ..concern });
    }
    let marks = counter.marks.unwrap_or_default();
    Assessment { counts, lead, concerns, marks, query: question.query }
}

/// Chooses the doubts to show first. Every doubt of `reading` gets a number, which it keeps through later corrections.
fn most_important(
    reading: &mut Reading,
    max_doubts: usize,
    concern: impl Fn(&Doubt) -> Option<Concern> + Sync,
) -> Vec<Concern> {
    let earlier_full_grid = reading.doubts.extract_if(.., |doubt| doubt.kind == DoubtKind::FullGrid).last();
    // Doubts about the whole figure come first. The sort is stable, so the others stay with the likeliest first.
    reading.doubts.sort_by_number(Doubt::is_local);
    let mut chosen = distinct(&reading.doubts, &concern);
    let indices: Vec<_> = chosen.iter().map(|&(index, _)| index).collect();
    if mend::merge_doubts(reading, &indices, max_doubts) {
        chosen = distinct(&reading.doubts, &concern);
    }
    add_full_grid(reading, &mut chosen, earlier_full_grid.map(|doubt| doubt.number), &concern);
    chosen.truncate(MAX_SHOWN_DOUBTS);
    // The doubts that are shown get the lowest free numbers.
    for index in chosen.iter().map(|chosen| chosen.0).chain(0..reading.doubts.len()) {
        if reading.doubts[index].number == 0 {
            reading.last_doubt_number += 1;
            reading.doubts[index].number = reading.last_doubt_number;
        }
    }
    chosen
        .into_iter()
        .map(|(index, concern)| Concern { number: reading.doubts[index].number, ..concern })
        .collect()
}

/// Adds the question "Is this a complete grid?" as the last one shown. It is asked if sides are in doubt and it offers
/// counts that no other doubt does, or if it was asked before under an `earlier_number`.
fn add_full_grid(
    reading: &mut Reading,
    chosen: &mut Vec<(usize, Concern)>,
    earlier_number: Option<usize>,
    concern: &impl Fn(&Doubt) -> Option<Concern>,
) {
    let was_asked = earlier_number.is_some();
    let has_doubtful_sides = chosen.iter().any(|(_, other)| {
        matches!(other.kind, DoubtKind::FaintLine | DoubtKind::FaintLines | DoubtKind::LineLeftOut)
    });
    if !was_asked && !has_doubtful_sides {
        return;
    }
    let Some(doubt) = mend::full_grid(reading) else { return };
    let Some(full_grid) = concern(&doubt) else { return };
    let totals = |concern: &Concern| concern.otherwise.as_ref().map(wording::totals);
    let offers_new_counts =
        chosen.iter().take(MAX_SHOWN_DOUBTS).all(|(_, other)| totals(other) != totals(&full_grid));
    if was_asked || offers_new_counts {
        chosen.insert(chosen.len().min(MAX_SHOWN_DOUBTS - 1), (reading.doubts.len(), full_grid));
        reading.doubts.push(Doubt { number: earlier_number.unwrap_or(0), ..doubt });
    }
}

/// Describes each of the `doubts` that matters, with its index. Of doubts that overlap, only the first is kept. Those
/// that change a headline count come first.
fn distinct(
    doubts: &[Doubt],
    concern: &(impl Fn(&Doubt) -> Option<Concern> + Sync),
) -> Vec<(usize, Concern)> {
    let mut chosen: Vec<(usize, Concern)> = Vec::new();
    for (index, concern) in Vec::from_par_iter(doubts.par_iter().map(concern)).into_iter().enumerate() {
        let is_new = chosen.iter().all(|(other, _)| !doubts[*other].overlaps(&doubts[index]));
        chosen.extend(concern.filter(|_| is_new).map(|concern| (index, concern)));
    }
    chosen.sort_by_number(|(_, concern)| concern.is_minor);
    chosen
}
