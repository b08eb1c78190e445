//! Checks that a new figure makes a fair and tidy puzzle, and recognises figures that have been made before.

use std::collections::BTreeSet;

use super::design::RoundedPoint;
use super::order::Target;
use gridcount_figure::Figure;
use gridcount_figure::count::{Part, Shape, Tally, count};
use gridcount_figure::geometry::{Bounds, Point, Segment};

/// Lengths that differ by less than this, in cells, are equal. A higher value hides real differences; a lower one
/// mistakes floating-point error for one.
const EPSILON: f64 = 1e-6;
/// Smallest distance from a corner to a line that misses it, as a share of the figure's size. A higher value rejects
/// fine figures; a lower one allows lines that seem to meet and do not.
const MIN_CLEARANCE: f64 = 1.0 / 30.0;
/// Smallest ratio of an oblong's sides, unless they differ by a whole cell. A higher value rejects 1½ × 2, which is
/// plainly not a square; a lower one allows 2 × 2½, which looks like one.
const MIN_OBLONG_RATIO: f64 = 1.3;
/// Smallest answer for which the shapes must be of several sizes. A higher value allows puzzles with nothing to
/// overlook; a lower one makes the smallest answers hard to reach.
const MIN_VARIED_ANSWER: u64 = 4;

/// Whether the figure meets the rules in `docs/making.md` for a puzzle with this target.
pub(super) fn is_acceptable(figure: &Figure, target: Target) -> bool {
    let closed_shape = match target.shape {
        Shape::Square | Shape::Rectangle => Shape::Rectangle,
        Shape::Triangle => Shape::Triangle,
        _ => Shape::Region,
    };
    let (sides, counts) = (figure.sides(), count(figure, &[target.shape, closed_shape]));
    let outlines =
        counts.get(closed_shape).into_iter().flat_map(Tally::outlines).flat_map(|outline| outline.parts);
    let polygons = Vec::from_iter(
        outlines.filter_map(|part| if let Part::Polygon(corners) = part { Some(corners) } else { None }),
    );
    let is_about_regions = closed_shape == Shape::Region;
    let has_varied_sizes =
        target.answer < MIN_VARIED_ANSWER || is_about_regions || counts.tallies()[0].sizes().len() > 1;
    let has_near_square = || !is_about_regions && polygons.iter().any(|corners| is_near_square(corners));
    let is_used = |side: &Segment| polygons.iter().any(|corners| is_on_outline(side.middle(), corners));
    has_varied_sizes
        && is_connected(&sides)
        && has_clearance(figure)
        && !has_near_square()
        && sides.iter().all(is_used)
}

fn is_connected(sides: &[Segment]) -> bool {
    let mut unreached: Vec<_> = sides.iter().map(RoundedPoint::of_line).collect();
    let mut reached = BTreeSet::from_iter(unreached.pop().into_iter().flatten());
    while let Some(next) = unreached.iter().position(|ends| ends.iter().any(|end| reached.contains(end))) {
        reached.extend(unreached.swap_remove(next));
    }
    unreached.is_empty()
}

/// Whether every line either passes through a corner or stays well clear of it.
fn has_clearance(figure: &Figure) -> bool {
    let too_near = EPSILON..MIN_CLEARANCE * Bounds::around(figure.extreme_points()).longer_side();
    figure
        .corners()
        .iter()
        .all(|&corner| figure.runs().iter().all(|run| !too_near.contains(&run.distance(corner))))
}

fn is_near_square(corners: &[Point]) -> bool {
    let [a, b, c, _] = *corners else { return false };
    let (first, second) = (a.distance(b), b.distance(c));
    (EPSILON..1.0 - EPSILON).contains(&(first - second).abs())
        && first.max(second) < MIN_OBLONG_RATIO * first.min(second)
}

fn is_on_outline(point: Point, corners: &[Point]) -> bool {
    let mut sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.any(|(&from, &to)| Segment::new(from, to).distance(point) < EPSILON)
}

/// A key that stays the same when a figure is turned, mirrored, moved or scaled. It holds the distances of each run's
/// ends from the figure's centre.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Fingerprint(Vec<RoundedPoint>);

impl Fingerprint {
    pub fn of(figure: &Figure) -> Self {
        let runs = figure.runs();
        let centre = runs.iter().fold(Point::default(), |sum, run| sum + run.middle()) / runs.len() as f64;
        // The irrational factor keeps simple fractions away from the boundaries of rounding.
        let size = runs.iter().map(Segment::length).fold(0.0, f64::max) * std::f64::consts::E;
        let distances = |run: &Segment| {
            let (from, to) = (run.from.distance(centre) / size, run.to.distance(centre) / size);
            RoundedPoint::of(Point::new(from.min(to), from.max(to)))
        };
        let mut all: Vec<_> = runs.iter().map(distances).collect();
        all.sort_unstable();
        Self(all)
    }
}
