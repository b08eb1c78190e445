//! Finds whole circles and ellipses in the circle heatmap.
//!
//! A conic is fitted to a short arc of ridge points around a seed. It is refitted to an ever longer arc until that
//! goes all the way round, and kept if the heatmap supports all of it.

use std::f64::consts::{PI, TAU};

use nalgebra::{Matrix2, Matrix5, Vector2, Vector5};

use super::ridges::{self, RidgePoint, RidgePoints};
use crate::vision::heatmaps::{Heatmap, Heatmaps};
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{SortByNumber, mean};

/// Smallest semi-minor axis, in canvas pixels. A higher value loses small circles; a lower one takes dots and
/// letters for circles.
const MIN_RADIUS_PX: f64 = 4.0;
/// Largest distance of a ridge point from its ellipse, in canvas pixels, before the allowance for size. A higher
/// value takes points from neighbouring circles; a lower one loses freehand ones.
const MAX_OFFSET_PX: f64 = 1.4;
/// Further distance that a ridge point may lie from its ellipse, as a fraction of the radius. A higher value merges
/// large circles that lie close; a lower one loses large freehand ones.
const OFFSET_PER_RADIUS: f64 = 0.015;
/// Sine of the largest angle between a ridge point and its ellipse. A higher value takes points from crossing
/// curves; a lower one loses wobbly circles.
const MAX_ANGLE_SINE: f64 = 0.25;
/// Factor by which an arc grows in each round. A higher value outruns the fit's accuracy; a lower one needs more
/// rounds.
const ARC_GROWTH: f64 = 1.45;
/// Smallest fraction of a growing arc that has ridge points. A higher value loses circles that many others cross; a
/// lower one keeps growing wrong fits.
const MIN_ARC_COVERAGE: f64 = 0.5;
/// Smallest mean of the heatmap around a whole ellipse. A higher value loses faint circles; a lower one accepts
/// ellipses pieced together from other curves.
const MIN_MEAN_PROBABILITY: f64 = 0.6;
/// Smallest fraction of that mean that the heatmap of circles must give alone. A higher value loses large circles; a
/// lower one takes polygons for circles.
const MIN_CIRCLE_FRACTION: f64 = 0.75;
/// Longest gap in a whole ellipse, as a fraction of its circumference. A higher value takes open arcs for circles;
/// a lower one loses a circle with a label on it.
const MAX_GAP_FRACTION: f64 = 0.1;
/// Radii of the patches of ridge points that an ellipse is first fitted to, in canvas pixels, tried in turn. A
/// patch that is too large takes in other curves; one that is too small shows no curvature.
const SEED_PATCH_RADII_PX: [f64; 3] = [6.0, 20.0, 50.0];
/// Smallest weight of a ridge point that seeds an ellipse. A higher value leaves faint circles with no seed; a
/// lower one wastes time on crossings.
const MIN_SEED_WEIGHT: f64 = 0.25;
/// Rough limit on the number of seeds. A higher value costs time; a lower one may skip a small circle.
const MAX_SEEDS: usize = 1500;
/// Ratio of length to width from which an ellipse is an oval. A higher value lets pieced ovals hide a circle; a lower one
/// costs time on freehand circles.
const MIN_OVAL_RATIO: f64 = 1.2;
/// Mean of the circle heatmap exactly along an ellipse that fits closely. A higher value costs time on true ovals; a lower
/// one lets pieced ones hide a circle.
const MIN_CLOSE_FIT: f64 = 0.8;
/// Weight per point of the regularisation that pulls a fit towards a circle. A higher value distorts true ellipses;
/// a lower one makes fits to short arcs unstable.
const CIRCLE_PRIOR: f64 = 0.004;
/// Flatness of the flattest ellipse: the difference of its squared axes over their sum. A higher value takes pairs
/// of lines for ellipses; a lower one loses circles in steep perspective.
const MAX_FLATNESS: f64 = 0.9;

/// An ellipse in canvas pixels.
#[derive(Clone, Copy, Debug)]
pub struct Ellipse {
    pub centre: Point,
    /// From the centre to the ends of the long and of the short axis.
    pub axes: [Point; 2],
}

impl Ellipse {
    /// The geometric mean of the two semi-axes.
    pub fn radius(&self) -> f64 {
        (self.axes[0].length() * self.axes[1].length()).sqrt()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around([self.centre]).grown(self.axes[0].length())
    }

    /// The point at a parametric `angle`.
    pub fn at(&self, angle: f64) -> Point {
        let direction = Point::from_angle(angle);
        self.centre + self.axes[0] * direction.x + self.axes[1] * direction.y
    }

    /// `p` in the frame in which this is the unit circle.
    fn unit_circle_coordinates(&self, p: Point) -> Point {
        let [x, y] = self.axes.map(|axis| axis.dot(p - self.centre) / axis.dot(axis));
        Point::new(x, y)
    }

    /// The approximate distance from `p` to the ellipse.
    pub fn distance(&self, p: Point) -> f64 {
        (self.unit_circle_coordinates(p).length() - 1.0).abs() * self.radius()
    }

    /// Whether `p` is close enough to count as lying on the ellipse.
    pub fn is_near(&self, p: Point) -> bool {
        self.distance(p) < self.max_offset()
    }

    /// The largest distance of a point that lies on the ellipse.
    fn max_offset(&self) -> f64 {
        MAX_OFFSET_PX + OFFSET_PER_RADIUS * self.radius()
    }

    /// Angles from `from` to `to`, about a canvas pixel and a half apart.
    fn sample_angles(&self, from: f64, to: f64) -> impl ExactSizeIterator<Item = f64> + use<> {
        let count = (((to - from) * self.radius() / 1.5) as usize).clamp(6, 160);
        (0..count).map(move |k| from + (to - from) * (k as f64 + 0.5) / count as f64)
    }

    /// Points across the ellipse at `angle`, the nearest first, and its direction there.
    fn across(&self, angle: f64) -> (impl Iterator<Item = Point> + use<>, Point) {
        let p = self.at(angle);
        let along = (self.at(angle + PI / 2.0) - self.centre).unit();
        let shifts = (0..=(2.0 * self.max_offset() / 0.7) as i32)
            .map(|k| 0.7 * f64::from(if k % 2 == 0 { k / 2 } else { -(k + 1) / 2 }));
        (shifts.map(move |shift| p + along.perpendicular() * shift), along)
    }

    /// The ridge point on the ellipse at `angle` that runs the same way, if there is one.
    fn ridge_point_at<'a>(&self, ridge_points: &'a RidgePoints, angle: f64) -> Option<&'a RidgePoint> {
        let (places, along) = self.across(angle);
        let mut near = places.filter_map(|p| ridge_points.index_at(p)).map(|i| &ridge_points.items[i]);
        near.find(|ridge_point| along.cross(ridge_point.along).abs() < MAX_ANGLE_SINE)
    }

    /// Whether most of it runs along the `others`.
    fn duplicates(&self, others: &[Self]) -> bool {
        let is_on_other =
            |k: &u32| others.iter().any(|other| other.is_near(self.at(f64::from(*k) * TAU / 8.0)));
        (0..8).filter(is_on_other).count() > 5
    }

    /// The mean of the circle heatmap exactly along it.
    fn fit_to(&self, maps: &Heatmaps) -> f64 {
        mean(self.sample_angles(0.0, TAU).map(|angle| maps.circles.at(self.at(angle))))
    }

    /// Whether the heatmaps show it where it is well clear of the `others`. Two rings with one centre may be close all
    /// the way round.
    fn has_own_arc(&self, maps: &Heatmaps, others: &[Self]) -> bool {
        let may_cross = |other: &&Self| {
            other.bounds().intersects(self.bounds()) && other.centre.distance(self.centre) > MAX_OFFSET_PX
        };
        let near: Vec<_> = others.iter().filter(may_cross).collect();
        let is_own =
            |&angle: &f64| near.iter().all(|other| other.distance(self.at(angle)) > 2.0 * other.max_offset());
        let brightest = |angle: f64| self.across(angle).0.map(|p| maps.stroke_at(p)).fold(0.0, f64::max);
        mean(self.sample_angles(0.0, TAU).filter(is_own).map(brightest)) > MIN_MEAN_PROBABILITY / 2.0
    }

    /// Fits a new ellipse to the ridge points along this one between two angles. Returns `None` if there are too
    /// few.
    fn refitted(&self, ridge_points: &RidgePoints, from: f64, to: f64) -> Option<Self> {
        let sample_angles = self.sample_angles(from, to);
        let sought = sample_angles.len();
        let found: Vec<_> =
            sample_angles.filter_map(|angle| self.ridge_point_at(ridge_points, angle)).collect();
        fit(&found).filter(|_| found.len() as f64 > MIN_ARC_COVERAGE * sought as f64)
    }

    /// Whether the heatmaps show the ellipse with a mean above `min_mean`, and no long gap. The network shows a circle
    /// partly as a line if it is large or touches one.
    fn is_whole(&self, maps: &Heatmaps, min_mean: f64) -> bool {
        let along = |map: &Heatmap| -> Vec<f64> {
            let brightest = |angle: f64| self.across(angle).0.map(|p| map.at(p)).fold(0.0, f64::max);
            self.sample_angles(0.0, TAU).map(brightest).collect()
        };
        let circle = along(&maps.circles);
        if mean(circle.iter().copied()) < MIN_CIRCLE_FRACTION * min_mean {
            return false;
        }
        let either: Vec<_> =
            circle.iter().zip(along(&maps.lines)).map(|(circle, line)| (circle + line).min(1.0)).collect();
        let longest_gap = either
            .repeat(2)
            .split(|&p| p > ridges::MIN_RIDGE_PROBABILITY)
            .map(<[f64]>::len)
            .max()
            .unwrap_or(0);
        mean(either.iter().copied()) > min_mean
            && longest_gap as f64 <= MAX_GAP_FRACTION * either.len() as f64
    }
}

/// The whole ellipses through the `ridge_points` of the heatmap of circles.
pub fn find(maps: &Heatmaps, ridge_points: &RidgePoints) -> Vec<Ellipse> {
    let seeds = ridge_points.items.iter().filter(|ridge_point| ridge_point.weight > MIN_SEED_WEIGHT);
    let seeds = seeds.step_by((ridge_points.items.len() / MAX_SEEDS).max(5));
    let grown = |seed: &RidgePoint| {
        SEED_PATCH_RADII_PX.iter().find_map(|&patch| {
            grow(ridge_points, seed, patch).filter(|o| o.is_whole(maps, MIN_MEAN_PROBABILITY))
        })
    };
    let mut ellipses = add_from_seeds(Vec::new(), maps, seeds, grown);
    // Where circles are crowded, an arc is too short to grow from. Most are as large as their neighbours, so try a
    // copy of the largest at each seed.
    if let Some(&template) = ellipses.iter().max_by(|a, b| a.axes[1].length().total_cmp(&b.axes[1].length()))
    {
        let copy = |seed: &RidgePoint| {
            [1.0, -1.0].into_iter().find_map(|side| {
                let copy = Ellipse {
                    centre: seed.at + seed.along.perpendicular() * (side * template.radius()),
                    ..template
                };
                let copy = copy.refitted(ridge_points, 0.0, TAU)?.refitted(ridge_points, 0.0, TAU)?;
                copy.is_whole(maps, MIN_MEAN_PROBABILITY / 2.0).then_some(copy)
            })
        };
        let (large, small): (Vec<_>, Vec<_>) =
            ellipses.iter().partition(|ellipse| 2.0 * ellipse.axes[1].length() > template.radius());
        let large = add_from_seeds(
            large,
            maps,
            ridge_points.items.iter().step_by(1 + ridge_points.items.len() / MAX_SEEDS),
            copy,
        );
        // Drop the lens shapes where two large circles overlap.
        let separate = small.into_iter().filter(|ellipse| !ellipse.duplicates(&large));
        ellipses = large.iter().copied().chain(separate).collect();
    }
    without_pieced(ellipses, maps)
}

/// Drops the `ellipses` that are pieced together from arcs of better fitting ones.
fn without_pieced(mut ellipses: Vec<Ellipse>, maps: &Heatmaps) -> Vec<Ellipse> {
    ellipses.sort_by_number(|ellipse| -ellipse.fit_to(maps));
    let mut kept = Vec::new();
    for ellipse in ellipses {
        if ellipse.has_own_arc(maps, &kept) {
            kept.push(ellipse);
        }
    }
    kept
}

/// Extends `ellipses` with the new ones that `found` gives for those `seeds` that lie on none so far. An oval that fits
/// loosely uses up no seeds, since it may be pieced together from circles that are still to be found.
fn add_from_seeds<'a>(
    mut ellipses: Vec<Ellipse>,
    maps: &Heatmaps,
    seeds: impl Iterator<Item = &'a RidgePoint>,
    found: impl Fn(&RidgePoint) -> Option<Ellipse>,
) -> Vec<Ellipse> {
    let is_firm = |ellipse: &Ellipse| {
        ellipse.axes[0].length() < MIN_OVAL_RATIO * ellipse.axes[1].length()
            || ellipse.fit_to(maps) > MIN_CLOSE_FIT
    };
    let mut firm: Vec<_> = ellipses.iter().copied().filter(is_firm).collect();
    for seed in seeds {
        if !firm.iter().any(|ellipse| ellipse.is_near(seed.at))
            && let Some(ellipse) = found(seed)
            && !ellipses.iter().any(|other| ellipse.duplicates(&[*other]))
        {
            ellipses.push(ellipse);
            firm.extend(Some(ellipse).filter(is_firm));
        }
    }
    ellipses
}

/// Fits an ellipse to the ridge points within `patch` pixels of `seed`, and grows the arc until it has closed
/// twice.
fn grow(ridge_points: &RidgePoints, seed: &RidgePoint, patch: f64) -> Option<Ellipse> {
    // On any circle, a chord makes the same angle with the tangents at its two ends.
    let on_one_circle = |ridge_point: &&RidgePoint| {
        let chord = (ridge_point.at - seed.at).unit();
        let mirrored = chord * (2.0 * chord.dot(seed.along)) - seed.along;
        mirrored.cross(ridge_point.along).abs() < MAX_ANGLE_SINE
            && chord.angle_between_lines(seed.along) < PI / 4.0
    };
    let reach = patch as i32;
    let pixels = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Point::new(x.into(), y.into())));
    let near =
        pixels.filter_map(|step| ridge_points.index_at(seed.at + step)).map(|i| &ridge_points.items[i]);
    let mut ellipse = fit(&near.filter(on_one_circle).collect::<Vec<_>>())?;
    let mut length = patch;
    let mut laps = 0;
    while laps < 2 {
        length *= ARC_GROWTH;
        let middle = ellipse.unit_circle_coordinates(seed.at).angle();
        let half = (length / ellipse.radius()).min(PI);
        ellipse = ellipse.refitted(ridge_points, middle - half, middle + half)?;
        laps += usize::from(half == PI);
    }
    (ellipse.axes[1].length() > MIN_RADIUS_PX).then_some(ellipse)
}

/// The least-squares ellipse `x² + y² + a(x² - y²) + 2bxy + dx + ey + f = 0`, fitted to the positions and
/// directions of `ridge_points`.
fn fit(ridge_points: &[&RidgePoint]) -> Option<Ellipse> {
    let count = ridge_points.len() as f64;
    let origin = ridge_points.iter().fold(Point::default(), |sum, ridge_point| sum + ridge_point.at) / count;
    let unit =
        (ridge_points.iter().map(|ridge_point| (ridge_point.at - origin).length().powi(2)).sum::<f64>()
            / count)
            .sqrt();
    let mut normal = Matrix5::zeros();
    let mut target = Vector5::zeros();
    // A ridge point's direction is about as good as its place would be four canvas pixels further on.
    let direction_weight = 4.0 / unit;
    for ridge_point in ridge_points {
        let p = (ridge_point.at - origin) / unit;
        let t = ridge_point.along * direction_weight;
        let on = (Vector5::new(p.x * p.x - p.y * p.y, 2.0 * p.x * p.y, p.x, p.y, 1.0), -p.dot(p));
        let along = (
            Vector5::new(2.0 * (p.x * t.x - p.y * t.y), 2.0 * (p.y * t.x + p.x * t.y), t.x, t.y, 0.0),
            -2.0 * p.dot(t),
        );
        for (row, value) in [on, along] {
            normal += row * row.transpose();
            target += row * value;
        }
    }
    let regularisation = count * (CIRCLE_PRIOR + 4.0 / (unit * unit));
    normal[(0, 0)] += regularisation;
    normal[(1, 1)] += regularisation;
    let [a, b, d, e, f] = normal.cholesky()?.solve(&target).into();
    let centre = Matrix2::new(1.0 + a, b, b, 1.0 - a).try_inverse()? * Vector2::new(d, e) / -2.0;
    let level = -(f + (d * centre.x + e * centre.y) / 2.0);
    let flatness = libm::hypot(a, b);
    let short = Point::from_angle(libm::atan2(b, a) / 2.0);
    let axes = [
        -short.perpendicular() * (level / (1.0 - flatness)).sqrt(),
        short * (level / (1.0 + flatness)).sqrt(),
    ];
    (level > 0.0 && flatness < MAX_FLATNESS).then(|| Ellipse {
        centre: origin + Point::new(centre.x, centre.y) * unit,
        axes: axes.map(|axis| axis * unit),
    })
}
