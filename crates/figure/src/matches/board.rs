//! Every place where a match is or may go, and every shape that could be made there.

use std::collections::HashMap;

use super::Layout;
use super::lattice::{Edge, Node, minus, plus};
use super::places::Places;
use crate::geometry::{Bounds, Point, Segment};
use crate::stats::SortByNumber;

/// How far outside the figure's box a match may be placed, in matches.
const MARGIN: i32 = 2;
/// Keeps a node on the margin's edge from being lost to rounding, in matches.
const NOISE: f64 = 1e-6;

#[derive(Clone, Debug)]
pub(super) struct Board {
    layout: Layout,
    /// The figure's own matches come first.
    edges: Vec<Edge>,
    places: HashMap<Edge, usize>,
    /// The smallest first.
    pub shapes: Vec<Outline>,
}

/// A square or triangle of the lattice.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub places: Places,
    /// The matches in one side.
    size: usize,
    corners: Vec<Node>,
}

impl Board {
    /// With room for so many `additions`, and the shapes that lack no more than that.
    pub fn new(layout: Layout, additions: usize) -> Self {
        let (lattice, mut edges) = (layout.lattice, layout.matches.clone());
        let nodes = room(&layout);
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
        let places = edges.iter().copied().zip(0..).collect();
        let mut board = Self { layout, edges, places, shapes: Vec::new() };
        for (&node, cell) in
            nodes.iter().flat_map(|node| lattice.cells().iter().map(move |cell| (node, cell)))
        {
            let sized = |size: i32| {
                Vec::from_iter(cell.iter().map(|corner| plus(node, corner.map(|part| part * size))))
            };
            let fitting =
                (1..).map(sized).take_while(|corners| corners.iter().all(|c| nodes.binary_search(c).is_ok()));
            let outlines = Vec::from_iter(
                (1..).zip(fitting).filter_map(|(size, corners)| board.outline(size, corners, additions)),
            );
            board.shapes.extend(outlines);
        }
        board.shapes.sort_by_cached_key(|shape| shape.size);
        board
    }

    fn outline(&self, size: usize, corners: Vec<Node>, additions: usize) -> Option<Outline> {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut lacking = 0;
        let place = |edge| {
            let place = *self.places.get(&edge)?;
            lacking += usize::from(place >= self.owned());
            (lacking <= additions).then_some(place)
        };
        let places: Option<Vec<_>> =
            sides.flat_map(|(&from, &to)| Edge::between(from, to)).map(place).collect();
        Some(Outline { places: self.set(places?), size, corners })
    }

    /// How many places there are.
    pub fn size(&self) -> usize {
        self.edges.len()
    }

    /// How many of them hold a match to begin with.
    pub fn owned(&self) -> usize {
        self.layout.matches.len()
    }

    pub fn set(&self, places: impl IntoIterator<Item = usize>) -> Places {
        Places::new(self.size(), places)
    }

    pub fn segment(&self, place: usize) -> Segment {
        let [from, to] = self.edges[place].0.map(|node| self.layout.point(node));
        Segment::new(from, to)
    }

    /// The size and corners of each shape that there is, once the `changed` places have lost or gained a match.
    pub fn shapes_after(&self, changed: &[usize]) -> Vec<(usize, Vec<Point>)> {
        let filled =
            self.set((0..self.size()).filter(|place| (*place < self.owned()) != changed.contains(place)));
        let whole = self.shapes.iter().filter(|shape| shape.places.is_within(&filled));
        whole
            .map(|shape| (shape.size, shape.corners.iter().map(|&node| self.layout.point(node)).collect()))
            .collect()
    }

    /// For each turning or mirroring that moves the figure onto itself, where each place goes, if it stays on the board.
    pub fn symmetries(&self) -> Vec<Vec<Option<usize>>> {
        let own = &self.layout.matches;
        let images = self.layout.lattice.symmetries().skip(1).filter_map(|symmetry| {
            let shift = minus(own[0].0[0], own.iter().map(|edge| edge.map(&symmetry)).min()?.0[0]);
            let image = |edge: &Edge| self.places.get(&edge.map(|node| plus(symmetry(node), shift))).copied();
            let is_kept = own.iter().all(|edge| image(edge).is_some_and(|place| place < own.len()));
            is_kept.then(|| self.edges.iter().map(image).collect())
        });
        images.collect()
    }
}

/// The nodes in the figure's box and its margin, in order.
fn room(layout: &Layout) -> Vec<Node> {
    let lattice = layout.lattice;
    let own = layout.matches.iter().flat_map(|edge| edge.0).map(|node| lattice.point(node));
    let room = Bounds::around(own).grown(f64::from(MARGIN) + NOISE);
    let corners =
        [room.min, room.max, Point::new(room.min.x, room.max.y), Point::new(room.max.x, room.min.y)];
    let steps =
        Bounds::around(corners.map(|corner| lattice.coordinates(corner)).map(|[x, y]| Point::new(x, y)));
    let range = |low: f64, high: f64| low.floor() as i32..=high.ceil() as i32;
    let nodes =
        range(steps.min.x, steps.max.x).flat_map(|a| range(steps.min.y, steps.max.y).map(move |b| [a, b]));
    nodes.filter(|&node| room.depth(lattice.point(node)) >= 0.0).collect()
}
