//! Finds the spans that are only the edge of a tint, in a figure whose other sides are strokes.
//!
//! People disagree on whether such an edge is a side, so it is counted and raised as a doubt.

use std::sync::Arc;

use super::ink::magnitude;
use super::span_measurements::SpanMeasurements;
use crate::vision::graph::{Graph, TOUCH_PX};
use crate::vision::heatmaps::Colour;
use crate::vision::trace::Line;
use gridcount_figure::stats::weighted_median;
use gridcount_figure::union_find::UnionFind;

/// Largest ratio of stroke contrast to border contrast on a span that has no stroke. A higher value overlooks a
/// thin line between strong colours; a lower one takes noise for a stroke.
const MAX_BARE_STROKE_RATIO: f64 = 0.06;
/// Largest [`off_blend`](super::Ink::off_blend) on a span that has no stroke, as a fraction of its border contrast.
/// A higher value misses a grey line between two colours; a lower one takes a JPEG's colour fringe for a stroke.
const MAX_OFF_BLEND: f64 = 0.15;
/// Smallest ratio of stroke contrast to border contrast on a side that surely has a stroke. A higher value
/// overlooks the outlines of filled shapes; a lower one takes the grain of a wooden board for one.
const MIN_STROKE_RATIO: f64 = 0.4;
/// Smallest log odds of a span that may be a tint's edge. A higher value drops pale tints without a doubt; a lower
/// one counts watermarks and shadows.
const MIN_LOG_ODDS: f64 = -3.0;
/// Smallest fraction of a figure's length that has strokes, for it to be drawn in outline. A higher value misses
/// figures with several tint edges; a lower one takes in tiles with a rim.
const MIN_OUTLINED_FRACTION: f64 = 0.7;
/// Smallest difference between a fill and the pen, as a fraction of the pen's contrast, at which a stroke would
/// show on the fill. A higher value overlooks the edges of darker tints; a lower one doubts sides whose stroke is
/// hidden by the fill.
const MIN_FILL_CONTRAST: f64 = 0.35;
/// Smallest fraction of a tint's edge that the edge detector sees. A higher value misses edges that something
/// crosses; a lower one takes in shadows.
const MIN_EDGE_FRACTION: f64 = 0.8;
/// Largest wobble of a tint's edge, in canvas pixels. A higher value takes the arc of a disc behind the figure for one;
/// a lower one misses the edge of a tint on a bent page.
const MAX_WOBBLE_PX: f64 = 1.0;

/// For each span, whether it is the edge of a tint. A span that `is_border` is already known to be there and to
/// have no stroke.
pub fn find_edges(
    lines: &[Line],
    graph: &Graph,
    measurements: &[Arc<SpanMeasurements>],
    log_odds: &[f64],
    is_border: &[bool],
) -> Vec<bool> {
    let is_bare = |SpanMeasurements { ink, .. }: &SpanMeasurements| {
        ink.stroke < MAX_BARE_STROKE_RATIO * ink.border && ink.off_blend < MAX_OFF_BLEND * ink.border
    };
    let sides = || measurements.iter().filter(|measurement| measurement.is_peer());
    let has_stroke = |side: &SpanMeasurements| side.ink.stroke > MIN_STROKE_RATIO * side.ink.border;
    let strokes = || sides().filter(|side| has_stroke(side));
    let typical = |of: &dyn Fn(&SpanMeasurements) -> f64| {
        weighted_median(strokes().map(|side| (of(side), side.length)))
    };
    let pen = Colour::from_fn(|channel, _| typical(&|side| side.ink.colour[channel].into()) as f32);
    let min_contrast = MIN_FILL_CONTRAST * typical(&|side| side.ink.stroke);
    let would_show_pen = |span: &SpanMeasurements| {
        span.ink.backgrounds.iter().all(|&fill| f64::from(magnitude(fill - pen)) > min_contrast)
    };
    let is_seen_bare = |span: &SpanMeasurements| {
        is_bare(span) && span.length > 2.0 * TOUCH_PX && span.edge.mean > MIN_EDGE_FRACTION
    };
    // The border of a background is curved, or goes on beyond the figure.
    let is_background = |line: usize| {
        let goes_on = |span: usize| {
            graph.spans[span].corners.iter().any(|&end| graph.is_loose(end))
                && is_seen_bare(&measurements[span])
        };
        lines[line].wobble > MAX_WOBBLE_PX || graph.spans_of(line).any(goes_on)
    };
    let is_outlined = in_outlined_parts(graph, measurements, has_stroke);
    let is_tint_edge = |span: usize| {
        let min_log_odds = if is_background(graph.spans[span].line) { 0.0 } else { MIN_LOG_ODDS };
        let has_no_stroke =
            is_border[span] || (log_odds[span] > min_log_odds && is_seen_bare(&measurements[span]));
        has_no_stroke && is_outlined[span] && would_show_pen(&measurements[span])
    };
    (0..measurements.len()).map(is_tint_edge).collect()
}

/// For each span, whether the sides that it is connected to are drawn in outline. A filled shape that lies apart
/// from outlined ones is a shape like any other.
fn in_outlined_parts(
    graph: &Graph,
    measurements: &[Arc<SpanMeasurements>],
    has_stroke: impl Fn(&SpanMeasurements) -> bool,
) -> Vec<bool> {
    let sides = || graph.spans.iter().zip(measurements).filter(|(_, measurement)| measurement.is_peer());
    let mut parts = UnionFind::new(graph.corners.len());
    for (span, _) in sides() {
        parts.join(span.corners[0], span.corners[1]);
    }
    let mut surplus = vec![0.0; graph.corners.len()];
    for (span, side) in sides() {
        surplus[parts.root(span.corners[0])] +=
            side.length * (f64::from(has_stroke(side)) - MIN_OUTLINED_FRACTION);
    }
    graph.spans.iter().map(|span| span.corners.iter().any(|&end| surplus[parts.root(end)] > 0.0)).collect()
}
