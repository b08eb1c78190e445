//! Measures one span: what the heatmaps, the edge detector and the picture's own pixels show along it.
//!
//! Points along the span go in. The measurements become the side classifier's first inputs, and also tell whether a
//! span that it rejects is visible enough to raise a doubt.

use super::ink::Ink;
use super::profile::Profile;
use super::{Features, Observations, best_path, log};
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::{Heatmap, LINE_WIDTH_PX, Pass};
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::mean;

/// Smallest mean probability of a span for which the best path is searched. A higher value misses sides that stray
/// from their line; a lower one costs time on empty spans.
const MIN_PATH_SEARCH_PROBABILITY: f64 = 0.2;
/// Smallest mean probability at which the network sees a trace of a span. A higher value misses sides in glare; a
/// lower one takes in the paper's ruling.
const MIN_TRACE_PROBABILITY: f64 = 0.15;
/// Smallest mean probability at which the network sees a span. A higher value loses fine lines; a lower one takes
/// in frames and letters.
const MIN_SEEN_PROBABILITY: f64 = 0.4;
/// Smallest mean probability at which the network sees a span clearly. A higher value overlooks sides with a nick;
/// a lower one takes in letters that nearly fill a cell.
const MIN_CLEAR_PROBABILITY: f64 = 0.6;
/// Longest gap that may be an accidental nick, as a fraction of the span. A higher value doubts gaps that are
/// plainly meant; a lower one drops nicked sides without a doubt.
const MAX_NICK_FRACTION: f64 = 0.11;
/// Smallest contrast of dashes that the network hardly sees, gaps included, as a fraction of the figure's. A higher
/// value misses pale dashes; a lower one takes in the paper's grain.
const MIN_DASH_CONTRAST: f64 = 0.3;
/// Longest gap between dashes, in canvas pixels. A higher value bridges a gap that is meant; a lower one misses
/// widely spaced dashes.
const MAX_DASH_GAP_PX: f64 = 6.0;
/// Smallest number of gaps in a dashed span. A higher value misses short dashed sides; a lower one takes a side
/// that is broken on purpose for one.
const MIN_DASH_GAPS: f64 = 3.0;
/// Longest mean distance from one dash to the next, in canvas pixels. A higher value takes a side with a few nicks for
/// a dashed one; a lower one misses long dashes.
const MAX_DASH_PERIOD_PX: f64 = 14.0;
/// Smallest ratio of the probability on a span's weakest fifth to its mean, for the span to be faint and not
/// broken. A higher value misses sides that a caption weakens; a lower one doubts gaps that are plainly meant.
const MIN_EVENNESS: f64 = 0.4;
/// Smallest mean probability of an evenly faint span. A higher value misses pale sides; a lower one takes in the
/// paper's ruling.
const MIN_FAINT_PROBABILITY: f64 = 0.2;
/// Smallest fraction of an evenly faint span that the edge detector sees. A higher value misses sides that a
/// caption crosses; a lower one takes in rows of letters.
const MIN_FAINT_EDGE_FRACTION: f64 = 0.7;
/// Smallest fraction of an evenly faint span that has ink on it. A higher value misses worn sides; a lower one
/// takes in a side that was rubbed out.
const MIN_FAINT_INK_FRACTION: f64 = 0.8;
/// Smallest fraction of a span's contrast that shows on its weakest fifth, for it to be inked all along. A higher
/// value misses sides in glare; a lower one takes in a side with a gap.
const MIN_WEAKEST_INK: f64 = 0.6;

/// What is measured along one span. Lengths are in canvas pixels.
pub struct SpanMeasurements {
    pub length: f64,
    /// The unit direction from its start to its end.
    pub direction: Point,
    /// The line heatmap, or the probability of an admitted edge line where that is greater.
    pub map: Profile,
    /// The mean of the line heatmap alone.
    network: f64,
    /// The line heatmap along the best path, which may stray a little from the span.
    path: Profile,
    /// The profile of the edge detector's lines.
    pub edge: Profile,
    /// The mean of the heatmap of circles.
    pub circle_probability: f64,
    /// The mean probability in the finest pass, and the lowest and highest in any pass of significant weight.
    by_pass: [f64; 3],
    pub ink: Ink,
    /// The profile of [`Ink::shown`].
    pub shown: Profile,
    /// The profile of [`Ink::covered`].
    pub covered: Profile,
}

impl SpanMeasurements {
    /// Measures the span through the points of `polyline`.
    pub fn along(observations: &Observations, polyline: &[Point]) -> Self {
        let fused = &observations.fused;
        let step = polyline[polyline.len() - 1] - polyline[0];
        // Passes may place a line a little apart.
        let sideways = step.unit().perpendicular() * (LINE_WIDTH_PX / 3.0);
        let sample = |map: &Heatmap, p: Point| map.at(p).max(map.at(p + sideways)).max(map.at(p - sideways));
        let heaviest = fused.passes.iter().map(|pass| pass.1).fold(0.0, f64::max);
        let middle = fused.canvas().to_picture(polyline[polyline.len() / 2]);
        let relevant_passes = fused
            .passes
            .iter()
            .filter(|(pass, weight)| 8.0 * weight > heaviest && pass.canvas.window.depth(middle) > 0.0);
        let along = |map: &Heatmap| polyline.iter().map(|&p| sample(map, p)).collect::<Vec<_>>();
        let network = along(&fused.maps.lines);
        let admitted = along(&observations.edge_maps.admitted);
        let either: Vec<_> =
            network.iter().zip(admitted).map(|(seen, admitted)| seen.max(admitted)).collect();
        let map = Profile::new(&either);
        let network = Profile::new(&network).mean;
        let may_stray = map.weakest_spot < 0.5 && map.mean > MIN_PATH_SEARCH_PROBABILITY;
        let path =
            if may_stray { Profile::new(&best_path::brightest(&fused.maps.lines, polyline)) } else { map };
        let scale_and_mean = |pass: &Pass| {
            let inner_points = polyline[1..polyline.len() - 1].iter().step_by(2);
            let on_own_canvas = inner_points.map(|&p| pass.canvas.to_canvas(fused.canvas().to_picture(p)));
            (pass.scale(), mean(on_own_canvas.map(|p| sample(&pass.maps.lines, p))))
        };
        let mut passes: Vec<_> = relevant_passes.map(|(pass, _)| scale_and_mean(pass)).collect();
        passes.push((0.0, network));
        let finest = passes.iter().max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |pass| pass.1);
        let [least, greatest] =
            [f64::min, f64::max].map(|pick| passes.iter().map(|pass| pass.1).fold(finest, pick));
        let ink = Ink::along(&observations.detail_image, polyline);
        Self {
            length: step.length(),
            direction: step.unit(),
            circle_probability: mean(polyline.iter().map(|&p| fused.maps.circles.at(p))),
            by_pass: [finest, least, greatest],
            shown: Profile::new(&ink.shown),
            covered: Profile::new(&ink.covered),
            edge: Profile::new(&along(&observations.edge_maps.all)),
            network,
            path,
            map,
            ink,
        }
    }

    /// Whether the span is clear and long enough to be a *peer*: one of those that others are compared with.
    pub fn is_peer(&self) -> bool {
        self.map.mean > 0.5 && self.length > TOUCH_PX
    }

    /// Whether a person would see a line here: the network does, if only faintly, and the pixels show it whole,
    /// nearly whole, or as a row of dashes.
    pub fn is_visible(&self, figure_contrast: f64) -> bool {
        let Self { map, edge, covered, length, .. } = self;
        let is_nearly_whole = map.mean > MIN_CLEAR_PROBABILITY && covered.gap < MAX_NICK_FRACTION * length;
        let is_evenly_faint = (MIN_FAINT_PROBABILITY..MIN_CLEAR_PROBABILITY).contains(&map.mean)
            && map.weakest_fifth > MIN_EVENNESS * map.mean
            && edge.mean > MIN_FAINT_EDGE_FRACTION
            && covered.mean > MIN_FAINT_INK_FRACTION;
        let is_unbroken = edge.gap == 0.0 || is_nearly_whole || self.is_dashed();
        is_evenly_faint
            || self.is_boldly_dashed(figure_contrast)
            || (map.mean > MIN_SEEN_PROBABILITY && is_unbroken)
    }

    /// Whether its ink is a row of dashes.
    fn is_dashed(&self) -> bool {
        self.covered.gap < MAX_DASH_GAP_PX
            && self.shown.gaps >= MIN_DASH_GAPS.max(self.length / MAX_DASH_PERIOD_PX)
    }

    /// Whether it is a row of dashes in about the figure's ink, of which the network sees at least a trace.
    fn is_boldly_dashed(&self, figure_contrast: f64) -> bool {
        self.is_dashed()
            && self.map.mean > MIN_TRACE_PROBABILITY
            && self.ink.contrast() > MIN_DASH_CONTRAST * figure_contrast
    }

    /// Whether the network sees a trace of it, and some ink runs all along it.
    pub fn is_faintly_inked(&self) -> bool {
        self.map.mean > MIN_TRACE_PROBABILITY && self.shown.weakest_fifth > MIN_WEAKEST_INK
    }

    /// The logarithm of the ratio of its contrast to another `contrast`.
    pub fn log_contrast_ratio(&self, contrast: f64) -> f64 {
        libm::log((self.ink.contrast() + 1.0) / (contrast + 1.0))
    }

    /// The side classifier's inputs that depend on this span alone. `spacing` is the graph's corner spacing.
    pub fn features(&self, spacing: f64) -> Features<40> {
        let Self { length, map, ink, shown, covered, .. } = self;
        let [first, middle, last] = ink.thirds;
        let bow = (last - first).unit().cross(middle - first).abs();
        [
            ("length", log(*length)),
            ("length of spacing", log(length / spacing)),
            ("map mean", map.mean),
            ("map speck", map.weakest_spot),
            ("map least", map.weakest_fifth),
            ("map end", map.end),
            ("map gap", libm::log1p(map.gap)),
            ("map gap of spacing", (map.gap / spacing).sqrt()),
            ("network mean", self.network),
            ("network log odds", log(self.network) - log(1.0 - self.network)),
            ("path mean", self.path.mean),
            ("path speck", self.path.weakest_spot),
            ("path gap", libm::log1p(self.path.gap)),
            ("edge mean", self.edge.mean),
            ("edge least", self.edge.weakest_fifth),
            ("edge end", self.edge.end),
            ("edge gap", libm::log1p(self.edge.gap)),
            ("map round", self.circle_probability),
            ("finest pass", self.by_pass[0]),
            ("least pass", self.by_pass[1]),
            ("greatest pass", self.by_pass[2]),
            ("stroke", libm::log1p(ink.stroke)),
            ("border", ink.border / (ink.contrast() + 1.0)),
            ("flanks", ink.flanks / (ink.flanks + ink.contrast() + 1.0)),
            ("grain", log(ink.grain / (ink.contrast() + 1.0))),
            ("bow", log(bow)),
            ("bow of length", (bow / (length + 1.0)).sqrt()),
            ("ink mean", shown.mean),
            ("ink speck", shown.weakest_spot),
            ("ink least", shown.weakest_fifth),
            ("ink end", shown.end),
            ("ink absent", shown.absent),
            ("ink gap", libm::log1p(shown.gap)),
            ("ink gaps", libm::log1p(shown.gaps)),
            ("bare least", covered.weakest_fifth),
            ("bare absent", covered.absent),
            ("bare gap", libm::log1p(covered.gap)),
            ("bare gap of length", (covered.gap / (length + 1.0)).sqrt()),
            ("bare gap of spacing", (covered.gap / spacing).sqrt()),
            ("bare end", libm::log1p(covered.end_gap)),
        ]
    }
}
