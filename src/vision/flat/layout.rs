//! A draft's runs as straight lines in some plane, sorted into families of parallel ones.

use super::draft::Draft;
use crate::reading::{Matter, Subject};
use crate::vision::choices::Choices;
use gridcount_figure::geometry::{Axis, Point, Segment};
use gridcount_figure::stats::SortByNumber;

/// Runs are parallel, and families at a round angle, within these multiples of the precision.
const PARALLEL: f64 = 1.5;
pub const ROUND_ANGLE: f64 = 2.0;
/// How far a corner may be misplaced, in canvas pixels. It widens every tolerance on short runs.
pub const CORNER_NOISE: f64 = 0.7;

/// A run, straightened.
#[derive(Clone, Copy, Debug)]
pub struct FittedRun {
    /// Its origin is the run's middle.
    pub axis: Axis,
    pub length: f64,
}

/// Parallel runs. Each one's axis points along `along`, not against it.
#[derive(Clone, Debug)]
pub struct Family {
    pub along: Point,
    pub runs: Vec<usize>,
    pub length: f64,
}

pub struct Layout<'a> {
    pub draft: &'a Draft,
    pub corners: Vec<Point>,
    pub fitted_runs: Vec<FittedRun>,
    /// The longest first.
    pub families: Vec<Family>,
    /// [`CORNER_NOISE`] in this plane's unit.
    pub noise: f64,
}

pub fn fitted_runs(draft: &Draft, corners: &[Point]) -> Vec<FittedRun> {
    let fitted = |run: &Vec<usize>| {
        let points: Vec<_> = run.iter().map(|&c| corners[c]).collect();
        FittedRun {
            axis: Axis::through(&points),
            length: points[0].distance(points[points.len() - 1]).max(1e-9),
        }
    };
    draft.runs.iter().map(fitted).collect()
}

impl<'a> Layout<'a> {
    /// `corners` are the draft's, carried into the plane.
    pub fn new(draft: &'a Draft, corners: Vec<Point>, choices: &mut Choices) -> Self {
        let mut fitted_runs = fitted_runs(draft, &corners);
        let in_picture: f64 =
            self::fitted_runs(draft, &draft.corners).iter().map(|fitted| fitted.length).sum();
        let noise = CORNER_NOISE * draft.pixel * fitted_runs.iter().map(|fitted| fitted.length).sum::<f64>()
            / in_picture;
        let mut order: Vec<_> = (0..fitted_runs.len()).collect();
        order.sort_by_number(|&run| -fitted_runs[run].length);
        let through = draft.runs_by_corner();
        let mut families: Vec<Family> = Vec::new();
        let mut family_of = vec![usize::MAX; fitted_runs.len()];
        for run in order {
            let fitted = &mut fitted_runs[run];
            let crosses = |f: usize| {
                draft.runs[run].iter().flat_map(|&c| &through[c]).any(|&other| family_of[other] == f)
            };
            let angles =
                families.iter().enumerate().map(|(f, family)| (family.along.slant(fitted.axis.along), f));
            let nearest = angles.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(angle, f)| {
                let allowed = PARALLEL * draft.precision + 2.0 * noise / fitted.length;
                !crosses(f)
                    && choices.allows(
                        angle,
                        allowed,
                        Matter::Parallel,
                        beside(draft, run, families[f].runs[0]),
                    )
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
        Self { draft, corners, fitted_runs, families, noise }
    }

    /// The pairs of families that could make rectangles, the longest first.
    pub fn square_pairs(&self, choices: &mut Choices) -> Vec<[&Family; 2]> {
        let families: Vec<_> = self.families.iter().filter(|family| family.runs.len() > 1).collect();
        let mut pairs = Vec::new();
        for (k, &a) in families.iter().enumerate() {
            for &b in &families[k + 1..] {
                let allowed = ROUND_ANGLE * self.draft.precision + 2.0 * self.noise / b.length;
                if choices.allows(
                    a.along.dot(b.along).abs(),
                    allowed,
                    Matter::RightAngle,
                    beside(self.draft, b.runs[0], a.runs[0]),
                ) {
                    pairs.push([a, b]);
                }
            }
        }
        pairs.sort_by_number(|pair| -(pair[0].length + pair[1].length));
        pairs
    }
}

/// A run that is held against an `other`.
fn beside(draft: &Draft, run: usize, other: usize) -> Subject {
    Subject { place: place(draft, run), pair: [run, other].map(|run| place(draft, run)) }
}

/// Where a run lies in the picture.
pub fn place(draft: &Draft, run: usize) -> Segment {
    let run = &draft.runs[run];
    Segment::new(draft.corners[run[0]], draft.corners[run[run.len() - 1]])
}
