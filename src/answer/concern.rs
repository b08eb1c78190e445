//! A [`Concern`] is a doubt as the user sees it: numbered, in words, and with the counts for its other answer.

use std::fmt;

use super::input::AnswerInput;
use super::wording;
use crate::paint::TextStyle;
use crate::reading::{Doubt, DoubtKind, Reading};
use gridcount_figure::count::{Counts, Shape, Tally};
use gridcount_figure::geometry::{Bounds, Segment};

/// A doubt that could change a count, or a count that was cut short.
///
/// It displays as `faint line at 412,230. Is there a line here? Yes: 16 squares. No: 14`. The answer that was counted
/// comes first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Concern {
    /// Its number in the pictures and for [`Edit::Flip`](crate::Edit::Flip), from 1.
    pub number: usize,
    /// What it is about.
    pub kind: DoubtKind,
    /// What is in doubt, such as `faint line`.
    pub what: String,
    /// Where it lies, in the picture's pixels or the figure file's unit. The ends are equal for a point.
    pub place: Segment,
    /// The lines to highlight, in the same unit as `place`. It is empty for a doubt about the whole figure.
    pub outline: Vec<Segment>,
    /// A question that a person can answer by looking, such as `Is there a line here?`
    pub question: String,
    /// The answer that was counted. [`Edit::Keep`](crate::Edit::Keep) confirms it, and `Flip` gives the other answer.
    pub is_yes: bool,
    /// The counts for the other answer, if they are known.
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

impl Concern {
    /// Describes a doubt, without the counts for its other answer.
    pub(super) fn new(doubt: &Doubt, input: &AnswerInput) -> Self {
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
            place_text: doubt.is_local().then(|| wording::place(place, input.decimals())),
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

    /// The box around the doubt's place and outline.
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(self.outline.iter().chain([&self.place]).flat_map(|line| [line.from, line.to]))
    }

    /// Describes a doubt with the counts for its other answer, which `count` works out. The text quotes a count that
    /// changes, and prefers a kind in the `headline`. Returns `None` if the doubt is known to change no count.
    pub(super) fn with_counts(
        doubt: &Doubt,
        input: &AnswerInput,
        counts: &Counts,
        headline: &[Option<Shape>],
        count: impl Fn(&Reading) -> Counts,
    ) -> Option<Self> {
        let concern = Self::new(doubt, input);
        let Some(alternative) = &doubt.alternative else { return Some(concern) };
        let otherwise = count(alternative);
        let is_minor = |tally: &Tally| !headline.contains(&tally.shape());
        let changed = both_ways(counts, &otherwise)
            .filter(|(tally, other_amount)| *other_amount != Some(tally.amount()))
            .min_by_key(|(tally, _)| is_minor(tally));
        let (tally, other_amount) = match changed {
            Some(changed) => changed,
            // The parts of a merged doubt each change a count, even if they cancel out.
            None if doubt.is_merged => both_ways(counts, &otherwise).next()?,
            None => return None,
        };
        let [counted_answer, other_answer] = concern.answers();
        let effect = other_amount.map(|other_amount| {
            let total = wording::total(tally);
            Effect::CountByAnswer(format!("{counted_answer}: {total}. {other_answer}: {other_amount}"))
        });
        Some(Self { effect, is_minor: is_minor(tally), otherwise: Some(otherwise), ..concern })
    }
}

/// Pairs each tally of `counts` with the amount of the same kind in `otherwise`, if that has one.
pub(super) fn both_ways<'a>(
    counts: &'a Counts,
    otherwise: &Counts,
) -> impl Iterator<Item = (&'a Tally, Option<String>)> {
    let other_amount = |tally: &Tally| {
        otherwise.tallies().iter().find(|other| other.shape() == tally.shape()).map(Tally::amount)
    };
    let narrowed = counts.filtered().map(|tally| (tally, otherwise.filtered().map(Tally::amount)));
    narrowed.into_iter().chain(counts.tallies().iter().map(move |tally| (tally, other_amount(tally))))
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
