//! A set of puzzles for a class.

use std::ops::RangeInclusive;

use super::order::{Kind, MakeError, Order};
use super::{Made, Maker, worksheet};

/// An [`Order`], with what a teacher may want besides.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lesson {
    /// What puzzles are wanted.
    pub order: Order,
    /// Further kinds of figure, which take turns with the order's.
    pub more_kinds: Vec<Kind>,
    /// Makes the order's answer the least of a range, which ends here.
    pub up_to: Option<u64>,
    /// So many puzzles have rising answers that are spread over the range. No more are then made.
    pub graded: Option<usize>,
    /// How many [choices](Made::choices) each puzzle offers.
    pub choices: usize,
    /// The worksheet's heading.
    pub title: Option<String>,
    /// The question above each puzzle. With one, the worksheet has no words of its own but its heading.
    pub question: Option<String>,
}

impl From<Order> for Lesson {
    fn from(order: Order) -> Self {
        Self { order, ..Self::default() }
    }
}

impl Lesson {
    /// As for [`puzzles`](super::puzzles).
    ///
    /// # Errors
    ///
    /// No kind can have the shape, or the answers are out of range.
    pub fn puzzles(&self) -> Result<impl Iterator<Item = Made> + use<>, MakeError> {
        let mut maker = Maker::new(self.clone())?;
        Ok((0..self.graded.unwrap_or(usize::MAX)).map_while(move |number| maker.make(number)).fuse())
    }

    /// As for [`worksheet`](super::worksheet), in this lesson's words.
    pub fn worksheet(&self, puzzles: &[Made]) -> String {
        worksheet::page(puzzles, self.title.as_deref(), self.question.as_deref())
    }

    /// The nearest answer below those that were wanted for which a puzzle is soon found, and the nearest above.
    pub fn near_answers(&self) -> Vec<u64> {
        /// How far they are sought.
        const REACH: u64 = 5;
        let Some((least, most)) = self.answers().map(RangeInclusive::into_inner) else { return Vec::new() };
        let is_found = |&answer: &u64| {
            let order = Order { answer: Some(answer), ..self.order };
            Maker::new(Self { order, up_to: None, graded: None, ..self.clone() })
                .is_ok_and(Maker::finds_one_soon)
        };
        let below = (least.saturating_sub(REACH)..least).rev().find(is_found);
        below.into_iter().chain((1..=REACH).map(|more| most.saturating_add(more)).find(is_found)).collect()
    }

    pub(super) fn answers(&self) -> Option<RangeInclusive<u64>> {
        self.order.answer.map(|least| least..=self.up_to.unwrap_or(least).max(least))
    }

    /// The kinds that can meet it; there is at least one.
    pub(super) fn kinds(&self) -> Result<Vec<Kind>, MakeError> {
        let named = Vec::from_iter(self.order.kind.into_iter().chain(self.more_kinds.iter().copied()));
        let mut kinds = Vec::new();
        for kind in if named.is_empty() { vec![None] } else { named.into_iter().map(Some).collect() } {
            Order { kind, answer: self.answers().map(|answers| *answers.end()), ..self.order }.kinds()?;
            kinds.extend(Order { kind, ..self.order }.kinds()?);
        }
        Ok(kinds)
    }
}
