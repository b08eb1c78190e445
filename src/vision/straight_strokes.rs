//! Corrects a pass in which the network has marked straight strokes as parts of circles.
//!
//! It does that among many circles, as in a grid with one in each cell. The edge detector can tell that a stroke is
//! straight, so such a stroke is drawn into the line heatmap.

use super::edges::Edges;
use super::graph::TOUCH_PX;
use super::heatmaps::{LINE_WIDTH_PX, Pass};
use super::trace::{self, Ellipse};
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::mean;

/// Length of the shortest stroke that is corrected, in canvas pixels. A higher value leaves out the sides of small
/// cells; a lower one takes in the tops of a row of circles.
const MIN_LENGTH_PX: f64 = 8.0 * TOUCH_PX;
/// The same for a stroke that is not ruled. A higher value leaves out sides that circles disturb; a lower one takes in a
/// flat stretch of a freehand circle.
const MIN_ROUGH_LENGTH_PX: f64 = 20.0 * TOUCH_PX;
/// Largest scatter of a ruled stroke's points, in detector pixels. A higher value takes in freehand arcs; a lower one
/// leaves out the strokes of a compressed picture.
const MAX_RULED_SCATTER_PX: f64 = 0.3;
/// Largest change of direction along a straight stroke, in radians. A higher value takes in the arcs of large circles;
/// a lower one leaves out strokes that circles touch.
const MAX_TURN: f64 = 0.06;
/// Probability above which the network sees a stroke of either kind. A higher value breaks strokes where circles touch
/// them; a lower one bridges gaps.
const MIN_SEEN_PROBABILITY: f64 = 0.3;
/// Smallest mean of the circle heatmap along a stroke that is corrected. A higher value leaves strokes weak; a lower one
/// redraws those that a circle only crosses.
const MIN_CIRCLE_PROBABILITY: f64 = 0.2;
/// Length of the longest stroke that may be a piece of a rim, in radii. A higher value leaves out the side of a cell around
/// a circle; a lower one takes in paths from one circle to the next.
const MAX_RIM_LENGTH_RADII: f64 = 1.7;
/// Smallest fraction of such a stroke that lies on the circle. A higher value takes in those paths; a lower one leaves out
/// strokes that a circle only crosses.
const MIN_RIM_FRACTION: f64 = 0.3;

/// Returns `pass` with the straight strokes among `edges` marked as lines.
pub fn correct(mut pass: Pass, edges: &Edges) -> Pass {
    let straight = edges.lines.iter().filter(|edge| edge.border_fraction < 1.0 && edge.turn < MAX_TURN);
    let mut mistaken = Vec::new();
    for edge in straight {
        let [from, to] = [edge.segment.from, edge.segment.to].map(|end| pass.canvas.to_canvas(end));
        let is_ruled = edge.scatter < MAX_RULED_SCATTER_PX * edges.pixel;
        let min_length = if is_ruled { MIN_LENGTH_PX } else { MIN_ROUGH_LENGTH_PX };
        if from.distance(to) < min_length {
            continue;
        }
        let is_unseen = |&p: &Point| pass.maps.stroke_at(p) < MIN_SEEN_PROBABILITY;
        for stroke in Segment::new(from, to).polyline().split(is_unseen) {
            let is_long = stroke.len() as f64 > min_length;
            if is_long && mean(stroke.iter().map(|&p| pass.maps.circles.at(p))) > MIN_CIRCLE_PROBABILITY {
                mistaken.push(Segment::new(stroke[0], stroke[stroke.len() - 1]));
            }
        }
    }
    if mistaken.is_empty() {
        return pass;
    }
    // Where two circles touch, a path from one to the other is nearly straight.
    let ellipses = trace::ellipses_in(&pass.maps);
    mistaken.retain(|&stroke| !ellipses.iter().any(|ellipse| is_part_of_rim(stroke, ellipse)));
    for stroke in mistaken {
        pass.maps.lines.update_near(stroke, LINE_WIDTH_PX / 2.0, |_| 1.0);
    }
    pass
}

/// Whether `stroke` is short, and lies in part on `ellipse`.
fn is_part_of_rim(stroke: Segment, ellipse: &Ellipse) -> bool {
    stroke.length() < MAX_RIM_LENGTH_RADII * ellipse.radius()
        && mean(stroke.polyline().into_iter().map(|p| f64::from(ellipse.is_near(p)))) > MIN_RIM_FRACTION
}
