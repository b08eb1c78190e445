//! Finds where runs meet, and gives runs that pass through one point the same corner.

use super::runs::{offset, step};
use super::{Crossing, Direction, FigureError};
use crate::geometry::{Point, Segment};
use crate::stats::SortByNumber;

/// Pairs of runs that meet. A 2,200 × 2,200 grid has nearly this many, and needs about 200 MB.
const MAX_CROSSINGS: usize = 5_000_000;
/// Pairs of runs examined, which takes a few seconds. It stops tens of thousands of scribbles that
/// each have their own direction, and hardly ever cross.
const MAX_PAIRS: usize = 400_000_000;
/// A crossing at a shallow angle is uncertain along the run, by up to this many tolerances. More
/// would let one such crossing swallow its neighbours; fewer would split a rounded fan's apex.
const MAX_SMEAR: f64 = 20.0;

/// The crossings of each run, and the corners that they refer to.
pub(super) fn find(
    runs: &[Segment],
    directions: &[Direction],
    tolerance: f64,
) -> Result<(Vec<Vec<Crossing>>, Vec<Point>), FigureError> {
    let bands: Vec<_> = directions.iter().map(|d| Band::new(d, runs, tolerance)).collect();
    let mut crossings = vec![Vec::<Crossing>::new(); runs.len()];
    let mut corners = Vec::new();
    let (mut pairs, mut met) = (0, 0);

    for (family, direction) in directions.iter().enumerate() {
        for index in direction.runs.clone() {
            let run = &runs[index];
            let stop = |other: usize, at: Point, corner| {
                let sine = direction.along.cross(step(&runs[other]).unit()).abs();
                let smear = tolerance * sine.recip().min(MAX_SMEAR);
                Stop { other, at, corner, position: direction.along.dot(at), smear }
            };
            // Earlier runs have already recorded where they meet this one.
            let mut stops: Vec<_> = (crossings[index].iter())
                .map(|c| stop(c.run as usize, corners[c.corner as usize], Some(c.corner)))
                .collect();
            for band in &bands[family + 1..] {
                let others = band.within_reach_of(run);
                pairs += 1 + others.len();
                stops.extend(others.filter_map(|other| {
                    meeting(run, &runs[other], tolerance).map(|at| stop(other, at, None))
                }));
            }
            met += stops.len() - crossings[index].len();
            if met > MAX_CROSSINGS {
                return Err(FigureError::TooLarge { part: "crossing", limit: MAX_CROSSINGS });
            }
            if pairs > MAX_PAIRS {
                return Err(FigureError::TooLarge { part: "near crossing", limit: MAX_PAIRS });
            }
            for crossing in new_crossings(stops, &mut corners) {
                crossings[index].push(crossing);
                crossings[crossing.run as usize].push(Crossing { run: index as u32, ..crossing });
            }
        }
    }
    Ok((crossings, corners))
}

/// A crossing as seen from one of its runs.
struct Stop {
    other: usize,
    at: Point,
    /// Known if the other run came first.
    corner: Option<u32>,
    position: f64,
    smear: f64,
}

/// Gives a corner to each stop that lacks one, adding corners as needed.
fn new_crossings(mut stops: Vec<Stop>, corners: &mut Vec<Point>) -> Vec<Crossing> {
    stops.sort_by_number(|stop| stop.position);
    let mut crossings = Vec::new();
    for together in stops.chunk_by(|a, b| b.position - a.position <= a.smear.max(b.smear)) {
        let corner = together.iter().find_map(|stop| stop.corner).unwrap_or_else(|| {
            let sharpest = together.iter().min_by(|a, b| a.smear.total_cmp(&b.smear));
            corners.extend(sharpest.map(|stop| stop.at));
            corners.len() as u32 - 1
        });
        let new = together.iter().filter(|stop| stop.corner.is_none());
        crossings.extend(new.map(|stop| Crossing { run: stop.other as u32, corner }));
    }
    crossings.sort_by_number(|crossing| crossing.run);
    crossings
}

/// One direction's runs, indexed by how far across the figure they lie.
struct Band<'a> {
    direction: &'a Direction,
    offsets: Vec<f64>,
    /// How far any point of a run strays from that run's offset.
    margin: f64,
}

impl<'a> Band<'a> {
    fn new(direction: &'a Direction, runs: &[Segment], tolerance: f64) -> Self {
        let runs = &runs[direction.runs.clone()];
        let skew = runs.iter().map(|run| direction.offset(step(run)).abs()).fold(0.0, f64::max);
        let offsets = runs.iter().map(|run| offset(direction.along, run)).collect();
        Self { direction, offsets, margin: tolerance + skew }
    }

    /// The runs whose lines `run` reaches.
    fn within_reach_of(&self, run: &Segment) -> std::ops::Range<usize> {
        let (a, b) = (self.direction.offset(run.from), self.direction.offset(run.to));
        let first_past =
            |limit: f64| self.direction.runs.start + self.offsets.partition_point(|&offset| offset < limit);
        first_past(a.min(b) - self.margin)..first_past(a.max(b) + self.margin)
    }
}

/// Where two runs cross, or where the end of one touches the other.
fn meeting(a: &Segment, b: &Segment, tolerance: f64) -> Option<Point> {
    let along = step(a).unit();
    let (from, to) = (along.cross(b.from - a.from), along.cross(b.to - a.from));
    if from.min(to) > tolerance || from.max(to) < -tolerance {
        return None;
    }
    let touch = [(a.from, b), (a.to, b), (b.from, a), (b.to, a)]
        .into_iter()
        .find(|&(end, other)| other.distance(end) <= tolerance);
    touch.map(|(end, _)| end).or_else(|| {
        let share = from / (from - to);
        let at = b.from.towards(b.to, share);
        ((0.0..=1.0).contains(&share) && a.distance(at) <= tolerance).then_some(at)
    })
}
