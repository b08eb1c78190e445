//! A set of puzzles for a class.

use std::ops::RangeInclusive;

use super::order::{Kind, MakeError, Order};
use super::{Made, Maker, worksheet};
use gridcount_figure::ask::Query;
use gridcount_figure::count::{Condition, Shape};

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
    /// Further shapes, each with its least and its greatest answer, which take turns with the order's.
    pub more_shapes: Vec<(Shape, [u64; 2])>,
    /// So many puzzles grow harder: their answers rise over the range, and the plainest kinds come first. No more are
    /// then made.
    pub graded: Option<usize>,
    /// How many [choices](Made::choices) each puzzle offers.
    pub choices: usize,
    /// The worksheet's heading.
    pub title: Option<String>,
    /// The question above each puzzle, which chooses the shape if it names one. With a question, the worksheet has no words of its own but its heading.
    pub question: Option<String>,
}

impl From<Order> for Lesson {
    fn from(order: Order) -> Self {
        Self { order, ..Self::default() }
    }
}

impl Lesson {
    /// The largest useful number of [choices](Lesson::choices). More do not fit below a puzzle.
    pub const MAX_CHOICES: usize = 10;

    /// As for [`puzzles`](super::puzzles).
    ///
    /// # Errors
    ///
    /// No kind can have the shape, the answers are out of range, or the question asks for something else.
    pub fn puzzles(&self) -> Result<impl Iterator<Item = Made> + use<>, MakeError> {
        let mut makers = self.by_shape()?.into_iter().map(Maker::new).collect::<Result<Vec<_>, _>>()?;
        let shapes = makers.len();
        let make = move |number: usize| makers[number % shapes].make(number / shapes);
        Ok((0..self.graded.unwrap_or(usize::MAX)).map_while(make).fuse())
    }

    /// A lesson for each of its shapes.
    fn by_shape(&self) -> Result<Vec<Self>, MakeError> {
        let first = Order { shape: self.shape()?, ..self.order };
        let more = (1..).zip(&self.more_shapes).map(|(nth, &(shape, [least, most]))| {
            (
                Order {
                    shape: Some(shape),
                    answer: Some(least),
                    seed: first.seed.wrapping_add(nth),
                    ..first
                },
                Some(most),
            )
        });
        let shapes = 1 + self.more_shapes.len();
        let lesson = |(turn, (order, up_to)): (usize, _)| {
            let graded = self.graded.map(|count| count.saturating_sub(turn).div_ceil(shapes).max(1));
            Self { order, up_to, graded, more_shapes: Vec::new(), ..self.clone() }
        };
        Ok([(first, self.up_to)].into_iter().chain(more).enumerate().map(lesson).collect())
    }

    /// The first shape. The question stands above every puzzle, so the key must answer just that.
    fn shape(&self) -> Result<Option<Shape>, MakeError> {
        let query = self.question.as_deref().map(Query::parse).unwrap_or_default();
        let mut ordered = self.order.shape.into_iter().chain(self.more_shapes.iter().map(|more| more.0));
        let Some(asked) = query.kind() else { return Ok(self.order.shape) };
        if let Some(ordered) = ordered.find(|&shape| shape != asked) {
            return Err(MakeError::OtherQuestion { asked, ordered });
        }
        let is_plain = query.conditions().iter().all(|condition| *condition == Condition::FromTopLeft);
        if is_plain { Ok(Some(asked)) } else { Err(MakeError::ConditionalQuestion) }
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
            let order = Order { answer: Some(answer), shape: self.shape().unwrap_or_default(), ..self.order };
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
        if self.graded.is_some() {
            kinds.sort_by_key(|kind| kind.difficulty());
        }
        Ok(kinds)
    }
}
