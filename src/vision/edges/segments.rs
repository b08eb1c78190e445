//! Groups centre-line points into straight segments.
//!
//! A Hough transform gives a starting point and a direction. Points are collected along that line, which is
//! refitted and extended until it stops growing. Each result is measured and returned as an [`EdgeLine`].

use super::pairing::LinePoint;
use super::{EdgeLine, Sample};
use crate::vision::hough::HoughAccumulator;
use crate::vision::pixel_index::PixelIndex;
use gridcount_figure::geometry::{Axis, Point, Segment};
use gridcount_figure::stats::{SortByNumber, mean, median};

/// Largest distance of a point from its line, in detector pixels. A higher value makes lines of curves; a lower one
/// breaks a line that is drawn in steps.
const MAX_OFFSET_PX: f64 = 1.1;
/// Sine of the largest angle between a point's direction and its line's. A higher value takes points from crossing
/// lines; a lower one breaks ragged lines.
const MAX_ANGLE_SINE: f64 = 0.35;
/// Longest gap within an unbroken interval, in detector pixels. A higher value hides real gaps; a lower one breaks
/// a line at every missed point.
const MAX_INTERVAL_GAP_PX: f64 = 3.0;
/// Smallest number of points in an unbroken interval. A higher value loses dotted lines; a lower one lets chance
/// points extend a line into its neighbours.
const MIN_INTERVAL_POINTS: usize = 3;
/// Smallest number of points in a line. A higher value loses tiny squares; a lower one keeps every letter's
/// strokes.
const MIN_LINE_POINTS: usize = 6;
/// Distance that a line is followed each way before its first fit, in detector pixels. A higher value drifts off
/// the line, whose direction is known only to a degree or two; a lower one finds too few points to fit.
const FIRST_REACH_PX: f64 = 16.0;
/// Factor by which the distance followed grows after each fit. A higher value outruns the fit's accuracy; a lower
/// one needs more rounds.
const REACH_GROWTH: f64 = 4.0;
/// Side of the blocks in which clutter is counted, as a multiple of the widest stroke. A higher value counts
/// neighbouring sides as clutter; a lower one misses the other strokes of a letter.
const CLUTTER_BLOCK_SIZE: f64 = 0.7;
/// Largest number of pixels whose neighbours are gathered before any is tested. It affects only the speed.
const BATCH_STEPS: usize = 16;

/// Finds all the lines among `points`. Each continues through gaps as long as the widest stroke, so that it joins
/// dashes and passes crossings.
pub fn find(points: PixelIndex<LinePoint>, size: [usize; 2], max_width: f64) -> Vec<EdgeLine> {
    let votes =
        HoughAccumulator::cast(points.items.iter().map(|p| Axis { origin: p.at, along: p.along }), size);
    let density = Density::new(&points.items, size, CLUTTER_BLOCK_SIZE * max_width);
    let count = points.items.len();
    let mut follower = Follower { points, max_gap: max_width + MAX_INTERVAL_GAP_PX };
    let (mut lines, mut is_tried) = (Vec::new(), vec![false; count]);
    for seed in votes.seeds() {
        if is_tried[seed.point] {
            continue;
        }
        let members =
            follower.follow(Axis { origin: follower.points.items[seed.point].at, along: seed.along });
        members.iter().for_each(|&index| is_tried[index] = true);
        if members.len() < MIN_LINE_POINTS {
            continue;
        }
        let own: Vec<_> = members.iter().map(|&index| follower.points.items[index]).collect();
        if let Some(line) = fit(&own, &density) {
            own.iter().for_each(|point| follower.points.vacate(point.at));
            lines.push(line);
        }
    }
    lines
}

/// Collects the points along a line, from those that no earlier line has taken.
struct Follower {
    /// The points. Those that a line has taken can no longer be looked up by pixel.
    points: PixelIndex<LinePoint>,
    /// The longest gap that a line continues through, in detector pixels.
    max_gap: f64,
}

impl Follower {
    /// The indices of the points on the line that starts along `axis`.
    fn follow(&self, mut axis: Axis) -> Vec<usize> {
        let seed = axis.origin;
        let mut reach = FIRST_REACH_PX;
        let mut members = Vec::new();
        loop {
            let before = members.len();
            members.clear();
            self.walk(axis, reach, &mut members);
            self.walk(Axis { along: -axis.along, ..axis }, reach, &mut members);
            members.sort_unstable();
            members.dedup();
            if members.len() <= before || members.len() < MIN_LINE_POINTS {
                return members;
            }
            let places: Vec<_> = members.iter().map(|&index| self.points.items[index].at).collect();
            let fitted = Axis::through(&places);
            axis = Axis { origin: fitted.global(Point::new(fitted.local(seed).x, 0.0)), ..fitted };
            reach *= REACH_GROWTH;
        }
    }

    /// Adds the free points along `axis` to `members`, up to `reach` or the first long gap.
    fn walk(&self, axis: Axis, reach: f64, members: &mut Vec<usize>) {
        let is_horizontal = axis.along.x.abs() > axis.along.y.abs();
        let step = axis.along.x.abs().max(axis.along.y.abs()).recip();
        let (mut distance, mut last_found) = (0.0, 0.0);
        let goes_on =
            |distance: f64, last_found: f64| distance < reach && distance - last_found < self.max_gap;
        let (mut slots, mut distances) = ([0; 5 * BATCH_STEPS], [0.0; 5 * BATCH_STEPS]);
        // Which pixels have a point, and which points are on the line, cannot be predicted. So both lists are packed
        // without branches, for several steps at a time.
        while goes_on(distance, last_found) {
            let mut near_count = 0;
            for _ in 0..BATCH_STEPS {
                for slot in self.points.slots_beside(axis.origin + axis.along * distance, is_horizontal) {
                    (slots[near_count], distances[near_count]) = (slot, distance);
                    near_count += usize::from(slot != 0);
                }
                distance += step;
                if !goes_on(distance, last_found) {
                    break;
                }
            }
            let mut found_count = 0;
            for k in 0..near_count {
                let point = &self.points.items[slots[k] as usize - 1];
                let is_on_line = (axis.local(point.at).y.abs() < MAX_OFFSET_PX)
                    & (axis.along.cross(point.along).abs() < MAX_ANGLE_SINE);
                (slots[found_count], distances[found_count]) = (slots[k], distances[k]);
                found_count += usize::from(is_on_line);
            }
            members.extend(slots[..found_count].iter().map(|&slot| slot as usize - 1));
            last_found = distances[..found_count].last().copied().unwrap_or(last_found);
        }
    }
}

/// Fits and measures the line through `points`. Returns `None` if too few of them lie in unbroken intervals.
fn fit(points: &[LinePoint], density: &Density) -> Option<EdgeLine> {
    let through = |points: &[LinePoint]| Axis::through(&points.iter().map(|p| p.at).collect::<Vec<_>>());
    let rough = through(points);
    let mut sorted = points.to_vec();
    sorted.sort_by_number(|point| rough.local(point.at).x);
    let intervals: Vec<_> = sorted
        .chunk_by(|a, b| a.at.distance(b.at) <= MAX_INTERVAL_GAP_PX)
        .filter(|stretch| stretch.len() >= MIN_INTERVAL_POINTS)
        .collect();
    let points = intervals.concat();
    if points.len() < MIN_LINE_POINTS {
        return None;
    }

    let axis = through(&points);
    let ends = |points: &[LinePoint]| [0, points.len() - 1].map(|k| axis.local(points[k].at).x);
    let [start, end] = ends(&points);
    let fraction = |position: f64| (position - start) / (end - start);
    let slope = |half: &[LinePoint]| {
        mean(half.iter().map(|p| axis.along.cross(p.along) * axis.along.dot(p.along).signum()))
    };
    let (first_half, second_half) = points.split_at(points.len() / 2);
    let width = median(points.iter().map(|p| p.width));
    let sample = |p: &LinePoint| Sample {
        fraction: fraction(axis.local(p.at).x) as f32,
        contrast: p.contrast,
        width: p.width as f32,
    };
    Some(EdgeLine {
        segment: Segment::new(axis.global(Point::new(start, 0.0)), axis.global(Point::new(end, 0.0))),
        intervals: intervals.iter().map(|part| ends(part).map(fraction)).collect(),
        width,
        width_spread: mean(points.iter().map(|p| (p.width - width).abs())) / (width + 1.0),
        border_fraction: mean(points.iter().map(|p| f64::from(p.width == 0.0))),
        samples: points.iter().map(sample).collect(),
        pixel: 1.0,
        scatter: mean(points.iter().map(|p| axis.local(p.at).y.powi(2))).sqrt(),
        turn: (slope(first_half) - slope(second_half)).abs(),
        clutter: (mean(points.iter().map(|p| density.around(p.at))) - 1.0).max(0.0),
    })
}

/// The number of points in each block of a picture.
struct Density {
    counts: Vec<u16>,
    columns: usize,
    /// The side of a block, in pixels.
    block: f64,
}

impl Density {
    fn new(points: &[LinePoint], size: [usize; 2], block: f64) -> Self {
        let [columns, rows] = size.map(|side| (side as f64 / block) as usize + 3);
        let mut density = Self { counts: vec![0; columns * rows], columns, block };
        for point in points {
            let index = density.index(point.at);
            density.counts[index] = density.counts[index].saturating_add(1);
        }
        density
    }

    /// The index of the block that contains `p`. The blocks are padded with an empty one on every side.
    fn index(&self, p: Point) -> usize {
        ((p.y / self.block) as usize + 1) * self.columns + (p.x / self.block) as usize + 1
    }

    /// The points in the nine blocks around `p`, as a multiple of those that one line through them would have.
    fn around(&self, p: Point) -> f64 {
        let middle = self.index(p);
        let rows = [middle - self.columns, middle, middle + self.columns];
        let count: u32 =
            rows.iter().flat_map(|&at| &self.counts[at - 1..=at + 1]).map(|&n| u32::from(n)).sum();
        f64::from(count) / (3.0 * self.block)
    }
}
