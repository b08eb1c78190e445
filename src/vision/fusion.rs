//! Matches the lines of the two detectors: those traced from the network's heatmap, and the edge detector's.
//!
//! [`compare`] lists the parts of edge lines that the network did not see, which are candidates for sides.
//! [`split_at_kinks`] parts two sides that were traced as one line. [`make_exact`] moves traced lines onto the more
//! accurate edge lines.

use super::edges::{EdgeLine, Edges};
use super::heatmaps::LINE_WIDTH_PX;
use super::trace::Line;
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::{SortByNumber, weighted_median};

/// Largest distance between an edge line and a traced line that match, in canvas pixels. A higher value hides a
/// fine line beside a bold one; a lower one proposes every line twice.
const MAX_MATCH_OFFSET_PX: f64 = LINE_WIDTH_PX;
/// Sine of the largest angle between an edge line and a traced line that match. A higher value matches lines that
/// cross at a narrow angle; a lower one proposes parts of a bent line twice.
const MAX_MATCH_SINE: f64 = 0.2;
/// Length of the shortest unmatched part that is a candidate, in canvas pixels. A higher value loses the sides of
/// tiny shapes; a lower one proposes the corners that the network rounds off.
const MIN_CANDIDATE_LENGTH_PX: f64 = 1.5 * LINE_WIDTH_PX;
/// Smallest fraction of a line that edge lines must run along for it to be moved onto them. A higher value leaves
/// ruled lines inexact; a lower one lets a straight part of a freehand line straighten all of it.
const MIN_EXACT_FRACTION: f64 = 0.6;
/// Largest distance of an edge line's ends from another's axis for the two to be collinear, in detector pixels. A
/// higher value straightens bent lines; a lower one leaves a line that was found in parts inexact.
const MAX_COLLINEAR_OFFSET_PX: f64 = 0.6;
/// Smallest distance from a traced line to the ink of its edge line, in canvas pixels, at which that may be one rim
/// of a hollow stroke. A higher value moves the line onto one rim; a lower one moves it between two separate lines.
const MIN_RIM_OFFSET_PX: f64 = 0.8;
/// Largest scatter of a ruled line's points, in detector pixels. A higher value splits freehand lines; a lower one
/// leaves the corners of a compressed picture rounded off.
const MAX_RULED_SCATTER_PX: f64 = 0.25;
/// Length of the shortest ruled line, in canvas pixels. A higher value rounds off the corners
/// of small polygons; a lower one splits curves.
const MIN_RULED_LENGTH_PX: f64 = 10.0 * LINE_WIDTH_PX;
/// Smallest fraction of a line with a kink that its two pieces make up. A higher value misses pieces that end in a crowded
/// corner; a lower one loses a part of the line.
const MIN_PIECES_FRACTION: f64 = 0.8;
/// Smallest angle of a kink, in radians. A higher value takes two spokes of a wheel for one line; a lower one splits a
/// line that was laid out by eye.
const MIN_KINK_ANGLE: f64 = 0.15;

/// A part of an edge line on which no traced line lies, in canvas pixels.
pub struct UnmatchedEdge<'a> {
    pub line: &'a EdgeLine,
    /// The start and end of the part, as fractions of `line`.
    pub fractions: [f64; 2],
    pub segment: Segment,
    /// The median contrast of the part, in levels out of 255.
    pub contrast: f64,
    /// The fraction of `line` on which traced lines do lie.
    pub traced_fraction: f64,
}

/// The intervals of `edge` that `line` lies on, as fractions of `edge`. There is at most one for each stroke of
/// `line`.
fn overlaps<'a>(edge: &'a EdgeLine, line: &'a Line) -> impl Iterator<Item = [f64; 2]> + 'a {
    let axis = Axis::of(&edge.segment);
    let length = edge.segment.length();
    let is_parallel = axis.along.cross(line.axis.along).abs() < MAX_MATCH_SINE;
    line.intervals.iter().filter(move |_| is_parallel).filter_map(move |stretch| {
        let [a, b] = stretch.map(|end| axis.local(line.axis.global(Point::new(end, 0.0))).x / length);
        let fractions = [a.min(b).max(0.0), a.max(b).min(1.0)];
        let Segment { from, to } = edge.part(fractions);
        let reach = MAX_MATCH_OFFSET_PX.max(edge.width / 2.0);
        let is_on_it =
            || [0.2, 0.5, 0.8].iter().all(|&fraction| line.distance(from.towards(to, fraction)) < reach);
        (fractions[0] < fractions[1] && is_on_it()).then_some(fractions)
    })
}

/// Returns the parts of `edges` within `bounds` that match none of the `lines`, and the edge lines that mostly do
/// match.
pub fn compare<'a>(
    edges: &'a Edges,
    lines: &[&Line],
    bounds: Bounds,
) -> (Vec<UnmatchedEdge<'a>>, Vec<&'a EdgeLine>) {
    let mut candidates = Vec::new();
    let mut matched = Vec::new();
    for edge in &edges.lines {
        let Some([start, end]) = bounds.clip(edge.segment) else { continue };
        let mut traced: Vec<_> = lines.iter().flat_map(|line| overlaps(edge, line)).collect();
        traced.sort_by_number(|fractions| fractions[0]);
        let (mut unmatched, mut reached) = (Vec::new(), start);
        for [from, to] in traced.into_iter().chain([[end, end]]) {
            if from.min(end) > reached {
                unmatched.push([reached, from.min(end)]);
            }
            reached = reached.max(to);
        }
        let traced_fraction = end - start - unmatched.iter().map(|[from, to]| to - from).sum::<f64>();
        if traced_fraction > 0.5 {
            matched.push(edge);
        }
        let inked = unmatched.into_iter().filter_map(|fractions| inked_part(edge, fractions));
        let parts = inked.map(|fractions| UnmatchedEdge {
            line: edge,
            fractions,
            segment: edge.part(fractions),
            contrast: edge.contrast(fractions),
            traced_fraction,
        });
        candidates.extend(parts.filter(|part| part.segment.length() > MIN_CANDIDATE_LENGTH_PX));
    }
    (candidates, matched)
}

/// Trims an interval of `edge` so that it neither starts nor ends in a gap. Returns `None` if it is all gap.
fn inked_part(edge: &EdgeLine, [from, to]: [f64; 2]) -> Option<[f64; 2]> {
    let mut within = edge.intervals.iter().filter(|stretch| stretch[0] < to && stretch[1] > from);
    let first = within.next()?;
    Some([first[0].max(from), within.next_back().unwrap_or(first)[1].min(to)])
}

/// The long `edges` that are as straight as printed lines. A photo is searched too coarsely to tell, and has none.
pub fn ruled_lines(edges: &Edges) -> Vec<Segment> {
    let ruled = edges
        .lines
        .iter()
        .filter(|edge| !edges.is_photo && edge.scatter < MAX_RULED_SCATTER_PX * edges.pixel);
    ruled.map(|edge| edge.segment).filter(|segment| segment.length() > MIN_RULED_LENGTH_PX).collect()
}

/// Removes the `lines` that were traced round a blunt corner between two `ruled` ones, and returns their straight pieces.
/// Left whole, they would make the drawing seem freehand.
pub fn split_at_kinks(lines: &mut Vec<Line>, ruled: &[Segment]) -> Vec<Segment> {
    let pieces_of = |line: &Line| {
        let is_on_line = |&Segment { from, to }: &Segment| {
            [0.1, 0.5, 0.9]
                .map(|fraction| from.towards(to, fraction))
                .iter()
                .all(|&p| line.distance(p) < MAX_MATCH_OFFSET_PX && line.shortfall(p).0 < 0.0)
        };
        let pieces: Vec<_> = ruled.iter().copied().filter(is_on_line).collect();
        let [first, second] = pieces[..] else { return None };
        let turn = (first.to - first.from).angle_between_lines(second.to - second.from);
        let is_whole = first.length() + second.length() > MIN_PIECES_FRACTION * line.length();
        (is_whole && turn > MIN_KINK_ANGLE).then_some([first, second])
    };
    let mut pieces = Vec::new();
    lines.retain(|line| {
        let own = (line.wobble > MAX_MATCH_OFFSET_PX / 2.0).then(|| pieces_of(line)).flatten();
        pieces.extend(own.into_iter().flatten());
        own.is_none()
    });
    pieces
}

/// Moves each of the `lines` onto the collinear `edges` that run along it. It does nothing if the detector's pixels
/// are larger than the canvas's. A line may curve away only where `is_rounded` says so.
pub fn make_exact(lines: &mut [Line], edges: &Edges, is_rounded: impl Fn(Point) -> bool) {
    if edges.pixel > 1.0 {
        return;
    }
    for line in lines {
        let length = |[from, to]: [f64; 2]| to - from;
        let shared = |edge: &EdgeLine| overlaps(edge, line).map(length).sum::<f64>() * edge.segment.length();
        let mut overlapping: Vec<_> =
            edges.lines.iter().map(|edge| (edge, shared(edge))).filter(|e| e.1 > 0.0).collect();
        overlapping.sort_by_number(|entry| -entry.1);
        let Some(&(longest, _)) = overlapping.first() else { continue };
        let axis = Axis::of(&longest.segment);
        let is_collinear = |edge: &EdgeLine| {
            let ends = [edge.segment.from, edge.segment.to];
            ends.iter().all(|&end| axis.local(end).y.abs() < MAX_COLLINEAR_OFFSET_PX * edges.pixel)
        };
        let collinear_length: f64 =
            overlapping.iter().filter(|entry| is_collinear(entry.0)).map(|entry| entry.1).sum();
        // Its ends are not enough: it may be two sides that are only nearly in line.
        let is_near = || {
            let mut points = line.intervals.iter().flat_map(|&stroke| line.polyline(stroke));
            points.all(|p| axis.local(p).y.abs() < MAX_MATCH_OFFSET_PX || is_rounded(p))
        };
        let stroke_length: f64 = line.intervals.iter().copied().map(length).sum();
        if collinear_length > MIN_EXACT_FRACTION * stroke_length && is_near() {
            let offset = axis.local(line.at(line.visible_range()[0].midpoint(line.visible_range()[1]))).y;
            let centre = other_rim(edges, longest, offset).map_or(0.0, |rim| rim / 2.0);
            line.move_onto(Axis { origin: axis.global(Point::new(0.0, centre)), ..axis }, longest.scatter);
        }
    }
}

/// Finds the opposite rim of a hollow stroke, whose traced centre line lies `offset` to the side of `rim`. Returns
/// that rim's offset from `rim`, or `None` if the stroke is not hollow.
fn other_rim(edges: &Edges, rim: &EdgeLine, offset: f64) -> Option<f64> {
    let axis = Axis::of(&rim.segment);
    let offsets = edges.lines.iter().filter_map(|other| {
        let [from, to] = [other.segment.from, other.segment.to].map(|end| axis.local(end));
        let shared = from.x.max(to.x).min(rim.segment.length()) - from.x.min(to.x).max(0.0);
        let is_opposite =
            |end: Point| end.y / offset > 1.0 && (end.y - 2.0 * offset).abs() < MAX_MATCH_OFFSET_PX;
        (is_opposite(from) && is_opposite(to) && shared > 0.0).then_some((from.y.midpoint(to.y), shared))
    });
    let offsets: Vec<_> = offsets.collect();
    let is_whole =
        offsets.iter().map(|offset| offset.1).sum::<f64>() > MIN_EXACT_FRACTION * rim.segment.length();
    (is_whole && offset.abs() > rim.width / 2.0 + MIN_RIM_OFFSET_PX).then(|| weighted_median(offsets))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::test_scenes::{cover, edges, observations_with_edges, segments};

    #[test]
    fn a_stroke_that_leaves_the_axis_of_a_longer_one_is_not_moved_onto_it() {
        let drawn = segments(&[[10.0, 100.0, 60.0, 102.6], [110.0, 100.0, 235.0, 100.0]]);
        let observations = observations_with_edges(|p| cover(&drawn, p), &drawn);
        let inner_end = observations.canvas().to_canvas(drawn[0].to);
        let [line] = &observations.curves.lines[..] else { panic!("{:?}", observations.curves.lines) };
        assert!(line.distance(inner_end) < 1.0, "{}", line.distance(inner_end));
    }

    #[test]
    fn a_rounded_corner_excuses_only_the_bend_that_lies_in_it() {
        let drawn = segments(&[[10.0, 100.0, 60.0, 102.6], [110.0, 100.0, 235.0, 100.0]]);
        let observations = observations_with_edges(|p| cover(&drawn, p), &drawn);
        let [outer_end, inner_end] =
            [drawn[0].from, drawn[0].to].map(|end| observations.canvas().to_canvas(end));
        let edges = edges(|p| cover(&drawn, p)).on_canvas(observations.canvas());
        let is_moved = |corner: Point| {
            let mut lines = observations.curves.lines.clone();
            make_exact(&mut lines, &edges, |p| p.distance(corner) < 30.0);
            lines[0].distance(inner_end) > 2.0
        };
        assert_eq!([inner_end, outer_end].map(is_moved), [true, false]);
    }
}
