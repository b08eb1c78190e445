//! Straight segments through the points. Hough votes say where to start and which way to go.

use super::EdgeLine;
use super::pairing::LinePoint;
use crate::vision::trace::PixelMap;
use crate::vision::trace::hough::Votes;
use gridcount_figure::geometry::{Axis, Point, Segment};
use gridcount_figure::stats::{SortByNumber, mean, median};

/// How far a point may lie beside its line, in pixels. A lower value breaks a line that is drawn in steps; a higher
/// one makes lines of curves.
const MAX_OFFSET_PX: f64 = 1.1;
/// The sine of the largest angle between a point's direction and its line's.
const MAX_SKEW: f64 = 0.35;
/// The longest gap in an unbroken stretch, in pixels.
const MAX_NICK_PX: f64 = 3.0;
/// The fewest points in a stretch. Fewer are chance, and would lengthen a line into its neighbours.
const MIN_STRETCH_POINTS: usize = 3;
/// The fewest points in a line. A higher value loses tiny squares; a lower one keeps every letter's strokes.
const MIN_LINE_POINTS: usize = 6;
/// A line is first followed this many pixels each way, since its direction is known only to a degree or two.
const FIRST_REACH_PX: f64 = 16.0;
/// After each new fit, it is followed this many times as far.
const REACH_GROWTH: f64 = 4.0;
/// The side of the blocks in which clutter is counted, in widest strokes.
const CLUTTER_BLOCK: f64 = 0.7;

/// All the lines. Each runs on through gaps as long as the widest stroke, which join dashes and pass crossings.
pub fn find(points: &PixelMap<LinePoint>, size: [usize; 2], max_width: f64) -> Vec<EdgeLine> {
    let votes = Votes::cast(points.items.iter().map(|p| Axis { origin: p.at, along: p.along }), size);
    let density = Density::new(&points.items, size, CLUTTER_BLOCK * max_width);
    let count = points.items.len();
    let mut follower = Follower { points, max_gap: max_width + MAX_NICK_PX, is_taken: vec![false; count] };
    let (mut lines, mut is_tried) = (Vec::new(), vec![false; count]);
    for proposal in votes.proposals() {
        if is_tried[proposal.point] {
            continue;
        }
        let members =
            follower.follow(Axis { origin: points.items[proposal.point].at, along: proposal.along });
        members.iter().for_each(|&index| is_tried[index] = true);
        let own: Vec<_> = members.iter().map(|&index| points.items[index]).collect();
        if let Some(line) = fit(&own, &density) {
            members.iter().for_each(|&index| follower.is_taken[index] = true);
            lines.push(line);
        }
    }
    lines
}

struct Follower<'a> {
    points: &'a PixelMap<LinePoint>,
    /// In pixels.
    max_gap: f64,
    is_taken: Vec<bool>,
}

impl Follower<'_> {
    /// The indices of the points on the line that starts along `axis`.
    fn follow(&self, mut axis: Axis) -> Vec<usize> {
        let (seed, mut reach, mut members) = (axis.origin, FIRST_REACH_PX, Vec::new());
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
        let is_level = axis.along.x.abs() > axis.along.y.abs();
        let step = axis.along.x.abs().max(axis.along.y.abs()).recip();
        let (mut distance, mut last_found) = (0.0, 0.0);
        while distance < reach && distance - last_found < self.max_gap {
            for index in self.points.beside(axis.origin + axis.along * distance, is_level) {
                let point = &self.points.items[index];
                let is_on_line = axis.local(point.at).y.abs() < MAX_OFFSET_PX
                    && axis.along.cross(point.along).abs() < MAX_SKEW;
                if is_on_line && !self.is_taken[index] {
                    members.push(index);
                    last_found = distance;
                }
            }
            distance += step;
        }
    }
}

/// The line through `points`; none if too few of them hang together.
fn fit(points: &[LinePoint], density: &Density) -> Option<EdgeLine> {
    if points.len() < MIN_LINE_POINTS {
        return None;
    }
    let through = |points: &[LinePoint]| Axis::through(&points.iter().map(|p| p.at).collect::<Vec<_>>());
    let (rough, mut sorted) = (through(points), points.to_vec());
    sorted.sort_by_number(|point| rough.local(point.at).x);
    let stretches: Vec<_> = sorted
        .chunk_by(|a, b| a.at.distance(b.at) <= MAX_NICK_PX)
        .filter(|stretch| stretch.len() >= MIN_STRETCH_POINTS)
        .collect();
    let points = stretches.concat();
    if points.len() < MIN_LINE_POINTS {
        return None;
    }

    let axis = through(&points);
    let ends = |points: &[LinePoint]| [0, points.len() - 1].map(|k| axis.local(points[k].at).x);
    let [start, end] = ends(&points);
    let share = |position: f64| (position - start) / (end - start);
    let slope = |half: &[LinePoint]| {
        mean(half.iter().map(|p| axis.along.cross(p.along) * axis.along.dot(p.along).signum()))
    };
    let (first_half, second_half) = points.split_at(points.len() / 2);
    let width = median(points.iter().map(|p| p.width));
    Some(EdgeLine {
        segment: Segment::new(axis.global(Point::new(start, 0.0)), axis.global(Point::new(end, 0.0))),
        stretches: stretches.iter().map(|part| ends(part).map(share)).collect(),
        width,
        width_spread: mean(points.iter().map(|p| (p.width - width).abs())) / (width + 1.0),
        border_share: mean(points.iter().map(|p| f64::from(p.width == 0.0))),
        contrasts: points.iter().map(|p| [share(axis.local(p.at).x) as f32, p.contrast]).collect(),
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

    /// There is an empty block on every side.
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
