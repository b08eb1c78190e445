//! Perspective is undone.
//!
//! Runs that are parallel on the page fix the horizon. The lens then fixes how much the page is
//! foreshortened, so the outline is never simply warped to a square.

use nalgebra::{Matrix2, Matrix3, Rotation3, Vector2, Vector3};

use super::draft::{Draft, Tolerance};
use super::layout::{self, Layout};
use crate::geometry::{Bounds, Hull, Point};
use crate::vision::leeway::Leeway;
use crate::vision::sets::Sets;

/// The focal length of a phone's main lens, in the picture's longer sides. An error either way stretches
/// the cells of a tilted page.
const PHONE_LENS: f64 = 0.9;
/// How far a lens may be from the expected one, as the logarithm of a factor, without and with EXIF. Less misjudges
/// zoomed and cropped photos; more squares parallelograms.
const UNKNOWN_LENS: f64 = 0.35;
const STATED_LENS: f64 = 0.08;
/// The usual error in a measured right angle, in radians. Less lets a bent page set the lens; more leaves
/// an unusual lens uncorrected.
const ANGLE_NOISE: f64 = 0.025;
/// The nearest horizon, as the figure's reach towards it over its distance. Nearer takes the rays of a fan for
/// parallels; farther misses steep views.
const NEAREST_HORIZON: f64 = 0.5;
/// The most that a view flattens a figure. Less misses steep views; more costs time.
const FLATTEST: f64 = 2.5;
/// What it costs to believe that a photo was cropped and kept its EXIF lens, in squared spreads. Less lets a bent
/// page overrule the lens; more misjudges cropped photos.
const CROPPED: f64 = 4.0;
/// How far from parallel two parallel runs may measure, in radians. Less loses the horizon of a bent page; more takes
/// slanted runs for parallels.
const ASKEW: Tolerance = Tolerance { ruled: 0.015, rough: 0.035 };
/// The longest runs that are consulted, and the most horizons tried. More cost time.
const MOST_RUNS: usize = 40;
const MOST_TRIALS: usize = 300;
/// A drawing is taken for a view in perspective only if that makes this many runs parallel to an
/// earlier one; any quadrilateral gives two. Fewer make rectangles of drawn trapezoids.
const CONVINCING: usize = 4;
/// As [`CONVINCING`], for a photo. Fewer leave the horizon free; more leave a lone rectangle in
/// perspective.
const CONVINCING_PHOTO: usize = 2;
/// The largest cosine between families that are taken to be square when the lens is sought: if there are only two, and
/// if more. Less misses an unusual lens; more squares parallelograms.
const SQUARE_OF_TWO: f64 = 0.4;
const SQUARE_OF_MANY: f64 = 0.17;
/// What a horizon one figure radius away costs, in parallel pairs. Less tilts flat figures; more misses
/// steep views.
const TILT_COST: f64 = 2.0;

/// What is known of the camera.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The whole picture, in its own pixels.
    pub frame: Bounds,
    /// From EXIF, in the picture's longer sides.
    pub focal_length: Option<f64>,
}

/// A projective map of the plane.
#[derive(Clone, Copy, Debug)]
pub struct Homography(Matrix3<f64>);

impl Homography {
    pub fn identity() -> Self {
        Self(Matrix3::identity())
    }

    pub fn apply(&self, p: Point) -> Point {
        let q = self.0 * Vector3::new(p.x, p.y, 1.0);
        Point::new(q.x, q.y) / q.z
    }

    pub fn inverse(&self) -> Self {
        Self(self.0.try_inverse().unwrap_or_else(Matrix3::identity))
    }
}

/// The map from the picture to the page seen from straight above; none if the picture is that already.
pub fn undo(draft: &Draft, camera: Camera) -> Option<Homography> {
    let bounds = Bounds::around(draft.corners.iter().copied());
    let (centre, radius) = (bounds.centre(), bounds.size().length() / 2.0);
    let pairs = pairs(draft, centre, radius);
    let outline: Vec<_> = Hull::around(draft.corners.iter().copied())
        .corners()
        .iter()
        .map(|&p| (p - centre) / radius)
        .collect();
    let horizon = horizon(&pairs, &outline)?;
    let (flat, tilted) = (parallels(&pairs, Vector2::zeros()), parallels(&pairs, horizon));
    let convincing = tilted >= CONVINCING && tilted > flat + 1;
    if !(draft.may_be_askew && tilted >= CONVINCING_PHOTO || convincing) {
        return None;
    }
    // The horizon as a line in pixels from the picture's centre.
    let (principal, slope) = (camera.frame.centre(), horizon / radius);
    let line = Vector3::new(
        slope.x,
        slope.y,
        1.0 + slope.dot(&Vector2::new(principal.x - centre.x, principal.y - centre.y)),
    );
    let expected = camera.focal_length.unwrap_or(PHONE_LENS) * camera.frame.longer_side();
    let oddness = |factor: f64| {
        let [loose, tight] = [UNKNOWN_LENS, STATED_LENS].map(|spread| (factor / spread).powi(2));
        // A crop can only lengthen the lens, and by any amount.
        if camera.focal_length.is_none() {
            loose
        } else {
            tight.min(CROPPED + if factor > 0.0 { loose / 4.0 } else { tight })
        }
    };
    let focal = best_lens(draft, expected, oddness, |focal| from_above(line, principal, focal));
    Some(from_above(line, principal, focal))
}

/// Turns a camera of `focal` pixels until it looks straight at the plane whose horizon is `line`.
fn from_above(line: Vector3<f64>, principal: Point, focal: f64) -> Homography {
    let normal = Vector3::new(line.x * focal, line.y * focal, line.z);
    let turn = Rotation3::rotation_between(&normal, &Vector3::z()).unwrap_or_else(Rotation3::identity);
    let rays = Matrix3::new(1.0, 0.0, -principal.x, 0.0, 1.0, -principal.y, 0.0, 0.0, focal);
    Homography(Matrix3::from_diagonal(&Vector3::new(focal, focal, 1.0)) * turn.matrix() * rays)
}

/// The focal length that best squares the figure's right angles without straying far from `expected`.
/// `oddness` is the cost of straying by the logarithm of a factor.
fn best_lens(
    draft: &Draft,
    expected: f64,
    oddness: impl Fn(f64) -> f64,
    view: impl Fn(f64) -> Homography,
) -> f64 {
    let first = view(expected);
    let layout =
        Layout::new(draft, draft.corners.iter().map(|&p| first.apply(p)).collect(), &mut Leeway::default());
    let families: Vec<_> = layout.families.iter().filter(|family| family.runs.len() > 1).collect();
    // With only two families, a right angle is likelier than any other, however it measures at first.
    let widest = if families.len() == 2 { SQUARE_OF_TWO } else { SQUARE_OF_MANY };
    let square = |(k, a): (usize, &&layout::Family)| {
        Some([a.along, families[k + 1..].iter().find(|b| a.along.dot(b.along).abs() < widest)?.along])
    };
    let Some(directions) = families.iter().enumerate().find_map(square) else { return expected };
    let (back, origin) = (first.inverse(), layout.corners[0]);
    let [origin, a, b] = [origin, origin + directions[0], origin + directions[1]].map(|p| back.apply(p));
    let cost = |factor: f64| {
        let view = view(expected * factor.exp());
        let [origin, a, b] = [origin, a, b].map(|p| view.apply(p));
        ((a - origin).unit().dot((b - origin).unit()) / ANGLE_NOISE).powi(2) + oddness(factor)
    };
    let factors = (-60..=90).map(|k| f64::from(k) * UNKNOWN_LENS / 24.0).map(|factor| (cost(factor), factor));
    expected * factors.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |(_, factor)| factor.exp())
}

/// Two runs that may be parallel on the page. With horizon `h`, in figure radii from its centre, the
/// angle between them is close to `angle + lever · h`.
struct Pair {
    runs: [usize; 2],
    angle: f64,
    lever: Vector2<f64>,
    tolerance: f64,
    weight: f64,
}

impl Pair {
    /// The angle under `horizon`, in tolerances.
    fn misfit(&self, horizon: Vector2<f64>) -> f64 {
        (self.angle + self.lever.dot(&horizon)) / self.tolerance
    }

    fn support(&self, horizon: Vector2<f64>) -> f64 {
        self.weight / (1.0 + self.misfit(horizon).powi(2)).powi(2)
    }
}

fn pairs(draft: &Draft, centre: Point, radius: f64) -> Vec<Pair> {
    let fitted_runs = layout::fitted_runs(draft, &draft.corners);
    let mut longest: Vec<_> = (0..fitted_runs.len()).collect();
    longest.sort_by(|&a, &b| fitted_runs[b].length.total_cmp(&fitted_runs[a].length));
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
            let tolerance = draft.allow(ASKEW) + layout::CORNER_NOISE * draft.pixel / fitted_runs[a].length;
            let meet = draft.runs[a].iter().any(|c| draft.runs[b].contains(c));
            if !meet && angle.abs() < FLATTEST * NEAREST_HORIZON * lever.length() + tolerance {
                let weight = fitted_runs[a].length.min(radius) / radius;
                pairs.push(Pair {
                    runs: [a, b],
                    angle,
                    lever: Vector2::new(lever.x, lever.y),
                    tolerance,
                    weight,
                });
            }
        }
    }
    pairs
}

/// The horizon under which most pairs are parallel, clear of the figure's `outline`.
fn horizon(pairs: &[Pair], outline: &[Point]) -> Option<Vector2<f64>> {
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
        pairs.iter().map(|pair| pair.support(h)).sum::<f64>() - TILT_COST * nearness(h).powi(2)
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
        let weight = weight / pair.tolerance.powi(2);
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
