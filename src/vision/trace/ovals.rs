//! Circles and ellipses, grown from short arcs by fitting a conic and gathering the crests along it.

use std::f64::consts::{PI, TAU};

use nalgebra::{Matrix2, Matrix5, Vector2, Vector5};

use super::crests::{self, Crest, Crests};
use crate::vision::evidence::Map;
use gridcount_figure::geometry::{Bounds, Point};

/// The smallest radius, in canvas pixels.
const SMALLEST: f64 = 4.0;
/// How far a crest may lie from the oval: canvas pixels, and a share of the radius.
const ASIDE_PIXELS: f64 = 1.4;
const ASIDE_RADII: f64 = 0.015;
/// The sine of the largest angle between a crest and the oval.
const SKEW: f64 = 0.25;
/// The factor by which an arc grows in each round.
const GROWTH: f64 = 1.45;
/// The share of an arc that must have crests while it grows, and the map's mean all round the whole oval.
const LEAST_TRACED: f64 = 0.5;
const LEAST_LIT: f64 = 0.6;
/// The longest blank in a whole oval, as a share of the way round.
const LONGEST_BLANK: f64 = 0.1;
/// The radii of the patches of crests that an oval is first fitted to, in canvas pixels: for small circles, large
/// ones, and those of the closest look.
const PATCHES: [f64; 3] = [6.0, 20.0, 50.0];
/// A crest of less weight seeds no oval.
const LIGHTEST_SEED: f64 = 0.25;
/// The most seeds tried. It bounds the time.
const MOST_SEEDS: usize = 1500;
/// How strongly a short arc is held to a circle.
const ROUNDNESS: f64 = 0.004;
/// The flattest ellipse, as the difference of its squared axes over their sum.
const FLATTEST: f64 = 0.9;

/// An ellipse in canvas pixels.
#[derive(Clone, Copy, Debug)]
pub struct Oval {
    pub centre: Point,
    /// From the centre to the ends of the long and of the short axis.
    pub axes: [Point; 2],
}

impl Oval {
    pub fn radius(&self) -> f64 {
        (self.axes[0].length() * self.axes[1].length()).sqrt()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around([self.centre]).grown(self.axes[0].length())
    }

    pub fn at(&self, angle: f64) -> Point {
        let way = Point::heading(angle);
        self.centre + self.axes[0] * way.x + self.axes[1] * way.y
    }

    /// `p` in the frame in which this is the unit circle.
    fn unit(&self, p: Point) -> Point {
        let [x, y] = self.axes.map(|axis| axis.dot(p - self.centre) / axis.dot(axis));
        Point::new(x, y)
    }

    pub fn distance(&self, p: Point) -> f64 {
        (self.unit(p).length() - 1.0).abs() * self.radius()
    }

    pub fn passes(&self, p: Point) -> bool {
        self.distance(p) < self.leeway()
    }

    fn leeway(&self) -> f64 {
        ASIDE_PIXELS + ASIDE_RADII * self.radius()
    }

    /// Angles from `from` to `to`, about a canvas pixel and a half apart.
    fn stations(&self, from: f64, to: f64) -> impl ExactSizeIterator<Item = f64> + use<> {
        let count = (((to - from) * self.radius() / 1.5) as usize).clamp(6, 160);
        (0..count).map(move |k| from + (to - from) * (k as f64 + 0.5) / count as f64)
    }

    /// Points across the oval at `angle`, the nearest first, and its direction there.
    fn across(&self, angle: f64) -> (impl Iterator<Item = Point> + use<>, Point) {
        let (p, along) = (self.at(angle), (self.at(angle + PI / 2.0) - self.centre).unit());
        let shifts = (0..=(2.0 * self.leeway() / 0.7) as i32)
            .map(|k| 0.7 * f64::from(if k % 2 == 0 { k / 2 } else { -(k + 1) / 2 }));
        (shifts.map(move |shift| p + along.turned() * shift), along)
    }

    fn crest_at<'a>(&self, crests: &'a Crests, angle: f64) -> Option<&'a Crest> {
        let (places, along) = self.across(angle);
        let mut near = places.filter_map(|p| crests.index_at(p)).map(|i| &crests.items[i]);
        near.find(|crest| along.cross(crest.along).abs() < SKEW)
    }

    /// Whether most of it runs along the `others`.
    fn repeats(&self, others: &[Self]) -> bool {
        let is_passed = |k: &u32| others.iter().any(|other| other.passes(self.at(f64::from(*k) * TAU / 8.0)));
        (0..8).filter(is_passed).count() > 5
    }

    /// Fitted to the crests between two angles, if enough are there.
    fn refitted(&self, crests: &Crests, from: f64, to: f64) -> Option<Self> {
        let stations = self.stations(from, to);
        let sought = stations.len();
        let found: Vec<_> = stations.filter_map(|angle| self.crest_at(crests, angle)).collect();
        fit(&found).filter(|_| found.len() as f64 > LEAST_TRACED * sought as f64)
    }

    /// `least_lit` is the map's least mean along it.
    fn is_whole(&self, map: &Map, least_lit: f64) -> bool {
        let lit: Vec<_> = self
            .stations(0.0, TAU)
            .map(|angle| self.across(angle).0.map(|p| map.at(p)).fold(0.0, f64::max))
            .collect();
        let twice = lit.repeat(2);
        let blank = twice.split(|&p| p > crests::FAINTEST).map(<[f64]>::len).max().unwrap_or(0);
        lit.iter().sum::<f64>() > least_lit * lit.len() as f64
            && blank as f64 <= LONGEST_BLANK * lit.len() as f64
    }
}

/// The whole ovals on a map of circles.
pub fn find(map: &Map, crests: &Crests) -> Vec<Oval> {
    let seeds = crests.items.iter().filter(|crest| crest.weight > LIGHTEST_SEED);
    let seeds = seeds.step_by((crests.items.len() / MOST_SEEDS).max(5));
    let grown = |seed: &Crest| {
        PATCHES.iter().find_map(|&patch| grow(crests, seed, patch).filter(|o| o.is_whole(map, LEAST_LIT)))
    };
    let mut ovals = gathered(Vec::new(), seeds, grown);
    // Where circles are crowded, an arc is too short to grow from. But most are as large as their neighbours.
    if let Some(&like) = ovals.iter().max_by(|a, b| a.axes[1].length().total_cmp(&b.axes[1].length())) {
        let twin = |seed: &Crest| {
            [1.0, -1.0].into_iter().find_map(|side| {
                let twin = Oval { centre: seed.at + seed.along.turned() * (side * like.radius()), ..like };
                let twin = twin.refitted(crests, 0.0, TAU)?.refitted(crests, 0.0, TAU)?;
                twin.is_whole(map, LEAST_LIT / 2.0).then_some(twin)
            })
        };
        let (large, small): (Vec<_>, Vec<_>) =
            ovals.iter().partition(|oval| 2.0 * oval.axes[1].length() > like.radius());
        let large = gathered(large, crests.items.iter().step_by(1 + crests.items.len() / MOST_SEEDS), twin);
        // The lens between two circles is no oval.
        ovals = large.iter().copied().chain(small.into_iter().filter(|oval| !oval.repeats(&large))).collect();
    }
    ovals
}

/// The `ovals`, and the new ones that are `found` from the `seeds` which lie on none.
fn gathered<'a>(
    mut ovals: Vec<Oval>,
    seeds: impl Iterator<Item = &'a Crest>,
    found: impl Fn(&Crest) -> Option<Oval>,
) -> Vec<Oval> {
    for seed in seeds {
        if !ovals.iter().any(|oval| oval.passes(seed.at))
            && let Some(oval) = found(seed)
            && !ovals.iter().any(|other| oval.repeats(&[*other]))
        {
            ovals.push(oval);
        }
    }
    ovals
}

fn grow(crests: &Crests, seed: &Crest, patch: f64) -> Option<Oval> {
    // On any circle, a chord makes the same angle with the tangents at its two ends.
    let on_one_circle = |crest: &&Crest| {
        let chord = (crest.at - seed.at).unit();
        let mirrored = chord * (2.0 * chord.dot(seed.along)) - seed.along;
        mirrored.cross(crest.along).abs() < SKEW && chord.slant(seed.along) < PI / 4.0
    };
    let reach = patch as i32;
    let pixels = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Point::new(x.into(), y.into())));
    let near = pixels.filter_map(|step| crests.index_at(seed.at + step)).map(|i| &crests.items[i]);
    let mut oval = fit(&near.filter(on_one_circle).collect::<Vec<_>>())?;
    let mut length = patch;
    let mut laps = 0;
    while laps < 2 {
        length *= GROWTH;
        let (middle, half) = (oval.unit(seed.at).angle(), (length / oval.radius()).min(PI));
        oval = oval.refitted(crests, middle - half, middle + half)?;
        laps += usize::from(half == PI);
    }
    (oval.axes[1].length() > SMALLEST).then_some(oval)
}

/// The ellipse `x² + y² + a(x² - y²) + 2bxy + dx + ey + f = 0` that runs through and along `crests`.
fn fit(crests: &[&Crest]) -> Option<Oval> {
    let count = crests.len() as f64;
    let origin = crests.iter().fold(Point::default(), |sum, crest| sum + crest.at) / count;
    let unit = (crests.iter().map(|crest| (crest.at - origin).length().powi(2)).sum::<f64>() / count).sqrt();
    let (mut normal, mut target) = (Matrix5::zeros(), Vector5::zeros());
    // A crest's direction is about as good as its place would be four canvas pixels further on.
    let lever = 4.0 / unit;
    for crest in crests {
        let (p, t) = ((crest.at - origin) / unit, crest.along * lever);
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
    let hold = count * (ROUNDNESS + 4.0 / (unit * unit));
    normal[(0, 0)] += hold;
    normal[(1, 1)] += hold;
    let [a, b, d, e, f] = normal.cholesky()?.solve(&target).into();
    let centre = Matrix2::new(1.0 + a, b, b, 1.0 - a).try_inverse()? * Vector2::new(d, e) / -2.0;
    let level = -(f + (d * centre.x + e * centre.y) / 2.0);
    let (flatness, short) = (libm::hypot(a, b), Point::heading(libm::atan2(b, a) / 2.0));
    let axes =
        [-short.turned() * (level / (1.0 - flatness)).sqrt(), short * (level / (1.0 + flatness)).sqrt()];
    (level > 0.0 && flatness < FLATTEST).then(|| Oval {
        centre: origin + Point::new(centre.x, centre.y) * unit,
        axes: axes.map(|axis| axis * unit),
    })
}
