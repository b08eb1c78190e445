//! Lines in a figure file that miss each other by so little that they may be meant to meet.

use rstar::RTree;

use super::{Figure, precision};
use crate::geometry::{Bounds, Point};

/// A miss is within this share of the figure's size. More doubts a gap that was meant; less overlooks a number that
/// was rounded to one decimal.
const OF_THE_FIGURE: f64 = 1.0 / 200.0;
/// And within this share of the usual distance between the ends of its lines. More doubts a dense figure.
const OF_THE_SPACING: f64 = 1.0 / 20.0;
/// Each end is held against each run, so a figure with more runs is taken at its word. Nobody mends one by hand.
const MOST_RUNS: usize = 1000;

impl Figure {
    /// The place of the widest near miss, and the figure in which all such lines meet.
    pub fn near_miss(&self) -> Option<(Point, Self)> {
        let runs = Some(self.runs()).filter(|runs| (2..=MOST_RUNS).contains(&runs.len()))?;
        let ends: Vec<_> = runs.iter().flat_map(|run| [run.from, run.to]).collect();
        let widest = OF_THE_FIGURE * Bounds::around(ends.iter().copied()).longer_side();
        let index = RTree::bulk_load(ends.iter().map(|end| [end.x, end.y]).collect());
        let to_next = |end: &Point| {
            let mut others =
                index.nearest_neighbor_iter([end.x, end.y]).map(|&[x, y]| end.distance(Point::new(x, y)));
            others.find(|&gap| gap > self.tolerance()).unwrap_or(0.0)
        };
        let mut gaps: Vec<_> = ends.iter().map(to_next).collect();
        gaps.sort_by(f64::total_cmp);
        let widest = widest.min(OF_THE_SPACING * gaps[gaps.len() / 2]);

        let misses = |(index, end): (usize, &Point)| {
            let others = runs.iter().enumerate().filter(|&(run, _)| run != index / 2);
            let to_a_run = others.map(|(_, run)| run.distance(*end)).fold(f64::MAX, f64::min);
            let rounding = precision::own_rounding(*end);
            [to_a_run, to_next(end), rounding].map(|miss| (miss, *end))
        };
        let near = ends
            .iter()
            .enumerate()
            .flat_map(misses)
            .filter(|&(miss, _)| self.tolerance() < miss && miss <= widest);
        let (miss, place) = near.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((place, Self::resolve(runs, self.circles(), self.dots(), precision::LAST_DIGITS * miss).ok()?))
    }
}
