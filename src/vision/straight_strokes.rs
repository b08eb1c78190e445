//! Corrects a pass in which the network has marked straight strokes as parts of circles.
//!
//! It does that among many circles, as in a grid with one in each cell. The edge detector can tell that a stroke is
//! straight, so such a stroke is drawn into the line heatmap.

use super::edges::Edges;
use super::graph::TOUCH_PX;
use super::heatmaps::{Heatmaps, LINE_WIDTH_PX, Pass};
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::mean;

/// Length of the shortest stroke that is corrected, in canvas pixels. A higher value leaves out the sides of small
/// cells; a lower one takes in the tops of a row of circles.
const MIN_LENGTH_PX: f64 = 8.0 * TOUCH_PX;
/// Largest change of direction along a straight stroke, in radians. A higher value takes in the arcs of large circles;
/// a lower one leaves out strokes that circles touch.
const MAX_TURN: f64 = 0.02;
/// Probability above which the network sees a stroke of either kind. A higher value breaks strokes where circles touch
/// them; a lower one bridges gaps.
const MIN_SEEN_PROBABILITY: f64 = 0.3;
/// Smallest mean of the circle heatmap along a stroke that is corrected. A higher value leaves strokes weak; a lower one
/// redraws those that a circle only crosses.
const MIN_CIRCLE_PROBABILITY: f64 = 0.2;

/// Returns `pass` with the straight strokes among `edges` marked as lines.
pub fn correct(mut pass: Pass, edges: &Edges) -> Pass {
    let Heatmaps { lines, circles, .. } = &mut pass.maps;
    let straight = edges.lines.iter().filter(|edge| edge.border_fraction < 1.0 && edge.turn < MAX_TURN);
    let mut mistaken = Vec::new();
    for edge in straight {
        let [from, to] = [edge.segment.from, edge.segment.to].map(|end| pass.canvas.to_canvas(end));
        if from.distance(to) < MIN_LENGTH_PX {
            continue;
        }
        let is_unseen = |&p: &Point| lines.at(p) + circles.at(p) < MIN_SEEN_PROBABILITY;
        for stroke in Segment::new(from, to).polyline().split(is_unseen) {
            let is_long = stroke.len() as f64 > MIN_LENGTH_PX;
            if is_long && mean(stroke.iter().map(|&p| circles.at(p))) > MIN_CIRCLE_PROBABILITY {
                mistaken.push(Segment::new(stroke[0], stroke[stroke.len() - 1]));
            }
        }
    }
    for stroke in mistaken {
        lines.update_near(stroke, LINE_WIDTH_PX / 2.0, |_| 1.0);
    }
    pass
}
