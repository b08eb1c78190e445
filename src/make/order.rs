//! An order: the kind of figure, the shape and the answer that new puzzles must have, and the checks on those.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::answer::Question;
use gridcount_figure::count::Shape;
use gridcount_figure::geometry::Point;

/// One puzzle in this many may be asymmetric, even if a symmetric one could be found. A higher value gives less
/// variety; a lower one gives more untidy figures.
const ASYMMETRIC_ONE_IN: u32 = 6;

/// A kind of figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A grid that lacks some sides; for triangles, a grid with some diagonals.
    Grid,
    /// A grid with squares laid over it, half a cell out of step.
    Offset,
    /// A triangle, hexagon or star that is cut into triangles, or a fan of lines.
    Triangles,
    /// Matches on a square or triangular lattice.
    Matches,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Grid, Self::Offset, Self::Triangles, Self::Matches];

    /// Its name, such as `grid`.
    pub fn name(self) -> &'static str {
        ["grid", "offset", "triangles", "matches"][self as usize]
    }

    /// The rank of this kind in a graded set. Matches show every cell, and offset squares are the hardest to see.
    pub(super) fn difficulty(self) -> usize {
        match self {
            Self::Matches => 0,
            Self::Grid => 1,
            Self::Triangles => 2,
            Self::Offset => 3,
        }
    }

    /// The shapes that a puzzle of this kind can ask for, the usual one first.
    fn shapes(self) -> &'static [Shape] {
        use Shape::*;
        match self {
            Self::Grid => {
                &[Square, Rectangle, Triangle, Line, Segment, Angle, Corner, Region, Path, Cube, Shaded]
            }
            Self::Matches => &[Square, Rectangle, Triangle],
            Self::Offset => &[Square, Rectangle],
            Self::Triangles => &[Triangle, Line, Segment, Angle, Corner, Region],
        }
    }
}

/// What puzzles are wanted. Whatever is not given varies from puzzle to puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// The kind of figure.
    pub kind: Option<Kind>,
    /// What is to be counted: squares, rectangles, triangles, or one of the other school questions.
    pub shape: Option<Shape>,
    /// How many there must be.
    pub answer: Option<u64>,
    /// The same seed gives the same puzzles.
    pub seed: u64,
}

/// Why an order cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MakeError {
    /// Puzzles of the kind do not ask for the shape.
    #[error("a puzzle of the kind '{}' cannot ask for {}", kind.name(), shape.name())]
    #[non_exhaustive]
    WrongShape {
        /// The kind that was ordered, or else the first that there is.
        kind: Kind,
        /// The shape that was ordered.
        shape: Shape,
    },
    /// The answer is 0, or its figure would be too fine to print.
    #[error("the number of {} must be from 1 to {most}", shape.name())]
    #[non_exhaustive]
    OutOfRange {
        /// What is to be counted.
        shape: Shape,
        /// The largest answer.
        most: u64,
    },
    /// The lesson's question names another shape than its order does.
    #[error("the question asks for {}, but the puzzles would be about {}", asked.name(), ordered.name())]
    #[non_exhaustive]
    OtherQuestion {
        /// What the question asks for.
        asked: Shape,
        /// What was ordered.
        ordered: Shape,
    },
    /// The lesson's question asks for only some shapes of a kind.
    #[error("the answer key counts every shape of a kind, so the question cannot ask for only some of them")]
    ConditionalQuestion,
}

/// The target for one puzzle, with everything that the order left open now chosen.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub kind: Kind,
    pub shape: Shape,
    pub answer: u64,
    pub may_be_asymmetric: bool,
    /// Whether the search has gone on long enough to allow less tidy families, such as an offset grid with missing
    /// sides.
    pub is_relaxed: bool,
}

impl Target {
    /// The question that counts the target's shape. Routes go from the top left to the bottom right.
    pub fn question(self) -> Question {
        const FAR: Point = Point::new(1e5, 1e5);
        Question { shapes: vec![self.shape], paths: Some([-FAR, FAR]), ..Question::default() }
    }
}

impl Order {
    /// The kinds of figure that can meet the order. There is at least one.
    pub(super) fn kinds(self) -> Result<Vec<Kind>, MakeError> {
        let mut kinds = self.kind.map_or_else(|| Kind::ALL.to_vec(), |kind| vec![kind]);
        let (kind, shape) = (kinds[0], self.shape_in(kinds[0]));
        kinds.retain(|kind| kind.shapes().contains(&self.shape_in(*kind)));
        // Larger answers need more than a dozen cells to a side.
        let most = match shape {
            Shape::Rectangle => 3000,
            Shape::Line | Shape::Shaded => 20,
            Shape::Corner | Shape::Region | Shape::Cube => 60,
            _ => 500,
        };
        if kinds.is_empty() {
            Err(MakeError::WrongShape { kind, shape })
        } else if self.answer.is_some_and(|answer| !(1..=most).contains(&answer)) {
            Err(MakeError::OutOfRange { shape, most })
        } else {
            Ok(kinds)
        }
    }

    /// The answers that a person can count in a minute or two.
    pub(super) fn usual_answers(self, kind: Kind) -> RangeInclusive<u64> {
        match (kind, self.shape_in(kind)) {
            (_, Shape::Rectangle) => 18..=70,
            (_, Shape::Shaded) => 2..=5,
            (_, Shape::Line | Shape::Corner | Shape::Region | Shape::Cube) => 6..=14,
            (Kind::Offset, _) => 15..=50,
            (Kind::Matches, _) => 6..=22,
            _ => 9..=35,
        }
    }

    /// Chooses the target for one puzzle, with a random one of the `answers`.
    pub(super) fn target(
        self,
        kind: Kind,
        answers: RangeInclusive<u64>,
        is_relaxed: bool,
        rng: &mut Rng,
    ) -> Target {
        let answer = if answers.start() == answers.end() { *answers.start() } else { rng.u64(answers) };
        let (shape, may_be_asymmetric) =
            (self.shape_in(kind), is_relaxed || rng.u32(..ASYMMETRIC_ONE_IN) == 0);
        Target { kind, shape, answer, may_be_asymmetric, is_relaxed }
    }

    /// The shape that was ordered, or else the usual one for that kind of figure.
    fn shape_in(self, kind: Kind) -> Shape {
        self.shape.unwrap_or(kind.shapes()[0])
    }
}
