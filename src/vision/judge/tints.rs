//! Where a figure is drawn in outline and one side is only the edge of a tint, people disagree on whether it counts.

use std::sync::Arc;

use super::finding::Finding;
use super::ink::size;
use crate::vision::evidence::Colour;
use crate::vision::graph::Graph;
use crate::vision::graph::crossings::TOUCH;
use gridcount_figure::sets::Sets;
use gridcount_figure::stats::weighted_median;

/// A span has no stroke if that measures under this share of its border. A higher value takes a thin line between
/// strong colours for none.
const MAX_STROKE_OF_BORDER: f64 = 0.06;
/// Nor may any colour across it be farther than this share of its border from a blend of its two sides. A lower value
/// takes a JPEG's colour fringe for a stroke; a higher one misses a grey line between two colours.
const MAX_OFF_BLEND: f64 = 0.15;
/// A side surely has a stroke from this share of its border. A lower value takes the grain of a wooden board for one.
const MIN_STROKE_OF_BORDER: f64 = 0.4;
/// Below these log odds, the edge is that of a watermark or a shadow, and no doubt.
const MIN_LOG_ODDS: f64 = -3.0;
/// A figure is drawn in outline if this share of its length has strokes. A lower value takes in tiles with a rim.
const MIN_OUTLINED_SHARE: f64 = 0.7;
/// A fill hides a stroke unless it differs from the pen by this share of the pen's contrast.
const MIN_FILL_CONTRAST: f64 = 0.35;
/// The edge detector must see this share of a tint's edge, or it is no more than a shadow.
const MIN_EDGE_SHARE: f64 = 0.8;

/// For each span, whether it is such an edge. One that `is_border` already needs no other sign of being there.
pub fn edges(graph: &Graph, findings: &[Arc<Finding>], log_odds: &[f64], is_border: &[bool]) -> Vec<bool> {
    let is_bare = |Finding { ink, .. }: &Finding| {
        ink.stroke < MAX_STROKE_OF_BORDER * ink.border && ink.off_blend < MAX_OFF_BLEND * ink.border
    };
    let sides = || findings.iter().filter(|finding| finding.is_fellow());
    let has_stroke = |side: &Finding| side.ink.stroke > MIN_STROKE_OF_BORDER * side.ink.border;
    let strokes = || sides().filter(|side| has_stroke(side));
    let usual = |of: &dyn Fn(&Finding) -> f64| weighted_median(strokes().map(|side| (of(side), side.length)));
    let pen = Colour::from_fn(|channel, _| usual(&|side| side.ink.colour[channel].into()) as f32);
    let min_contrast = MIN_FILL_CONTRAST * usual(&|side| side.ink.stroke);
    let would_show_pen =
        |span: &Finding| span.ink.grounds.iter().all(|&fill| f64::from(size(fill - pen)) > min_contrast);
    let is_seen_bare =
        |span: &Finding| is_bare(span) && span.length > 2.0 * TOUCH && span.edge.mean > MIN_EDGE_SHARE;
    let is_outlined = in_outlined_parts(graph, findings, has_stroke);
    let is_tint_edge = |span: usize| {
        let has_no_stroke = is_border[span] || log_odds[span] > MIN_LOG_ODDS && is_seen_bare(&findings[span]);
        has_no_stroke && is_outlined[span] && would_show_pen(&findings[span])
    };
    (0..findings.len()).map(is_tint_edge).collect()
}

/// For each span, whether the sides that it hangs on are drawn in outline. A filled shape that lies apart from
/// outlined ones is a shape like any other.
fn in_outlined_parts(
    graph: &Graph,
    findings: &[Arc<Finding>],
    has_stroke: impl Fn(&Finding) -> bool,
) -> Vec<bool> {
    let sides = || graph.spans.iter().zip(findings).filter(|(_, finding)| finding.is_fellow());
    let mut parts = Sets::new(graph.corners.len());
    for (span, _) in sides() {
        parts.join(span.corners[0], span.corners[1]);
    }
    let mut surplus = vec![0.0; graph.corners.len()];
    for (span, side) in sides() {
        surplus[parts.root(span.corners[0])] +=
            side.length * (f64::from(has_stroke(side)) - MIN_OUTLINED_SHARE);
    }
    graph.spans.iter().map(|span| span.corners.iter().any(|&end| surplus[parts.root(end)] > 0.0)).collect()
}
