//! Finds the lattice that a figure lies on, and cuts its runs into matches.

use std::collections::{BTreeSet, HashMap};

use super::lattice::{Edge, Lattice, Node, minus};
use super::{MatchError, Task};
use crate::count::Shape;
use crate::figure::Figure;
use crate::geometry::{Bounds, Point, Segment};
use crate::stats::{SortByNumber, whole_within};

/// A full grid of 21 × 21 has nearly this many. With more, even removing one takes all the usual effort.
const MAX_MATCHES: usize = 1_000;
/// The most matches across a figure. The shapes that could be made grow with the cube of it.
const MAX_SPAN: usize = 40;
/// The most matches in the shortest side. More find a lattice under any figure; fewer miss a 5 × 6 frame.
const MOST_IN_A_SIDE: u32 = 6;

// How far a point may be from its node, in matches.
/// In a figure file. Less refuses a triangle that is 0.87 high; more takes oblongs for squares.
const ROUNDED: f64 = 0.015;
/// A corner in a picture.
const MEASURED_CORNER: f64 = 0.04;
/// A loose end in a picture, which a match's head may lengthen.
const MEASURED_END: f64 = 0.25;

/// A figure as matches.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) lattice: Lattice,
    /// In order.
    pub(super) matches: Vec<Edge>,
    frame: Frame,
    /// Where the figure itself has some of the nodes.
    known: HashMap<Node, Point>,
}

/// Where a lattice lies in a figure.
#[derive(Clone, Copy, Debug)]
struct Frame {
    origin: Point,
    /// One match in the first direction.
    step: Point,
}

impl Frame {
    fn coordinates(self, lattice: Lattice, point: Point) -> [f64; 2] {
        let way = point - self.origin;
        lattice.coordinates(Point::new(self.step.dot(way), self.step.cross(way)) / self.step.dot(self.step))
    }

    /// The node at `point`, unless that is more than `slack` matches from any.
    fn node(self, lattice: Lattice, point: Point, slack: f64) -> Option<Node> {
        let [across, down] = self.coordinates(lattice, point).map(|steps| whole_within(steps, slack));
        Some([across? as i32, down? as i32])
    }

    /// With the length of a match corrected by ever farther `corners`.
    fn fitted(self, lattice: Lattice, corners: &[Point]) -> Self {
        let mut reaches =
            Vec::from_iter(corners.iter().flat_map(|&p| self.coordinates(lattice, p)).map(f64::abs));
        reaches.sort_by(f64::total_cmp);
        let scale = reaches.iter().fold(1.0, |scale: f64, reach| match (reach / scale).round() {
            0.0 => scale,
            steps => reach / steps,
        });
        Self { step: self.step * scale, ..self }
    }
}

impl Layout {
    /// `is_measured` says that the figure was read in a picture.
    pub fn of(figure: &Figure, task: Task, is_measured: bool) -> Result<Self, MatchError> {
        let too_many = MatchError::TooLarge { part: "matches", limit: MAX_MATCHES };
        if figure.runs().len().max(figure.corners().len()) > MAX_MATCHES {
            return Err(too_many);
        }
        let mut lattices = [Lattice::Square, Lattice::Triangular];
        // A figure with one direction lies on both.
        lattices.sort_by_number(|lattice| lattice.shape() != task.shape.unwrap_or(Shape::Square));
        let fit = |lattice| {
            frames(figure, lattice)
                .find(|&frame| fits(figure, lattice, frame, is_measured))
                .zip(Some(lattice))
        };
        let found = lattices.into_iter().find_map(fit).filter(|_| figure.circles().is_empty());
        let (mut frame, lattice) = found.ok_or(MatchError::NoLattice)?;
        if let Some(wanted) = task.shape.filter(|&wanted| wanted != lattice.shape()) {
            return Err(MatchError::WrongShape { wanted, lattice: lattice.shape() });
        }

        // A typed grid, or a file that lists its matches one by one, says how long they are.
        let listed = whole_within(frame.step.length() / figure.stick(), ROUNDED);
        let parts = listed.filter(|_| task.split <= 1 && !is_measured).unwrap_or(task.split as f64);
        frame.step = frame.step / parts.max(1.0);
        let span = Bounds::around(figure.extremes()).longer_side() / frame.step.length();
        if span.round() > MAX_SPAN as f64 {
            return Err(MatchError::TooLarge { part: "matches from side to side", limit: MAX_SPAN });
        }

        let node = |point| frame.coordinates(lattice, point).map(|steps| steps.round() as i32);
        let edges = figure.runs().iter().flat_map(|run| Edge::between(node(run.from), node(run.to)));
        let matches = Vec::from_iter(BTreeSet::from_iter(edges));
        let exact_points = figure.extremes().filter(|_| !is_measured && figure.dots().is_empty());
        let known =
            figure.corners().iter().copied().chain(exact_points).map(|point| (node(point), point)).collect();
        if matches.len() > MAX_MATCHES { Err(too_many) } else { Ok(Self { lattice, matches, frame, known }) }
    }

    /// Whether the two have the same matches, wherever their lattices start.
    pub fn is_like(&self, other: &Self) -> bool {
        let from_the_first = |layout: &Self| {
            Vec::from_iter(
                layout.matches.iter().map(|edge| edge.map(|node| minus(node, layout.matches[0].0[0]))),
            )
        };
        self.lattice == other.lattice && from_the_first(self) == from_the_first(other)
    }

    /// Where a node lies in the figure.
    pub(super) fn point(&self, node: Node) -> Point {
        let (Frame { origin, step }, Point { x, y }) = (self.frame, self.lattice.point(node));
        self.known.get(&node).copied().unwrap_or(origin + step * x + step.turned() * y)
    }
}

/// The ways in which the lattice might lie, with the longest matches first.
fn frames(figure: &Figure, lattice: Lattice) -> impl Iterator<Item = Frame> {
    let (sides, corners) = (figure.sides(), figure.corners());
    let is_corner =
        |end: Point| corners.iter().any(|corner| corner.distance(end) <= 2.0 * figure.tolerance());
    let shortest = |sides: &mut dyn Iterator<Item = &Segment>| sides.map(Segment::length).reduce(f64::min);
    let side = shortest(&mut sides.iter().filter(|side| is_corner(side.from) && is_corner(side.to)));
    let side = side.or_else(|| shortest(&mut figure.runs().iter()));
    let longest = figure.runs().iter().max_by(|a, b| a.length().total_cmp(&b.length()));
    longest.zip(side).into_iter().flat_map(move |(run, side)| {
        let (origin, heading) = (corners.first().copied().unwrap_or(run.from), most_upright(lattice, run));
        let frame = move |parts| Frame { origin, step: heading * (side / f64::from(parts)) };
        (1..=MOST_IN_A_SIDE).map(move |parts| frame(parts).fitted(lattice, corners))
    })
}

/// Of the directions of a lattice that has this run, the nearest to an axis. The figure's box is taken along it.
fn most_upright(lattice: Lattice, run: &Segment) -> Point {
    let along = (run.to - run.from).unit();
    let turned = lattice
        .steps()
        .iter()
        .map(|&step| lattice.point(step))
        .map(|by| along * by.x + along.turned() * by.y);
    let tilt = |heading: &Point| heading.x.abs().min(heading.y.abs());
    turned.min_by(|a, b| tilt(a).total_cmp(&tilt(b))).unwrap_or(along)
}

/// Whether every corner and end is at a node, and every run follows the lattice.
fn fits(figure: &Figure, lattice: Lattice, frame: Frame, is_measured: bool) -> bool {
    let (corner_slack, end_slack) =
        if is_measured { (MEASURED_CORNER, MEASURED_END) } else { (ROUNDED, ROUNDED) };
    let follows = |run: &Segment| {
        let ends = frame.node(lattice, run.from, end_slack).zip(frame.node(lattice, run.to, end_slack));
        ends.is_some_and(|(from, to)| {
            let [a, b] = [0, 1].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
            [a, b] != [0, 0] && lattice.steps().iter().any(|&[x, y]| a * i64::from(y) == b * i64::from(x))
        })
    };
    figure.corners().iter().all(|&corner| frame.node(lattice, corner, corner_slack).is_some())
        && figure.runs().iter().all(follows)
}
