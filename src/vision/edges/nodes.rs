//! Finds *nodes*: rings or discs that stand for the corners of a figure, as in a magic triangle or on a game board.
//!
//! The strokes stop at their rims. The network sees through small ones, but takes larger ones for circles of their
//! own. So two strokes that stop equally short of one point propose a node there, and the pixels must show its rim.

use std::f64::consts::TAU;

use image::RgbImage;
use image::imageops::interpolate_nearest;

use super::EdgeLine;
use crate::vision::heatmaps::Colour;
use gridcount_figure::geometry::{Axis, Circle, Point, Segment};
use gridcount_figure::stats::median;

/// Smallest radius of a node, and length of a stroke, in detector pixels. A higher value misses the nodes of a
/// thumbnail; a lower one takes the blot at a crossing for a node.
const MIN_SIZE_PX: f64 = 5.0;
/// Largest radius of a node, as a multiple of the length of its strokes. A higher value costs time; a lower one misses
/// nodes that nearly touch.
const MAX_RADIUS_RATIO: f64 = 2.0;
/// Largest number of strokes that are paired, from the longest lines. A higher value costs time on dashes and print; a
/// lower one misses the nodes of a large board.
const MAX_STROKES: usize = 400;
/// Smallest number of nodes. A higher value misses those of a lone triangle; a lower one joins lines that are meant to
/// stop at a circle.
const MIN_NODES: usize = 3;
/// Distance by which a point of a rim may miss its circle, or a stroke the centre, in detector pixels, before the
/// allowance for size. A higher value takes the lines around a corner for a rim; a lower one misses blurred nodes.
const TOLERANCE_PX: f64 = 1.0;
/// That allowance, as a fraction of the radius. A higher value takes polygons for nodes; a lower one misses nodes in
/// perspective.
const TOLERANCE_PER_RADIUS: f64 = 0.05;
/// Number of directions in which a rim is sought. A higher value costs time; a lower one steps over its gaps.
const RIM_DIRECTIONS: u32 = 32;
/// Smallest contrast of a rim, in levels out of 255. A higher value misses pale discs; a lower one takes the paper's
/// grain for a rim.
const MIN_RIM_CONTRAST: f32 = 30.0;
/// Smallest fraction of a rim that lies on its circle, of the part on which no stroke ends. A higher value misses nodes
/// with a label beside them; a lower one takes clutter for a rim.
const MIN_ROUND_FRACTION: f64 = 0.85;

/// The nodes of a picture, and the strokes that end on them.
#[derive(Clone, Default)]
pub struct Nodes {
    /// The nodes, each large enough to hold its rim.
    circles: Vec<Circle>,
    spokes: Vec<Spoke>,
}

/// A stroke that ends on a node.
#[derive(Clone)]
struct Spoke {
    stroke: Segment,
    /// The index of the node at its start and at its end, if there is one.
    nodes: [Option<usize>; 2],
}

impl Nodes {
    /// Finds the circles of `image` on which `lines` end. Some may be lettering, which [`Self::confirm`] leaves out.
    pub(super) fn find(lines: &[EdgeLine], image: &RgbImage) -> Self {
        let strokes = lines.iter().filter(|line| line.width > 0.0).flat_map(|line| {
            line.intervals.iter().map(|&interval| Arm::both(line.part(interval), line.width))
        });
        let strokes: Vec<_> = strokes.filter(|[arm, _]| arm.length > MIN_SIZE_PX).take(MAX_STROKES).collect();
        let arms = strokes.as_flattened();

        let mut circles: Vec<Circle> = Vec::new();
        for (k, first) in arms.iter().enumerate() {
            for guess in arms[..k].iter().filter_map(|second| first.circle_with(second)) {
                if circles.iter().all(|known| known.centre.distance(guess.centre) > known.radius) {
                    circles.extend(rim_near(guess, first, image));
                }
            }
        }
        let spoke = |arms: &[Arm; 2]| Spoke {
            stroke: Segment::new(arms[0].axis.origin, arms[1].axis.origin),
            nodes: arms.each_ref().map(|arm| circles.iter().position(|node| arm.ends_on(node))),
        };
        let spokes = strokes.iter().map(spoke).filter(|spoke| spoke.nodes != [None; 2]).collect();
        circles.iter_mut().for_each(|node| node.radius += tolerance(node));
        Self { circles, spokes }
    }

    /// Applies `map`, a change of coordinates that scales lengths by `zoom`.
    pub(super) fn mapped(&self, zoom: f64, map: impl Fn(Point) -> Point) -> Self {
        let spoke = |&Spoke { stroke, nodes }: &Spoke| Spoke {
            stroke: Segment::new(map(stroke.from), map(stroke.to)),
            nodes,
        };
        Self {
            circles: self
                .circles
                .iter()
                .map(|node| Circle::new(map(node.centre), node.radius * zoom))
                .collect(),
            spokes: self.spokes.iter().map(spoke).collect(),
        }
    }

    /// Keeps the strokes that `is_seen` accepts, and the nodes on which two of them end. Nothing is kept unless several
    /// nodes are left, and a stroke joins two of them.
    pub fn confirm(&self, is_seen: impl Fn(Segment) -> bool) -> Self {
        let is_outside = |spoke: &&Spoke| !self.contain(spoke.stroke.middle());
        let seen: Vec<_> =
            self.spokes.iter().filter(is_outside).filter(|spoke| is_seen(spoke.stroke)).collect();
        let degree = |&node: &usize| seen.iter().filter(|spoke| spoke.nodes.contains(&Some(node))).count();
        let kept: Vec<_> = (0..self.circles.len()).filter(|node| degree(node) > 1).collect();
        let renumbered = |&Spoke { stroke, nodes }: &Spoke| Spoke {
            stroke,
            nodes: nodes.map(|node| kept.binary_search(&node?).ok()),
        };
        let spokes: Vec<_> =
            seen.iter().copied().map(renumbered).filter(|spoke| spoke.nodes != [None; 2]).collect();
        if kept.len() < MIN_NODES || spokes.iter().all(|spoke| spoke.nodes.contains(&None)) {
            return Self::default();
        }
        Self { circles: kept.iter().map(|&node| self.circles[node]).collect(), spokes }
    }

    /// The strokes, each extended to the centres of its nodes.
    pub fn sides(&self) -> Vec<Segment> {
        let end = |node: Option<usize>, tip: Point| node.map_or(tip, |node| self.circles[node].centre);
        let extended = |&Spoke { stroke, nodes }: &Spoke| {
            Segment::new(end(nodes[0], stroke.from), end(nodes[1], stroke.to))
        };
        self.spokes.iter().map(extended).collect()
    }

    /// Whether `p` is in a node, or on its rim.
    pub fn contain(&self, p: Point) -> bool {
        self.circles.iter().any(|node| node.centre.distance(p) < node.radius)
    }

    /// Removes the points of a `polyline` that lie in a node, unless too few would be left to measure.
    pub fn visible_part(&self, mut polyline: Vec<Point>) -> Vec<Point> {
        if polyline.iter().filter(|&&p| !self.contain(p)).count() >= 3 {
            polyline.retain(|&p| !self.contain(p));
        }
        polyline
    }
}

/// The distance by which a point may miss the rim of `node`.
fn tolerance(node: &Circle) -> f64 {
    TOLERANCE_PX + TOLERANCE_PER_RADIUS * node.radius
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

    /// Whether it points at the centre of `node`, and stops at its rim.
    fn ends_on(&self, node: &Circle) -> bool {
        let centre = self.axis.local(node.centre);
        centre.y.abs() < tolerance(node) && (centre.x - node.radius).abs() < self.reach(node)
    }

    /// How far from the rim of `node` its tip may be found. A bold stroke has no clear tip.
    fn reach(&self, node: &Circle) -> f64 {
        2.0 * tolerance(node) + self.width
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
/// leave it.
fn rim_near(guess: Circle, arm: &Arm, image: &RgbImage) -> Option<Circle> {
    let colour = |p: Point| {
        let nearest = |at: f64, length: u32| at.clamp(0.0, f64::from(length - 1)) as f32;
        let pixel = interpolate_nearest(image, nearest(p.x, image.width()), nearest(p.y, image.height()));
        pixel.map_or_else(Colour::zeros, |pixel| Colour::from(pixel.0.map(f32::from)))
    };
    let ink = colour(arm.axis.global(Point::new(-arm.length / 2.0, 0.0)));
    let paper = colour(arm.axis.global(Point::new(-arm.length / 2.0, arm.width + 2.0 * TOLERANCE_PX)));
    let reach = arm.reach(&guess).min(guess.radius / 2.0);
    let radii = (0..=(2.0 * reach) as u32).map(|depth| guess.radius + reach - f64::from(depth));

    let (mut bare, mut found) = (0, Vec::new());
    for step in 0..RIM_DIRECTIONS {
        let direction = Point::from_angle(TAU * f64::from(step) / f64::from(RIM_DIRECTIONS));
        let at = |radius: f64| colour(guess.centre + direction * radius);
        let outside = at(guess.radius + reach);
        if 3.0 * (outside - paper).norm() < (ink - paper).norm() {
            bare += 1;
            found.extend(radii.clone().find(|&radius| (at(radius) - outside).amax() > MIN_RIM_CONTRAST));
        }
    }
    let rim = Circle::new(guess.centre, median(found.iter().copied()));
    let round = found.iter().filter(|&&radius| (radius - rim.radius).abs() < tolerance(&rim)).count();
    (2 * round > RIM_DIRECTIONS as usize && round as f64 > MIN_ROUND_FRACTION * f64::from(bare))
        .then_some(rim)
}
