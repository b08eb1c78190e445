//! Finds sides that lettering hides from both detectors.
//!
//! Where a caption touches a side, the network takes all of it for writing, and the edge detector finds only pieces.
//! But the lines that end on that side give it away. So an edge line is followed from one such end to the next, and is
//! a side there if their ink runs all the way.

use super::edge_features::are_parallel;
use super::ink::Ink;
use super::profile::Profile;
use crate::vision::edges::{EdgeLine, Edges};
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::{DetailImage, Heatmap, LINE_WIDTH_PX};
use crate::vision::trace::Line;
use gridcount_figure::geometry::{Axis, Point, Segment};
use gridcount_figure::stats::{SortByNumber, mean, ratio};

/// Length of the shortest hidden side, and of the shortest stroke that ends on one, in canvas pixels. A higher value
/// loses the sides of small cells; a lower one takes in the strokes of letters.
const MIN_LENGTH_PX: f64 = 6.0 * TOUCH_PX;
/// Probability above which the network sees a line. A higher value leaves a hidden side with no stroke to end on it; a
/// lower one lets clutter end on it.
const MIN_SEEN_PROBABILITY: f64 = 0.5;
/// Largest distance from a stroke's end to the side that it ends on, in canvas pixels. A higher value closes gaps that
/// are meant; a lower one overlooks strokes that fade near the lettering.
const MAX_END_DISTANCE_PX: f64 = 2.0 * TOUCH_PX;
/// Largest change of direction along an edge line, in radians. A higher value takes in arcs; a lower one loses a side
/// whose edge the letters disturb.
const MAX_TURN: f64 = 0.1;
/// Largest ratio between the widths of a hidden side and of a stroke that ends on it. A higher value takes in the rim
/// of a match; a lower one loses a side that the letters thicken.
const MAX_WIDTH_RATIO: f64 = 2.5;
/// Fraction of the strokes' contrast above which a pixel is inked. A higher value breaks a fine side; a lower one takes
/// in the paper's ruling.
const MIN_INK_FRACTION: f64 = 0.5;
/// Smallest fraction of a hidden side that has bare paper on its clearer flank. A higher value loses a side that other
/// lines meet; a lower one finds sides within bold lettering.
const MIN_BARE_FRACTION: f64 = 0.7;

/// Returns the parts of `edges` that are sides, though the line heatmap `map` does not show them whole.
pub fn overlooked(edges: &Edges, lines: &[Line], map: &Heatmap, detail_image: &DetailImage) -> Vec<Segment> {
    // A photo is searched too coarsely to tell a side from the letters on it.
    if edges.is_photo {
        return Vec::new();
    }
    let traced = lines.iter().flat_map(Line::stroke_chords);
    let is_seen = |stroke: &Segment| {
        stroke.length() > MIN_LENGTH_PX
            && mean(stroke.polyline().into_iter().map(|p| map.at(p))) > MIN_SEEN_PROBABILITY
    };
    let strokes: Vec<_> = traced.chain(edges.lines.iter().map(|edge| edge.segment)).filter(is_seen).collect();

    let mut found: Vec<Segment> = Vec::new();
    let is_straight_stroke = |edge: &&EdgeLine| {
        edge.width > 0.0 && edge.turn < MAX_TURN && edge.segment.length() > MIN_LENGTH_PX / 2.0
    };
    for edge in edges.lines.iter().filter(is_straight_stroke) {
        for (side, ending) in between_ends(edge, &strokes) {
            let is_new = found.iter().all(|other| other.distance(side.middle()) > TOUCH_PX);
            let is_inked = |stroke: &Segment| {
                let ink = Ink::along(detail_image, &stroke.polyline());
                ratio(ink.width, edge.width) < MAX_WIDTH_RATIO && is_drawn_in(&ink, side, detail_image)
            };
            if is_new && !is_traced(map, side) && ending.iter().any(is_inked) {
                found.push(side);
            }
        }
    }
    found
}

/// The parts of the axis of `edge` between neighbouring `strokes` that cross it, where both end there. Each comes with
/// those two strokes.
fn between_ends(edge: &EdgeLine, strokes: &[Segment]) -> Vec<(Segment, [Segment; 2])> {
    let axis = Axis::of(&edge.segment);
    let crossing = |&stroke: &Segment| {
        let at = axis.crossing(Axis::of(&stroke))?;
        (stroke.distance(at) < MAX_END_DISTANCE_PX && !are_parallel(edge.segment, stroke))
            .then_some((at, stroke))
    };
    let mut crossings: Vec<_> = strokes.iter().filter_map(crossing).collect();
    crossings.sort_by_number(|crossing| axis.local(crossing.0).x);
    let ends_there = |(at, stroke): &&(Point, Segment)| {
        stroke.from.distance(*at).min(stroke.to.distance(*at)) < MAX_END_DISTANCE_PX
    };
    let corners: Vec<_> = crossings.chunk_by(|a, b| a.0.distance(b.0) < TOUCH_PX).collect();
    let part = |pair: &[&[(Point, Segment)]]| {
        let [(from, first), (to, second)] =
            [*pair[0].iter().find(ends_there)?, *pair[1].iter().find(ends_there)?];
        let overlaps_edge = axis.local(from).x < edge.segment.length() && axis.local(to).x > 0.0;
        (overlaps_edge && from.distance(to) > MIN_LENGTH_PX)
            .then_some((Segment::new(from, to), [first, second]))
    };
    corners.windows(2).filter_map(part).collect()
}

/// Whether `map` shows a line all along `side`, or close beside it.
fn is_traced(map: &Heatmap, side: Segment) -> bool {
    let across = (side.to - side.from).unit().perpendicular();
    let reach = TOUCH_PX as i32;
    let brightest =
        |p: Point| (-reach..=reach).map(|offset| map.at(p + across * f64::from(offset))).fold(0.0, f64::max);
    let probabilities: Vec<_> = side.polyline().into_iter().map(brightest).collect();
    Profile::new(&probabilities).weakest_fifth > MIN_SEEN_PROBABILITY
}

/// Whether `side` is an unbroken stroke in that `ink`, with bare paper along one flank.
fn is_drawn_in(ink: &Ink, side: Segment, detail_image: &DetailImage) -> bool {
    let across = (side.to - side.from).unit().perpendicular();
    let flank = (ink.width + LINE_WIDTH_PX) / 2.0 + 0.5;
    let sections = detail_image
        .cross_sections(&side.polyline(), [-flank, -0.5, 0.0, 0.5, flank].map(|offset| across * offset));
    let sections: Vec<_> =
        sections.iter().map(|section| section.map(|colour| ink.fraction_in(colour))).collect();
    let centre: Vec<_> = sections.iter().map(|&[_, a, b, c, _]| a.max(b).max(c)).collect();
    let bare =
        |flank: usize| mean(sections.iter().map(|section| f64::from(section[flank] < MIN_INK_FRACTION)));
    ink.stroke > ink.border
        && Profile::new(&centre).weakest_spot > MIN_INK_FRACTION
        && bare(0).max(bare(4)) > MIN_BARE_FRACTION
}

#[cfg(test)]
mod tests {
    use crate::vision::test_scenes::{cover, observations_with_edges, segments, window};
    use gridcount_figure::geometry::Point;

    /// The number of hidden sides in a window whose top the network misses. Letters stand on that top, which is inked
    /// from its left end to `right`.
    fn count(right: f64) -> usize {
        let seen = &window()[1..];
        let inked = [seen, &segments(&[[20.0, 20.0, right, 20.0]])].concat();
        let is_letter =
            |p: Point| (6.0..19.5).contains(&p.y) && (30.0..210.0).contains(&p.x) && p.x % 16.0 < 6.0;
        observations_with_edges(|p| cover(&inked, p).max(is_letter(p).into()), seen).hidden_sides.len()
    }

    #[test]
    fn a_side_under_lettering_is_found_only_if_it_is_unbroken() {
        assert_eq!([220.0, 205.0].map(count), [2, 1]);
    }
}
