//! Counts the shortest routes between two corners, along a figure's lines.
//!
//! Dijkstra's algorithm finds the predecessors of each corner on its shortest routes. The number of routes to a corner
//! is then the sum of the numbers at its predecessors.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::figure::Figure;
use crate::geometry::{Point, Segment};

/// How much the lengths of equally short routes may differ, in tolerances for each side. A lower value loses routes to
/// rounding; a higher one counts routes that are slightly longer.
const TOLERANCES_PER_SIDE: f64 = 4.0;

/// The shortest routes between two corners.
pub struct Routes {
    /// Each corner on a shortest route, from the start to the end, with the number of routes that reach it. It is empty
    /// if no route joins the two.
    pub counts: Vec<(Point, u64)>,
    /// The sides that some route takes.
    pub sides: Vec<Segment>,
}

/// A corner or a loose end, as a node of the graph.
#[derive(Clone, Default)]
struct Node {
    at: Point,
    neighbours: Vec<usize>,
    /// The length of a shortest route from the start, once it is known.
    distance: Option<f64>,
    /// The neighbours that a shortest route may come from.
    predecessors: Vec<usize>,
    /// The number of sides in such a route.
    side_count: f64,
}

impl Routes {
    /// Finds the routes between the corners or loose ends that are nearest to `ends`. Returns `None` if their number
    /// overflows a `u64`.
    pub fn of(figure: &Figure, ends: [Point; 2]) -> Option<Self> {
        let mut nodes = nodes(figure);
        let nearest = |end: Point| {
            (0..nodes.len()).min_by(|&a, &b| nodes[a].at.distance(end).total_cmp(&nodes[b].at.distance(end)))
        };
        let no_routes = Self { counts: Vec::new(), sides: Vec::new() };
        let [Some(start), Some(end)] = ends.map(nearest) else { return Some(no_routes) };
        let order = dijkstra(&mut nodes, start, figure.tolerance());

        let mut is_used = vec![false; nodes.len()];
        is_used[end] = nodes[end].distance.is_some();
        for &node in order.iter().rev() {
            let is_on_route = is_used[node];
            nodes[node].predecessors.iter().for_each(|&previous| is_used[previous] |= is_on_route);
        }
        let (mut routes, mut counts) = (no_routes, vec![0_u64; nodes.len()]);
        for node in order.into_iter().filter(|&node| is_used[node]) {
            let Node { at, predecessors, .. } = &nodes[node];
            counts[node] = predecessors
                .iter()
                .try_fold(u64::from(node == start), |sum, &previous| sum.checked_add(counts[previous]))?;
            routes.counts.push((*at, counts[node]));
            routes.sides.extend(predecessors.iter().map(|&previous| Segment::new(nodes[previous].at, *at)));
        }
        Some(routes)
    }

    /// Whether every side is horizontal or vertical, and leads towards the end.
    pub fn are_stepwise(&self, tolerance: f64) -> bool {
        let ends = self.counts.first().zip(self.counts.last());
        let whole = ends.map_or(Point::default(), |(start, end)| end.0 - start.0);
        self.sides.iter().map(|side| side.to - side.from).all(|step| {
            step.x.abs().min(step.y.abs()) <= TOLERANCES_PER_SIDE * tolerance && step.dot(whole) > 0.0
        })
    }

    /// The number of shortest routes.
    pub fn total(&self) -> u64 {
        self.counts.last().map_or(0, |end| end.1)
    }
}

/// Builds the graph whose edges are the figure's sides.
fn nodes(figure: &Figure) -> Vec<Node> {
    let mut nodes: Vec<_> = figure.corners().iter().map(|&at| Node { at, ..Node::default() }).collect();
    for (run, &Segment { from, to }) in figure.runs().iter().enumerate() {
        let mut along = figure.corners_on(run);
        for (end, is_first) in [(from, true), (to, false)] {
            if along.iter().all(|&node| nodes[node].at.distance(end) > 2.0 * figure.tolerance()) {
                along.insert(if is_first { 0 } else { along.len() }, nodes.len());
                nodes.push(Node { at: end, ..Node::default() });
            }
        }
        for pair in along.windows(2) {
            nodes[pair[0]].neighbours.push(pair[1]);
            nodes[pair[1]].neighbours.push(pair[0]);
        }
    }
    nodes
}

/// Fills in each node's distance and predecessors. Returns the reachable nodes, the nearest first.
fn dijkstra(nodes: &mut [Node], start: usize, tolerance: f64) -> Vec<usize> {
    // The bits of numbers that are not negative sort as the numbers do.
    let (mut queue, mut order) = (BinaryHeap::from([Reverse((0_u64, start))]), Vec::new());
    while let Some(Reverse((bits, node))) = queue.pop() {
        if nodes[node].distance.is_some() {
            continue;
        }
        let (distance, at) = (f64::from_bits(bits), nodes[node].at);
        for next in nodes[node].neighbours.clone() {
            let (length, sides) = (nodes[next].at.distance(at), nodes[next].side_count + 1.0);
            match nodes[next].distance {
                None => queue.push(Reverse(((distance + length).to_bits(), next))),
                Some(there)
                    if there + length
                        <= distance + (TOLERANCES_PER_SIDE * sides * tolerance).min(length / 2.0) =>
                {
                    nodes[node].predecessors.push(next);
                    nodes[node].side_count = sides;
                }
                Some(_) => {}
            }
        }
        nodes[node].distance = Some(distance);
        order.push(node);
    }
    order
}
