//! Matches the lines of the two detectors: those traced from the network's heatmap, and the edge detector's.
//!
//! [`compare`] lists the parts of edge lines that the network did not see, which are candidates for sides.
//! [`replace_flanks`] repairs wide strokes that the network traced as two lines. [`make_exact`] moves traced lines
//! onto the more accurate edge lines.

use super::edges::{EdgeLine, Edges};
use super::heatmaps::{Colour, DetailImage, LINE_WIDTH_PX};
use super::trace::Line;
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::{SortByNumber, mean, median, weighted_median};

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
const MIN_RIM_OFFSET_PX: f64 = 1.2;
/// Width of the narrowest stroke whose two edges the network may have traced as lines, in canvas pixels. A higher
/// value leaves such strokes doubled; a lower one merges close parallel lines.
const MIN_FLANKED_WIDTH_PX: f64 = 2.5 * LINE_WIDTH_PX;
/// Smallest distance of a traced line from a stroke's centre, as a fraction of its width, for it to be one of the
/// stroke's edges. A higher value leaves wide strokes doubled; a lower one replaces lines that were right.
const MIN_FLANK_OFFSET: f64 = 0.3;
/// Smallest ratio of length to width of a stroke whose edges are replaced. A higher value leaves short bold strokes
/// doubled; a lower one takes a filled rectangle for a stroke.
const MIN_FLANKED_ASPECT: f64 = 6.0;
/// Smallest fraction of a wide stroke that has one colour. A higher value rejects a stroke that other lines cross;
/// a lower one takes a chessboard's row for a stroke.
const MIN_ONE_COLOUR_FRACTION: f64 = 0.75;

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

/// Removes the `lines` that are only the two edges of one wide stroke, and returns the centre lines of those
/// strokes.
pub fn replace_flanks(lines: &mut Vec<Line>, edges: &Edges, detail_image: &DetailImage) -> Vec<Segment> {
    let mut centres = Vec::new();
    for stroke in edges.lines.iter().filter(|edge| edge.width > MIN_FLANKED_WIDTH_PX) {
        let axis = Axis::of(&stroke.segment);
        let length = stroke.segment.length();
        // A line's signed distance from the centre as a fraction of the width, if all of the line is on the
        // stroke.
        let offset = |line: &Line| {
            let ends = line.visible_range().map(|end| axis.local(line.at(end)));
            let is_on_stroke = |p: &Point| {
                p.y.abs() < stroke.width / 2.0 + MAX_MATCH_OFFSET_PX
                    && (-2.0 * stroke.width..length + 2.0 * stroke.width).contains(&p.x)
            };
            let is_along =
                axis.along.cross(line.axis.along).abs() < MAX_MATCH_SINE && ends.iter().all(is_on_stroke);
            is_along.then(|| ends[0].y.midpoint(ends[1].y) / stroke.width)
        };
        let has_flank =
            |side: f64| lines.iter().filter_map(offset).any(|offset| side * offset > MIN_FLANK_OFFSET);
        let is_long = length > MIN_FLANKED_ASPECT * stroke.width;
        if is_long && has_flank(1.0) && has_flank(-1.0) && is_one_colour(stroke, detail_image) {
            lines.retain(|line| offset(line).is_none());
            let reach = axis.along * (stroke.width / 2.0);
            centres.push(Segment::new(stroke.segment.from - reach, stroke.segment.to + reach));
        }
    }
    centres
}

/// Whether a stroke has one colour along its centre. A narrow row of tiles also has two parallel edges, but does
/// not.
fn is_one_colour(stroke: &EdgeLine, detail_image: &DetailImage) -> bool {
    let Segment { from, to } = stroke.segment;
    let colours: Vec<_> =
        (1..24).map(|k| detail_image.colour(from.towards(to, f64::from(k) / 24.0))).collect();
    let typical = Colour::from_fn(|channel, _| median(colours.iter().map(|colour| colour[channel])));
    let is_typical =
        |colour: &Colour| f64::from((colour - typical).amax()) < stroke.contrast([0.0, 1.0]) / 2.0;
    mean(colours.iter().map(|colour| is_typical(colour).into())) > MIN_ONE_COLOUR_FRACTION
}

/// Moves each of the `lines` onto the collinear `edges` that run along it. It does nothing if the detector's pixels
/// are larger than the canvas's.
pub fn make_exact(lines: &mut [Line], edges: &Edges) {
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
        let is_near =
            line.visible_range().iter().all(|&end| axis.local(line.at(end)).y.abs() < MAX_MATCH_OFFSET_PX);
        let stroke_length: f64 = line.intervals.iter().copied().map(length).sum();
        if is_near && collinear_length > MIN_EXACT_FRACTION * stroke_length {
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
