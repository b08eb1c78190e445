//! Sorts segments by direction and joins those that continue each other into whole runs.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use rayon::prelude::*;

use super::Direction;
use crate::geometry::{Point, Segment};
use crate::stats::SortByNumber;

/// The whole runs in the figure's order, and the directions that they fall into.
pub(super) fn join(segments: &[Segment], tolerance: f64) -> (Vec<Segment>, Vec<Direction>) {
    let drawn = segments.iter().copied().filter(|segment| step(segment).length() > tolerance);
    let joined =
        families(drawn.collect(), tolerance).into_par_iter().flat_map_iter(|family| family.joined(tolerance));

    // Whole runs show their direction better than their parts did, so they are sorted afresh.
    let (mut runs, mut directions) = (Vec::new(), Vec::new());
    for family in families(joined.collect(), tolerance) {
        let Family { along, slack, members } = family;
        directions.push(Direction { along, slack, runs: runs.len()..runs.len() + members.len() });
        runs.extend(members);
    }
    (runs, directions)
}

/// The unit step of each direction, and the segments that go that way, from one side to the other.
pub fn parallel_families(
    segments: Vec<Segment>,
    tolerance: f64,
) -> impl Iterator<Item = (Point, Vec<Segment>)> {
    families(segments, tolerance).into_iter().map(|family| (family.along, family.members))
}

/// Parallel segments that all point the same way.
struct Family {
    along: Point,
    slack: f64,
    members: Vec<Segment>,
}

/// The segments by direction, each family sorted from one side of the figure to the other.
fn families(mut segments: Vec<Segment>, tolerance: f64) -> Vec<Family> {
    // The longest go first and found the families, because rounding turns them least.
    segments.par_sort_by(|a, b| step(b).dot(step(b)).total_cmp(&step(a).dot(step(a))));
    // Angles are not negative, so their bits sort as they do.
    let mut by_angle = BTreeMap::<u64, Family>::new();
    for segment in segments {
        let (along, slack) = (step(&segment).unit(), tolerance / step(&segment).length());
        let angle = (along.angle().rem_euclid(PI) % PI).abs().to_bits();
        let below = by_angle.range(..=angle).next_back().or(by_angle.last_key_value());
        let above = by_angle.range(angle..).next().or(by_angle.first_key_value());
        let home = (below.into_iter().chain(above))
            .map(|(&key, family)| (key, family.along.cross(along).abs(), family.slack))
            .filter(|&(_, turn, their_slack)| turn <= slack + their_slack)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(angle, |(key, ..)| key);
        by_angle.entry(home).or_insert_with(|| Family::new(along, slack)).add(segment);
    }
    by_angle.into_values().map(Family::sorted).collect()
}

impl Family {
    fn new(along: Point, slack: f64) -> Self {
        // Runs read rightwards or downwards, as they would be typed.
        let along = if along.x + along.y < 0.0 { -along } else { along };
        Self { along, slack, members: Vec::new() }
    }

    fn add(&mut self, segment: Segment) {
        let backwards = step(&segment).dot(self.along) < 0.0;
        self.members.push(if backwards { Segment::new(segment.to, segment.from) } else { segment });
    }

    fn sorted(mut self) -> Self {
        // Rounding errors cancel in the sum.
        let along = self.members.iter().fold(Point::default(), |sum, s| sum + step(s)).unit();
        self.members.par_sort_by(|a, b| offset(along, a).total_cmp(&offset(along, b)));
        Self { along, ..self }
    }

    fn joined(mut self, tolerance: f64) -> Vec<Segment> {
        let along = self.along;
        let mut runs = Vec::new();
        for line in self.members.chunk_by_mut(|a, b| offset(along, b) - offset(along, a) <= tolerance) {
            line.sort_by_number(|segment| along.dot(segment.from));
            let mut run = line[0];
            for &part in &line[1..] {
                if along.dot(part.from - run.to) > tolerance {
                    runs.push(std::mem::replace(&mut run, part));
                } else if along.dot(part.to - run.to) > 0.0 {
                    run.to = part.to;
                }
            }
            runs.push(run);
        }
        runs
    }
}

pub(super) fn step(segment: &Segment) -> Point {
    segment.to - segment.from
}

/// How far to the side of the origin the middle of a segment lies, looking `along` it.
pub(super) fn offset(along: Point, segment: &Segment) -> f64 {
    along.cross(segment.from + segment.to) / 2.0
}
