//! Counts the shapes in a [`Figure`], exactly and in parallel.
//!
//! For each [`Shape`], `planning` chooses one or more searches. A search takes the few features that fix one instance,
//! and checks that the rest of it is drawn. `filter` drops the shapes that fail a [`Condition`], and `sizes` groups the
//! rest by size, which gives a [`Tally`].

mod budget;
mod chords;
mod circles;
pub mod condition;
mod copies;
mod dots;
mod filter;
mod ladders;
mod lattice;
mod non_parallelograms;
mod options;
mod outline;
mod pattern;
mod pieces;
mod plan;
mod planning;
mod polygon;
mod rails;
pub mod school;
mod search;
mod shape;
mod sites;
mod sizes;
mod subsets;
mod tally;
mod triangles;

use rayon::prelude::*;

pub use condition::{Condition, UnknownCondition};
pub use options::{CountError, CountOptions};
pub use outline::{Outline, Part};
pub use pieces::Pieces;
pub use plan::CountDetails;
pub use school::shading::Share;
pub use shape::Shape;
pub use sizes::Size;
pub use tally::Tally;

use crate::cancel::Cancel;
use crate::figure::Figure;
use budget::WorkBudget;

/// Counts each of `shapes` in `figure`. Shapes that are not asked for cost no time.
///
/// A count is never cut short. Trapezoids and quadrilaterals are tried one by one, which can take
/// minutes in a figure with hundreds of slanted lines; `Question::budget` sets a limit.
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
    Counts::of(figure, &CountOptions { shapes, max_steps: u64::MAX, ..CountOptions::default() })
}

/// Counts the copies of `pattern` in `figure` at any size, turn and mirror image, each once.
///
/// `tolerance` is how far a part of a copy may be out of place, as a share of the copy's width:
/// 0 for exact figures, and about 0.03 when either was measured in a picture.
pub fn count_like(figure: &Figure, pattern: &Figure, tolerance: f64) -> Tally {
    Tally::new(
        None,
        planning::copies(figure, pattern, tolerance),
        WorkBudget::new(u64::MAX, &Cancel::default()),
    )
    .expect("the budget is unlimited")
}

/// One [`Tally`] for each shape that was asked for, in the order asked.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    tallies: Vec<Tally>,
    cut_short: Vec<Option<Shape>>,
    unsuited: Vec<Shape>,
    /// The count of the shapes that meet a query's conditions, if the query has any.
    #[doc(hidden)]
    pub filtered: Option<Result<Tally, CountError>>,
}

/// Counts one kind of shape. If `kind` is `None`, counts the copies of the pattern in `options`.
pub fn tally(figure: &Figure, kind: Option<Shape>, options: &CountOptions) -> Result<Tally, CountError> {
    let budget = WorkBudget::new(options.max_steps, &options.cancel);
    let plan = match (kind, options.like) {
        (Some(shape), _) => planning::shapes(shape, figure, options, &budget)?,
        (None, Some((pattern, tolerance))) => planning::copies(figure, pattern, tolerance),
        (None, None) => return Err(CountError::Unsuited),
    };
    let mut plan = plan.with_options(kind, figure, options);
    // The plans for measures, stacks and routes apply their own conditions.
    let has_applied_conditions = plan.finding.is_some() || kind == Some(Shape::Perimeter);
    if !options.conditions.is_empty() && !has_applied_conditions {
        plan = filter::apply_conditions(plan, figure, options, &budget)?;
    }
    let mut tally = Tally::new(kind, plan, budget).ok_or(CountError::CutShort)?;
    tally.conditions = options.conditions.into();
    Ok(tally)
}

impl Counts {
    /// Counts everything that `options` asks for, in parallel.
    #[doc(hidden)]
    pub fn of(figure: &Figure, options: &CountOptions) -> Self {
        let CountOptions { shapes, like, .. } = *options;
        let distinct_shapes = shapes.iter().enumerate().filter(|&(i, shape)| !shapes[..i].contains(shape));
        // `None` stands for the copies of the pattern.
        let mut kinds = if like.is_some() { vec![None] } else { Vec::new() };
        kinds.extend(distinct_shapes.map(|(_, &shape)| Some(shape)));
        let results: Vec<_> = kinds.par_iter().map(|&kind| tally(figure, kind, options)).collect();
        let mut counts = Self::default();
        for (result, kind) in results.into_iter().zip(kinds) {
            match result {
                Ok(tally) => counts.tallies.push(tally),
                Err(CountError::CutShort) => counts.cut_short.push(kind),
                Err(CountError::Unsuited) => counts.unsuited.extend(kind),
            }
        }
        counts
    }

    /// The tally of the shapes that meet a query's conditions, if it has any and they could be counted.
    #[doc(hidden)]
    pub fn filtered(&self) -> Option<&Tally> {
        self.filtered.as_ref()?.as_ref().ok()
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

    /// The kinds that have no tally because counting them needs more effort than was allowed. `None` stands for the
    /// copies of a pattern.
    pub fn cut_short(&self) -> &[Option<Shape>] {
        &self.cut_short
    }

    /// The kinds that have no tally because they do not apply to this figure: cubes in a drawing that is not a stack,
    /// regions among circles, or more routes than a `u64` holds.
    pub fn unsuited(&self) -> &[Shape] {
        &self.unsuited
    }
}
