//! Circles and ellipses, grown from curved strokes by fitting a conic and gathering the marks along it.
//!
//! They are found before any line, so that no part of one is taken for a straight side.

use std::f64::consts::{PI, TAU};

use nalgebra::{Matrix2, Matrix5, Vector2, Vector5};

use super::canvas::Canvas;
use super::marks::{Mark, Marks};
use super::strokes::{Ink, Stroke};
use crate::geometry::Point;
use crate::vision::stats::ratio;

/// A stroke that turns this much, in radians, may be part of an oval. Less costs time on straight
/// lines; more misses large circles that other lines cut into short arcs.
const SEED_TURN: f64 = 0.12;
/// The smallest radius, in canvas pixels and in stroke widths. Smaller finds letters and blots; larger
/// loses small ears.
const SMALLEST: (f64, f64) = (7.0, 1.4);
/// How far a mark may lie from the oval: canvas pixels, and a share of the radius. Nearer loses
/// freehand circles; farther jumps to a neighbouring one.
const ASIDE: (f64, f64) = (1.6, 0.015);
/// The sine of the largest angle between one mark and the oval, and of the mean angle. Larger finds
/// circles in polygons; smaller loses ragged ones.
const SKEW: (f64, f64) = (0.22, 0.085);
/// Radians by which the arc is extended at each end, per round. More overshoots the fit; less costs time.
const GROWTH: f64 = 0.55;
/// The share of the way round that must have marks, and that must have ink of any shape. Less counts
/// arcs as circles; more loses circles that run together with others.
const MARKED: f64 = 0.5;
const INKED: f64 = 0.93;
/// How strongly a short arc is held to a circle. Less lets noise make it any ellipse; more cannot
/// follow a circle seen at an angle.
const ROUNDNESS: f64 = 0.004;
/// The most seeds tried, the longest first. It bounds the time spent on text and texture.
const MOST_SEEDS: usize = 600;
/// A stroke shorter than this, in canvas pixels, is a seed however straight. Shorter misses small
/// circles; longer costs time.
const SHORT_SEED: f64 = 16.0;
/// How much a mark's width may differ from the oval's, in canvas pixels and as a share. Less loses
/// ragged circles; more takes marks from other lines.
const WIDTH_CHANGE: (f64, f64) = (1.2, 0.25);
/// The factor by which its strength may differ. Less loses a fading circle; more takes in grain.
const STRENGTH_CHANGE: f64 = 2.5;
/// Until an arc reaches this many radians each way, its fit may be this share of [`SMALLEST`]. Stricter
/// drops small circles on a rough first fit; looser costs time.
const YOUNG: (f64, f64) = (1.5, 0.6);
/// A short arc grows by only this share of its half plus this many radians. More overshoots the fit;
/// less costs time.
const EARLY_GROWTH: (f64, f64) = (0.7, 0.1);
/// While an oval grows, [`ASIDE`] is multiplied by this. Less loses it to a rough fit; more jumps to a
/// neighbour.
const GROWING_LEEWAY: f64 = 1.5;
/// And [`MARKED`] by this. Less costs time on mere arcs; more gives up at crossings.
const GROWING_MARKED: f64 = 0.8;
/// Colour is read this many canvas pixels inside a disc's border, and outside any oval's ink. Nearer
/// lies in the blur; farther in other ink.
const PROBE: (f64, f64) = (2.5, 3.0);
/// A place with no mark is inked if it differs from the ground by this share of the oval's contrast.
/// Less closes arcs over shadows; more loses crossed circles.
const OFF_GROUND: f32 = 0.5;
/// Or if it is within this share of the oval's own colour. Less loses circles on fills; more closes
/// arcs.
const LIKE_INK: f32 = 0.4;
/// The flattest ellipse, as the difference of its squared axes over their sum. Less loses circles seen
/// at an angle; more fits ovals to pairs of lines.
const FLATTEST: f64 = 0.9;

/// An ellipse in canvas pixels.
#[derive(Clone, Copy, Debug)]
pub struct Oval {
    pub centre: Point,
    /// From the centre to the ends of the long and of the short axis.
    pub axes: [Point; 2],
    pub ink: Ink,
}

impl Oval {
    pub fn radius(&self) -> f64 {
        (self.axes[0].length() * self.axes[1].length()).sqrt()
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

    /// Whether `p` lies on the ink.
    pub fn passes(&self, p: Point) -> bool {
        (self.unit(p).length() - 1.0).abs() * self.radius() < self.leeway() + self.ink.width / 2.0 + 1.0
    }

    pub fn explains(&self, stroke: &Stroke) -> bool {
        stroke.ends.iter().chain(&stroke.knots).all(|&p| self.passes(p))
    }

    fn leeway(&self) -> f64 {
        ASIDE.0 + ASIDE.1 * self.radius()
    }

    /// Angles from `from` to `to`, about two canvas pixels apart.
    fn stations(&self, from: f64, to: f64) -> impl ExactSizeIterator<Item = f64> + use<> {
        let count = (((to - from) * self.radius() / 2.0) as usize).clamp(6, 160);
        (0..count).map(move |k| from + (to - from) * (k as f64 + 0.5) / count as f64)
    }

    /// The nearest mark of this ink that runs along the oval at `angle`, and the sine of its skew.
    fn mark_at<'a>(&self, marks: &'a Marks, angle: f64, leeway: f64) -> Option<(&'a Mark, f64)> {
        let (p, along) = (self.at(angle), (self.at(angle + PI / 2.0) - self.centre).unit());
        let shifts = (0..=(2.0 * leeway / 0.7) as i32)
            .map(|k| 0.7 * f64::from(if k % 2 == 0 { k / 2 } else { -(k + 1) / 2 }));
        let near =
            shifts.filter_map(|shift| marks.index_at(p + along.turned() * shift)).map(|i| &marks.items[i]);
        near.map(|mark| (mark, along.cross(mark.along).abs())).find(|&(mark, skew)| {
            skew < SKEW.0
                && mark.is_border() == self.ink.is_border()
                && (f64::from(mark.width) - self.ink.width).abs()
                    < WIDTH_CHANGE.0 + WIDTH_CHANGE.1 * self.ink.width
                && ratio(mark.strength.into(), self.ink.strength) < STRENGTH_CHANGE
        })
    }
}

/// The whole ovals that `strokes` (longest first) are parts of.
pub fn find(canvas: &Canvas, marks: &Marks, strokes: &[Stroke]) -> Vec<Oval> {
    let mut ovals: Vec<Oval> = Vec::new();
    // A stroke of a few marks is too short to show whether it turns.
    for seed in strokes.iter().filter(|s| s.turn > SEED_TURN || s.length() < SHORT_SEED).take(MOST_SEEDS) {
        if !ovals.iter().any(|oval| oval.explains(seed))
            && let Some(oval) = grow(canvas, marks, seed)
            && !ovals.iter().any(|other| (0..8).all(|k| other.passes(oval.at(f64::from(k) * TAU / 8.0))))
        {
            ovals.push(oval);
        }
    }
    ovals
}

fn grow(canvas: &Canvas, marks: &Marks, seed: &Stroke) -> Option<Oval> {
    let mut found: Vec<&Mark> = seed.marks.iter().map(|&i| &marks.items[i]).collect();
    let mut oval = fit(&found, seed.ink)?;
    let mut half = (seed.length() / oval.radius() / 2.0).min(1.0);
    loop {
        let too_small = oval.axes[1].length()
            < SMALLEST.0.max(SMALLEST.1 * seed.ink.width) * if half < YOUNG.0 { YOUNG.1 } else { 1.0 };
        if too_small || oval.axes[0].length() > canvas.bounds().longer_side() {
            return None;
        }
        if half >= PI {
            return is_whole(canvas, marks, &oval).then_some(oval);
        }
        half = (half + GROWTH.min(EARLY_GROWTH.0 * half + EARLY_GROWTH.1)).min(PI);
        let middle = oval.unit(seed.middle()).angle();
        let stations = oval.stations(middle - half, middle + half);
        let sought = stations.len();
        found = stations
            .filter_map(|angle| oval.mark_at(marks, angle, GROWING_LEEWAY * oval.leeway()))
            .map(|(mark, _)| mark)
            .collect();
        if (found.len() as f64) < GROWING_MARKED * MARKED * sought as f64 {
            return None;
        }
        oval = fit(&found, seed.ink)?;
    }
}

fn is_whole(canvas: &Canvas, marks: &Marks, oval: &Oval) -> bool {
    let found: Vec<_> =
        oval.stations(0.0, TAU).map(|angle| (angle, oval.mark_at(marks, angle, oval.leeway()))).collect();
    let marked: Vec<_> = found.iter().filter_map(|&(angle, mark)| Some((angle, mark?.1))).collect();
    let Some(&(sample, _)) = marked.get(marked.len() / 2) else { return false };
    // A stroke is probed at its centre, and a disc just inside its border.
    let inset = if oval.ink.is_border() { PROBE.0 } else { 0.0 };
    let colour = |angle: f64, inwards: f64| {
        canvas.colour(oval.at(angle).towards(oval.centre, inwards / oval.radius()))
    };
    let outside = -(oval.ink.width / 2.0 + PROBE.1);
    let mut contrasts: Vec<_> =
        marked.iter().map(|&(angle, _)| (colour(angle, inset) - colour(angle, outside)).length()).collect();
    let contrast = *contrasts.select_nth_unstable_by(marked.len() / 2, f32::total_cmp).1;
    let shows = |angle: f64| {
        let inked = (colour(angle, inset) - canvas.ground(oval.at(angle))).length() > OFF_GROUND * contrast
            || (colour(angle, inset) - colour(sample, inset)).length() < LIKE_INK * contrast;
        inked && canvas.bounds().depth(oval.at(angle)) > -1.0
    };
    let inked = found.iter().filter(|&&(angle, mark)| mark.is_some() || shows(angle)).count();
    marked.len() as f64 > MARKED * found.len() as f64
        && inked as f64 > INKED * found.len() as f64
        && marked.iter().map(|&(_, skew)| skew).sum::<f64>() < SKEW.1 * marked.len() as f64
}

/// The ellipse `x² + y² + a(x² - y²) + 2bxy + dx + ey + f = 0` that runs through and along `marks`.
fn fit(marks: &[&Mark], ink: Ink) -> Option<Oval> {
    let count = marks.len() as f64;
    let origin = marks.iter().fold(Point::default(), |sum, mark| sum + mark.at) / count;
    let unit = (marks.iter().map(|mark| (mark.at - origin).length().powi(2)).sum::<f64>() / count).sqrt();
    let (mut normal, mut target) = (Matrix5::zeros(), Vector5::zeros());
    // A mark's direction is about as good as its place would be four canvas pixels further on.
    let lever = 4.0 / unit;
    for mark in marks {
        let (p, t) = ((mark.at - origin) / unit, mark.along * lever);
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
    let (flatness, short) = (a.hypot(b), Point::heading(b.atan2(a) / 2.0));
    let axes =
        [-short.turned() * (level / (1.0 - flatness)).sqrt(), short * (level / (1.0 + flatness)).sqrt()];
    (level > 0.0 && flatness < FLATTEST).then(|| Oval {
        centre: origin + Point::new(centre.x, centre.y) * unit,
        axes: axes.map(|axis| axis * unit),
        ink,
    })
}
