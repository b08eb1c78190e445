//! Counts the shapes in a [`Figure`], exactly and in parallel.
//!
//! Every shape is found the same way: a search takes the few features that fix one instance,
//! and checks that the rest of it is drawn. [`Shape`] says which searches find which shape.

mod chords;
mod circles;
pub mod condition;
mod copies;
mod dots;
mod effort;
mod filter;
mod irregulars;
mod ladders;
mod lattice;
mod outline;
mod pattern;
mod pieces;
mod polygon;
mod rails;
pub mod school;
mod search;
mod shape;
mod sieve;
mod sites;
mod sizes;
mod tally;
mod triangles;

use rayon::prelude::*;

pub use condition::{Condition, UnknownCondition};
pub use outline::{Outline, Part};
pub use pieces::Pieces;
pub use school::shading::Share;
pub use shape::Shape;
pub use shape::{Finding, Uncounted};
pub use sizes::Size;
pub use tally::Tally;

use crate::cancel::Cancel;
use crate::figure::Figure;
use crate::geometry::Point;
use effort::Effort;

/// Counts each of `shapes` in `figure`. Shapes that are not asked for cost no time.
///
/// A count is never cut short. Trapezoids and quadrilaterals are tried one by one, which can take
/// minutes in a figure with hundreds of slanted lines; `Question::effort` sets a limit.
///
/// ```
/// # use gridcount_figure::{Figure, count::{Shape, count}};
/// let figure = Figure::parse("+-+-+\n| | |\n+-+-+\n| | |\n+-+-+")?;
/// let counts = count(&figure, &[Shape::Square, Shape::Rectangle]);
/// assert_eq!(counts.total(Shape::Square), Some(5));
/// assert_eq!(counts.total(Shape::Rectangle), Some(9));
/// # Ok::<(), gridcount_figure::FigureError>(())
/// ```
pub fn count(figure: &Figure, shapes: &[Shape]) -> Counts {
    Counts::of(figure, &Brief { shapes, steps: u64::MAX, ..Brief::default() })
}

/// Counts the copies of `pattern` in `figure` at any size, turn and mirror image, each once.
///
/// `tolerance` is how far a part of a copy may be out of place, as a share of the copy's width:
/// 0 for exact figures, and about 0.03 when either was measured in a picture.
pub fn count_like(figure: &Figure, pattern: &Figure, tolerance: f64) -> Tally {
    Tally::new(None, shape::like(figure, pattern, tolerance), Effort::new(u64::MAX, &Cancel::default()))
        .expect("no effort is too much")
}

/// All that is to be counted in one figure.
#[derive(Clone, Default)]
pub struct Brief<'a> {
    pub shapes: &'a [Shape],
    /// A pattern, and its tolerance.
    pub like: Option<(&'a Figure, f64)>,
    /// The effort that each count may take.
    pub steps: u64,
    pub cancel: Cancel,
    /// Points that a shape must have strictly inside, and must not.
    pub containing: &'a [Point],
    pub avoiding: &'a [Point],
    pub by_pieces: bool,
    /// What the shapes must be like, and the points that [`Condition::Marked`] is about.
    pub conditions: &'a [Condition],
    pub marks: &'a [Point],
    /// Lengths within this share of each other are equal, for the conditions.
    pub slack: f64,
    /// The way down in the figure's picture.
    pub down: Option<Point>,
    /// Each pair of ends that its routes may be meant to join.
    pub paths: &'a [[Point; 2]],
    /// Which of its regions are shaded.
    pub shaded: Option<&'a [bool]>,
    /// Whether the figure was measured in a picture.
    pub is_measured: bool,
}

/// One [`Tally`] for each shape that was asked for, in the order asked.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    tallies: Vec<Tally>,
    cut_short: Vec<Option<Shape>>,
    unsuited: Vec<Shape>,
    /// The count that a query's conditions leave, if it has any.
    #[doc(hidden)]
    pub narrowed: Option<Result<Tally, Uncounted>>,
}

/// Counts one kind of shape, or with none the copies of the `brief`'s pattern.
pub fn tally(figure: &Figure, kind: Option<Shape>, brief: &Brief) -> Result<Tally, Uncounted> {
    let effort = Effort::new(brief.steps, &brief.cancel);
    let plan = match (kind, brief.like) {
        (Some(shape), _) => shape.plan(figure, brief, &effort)?,
        (None, Some((pattern, tolerance))) => shape::like(figure, pattern, tolerance),
        (None, None) => return Err(Uncounted::Unsuited),
    };
    let mut plan = plan.adapted(kind, figure, brief);
    // A measure, a stack and routes have met their conditions already.
    if !brief.conditions.is_empty() && plan.finding.is_none() && kind != Some(Shape::Perimeter) {
        plan = filter::narrow(plan, figure, brief, &effort)?;
    }
    let mut tally = Tally::new(kind, plan, effort).ok_or(Uncounted::CutShort)?;
    tally.conditions = brief.conditions.into();
    Ok(tally)
}

impl Counts {
    pub fn of(figure: &Figure, brief: &Brief) -> Self {
        let Brief { shapes, like, .. } = *brief;
        let firsts = shapes.iter().enumerate().filter(|&(i, shape)| !shapes[..i].contains(shape));
        let kinds: Vec<_> =
            like.map(|_| None).into_iter().chain(firsts.map(|(_, &shape)| Some(shape))).collect();
        let tally = |&kind: &Option<Shape>| tally(figure, kind, brief);
        let mut counts = Self::default();
        for (tally, &kind) in Vec::from_par_iter(kinds.par_iter().map(tally)).into_iter().zip(&kinds) {
            match tally {
                Ok(tally) => counts.tallies.push(tally),
                Err(Uncounted::CutShort) => counts.cut_short.push(kind),
                Err(Uncounted::Unsuited) => counts.unsuited.extend(kind),
            }
        }
        counts
    }

    /// The tally that a query's conditions leave.
    pub fn narrowed(&self) -> Option<&Tally> {
        self.narrowed.as_ref()?.as_ref().ok()
    }

    /// The tally of `shape`, if it was asked for and not cut short.
    pub fn get(&self, shape: Shape) -> Option<&Tally> {
        self.tallies.iter().find(|tally| tally.shape() == Some(shape))
    }

    /// How many of `shape` there are, if it was asked for and not cut short.
    pub fn total(&self, shape: Shape) -> Option<u64> {
        self.get(shape).map(Tally::total)
    }

    /// All the tallies. That of a `Question::like` comes first.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// What was asked for and has no tally, because it needs more effort. `None` stands
    /// for the copies of a pattern.
    pub fn cut_short(&self) -> &[Option<Shape>] {
        &self.cut_short
    }

    /// What was asked for and has no tally, because the figure is not of that sort: cubes in a drawing that is no stack,
    /// regions among circles, or more routes than a `u64` holds.
    pub fn unsuited(&self) -> &[Shape] {
        &self.unsuited
    }
}
