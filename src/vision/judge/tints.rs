//! Where a figure is drawn in outline and one side is only the edge of a tint, people disagree on whether it counts.

use std::sync::Arc;

use super::finding::Finding;
use super::ink::size;
use crate::stats::weighted_median;
use crate::vision::evidence::Colour;
use crate::vision::graph::crossings::TOUCH;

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

/// For each span, whether it is such an edge.
pub fn edges(findings: &[Arc<Finding>], log_odds: &[f64]) -> Vec<bool> {
    let is_bare = |Finding { ink, .. }: &Finding| {
        ink.stroke < MAX_STROKE_OF_BORDER * ink.border && ink.off_blend < MAX_OFF_BLEND * ink.border
    };
    let sides = || findings.iter().filter(|finding| finding.is_fellow());
    let strokes = || sides().filter(|side| side.ink.stroke > MIN_STROKE_OF_BORDER * side.ink.border);
    let [outlined, all] = [strokes().map(|s| s.length).sum::<f64>(), sides().map(|s| s.length).sum()];
    let usual = |of: &dyn Fn(&Finding) -> f64| weighted_median(strokes().map(|side| (of(side), side.length)));
    let pen = Colour::from_fn(|channel, _| usual(&|side| side.ink.colour[channel].into()) as f32);
    let min_contrast = MIN_FILL_CONTRAST * usual(&|side| side.ink.stroke);
    let is_tint_edge = |span: &Arc<Finding>| {
        let would_show_pen = span.ink.grounds.iter().all(|&fill| f64::from(size(fill - pen)) > min_contrast);
        is_bare(span) && would_show_pen && span.length > 2.0 * TOUCH && span.edge.mean > MIN_EDGE_SHARE
    };
    let is_outlined = outlined > MIN_OUTLINED_SHARE * all;
    let spans = findings.iter().zip(log_odds);
    spans.map(|(span, &log_odds)| is_outlined && log_odds > MIN_LOG_ODDS && is_tint_edge(span)).collect()
}
