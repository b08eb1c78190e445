//! Chooses the region and the scale of the next pass.
//!
//! The best candidate so far goes in, or failing that the largest patch of ridge points. The [`Focus`] that comes
//! out covers the figure, at a scale that makes its sides as long as the network reads best.

use crate::reading::{Choice, ChoiceKind};
use crate::vision::classify::Observations;
use crate::vision::heatmaps::{MAX_CANVAS_PIXELS, View};
use crate::vision::search::candidate::Candidate;
use crate::vision::search::local_search::Solution;
use crate::vision::trace::{Ellipse, RidgePoint};
use gridcount_figure::geometry::Bounds;
use gridcount_figure::stats::weighted_quantile;

/// Size of a figure on its canvas: the side of a square of the same area, in canvas pixels. A higher value costs
/// time, and hides from the network what lies around a line; a lower one runs close lines together.
const FIGURE_SIZE_PX: f64 = 256.0;
/// Longest side of a figure on its canvas, in canvas pixels, before the sizes of its cells are considered. A higher
/// value enlarges a long, thin figure too far; a lower one runs its lines together.
const MAX_FIGURE_LENGTH_PX: f64 = 440.0;
/// Size of the whole picture when the figure is circles alone: the side of a square of the same area, in canvas
/// pixels. A higher value costs time; a lower one misses small circles.
const CIRCLES_PICTURE_SIZE_PX: f64 = 620.0;
/// Radius, in canvas pixels, up to which a picture's smallest circle is enlarged. A higher value makes a
/// thumbnail's lines so soft that the network loses them; a lower one leaves its circles too small.
const TARGET_CIRCLE_RADIUS_PX: f64 = 28.0;
/// Radius, in canvas pixels, down to which a picture's smallest circle is shrunk. A higher value makes the network take
/// its rim for lines; a lower one misses small circles beside it.
const MAX_CIRCLE_RADIUS_PX: f64 = 160.0;
/// Smallest length of the median side, in canvas pixels. A higher value costs time on large grids; a lower one
/// leaves cells that the network cannot resolve.
pub const MIN_CELL_PX: f64 = 14.0;
/// Quantile of side length that stands for the short sides. A higher value leaves small details unresolved; a lower
/// one enlarges the figure for a few slivers.
const SHORT_SIDE_QUANTILE: f64 = 0.15;
/// Largest factor by which short sides enlarge a figure. A higher value costs time; a lower one leaves small
/// details unresolved.
const MAX_GROWTH: f64 = 1.8;
/// Length that the short sides are enlarged to, in canvas pixels. A higher value costs time; a lower one leaves
/// small details unresolved.
const TARGET_SHORT_SIDE_PX: f64 = 21.0;
/// Length that a longer median side is shrunk to, in canvas pixels. A higher value leaves sides longer than the
/// network sees at once; a lower one measures them coarsely.
const MAX_CELL_PX: f64 = 60.0;
/// Smallest factor by which long sides shrink a figure. A higher value leaves sides longer than the network sees at
/// once; a lower one measures them coarsely.
const MIN_SHRINK_FACTOR: f64 = 0.7;
/// Largest number of canvas pixels per picture pixel. A higher value turns the pixels into steps; a lower one
/// leaves the cells of a thumbnail too short to follow.
const MAX_ENLARGEMENT: f64 = 3.0;
/// Margin around a figure, as a fraction of its size. A higher value takes in captions; a lower one cuts off parts
/// that were missed.
const PADDING_FRACTION: f64 = 0.06;
/// Margin around a figure that runs out of view, as a fraction of its size. A higher value costs time; a lower one
/// needs more passes to reach its end.
const PADDING_FRACTION_IF_CUT: f64 = 0.5;
/// Side of the blocks by which ridge points are grouped into patches, in canvas pixels. A higher value joins the
/// figure to its neighbours; a lower one splits it at gaps.
const PATCH_BLOCK_PX: f64 = 6.0;
/// Smallest probability of a ridge point in a patch. A higher value splits faint figures; a lower one joins them to
/// clutter.
const MIN_PATCH_PROBABILITY: f64 = 0.35;
/// Smallest number of ridge points in a patch that is worth a closer pass. A higher value misses tiny figures; a
/// lower one spends passes on specks.
const MIN_PATCH_POINTS: usize = 20;

/// A region of the picture, and the scale at which it is best seen.
#[derive(Clone, Copy, Debug)]
pub struct Focus {
    /// The region, in picture pixels.
    pub region: Bounds,
    /// Canvas pixels per picture pixel.
    pub scale: f64,
    /// The region with its margin.
    surroundings: Bounds,
}

impl Focus {
    /// Focuses on all of `region`, at `scale` or the largest that is allowed.
    pub fn new(region: Bounds, scale: f64) -> Self {
        Self { region, scale: limit_scale(region, scale), surroundings: region }
    }

    /// Focuses on the main figure of `best`, and on any lines attached to it that were not resolved.
    pub fn on_figure(observations: &Observations, best: &Candidate, limits: Bounds) -> Self {
        let main = best.main();
        if main.components.is_empty() {
            let smallest = main.ellipses.iter().map(Ellipse::radius).fold(f64::MAX, f64::min)
                / observations.fused.scale();
            let enlargement =
                (TARGET_CIRCLE_RADIUS_PX / smallest).max(1.0).min(MAX_CIRCLE_RADIUS_PX / smallest);
            return Self::new(limits, (CIRCLES_PICTURE_SIZE_PX / limits.area().sqrt()).min(enlargement));
        }
        // Scattered shapes may have companions anywhere, too small to have been resolved yet.
        let is_part_of_figure = |&(patch, point_count): &(Bounds, usize)| {
            let shared = patch.intersection(main.bounds().grown(1.0)).area();
            let overlaps_figure = shared > 0.5 * patch.area().min(main.bounds().area());
            let may_be_companion = main.is_simple() && point_count >= MIN_PATCH_POINTS;
            overlaps_figure || may_be_companion
        };
        let patches = patches(observations).into_iter().filter(is_part_of_figure);
        let boxes = patches.map(|(patch, _)| patch).chain([main.bounds()]);
        let bounds = Bounds::around(boxes.flat_map(|bounds| [bounds.min, bounds.max]));
        let focus = Self::around(observations, bounds, limits).with_ambiguous_parts(best, limits);
        // A side no longer than the pen is wide is a blob at a corner, at any scale.
        let pen = observations.style.pen / observations.fused.scale();
        let radii = main.ellipses.iter().map(|ellipse| ellipse.radius() / observations.fused.scale() / 2.0);
        let sides = best.side_lengths().filter(|&length| length > 2.0 * pen);
        let sizes: Vec<_> = sides.chain(radii).map(|size| (size, 1.0)).collect();
        if sizes.is_empty() {
            return focus;
        }
        let scale_for = |quantile: f64| MIN_CELL_PX / weighted_quantile(sizes.iter().copied(), quantile);
        let for_long_sides =
            (scale_for(0.5) * MAX_CELL_PX / MIN_CELL_PX).clamp(MIN_SHRINK_FACTOR * focus.scale, focus.scale);
        let for_short_sides = (scale_for(SHORT_SIDE_QUANTILE) * TARGET_SHORT_SIDE_PX / MIN_CELL_PX)
            .min(MAX_GROWTH * focus.scale);
        let scale = for_long_sides.max(for_short_sides).max(scale_for(0.5));
        Self { scale: limit_scale(focus.surroundings, scale), ..focus }
    }

    /// Focuses on the largest patch of ridge points, for when no figure was read.
    pub fn on_patch(observations: &Observations, limits: Bounds) -> Option<Self> {
        let (bounds, point_count) = patches(observations).into_iter().max_by_key(|patch| patch.1)?;
        (point_count >= MIN_PATCH_POINTS)
            .then(|| Self::around(observations, bounds.grown(PATCH_BLOCK_PX), limits))
    }

    /// Focuses on `bounds`, which are in canvas pixels, with a margin.
    fn around(observations: &Observations, bounds: Bounds, limits: Bounds) -> Self {
        let region = observations.canvas().bounds_in_picture(bounds).intersection(limits);
        let uncertainty = PATCH_BLOCK_PX / 2.0 / observations.fused.scale();
        let near = region.grown(uncertainty).intersection(limits);
        let is_cut = !observations.canvas().shows(near);
        let margin = region.longer_side() * if is_cut { PADDING_FRACTION_IF_CUT } else { PADDING_FRACTION };
        // A pass that showed less than `near` would not count as covering the figure.
        let surroundings = region.grown(margin.max(uncertainty)).intersection(limits);
        let scale = (FIGURE_SIZE_PX / region.area().sqrt()).min(MAX_FIGURE_LENGTH_PX / region.longer_side());
        Self { region: near, scale: limit_scale(surroundings, scale), surroundings }
    }

    /// Widens the focus so that a frame or a shape that may belong to the figure stays in view.
    fn with_ambiguous_parts(self, best: &Candidate, limits: Bounds) -> Self {
        let is_part = |choice: &&Choice| {
            choice.is_ambiguous && matches!(choice.kind, ChoiceKind::Frame | ChoiceKind::Membership)
        };
        let parts = best.choices().iter().filter(is_part);
        let boxes = parts.map(|choice| Bounds::around([choice.pair[0].from, choice.pair[1].to]));
        let widened = |own: Bounds, margin: f64| {
            let boxes = boxes.clone().map(|part| part.grown(margin / self.scale)).chain([own]);
            Bounds::around(boxes.flat_map(|bounds| [bounds.min, bounds.max])).intersection(limits)
        };
        let surroundings = widened(self.surroundings, 2.0 * PATCH_BLOCK_PX);
        Self {
            region: widened(self.region, PATCH_BLOCK_PX / 2.0),
            scale: limit_scale(surroundings, self.scale),
            surroundings,
        }
    }

    /// Limits the scale to `scale`.
    pub fn at_most(self, scale: f64) -> Self {
        Self { scale: self.scale.min(scale), ..self }
    }

    /// The view for a pass at `zoom` times this scale.
    pub fn view(self, zoom: f64, mirrored: bool) -> View {
        let most = (MAX_CANVAS_PIXELS / self.surroundings.area()).sqrt();
        View { region: self.surroundings, scale: (zoom * self.scale).min(most), mirrored }.shrunk_to_stride()
    }
}

/// Limits `scale` by the largest enlargement and the largest canvas.
fn limit_scale(region: Bounds, scale: f64) -> f64 {
    scale.min(MAX_ENLARGEMENT).min((MAX_CANVAS_PIXELS / region.area()).sqrt())
}

/// The bounding box and the size of each connected patch of ridge points.
fn patches(observations: &Observations) -> Vec<(Bounds, usize)> {
    let [columns, rows] = observations.canvas().size.map(|side| (side as f64 / PATCH_BLOCK_PX) as usize + 3);
    let mut blocks: Vec<Option<(Bounds, usize)>> = vec![None; columns * rows];
    let joined = |a: Option<(Bounds, usize)>, b: (Bounds, usize)| {
        Some(a.map_or(b, |a| (Bounds::around([a.0.min, a.0.max, b.0.min, b.0.max]), a.1 + b.1)))
    };
    let (maps, curves) = (&observations.fused.maps, &observations.curves);
    let is_clear =
        |point: &&RidgePoint| maps.lines.at(point.at).max(maps.circles.at(point.at)) > MIN_PATCH_PROBABILITY;
    for point in curves.ridge_points.iter().chain(&curves.circle_ridge_points).filter(is_clear) {
        let [column, row] = [point.at.x, point.at.y].map(|at| (at / PATCH_BLOCK_PX) as usize + 1);
        let block = &mut blocks[row * columns + column];
        *block = joined(*block, (Bounds::around([point.at]), 1));
    }
    // Flood fill over the blocks, which are padded with an empty one on every side.
    let (mut patches, mut next) = (Vec::new(), Vec::new());
    for start in 0..blocks.len() {
        let mut patch = None;
        next.push(start);
        while let Some(block) = next.pop() {
            if let Some(own) = blocks[block].take() {
                patch = joined(patch, own);
                next.extend(
                    [block - columns, block, block + columns].into_iter().flat_map(|b| b - 1..=b + 1),
                );
            }
        }
        patches.extend(patch);
    }
    patches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::test_scenes::{observations, window};
    use gridcount_figure::geometry::Point;

    #[test]
    fn a_pass_over_a_tiny_figure_shows_all_of_its_region() {
        let observations = observations(&window(), &[&window()]);
        let tiny = Bounds { min: Point::new(100.0, 100.0), max: Point::new(120.0, 120.0) };
        let focus = Focus::around(&observations, tiny, observations.canvas().window);
        assert!(focus.view(1.0, false).region.contains(focus.region), "{focus:?}");
    }
}
