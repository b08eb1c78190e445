//! Fits a square or triangular lattice to a figure, and splits the figure's runs into matches.

use std::collections::{BTreeSet, HashMap};

use super::lattice::{Edge, Lattice, Node, minus};
use super::{MatchError, Task};
use crate::count::Shape;
use crate::figure::Figure;
use crate::geometry::{Bounds, Point, Segment};
use crate::stats::{SortByNumber, whole_within};

/// Most matches in a figure: a full 21 × 21 grid has nearly this many. With more, even removing one takes all the
/// default effort; a lower value refuses such grids.
const MAX_MATCHES: usize = 1_000;
/// Greatest width or height of a figure, in matches. The number of possible shapes grows with its cube, so a higher
/// value is slow; a lower one refuses long figures.
const MAX_SPAN: usize = 40;
/// Most matches in the figure's shortest side. A higher value finds a lattice under any figure; a lower one misses a 5
/// × 6 frame.
const MAX_MATCHES_PER_SIDE: u32 = 6;

/// Farthest that a point of a figure file may be from its node, in match lengths. A lower value refuses a triangle
/// whose height is written as 0.87; a higher one takes oblongs for squares.
const MAX_ROUNDING_ERROR: f64 = 0.015;
/// Farthest that a corner in a picture may be from its node, in match lengths. A lower value refuses matches that were
/// laid by hand; a higher one accepts sides of unequal length.
const MAX_CORNER_ERROR: f64 = 0.04;
/// Farthest that a loose end in a picture may be from its node, in match lengths. A lower value refuses a match that
/// its head lengthens; a higher one accepts lines that are not whole matches.
const MAX_END_ERROR: f64 = 0.25;

/// A figure as a set of matches on a lattice.
#[derive(Clone, Debug)]
pub struct MatchLayout {
    pub(super) lattice: Lattice,
    /// The edges that hold a match, sorted.
    pub(super) matches: Vec<Edge>,
    frame: LatticeFrame,
    /// The figure's own positions for the nodes at which it has a point.
    exact_positions: HashMap<Node, Point>,
}

/// The position, rotation and scale of a lattice in a figure.
#[derive(Clone, Copy, Debug)]
struct LatticeFrame {
    origin: Point,
    /// The vector of one match in the lattice's first direction.
    step: Point,
}

impl LatticeFrame {
    fn coordinates(self, lattice: Lattice, point: Point) -> [f64; 2] {
        let offset = point - self.origin;
        lattice.coordinates(
            Point::new(self.step.dot(offset), self.step.cross(offset)) / self.step.dot(self.step),
        )
    }

    /// The node at `point`, or `None` if none is within `tolerance` match lengths along each axis.
    fn node(self, lattice: Lattice, point: Point, tolerance: f64) -> Option<Node> {
        let [across, down] = self.coordinates(lattice, point).map(|steps| whole_within(steps, tolerance));
        Some([across? as i32, down? as i32])
    }

    /// Refines the length of a match, using the `corners` from the nearest to the farthest.
    fn fitted(self, lattice: Lattice, corners: &[Point]) -> Self {
        let mut distances: Vec<_> =
            corners.iter().flat_map(|&p| self.coordinates(lattice, p)).map(f64::abs).collect();
        distances.sort_by(f64::total_cmp);
        let scale = distances.iter().fold(1.0, |scale: f64, distance| match (distance / scale).round() {
            0.0 => scale,
            steps => distance / steps,
        });
        Self { step: self.step * scale, ..self }
    }
}

impl MatchLayout {
    /// Fits a lattice to `figure`, and splits its runs into matches. Set `is_measured` if the figure was read in a
    /// picture, which allows larger errors.
    pub fn of(figure: &Figure, task: Task, is_measured: bool) -> Result<Self, MatchError> {
        let too_many = MatchError::TooLarge { part: "matches", limit: MAX_MATCHES };
        if figure.runs().len().max(figure.corners().len()) > MAX_MATCHES {
            return Err(too_many);
        }
        let mut lattices = [Lattice::Square, Lattice::Triangular];
        // A figure with one direction lies on both.
        lattices.sort_by_number(|lattice| lattice.shape() != task.shape.unwrap_or(Shape::Square));
        let fit = |lattice| {
            candidate_frames(figure, lattice)
                .find(|&frame| fits(figure, lattice, frame, is_measured))
                .zip(Some(lattice))
        };
        let found = lattices.into_iter().find_map(fit).filter(|_| figure.circles().is_empty());
        let (mut frame, lattice) = found.ok_or(MatchError::NoLattice)?;
        if let Some(wanted) = task.shape.filter(|&wanted| wanted != lattice.shape()) {
            return Err(MatchError::WrongShape { wanted, lattice: lattice.shape() });
        }

        // A typed grid, or a file that lists its matches one by one, says how long they are.
        let listed = whole_within(frame.step.length() / figure.match_length(), MAX_ROUNDING_ERROR);
        let parts = listed.filter(|_| task.split <= 1 && !is_measured).unwrap_or(task.split as f64);
        frame.step = frame.step / parts.max(1.0);
        let span = Bounds::around(figure.extreme_points()).longer_side() / frame.step.length();
        if span.round() > MAX_SPAN as f64 {
            return Err(MatchError::TooLarge { part: "matches from side to side", limit: MAX_SPAN });
        }

        let node = |point| frame.coordinates(lattice, point).map(|steps| steps.round() as i32);
        let edges = figure.runs().iter().flat_map(|run| Edge::between(node(run.from), node(run.to)));
        let distinct_edges: BTreeSet<_> = edges.collect();
        let matches: Vec<_> = distinct_edges.into_iter().collect();
        let exact_points = figure.extreme_points().filter(|_| !is_measured && figure.dots().is_empty());
        let exact_positions =
            figure.corners().iter().copied().chain(exact_points).map(|point| (node(point), point)).collect();
        if matches.len() > MAX_MATCHES {
            Err(too_many)
        } else {
            Ok(Self { lattice, matches, frame, exact_positions })
        }
    }

    /// Whether two layouts have the same matches, apart from a translation.
    pub fn has_same_matches(&self, other: &Self) -> bool {
        let normalised = |layout: &Self| {
            layout
                .matches
                .iter()
                .map(|edge| edge.map(|node| minus(node, layout.matches[0].0[0])))
                .collect::<Vec<_>>()
        };
        self.lattice == other.lattice && normalised(self) == normalised(other)
    }

    /// Where a node lies in the figure.
    pub(super) fn point(&self, node: Node) -> Point {
        let (LatticeFrame { origin, step }, Point { x, y }) = (self.frame, self.lattice.point(node));
        self.exact_positions.get(&node).copied().unwrap_or(origin + step * x + step.perpendicular() * y)
    }
}

/// The ways in which the lattice might lie on the figure, with the longest matches first.
fn candidate_frames(figure: &Figure, lattice: Lattice) -> impl Iterator<Item = LatticeFrame> {
    let (sides, corners) = (figure.sides(), figure.corners());
    let is_corner =
        |end: Point| corners.iter().any(|corner| corner.distance(end) <= 2.0 * figure.tolerance());
    let shortest = |sides: &mut dyn Iterator<Item = &Segment>| sides.map(Segment::length).reduce(f64::min);
    let side = shortest(&mut sides.iter().filter(|side| is_corner(side.from) && is_corner(side.to)));
    let side = side.or_else(|| shortest(&mut figure.runs().iter()));
    let longest = figure.runs().iter().max_by(|a, b| a.length().total_cmp(&b.length()));
    longest.zip(side).into_iter().flat_map(move |(run, side)| {
        let (origin, heading) = (corners.first().copied().unwrap_or(run.from), most_upright(lattice, run));
        let frame = move |parts| LatticeFrame { origin, step: heading * (side / f64::from(parts)) };
        (1..=MAX_MATCHES_PER_SIDE).map(move |parts| frame(parts).fitted(lattice, corners))
    })
}

/// The direction nearest to an axis, among those of a lattice that contains `run`. The figure's bounding box is taken
/// along it.
fn most_upright(lattice: Lattice, run: &Segment) -> Point {
    let along = (run.to - run.from).unit();
    let turned = lattice
        .steps()
        .iter()
        .map(|&step| lattice.point(step))
        .map(|by| along * by.x + along.perpendicular() * by.y);
    let tilt = |heading: &Point| heading.x.abs().min(heading.y.abs());
    turned.min_by(|a, b| tilt(a).total_cmp(&tilt(b))).unwrap_or(along)
}

/// Whether every corner and end is at a node, and every run follows the lattice.
fn fits(figure: &Figure, lattice: Lattice, frame: LatticeFrame, is_measured: bool) -> bool {
    let (corner_tolerance, end_tolerance) = if is_measured {
        (MAX_CORNER_ERROR, MAX_END_ERROR)
    } else {
        (MAX_ROUNDING_ERROR, MAX_ROUNDING_ERROR)
    };
    let follows_lattice = |run: &Segment| {
        let ends =
            frame.node(lattice, run.from, end_tolerance).zip(frame.node(lattice, run.to, end_tolerance));
        ends.is_some_and(|(from, to)| {
            let [a, b] = [0, 1].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
            [a, b] != [0, 0] && lattice.steps().iter().any(|&[x, y]| a * i64::from(y) == b * i64::from(x))
        })
    };
    figure.corners().iter().all(|&corner| frame.node(lattice, corner, corner_tolerance).is_some())
        && figure.runs().iter().all(follows_lattice)
}
