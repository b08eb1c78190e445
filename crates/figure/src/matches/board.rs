//! [`Board`]: every slot that holds a match or could be given one, and every shape that could be made from those slots.

use std::collections::HashMap;

use super::MatchLayout;
use super::lattice::{Edge, Node, minus, plus};
use super::slots::SlotSet;
use crate::geometry::{Bounds, Point, Segment};
use crate::stats::SortByNumber;

/// How far outside the figure's bounding box a match may be placed, in match lengths. This is a documented rule of the
/// puzzles, so changing it changes the number of solutions.
const MARGIN: i32 = 2;
/// What is added to the margin, in match lengths, so that rounding does not lose a node on its edge.
const MARGIN_EPSILON: f64 = 1e-6;

/// The slots and shapes that the search works with.
#[derive(Clone, Debug)]
pub(super) struct Board {
    layout: MatchLayout,
    /// The edge of each slot. The figure's own matches come first.
    edges: Vec<Edge>,
    slot_of: HashMap<Edge, usize>,
    /// The possible shapes, the smallest first.
    pub shapes: Vec<LatticeShape>,
}

/// A square or triangle of the lattice.
#[derive(Clone, Debug)]
pub(super) struct LatticeShape {
    pub slots: SlotSet,
    /// The length of a side, in matches.
    size: usize,
    corners: Vec<Node>,
}

impl Board {
    /// Builds the board for a task that adds `additions` matches. Shapes that lack more than that are left out.
    pub fn new(layout: MatchLayout, additions: usize) -> Self {
        let (lattice, mut edges) = (layout.lattice, layout.matches.clone());
        let nodes = nodes_in_reach(&layout);
        if additions > 0 {
            let around = nodes
                .iter()
                .flat_map(|&node| lattice.steps().iter().map(move |&step| Edge::new(node, plus(node, step))));
            let is_inside = |edge: &Edge| edge.0.iter().all(|node| nodes.binary_search(node).is_ok());
            edges
                .extend(around.filter(|edge| is_inside(edge) && layout.matches.binary_search(edge).is_err()));
        }
        // Solutions are listed in the order of their places, and one that keeps close to the figure looks best.
        let middle = |edge: &Edge| lattice.point(edge.0[0]).towards(lattice.point(edge.0[1]), 0.5);
        let centre = Bounds::around(layout.matches.iter().map(middle)).centre();
        edges[layout.matches.len()..].sort_by_number(|edge| middle(edge).distance(centre));
        let slot_of = edges.iter().copied().zip(0..).collect();
        let mut board = Self { layout, edges, slot_of, shapes: Vec::new() };
        for (&node, cell) in
            nodes.iter().flat_map(|node| lattice.cells().iter().map(move |cell| (node, cell)))
        {
            let sized = |size: i32| {
                cell.iter().map(|corner| plus(node, corner.map(|part| part * size))).collect::<Vec<_>>()
            };
            let fitting =
                (1..).map(sized).take_while(|corners| corners.iter().all(|c| nodes.binary_search(c).is_ok()));
            let shapes: Vec<_> = (1..)
                .zip(fitting)
                .filter_map(|(size, corners)| board.shape_at(size, corners, additions))
                .collect();
            board.shapes.extend(shapes);
        }
        board.shapes.sort_by_cached_key(|shape| shape.size);
        board
    }

    /// The shape with these `corners`, unless it leaves the board or lacks more than `additions` matches.
    fn shape_at(&self, size: usize, corners: Vec<Node>, additions: usize) -> Option<LatticeShape> {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut missing = 0;
        let slot = |edge| {
            let slot = *self.slot_of.get(&edge)?;
            missing += usize::from(slot >= self.match_count());
            (missing <= additions).then_some(slot)
        };
        let slots: Option<Vec<_>> =
            sides.flat_map(|(&from, &to)| Edge::between(from, to)).map(slot).collect();
        Some(LatticeShape { slots: self.set(slots?), size, corners })
    }

    /// The number of slots.
    pub fn size(&self) -> usize {
        self.edges.len()
    }

    /// The number of slots that hold a match at the start.
    pub fn match_count(&self) -> usize {
        self.layout.matches.len()
    }

    pub fn set(&self, slots: impl IntoIterator<Item = usize>) -> SlotSet {
        SlotSet::new(self.size(), slots)
    }

    pub fn segment(&self, slot: usize) -> Segment {
        let [from, to] = self.edges[slot].0.map(|node| self.layout.point(node));
        Segment::new(from, to)
    }

    /// The size and corners of each complete shape, after the `changed` slots have lost or gained a match.
    pub fn shapes_after(&self, changed: &[usize]) -> Vec<(usize, Vec<Point>)> {
        let filled =
            self.set((0..self.size()).filter(|slot| (*slot < self.match_count()) != changed.contains(slot)));
        let whole = self.shapes.iter().filter(|shape| shape.slots.is_subset(&filled));
        whole
            .map(|shape| (shape.size, shape.corners.iter().map(|&node| self.layout.point(node)).collect()))
            .collect()
    }

    /// For each rotation or reflection that maps the figure onto itself, the image of each slot. An image that is off
    /// the board is `None`.
    pub fn symmetries(&self) -> Vec<Vec<Option<usize>>> {
        let own = &self.layout.matches;
        let images = self.layout.lattice.symmetries().skip(1).filter_map(|symmetry| {
            let shift = minus(own[0].0[0], own.iter().map(|edge| edge.map(&symmetry)).min()?.0[0]);
            let image =
                |edge: &Edge| self.slot_of.get(&edge.map(|node| plus(symmetry(node), shift))).copied();
            let is_kept = own.iter().all(|edge| image(edge).is_some_and(|slot| slot < own.len()));
            is_kept.then(|| self.edges.iter().map(image).collect())
        });
        images.collect()
    }
}

/// The nodes within the figure's bounding box and its margin, sorted.
fn nodes_in_reach(layout: &MatchLayout) -> Vec<Node> {
    let lattice = layout.lattice;
    let own = layout.matches.iter().flat_map(|edge| edge.0).map(|node| lattice.point(node));
    let area = Bounds::around(own).grown(f64::from(MARGIN) + MARGIN_EPSILON);
    let corners =
        [area.min, area.max, Point::new(area.min.x, area.max.y), Point::new(area.max.x, area.min.y)];
    let steps =
        Bounds::around(corners.map(|corner| lattice.coordinates(corner)).map(|[x, y]| Point::new(x, y)));
    let range = |low: f64, high: f64| low.floor() as i32..=high.ceil() as i32;
    let nodes =
        range(steps.min.x, steps.max.x).flat_map(|a| range(steps.min.y, steps.max.y).map(move |b| [a, b]));
    nodes.filter(|&node| area.depth(lattice.point(node)) >= 0.0).collect()
}
