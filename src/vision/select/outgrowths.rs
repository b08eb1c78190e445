//! What stands close beside a printed figure and was joined to it across a small gap.
//!
//! A hand leaves gaps at many corners, so there a gap says nothing. In print the lines touch, and one
//! that stops short belongs to a neighbour.

use super::pieces::{self, Piece};
use crate::vision::graph::{Graph, Span};
use crate::vision::stats::ratio;

/// The fewest cells that show how a figure's lines meet. Fewer trim small sketches; more leave small
/// grids tied to their neighbours.
const FEWEST_CELLS: usize = 8;
/// The share of its spans that touch at both ends in a printed figure, at least. Less trims
/// sketches; more lets a large neighbour hide the fact.
const PRINTED: f64 = 0.8;
/// A span touches if it is bare for no more than this many canvas pixels at its ends. Fewer take print
/// for a sketch; more keep close neighbours.
const TOUCHING: f64 = 2.0;
/// A span within this factor of the figure's usual one continues its pattern, gap or no gap. Nearer
/// loses a faded outer row; farther keeps neighbours.
const IN_STEP: f64 = 1.2;
/// A corner up to this many canvas pixels outside the core is in it. Less trims its outline; more keeps
/// close neighbours.
const OUTSIDE: f64 = 3.0;
/// A long span belongs if less than this share of it is unfollowed. Less loses faded sides; more keeps
/// ties to neighbours.
const FOLLOWED: f64 = 0.2;

/// The spans of `piece` without those that tie it loosely to something outside.
pub fn without(piece: &Piece, graph: &Graph) -> Vec<usize> {
    let touches = |span: &Span| span.end_gaps.iter().all(|&gap| gap <= TOUCHING) && !span.doubtful;
    let firm: Vec<_> = piece.spans.iter().copied().filter(|&s| touches(&graph.spans[s])).collect();
    let printed = piece.cells >= FEWEST_CELLS && firm.len() as f64 >= PRINTED * piece.spans.len() as f64;
    let core = printed
        .then(|| pieces::split(graph, firm))
        .and_then(|cores| cores.into_iter().max_by(|a, b| a.size().total_cmp(&b.size())));
    let Some(core) = core.filter(|core| core.cells >= FEWEST_CELLS) else { return piece.spans.clone() };
    let belongs = |span: &Span| {
        let inside = span.corners.iter().all(|&c| core.hull.depth(graph.corners[c].at) > -OUTSIDE);
        touches(span)
            || inside
            || ratio(span.length, core.pitch) < IN_STEP
            || span.length > core.pitch && span.unfollowed < FOLLOWED
    };
    piece.spans.iter().copied().filter(|&s| belongs(&graph.spans[s])).collect()
}
