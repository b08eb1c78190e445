//! A single line between two parts that look nothing alike does not make them one figure.

use super::pieces::{self, Piece};
use crate::vision::graph::Graph;
use crate::vision::ink::Ink;

/// A bridge weaker than this share of a part that it joins is an axis or a rule. Lower ties a figure
/// to the buttons below it; higher cuts a figure at a faded side.
const FAINT: f64 = 0.5;
/// A drawing is in an ink if this share of its length is. Less ties it to a rule that it happens to
/// touch; more cuts a figure that has few thin lines.
const SECOND_INK: f64 = 0.15;

/// `piece`, or its parts if only faint lines join them or their inks differ.
pub fn parts(piece: Piece, graph: &Graph, photo: bool) -> Vec<Piece> {
    let bridges = find(&piece, graph);
    if bridges.is_empty() {
        return vec![piece];
    }
    let parts = pieces::split(graph, piece.spans.iter().copied().filter(|s| !bridges.contains(s)).collect());
    let Some(largest) = parts.iter().max_by_key(|part| part.cells) else { return vec![piece] };
    // A drawing in bold and thin lines may have a part, or a bridge, in the rarer kind alone. In a
    // photo, a grid's thin lines look like those of its neighbours on the page.
    let is_foreign = |ink: Ink| {
        let alike = largest.spans.iter().map(|&s| &graph.spans[s]).filter(|s| pieces::are_alike(s.ink, ink));
        photo || alike.map(|span| span.length).sum::<f64>() < SECOND_INK * largest.length
    };
    let mut bridge_inks = bridges.iter().map(|&s| graph.spans[s].ink);
    let faint = bridge_inks.any(|ink| ink.strength < FAINT * largest.ink.strength && is_foreign(ink));
    let unlike = parts.iter().any(|part| !part.same_ink(largest) && is_foreign(part.ink));
    if faint || unlike { parts } else { vec![piece] }
}

/// The spans that lie on no cycle: those of a spanning tree that no other span's cycle passes along.
fn find(piece: &Piece, graph: &Graph) -> Vec<usize> {
    let mut arms = vec![Vec::new(); graph.corners.len()];
    for &span in &piece.spans {
        let [a, b] = graph.spans[span].corners;
        arms[a].push((span, b));
        arms[b].push((span, a));
    }
    // For each corner reached: its depth in the tree, and the span and corner above it.
    let root = graph.spans[piece.spans[0]].corners[0];
    let mut tree = vec![None; graph.corners.len()];
    tree[root] = Some((0, usize::MAX, root));
    let (mut queue, mut on_cycle) =
        (std::collections::VecDeque::from([(root, 0)]), vec![false; graph.spans.len()]);
    while let Some((corner, depth)) = queue.pop_front() {
        for &(span, other) in &arms[corner] {
            let (Some(here), Some(there)) = (tree[corner], tree[other]) else {
                tree[other] = Some((depth + 1, span, corner));
                queue.push_back((other, depth + 1));
                continue;
            };
            if here.1 != span && there.1 != span && !std::mem::replace(&mut on_cycle[span], true) {
                let mut ends = [corner, other];
                while ends[0] != ends[1] {
                    ends.sort_by_key(|&end| tree[end]);
                    let Some((_, above, parent)) = tree[ends[1]] else { break };
                    on_cycle[above] = true;
                    ends[1] = parent;
                }
            }
        }
    }
    piece.spans.iter().copied().filter(|&s| !on_cycle[s]).collect()
}
