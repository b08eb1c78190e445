//! Fits a straight line to each run, and sorts the runs into families of parallel lines.
//!
//! A raw figure and its corners in some plane go in. Lattice fitting, snapping and the search for the lens all
//! start from the result.

use super::raw_figure::RawFigure;
use crate::reading::{ChoiceKind, ChoiceLocation};
use crate::vision::choices::Choices;
use gridcount_figure::geometry::{Axis, Point, Segment};
use gridcount_figure::stats::SortByNumber;

/// Largest angle between parallel runs, in radians per unit of relative tolerance. A higher value makes rectangles
/// of trapezoids; a lower one loses sketched rectangles.
const MAX_PARALLEL_TOLERANCES: f64 = 1.5;
/// Largest error of a right angle or of 60°, in radians per unit of relative tolerance. A higher value makes
/// rectangles of parallelograms; a lower one loses sketched rectangles.
pub const MAX_ANGLE_TOLERANCES: f64 = 2.0;
/// Error in a corner's position, in canvas pixels. It widens every tolerance on short runs. A higher value makes
/// squares of small rectangles; a lower one loses small squares.
pub const CORNER_NOISE_PX: f64 = 0.7;

/// The straight line that was fitted to a run.
#[derive(Clone, Copy, Debug)]
pub struct FittedRun {
    /// The fitted line. Its origin is the run's middle.
    pub axis: Axis,
    pub length: f64,
}

/// A set of parallel runs.
#[derive(Clone, Debug)]
pub struct Family {
    /// Their mean unit direction. Each run's axis points this way, not against it.
    pub along: Point,
    pub runs: Vec<usize>,
    /// Their total length.
    pub length: f64,
}

/// The runs of a figure as straight lines in one plane, grouped by direction.
pub struct LineArrangement<'a> {
    pub raw: &'a RawFigure,
    /// The raw figure's corners, mapped into this plane.
    pub corners: Vec<Point>,
    pub fitted_runs: Vec<FittedRun>,
    /// The families of parallel runs, the longest first.
    pub families: Vec<Family>,
    /// [`CORNER_NOISE_PX`] in this plane's unit.
    pub noise: f64,
}

/// Fits a straight line to the `corners` of each run of `raw`.
pub fn fitted_runs(raw: &RawFigure, corners: &[Point]) -> Vec<FittedRun> {
    let fitted = |run: &Vec<usize>| {
        let points: Vec<_> = run.iter().map(|&c| corners[c]).collect();
        FittedRun {
            axis: Axis::through(&points),
            length: points[0].distance(points[points.len() - 1]).max(1e-9),
        }
    };
    raw.runs.iter().map(fitted).collect()
}

impl<'a> LineArrangement<'a> {
    /// Fits and groups the runs of `raw`, whose corners lie at `corners` in this plane.
    pub fn new(raw: &'a RawFigure, corners: Vec<Point>, choices: &mut Choices) -> Self {
        let mut fitted_runs = fitted_runs(raw, &corners);
        let in_picture: f64 = self::fitted_runs(raw, &raw.corners).iter().map(|fitted| fitted.length).sum();
        let noise = CORNER_NOISE_PX * raw.pixel * fitted_runs.iter().map(|fitted| fitted.length).sum::<f64>()
            / in_picture;
        let mut order: Vec<_> = (0..fitted_runs.len()).collect();
        order.sort_by_number(|&run| -fitted_runs[run].length);
        let through = raw.runs_by_corner();
        let mut families: Vec<Family> = Vec::new();
        let mut family_of = vec![usize::MAX; fitted_runs.len()];
        for run in order {
            let fitted = &mut fitted_runs[run];
            let crosses = |f: usize| {
                raw.runs[run].iter().flat_map(|&c| &through[c]).any(|&other| family_of[other] == f)
            };
            let angles = families
                .iter()
                .enumerate()
                .map(|(f, family)| (family.along.angle_between_lines(fitted.axis.along), f));
            let nearest = angles.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(angle, f)| {
                let allowed = MAX_PARALLEL_TOLERANCES * raw.angle_tolerance() + 2.0 * noise / fitted.length;
                let location = comparison_location(raw, run, families[f].runs[0]);
                !crosses(f) && choices.is_within_tolerance(angle, allowed, ChoiceKind::Parallel, location)
            });
            family_of[run] = nearest.map_or(families.len(), |(_, f)| f);
            if nearest.is_none() {
                families.push(Family { along: fitted.axis.along, runs: Vec::new(), length: 0.0 });
            }
            let family = &mut families[family_of[run]];
            fitted.axis.along = fitted.axis.along * fitted.axis.along.dot(family.along).signum();
            family.along = (family.along * family.length + fitted.axis.along * fitted.length).unit();
            family.length += fitted.length;
            family.runs.push(run);
        }
        families.sort_by_number(|family| -family.length);
        Self { raw, corners, fitted_runs, families, noise }
    }

    /// The pairs of families that could make rectangles, the longest first.
    pub fn perpendicular_pairs(&self, choices: &mut Choices) -> Vec<[&Family; 2]> {
        let families: Vec<_> = self.families.iter().filter(|family| family.runs.len() > 1).collect();
        let mut pairs = Vec::new();
        for (k, &a) in families.iter().enumerate() {
            for &b in &families[k + 1..] {
                let allowed = MAX_ANGLE_TOLERANCES * self.raw.angle_tolerance() + 2.0 * self.noise / b.length;
                let cosine = a.along.dot(b.along).abs();
                let location = comparison_location(self.raw, b.runs[0], a.runs[0]);
                if choices.is_within_tolerance(cosine, allowed, ChoiceKind::RightAngle, location) {
                    pairs.push([a, b]);
                }
            }
        }
        pairs.sort_by_number(|pair| -(pair[0].length + pair[1].length));
        pairs
    }
}

/// Locates a choice that compares `run` with an `other`.
fn comparison_location(raw: &RawFigure, run: usize, other: usize) -> ChoiceLocation {
    ChoiceLocation { place: place(raw, run), pair: [run, other].map(|run| place(raw, run)) }
}

/// Where a run lies in the picture.
pub fn place(raw: &RawFigure, run: usize) -> Segment {
    let run = &raw.runs[run];
    Segment::new(raw.corners[run[0]], raw.corners[run[run.len() - 1]])
}
