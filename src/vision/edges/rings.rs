//! Finds the rings and discs on which strokes end.
//!
//! Two strokes that stop equally short of one point propose a circle there, and the pixels must show its rim. Some of
//! these are lettering; `classify` decides which are the corners of a figure.

use std::f64::consts::TAU;

use image::RgbImage;

use super::EdgeLine;
use crate::vision::heatmaps::Colour;
use gridcount_figure::geometry::{Axis, Circle, Point, Segment};
use gridcount_figure::stats::median;

/// Smallest radius of a ring, and length of a stroke, in detector pixels. A higher value misses the rings of a
/// thumbnail; a lower one takes the blot at a crossing for a ring.
const MIN_SIZE_PX: f64 = 5.0;
/// Largest radius of a ring, as a multiple of the length of its strokes. A higher value costs time; a lower one misses
/// rings that nearly touch.
const MAX_RADIUS_RATIO: f64 = 2.0;
/// Largest number of strokes that are paired, from the longest lines. A higher value costs time on dashes and print; a
/// lower one misses the rings of a large board.
const MAX_STROKES: usize = 400;
/// Distance by which a point of a rim may miss its circle, or a stroke the centre, in detector pixels, before the
/// allowance for size. A higher value takes the lines around a corner for a rim; a lower one misses blurred rings.
const TOLERANCE_PX: f64 = 1.0;
/// That allowance, as a fraction of the radius. A higher value takes polygons for rings; a lower one misses rings in
/// perspective.
const TOLERANCE_PER_RADIUS: f64 = 0.07;
/// Number of directions in which a rim is sought. A higher value costs time; a lower one steps over its gaps.
const RIM_DIRECTIONS: u32 = 32;
/// Smallest contrast of a rim, in levels out of 255. A higher value misses pale discs; a lower one takes the paper's
/// grain for a rim.
const MIN_RIM_CONTRAST: f32 = 30.0;
/// Smallest fraction of a rim that lies on its circle, of the part on which no stroke ends. A higher value misses rings
/// with a label beside them; a lower one takes clutter for a rim.
const MIN_ROUND_FRACTION: f64 = 0.85;

/// The rings and discs of a picture, and the strokes that end on them.
#[derive(Clone, Default)]
pub struct Rings {
    pub circles: Vec<Circle>,
    pub spokes: Vec<Spoke>,
}

/// A stroke that ends on a circle, and points at its centre.
#[derive(Clone, Copy)]
pub struct Spoke {
    pub stroke: Segment,
    /// The index of the circle at its start and at its end, if there is one.
    pub circles: [Option<usize>; 2],
}

impl Rings {
    /// Finds those of `image` on which two of the `lines` end.
    pub(super) fn find(lines: &[EdgeLine], image: &RgbImage) -> Self {
        let strokes = lines.iter().filter(|line| line.width > 0.0).flat_map(|line| {
            // A crossing makes a short gap, which holds no ring.
            let goes_on =
                |a: &[f64; 2], b: &[f64; 2]| (b[0] - a[1]) * line.segment.length() < MIN_SIZE_PX + line.width;
            let parts = line.intervals.chunk_by(goes_on).map(|part| [part[0][0], part[part.len() - 1][1]]);
            parts.map(|part| Arm::both(line.part(part), line.width))
        });
        let strokes: Vec<_> = strokes.filter(|[arm, _]| arm.length > MIN_SIZE_PX).take(MAX_STROKES).collect();
        let arms = strokes.as_flattened();

        let direction = |step: u32| Point::from_angle(TAU * f64::from(step) / f64::from(RIM_DIRECTIONS));
        let directions: Vec<_> = (0..RIM_DIRECTIONS).map(direction).collect();
        let mut circles: Vec<Circle> = Vec::new();
        for (k, first) in arms.iter().enumerate() {
            for guess in arms[..k].iter().filter_map(|second| first.circle_with(second)) {
                if circles.iter().all(|known| known.centre.distance(guess.centre) > known.radius) {
                    circles.extend(rim_near(guess, first, &directions, image));
                }
            }
        }
        let spoke = |arms: &[Arm; 2]| Spoke {
            stroke: Segment::new(arms[0].axis.origin, arms[1].axis.origin),
            circles: arms.each_ref().map(|arm| circles.iter().position(|ring| arm.ends_on(ring))),
        };
        let spokes = strokes.iter().map(spoke).filter(|spoke| spoke.circles != [None; 2]).collect();
        Self { circles, spokes }
    }

    /// Applies `map`, a change of coordinates that scales lengths by `zoom`.
    pub(super) fn mapped(&self, zoom: f64, map: impl Fn(Point) -> Point) -> Self {
        let spoke = |&Spoke { stroke, circles }: &Spoke| Spoke {
            stroke: Segment::new(map(stroke.from), map(stroke.to)),
            circles,
        };
        Self {
            circles: self
                .circles
                .iter()
                .map(|ring| Circle::new(map(ring.centre), ring.radius * zoom))
                .collect(),
            spokes: self.spokes.iter().map(spoke).collect(),
        }
    }
}

/// The distance by which a point may miss the rim of `ring`.
fn tolerance(ring: &Circle) -> f64 {
    TOLERANCE_PX + TOLERANCE_PER_RADIUS * ring.radius
}

/// One end of a stroke.
struct Arm {
    /// From that end, away from the stroke.
    axis: Axis,
    length: f64,
    width: f64,
}

impl Arm {
    /// The arms at the start and at the end of a `stroke` of that `width`.
    fn both(stroke: Segment, width: f64) -> [Self; 2] {
        [[stroke.from, stroke.to], [stroke.to, stroke.from]].map(|[tip, tail]| Self {
            axis: Axis { origin: tip, along: (tip - tail).unit() },
            length: stroke.length(),
            width,
        })
    }

    /// Whether it points at the centre of `ring`, and stops at its rim.
    fn ends_on(&self, ring: &Circle) -> bool {
        let centre = self.axis.local(ring.centre);
        // The direction of a short stroke is less exact.
        let max_miss = tolerance(ring) + TOLERANCE_PX * ring.radius / self.length;
        centre.y.abs() < max_miss && (centre.x - ring.radius).abs() < self.reach(ring)
    }

    /// How far from the rim of `ring` its tip may be found. A bold stroke has no clear tip.
    fn reach(&self, ring: &Circle) -> f64 {
        2.0 * tolerance(ring) + self.width
    }

    /// The circle that both arms end on, if there is one.
    fn circle_with(&self, other: &Self) -> Option<Circle> {
        let [a, b] = [self.axis.origin, other.axis.origin];
        let max_radius = MAX_RADIUS_RATIO * self.length.min(other.length);
        if (a - b).dot(a - b) > (2.0 * max_radius).powi(2) {
            return None;
        }
        let circle_at = |centre: Point| {
            let circle = Circle::new(centre, centre.distance(a).midpoint(centre.distance(b)));
            let fits = self.ends_on(&circle) && other.ends_on(&circle);
            (fits && (MIN_SIZE_PX.max(self.width)..max_radius).contains(&circle.radius)).then_some(circle)
        };
        // Arms that face each other have no crossing.
        self.axis.crossing(other.axis).and_then(circle_at).or_else(|| circle_at(a.towards(b, 0.5)))
    }
}

/// The rim near a `guess`: a circle on which the paper ends all the way round, except where strokes such as that of `arm`
/// leave it. It is sought in each of the `directions`.
fn rim_near(guess: Circle, arm: &Arm, directions: &[Point], image: &RgbImage) -> Option<Circle> {
    let colour = |p: Point| {
        let nearest = |at: f64, length: u32| ((at + 0.5) as u32).min(length - 1);
        let [red, green, blue] = image[(nearest(p.x, image.width()), nearest(p.y, image.height()))].0;
        Colour::new(red.into(), green.into(), blue.into())
    };
    let ink = colour(arm.axis.global(Point::new(-arm.length / 2.0, 0.0)));
    let paper = colour(arm.axis.global(Point::new(-arm.length / 2.0, arm.width + 2.0 * TOLERANCE_PX)));
    let reach = arm.reach(&guess).min(guess.radius / 2.0);
    let radii = (0..=(2.0 * reach) as u32).map(|depth| guess.radius + reach - f64::from(depth));

    let (mut bare, mut found) = (0, Vec::new());
    for &direction in directions {
        let at = |radius: f64| colour(guess.centre + direction * radius);
        let outside = at(guess.radius + reach);
        let is_paper = |colour: Colour| 3.0 * (colour - paper).norm() < (ink - paper).norm();
        if is_paper(outside) {
            let radius = radii.clone().find(|&radius| (at(radius) - outside).amax() > MIN_RIM_CONTRAST);
            found.extend(radius.map(|radius| guess.centre + direction * radius));
        }
        let is_on_stroke = !is_paper(outside) && !is_paper(at(guess.radius + reach / 2.0));
        bare += u32::from(!is_on_stroke);
        if f64::from(bare) - found.len() as f64 > (1.0 - MIN_ROUND_FRACTION) * f64::from(RIM_DIRECTIONS) {
            return None;
        }
    }
    let rim = fit_circle(&found, guess.centre);
    let round =
        found.iter().filter(|p| (p.distance(rim.centre) - rim.radius).abs() < tolerance(&rim)).count();
    // On ruled paper, some line lies just within the start of every scan.
    let max_radius = guess.radius + tolerance(&guess) + arm.width;
    let is_whole = 2 * round > RIM_DIRECTIONS as usize && round as f64 > MIN_ROUND_FRACTION * f64::from(bare);
    (is_whole && (MIN_SIZE_PX + arm.width..max_radius).contains(&rim.radius)).then_some(rim)
}

/// The circle through `points` that lie all round `near_centre`.
fn fit_circle(points: &[Point], near_centre: Point) -> Circle {
    let around = |centre: Point| Circle::new(centre, median(points.iter().map(|p| p.distance(centre))));
    let radius = around(near_centre).radius;
    // A shift of the centre shows as half of itself in the mean of the residuals.
    let residuals = points.iter().map(|&p| p - near_centre - (p - near_centre).unit() * radius);
    around(near_centre + residuals.fold(Point::default(), |sum, p| sum + p) * 2.0 / points.len() as f64)
}
