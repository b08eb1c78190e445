//! Whether a figure looks deliberate, and whether it is like another.

use std::collections::BTreeSet;

use super::design::Place;
use super::order::Aim;
use gridcount_figure::Figure;
use gridcount_figure::count::{Part, Shape, Tally, count};
use gridcount_figure::geometry::{Bounds, Point, Segment};

/// Lengths closer than this are equal, in cells.
const NOISE: f64 = 1e-6;
/// The least room between a corner and a line that misses it, as a share of the figure's size.
const LEAST_ROOM: f64 = 1.0 / 30.0;
/// An oblong is a near-square if its sides differ by less than a cell and by less than this ratio. Less lets in
/// 2 × 2½; more refuses 1½ × 2, which is plainly no square.
const NEAR_SQUARE: f64 = 1.3;
/// From this answer on, the shapes must be of several sizes, or there is nothing to overlook.
const VARIED_FROM: u64 = 4;

pub(super) fn approves(figure: &Figure, aim: Aim) -> bool {
    let closed = match aim.shape {
        Shape::Square | Shape::Rectangle => Shape::Rectangle,
        Shape::Triangle => Shape::Triangle,
        _ => Shape::Region,
    };
    let (sides, counts) = (figure.sides(), count(figure, &[aim.shape, closed]));
    let outlines = counts.get(closed).into_iter().flat_map(Tally::outlines).flat_map(|outline| outline.parts);
    let polygons = Vec::from_iter(
        outlines.filter_map(|part| if let Part::Polygon(corners) = part { Some(corners) } else { None }),
    );
    (aim.answer < VARIED_FROM || closed == Shape::Region || counts.tallies()[0].sizes().len() > 1)
        && is_connected(&sides)
        && has_room(figure)
        && !polygons.iter().filter(|_| closed != Shape::Region).any(|corners| is_near_square(corners))
        && sides.iter().all(|side| polygons.iter().any(|corners| is_on(side.middle(), corners)))
}

fn is_connected(sides: &[Segment]) -> bool {
    let mut apart = Vec::from_iter(sides.iter().map(Place::of_line));
    let mut reached = BTreeSet::from_iter(apart.pop().into_iter().flatten());
    while let Some(next) = apart.iter().position(|ends| ends.iter().any(|end| reached.contains(end))) {
        reached.extend(apart.swap_remove(next));
    }
    apart.is_empty()
}

fn has_room(figure: &Figure) -> bool {
    let too_near = NOISE..LEAST_ROOM * Bounds::around(figure.extremes()).longer_side();
    figure
        .corners()
        .iter()
        .all(|&corner| figure.runs().iter().all(|run| !too_near.contains(&run.distance(corner))))
}

fn is_near_square(corners: &[Point]) -> bool {
    let [a, b, c, _] = *corners else { return false };
    let (first, second) = (a.distance(b), b.distance(c));
    (NOISE..1.0 - NOISE).contains(&(first - second).abs())
        && first.max(second) < NEAR_SQUARE * first.min(second)
}

fn is_on(point: Point, corners: &[Point]) -> bool {
    let mut sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.any(|(&from, &to)| Segment::new(from, to).distance(point) < NOISE)
}

/// What stays the same when a figure is turned, mirrored, moved or scaled: how far each run's ends are from its middle.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Likeness(Vec<Place>);

impl Likeness {
    pub fn of(figure: &Figure) -> Self {
        let runs = figure.runs();
        let centre = runs.iter().fold(Point::default(), |sum, run| sum + run.middle()) / runs.len() as f64;
        // The odd factor keeps simple fractions from falling just where rounding tips.
        let size = runs.iter().map(Segment::length).fold(0.0, f64::max) * std::f64::consts::E;
        let reaches = |run: &Segment| {
            let (from, to) = (run.from.distance(centre) / size, run.to.distance(centre) / size);
            Place::of(Point::new(from.min(to), from.max(to)))
        };
        let mut all = Vec::from_iter(runs.iter().map(reaches));
        all.sort_unstable();
        Self(all)
    }
}
