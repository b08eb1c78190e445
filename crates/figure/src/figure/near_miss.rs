//! Detects lines in a figure file that almost meet, as happens when a coordinate was rounded by hand.
//!
//! For each end of a run it measures the gap to the nearest other run, the gap to the nearest other end, and
//! how far its coordinates may have been rounded, judging by their number of decimals. If any is small but above the figure's tolerance, the figure is rebuilt with a
//! tolerance that closes the widest of them, so that the caller can compare the two counts.

use rstar::RTree;

use super::{Figure, tolerance};
use crate::geometry::{Bounds, Point};

/// Widest gap that is a near miss, as a fraction of the figure's size. A higher value questions gaps that were
/// intended; a lower one overlooks a number that was rounded to one decimal.
const MAX_MISS_PER_FIGURE_SIZE: f64 = 1.0 / 200.0;
/// Widest gap that is a near miss, as a fraction of the median distance between neighbouring ends. A higher value
/// questions the real gaps of a dense figure; a lower one overlooks rounding.
const MAX_MISS_PER_END_SPACING: f64 = 1.0 / 20.0;
/// Most runs in a figure that is checked. The check takes quadratic time, so a higher value is slow; a lower one leaves
/// more hand-edited files unchecked.
const MAX_RUNS: usize = 1000;

impl Figure {
    /// The position of the widest near miss, and the figure in which all such lines meet. `None` if there is no near
    /// miss.
    #[doc(hidden)]
    pub fn near_miss(&self) -> Option<(Point, Self)> {
        let runs = Some(self.runs()).filter(|runs| (2..=MAX_RUNS).contains(&runs.len()))?;
        let ends: Vec<_> = runs.iter().flat_map(|run| [run.from, run.to]).collect();
        let max_miss = MAX_MISS_PER_FIGURE_SIZE * Bounds::around(ends.iter().copied()).longer_side();
        let tree = RTree::bulk_load(ends.iter().map(|end| [end.x, end.y]).collect());
        let gap_to_nearest_end = |end: &Point| {
            let mut others =
                tree.nearest_neighbor_iter([end.x, end.y]).map(|&[x, y]| end.distance(Point::new(x, y)));
            others.find(|&gap| gap > self.tolerance()).unwrap_or(0.0)
        };
        let mut gaps: Vec<_> = ends.iter().map(gap_to_nearest_end).collect();
        gaps.sort_by(f64::total_cmp);
        let max_miss = max_miss.min(MAX_MISS_PER_END_SPACING * gaps[gaps.len() / 2]);

        let misses = |(end_index, end): (usize, &Point)| {
            let own_run = end_index / 2;
            let others = runs.iter().enumerate().filter(|&(run, _)| run != own_run);
            let gap_to_nearest_run = others.map(|(_, run)| run.distance(*end)).fold(f64::MAX, f64::min);
            let rounding = tolerance::hand_rounding_error(*end);
            [gap_to_nearest_run, gap_to_nearest_end(end), rounding].map(|miss| (miss, *end))
        };
        let near_misses = ends
            .iter()
            .enumerate()
            .flat_map(misses)
            .filter(|&(miss, _)| self.tolerance() < miss && miss <= max_miss);
        let (miss, place) = near_misses.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((
            place,
            Self::with_tolerance(
                runs,
                self.circles(),
                self.dots(),
                tolerance::TOLERANCE_PER_ROUNDING_ERROR * miss,
            )
            .ok()?,
        ))
    }
}
