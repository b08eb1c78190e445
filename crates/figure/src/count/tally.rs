//! The count of one kind of shape: its total, its sizes, and each instance on demand.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::condition::{self, Condition};
use super::effort::Effort;
use super::outline::Outline;
use super::pieces::Pieces;
use super::school::shading::Share;
use super::search::Search;
use super::shape::{Finding, Plan, Shape};
use super::sizes::{Breakdown, Rounded, Size};
use crate::figure::decimal;
use crate::text;

/// Sorting shapes by size means visiting each, which for this many takes about a third of a
/// second. Beyond it only the total is given.
const MAX_MEASURED: u64 = 3_000_000;
/// Sizes take far longer to sort and to word than shapes do to find. Nobody reads a longer list.
const MAX_SIZES: usize = 100_000;

/// How many there are of one kind of shape. Cloning is cheap.
#[derive(Clone)]
pub struct Tally {
    shape: Option<Shape>,
    pub(super) conditions: Arc<[Condition]>,
    plan: Arc<Plan>,
    breakdown: Arc<Breakdown>,
}

impl Tally {
    /// What the count of a pattern's copies is called in JSON and CSV, where other counts have their [name](Shape::name).
    pub const LIKE: &str = "like";

    /// None if the count takes more than the effort.
    pub(super) fn new(shape: Option<Shape>, mut plan: Plan, effort: Effort) -> Option<Self> {
        let breakdown = if let Some(counts) = plan.shortcut.take() {
            let rounded = counts.into_iter().map(|(size, count)| (plan.gauge.round(size), count));
            Breakdown::new(&plan.gauge, rounded.collect())
        } else {
            match plan.found(&effort)? {
                0 => Breakdown::new(&plan.gauge, Vec::new()),
                total @ 1..=MAX_MEASURED => {
                    effort.spend(total * plan.gauge.pieces.as_ref().map_or(0, Pieces::steps))?;
                    measure(&plan).map_or_else(
                        || Breakdown::undivided(total),
                        |sizes| Breakdown::new(&plan.gauge, sizes),
                    )
                }
                total => Breakdown::undivided(total),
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
        if let Some(Finding::Shading(shading)) = self.finding() { Some(shading.share) } else { None }
    }

    /// For [`Shape::Area`], the number of cells that they cover.
    pub fn area(&self) -> Option<f64> {
        if let Some(Finding::Area(area)) = self.finding() { Some(area.total()) } else { None }
    }

    /// What its shapes had to be like. There are none unless it answers a query.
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

    pub fn finding(&self) -> Option<&Finding> {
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
            size: self.breakdown.place(self.plan.gauge.read(&found)),
            parts: found.into_parts(),
        })
    }
}

impl fmt::Debug for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tally").field("shape", &self.shape).field("sizes", &self.sizes()).finish()
    }
}

fn starts(plan: &Plan) -> impl ParallelIterator<Item = (&dyn Search, usize)> {
    let searches = plan.searches.par_iter().map(Box::as_ref);
    searches.flat_map(|search| (0..search.starts()).into_par_iter().map(move |start| (search, start)))
}

/// How many shapes give each size, unless there are too many sizes.
fn measure(plan: &Plan) -> Option<Vec<(Rounded, u64)>> {
    let add = |mut counts: HashMap<Rounded, u64>, (size, count)| {
        *counts.entry(size).or_insert(0) += count;
        (counts.len() <= MAX_SIZES).then_some(counts)
    };
    let counts = starts(plan).try_fold(HashMap::new, |counts, (search, start)| {
        search.find(start).map(|found| (plan.gauge.read(&found), 1)).try_fold(counts, add)
    });
    counts.try_reduce(HashMap::new, |counts, more| more.into_iter().try_fold(counts, add)).map(Vec::from_iter)
}
