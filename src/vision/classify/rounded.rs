//! Finds rounded corners, as those of a card or an app's board.
//!
//! The two lines are extended to a sharp corner, which has no ink. So that this does not count as a gap, their spans
//! are measured only as far as they are straight. The pieces of the arc that were traced as lines are dropped.

use super::ink::Ink;
use crate::vision::edges::{EdgeLine, Edges};
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::{DetailImage, Heatmap};
use crate::vision::trace::Line;
use gridcount_figure::geometry::{Axis, Circle, Point, Segment};

/// Length of the shortest line that may end in a rounded corner, in canvas pixels. A higher value misses the corners of
/// small shapes; a lower one costs time on lettering.
const MIN_LENGTH_PX: f64 = 10.0 * TOUCH_PX;
/// Probability above which the network sees the middle of such a line. A higher value misses pale outlines; a lower one
/// costs time on frames and buttons.
const MIN_SEEN_PROBABILITY: f64 = 0.5;
/// Largest distance from a rounded corner at which its lines begin to curve, as a fraction of the shorter one. A higher
/// value makes squares of ovals; a lower one loses the corner cells of a card.
const MAX_RADIUS_FRACTION: f64 = 0.25;
/// Largest cosine, either way, of a rounded corner's angle. A higher value takes two chords of a circle, or the tip of
/// a star, for one; a lower one misses corners in perspective.
const MAX_COSINE: f64 = 0.3;
/// Fraction of a line's contrast above which a pixel is inked. A higher value misses fine arcs; a lower one closes a
/// corner that is meant to be open.
const MIN_INK_FRACTION: f64 = 0.5;
/// Largest change of direction, in radians, along a side that cuts off a corner. A higher value takes a piece of an arc for
/// one; a lower one rounds off the cuts in a compressed picture.
const MAX_CUT_TURN: f64 = 0.12;
/// Number of steps along an arc. A higher value costs time; a lower one steps over a gap.
const ARC_STEPS: u32 = 8;

/// The rounded corners of a picture. Each is a circle around the sharp corner, within which its lines curve.
#[derive(Clone)]
pub struct RoundedCorners(Vec<Circle>);

impl RoundedCorners {
    /// Finds those between the `edges` that the line heatmap `map` shows.
    pub fn find(edges: &Edges, map: &Heatmap, detail_image: &DetailImage) -> Self {
        let is_seen =
            |line: &Segment| line.length() > MIN_LENGTH_PX && map.at(line.middle()) > MIN_SEEN_PROBABILITY;
        let lines: Vec<_> = edges.lines.iter().map(|edge| edge.segment).filter(is_seen).collect();
        let pairs = lines.iter().enumerate().flat_map(|(k, &b)| lines[..k].iter().map(move |&a| [a, b]));
        let is_cut = |corner: &Circle| edges.lines.iter().any(|edge| cuts_off(edge, corner));
        Self(
            pairs
                .filter_map(|pair| rounding(pair, &lines, detail_image))
                .filter(|corner| !is_cut(corner))
                .collect(),
        )
    }

    /// Whether `p` is at one of them.
    pub fn contain(&self, p: Point) -> bool {
        self.0.iter().any(|corner| is_within(corner, p))
    }

    /// Whether `line` is only a part of an arc.
    pub fn is_arc(&self, line: &Line) -> bool {
        let ends = line.ridge_range().map(|end| line.at(end));
        self.0.iter().any(|corner| ends.iter().all(|&end| is_within(corner, end)))
    }

    /// Removes the points of a span's `polyline` that lie within a rounded corner at either end, unless less than half
    /// of it would be left.
    pub fn straight_part(&self, mut polyline: Vec<Point>) -> Vec<Point> {
        let ends = [polyline[0], polyline[polyline.len() - 1]];
        let is_at_end = |corner: &&Circle| ends.iter().any(|&end| corner.centre.distance(end) < TOUCH_PX);
        for corner in self.0.iter().filter(is_at_end) {
            // The span may reach a little past the corner.
            if polyline.len() as f64 > 2.0 * corner.radius + TOUCH_PX {
                polyline.retain(|&p| corner.centre.distance(p) > corner.radius);
            }
        }
        polyline
    }
}

/// Whether `p` is in the circle of a rounded `corner`, or touches it.
fn is_within(corner: &Circle, p: Point) -> bool {
    corner.centre.distance(p) < corner.radius + TOUCH_PX
}

/// Whether `edge` is a straight side across what would be a rounded `corner`. A small cut fits an arc to within the pen's width.
fn cuts_off(edge: &EdgeLine, corner: &Circle) -> bool {
    let Segment { from, to } = edge.segment;
    let is_straight = edge.turn < MAX_CUT_TURN && edge.segment.length() > corner.radius / 2.0;
    is_straight && is_within(corner, from) && is_within(corner, to)
}

/// The rounded corner between two `lines`, if both stop short of their crossing and an arc of their ink joins them.
/// They are two of `all` the lines.
fn rounding(lines: [Segment; 2], all: &[Segment], detail_image: &DetailImage) -> Option<Circle> {
    let corner = Axis::of(&lines[0]).crossing(Axis::of(&lines[1]))?;
    // Each line follows the start of the arc, so the radius is more than the distance by which it stops short.
    let [first, second] = lines.map(|line| line.distance(corner));
    let min_radius = first.max(second).max(TOUCH_PX);
    let max_radius = (MAX_RADIUS_FRACTION * lines[0].length().min(lines[1].length()))
        .min(2.0 * first.min(second) + TOUCH_PX);
    let arms = lines.map(|line| (line.middle() - corner).unit());
    // Where another line passes through, it is that line's ink which looks like an arc.
    let is_alone = || all.iter().filter(|line| line.distance(corner) < max_radius + TOUCH_PX).count() == 2;
    if min_radius >= max_radius || arms[0].dot(arms[1]).abs() > MAX_COSINE || !is_alone() {
        return None;
    }
    let ink = Ink::along(detail_image, &lines[0].polyline());
    let inward = (arms[0] + arms[1]).unit() * 0.5;
    let is_inked = |p: Point| {
        [p - inward, p, p + inward]
            .into_iter()
            .any(|p| ink.fraction_in(detail_image.colour(p)) > MIN_INK_FRACTION)
    };
    let is_bare = |p: Point| ink.fraction_in(detail_image.colour(p)) < MIN_INK_FRACTION;
    if ink.stroke < ink.border / 2.0 || !is_bare(corner) {
        return None;
    }
    let mut radii = (min_radius as u32..max_radius as u32).rev().map(f64::from);
    let radius = radii.find(|&radius| arc(corner, arms.map(|arm| arm * radius)).all(is_inked))?;
    Some(Circle::new(corner, radius))
}

/// Points on the circular arc that joins the ends of two equally long `arms` of a `corner`, and is tangent to both.
fn arc(corner: Point, [first, second]: [Point; 2]) -> impl Iterator<Item = Point> {
    // A rational quadratic Bézier curve is a circle if its middle point has this weight.
    let weight = first.distance(second) / (2.0 * first.length());
    (0..=ARC_STEPS).map(move |step| {
        let t = f64::from(step) / f64::from(ARC_STEPS);
        let [a, b] = [(1.0 - t).powi(2), t * t];
        corner + (first * a + second * b) / (a + b + 2.0 * weight * t * (1.0 - t))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::choices::{Choices, DOUBT_MARGIN};
    use crate::vision::test_scenes::{cover, observations_with_edges, segments};

    /// The number of sure sides of a square whose lines stop short of one corner, with or without an arc between them.
    fn sure_sides(has_arc: bool) -> usize {
        let mut drawn = segments(&[
            [55.0, 20.0, 220.0, 20.0],
            [220.0, 20.0, 220.0, 220.0],
            [220.0, 220.0, 20.0, 220.0],
            [20.0, 220.0, 20.0, 55.0],
        ]);
        let arc: Vec<_> =
            arc(Point::new(20.0, 20.0), [Point::new(35.0, 0.0), Point::new(0.0, 35.0)]).collect();
        drawn.extend(arc.windows(2).filter(|_| has_arc).map(|pair| Segment::new(pair[0], pair[1])));
        let observations = observations_with_edges(|p| cover(&drawn, p), &drawn[..4]);
        let scored = observations.score_spans(&mut Choices::default(), None);
        let is_closed =
            |span: usize| scored.graph.spans[span].corners.iter().all(|&end| !scored.graph.is_loose(end));
        (0..scored.log_odds.len())
            .filter(|&span| scored.log_odds[span] > DOUBT_MARGIN && is_closed(span))
            .count()
    }

    #[test]
    fn a_rounded_corner_is_closed_and_an_open_one_is_not() {
        assert_eq!([true, false].map(sure_sides), [4, 2]);
    }
}
