//! Finds where runs meet, and gives all the runs through one point the same corner.
//!
//! Each run is tested against the runs of every later direction, of which a binary search on their offsets picks those
//! within reach. Its intersections are then sorted along it, and those that coincide become one corner.

use super::runs::{offset, vector};
use super::{Crossing, Direction, FigureError};
use crate::geometry::{Point, Segment};
use crate::stats::SortByNumber;

/// Most pairs of runs that meet. A 2,200 × 2,200 grid has nearly this many, and needs about 200 MB. A higher value
/// allows more memory use; a lower one refuses that grid.
const MAX_CROSSINGS: usize = 5_000_000;
/// Most pairs of runs that are tested, which takes a few seconds. A higher value lets tens of thousands of lines in
/// different directions run for longer; a lower one refuses them sooner.
const MAX_PAIRS: usize = 400_000_000;
/// Cap on how uncertain a shallow crossing's position along a run is, in tolerances. A higher value lets one such
/// crossing swallow its neighbours; a lower one splits the apex of a fan with rounded coordinates.
const MAX_UNCERTAINTY: f64 = 20.0;

/// The crossings of each run, and the corners that they refer to.
pub(super) fn find(
    runs: &[Segment],
    directions: &[Direction],
    tolerance: f64,
) -> Result<(Vec<Vec<Crossing>>, Vec<Point>), FigureError> {
    let offset_indices: Vec<_> = directions.iter().map(|d| OffsetIndex::new(d, runs, tolerance)).collect();
    let mut crossings = vec![Vec::<Crossing>::new(); runs.len()];
    let mut corners = Vec::new();
    let (mut pairs_tested, mut crossing_count) = (0, 0);

    for (family, direction) in directions.iter().enumerate() {
        for index in direction.runs.clone() {
            let run = &runs[index];
            let hit = |other: usize, at: Point, corner| {
                let sine = direction.along.cross(vector(&runs[other]).unit()).abs();
                let uncertainty = tolerance * sine.recip().min(MAX_UNCERTAINTY);
                Intersection { other, at, corner, position: direction.along.dot(at), uncertainty }
            };
            // Earlier runs have already recorded where they meet this one.
            let mut hits: Vec<_> = (crossings[index].iter())
                .map(|c| hit(c.run as usize, corners[c.corner as usize], Some(c.corner)))
                .collect();
            for offset_index in &offset_indices[family + 1..] {
                let others = offset_index.within_reach_of(run);
                pairs_tested += 1 + others.len();
                hits.extend(others.filter_map(|other| {
                    intersection(run, &runs[other], tolerance).map(|at| hit(other, at, None))
                }));
            }
            crossing_count += hits.len() - crossings[index].len();
            if crossing_count > MAX_CROSSINGS {
                return Err(FigureError::TooLarge { part: "crossing", limit: MAX_CROSSINGS });
            }
            if pairs_tested > MAX_PAIRS {
                return Err(FigureError::TooLarge { part: "possible crossing", limit: MAX_PAIRS });
            }
            for crossing in new_crossings(hits, &mut corners) {
                crossings[index].push(crossing);
                crossings[crossing.run as usize].push(Crossing { run: index as u32, ..crossing });
            }
        }
    }
    Ok((crossings, corners))
}

/// A crossing as seen from one of its runs.
struct Intersection {
    other: usize,
    at: Point,
    /// Known if the other run came first.
    corner: Option<u32>,
    /// The distance along the run.
    position: f64,
    /// How far `position` may be out, in the figure's unit.
    uncertainty: f64,
}

/// Assigns a corner to each intersection that lacks one, adding corners as needed, and returns those crossings.
fn new_crossings(mut hits: Vec<Intersection>, corners: &mut Vec<Point>) -> Vec<Crossing> {
    hits.sort_by_number(|hit| hit.position);
    let mut crossings = Vec::new();
    for coincident in hits.chunk_by(|a, b| b.position - a.position <= a.uncertainty.max(b.uncertainty)) {
        let corner = coincident.iter().find_map(|hit| hit.corner).unwrap_or_else(|| {
            let most_precise = coincident.iter().min_by(|a, b| a.uncertainty.total_cmp(&b.uncertainty));
            corners.extend(most_precise.map(|hit| hit.at));
            corners.len() as u32 - 1
        });
        let new = coincident.iter().filter(|hit| hit.corner.is_none());
        crossings.extend(new.map(|hit| Crossing { run: hit.other as u32, corner }));
    }
    crossings.sort_by_number(|crossing| crossing.run);
    crossings
}

/// The runs of one direction, searchable by their perpendicular offset.
struct OffsetIndex<'a> {
    direction: &'a Direction,
    offsets: Vec<f64>,
    /// How far any point of a run strays from that run's offset.
    margin: f64,
}

impl<'a> OffsetIndex<'a> {
    fn new(direction: &'a Direction, runs: &[Segment], tolerance: f64) -> Self {
        let runs = &runs[direction.runs.clone()];
        let skew = runs.iter().map(|run| direction.offset(vector(run)).abs()).fold(0.0, f64::max);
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
fn intersection(a: &Segment, b: &Segment, tolerance: f64) -> Option<Point> {
    let along = vector(a).unit();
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
