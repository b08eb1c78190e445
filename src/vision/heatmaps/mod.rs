//! Runs the line network and fuses its outputs.
//!
//! A [`Pass`] is one run of the network over a [`Canvas`], and gives heatmaps: the probability that each pixel is
//! on a line, a circle, a corner or a dot. [`FusedHeatmaps`] is the weighted mean of several passes, resampled onto
//! one canvas, which is what the later stages read.

mod canvas;
mod detail_image;
mod features;
mod heatmap;
mod network;
mod pass;

use std::sync::Arc;

pub use canvas::{Canvas, MAX_CANVAS_PIXELS, View};
pub use detail_image::{Colour, DetailImage};
pub use heatmap::Heatmap;
pub use network::{LINE_WIDTH_PX, preload_network};
pub use pass::{Heatmaps, Pass};

use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::SortByNumber;

/// Smallest scale at which a pass has no penalty, as a multiple of the scale that suits the figure. A higher value
/// discounts passes that see the figure well; a lower one trusts passes that blur its cells.
const MIN_UNPENALISED_SCALE: f64 = 0.88;
/// Largest scale at which a pass has no penalty, as a multiple of the scale that suits the figure. A higher value
/// trusts passes that see too little of the figure at a time; a lower one discounts those that see its details.
const MAX_UNPENALISED_SCALE: f64 = 2.6;
/// Exponent by which a pass's weight falls with an unsuitable scale and with low confidence. A higher value lets
/// one pass decide alone; a lower one lets poor passes blur the result.
const PENALTY_EXPONENT: i32 = 4;
/// Exponent by which a pass's weight grows with its scale. A higher value lets the finest pass's mistakes through;
/// a lower one averages away details that only the finest pass sees.
const SCALE_EXPONENT: f64 = 1.25;

/// The heatmaps of one or more passes, averaged on a common canvas.
pub struct FusedHeatmaps {
    /// The passes with their weights. The first is the finest trustworthy one, and `maps` lie on its canvas.
    pub passes: Vec<(Arc<Pass>, f64)>,
    /// The weighted mean of the passes' heatmaps.
    pub maps: Heatmaps,
}

impl FusedHeatmaps {
    /// Fuses one or more `passes` over a `region` of the picture that is best seen at `scale`.
    pub fn new(passes: &[Arc<Pass>], region: Bounds, scale: f64) -> Self {
        let weight = |pass: &Pass| {
            let if_too_coarse = pass.scale() / scale / MIN_UNPENALISED_SCALE;
            let if_too_fine = MAX_UNPENALISED_SCALE * scale / pass.scale();
            let suitability = if_too_coarse.min(if_too_fine).min(1.0);
            (suitability * pass.confidence).powi(PENALTY_EXPONENT)
                * libm::pow(pass.scale() / scale, SCALE_EXPONENT)
        };
        let mut passes: Vec<_> = passes.iter().map(|pass| (pass.clone(), weight(pass))).collect();
        let rank =
            |(pass, weight): &(Arc<Pass>, f64)| f64::from(pass.canvas.shows(region)) * weight * pass.scale();
        passes.sort_by_number(|pass| -rank(pass));
        Self::from_weighted(passes)
    }

    /// Fuses passes whose weights are given, on the canvas of the first.
    pub fn from_weighted(passes: Vec<(Arc<Pass>, f64)>) -> Self {
        let [lines, circles, corners] = weighted_mean(&passes);
        Self { passes, maps: Heatmaps { lines, circles, corners } }
    }

    /// The canvas that the fused heatmaps lie on.
    pub fn canvas(&self) -> &Canvas {
        &self.passes[0].0.canvas
    }

    /// Canvas pixels per picture pixel.
    pub fn scale(&self) -> f64 {
        self.canvas().view.scale
    }
}

/// The weighted means of the line, circle and corner heatmaps. Each pixel averages only the passes that cover it.
fn weighted_mean(passes: &[(Arc<Pass>, f64)]) -> [Heatmap; 3] {
    let base = &passes[0].0.canvas;
    let (mut sums, mut weights) = ([(); 3].map(|()| Heatmap::zeros(base.size)), Heatmap::zeros(base.size));
    for (pass, weight) in passes {
        // A line on the picture's edge shows a little beyond it.
        let shown = pass.canvas.bounds().grown(LINE_WIDTH_PX);
        let on_own_canvas = |k: usize| pass.canvas.to_canvas(base.to_picture(Point::new(k as f64, k as f64)));
        let columns: Vec<_> = (0..base.size[0])
            .map(|x| (x, on_own_canvas(x).x))
            .filter(|x| (shown.min.x..shown.max.x).contains(&x.1))
            .collect();
        let rows: Vec<_> = (0..base.size[1])
            .map(|y| (y, on_own_canvas(y).y))
            .filter(|y| (shown.min.y..shown.max.y).contains(&y.1))
            .collect();
        let index_range =
            |places: &[(usize, f64)]| places.first().map_or(0..0, |first| first.0..first.0 + places.len());
        for (sum, map) in sums.iter_mut().zip([&pass.maps.lines, &pass.maps.circles, &pass.maps.corners]) {
            if Arc::ptr_eq(pass, &passes[0].0) {
                sum.add_aligned(map, index_range(&columns), index_range(&rows), *weight as f32);
            } else {
                sum.add_resampled(map, &columns, &rows, *weight as f32);
            }
        }
        for y in index_range(&rows) {
            for total in &mut weights.values[y * base.size[0]..][index_range(&columns)] {
                *total += *weight as f32;
            }
        }
    }
    for sum in &mut sums {
        for (value, weight) in sum.values.iter_mut().zip(&weights.values) {
            *value /= weight.max(f32::MIN_POSITIVE);
        }
    }
    sums
}
