//! Estimates the page's horizon, or vanishing line: where runs that are parallel on the page meet in the picture.
//!
//! Candidate horizons are fitted to two pairs of runs at a time, as in RANSAC. The one that makes most pairs
//! parallel is refined by reweighted least squares.

use nalgebra::{Matrix2, Vector2, Vector3};

use super::arrangement;
use super::raw_figure::RawFigure;
use gridcount_figure::geometry::{Bounds, Hull, Point};
use gridcount_figure::stats::SortByNumber;
use gridcount_figure::union_find::UnionFind;

/// Largest ratio of the figure's reach towards the horizon to the horizon's distance. A higher value takes the rays
/// of a fan for parallels; a lower one misses steep views.
const MAX_HORIZON_NEARNESS: f64 = 0.5;
/// Largest factor by which perspective flattens a figure: that of a tilt of 66°. A higher value admits pairs that
/// were never parallel; a lower one misses steep views.
const MAX_FORESHORTENING: f64 = 2.5;
/// Largest angle between two parallel runs, in radians per unit of relative tolerance. A higher value overlooks
/// mild perspective; a lower one misses parallels that are measured roughly.
const MAX_PARALLEL_ERROR: f64 = 0.5;
/// Number of runs that are used, the longest first. A higher value costs time, which grows with their square; a
/// lower one gives a noisier horizon.
const MAX_RUNS: usize = 40;
/// Largest number of candidate horizons. A higher value costs time; a lower one may miss the right one.
const MAX_TRIALS: usize = 300;
/// Cost of a horizon one figure radius away, in parallel pairs. A higher value overlooks perspective in simple
/// figures; a lower one finds it in flat ones.
const TILT_COST: f64 = 2.0;

/// The vanishing line of the page.
pub struct Horizon {
    /// The line's homogeneous coordinates, in picture pixels from the origin given to [`Self::estimate`].
    pub line: Vector3<f64>,
    /// The number of runs that are parallel to an earlier one, without and with this horizon. Any quadrilateral can
    /// be made to give two.
    pub parallels: [usize; 2],
}

impl Horizon {
    /// Finds the likeliest horizon of `raw`. Returns `None` if it would lie too near the figure.
    pub fn estimate(raw: &RawFigure, origin: Point) -> Option<Self> {
        let bounds = Bounds::around(raw.corners.iter().copied());
        let centre = bounds.centre();
        let radius = bounds.size().length() / 2.0;
        let pairs = pairs(raw, centre, radius);
        let outline = Hull::around(raw.corners.iter().copied());
        let horizon =
            likeliest(&pairs, &outline.corners().iter().map(|&p| (p - centre) / radius).collect::<Vec<_>>())?;
        let slope = Point::new(horizon.x, horizon.y) / radius;
        Some(Self {
            line: Vector3::new(slope.x, slope.y, 1.0 + slope.dot(origin - centre)),
            parallels: [Vector2::zeros(), horizon].map(|horizon| parallels(&pairs, horizon)),
        })
    }
}

/// Two runs that may be parallel on the page. With horizon `h`, in figure radii from its centre, the
/// angle between them is close to `angle + gradient · h`, in tolerances.
struct Pair {
    runs: [usize; 2],
    angle: f64,
    gradient: Vector2<f64>,
    weight: f64,
}

impl Pair {
    /// The angle under `horizon`, in tolerances.
    fn misfit(&self, horizon: Vector2<f64>) -> f64 {
        self.angle + self.gradient.dot(&horizon)
    }

    /// A robust score, which falls from `weight` to 0 as the pair becomes less parallel under `horizon`.
    fn support(&self, horizon: Vector2<f64>) -> f64 {
        self.weight / (1.0 + self.misfit(horizon).powi(2)).powi(2)
    }
}

/// The pairs of long runs that do not meet, and that some allowed horizon could make parallel.
fn pairs(raw: &RawFigure, centre: Point, radius: f64) -> Vec<Pair> {
    let fitted_runs = arrangement::fitted_runs(raw, &raw.corners);
    let mut longest: Vec<_> = (0..fitted_runs.len()).collect();
    longest.sort_by_number(|&run| -fitted_runs[run].length);
    longest.truncate(MAX_RUNS);
    let mut pairs = Vec::new();
    for (k, &a) in longest.iter().enumerate() {
        for &b in &longest[..k] {
            let first = fitted_runs[a].axis;
            let second = fitted_runs[b].axis;
            let normals = [
                first.along.perpendicular(),
                second.along.perpendicular() * first.along.dot(second.along).signum(),
            ];
            let offsets = [
                normals[0].dot(first.origin - centre) / radius,
                normals[1].dot(second.origin - centre) / radius,
            ];
            let gradient = (normals[0] * offsets[1] - normals[1] * offsets[0]).perpendicular();
            let angle = normals[0].cross(normals[1]);
            let tolerance = MAX_PARALLEL_ERROR * raw.relative_tolerance
                + arrangement::CORNER_NOISE_PX * raw.pixel / fitted_runs[a].length;
            let meet = raw.runs[a].iter().any(|c| raw.runs[b].contains(c));
            if !meet
                && angle.abs() < MAX_FORESHORTENING * MAX_HORIZON_NEARNESS * gradient.length() + tolerance
            {
                let weight = fitted_runs[a].length.min(radius) / radius;
                pairs.push(Pair {
                    runs: [a, b],
                    angle: angle / tolerance,
                    gradient: Vector2::new(gradient.x, gradient.y) / tolerance,
                    weight,
                });
            }
        }
    }
    pairs
}

/// The horizon under which most pairs are parallel, clear of the figure's `outline`.
fn likeliest(pairs: &[Pair], outline: &[Point]) -> Option<Vector2<f64>> {
    let nearness = |h: Vector2<f64>| {
        outline.iter().map(|p| (h.x * p.x + h.y * p.y).abs()).fold(h.norm() / MAX_FORESHORTENING, f64::max)
    };
    let count = pairs.len();
    let trials = (count * count).min(MAX_TRIALS);
    // A large prime stride spreads the trials over all pairs of pairs.
    let tried = (0..trials).map(|k| if trials < MAX_TRIALS { k } else { k * 104_729 % (count * count) });
    let candidates =
        tried.filter_map(|k| fit([(&pairs[k / count], 1.0), (&pairs[k % count], 1.0)].into_iter()));
    let score = |h: Vector2<f64>| {
        // Two separate sums let the divisions run as one vector instruction.
        let (twos, last) = pairs.as_chunks();
        let sums =
            twos.iter().fold([0.0; 2], |sums, [a, b]| [sums[0] + a.support(h), sums[1] + b.support(h)]);
        sums[0] + sums[1] + last.iter().map(|pair| pair.support(h)).sum::<f64>()
            - TILT_COST * nearness(h).powi(2)
    };
    let scores = candidates
        .chain([Vector2::zeros()])
        .filter(|&h| nearness(h) < MAX_HORIZON_NEARNESS)
        .map(|h| (score(h), h));
    let (_, best) = scores.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let refined = (0..5).try_fold(best, |h, _| fit(pairs.iter().map(|pair| (pair, pair.support(h)))))?;
    (nearness(refined) < MAX_HORIZON_NEARNESS).then_some(refined)
}

/// The weighted least-squares horizon of `pairs`, regularised towards having no perspective.
fn fit<'a>(pairs: impl Iterator<Item = (&'a Pair, f64)>) -> Option<Vector2<f64>> {
    let mut normal = Matrix2::identity() / MAX_HORIZON_NEARNESS.powi(2);
    let mut target = Vector2::zeros();
    for (pair, weight) in pairs {
        normal += pair.gradient * pair.gradient.transpose() * weight;
        target -= pair.gradient * pair.angle * weight;
    }
    Some(normal.try_inverse()? * target)
}

/// How many runs are parallel to an earlier one under `horizon`.
fn parallels(pairs: &[Pair], horizon: Vector2<f64>) -> usize {
    let mut groups = UnionFind::new(pairs.iter().flat_map(|pair| pair.runs).max().map_or(0, |last| last + 1));
    pairs
        .iter()
        .filter(|pair| pair.misfit(horizon).abs() < 1.0 && groups.join(pair.runs[0], pair.runs[1]))
        .count()
}
