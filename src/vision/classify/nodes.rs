//! Finds *nodes*: rings or discs that stand for the corners of a figure, as in a magic triangle or on a game board.
//!
//! The strokes stop at their rims. The network sees through small ones, but takes larger ones for circles of their
//! own. So the strokes are extended to the centres, and their spans are measured only outside the nodes.

use std::f64::consts::TAU;

use super::ScoredGraph;
use crate::vision::edges::{Rings, Spoke};
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::{Heatmaps, LINE_WIDTH_PX};
use crate::vision::trace::{Ellipse, Line, TracedCurves};
use gridcount_figure::geometry::{Circle, Point, Segment};

/// Smallest number of nodes that are corners beyond doubt. A higher value doubts a lone triangle; a lower one joins lines
/// that are meant to stop at a circle.
const MIN_NODES: usize = 3;
/// Probability above which the network sees a stroke. A higher value misses short ones; a lower one takes in lettering.
const MIN_SEEN_PROBABILITY: f64 = 0.3;
/// Probability below which a lone circle hides the lines behind it from the network. A higher value doubts plain crossings;
/// a lower one loses the lines behind a piece on a board.
const MAX_HIDDEN_PROBABILITY: f64 = 0.5;

/// The nodes of a picture, and the strokes that end on them.
#[derive(Clone, Default)]
pub struct Nodes {
    circles: Vec<Circle>,
    /// The strokes, each extended to the centres of its nodes.
    pub sides: Vec<Segment>,
    /// Whether the figure is plainly drawn with nodes. Otherwise they may be pieces on a board, or interrupt its lines.
    are_corners: bool,
}

impl Nodes {
    /// Picks the circles on which two strokes or more end, among the edge detector's `rings` and the network's
    /// `ellipses`. Unless there are several, and the network sees a stroke between two of them, each needs three.
    pub fn find(rings: &Rings, ellipses: &[Ellipse], maps: &Heatmaps) -> Self {
        // The network alone is not believed: at a coarse scale, it fills the gaps between coins that touch.
        if rings.spokes.is_empty() {
            return Self::default();
        }
        let (circles, spokes) = candidates(rings, ellipses, maps);
        let degree =
            |circle: usize| spokes.iter().filter(|spoke| spoke.circles.contains(&Some(circle))).count();
        let degrees: Vec<_> = (0..circles.len()).map(degree).collect();
        let is_link = |spoke: &Spoke| {
            spoke.circles.iter().all(|circle| circle.is_some_and(|k| degrees[k] > 1))
                && is_seen(maps, spoke.stroke.middle())
        };
        let are_corners =
            degrees.iter().filter(|&&degree| degree > 1).count() >= MIN_NODES && spokes.iter().any(is_link);
        let is_node = |circle: &Circle, degree: usize| {
            if are_corners { degree > 1 } else { degree > 2 && hides_lines(circle, maps) }
        };
        let nodes: Vec<_> = circles
            .iter()
            .zip(degrees)
            .map(|(&circle, degree)| is_node(&circle, degree).then_some(circle))
            .collect();
        let centres = |spoke: &Spoke| spoke.circles.map(|circle| Some(nodes[circle?]?.centre));
        let extended = |spoke: &Spoke| match centres(spoke) {
            [None, None] => None,
            [from, to] => {
                Some(Segment::new(from.unwrap_or(spoke.stroke.from), to.unwrap_or(spoke.stroke.to)))
            }
        };
        Self {
            sides: spokes.iter().filter_map(extended).collect(),
            circles: nodes.into_iter().flatten().collect(),
            are_corners,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.circles.is_empty()
    }

    /// Whether `p` is in a node, or on its rim.
    pub fn contain(&self, p: Point) -> bool {
        contain(&self.circles, p)
    }

    /// The spans that may be sides behind the nodes, though nothing proves it: one between two nodes that touch, and the
    /// sides into a node that may be no corner.
    pub fn covered_spans(&self, ScoredGraph { graph, log_odds, .. }: &ScoredGraph) -> Vec<usize> {
        let node_at = |p: Point| self.circles.iter().find(|node| node.centre.distance(p) < TOUCH_PX);
        let touch = |a: &Circle, b: &Circle| {
            a.centre != b.centre && a.centre.distance(b.centre) < a.radius + b.radius + 2.0 * LINE_WIDTH_PX
        };
        let is_covered = |&span: &usize| match graph.ends(span).map(node_at) {
            [None, None] => false,
            [Some(a), Some(b)] if touch(a, b) => true,
            _ => !self.are_corners && log_odds[span] > 0.0,
        };
        (0..log_odds.len()).filter(is_covered).collect()
    }

    /// Drops the lines that are only a part of a rim, or of what is written in a node. If one rim was traced as an
    /// ellipse, it adds the rest, so that all of them count as circles or none.
    pub fn repair(&self, TracedCurves { lines, ellipses, .. }: &mut TracedCurves) {
        let is_inside = |line: &Line| {
            let ends = line.ridge_range();
            self.contain(line.at(ends[0])) && line.polyline(ends).into_iter().all(|p| self.contain(p))
        };
        lines.retain(|line| !is_inside(line));
        let is_traced = |node: &&Circle| {
            ellipses.iter().any(|rim| are_same(node, &Circle::new(rim.centre, rim.radius())))
        };
        let missed: Vec<_> = self.circles.iter().filter(|node| !is_traced(node)).collect();
        if missed.len() < self.circles.len() {
            ellipses.extend(missed.into_iter().map(|&Circle { centre, radius }| Ellipse {
                centre,
                axes: [Point::new(radius, 0.0), Point::new(0.0, radius)],
            }));
        }
    }

    /// Removes the points of a span's `polyline` that lie in a node, unless too few would be left to measure.
    pub fn visible_part(&self, mut polyline: Vec<Point>) -> Vec<Point> {
        if polyline.iter().filter(|&&p| !self.contain(p)).count() >= 3 {
            polyline.retain(|&p| !self.contain(p));
        }
        polyline
    }
}

/// The circles of both detectors, and the strokes that may be sides and end on them.
fn candidates(rings: &Rings, ellipses: &[Ellipse], maps: &Heatmaps) -> (Vec<Circle>, Vec<Spoke>) {
    let traced = ellipses.iter().map(|ellipse| Circle::new(ellipse.centre, ellipse.radius()));
    let new = traced.filter(|circle| !rings.circles.iter().any(|ring| are_same(ring, circle)));
    let circles: Vec<_> = rings.circles.iter().copied().chain(new).collect();

    let joins_two = |spoke: &Spoke| !spoke.circles.contains(&None);
    let is_likely = |spoke: &Spoke| {
        let middle = spoke.stroke.middle();
        !contain(&rings.circles, middle) && (joins_two(spoke) || is_seen(maps, middle))
    };
    let mut spokes: Vec<_> = rings.spokes.iter().copied().filter(is_likely).collect();
    for [a, b] in (0..circles.len()).flat_map(|b| (0..b).map(move |a| [a, b])) {
        let ends = [Some(a), Some(b)];
        if let Some(stroke) = stroke_between([circles[a], circles[b]], &circles, maps)
            && !spokes.iter().any(|spoke| ends.iter().all(|end| spoke.circles.contains(end)))
        {
            spokes.push(Spoke { stroke, circles: ends });
        }
    }
    (circles, spokes)
}

/// Whether `p` is in one of the `circles`, or on its rim.
fn contain(circles: &[Circle], p: Point) -> bool {
    circles.iter().any(|circle| circle.centre.distance(p) < circle.radius + LINE_WIDTH_PX)
}

/// Whether two circles are rough fits to one rim.
fn are_same(a: &Circle, b: &Circle) -> bool {
    a.centre.distance(b.centre).max((a.radius - b.radius).abs()) < a.radius / 2.0
}

/// Whether the network sees a stroke at `p`. It may take a short one between two rings for a part of them.
fn is_seen(maps: &Heatmaps, p: Point) -> bool {
    maps.stroke_at(p) > MIN_SEEN_PROBABILITY
}

/// Whether the network sees no line within `circle`.
fn hides_lines(circle: &Circle, maps: &Heatmaps) -> bool {
    let halfway = circle.radius / 2.0;
    let steps = (TAU * halfway).ceil();
    let around = (0..steps as u32).map(|step| Point::from_angle(TAU * f64::from(step) / steps) * halfway);
    around.map(|offset| maps.lines.at(circle.centre + offset)).all(|seen| seen < MAX_HIDDEN_PROBABILITY)
}

/// The stroke that the network sees from the rim of `a` to that of `b`, if it stops there and meets no other of `all`
/// the circles. The edge detector misses short ones.
fn stroke_between([a, b]: [Circle; 2], all: &[Circle], maps: &Heatmaps) -> Option<Segment> {
    let along = (b.centre - a.centre).unit();
    let between =
        |depth: f64| Segment::new(a.centre + along * a.radius * depth, b.centre - along * b.radius * depth);
    let (stroke, inside) = (between(1.0), between(0.5));
    let aside = along.perpendicular() * TOUCH_PX;
    let bare = [inside.from, inside.to, stroke.middle() + aside, stroke.middle() - aside];
    let is_stroke = a.centre.distance(b.centre) > a.radius + b.radius + 2.0 * TOUCH_PX
        && is_seen(maps, stroke.middle())
        && !bare.into_iter().any(|p| is_seen(maps, p))
        && stroke.polyline().into_iter().all(|p| is_seen(maps, p))
        && all.iter().all(|other| stroke.distance(other.centre) > other.radius / 2.0);
    is_stroke.then_some(stroke)
}
