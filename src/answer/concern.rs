//! Keeps those of a reading's doubts that matter to the question.

use std::fmt;

use rayon::prelude::*;

use super::brief::Counter;
use super::limits::{self, Limit};
use super::scene::Scene;
use super::{Lead, Question, lead, wording};
use crate::mend;
use crate::paint::TextStyle;
use crate::reading::{Doubt, DoubtKind, Reading};
use gridcount_figure::ask::Query;
use gridcount_figure::count::{Counts, Shape, Tally};
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::stats::SortByNumber;

/// The most doubts about a figure that are put to the user at once. The others wait until those are answered.
pub(super) const MOST_AT_ONCE: usize = 3;

/// A doubt that could change a count, or a count that was cut short.
///
/// It displays as `faint line at 412,230. Is there a line here? Yes: 16 squares. No: 14`. The answer that was counted
/// comes first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Concern {
    /// What the pictures and [`Edit::Flip`](crate::Edit::Flip) call it, from 1.
    pub number: usize,
    /// What it is about.
    pub kind: DoubtKind,
    /// What is in doubt, such as `faint line`.
    pub what: String,
    /// Where it lies, in the picture's pixels or the figure file's unit. The ends are equal for a point.
    pub place: Segment,
    /// The lines of the whole thing that is meant, in that unit. There are none if it has no place.
    pub outline: Vec<Segment>,
    /// What a person can decide by looking, such as `Is there a line here?`
    pub question: String,
    /// How the reading answers that. [`Edit::Keep`](crate::Edit::Keep) agrees, and `Flip` gives the other answer.
    pub is_yes: bool,
    /// The counts if it is read the other way, where that way is known.
    pub otherwise: Option<Counts>,
    /// The place in words, such as `412,230`. It is `None` for a doubt about the whole figure.
    pub(super) place_text: Option<String>,
    /// The kind of shape that got no count, if that is the trouble. `Some(None)` stands for copies of an example.
    pub(super) uncounted: Option<Option<Shape>>,
    /// What the doubt means for the counts, if that is known.
    pub(super) effect: Option<Effect>,
    /// Whether it is known to leave the headline counts as they are.
    pub(super) is_minor: bool,
}

/// What a doubt means for the counts, in words.
#[derive(Clone, Debug)]
pub(super) enum Effect {
    /// The count for each answer to the doubt's question: `Yes: 16 squares. No: 14`.
    CountByAnswer(String),
    /// A remark where there is no other answer to give, such as `no number is given`.
    Remark(&'static str),
}

/// The counts of one figure, and what may be wrong with them.
pub(super) struct Weighed {
    pub counts: Counts,
    pub lead: Vec<Option<Shape>>,
    pub concerns: Vec<Concern>,
    /// The places that were taken for the marks that the question is about.
    pub marks: Vec<Point>,
    /// What was asked of this figure, by the user or by its page.
    pub query: Option<Query>,
}

/// Counts a figure of `scene`, and numbers its doubts. They are gathered to fit in so much `room`, if they can be.
pub(super) fn weigh(reading: &mut Reading, scene: &Scene, question: &Question, room: usize) -> Weighed {
    let mut question = lead::settled(question, reading, scene);
    question.suit(reading);
    let mut counts = Counter::new(&question, reading, scene).count(reading);
    if let Some(kind) = lead::instead(&question, reading, scene, &counts) {
        question.lead = Lead::Kind(kind);
        counts = Counter::new(&question, reading, scene).count(reading);
    }
    let (counter, lead) =
        (Counter::new(&question, reading, scene), lead::choose(reading.figure(), &counts, &question));
    let mut concerns = weightiest(reading, room, |doubt| {
        Concern::about(doubt, scene, (&counts, &lead), |rival| counter.count(rival))
    });

    let limits = limits::all(question.query.as_ref(), &counter, reading, &counts, scene.picture.is_some());
    let unplaced = |(number, Limit { kind, what, stakes, uncounted })| Concern {
        number,
        what,
        uncounted,
        effect: Some(Effect::Remark(stakes)),
        ..Concern::new(&Doubt::about_whole_figure(reading.bounds(), kind), scene)
    };
    concerns.extend((reading.last_doubt_number + 1..).zip(limits).map(unplaced));
    let marks = counter.marks.unwrap_or_default();
    Weighed { counts, lead, concerns, marks, query: question.query }
}

/// The concerns to put to the user first. Every doubt of `reading` gets a number, which it keeps through all later
/// mending.
fn weightiest(
    reading: &mut Reading,
    room: usize,
    concern: impl Fn(&Doubt) -> Option<Concern> + Sync,
) -> Vec<Concern> {
    let asked = reading.doubts.extract_if(.., |doubt| doubt.kind == DoubtKind::FullGrid).last();
    // A doubt about the whole figure outweighs any about a part. Those come with the likeliest first.
    reading.doubts.sort_by_number(Doubt::is_local);
    let mut chosen = distinct(&reading.doubts, &concern);
    if mend::merge_doubts(reading, &Vec::from_iter(chosen.iter().map(|chosen| chosen.0)), room) {
        chosen = distinct(&reading.doubts, &concern);
    }
    add_full_grid(reading, &mut chosen, asked.map(|doubt| doubt.number), &concern);
    chosen.truncate(MOST_AT_ONCE);
    for k in chosen.iter().map(|chosen| chosen.0).chain(0..reading.doubts.len()) {
        if reading.doubts[k].number == 0 {
            reading.last_doubt_number += 1;
            reading.doubts[k].number = reading.last_doubt_number;
        }
    }
    chosen.into_iter().map(|(k, concern)| Concern { number: reading.doubts[k].number, ..concern }).collect()
}

/// Asks last whether the figure is a whole grid: if sides are in doubt, or if that was asked before under some `number`.
fn add_full_grid(
    reading: &mut Reading,
    chosen: &mut Vec<(usize, Concern)>,
    number: Option<usize>,
    concern: &impl Fn(&Doubt) -> Option<Concern>,
) {
    let is_about_sides = |(_, other): &(usize, Concern)| {
        matches!(other.kind, DoubtKind::FaintLine | DoubtKind::FaintLines | DoubtKind::LineLeftOut)
    };
    let totals = |concern: &Concern| concern.otherwise.as_ref().map(wording::totals);
    if (number.is_some() || chosen.iter().any(is_about_sides))
        && let Some(doubt) = mend::full_grid(reading)
        && let Some(new) = concern(&doubt)
        && (number.is_some()
            || chosen.iter().take(MOST_AT_ONCE).all(|(_, other)| totals(other) != totals(&new)))
    {
        chosen.insert(chosen.len().min(MOST_AT_ONCE - 1), (reading.doubts.len(), new));
        reading.doubts.push(Doubt { number: number.unwrap_or(0), ..doubt });
    }
}

/// The concern of each of the `doubts` that has one, with its index. Those that fall together are one.
fn distinct(
    doubts: &[Doubt],
    concern: &(impl Fn(&Doubt) -> Option<Concern> + Sync),
) -> Vec<(usize, Concern)> {
    let mut chosen: Vec<(usize, Concern)> = Vec::new();
    for (k, concern) in Vec::from_par_iter(doubts.par_iter().map(concern)).into_iter().enumerate() {
        let is_new = chosen.iter().all(|(other, _)| !doubts[*other].overlaps(&doubts[k]));
        chosen.extend(concern.filter(|_| is_new).map(|concern| (k, concern)));
    }
    chosen.sort_by_number(|chosen| chosen.1.is_minor);
    chosen
}

impl Concern {
    pub(super) fn new(doubt: &Doubt, scene: &Scene) -> Self {
        let Doubt { number, kind, what, place, is_yes, .. } = *doubt;

        Self {
            number,
            kind,
            what: what.to_owned(),
            place,
            outline: doubt.outline.clone(),
            question: kind.words().question.to_owned(),
            is_yes,
            otherwise: None,
            place_text: doubt.is_local().then(|| wording::place(place, scene.decimals())),

            uncounted: None,
            effect: None,
            is_minor: false,
        }
    }

    /// The reading's answer to the question, and then the other answer.
    pub(super) fn answers(&self) -> [&'static str; 2] {
        if self.is_yes { ["Yes", "No"] } else { ["No", "Yes"] }
    }

    /// The JSON's phrases for those two answers, such as "with it" and "without".
    pub(super) fn ways(&self) -> [&'static str; 2] {
        let [yes, no] = self.kind.words().ways;
        if self.is_yes { [yes, no] } else { [no, yes] }
    }

    /// The text for a picture that rings the doubt, and so needs no coordinates.
    pub(super) fn caption(&self) -> String {
        match (&self.place_text, &self.effect) {
            (Some(_), Some(Effect::CountByAnswer(counts))) => format!("{} {counts}.", self.question),
            (Some(_), _) => self.question.clone(),
            (None, _) => self.drawable_text(),
        }
    }

    /// The full text, or a general description if it quotes words that the embedded font cannot draw.
    pub(super) fn drawable_text(&self) -> String {
        Some(self.to_string())
            .filter(|words| TextStyle::can_write(words))
            .unwrap_or_else(|| self.kind.words().what.to_owned())
    }

    /// The box around all that is meant.
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(self.outline.iter().chain([&self.place]).flat_map(|line| [line.from, line.to]))
    }

    /// None if the doubt is known to change none of the `counts`. Its stakes are those of a kind in the `lead`, if any.
    fn about(
        doubt: &Doubt,
        scene: &Scene,
        (counts, lead): (&Counts, &[Option<Shape>]),
        count: impl Fn(&Reading) -> Counts,
    ) -> Option<Self> {
        let Some(rival) = &doubt.alternative else { return Some(Self::new(doubt, scene)) };
        let otherwise = count(rival);
        let changed = both_ways(counts, &otherwise).filter(|(read, other)| *other != Some(read.amount()));
        let changed = changed.min_by_key(|(read, _)| !lead.contains(&read.shape()));
        // The parts of a gathered doubt change a count, even if they cancel out.
        let (read, other) = changed.or(both_ways(counts, &otherwise).find(|_| doubt.is_merged))?;
        let concern = Self::new(doubt, scene);
        let [counted_answer, other_answer] = concern.answers();
        let effect = other.map(|other| {
            Effect::CountByAnswer(format!(
                "{counted_answer}: {}. {other_answer}: {other}",
                wording::total(read)
            ))
        });
        Some(Self { effect, is_minor: !lead.contains(&read.shape()), otherwise: Some(otherwise), ..concern })
    }
}

/// Each tally, and its amount if read otherwise, if that has one.
pub(super) fn both_ways<'a>(
    counts: &'a Counts,
    otherwise: &Counts,
) -> impl Iterator<Item = (&'a Tally, Option<String>)> {
    let other = |read: &Tally| {
        otherwise.tallies().iter().find(|tally| tally.shape() == read.shape()).map(Tally::amount)
    };
    let narrowed = counts.narrowed().map(|read| (read, otherwise.narrowed().map(Tally::amount)));
    narrowed.into_iter().chain(counts.tallies().iter().map(move |read| (read, other(read))))
}

impl fmt::Display for Concern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { what, question, .. } = self;
        let seen = match &self.place_text {
            Some(place) => format!("{what} at {place}"),
            None => what.clone(),
        };
        match &self.effect {
            // A question about the whole figure says all that is needed.
            Some(Effect::CountByAnswer(counts)) if self.place_text.is_none() => {
                write!(f, "{question} {counts}")
            }
            Some(Effect::CountByAnswer(counts)) => write!(f, "{seen}. {question} {counts}"),
            Some(Effect::Remark(remark)) => write!(f, "{seen}: {remark}"),
            None => f.write_str(&seen),
        }
    }
}
