//! Follows ridge points into strokes: unbroken curves that are nearly straight.
//!
//! Each Hough seed is followed both ways with a Kalman filter, since pages bend and hands wobble. A ridge point
//! belongs to at most one stroke.

use super::ridges::{MIN_RIDGE_PROBABILITY, RidgePoints};
use crate::vision::heatmaps::Heatmap;
use crate::vision::hough::Seed;
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::SortByNumber;

/// Longest distance that a stroke continues over empty heatmap, in canvas pixels. A higher value bridges real gaps;
/// a lower one breaks faint strokes.
const MAX_BLANK_PX: f64 = 4.0;
/// Longest distance that a stroke continues without a ridge point of its own, as it must across other lines, in
/// canvas pixels. A higher value runs on along other lines; a lower one breaks at narrow-angled crossings.
const MAX_CROSSING_PX: f64 = 70.0;
/// Distance that a stroke is continued outside the picture, in canvas pixels. A higher value lengthens lines that
/// the edge cuts; a lower one breaks a side that lies on the edge.
const MAX_OUTSIDE_PX: f64 = 4.0;
/// Sine of the largest angle between a ridge point and its stroke. A higher value takes points from crossing lines;
/// a lower one breaks wobbly strokes.
const MAX_ANGLE_SINE: f64 = 0.3;
/// Largest distance of a ridge point from the predicted centre, in canvas pixels. The filter's uncertainty can
/// double it. A higher value jumps to neighbouring lines; a lower one loses wobbly strokes.
const MAX_OFFSET_PX: f64 = 0.9;
/// Smallest total weight of a stroke's ridge points. A higher value loses the sides of small cells; a lower one
/// makes strokes of the blob at a corner.
const MIN_STROKE_WEIGHT: f64 = 1.0;
/// Smallest number of ridge points in a stroke. A higher value loses the sides of small cells; a lower one makes
/// strokes of the blob at a corner.
const MIN_STROKE_POINTS: usize = 4;
/// Smallest weight of a clear seed. Those are followed first, and the faint ones then take what is left. A higher
/// value loses short, faint lines; a lower one starts strokes at crossings, where directions are unreliable.
const MIN_CLEAR_SEED_WEIGHT: f64 = 0.07;
/// Smallest number of ridge points in a stroke that has no clear seed. A higher value loses a side that a caption
/// blurs; a lower one makes strokes of letters.
const MIN_FAINT_STROKE_POINTS: usize = 60;
/// Largest distance from each end of such a stroke to a clear one, in canvas pixels. A higher value keeps ruled lines
/// that fade beside the figure; a lower one loses sides that overshoot.
const MAX_FAINT_END_DISTANCE_PX: f64 = 8.0;
/// Slope, relative to the seed's direction, at which following stops. A higher value follows curves and rounded
/// corners; a lower one breaks bent lines.
const MAX_SLOPE: f64 = 0.7;

/// An unbroken curve along a ridge of the heatmap.
#[derive(Clone, Debug)]
pub struct Stroke {
    /// The indices of its ridge points.
    pub ridge_points: Vec<usize>,
    /// Where the heatmap's response ends. That may be beyond the last ridge point, on other lines.
    pub ends: [Point; 2],
}

/// Follows the `seeds`, and returns the strokes, those with most ridge points first. `picture_area` is the part of
/// `map` that shows the picture. The ridge points that are `taken` join no stroke.
pub fn follow(
    map: &Heatmap,
    picture_area: Bounds,
    ridge_points: &RidgePoints,
    seeds: &[Seed],
    taken: impl Iterator<Item = usize>,
) -> Vec<Stroke> {
    let mut follower = Follower {
        map,
        picture_area,
        ridge_points,
        state: vec![State::Free; ridge_points.items.len()],
        taken: Vec::new(),
    };
    taken.for_each(|index| follower.state[index] = State::Taken);
    let (clear, mut faint): (Vec<&Seed>, _) =
        seeds.iter().partition(|seed| ridge_points.items[seed.point].weight >= MIN_CLEAR_SEED_WEIGHT);
    faint.retain(|seed| 2 * usize::from(seed.votes) >= MIN_FAINT_STROKE_POINTS);
    let mut follow_all = |seeds: Vec<&Seed>, min_points: usize| -> Vec<Stroke> {
        seeds.into_iter().filter_map(|seed| follower.stroke(seed, min_points)).collect()
    };
    let mut strokes = follow_all(clear, MIN_STROKE_POINTS);
    let mut faint = follow_all(faint, MIN_FAINT_STROKE_POINTS);
    // A blurred side runs from one part of the figure to another, and the paper's ruling does not.
    let is_on_figure = |&end: &Point| {
        strokes.iter().any(|Stroke { ends, .. }| {
            Segment::new(ends[0], ends[1]).distance(end) < MAX_FAINT_END_DISTANCE_PX
        })
    };
    faint.retain(|stroke| stroke.ends.iter().all(is_on_figure));
    strokes.append(&mut faint);
    strokes.sort_by_number(|stroke| -(stroke.ridge_points.len() as f64));
    strokes
}

/// Whether a ridge point belongs to a stroke.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Free,
    /// It led to no stroke, but one that starts elsewhere may still take it.
    Tried,
    Taken,
}

/// Follows strokes, and keeps track of which ridge points they have taken.
struct Follower<'a> {
    map: &'a Heatmap,
    /// The part of the heatmap that shows the picture.
    picture_area: Bounds,
    ridge_points: &'a RidgePoints,
    state: Vec<State>,
    /// The ridge points of the stroke being followed.
    taken: Vec<usize>,
}

impl Follower<'_> {
    /// Follows `start` both ways. Returns `None` if its point is used already, or the stroke is too slight.
    fn stroke(&mut self, seed: &Seed, min_points: usize) -> Option<Stroke> {
        let start = self.ridge_points.items[seed.point];
        if self.state[seed.point] != State::Free {
            return None;
        }
        self.taken.clear();
        self.take(seed.point);
        let ends = [-seed.along, seed.along].map(|along| self.walk(Axis { origin: start.at, along }));
        let weight: f64 = self.taken.iter().map(|&i| self.ridge_points.items[i].weight).sum();
        if self.taken.len() < min_points || weight < MIN_STROKE_WEIGHT {
            self.taken.iter().for_each(|&i| self.state[i] = State::Tried);
            return None;
        }
        Some(Stroke { ridge_points: self.taken.clone(), ends })
    }

    fn take(&mut self, index: usize) {
        self.state[index] = State::Taken;
        self.taken.push(index);
    }

    /// Takes the ridge points along `axis`, and returns the place where the stroke ends.
    fn walk(&mut self, axis: Axis) -> Point {
        let mut filter = KalmanFilter::default();
        let mut end = axis.origin;
        let mut distance = 0.0;
        let mut last_visible = 0.0;
        let mut last_ridge_point = 0.0;
        let step = 1.0 / axis.along.x.abs().max(axis.along.y.abs());
        let is_horizontal = axis.along.x.abs() > axis.along.y.abs();
        while distance - last_visible < MAX_BLANK_PX
            && distance - last_ridge_point < MAX_CROSSING_PX
            && filter.slope.abs() < MAX_SLOPE
        {
            distance += step;
            filter.predict(step);
            let expected = axis.global(Point::new(distance, filter.offset));
            let heading = (axis.along + axis.along.perpendicular() * filter.slope).unit();
            let max_offset = MAX_OFFSET_PX + filter.covariance[0].sqrt().min(MAX_OFFSET_PX);
            let is_at_picture_edge = (-MAX_OUTSIDE_PX..1.0).contains(&self.picture_area.depth(expected));
            if self.map.at(expected) > MIN_RIDGE_PROBABILITY || is_at_picture_edge {
                (last_visible, end) = (distance, expected);
            }
            for index in self.ridge_points.beside(expected, is_horizontal) {
                let ridge_point = &self.ridge_points.items[index];
                let innovation = heading.cross(ridge_point.at - expected);
                let is_on_stroke =
                    innovation.abs() < max_offset && heading.cross(ridge_point.along).abs() < MAX_ANGLE_SINE;
                if is_on_stroke && self.state[index] != State::Taken {
                    filter.update(innovation, ridge_point.weight);
                    (last_visible, last_ridge_point, end) = (distance, distance, ridge_point.at);
                    self.take(index);
                }
            }
        }
        end
    }
}

/// A Kalman filter whose state is a stroke's offset from the seed's axis, and its slope.
struct KalmanFilter {
    offset: f64,
    slope: f64,
    /// The variance of the offset, its covariance with the slope, and the variance of the slope.
    covariance: [f64; 3],
}

impl Default for KalmanFilter {
    fn default() -> Self {
        Self {
            offset: 0.0,
            slope: 0.0,
            covariance: [Self::MEASUREMENT_VARIANCE, 0.0, Self::INITIAL_SLOPE_VARIANCE],
        }
    }
}

impl KalmanFilter {
    /// Variance of the position of a ridge point of full weight, in square canvas pixels. A higher value lags
    /// behind bends; a lower one follows noise.
    const MEASUREMENT_VARIANCE: f64 = 0.1;
    /// Variance of a seed's slope. A higher value lets the first few points turn the stroke; a lower one is slow to
    /// correct a seed's direction.
    const INITIAL_SLOPE_VARIANCE: f64 = 0.003;
    /// Variance that the slope gains per canvas pixel. A higher value veers off at crossings; a lower one cannot
    /// follow freehand lines.
    const SLOPE_PROCESS_NOISE: f64 = 4e-5;

    /// The prediction step, for moving `step` pixels along the stroke.
    fn predict(&mut self, step: f64) {
        let [offset, cross, slope] = self.covariance;
        self.offset += self.slope * step;
        self.covariance = [
            offset + step * (2.0 * cross + step * slope),
            cross + step * slope,
            slope + step * Self::SLOPE_PROCESS_NOISE,
        ];
    }

    /// The update step, for a ridge point of that `weight` that lies `innovation` pixels from the prediction.
    fn update(&mut self, innovation: f64, weight: f64) {
        let [offset, cross, slope] = self.covariance;
        let innovation_variance = offset + Self::MEASUREMENT_VARIANCE / weight;
        let gain = offset / innovation_variance;
        let slope_gain = cross / innovation_variance;
        self.offset += gain * innovation;
        self.slope += slope_gain * innovation;
        self.covariance = [offset * (1.0 - gain), cross * (1.0 - gain), slope - slope_gain * cross];
    }
}
