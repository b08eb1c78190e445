//! Finds parallelograms in a figure of lines.
//!
//! Two parallel runs are the rails of a ladder, and the parallel runs that cross both are its rungs. Any two rungs
//! close a parallelogram, so they can be counted without being listed.

use std::ops::Range;

use super::budget::WorkBudget;
use super::polygon::same_length;
use super::rails::{Rung, common_rungs};
use super::search::{Found, FoundShapes, Search, pairs};
use crate::figure::{Crossing, Figure};
use crate::geometry::Point;

/// The kind of parallelogram that is wanted: any, a rectangle, a rhombus or a square.
#[derive(Clone, Copy)]
pub(super) struct Regularity {
    pub right_angles: bool,
    pub equal_sides: bool,
}

/// Finds each parallelogram from the first of its four runs.
pub(super) struct Parallelograms(pub Figure, pub Regularity);

/// Two parallel rails, and the runs of one direction that cross them.
struct Ladder<'a> {
    /// Where the runs of that direction cross the first rail.
    rail_crossings: &'a [Crossing],
    /// The index of the second rail.
    partner: usize,
    /// How many of those runs cross the second rail too.
    rung_count: u64,
}

impl Parallelograms {
    /// The ladders on `rail` that have two or more rungs.
    fn ladders(&self, rail: usize) -> impl Iterator<Item = Ladder<'_>> {
        let Self(figure, wanted) = self;
        let own = figure.direction_of(rail);
        let later_crossings = figure.crossings_with(rail, own.runs.end..figure.runs().len());
        let direction = |crossing: &Crossing| figure.direction_of(crossing.run as usize);
        later_crossings
            .chunk_by(move |a, b| direction(a).runs.contains(&(b.run as usize)))
            .filter(move |rail_crossings| {
                rail_crossings.len() > 1
                    && (!wanted.right_angles || own.is_perpendicular_to(direction(&rail_crossings[0])))
            })
            .flat_map(move |rail_crossings| {
                let partners = rung_counts(figure, rail_crossings, rail + 1..own.runs.end)
                    .filter(|&(_, rung_count)| rung_count > 1);
                partners.map(move |(partner, rung_count)| Ladder { rail_crossings, partner, rung_count })
            })
    }

    fn rungs(&self, ladder: &Ladder) -> Vec<Rung> {
        common_rungs(ladder.rail_crossings, self.0.crossings(ladder.partner)).collect()
    }
}

impl Search for Parallelograms {
    fn start_count(&self) -> usize {
        self.0.runs().len()
    }

    fn find(&self, rail: usize) -> FoundShapes<'_> {
        let Self(figure, wanted) = self;
        let ladders = self.ladders(rail).map(|ladder| self.rungs(&ladder));
        let found = |(a, b)| Found::Quadrilateral(corners(figure, a, b));
        if wanted.equal_sides {
            Box::new(ladders.flat_map(|rungs| rhombus_rungs(figure, rungs)).map(found))
        } else {
            Box::new(ladders.flat_map(pairs).map(found))
        }
    }

    fn count(&self, rail: usize, budget: &WorkBudget) -> Option<u64> {
        let (rungs, pairs) =
            (self.ladders(rail)).fold((0, 0), |(rungs, pairs), Ladder { rung_count, .. }| {
                (rungs + rung_count, pairs + rung_count * (rung_count - 1) / 2)
            });
        if self.1.equal_sides {
            budget.spend(rungs).map(|()| self.find(rail).count() as u64)
        } else {
            budget.spend(rungs / 16).map(|()| pairs)
        }
    }
}

/// The pairs of parallel rungs that are as far apart as they are long.
fn rhombus_rungs(figure: &Figure, rungs: Vec<Rung>) -> impl Iterator<Item = (Rung, Rung)> {
    let mut far = 0;
    (0..rungs.len()).filter_map(move |near| {
        let [start, end] = rungs[near].map(|crossing| figure.corner(crossing));
        let length = start.distance(end);
        far = far.max(near + 1);
        loop {
            let gap = start.distance(figure.corner(rungs.get(far)?[0]));
            if same_length(gap, length, figure.tolerance()) {
                return Some((rungs[near], rungs[far]));
            } else if gap > length {
                return None;
            }
            far += 1;
        }
    })
}

/// For each run in `partners`, counts the runs at `rail_crossings` that cross it. Stops after the last partner that any
/// of them crosses.
pub(super) fn rung_counts(
    figure: &Figure,
    rail_crossings: &[Crossing],
    partners: Range<usize>,
) -> impl Iterator<Item = (usize, u64)> + use<> {
    let reached: Vec<_> = rail_crossings
        .iter()
        .map(|crossing| figure.crossings_with(crossing.run as usize, partners.clone()))
        .collect();
    let last = reached.iter().filter_map(|crossings| crossings.last()).map(|c| c.run as usize).max();
    let mut counts = vec![0_u32; last.map_or(0, |last| last + 1 - partners.start)];
    for crossings in reached {
        for crossing in crossings {
            counts[crossing.run as usize - partners.start] += 1;
        }
    }
    partners.zip(counts.into_iter().map(u64::from))
}

/// The corners of the quadrilateral between two rungs, in order round it.
pub(super) fn corners(figure: &Figure, [a, d]: Rung, [b, c]: Rung) -> [Point; 4] {
    [a, b, c, d].map(|crossing| figure.corner(crossing))
}
