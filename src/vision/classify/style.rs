//! Measures how the picture as a whole is drawn: its pen, contrast, grain and neatness.
//!
//! The side and meeting classifiers both get these inputs, so that a gap or a miss means more in a diagram than in
//! a sketch.

use super::ink::Ink;
use super::{Features, log};
use crate::vision::graph::corner::corners_by_line;
use crate::vision::graph::{Crossings, TOUCH_PX, merge};
use crate::vision::heatmaps::{DetailImage, FusedHeatmaps};
use crate::vision::trace::Line;
use gridcount_figure::geometry::Bounds;
use gridcount_figure::stats::{mean, quantile, weighted_quantile};

/// Number of lines whose ink is measured, the longest first. A higher value costs time, and includes short clutter;
/// a lower one lets a frame stand for the figure.
const MAX_SAMPLED_LINES: usize = 12;
/// Largest median wobble of ruled lines, in canvas pixels. A higher value takes neat sketches for print; a lower one takes
/// a coarse scan for a sketch.
const MAX_RULED_WOBBLE_PX: f64 = 0.25;

/// How a picture is drawn. Lengths are in canvas pixels, and contrasts in levels out of 255.
#[derive(Clone)]
pub struct DrawingStyle {
    /// The longer side of the box around the crossings.
    pub size: f64,
    /// The median contrast of the lines.
    pub contrast: f64,
    /// The median width of the lines.
    pub pen: f64,
    /// The width of the boldest lines.
    pub boldest_pen: f64,
    /// The median distance of the lines' points from straight lines.
    median_wobble: f64,
    /// The style as classifier inputs.
    pub features: Features<14>,
}

impl DrawingStyle {
    /// Measures the style of `lines`. `widest_stroke` comes from the edge detector, because [`Ink`] samples too
    /// narrowly to measure a very bold stroke.
    pub fn measure(
        fused: &FusedHeatmaps,
        detail_image: &DetailImage,
        lines: &[Line],
        crossings: &Crossings,
        widest_stroke: f64,
    ) -> Self {
        let ink = |line: &Line| (Ink::along(detail_image, &line.polyline(line.ridge_range())), line.weight);
        let inks: Vec<_> = lines.iter().take(MAX_SAMPLED_LINES).map(ink).collect();
        let typical =
            |of: fn(&Ink) -> f64| weighted_quantile(inks.iter().map(|(ink, weight)| (of(ink), *weight)), 0.5);
        let wobble =
            |fraction: f64| weighted_quantile(lines.iter().map(|line| (line.wobble, line.weight)), fraction);
        let median_wobble = wobble(0.5);
        let near = &crossings.near;
        let spacing = crossings.spacing;
        // How far each line stops short of its last crossing, or runs over it.
        let along = corners_by_line(lines, near);
        let ends = lines.iter().zip(&along).flat_map(|(line, stops)| {
            let overrun = |end: f64| stops.iter().map(|stop| (stop.0 - end).abs()).fold(f64::MAX, f64::min);
            line.visible_range().map(|end| (overrun(end).min(spacing), line.weight))
        });
        let misses = merge::neighbours(lines, near)
            .filter_map(|[a, b]| Some(near[a].merged_with(&near[b], lines)?.miss(lines)));
        let misses: Vec<_> = misses.filter(|&miss| miss < TOUCH_PX).collect();
        let contrast = typical(Ink::contrast);
        let pen = typical(|ink| ink.width);
        let size = Bounds::around(near.iter().map(|crossing| crossing.at)).longer_side().max(spacing);
        let weights = fused.passes.iter().map(|pass| pass.1).sum::<f64>();
        let features = [
            ("spacing", log(spacing)),
            ("size", log(size)),
            ("enlargement", log(fused.scale().max(1.0))),
            ("confidence", fused.passes[0].0.confidence),
            (
                "effective passes",
                weights / fused.passes.iter().map(|pass| pass.1).fold(f64::MIN_POSITIVE, f64::max),
            ),
            ("usual contrast", log(contrast)),
            ("usual pen", log(pen)),
            ("usual grain", log(typical(|ink| ink.grain) / (contrast + 1.0))),
            ("usual wobble", log(median_wobble)),
            ("great wobble", log(wobble(0.75))),
            ("usual overrun", log(weighted_quantile(ends, 0.5))),
            ("small miss", log(quantile(misses.iter().copied(), 0.25))),
            ("mean miss", log(mean(misses.iter().copied()))),
            ("near meetings", libm::log1p(misses.len() as f64)),
        ];
        let boldest_pen = weighted_quantile(inks.iter().map(|(ink, weight)| (ink.width, *weight)), 0.75);
        Self { size, contrast, pen, boldest_pen: boldest_pen.max(widest_stroke), median_wobble, features }
    }

    /// Whether its lines are as straight as printed ones.
    pub fn is_ruled(&self) -> bool {
        self.median_wobble < MAX_RULED_WOBBLE_PX
    }
}
