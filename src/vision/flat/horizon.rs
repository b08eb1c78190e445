//! The horizon of the page: where the runs that are parallel on it meet in the picture.

use nalgebra::{Matrix2, Vector2, Vector3};

use super::draft::Draft;
use super::layout;
use gridcount_figure::geometry::{Bounds, Hull, Point};
use gridcount_figure::sets::Sets;
use gridcount_figure::stats::SortByNumber;

/// The nearest horizon, as the figure's reach towards it over its distance. Nearer takes the rays of a fan for
/// parallels; farther misses steep views.
const NEAREST_HORIZON: f64 = 0.5;
/// The most that a view flattens a figure: that of a tilt of 66°.
const FLATTEST: f64 = 2.5;
/// How far from parallel two parallel runs may measure, as a share of the precision.
const ASKEW: f64 = 0.5;
/// The longest runs that are consulted, and the most horizons tried.
const MOST_RUNS: usize = 40;
const MOST_TRIALS: usize = 300;
/// What a horizon one figure radius away costs, in parallel pairs.
const TILT_COST: f64 = 2.0;

pub struct Horizon {
    /// As a line in pixels from some origin.
    pub line: Vector3<f64>,
    /// How many runs are parallel to an earlier one: as the picture has them, and under this horizon. Any
    /// quadrilateral can be made to give two.
    pub parallels: [usize; 2],
}

impl Horizon {
    pub fn of(draft: &Draft, origin: Point) -> Option<Self> {
        let bounds = Bounds::around(draft.corners.iter().copied());
        let (centre, radius) = (bounds.centre(), bounds.size().length() / 2.0);
        let pairs = pairs(draft, centre, radius);
        let outline = Hull::around(draft.corners.iter().copied());
        let horizon =
            likeliest(&pairs, &Vec::from_iter(outline.corners().iter().map(|&p| (p - centre) / radius)))?;
        let slope = Point::new(horizon.x, horizon.y) / radius;
        Some(Self {
            line: Vector3::new(slope.x, slope.y, 1.0 + slope.dot(origin - centre)),
            parallels: [Vector2::zeros(), horizon].map(|horizon| parallels(&pairs, horizon)),
        })
    }
}

/// Two runs that may be parallel on the page. With horizon `h`, in figure radii from its centre, the
/// angle between them is close to `angle + lever · h`, in tolerances.
struct Pair {
    runs: [usize; 2],
    angle: f64,
    lever: Vector2<f64>,
    weight: f64,
}

impl Pair {
    /// The angle under `horizon`, in tolerances.
    fn misfit(&self, horizon: Vector2<f64>) -> f64 {
        self.angle + self.lever.dot(&horizon)
    }

    fn support(&self, horizon: Vector2<f64>) -> f64 {
        self.weight / (1.0 + self.misfit(horizon).powi(2)).powi(2)
    }
}

fn pairs(draft: &Draft, centre: Point, radius: f64) -> Vec<Pair> {
    let fitted_runs = layout::fitted_runs(draft, &draft.corners);
    let mut longest: Vec<_> = (0..fitted_runs.len()).collect();
    longest.sort_by_number(|&run| -fitted_runs[run].length);
    longest.truncate(MOST_RUNS);
    let mut pairs = Vec::new();
    for (k, &a) in longest.iter().enumerate() {
        for &b in &longest[..k] {
            let (first, second) = (fitted_runs[a].axis, fitted_runs[b].axis);
            let normals =
                [first.along.turned(), second.along.turned() * first.along.dot(second.along).signum()];
            let offsets = [
                normals[0].dot(first.origin - centre) / radius,
                normals[1].dot(second.origin - centre) / radius,
            ];
            let lever = (normals[0] * offsets[1] - normals[1] * offsets[0]).turned();
            let angle = normals[0].cross(normals[1]);
            let tolerance =
                ASKEW * draft.precision + layout::CORNER_NOISE * draft.pixel / fitted_runs[a].length;
            let meet = draft.runs[a].iter().any(|c| draft.runs[b].contains(c));
            if !meet && angle.abs() < FLATTEST * NEAREST_HORIZON * lever.length() + tolerance {
                let weight = fitted_runs[a].length.min(radius) / radius;
                pairs.push(Pair {
                    runs: [a, b],
                    angle: angle / tolerance,
                    lever: Vector2::new(lever.x, lever.y) / tolerance,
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
        outline.iter().map(|p| (h.x * p.x + h.y * p.y).abs()).fold(h.norm() / FLATTEST, f64::max)
    };
    let count = pairs.len();
    let trials = (count * count).min(MOST_TRIALS);
    // A large prime stride spreads the trials over all pairs of pairs.
    let tried = (0..trials).map(|k| if trials < MOST_TRIALS { k } else { k * 104_729 % (count * count) });
    let candidates =
        tried.filter_map(|k| fit([(&pairs[k / count], 1.0), (&pairs[k % count], 1.0)].into_iter()));
    let merit = |h: Vector2<f64>| {
        // Two sums, so that the divisions go in pairs.
        let (twos, last) = pairs.as_chunks();
        let sums =
            twos.iter().fold([0.0; 2], |sums, [a, b]| [sums[0] + a.support(h), sums[1] + b.support(h)]);
        sums[0] + sums[1] + last.iter().map(|pair| pair.support(h)).sum::<f64>()
            - TILT_COST * nearness(h).powi(2)
    };
    let rated = candidates
        .chain([Vector2::zeros()])
        .filter(|&h| nearness(h) < NEAREST_HORIZON)
        .map(|h| (merit(h), h));
    let (_, best) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let refined = (0..5).try_fold(best, |h, _| fit(pairs.iter().map(|pair| (pair, pair.support(h)))))?;
    (nearness(refined) < NEAREST_HORIZON).then_some(refined)
}

/// The horizon that best suits weighted pairs; where they leave it free, the farthest.
fn fit<'a>(pairs: impl Iterator<Item = (&'a Pair, f64)>) -> Option<Vector2<f64>> {
    let (mut normal, mut target) = (Matrix2::identity() / NEAREST_HORIZON.powi(2), Vector2::zeros());
    for (pair, weight) in pairs {
        normal += pair.lever * pair.lever.transpose() * weight;
        target -= pair.lever * pair.angle * weight;
    }
    Some(normal.try_inverse()? * target)
}

/// How many runs are parallel to an earlier one under `horizon`.
fn parallels(pairs: &[Pair], horizon: Vector2<f64>) -> usize {
    let mut groups = Sets::new(pairs.iter().flat_map(|pair| pair.runs).max().map_or(0, |last| last + 1));
    pairs
        .iter()
        .filter(|pair| pair.misfit(horizon).abs() < 1.0 && groups.join(pair.runs[0], pair.runs[1]))
        .count()
}
