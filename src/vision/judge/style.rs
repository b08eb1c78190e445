//! How the picture's clear lines are drawn. Every span and meeting is held against this, so that a gap or a miss
//! means more in a diagram than in a sketch.

use super::ink::Ink;
use super::{Inputs, log};
use crate::vision::evidence::{CloseUp, Evidence};
use crate::vision::graph::crossings::{TOUCH, stops};
use crate::vision::graph::{Crossings, corners};
use crate::vision::trace::Line;
use gridcount_figure::geometry::Bounds;
use gridcount_figure::stats::{mean, quantile, weighted_quantile};

/// The most lines that are measured. They come with the longest first.
const MOST_LINES: usize = 12;

/// Lengths are in canvas pixels, and contrasts in levels out of 255.
#[derive(Clone)]
pub struct Style {
    /// The longer side of the box around the crossings.
    pub size: f64,
    pub contrast: f64,
    pub pen: f64,
    pub boldest_pen: f64,
    pub inputs: Inputs<14>,
}

impl Style {
    /// The `widest_stroke` is as the edge detector measured it. The ink along a line is sampled too narrowly for that.
    pub fn of(
        evidence: &Evidence,
        close_up: &CloseUp,
        lines: &[Line],
        crossings: &Crossings,
        widest_stroke: f64,
    ) -> Self {
        let ink = |line: &Line| (Ink::along(close_up, &line.course(line.traced())), line.weight);
        let inks = Vec::from_iter(lines.iter().take(MOST_LINES).map(ink));
        let usual =
            |of: fn(&Ink) -> f64| weighted_quantile(inks.iter().map(|(ink, weight)| (of(ink), *weight)), 0.5);
        let wobble =
            |share: f64| weighted_quantile(lines.iter().map(|line| (line.wobble, line.weight)), share);
        let (near, pitch) = (&crossings.near, crossings.pitch);
        // How far each line stops short of its last crossing, or runs over it.
        let along = stops(lines, near);
        let ends = lines.iter().zip(&along).flat_map(|(line, stops)| {
            let slip = |end: f64| stops.iter().map(|stop| (stop.0 - end).abs()).fold(f64::MAX, f64::min);
            line.extent().map(|end| (slip(end).min(pitch), line.weight))
        });
        let misses = corners::neighbours(lines, near)
            .filter_map(|[a, b]| Some(near[a].with(&near[b], lines)?.miss(lines)));
        let misses = Vec::from_iter(misses.filter(|&miss| miss < TOUCH));
        let (contrast, pen) = (usual(Ink::contrast), usual(|ink| ink.width));
        let size = Bounds::around(near.iter().map(|crossing| crossing.at)).longer_side().max(pitch);
        let weights = evidence.looks.iter().map(|look| look.1).sum::<f64>();
        let inputs = [
            ("pitch", log(pitch)),
            ("size", log(size)),
            ("enlargement", log(evidence.scale().max(1.0))),
            ("firmness", evidence.looks[0].0.firmness),
            (
                "witnesses",
                weights / evidence.looks.iter().map(|look| look.1).fold(f64::MIN_POSITIVE, f64::max),
            ),
            ("usual contrast", log(contrast)),
            ("usual pen", log(pen)),
            ("usual grain", log(usual(|ink| ink.grain) / (contrast + 1.0))),
            ("usual wobble", log(wobble(0.5))),
            ("great wobble", log(wobble(0.75))),
            ("usual overrun", log(weighted_quantile(ends, 0.5))),
            ("small miss", log(quantile(misses.iter().copied(), 0.25))),
            ("mean miss", log(mean(misses.iter().copied()))),
            ("near meetings", libm::log1p(misses.len() as f64)),
        ];
        let boldest_pen = weighted_quantile(inks.iter().map(|(ink, weight)| (ink.width, *weight)), 0.75);
        Self { size, contrast, pen, boldest_pen: boldest_pen.max(widest_stroke), inputs }
    }
}
