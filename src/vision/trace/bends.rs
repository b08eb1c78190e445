//! Joins the pieces of a freehand line that bends too sharply, or steps too far aside, to be followed in one go.
//!
//! Such a bend has the shape of a blunt corner. But the network marks a corner, and its sides are mostly straight.

use super::{Line, RidgePoint};
use crate::vision::heatmaps::Heatmaps;
use gridcount_figure::geometry::{Axis, Point};

/// Largest distance between the last ridge points of two pieces of one line, in canvas pixels. A higher value joins
/// strokes that only pass near each other; a lower one leaves a line broken at a tight bend.
const MAX_END_DISTANCE_PX: f64 = 8.0;
/// Cosine of the sharpest bend. A higher value leaves wobbly lines broken; a lower one goes round the rounded corner
/// of a box.
const MIN_BEND_COSINE: f64 = 0.5;
/// Largest gap or overlap between two pieces that run the same way, in canvas pixels. A higher value joins the
/// staggered sides of separate shapes; a lower one leaves a line broken where the pen was lifted.
const MAX_STEP_LENGTH_PX: f64 = 20.0;
/// Largest sideways offset between two such pieces, in canvas pixels. A higher value joins neighbouring lines; a lower
/// one leaves a bold stroke broken.
const MAX_STEP_OFFSET_PX: f64 = 7.0;
/// Cosine of the largest angle between two such pieces. A higher value leaves wobbly lines broken; a lower one joins
/// the sides of a blunt corner.
const MIN_STEP_COSINE: f64 = 0.9;
/// Largest probability of a corner at a bend. A higher value rounds off blunt corners; a lower one leaves a line
/// broken wherever the network hesitates.
const MAX_CORNER_PROBABILITY: f64 = 0.25;
/// Smallest probability of a line at a bend. A higher value leaves pale lines broken; a lower one joins clutter.
const MIN_LINE_PROBABILITY: f64 = 0.25;
/// Smallest wobble of a freehand line, in canvas pixels. A higher value leaves neat sketches broken; a lower one rounds
/// off the corners of a blurred drawing.
const MIN_FREEHAND_WOBBLE_PX: f64 = 0.5;
/// Largest wobble of a joined line, as a fraction of its length. A higher value makes a side of an arc; a lower one
/// leaves wobbly lines broken.
const MAX_RELATIVE_WOBBLE: f64 = 0.05;

/// Joins any two of the `lines` that meet end to end where the `maps` show a line and no corner.
pub fn join(lines: &mut Vec<Line>, ridge_points: &[RidgePoint], maps: &Heatmaps) {
    let is_plain_line =
        |p: Point| maps.corners.at(p) < MAX_CORNER_PROBABILITY && maps.lines.at(p) > MIN_LINE_PROBABILITY;
    let is_joint = |a: &Axis, b: &Axis| {
        are_end_to_end(a, b)
            && [0.0, 0.5, 1.0]
                .map(|fraction| a.origin.towards(b.origin, fraction))
                .into_iter()
                .all(is_plain_line)
    };
    let mut ends: Vec<_> = lines.iter().map(outward_ends).collect();
    let mut first = 0;
    while first < lines.len() {
        let meets = |&other: &usize| {
            is_freehand(&lines[first], &lines[other])
                && ends[first].iter().any(|a| ends[other].iter().any(|b| is_joint(a, b)))
        };
        // A line cannot follow a turn that is too sharp for its axis, and would cut across the corner.
        let follows_both = |line: &Line, other: usize| {
            ends[first].iter().chain(&ends[other]).all(|end| line.distance(end.origin) < MAX_STEP_OFFSET_PX)
        };
        let found = (first + 1..lines.len())
            .filter(meets)
            .map(|other| (other, lines[first].joined(&lines[other], ridge_points)))
            .find(|(other, line)| {
                line.wobble < MAX_RELATIVE_WOBBLE * line.length() && follows_both(line, *other)
            });
        let Some((other, line)) = found else {
            first += 1;
            continue;
        };
        ends[first] = outward_ends(&line);
        lines[first] = line;
        ends.remove(other);
        lines.remove(other);
    }
}

/// Whether the longer of two pieces wobbles. Straight pieces meet in a corner even where a blur hides it from the
/// network.
fn is_freehand(a: &Line, b: &Line) -> bool {
    let longer = if a.length() > b.length() { a } else { b };
    longer.wobble > MIN_FREEHAND_WOBBLE_PX
}

/// Whether two outward ends meet in a bend, or in a step to one side.
fn are_end_to_end(a: &Axis, b: &Axis) -> bool {
    let (distance, cosine) = (a.origin.distance(b.origin), -a.along.dot(b.along));
    let offset = a.local(b.origin).y.abs().max(b.local(a.origin).y.abs());
    let is_bend = distance < MAX_END_DISTANCE_PX && cosine > MIN_BEND_COSINE;
    let is_step = distance < MAX_STEP_LENGTH_PX && cosine > MIN_STEP_COSINE && offset < MAX_STEP_OFFSET_PX;
    is_bend || is_step
}

/// The first and last ridge point of `line`, each with the direction that leads away from it.
fn outward_ends(line: &Line) -> [Axis; 2] {
    let [first, last] = line.ridge_range().map(|end| line.tangent(end));
    [Axis { along: -first.along, ..first }, last]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::heatmaps::Heatmap;
    use crate::vision::test_scenes::{observations, segments};
    use crate::vision::trace::TracedCurves;

    /// The number of lines in a stroke that sags by `sag` pixels and then kinks, with or without the corner heatmap.
    fn line_count(sag: f64, has_corners: bool) -> usize {
        let kinked = segments(&[
            [20.0, 100.0, 105.0, 100.0 + sag],
            [105.0, 100.0 + sag, 190.0, 100.0],
            [190.0, 100.0, 215.0, 118.0],
        ]);
        let fused = observations(&kinked, &[&kinked]).fused;
        let mut maps = fused.maps.clone();
        if !has_corners {
            maps.corners = Heatmap::zeros(maps.corners.size);
        }
        TracedCurves::trace(&maps, fused.canvas().bounds(), &[]).lines.len()
    }

    #[test]
    fn a_kink_is_one_line_only_if_it_is_freehand_and_the_network_marks_no_corner() {
        assert_eq!([line_count(3.0, false), line_count(3.0, true), line_count(0.0, false)], [1, 2, 2]);
    }

    #[test]
    fn a_long_freehand_line_does_not_swallow_a_side_that_turns_sharply_from_its_end() {
        let mut ridge_points = Vec::new();
        let mut straight =
            |ends: [[f64; 2]; 2]| Line::straight(&mut ridge_points, ends.map(|[x, y]| Point::new(x, y)), 1.0);
        let parts = [straight([[0.0, 10.0], [290.0, 10.0]]), straight([[290.0, 10.0], [320.0, 16.0]])];
        let side = straight([[316.0, 19.0], [345.0, 69.0]]);
        let mut lines = vec![parts[0].joined(&parts[1], &ridge_points), side];
        let blank = Heatmap::zeros([360, 80]);
        let everywhere = Heatmap { values: vec![1.0; blank.values.len()], ..blank };
        let maps = Heatmaps { lines: everywhere, circles: blank.clone(), corners: blank };
        join(&mut lines, &ridge_points, &maps);
        assert_eq!(lines.len(), 2);
    }
}
