//! Merges segments into runs, which are whole straight lines from end to end.
//!
//! Segments are grouped by direction, and each group is sorted by perpendicular offset. Collinear segments are then
//! neighbours, and those that touch or overlap are merged.

use std::collections::BTreeMap;
use std::f64::consts::PI;

use rayon::prelude::*;

use super::Direction;
use crate::geometry::{Point, Segment};
use crate::stats::SortByNumber;

/// Merges `segments` into runs, sorted by direction and then by offset, and lists the directions.
pub(super) fn join(segments: &[Segment], tolerance: f64) -> (Vec<Segment>, Vec<Direction>) {
    let non_degenerate = segments.iter().copied().filter(|segment| vector(segment).length() > tolerance);
    let joined = families(non_degenerate.collect(), tolerance)
        .into_par_iter()
        .flat_map_iter(|family| family.joined(tolerance));

    // A run gives a more accurate direction than its parts did, so the runs are grouped again.
    let (mut runs, mut directions) = (Vec::new(), Vec::new());
    for family in families(joined.collect(), tolerance) {
        let Family { along, angle_tolerance, members } = family;
        directions.push(Direction { along, angle_tolerance, runs: runs.len()..runs.len() + members.len() });
        runs.extend(members);
    }
    (runs, directions)
}

/// Groups `segments` by direction. Gives each group's unit vector, and its members sorted by offset.
pub(crate) fn parallel_families(
    segments: Vec<Segment>,
    tolerance: f64,
) -> impl Iterator<Item = (Point, Vec<Segment>)> {
    families(segments, tolerance).into_iter().map(|family| (family.along, family.members))
}

/// Parallel segments that all point the same way.
struct Family {
    along: Point,
    /// How far rounding may have rotated `along`, in radians.
    angle_tolerance: f64,
    members: Vec<Segment>,
}

/// The segments by direction, each family sorted from one side of the figure to the other.
fn families(mut segments: Vec<Segment>, tolerance: f64) -> Vec<Family> {
    // The longest segments start the families, because rounding affects their direction least.
    segments.par_sort_by(|a, b| vector(b).dot(vector(b)).total_cmp(&vector(a).dot(vector(a))));
    // Angles are not negative, so their bits sort as they do.
    let mut by_angle = BTreeMap::<u64, Family>::new();
    for segment in segments {
        let (along, angle_tolerance) = (vector(&segment).unit(), tolerance / vector(&segment).length());
        let angle = (along.angle().rem_euclid(PI) % PI).abs().to_bits();
        let below = by_angle.range(..=angle).next_back().or(by_angle.last_key_value());
        let above = by_angle.range(angle..).next().or(by_angle.first_key_value());
        let family_key = (below.into_iter().chain(above))
            .map(|(&key, family)| (key, family.along.cross(along).abs(), family.angle_tolerance))
            .filter(|&(_, sine, family_tolerance)| sine <= angle_tolerance + family_tolerance)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(angle, |(key, ..)| key);
        by_angle.entry(family_key).or_insert_with(|| Family::new(along, angle_tolerance)).add(segment);
    }
    by_angle.into_values().map(Family::sorted).collect()
}

impl Family {
    fn new(along: Point, angle_tolerance: f64) -> Self {
        // Runs read rightwards or downwards, as they would be typed.
        let along = if along.x + along.y < 0.0 { -along } else { along };
        Self { along, angle_tolerance, members: Vec::new() }
    }

    fn add(&mut self, segment: Segment) {
        let backwards = vector(&segment).dot(self.along) < 0.0;
        self.members.push(if backwards { Segment::new(segment.to, segment.from) } else { segment });
    }

    fn sorted(mut self) -> Self {
        // Rounding errors cancel in the sum.
        let along = self.members.iter().fold(Point::default(), |sum, s| sum + vector(s)).unit();
        self.members.par_sort_by(|a, b| offset(along, a).total_cmp(&offset(along, b)));
        Self { along, ..self }
    }

    /// Merges the members that are collinear and that touch or overlap.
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

/// The vector from a segment's start to its end.
pub(super) fn vector(segment: &Segment) -> Point {
    segment.to - segment.from
}

/// The signed distance of a segment's midpoint from the line through the origin in the direction `along`.
pub(super) fn offset(along: Point, segment: &Segment) -> f64 {
    along.cross(segment.from + segment.to) / 2.0
}
