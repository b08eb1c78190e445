//! Spans that touch a figure without belonging to it: shadows, ghosts of erased lines, and writing.

use super::pieces::Piece;
use crate::vision::graph::{Graph, Joints, Span, Track};
use crate::vision::stats::weighted_quantile;

/// A stroke weaker than this share of the figure's strong ones is a guide or a ghost, in a drawing
/// and among sticks. Lower keeps guides; higher loses the hairlines of a grid with bold ones.
const GHOST: (f64, f64) = (0.07, 0.2);
/// A border weaker than this share of the figure's strokes is a shadow or a tint. Lower lets shadows
/// cut cells; higher loses pale tiles that have no outline.
const SHADOW: f64 = 0.35;
/// Loose ink, as a share of the figure's own, from which its cells count as written in.
const WRITTEN_IN: f64 = 0.08;
/// Among written cells, a line shorter than this many spans is a digit's stroke unless it is well
/// joined. Shorter lets digits cut cells; longer loses short sides.
const WRITING: f64 = 1.5;

/// The spans of `piece` that are its own. `loose` is the share of unexplained ink inside it.
pub fn without(piece: &Piece, graph: &Graph, tracks: &[Track], joints: Joints, loose: f64) -> Vec<usize> {
    let spans = || piece.spans.iter().map(|&s| &graph.spans[s]);
    let strong = weighted_quantile(spans().map(|s| (s.ink.strength, s.length)), 0.8);
    let mut drawn = vec![0.0; tracks.len()];
    spans().for_each(|s| drawn[s.track] += s.length);
    let is_stray = |span: &Span| {
        let line = &tracks[span.track].line;
        let ghost = span.ink.strength.max(0.5 * line.ink.strength) < strong * if joints == Joints::Open { GHOST.1 } else { GHOST.0 };
        let shadow = line.ink.is_border() && !piece.ink.is_border() && line.ink.strength < SHADOW * piece.ink.strength;
        let short = drawn[span.track] < WRITING * piece.pitch;
        let writing = joints == Joints::Closed && loose > WRITTEN_IN && piece.cells > 8 && short && {
            let sure = !span.doubtful && span.end_gaps == [0.0; 2] && span.unfollowed < 0.35;
            !(sure && is_in_step(span, piece, graph, &drawn, tracks))
        };
        ghost || shadow || writing
    };
    piece.spans.iter().copied().filter(|&s| !is_stray(&graph.spans[s])).collect()
}

/// Whether `span` is ruled like the figure's long lines: parallel to one, or from corner to corner.
fn is_in_step(span: &Span, piece: &Piece, graph: &Graph, drawn: &[f64], tracks: &[Track]) -> bool {
    let is_long = |t: &&usize| drawn[**t] >= WRITING * piece.pitch;
    let anchored = span.corners.iter().all(|&c| graph.corners[c].tracks.iter().filter(is_long).count() >= 2);
    let direction = tracks[span.track].line.curve.direction();
    let square_on = span.corners.iter().flat_map(|&c| &graph.corners[c].tracks).filter(|&&t| t != span.track).all(|&t| tracks[t].line.curve.direction().dot(direction).abs() < 0.03);
    anchored || square_on
}
