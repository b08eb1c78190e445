//! The count of one kind of shape: its total, its sizes, and each instance on demand.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::budget::WorkBudget;
use super::condition::{self, Condition};
use super::outline::Outline;
use super::pieces::Pieces;
use super::plan::{CountDetails, Plan};
use super::school::shading::Share;
use super::search::Search;
use super::shape::Shape;
use super::sizes::{Size, SizeBreakdown, SizeKey};
use crate::figure::decimal;
use crate::text;

/// Most shapes that are grouped by size. That means visiting each, which takes about a third of a second at this limit.
/// A higher value is slower; with a lower one, more counts give only a total.
const MAX_MEASURED_SHAPES: u64 = 3_000_000;
/// Most distinct sizes that are listed. Sorting and labelling them takes far longer than finding the shapes, so a
/// higher value is slow; with a lower one, more counts give only a total.
const MAX_SIZES: usize = 100_000;

/// How many there are of one kind of shape. Cloning is cheap.
#[derive(Clone)]
pub struct Tally {
    shape: Option<Shape>,
    pub(super) conditions: Arc<[Condition]>,
    plan: Arc<Plan>,
    breakdown: Arc<SizeBreakdown>,
}

impl Tally {
    /// What the count of a pattern's copies is called in JSON and CSV, where other counts have their [name](Shape::name).
    pub const LIKE: &str = "like";

    /// Runs `plan`. Returns `None` if the budget runs out.
    pub(super) fn new(shape: Option<Shape>, mut plan: Plan, budget: WorkBudget) -> Option<Self> {
        let breakdown = if let Some(counts) = plan.counts_by_size.take() {
            let rounded = counts.into_iter().map(|(size, count)| (plan.measurer.round(size), count));
            SizeBreakdown::new(&plan.measurer, rounded.collect())
        } else {
            match plan.found(&budget)? {
                0 => SizeBreakdown::new(&plan.measurer, Vec::new()),
                total @ 1..=MAX_MEASURED_SHAPES => {
                    budget.spend(total * plan.measurer.pieces.as_ref().map_or(0, Pieces::steps))?;
                    match count_by_size(&plan) {
                        Some(sizes) => SizeBreakdown::new(&plan.measurer, sizes),
                        None => SizeBreakdown::undivided(total),
                    }
                }
                total => SizeBreakdown::undivided(total),
            }
        };
        Some(Self { shape, conditions: Arc::default(), plan: Arc::new(plan), breakdown: Arc::new(breakdown) })
    }

    /// The shape that was counted, or `None` for the copies of a pattern.
    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// For [`Shape::Shaded`], the part of the figure's area that they cover.
    pub fn share(&self) -> Option<Share> {
        if let Some(CountDetails::Shading(shading)) = self.details() { Some(shading.share) } else { None }
    }

    /// For [`Shape::Area`], the number of cells that they cover.
    pub fn area(&self) -> Option<f64> {
        if let Some(CountDetails::Area(area)) = self.details() { Some(area.total()) } else { None }
    }

    /// The conditions that the counted shapes meet. It is empty unless the tally answers a query.
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// The total as people read it, or else the [share](Tally::share) or the [area](Tally::area).
    pub fn amount(&self) -> String {
        let measure =
            self.share().map(|share| share.to_string()).or(self.area().map(|area| decimal(area, 2)));
        measure.unwrap_or_else(|| text::number(self.total()))
    }

    /// The words that follow its [amount](Tally::amount), such as `squares of size 2×2`.
    pub fn unit(&self) -> String {
        let plural = |is_one: bool| if is_one { "" } else { "s" };
        let words = self.shape.map(|shape| condition::describe(shape, &self.conditions, self.total()));
        match (self.shape, words) {
            (Some(Shape::Area), Some(words)) => {
                format!("cell{} in {words}", plural(self.area() == Some(1.0)))
            }
            (Some(Shape::Perimeter), Some(words)) => format!("units in {words}"),
            (_, Some(words)) => words,
            (_, None) => if self.total() == 1 { "copy" } else { "copies" }.to_owned(),
        }
    }

    /// The stack, routes, shading or area that the count worked out, if any.
    #[doc(hidden)]
    pub fn details(&self) -> Option<&CountDetails> {
        self.plan.finding.as_ref()
    }

    /// How many there are.
    pub fn total(&self) -> u64 {
        self.sizes().iter().map(|size| size.count).sum()
    }

    /// The counts by size, smallest first. They add up to the total.
    ///
    /// More than three million shapes, or shapes of more than 100,000 sizes, may come as one group, labelled `any size`.
    pub fn sizes(&self) -> &[Size] {
        &self.breakdown.sizes
    }

    /// Every shape that was counted, found again as the iterator advances.
    ///
    /// The order is always the same, but it is not by size. [Routes](Shape::Path) are too many to list.
    pub fn outlines(&self) -> impl Iterator<Item = Outline> + '_ {
        self.plan.finds().map(|found| Outline {
            size: self.breakdown.index_of(self.plan.measurer.measure(&found)),
            parts: found.into_parts(),
        })
    }
}

impl fmt::Debug for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tally").field("shape", &self.shape).field("sizes", &self.sizes()).finish()
    }
}

/// Every search of `plan` with each of its starting points.
fn starting_points(plan: &Plan) -> impl ParallelIterator<Item = (&dyn Search, usize)> {
    let searches = plan.searches.par_iter().map(Box::as_ref);
    searches.flat_map(|search| (0..search.start_count()).into_par_iter().map(move |start| (search, start)))
}

/// Counts the shapes of each size. Returns `None` if there are more than [`MAX_SIZES`] sizes.
fn count_by_size(plan: &Plan) -> Option<Vec<(SizeKey, u64)>> {
    let add = |mut counts: HashMap<SizeKey, u64>, (size, count)| {
        *counts.entry(size).or_insert(0) += count;
        (counts.len() <= MAX_SIZES).then_some(counts)
    };
    let counts = starting_points(plan).try_fold(HashMap::new, |counts, (search, start)| {
        search.find(start).map(|found| (plan.measurer.measure(&found), 1)).try_fold(counts, add)
    });
    let merged = counts.try_reduce(HashMap::new, |counts, more| more.into_iter().try_fold(counts, add))?;
    Some(merged.into_iter().collect())
}
