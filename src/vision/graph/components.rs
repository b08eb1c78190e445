//! Finds the connected components of the spans that were chosen as sides, and describes the shape of each.

use std::collections::{HashSet, VecDeque};

use super::Graph;
use gridcount_figure::geometry::{Bounds, Hull};
use gridcount_figure::stats::SortByNumber;
use gridcount_figure::union_find::UnionFind;

/// A connected set of sides, in canvas pixels.
#[derive(Clone, Debug)]
pub struct Component {
    pub spans: Vec<usize>,
    /// The number of regions that it encloses.
    pub cells: usize,
    /// Whether no two of its loops share a corner: it is separate outlines, perhaps with lines that join them.
    pub is_simple: bool,
    pub hull: Hull,
    pub bounds: Bounds,
}

impl Component {
    /// The longer side of its bounding box.
    pub fn size(&self) -> f64 {
        self.bounds.longer_side()
    }

    /// Whether it has more than one corner where three lines meet or one ends on another. Outlines that merely
    /// overlap have none, because their lines only cross.
    pub fn is_subdivided(&self, graph: &Graph) -> bool {
        let spans = self.spans.iter().map(|&span| graph.spans[span]);
        let mut ends: Vec<_> =
            spans.flat_map(|span| span.corners.map(|corner| (corner, span.line))).collect();
        ends.sort_unstable();
        let is_joint =
            |ends: &&[(usize, usize)]| ends.len() == 3 || ends.chunk_by(|a, b| a.1 == b.1).count() > 2;
        ends.chunk_by(|a, b| a.0 == b.0).filter(is_joint).count() > 1
    }

    /// Whether all its sides are roughly parallel or perpendicular to the first, as those of frames and tables are.
    pub fn is_boxy(&self, graph: &Graph) -> bool {
        /// Sine of twice the largest angle by which a side may be off. A higher value takes diamonds for boxes; a
        /// lower one loses a box in perspective.
        const MAX_DOUBLE_ANGLE_SINE: f64 = 0.4;
        let mut directions =
            self.spans.iter().map(|&span| graph.ends(span)).map(|[from, to]| (to - from).unit());
        directions.next().is_some_and(|first| {
            directions.all(|direction| {
                (2.0 * direction.dot(first) * direction.cross(first)).abs() < MAX_DOUBLE_ANGLE_SINE
            })
        })
    }

    /// Whether it has a closed region, and `other` lies within its convex hull.
    pub fn encloses(&self, other: &Self) -> bool {
        self.cells > 0 && other.hull.corners().iter().all(|&p| self.hull.depth(p) > -1.0)
    }
}

/// Whether two loops of the connected `spans` share a corner.
fn has_touching_loops(graph: &Graph, spans: &[usize]) -> bool {
    let incident_spans = graph.incident_spans(spans.iter().copied());
    let root = graph.spans[spans[0]].corners[0];
    // A breadth-first spanning tree. Each corner has its depth, its parent, and the span that leads to its parent.
    let (mut tree, mut next) =
        (vec![None; incident_spans.len()], VecDeque::from([(root, (0, root, usize::MAX))]));
    let (mut is_on_loop, mut closed) = (vec![false; incident_spans.len()], HashSet::new());
    while let Some((corner, node @ (depth, parent, by))) = next.pop_front() {
        if tree[corner].is_none() {
            tree[corner] = Some(node);
            let beyond = |span: usize| graph.spans[span].corners.iter().sum::<usize>() - corner;
            next.extend(
                incident_spans[corner]
                    .iter()
                    .filter(|&&span| span != by)
                    .map(|&span| (beyond(span), (depth + 1, corner, span))),
            );
        } else if closed.insert(by) {
            // The loop goes up the tree from both ends of this span, until they meet.
            let mut ends = [corner, parent];
            loop {
                ends.sort_by_cached_key(|&end| tree[end]);
                if std::mem::replace(&mut is_on_loop[ends[1]], true) {
                    return true;
                }
                let Some((_, above, _)) = tree[ends[1]].filter(|_| ends[0] != ends[1]) else { break };
                ends[1] = above;
            }
        }
    }
    false
}

/// The connected components of the `drawn` spans, the largest first.
pub fn find(graph: &Graph, drawn: &[bool]) -> Vec<Component> {
    let mut sets = UnionFind::new(graph.corners.len());
    let spans = || (0..drawn.len()).filter(|&span| drawn[span]);
    // A span between corners that are joined already closes a cell.
    let closes: Vec<_> =
        spans().map(|span| graph.spans[span].corners).map(|[a, b]| !sets.join(a, b)).collect();
    let mut rooted: Vec<_> = spans()
        .zip(closes)
        .map(|(span, closes)| (sets.root(graph.spans[span].corners[0]), span, closes))
        .collect();
    rooted.sort_unstable();
    let component = |same: &[(usize, usize, bool)]| {
        let hull = Hull::around(same.iter().flat_map(|member| graph.ends(member.1)));
        let spans: Vec<_> = same.iter().map(|&(_, span, _)| span).collect();
        let cells = same.iter().filter(|&&(_, _, closes)| closes).count();
        Component {
            is_simple: cells <= 1 || !has_touching_loops(graph, &spans),
            spans,
            cells,
            bounds: Bounds::around(same.iter().flat_map(|member| graph.ends(member.1))),
            hull,
        }
    };
    let mut components: Vec<_> = rooted.chunk_by(|a, b| a.0 == b.0).map(component).collect();
    components.sort_by_number(|component| -component.hull.area());
    components
}
