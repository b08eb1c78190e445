//! A lesson: a set of puzzles for a class, with a range of answers, multiple choice and the teacher's own wording.

use std::ops::RangeInclusive;

use super::maker::Maker;
use super::order::{Kind, MakeError, Order};
use super::{Made, worksheet};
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
    /// The number of puzzles in a set that goes from easy to hard: their answers rise over the range, and the simplest
    /// kinds come first. No more than this number are made.
    pub graded: Option<usize>,
    /// How many [choices](Made::choices) each puzzle offers.
    pub choices: usize,
    /// The worksheet's heading.
    pub title: Option<String>,
    /// The question above each puzzle, which chooses the shape if it names one. With a question, the worksheet has no
    /// words of its own but its heading.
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

    /// Makes the lesson's puzzles one by one, as [`puzzles`](super::puzzles) does for an order.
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

    /// Splits this into one lesson for each of its shapes.
    fn by_shape(&self) -> Result<Vec<Self>, MakeError> {
        let first = Order { shape: self.shape()?, ..self.order };
        let more = (1..).zip(&self.more_shapes).map(|(nth, &(shape, [min, max]))| {
            (
                Order { shape: Some(shape), answer: Some(min), seed: first.seed.wrapping_add(nth), ..first },
                Some(max),
            )
        });
        let shapes = 1 + self.more_shapes.len();
        let lesson = |(turn, (order, up_to)): (usize, _)| {
            let graded = self.graded.map(|count| count.saturating_sub(turn).div_ceil(shapes).max(1));
            Self { order, up_to, graded, more_shapes: Vec::new(), ..self.clone() }
        };
        Ok([(first, self.up_to)].into_iter().chain(more).enumerate().map(lesson).collect())
    }

    /// The first shape to count. The question stands above every puzzle, so it is an error if that asks for anything
    /// else.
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

    /// Makes a [`worksheet`](super::worksheet) with this lesson's title and question.
    pub fn worksheet(&self, puzzles: &[Made]) -> String {
        worksheet::page(puzzles, self.title.as_deref(), self.question.as_deref())
    }

    /// Suggests answers to try if no puzzle was found: the nearest below the wanted range for which one is found
    /// quickly, and the nearest above.
    pub fn near_answers(&self) -> Vec<u64> {
        /// Largest distance of a suggestion from the wanted range. A higher value makes a failure slower to report; a
        /// lower one more often suggests nothing.
        const MAX_DISTANCE: u64 = 5;
        let Some((min, max)) = self.answers().map(RangeInclusive::into_inner) else { return Vec::new() };
        let is_found = |&answer: &u64| {
            let order = Order { answer: Some(answer), shape: self.shape().unwrap_or_default(), ..self.order };
            Maker::new(Self { order, up_to: None, graded: None, ..self.clone() })
                .is_ok_and(Maker::finds_one_soon)
        };
        let below = (min.saturating_sub(MAX_DISTANCE)..min).rev().find(is_found);
        below
            .into_iter()
            .chain((1..=MAX_DISTANCE).map(|more| max.saturating_add(more)).find(is_found))
            .collect()
    }

    /// The range of answers that was asked for, if any.
    pub(super) fn answers(&self) -> Option<RangeInclusive<u64>> {
        self.order.answer.map(|min| min..=self.up_to.unwrap_or(min).max(min))
    }

    /// The kinds of figure that can meet the lesson. There is at least one.
    pub(super) fn kinds(&self) -> Result<Vec<Kind>, MakeError> {
        let named: Vec<_> = self.order.kind.into_iter().chain(self.more_kinds.iter().copied()).collect();
        let mut kinds = Vec::new();
        let wanted = if named.is_empty() { vec![None] } else { named.into_iter().map(Some).collect() };
        for kind in wanted {
            // Check that the top of the range is allowed too.
            Order { kind, answer: self.answers().map(|answers| *answers.end()), ..self.order }.kinds()?;
            kinds.extend(Order { kind, ..self.order }.kinds()?);
        }
        if self.graded.is_some() {
            kinds.sort_by_key(|kind| kind.difficulty());
        }
        Ok(kinds)
    }
}
