//! Where the two detectors meet. Edge lines that the network also saw make its lines exact. The rest are candidates.

use super::Line;
use crate::vision::edges::{EdgeLine, Edges};
use crate::vision::evidence::{CloseUp, Colour, LINE_WIDTH};
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::{SortByNumber, mean, median, weighted_median};

/// An edge line this many canvas pixels from a traced line is the same line. A higher value hides a fine line beside
/// a bold one; a lower one proposes every line twice.
const MAX_OFFSET: f64 = LINE_WIDTH;
/// The sine of the largest angle between the two.
const MAX_SKEW: f64 = 0.2;
/// The shortest candidate, in canvas pixels. Shorter ones are the corners that the network rounds off.
const MIN_CANDIDATE_LENGTH: f64 = 1.5 * LINE_WIDTH;
/// Edge lines must run along this share of a traced line to make it exact. With a lower value, a straight part of a
/// freehand line would straighten all of it.
const MIN_EXACT_SHARE: f64 = 0.6;
/// And their ends must lie within this many searched pixels of one straight line.
const MAX_EXACT_MISS: f64 = 0.6;
/// A line that is farther than this many canvas pixels from the ink of its edge line may lie between two rims.
const MIN_RIM_OFFSET: f64 = 1.2;
/// The narrowest stroke whose two edges the network may take for lines, in canvas pixels.
const MIN_FLANKED_WIDTH: f64 = 2.5 * LINE_WIDTH;
/// A line this share of the width from its centre is on an edge. A lower value replaces lines that were right.
const MIN_FLANK_OFFSET: f64 = 0.3;
/// Such a stroke is at least this many times as long as wide. A lower value takes a filled oblong for one.
const MIN_FLANKED_ASPECT: f64 = 6.0;
/// And this share of it has one colour. The rest may lie under lines that cross it; half would let a chessboard's row in.
const MIN_ONE_COLOUR_SHARE: f64 = 0.75;

/// A part of an edge line on which no traced line lies, in canvas pixels.
pub struct Unexplained<'a> {
    pub line: &'a EdgeLine,
    /// From where to where along `line`, as shares of it.
    pub shares: [f64; 2],
    pub segment: Segment,
    /// In levels out of 255.
    pub contrast: f64,
    /// The share of `line` on which traced lines do lie.
    pub traced_share: f64,
}

/// From where to where along `edge` the `line` lies on it, as shares of `edge`; one entry for each of its strokes.
fn overlaps<'a>(edge: &'a EdgeLine, line: &'a Line) -> impl Iterator<Item = [f64; 2]> + 'a {
    let (axis, length) = (Axis::of(&edge.segment), edge.segment.length());
    let is_parallel = axis.along.cross(line.axis.along).abs() < MAX_SKEW;
    line.stretches.iter().filter(move |_| is_parallel).filter_map(move |stretch| {
        let [a, b] = stretch.map(|end| axis.local(line.axis.global(Point::new(end, 0.0))).x / length);
        let shares = [a.min(b).max(0.0), a.max(b).min(1.0)];
        let Segment { from, to } = edge.part(shares);
        let reach = MAX_OFFSET.max(edge.width / 2.0);
        let is_on_it = || [0.2, 0.5, 0.8].iter().all(|&share| line.distance(from.towards(to, share)) < reach);
        (shares[0] < shares[1] && is_on_it()).then_some(shares)
    })
}

/// The parts of `edges` within `bounds` that none of the `lines` explains, and the edge lines that they mostly do.
pub fn compare<'a>(
    edges: &'a Edges,
    lines: &[&Line],
    bounds: Bounds,
) -> (Vec<Unexplained<'a>>, Vec<&'a EdgeLine>) {
    let (mut unexplained, mut explained) = (Vec::new(), Vec::new());
    for edge in &edges.lines {
        let Some([start, end]) = bounds.clip(edge.segment) else { continue };
        let mut traced: Vec<_> = lines.iter().flat_map(|line| overlaps(edge, line)).collect();
        traced.sort_by_number(|shares| shares[0]);
        let (mut bare, mut reached) = (Vec::new(), start);
        for [from, to] in traced.into_iter().chain([[end, end]]) {
            if from.min(end) > reached {
                bare.push([reached, from.min(end)]);
            }
            reached = reached.max(to);
        }
        let traced_share = end - start - bare.iter().map(|[from, to]| to - from).sum::<f64>();
        if traced_share > 0.5 {
            explained.push(edge);
        }
        let inked = bare.into_iter().filter_map(|shares| inked_part(edge, shares));
        let parts = inked.map(|shares| Unexplained {
            line: edge,
            shares,
            segment: edge.part(shares),
            contrast: edge.contrast(shares),
            traced_share,
        });
        unexplained.extend(parts.filter(|part| part.segment.length() > MIN_CANDIDATE_LENGTH));
    }
    (unexplained, explained)
}

/// A part of `edge`, without the gaps at its ends.
fn inked_part(edge: &EdgeLine, [from, to]: [f64; 2]) -> Option<[f64; 2]> {
    let mut within = edge.stretches.iter().filter(|stretch| stretch[0] < to && stretch[1] > from);
    let first = within.next()?;
    Some([first[0].max(from), within.next_back().unwrap_or(first)[1].min(to)])
}

/// Takes out the `lines` that are only the two edges of one wide stroke, and gives the centre lines of those strokes.
pub fn replace_flanks(lines: &mut Vec<Line>, edges: &Edges, close_up: &CloseUp) -> Vec<Segment> {
    let mut centres = Vec::new();
    for stroke in edges.lines.iter().filter(|edge| edge.width > MIN_FLANKED_WIDTH) {
        let (axis, length) = (Axis::of(&stroke.segment), stroke.segment.length());
        // How far it is from the centre, as a share of the width, if all of it is on the stroke.
        let offset = |line: &Line| {
            let ends = line.extent().map(|end| axis.local(line.at(end)));
            let is_on_stroke = |p: &Point| {
                p.y.abs() < stroke.width / 2.0 + MAX_OFFSET
                    && (-2.0 * stroke.width..length + 2.0 * stroke.width).contains(&p.x)
            };
            let is_along =
                axis.along.cross(line.axis.along).abs() < MAX_SKEW && ends.iter().all(is_on_stroke);
            is_along.then(|| ends[0].y.midpoint(ends[1].y) / stroke.width)
        };
        let has_flank =
            |side: f64| lines.iter().filter_map(offset).any(|offset| side * offset > MIN_FLANK_OFFSET);
        let is_long = length > MIN_FLANKED_ASPECT * stroke.width;
        if is_long && has_flank(1.0) && has_flank(-1.0) && is_one_colour(stroke, close_up) {
            lines.retain(|line| offset(line).is_none());
            let reach = axis.along * (stroke.width / 2.0);
            centres.push(Segment::new(stroke.segment.from - reach, stroke.segment.to + reach));
        }
    }
    centres
}

/// A narrow row of tiles has two parallel edges as well, but changes colour between them.
fn is_one_colour(stroke: &EdgeLine, close_up: &CloseUp) -> bool {
    let Segment { from, to } = stroke.segment;
    let colours: Vec<_> = (1..24).map(|k| close_up.colour(from.towards(to, f64::from(k) / 24.0))).collect();
    let usual = Colour::from_fn(|channel, _| median(colours.iter().map(|colour| colour[channel])));
    let is_usual = |colour: &Colour| f64::from((colour - usual).amax()) < stroke.contrast([0.0, 1.0]) / 2.0;
    mean(colours.iter().map(|colour| is_usual(colour).into())) > MIN_ONE_COLOUR_SHARE
}

/// Moves each of the `lines` onto the `edges` that run along it, if those are finer than the canvas and in one row.
pub fn make_exact(lines: &mut [Line], edges: &Edges) {
    for line in lines.iter_mut().filter(|_| edges.pixel <= 1.0) {
        let length = |[from, to]: [f64; 2]| to - from;
        let shared = |edge: &EdgeLine| overlaps(edge, line).map(length).sum::<f64>() * edge.segment.length();
        let mut own: Vec<_> =
            edges.lines.iter().map(|edge| (edge, shared(edge))).filter(|e| e.1 > 0.0).collect();
        own.sort_by_number(|entry| -entry.1);
        let Some(&(longest, _)) = own.first() else { continue };
        let axis = Axis::of(&longest.segment);
        let is_in_row = |edge: &EdgeLine| {
            let ends = [edge.segment.from, edge.segment.to];
            ends.iter().all(|&end| axis.local(end).y.abs() < MAX_EXACT_MISS * edges.pixel)
        };
        let exact: f64 = own.iter().filter(|entry| is_in_row(entry.0)).map(|entry| entry.1).sum();
        let is_near = line.extent().iter().all(|&end| axis.local(line.at(end)).y.abs() < MAX_OFFSET);
        if is_near && exact > MIN_EXACT_SHARE * line.stretches.iter().copied().map(length).sum::<f64>() {
            let offset = axis.local(line.at(line.extent()[0].midpoint(line.extent()[1]))).y;
            let centre = other_rim(edges, longest, offset).map_or(0.0, |rim| rim / 2.0);
            line.move_onto(Axis { origin: axis.global(Point::new(0.0, centre)), ..axis }, longest.scatter);
        }
    }
}

/// Where a traced line lies `offset` beside `rim`, and as far from another edge line on its other side, it is the centre
/// of a hollow stroke. This gives that other rim's offset.
fn other_rim(edges: &Edges, rim: &EdgeLine, offset: f64) -> Option<f64> {
    let axis = Axis::of(&rim.segment);
    let offsets = edges.lines.iter().filter_map(|other| {
        let [from, to] = [other.segment.from, other.segment.to].map(|end| axis.local(end));
        let shared = from.x.max(to.x).min(rim.segment.length()) - from.x.min(to.x).max(0.0);
        let is_opposite = |end: Point| end.y / offset > 1.0 && (end.y - 2.0 * offset).abs() < MAX_OFFSET;
        (is_opposite(from) && is_opposite(to) && shared > 0.0).then_some((from.y.midpoint(to.y), shared))
    });
    let offsets: Vec<_> = offsets.collect();
    let is_whole =
        offsets.iter().map(|offset| offset.1).sum::<f64>() > MIN_EXACT_SHARE * rim.segment.length();
    (is_whole && offset.abs() > rim.width / 2.0 + MIN_RIM_OFFSET).then(|| weighted_median(offsets))
}
