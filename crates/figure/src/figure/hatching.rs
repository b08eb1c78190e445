//! Removes hatching, the closely spaced parallel lines that shade a region, from a figure.
//!
//! A run (a whole straight line, from end to end) is hatching if it belongs to a group of close parallel runs and is
//! not much longer than one of its neighbours there.

use super::Figure;
use crate::geometry::{Axis, Bounds, Segment};
use crate::stats::SortByNumber;

/// Fewest close parallel lines that are hatching. A lower value removes real lines; a higher one keeps small hatched
/// patches.
const MIN_HATCH_LINES: usize = 5;
/// Largest angle between hatch lines, in radians. A higher value takes a fan for hatching; a lower one misses freehand
/// hatching.
const MAX_HATCH_ANGLE: f64 = 0.06;
/// Widest gap between hatch lines, as a fraction of the figure's size. A higher value takes a grid for hatching; a
/// lower one misses coarse hatching.
const MAX_HATCH_SPACING: f64 = 0.045;
/// A line at least this many times as long as its neighbours is a border, and is kept. A higher value removes borders;
/// a lower one keeps the longer hatch lines.
const MIN_BORDER_RATIO: f64 = 1.6;

impl Figure {
    /// The figure without its hatching. It is unchanged if nothing enclosed would be left.
    #[doc(hidden)]
    pub fn without_hatching(&self) -> Self {
        let runs = self.runs();
        let max_gap = MAX_HATCH_SPACING * Bounds::around(self.extreme_points()).longer_side();
        let is_hatch = |run: &Segment| {
            // In this frame, `x` is the distance along the run from its start, and `y` is the offset to one side.
            let axis = Axis::of(run);
            let is_alongside = |other: &&Segment| {
                let [from_x, to_x] = [other.from, other.to].map(|end| axis.local(end).x);
                let is_parallel = (other.to - other.from).angle_between_lines(axis.along) < MAX_HATCH_ANGLE;
                let overlaps_lengthwise = from_x.max(to_x) > 0.0 && from_x.min(to_x) < run.length();
                is_parallel && overlaps_lengthwise
            };
            let mut parallels: Vec<_> =
                runs.iter().filter(is_alongside).map(|other| (axis.local(other.middle()).y, other)).collect();
            parallels.sort_by_number(|&(offset, _)| offset);
            // Split them at every wide gap, and take the group that holds this run.
            let group = parallels
                .chunk_by(|(offset, _), (next_offset, _)| next_offset - offset < max_gap)
                .find(|group| group.iter().any(|&(_, other)| other == run))
                .unwrap_or_default();
            let is_similar_neighbour = |&(offset, other): &(f64, &Segment)| {
                other != run && MIN_BORDER_RATIO * other.length() > run.length() && offset.abs() < max_gap
            };
            group.len() >= MIN_HATCH_LINES && group.iter().any(is_similar_neighbour)
        };
        let kept: Vec<_> = runs.iter().copied().filter(|run| !is_hatch(run)).collect();
        if kept.len() == runs.len() {
            return self.clone();
        }
        // In a fine grid every line looks like hatching, so the result must still enclose a region.
        let unhatched = Self::new(&kept, self.circles(), self.dots()).ok();
        unhatched.filter(|figure| figure.region_count() > 0).unwrap_or_else(|| self.clone())
    }
}
