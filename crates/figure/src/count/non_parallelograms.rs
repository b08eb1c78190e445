//! Finds the convex quadrilaterals that are not parallelograms, in a figure of lines.
//!
//! Two runs are the rails of a ladder, and the runs that cross both are its rungs. Each pair of rungs may close a
//! quadrilateral, and has to be tested.

use super::budget::WorkBudget;
use super::ladders::{corners, rung_counts};
use super::polygon::{is_convex, parallel_pairs};
use super::rails::{Rails, Rung, common_rungs};
use super::search::{Found, FoundShapes, Search};
use crate::figure::Figure;
use crate::geometry::Point;

/// Most rungs in a ladder before those that meet at one corner are grouped, to skip their pairs. A higher value tests
/// more pairs in a fan; a lower one spends more time sorting. The shapes found are the same.
const MAX_UNGROUPED_RUNGS: usize = 24;

/// Finds each quadrilateral from the first of its four runs.
pub(super) struct NonParallelograms {
    pub rails: Rails,
    pub only_trapezoids: bool,
}

/// The rungs between two rails, in groups. Two rungs of one group never close a wanted shape.
struct Ladder {
    rungs: Vec<GroupedRung>,
    has_parallel_rails: bool,
}

/// A rung of a [`Ladder`].
struct GroupedRung {
    rung: Rung,
    /// Identifies the rung's direction, by the index of the first run that has it.
    direction: usize,
    /// The index in the ladder at which the next group starts.
    next_group: usize,
}

impl NonParallelograms {
    /// The ladders between `rail` and each later run.
    fn ladders(&self, rail: usize) -> impl Iterator<Item = Ladder> {
        let (rails, figure) = (&self.rails, &self.rails.figure);
        // Of two rungs, only one can be at the hub.
        let (rungs, min_rungs) =
            rails.away_from_hub(rail).map_or((rails.later_crossings(rail), 2), |rungs| (rungs, 1));
        let partners = rung_counts(figure, rungs, rail + 1..figure.runs().len());
        partners.filter(move |&(_, count)| count >= min_rungs).map(move |(partner, _)| {
            let meeting = figure.crossings_with(rail, partner..partner + 1).first().copied();
            let rungs = common_rungs(rails.possible_rungs(rail, meeting), figure.crossings(partner));
            Ladder::new(figure, rungs.collect(), figure.direction_of(rail).runs.contains(&partner))
        })
    }

    fn shapes(&self, ladder: Ladder) -> impl Iterator<Item = [Point; 4]> {
        let (figure, Ladder { rungs, has_parallel_rails }) = (&self.rails.figure, ladder);
        let count = rungs.len();
        let next_groups: Vec<_> = rungs.iter().map(|rung| rung.next_group).collect();
        let pairs = next_groups
            .into_iter()
            .enumerate()
            .flat_map(move |(i, first)| (first..count).map(move |j| (i, j)));
        pairs.filter_map(move |(i, j)| {
            let has_parallel_rungs = rungs[i].direction == rungs[j].direction;
            let shape = corners(figure, rungs[i].rung, rungs[j].rung);
            let is_parallelogram = has_parallel_rails && has_parallel_rungs;
            let is_trapezoid = || parallel_pairs(&shape, figure.tolerance()) > 0;
            let is_wanted = !is_parallelogram && (!self.only_trapezoids || is_trapezoid());
            (is_wanted && is_convex(shape, figure.tolerance())).then_some(shape)
        })
    }
}

impl Ladder {
    /// Groups `rungs` in the way that leaves the fewest pairs to test: by direction, or by the corner at either end.
    fn new(figure: &Figure, rungs: Vec<Rung>, has_parallel_rails: bool) -> Self {
        let direction = |rung: &Rung| figure.direction_of(rung[0].run as usize).runs.start;
        let grouped = |group: &dyn Fn(&Rung) -> usize| {
            let mut rungs = rungs.clone();
            rungs.sort_by_cached_key(group);
            let (mut grouped, mut end) = (Vec::with_capacity(rungs.len()), 0);
            for same in rungs.chunk_by(|a, b| group(a) == group(b)) {
                end += same.len();
                grouped.extend(same.iter().map(|rung| GroupedRung {
                    rung: *rung,
                    direction: direction(rung),
                    next_group: end,
                }));
            }
            Self { rungs: grouped, has_parallel_rails }
        };
        let plain = grouped(&|rung| if has_parallel_rails { direction(rung) } else { rung[0].run as usize });
        let ends = if rungs.len() > MAX_UNGROUPED_RUNGS { 0..2 } else { 0..0 };
        let by_corner = ends.map(|end| grouped(&|rung| rung[end].corner as usize));
        by_corner.fold(plain, |best, other| if other.pairs() < best.pairs() { other } else { best })
    }

    /// The number of pairs of rungs from different groups.
    fn pairs(&self) -> u64 {
        self.rungs.iter().map(|rung| (self.rungs.len() - rung.next_group) as u64).sum()
    }
}

impl Search for NonParallelograms {
    fn start_count(&self) -> usize {
        // With only two directions, everything four-sided is a parallelogram.
        let figure = &self.rails.figure;
        if figure.directions().len() > 2 { figure.runs().len() } else { 0 }
    }

    fn find(&self, rail: usize) -> FoundShapes<'_> {
        Box::new(self.ladders(rail).flat_map(|ladder| self.shapes(ladder)).map(Found::Quadrilateral))
    }

    fn count(&self, rail: usize, budget: &WorkBudget) -> Option<u64> {
        let count = |ladder: Ladder| {
            budget.spend(ladder.pairs() + 8 * ladder.rungs.len() as u64 + 20)?;
            Some(self.shapes(ladder).count() as u64)
        };
        self.ladders(rail).map(count).sum()
    }
}
