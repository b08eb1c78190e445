//! The convex quadrilaterals that are no parallelograms. Each two rungs of a ladder have to be tried.

use super::effort::Effort;
use super::ladders::{corners, crossed};
use super::polygon::{is_convex, parallel_pairs};
use super::rails::{Rails, Rung, shared};
use super::search::{Finds, Found, Search};
use crate::figure::Figure;
use crate::geometry::Point;

/// A ladder with more rungs than this is searched for those that meet at a corner.
const LONG: usize = 24;

/// Finds each from the first of its four runs.
pub(super) struct Irregulars {
    pub rails: Rails,
    pub only_trapezoids: bool,
}

/// Rungs in groups, of which no two in one group close a shape.
struct Ladder {
    /// Each with the first run of its direction, and the place where the next group starts.
    rungs: Vec<(Rung, usize, usize)>,
    has_parallel_rails: bool,
}

impl Irregulars {
    fn ladders(&self, rail: usize) -> impl Iterator<Item = Ladder> {
        let (rails, figure) = (&self.rails, &self.rails.figure);
        // Of two rungs, only one can be at the hub.
        let (rungs, fewest) = rails.off_hub(rail).map_or((rails.later(rail), 2), |rungs| (rungs, 1));
        let partners = crossed(figure, rungs, rail + 1..figure.runs().len());
        partners.filter(move |&(_, steps)| steps >= fewest).map(move |(partner, _)| {
            let meeting = figure.crossings_with(rail, partner..partner + 1).first().copied();
            let rungs = shared(rails.apart_from(rail, meeting), figure.crossings(partner));
            Ladder::new(figure, rungs.collect(), figure.direction_of(rail).runs.contains(&partner))
        })
    }

    fn shapes(&self, ladder: Ladder) -> impl Iterator<Item = [Point; 4]> {
        let (figure, Ladder { rungs, has_parallel_rails }) = (&self.rails.figure, ladder);
        let (count, firsts) = (rungs.len(), Vec::from_iter(rungs.iter().map(|rung| rung.2)));
        let pairs =
            firsts.into_iter().enumerate().flat_map(move |(i, first)| (first..count).map(move |j| (i, j)));
        pairs.filter_map(move |(i, j)| {
            let has_parallel_rungs = rungs[i].1 == rungs[j].1;
            let shape = corners(figure, rungs[i].0, rungs[j].0);
            let is_wanted = !(has_parallel_rails && has_parallel_rungs)
                && (!self.only_trapezoids || parallel_pairs(&shape, figure.tolerance()) > 0);
            (is_wanted && is_convex(shape, figure.tolerance())).then_some(shape)
        })
    }
}

impl Ladder {
    fn new(figure: &Figure, rungs: Vec<Rung>, has_parallel_rails: bool) -> Self {
        let direction = |rung: &Rung| figure.direction_of(rung[0].run as usize).runs.start;
        let grouped = |group: &dyn Fn(&Rung) -> usize| {
            let mut rungs = rungs.clone();
            rungs.sort_by_cached_key(group);
            let (mut grouped, mut end) = (Vec::with_capacity(rungs.len()), 0);
            for same in rungs.chunk_by(|a, b| group(a) == group(b)) {
                end += same.len();
                grouped.extend(same.iter().map(|rung| (*rung, direction(rung), end)));
            }
            Self { rungs: grouped, has_parallel_rails }
        };
        let plain = grouped(&|rung| if has_parallel_rails { direction(rung) } else { rung[0].run as usize });
        let ends = if rungs.len() > LONG { 0..2 } else { 0..0 };
        let by_corner = ends.map(|end| grouped(&|rung| rung[end].corner as usize));
        by_corner.fold(plain, |best, other| if other.pairs() < best.pairs() { other } else { best })
    }

    fn pairs(&self) -> u64 {
        self.rungs.iter().map(|rung| (self.rungs.len() - rung.2) as u64).sum()
    }
}

impl Search for Irregulars {
    fn starts(&self) -> usize {
        // With only two directions, everything four-sided is a parallelogram.
        let figure = &self.rails.figure;
        if figure.directions().len() > 2 { figure.runs().len() } else { 0 }
    }

    fn find(&self, rail: usize) -> Finds<'_> {
        Box::new(self.ladders(rail).flat_map(|ladder| self.shapes(ladder)).map(Found::Quadrilateral))
    }

    fn count(&self, rail: usize, effort: &Effort) -> Option<u64> {
        let count = |ladder: Ladder| {
            effort.spend(ladder.pairs() + 8 * ladder.rungs.len() as u64 + 20)?;
            Some(self.shapes(ladder).count() as u64)
        };
        self.ladders(rail).map(count).sum()
    }
}
