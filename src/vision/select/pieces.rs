//! The connected pieces of a graph, and what each looks like.

use crate::geometry::{Bounds, Hull};
use crate::vision::graph::{Graph, usual_ink};
use crate::vision::ink::Ink;
use crate::vision::sets::Sets;
use crate::vision::stats::{ratio, weighted_median};

/// Two inks are one if their strengths and widths differ by less than these factors. Less parts the
/// thin and bold lines of one figure; more takes a frame for the figure's own.
const SAME_INK: (f64, f64) = (1.8, 1.6);
/// An enclosed piece may stick out by this many canvas pixels. Less parts shapes that touch from
/// inside; more swallows overlapping ones.
const OVERHANG: f64 = 2.0;

/// Drawn spans that hang together and enclose something.
#[derive(Clone, Debug)]
pub struct Piece {
    pub spans: Vec<usize>,
    pub hull: Hull,
    pub bounds: Bounds,
    /// The number of regions that it encloses.
    pub cells: usize,
    pub length: f64,
    pub ink: Ink,
    /// The length of its usual span.
    pub pitch: f64,
    /// Whether it is whole outlines laid over each other: no side ends on another.
    pub outlines: bool,
}

impl Piece {
    pub fn of(graph: &Graph, spans: Vec<usize>) -> Self {
        let members = || spans.iter().map(|&s| &graph.spans[s]);
        let mut ends: Vec<_> = members().flat_map(|s| s.corners).collect();
        ends.sort_unstable();
        let outlines = ends.chunk_by(|a, b| a == b).all(|arms| arms.len() % 2 == 0);
        ends.dedup();
        let points = || ends.iter().map(|&c| graph.corners[c].at);
        Self {
            hull: Hull::around(points()),
            bounds: Bounds::around(points()),
            cells: (spans.len() + 1).saturating_sub(ends.len()),
            length: members().map(|s| s.length).sum(),
            ink: usual_ink(members().map(|s| (s.ink, s.length))),
            pitch: weighted_median(members().map(|s| (s.length, s.length.sqrt()))),
            outlines,
            spans,
        }
    }

    /// The side of a square of its area.
    pub fn size(&self) -> f64 {
        self.hull.area().sqrt()
    }

    /// Twice its area over its outline: about the width of a long piece, half that of a square one.
    pub fn girth(&self) -> f64 {
        2.0 * self.hull.area() / self.hull.perimeter().max(1.0)
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.hull.area() > other.hull.area()
            && other.hull.corners().iter().all(|&p| self.hull.depth(p) > -OVERHANG)
    }

    pub fn same_ink(&self, other: &Self) -> bool {
        are_alike(self.ink, other.ink)
    }
}

pub fn are_alike(a: Ink, b: Ink) -> bool {
    a.is_border() == b.is_border()
        && (a.is_border()
            || ratio(a.strength, b.strength) < SAME_INK.0
                && ratio(a.width, b.width) < SAME_INK.1
                && a.tint.dot(b.tint) > 0.0)
}

/// The pieces that `spans` make once dead ends are cut back.
pub fn split(graph: &Graph, spans: Vec<usize>) -> Vec<Piece> {
    let spans = graph.without_dead_ends(spans);
    let mut groups = Sets::new(graph.corners.len());
    for &span in &spans {
        let [a, b] = graph.spans[span].corners;
        groups.join(a, b);
    }
    let mut rooted: Vec<_> = spans.into_iter().map(|s| (groups.root(graph.spans[s].corners[0]), s)).collect();
    rooted.sort_unstable();
    rooted
        .chunk_by(|a, b| a.0 == b.0)
        .map(|group| Piece::of(graph, group.iter().map(|&(_, s)| s).collect()))
        .collect()
}
