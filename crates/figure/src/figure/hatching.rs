//! A figure without the lines that only shade it.

use super::Figure;
use crate::geometry::{Axis, Bounds, Segment};
use crate::stats::SortByNumber;

/// Hatching is at least so many lines in a row, within this many radians of parallel, and each less than this share of
/// the figure from the next. Closer loses coarse hatching; farther takes a grid for it.
const FEWEST: usize = 5;
const PARALLEL: f64 = 0.06;
const SPACING: f64 = 0.045;
/// A line that is so many times as long as its neighbours in the row is the border of what they shade.
const BORDER: f64 = 1.6;

impl Figure {
    pub fn without_hatching(&self) -> Self {
        let (runs, spacing) = (self.runs(), SPACING * Bounds::around(self.extremes()).longer_side());
        let is_hatch = |run: &Segment| {
            let axis = Axis::of(run);
            let is_abreast = |other: &&Segment| {
                let [a, b] = [other.from, other.to].map(|end| axis.local(end).x);
                (other.to - other.from).slant(axis.along) < PARALLEL
                    && a.max(b) > 0.0
                    && a.min(b) < run.length()
            };
            let mut row = Vec::from_iter(
                runs.iter().filter(is_abreast).map(|other| (axis.local(other.middle()).y, other)),
            );
            row.sort_by_number(|item| item.0);
            let own = row
                .chunk_by(|a, b| b.0 - a.0 < spacing)
                .find(|row| row.iter().any(|other| other.1 == run))
                .unwrap_or_default();
            own.len() >= FEWEST
                && own.iter().any(|other| {
                    other.1 != run && BORDER * other.1.length() > run.length() && other.0.abs() < spacing
                })
        };
        let lines = Vec::from_iter(runs.iter().copied().filter(|run| !is_hatch(run)));
        // In a fine grid, every line has such neighbours.
        let rest =
            (lines.len() < runs.len()).then(|| Self::new(&lines, self.circles(), self.dots()).ok()).flatten();
        rest.filter(|rest| rest.cells() > 0).unwrap_or_else(|| self.clone())
    }
}
