//! The count of one kind of shape: its total, its sizes, and each instance on demand.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use rayon::prelude::*;

use super::effort::Effort;
use super::outline::Outline;
use super::pieces::Pieces;
use super::school::shading::Share;
use super::search::Search;
use super::shape::{Finding, Plan, Shape};
use super::sizes::{Breakdown, Rounded, Size};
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
    plan: Arc<Plan>,
    breakdown: Arc<Breakdown>,
}

impl Tally {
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
        Some(Self { shape, plan: Arc::new(plan), breakdown: Arc::new(breakdown) })
    }

    /// The shape that was counted, or `None` for the copies of a pattern.
    pub fn shape(&self) -> Option<Shape> {
        self.shape
    }

    /// For [`Shape::Shaded`], the part of the figure's area that they cover.
    pub fn share(&self) -> Option<Share> {
        if let Some(Finding::Shading(shading)) = self.finding() { Some(shading.share) } else { None }
    }

    /// The total as people read it, or else the [share](Tally::share).
    pub fn amount(&self) -> String {
        self.share().map_or_else(|| text::number(self.total()), |share| share.to_string())
    }

    pub(crate) fn finding(&self) -> Option<&Finding> {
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
        let searches = self.plan.searches.iter();
        searches.flat_map(|search| (0..search.starts()).flat_map(|start| search.find(start))).map(|found| {
            Outline { size: self.breakdown.place(self.plan.gauge.read(&found)), parts: found.into_parts() }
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
