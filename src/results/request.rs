//! Turns the options that choose what to count into a [`Question`].

use crate::{Condition, Lead, Point, Query, Question, Shape};

/// What to count, as the command's options say it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The shapes of `--shapes`. If there are none, the usual three are counted.
    pub shapes: Vec<Shape>,
    /// The question of `--ask`.
    pub ask: Option<Query>,
    /// The conditions of `--only`, which apply to the first shape.
    pub only: Vec<Condition>,
    /// The two corners of `--paths`.
    pub paths: Option<[Point; 2]>,
    /// Whether `--shaded` is given.
    pub shaded: bool,
}

/// Why the conditions of a [`Request`] make no question.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// No shape was named.
    #[error("needs a kind of shape")]
    NoShape,
    /// A condition does not suit the shape, as `right` does not suit squares.
    #[error("has a condition that does not apply to {}", .0.name())]
    WrongShape(Shape),
}

impl Request {
    /// The steps after which the command gives up on a count. More would keep a user waiting for many seconds; fewer
    /// would cut short figures that people really ask about.
    pub const DEFAULT_EFFORT: u64 = 400_000_000;

    /// The shapes that a name stands for: one for its plural or singular, the closed shapes for `all`, or else none.
    pub fn shapes_named(name: &str) -> Vec<Shape> {
        let name = name.to_lowercase();
        let is_named = |shape: &Shape| match name.as_str() {
            "all" => Shape::ALL.contains(shape),
            name => name == shape.name() || name == shape.singular(),
        };
        Shape::every().filter(is_named).collect()
    }

    /// All the shapes that will be counted, each once, in the order given.
    pub fn counted_shapes(&self) -> Vec<Shape> {
        let mut shapes = if self.shapes.is_empty() { Question::default().shapes } else { Vec::new() };
        for shape in self.shapes.iter().copied().chain(self.implied_shapes()) {
            if !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
        shapes
    }

    /// The question that this asks.
    ///
    /// # Errors
    ///
    /// There are conditions, and no shape that they suit.
    pub fn question(&self) -> Result<Question, RequestError> {
        let lead = match self.implied_shapes().next() {
            Some(shape) => Lead::Kind(shape),
            None if self.shapes.is_empty() => Lead::Likeliest,
            None => Lead::InOrder,
        };
        let mut question = Question {
            shapes: self.counted_shapes(),
            lead,
            query: self.query()?,
            paths: self.paths,
            effort: Some(Self::DEFAULT_EFFORT),
            ..Question::default()
        };
        question.reading = question.read_options();
        Ok(question)
    }

    /// The kinds of shape that `ask`, `paths` and `shaded` ask for.
    fn implied_shapes(&self) -> impl Iterator<Item = Shape> {
        let asked = self.ask.as_ref().and_then(Query::countable_kind);
        [asked, self.paths.map(|_| Shape::Path), self.shaded.then_some(Shape::Shaded)].into_iter().flatten()
    }

    fn query(&self) -> Result<Option<Query>, RequestError> {
        if self.only.is_empty() {
            return Ok(self.ask.clone());
        }
        let shape =
            self.implied_shapes().next().or(self.shapes.first().copied()).ok_or(RequestError::NoShape)?;
        Query::new(shape, self.only.clone()).map(Some).ok_or(RequestError::WrongShape(shape))
    }
}
