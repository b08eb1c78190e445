//! The sides that hang together.

use std::collections::{HashSet, VecDeque};

use super::Graph;
use gridcount_figure::geometry::{Bounds, Hull};
use gridcount_figure::sets::Sets;
use gridcount_figure::stats::SortByNumber;

/// In canvas pixels.
#[derive(Clone, Debug)]
pub struct Cluster {
    pub spans: Vec<usize>,
    /// The number of regions that it encloses.
    pub cells: usize,
    /// Whether no two of those touch: it is single outlines, and lines that join them.
    pub is_simple: bool,
    pub hull: Hull,
    pub bounds: Bounds,
}

impl Cluster {
    pub fn size(&self) -> f64 {
        self.bounds.longer_side()
    }

    /// Whether more than one of its corners has three lines, or a line that ends on another. Outlines that are laid
    /// over each other only cross.
    pub fn is_subdivided(&self, graph: &Graph) -> bool {
        let spans = self.spans.iter().map(|&span| graph.spans[span]);
        let mut arms: Vec<_> =
            spans.flat_map(|span| span.corners.map(|corner| (corner, span.line))).collect();
        arms.sort_unstable();
        let is_joint =
            |arms: &&[(usize, usize)]| arms.len() == 3 || arms.chunk_by(|a, b| a.1 == b.1).count() > 2;
        arms.chunk_by(|a, b| a.0 == b.0).filter(is_joint).count() > 1
    }

    /// Whether it runs along two directions that are about square, as frames and tables do.
    pub fn is_boxy(&self, graph: &Graph) -> bool {
        /// The sine of twice the angle by which a side may be off. Less loses a box in perspective; more takes diamonds.
        const ASKEW: f64 = 0.4;
        let mut ways = self.spans.iter().map(|&span| graph.ends(span)).map(|[from, to]| (to - from).unit());
        ways.next()
            .is_some_and(|first| ways.all(|way| (2.0 * way.dot(first) * way.cross(first)).abs() < ASKEW))
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.cells > 0 && other.hull.corners().iter().all(|&p| self.hull.depth(p) > -1.0)
    }
}

/// Whether two loops of the connected `spans` share a corner.
fn has_touching_loops(graph: &Graph, spans: &[usize]) -> bool {
    let (arms, root) = (graph.arms(spans.iter().copied()), graph.spans[spans[0]].corners[0]);
    // A tree of the corners. Each has its depth, its parent, and the span to that.
    let (mut tree, mut next) = (vec![None; arms.len()], VecDeque::from([(root, (0, root, usize::MAX))]));
    let (mut is_on_loop, mut closed) = (vec![false; arms.len()], HashSet::new());
    while let Some((corner, way @ (depth, parent, by))) = next.pop_front() {
        if tree[corner].is_none() {
            tree[corner] = Some(way);
            let beyond = |span: usize| graph.spans[span].corners.iter().sum::<usize>() - corner;
            next.extend(
                arms[corner]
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

/// The clusters that the `drawn` spans make, the largest first.
pub fn find(graph: &Graph, drawn: &[bool]) -> Vec<Cluster> {
    let mut sets = Sets::new(graph.corners.len());
    let spans = || (0..drawn.len()).filter(|&span| drawn[span]);
    // A span between corners that are joined already closes a cell.
    let closes: Vec<_> =
        spans().map(|span| graph.spans[span].corners).map(|[a, b]| !sets.join(a, b)).collect();
    let mut rooted: Vec<_> = spans()
        .zip(closes)
        .map(|(span, closes)| (sets.root(graph.spans[span].corners[0]), span, closes))
        .collect();
    rooted.sort_unstable();
    let cluster = |same: &[(usize, usize, bool)]| {
        let hull = Hull::around(same.iter().flat_map(|member| graph.ends(member.1)));
        let (spans, cells) = (
            Vec::from_iter(same.iter().map(|member| member.1)),
            same.iter().filter(|member| member.2).count(),
        );
        Cluster {
            is_simple: cells <= 1 || !has_touching_loops(graph, &spans),
            spans,
            cells,
            bounds: Bounds::around(same.iter().flat_map(|member| graph.ends(member.1))),
            hull,
        }
    };
    let mut clusters: Vec<_> = rooted.chunk_by(|a, b| a.0 == b.0).map(cluster).collect();
    clusters.sort_by_number(|cluster| -cluster.hull.area());
    clusters
}
