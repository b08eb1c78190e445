//! Fits lines to strokes, and joins those that continue one another across gaps.
//!
//! A [`Line`] is a straight axis with a piecewise linear offset, so it can follow a bent page or a freehand stroke.
//! It is made as straight as its ridge points allow. A *position* is a coordinate along its axis, in canvas pixels.

use super::ridges::RidgePoint;
use super::strokes::Stroke;
use gridcount_figure::geometry::{Axis, Point, Segment};
use gridcount_figure::stats::SortByNumber;

/// Largest number of lines that are traced. A higher value costs time; a lower one drops lines of a large grid: one
/// of 200 by 200 has 402.
pub const MAX_TRACED_LINES: usize = 700;
/// Distance between the knots of a line's offset, in canvas pixels. A higher value cannot follow tight bends; a
/// lower one costs time, and leaves fewer points to average at each knot.
const KNOT_SPACING_PX: f64 = 4.0;
/// Radii of the local regression that places the knots, in canvas pixels. Each is tried in turn, so a ruled line is
/// fitted whole and only a wobbly one piece by piece. Higher values cut across bends; lower ones follow noise.
const SMOOTHING_RADII_PX: [f64; 3] = [f64::INFINITY, 60.0, 16.0];
/// Largest error of an accepted fit, in canvas pixels: of a line to its ridge points (root mean square), and of a
/// crossing to its two lines. A higher value fits bent lines as straight; a lower one bends ruled lines to follow
/// noise.
const MAX_FIT_ERROR_PX: f64 = 0.25;
/// Largest sideways offset at which two strokes are joined into one line, in canvas pixels. A higher value joins
/// neighbouring parallel lines; a lower one breaks freehand lines.
const MAX_JOIN_OFFSET_PX: f64 = 1.8;
/// Further sideways offset that is allowed for each pixel of the gap between two strokes. A higher value joins
/// unrelated strokes that are far apart; a lower one fails to bridge long gaps.
const JOIN_OFFSET_PER_GAP: f64 = 0.06;
/// Largest change of direction, in radians, at which two strokes are joined into one line. A higher value joins the
/// two sides of a blunt corner; a lower one breaks freehand lines.
const MAX_JOIN_ANGLE: f64 = 0.35;
/// Largest gap or overlap, in canvas pixels, at which two strokes meet end to end and so may be offset twice as
/// far. A higher value joins staggered parallel lines; a lower one breaks a row of matches at its corners.
const MAX_END_TO_END_GAP_PX: f64 = 14.0;
/// Smallest weight of a strong ridge point, as a fraction of the heaviest on its line. A higher value cuts off a
/// stroke that grows pale; a lower one lengthens a loose end.
const MIN_STRONG_WEIGHT: f64 = 0.35;
/// Distance that a line's ink continues past its last strong ridge point, in canvas pixels. A higher value
/// lengthens loose ends; a lower one shortens them.
const STRONG_OVERHANG_PX: f64 = 1.0;
/// Longest gap within a line, in canvas pixels. A higher value joins lines of separate figures that happen to
/// align; a lower one splits a line that lacks a side.
const MAX_GAP_PX: f64 = 90.0;

/// A line that may bend, stored as offsets from a straight axis.
#[derive(Clone, Debug)]
pub struct Line {
    pub axis: Axis,
    /// The position of the first knot along the axis.
    start: f64,
    /// The sideways offset from the axis at each knot.
    offsets: Vec<f64>,
    /// The start and end position of each of its strokes.
    pub intervals: Vec<[f64; 2]>,
    /// The root mean square distance of its ridge points from a straight line, in canvas pixels.
    pub wobble: f64,
    /// The total weight of its ridge points.
    pub weight: f64,
    /// Whether it lies on a line of the edge detector, and so is placed to a fraction of a picture pixel.
    pub is_exact: bool,
    /// The index of the [`FreehandBox`](super::FreehandBox) that it is a whole side of, if any.
    pub freehand_box: Option<usize>,
    /// The first and the last of its strong ridge points.
    strong: [Point; 2],
    /// The ridge points of all its strokes.
    strokes: Stroke,
}

/// Fits a line to each of the `strokes`, which come longest first, and joins those that continue one another.
pub fn link(ridge_points: &[RidgePoint], strokes: &[Stroke]) -> Vec<Line> {
    let mut lines: Vec<_> =
        strokes.iter().take(2 * MAX_TRACED_LINES).map(|s| Line::fit(ridge_points, s.clone())).collect();
    join(&mut lines, 0, ridge_points);
    lines
}

/// Joins each of the `lines` from index `first` on to any line that it continues, the nearest first.
pub fn join(lines: &mut Vec<Line>, mut first: usize, ridge_points: &[RidgePoint]) {
    while first < lines.len() {
        let gaps = (0..lines.len())
            .filter(|&k| k != first)
            .filter_map(|k| Some((lines[first].gap_to(&lines[k])?, k)));
        match gaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, other)) => {
                let later = lines.remove(first.max(other));
                first = first.min(other);
                lines[first] = lines[first].joined(&later, ridge_points);
            }
            None => first += 1,
        }
    }
    lines.truncate(MAX_TRACED_LINES);
}

impl Line {
    /// Fits a line to the ridge points of `strokes`, with the strongest smoothing that fits them.
    fn fit(ridge_points: &[RidgePoint], strokes: Stroke) -> Self {
        let own = || strokes.ridge_points.iter().map(|&i| ridge_points[i]);
        let axis = Axis::through(&own().map(|ridge_point| ridge_point.at).collect::<Vec<_>>());
        let (low, high) = own()
            .map(|ridge_point| axis.local(ridge_point.at).x)
            .fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
        let mut knots = vec![(Point::default(), 0.0); ((high - low) / KNOT_SPACING_PX) as usize + 2];
        for ridge_point in own() {
            let p = axis.local(ridge_point.at);
            let (sum, weight) = &mut knots[((p.x - low) / KNOT_SPACING_PX).round() as usize];
            (*sum, *weight) = (*sum + p * ridge_point.weight, *weight + ridge_point.weight);
        }
        let means: Vec<_> =
            knots.iter().filter(|k| k.1 > 0.0).map(|&(sum, weight)| (sum / weight, weight)).collect();
        let [from, to] = strokes.ends.map(|end| axis.local(end).x);
        let weight = means.iter().map(|mean| mean.1).sum::<f64>();
        let intervals = vec![[from.min(to), from.max(to)]];
        let heaviest = own().map(|ridge_point| ridge_point.weight).fold(0.0, f64::max);
        let strong = own()
            .filter(|ridge_point| ridge_point.weight >= MIN_STRONG_WEIGHT * heaviest)
            .map(|ridge_point| axis.local(ridge_point.at).x);
        let strong = strong.fold([high, low], |[first, last], x| [first.min(x), last.max(x)]);
        let mut line = Self {
            strong: strong.map(|x| axis.global(Point::new(x, 0.0))),
            axis,
            start: low,
            offsets: Vec::new(),
            intervals,
            wobble: 0.0,
            weight,
            is_exact: false,
            freehand_box: None,
            strokes,
        };
        for reach in SMOOTHING_RADII_PX {
            let whole = reach.is_infinite().then(|| local_fit(&means, 0.0, reach));
            let offset =
                |x: f64| whole.map_or_else(|| local_fit(&means, x, reach).0, |(y, slope)| y + slope * x);
            line.offsets = (0..knots.len()).map(|k| offset(low + KNOT_SPACING_PX * k as f64)).collect();
            let squared_errors = means.iter().map(|&(p, weight)| weight * (p.y - line.offset(p.x)).powi(2));
            let rms_error = (squared_errors.sum::<f64>() / weight).sqrt();
            line.wobble = line.wobble.max(rms_error);
            if rms_error < MAX_FIT_ERROR_PX {
                break;
            }
        }
        line
    }

    /// Makes a straight line between two `ends`, and appends ridge points of the given `weight` along it to
    /// `ridge_points`.
    pub fn straight(ridge_points: &mut Vec<RidgePoint>, ends @ [from, to]: [Point; 2], weight: f64) -> Self {
        let first = ridge_points.len();
        let steps = from.distance(to).ceil() as u32 + 1;
        let ridge_point = |step: u32| RidgePoint {
            at: from.towards(to, f64::from(step) / f64::from(steps)),
            along: (to - from).unit(),
            weight,
        };
        ridge_points.extend((0..=steps).map(ridge_point));
        Self::fit(ridge_points, Stroke { ridge_points: (first..ridge_points.len()).collect(), ends })
    }

    /// Makes a straight line that the user has drawn. `wobble` is a fraction of its length.
    pub fn ruled(ridge_points: &mut Vec<RidgePoint>, ends: [Point; 2], wobble: f64) -> Self {
        Self { wobble: wobble * ends[0].distance(ends[1]), ..Self::straight(ridge_points, ends, 1.0) }
    }

    /// Moves the line exactly onto `axis`, which was fitted to points with that root mean square `scatter`.
    pub fn move_onto(&mut self, axis: Axis, scatter: f64) {
        let origin = axis.global(Point::new(axis.local(self.axis.origin).x, 0.0));
        self.axis = Axis { origin, along: axis.along * axis.along.dot(self.axis.along).signum() };
        self.offsets.fill(0.0);
        (self.wobble, self.is_exact) = (self.wobble.min(scatter), true);
    }

    /// Makes the line unbroken between two `ends`, and absorbs those of the `others` that lie on it there.
    pub fn drawn_over(self, ends: [Point; 2], others: &mut Vec<Self>, ridge_points: &[RidgePoint]) -> Self {
        let between = |line: &Self| {
            let [from, to] = ends.map(|end| line.position(end));
            [from.min(to), from.max(to)]
        };
        let [from, to] = between(&self);
        let lies_on = |other: &mut Self| {
            let ends = other.ridge_range().map(|end| other.at(end));
            let [a, b] = ends.map(|end| self.position(end));
            ends.iter().all(|&end| self.distance(end) < MAX_JOIN_OFFSET_PX)
                && a.min(b) < to
                && a.max(b) > from
        };
        let mut line = others
            .extract_if(.., lies_on)
            .fold(self.clone(), |line, other| line.joined(&other, ridge_points));
        line.intervals.push(between(&line));
        line.weight = line.weight.max(to - from);
        line
    }

    /// Fits one line to the ridge points of both, and keeps the intervals of both.
    pub(super) fn joined(&self, other: &Self, ridge_points: &[RidgePoint]) -> Self {
        let all = Stroke {
            ridge_points: [&self.strokes.ridge_points[..], &other.strokes.ridge_points].concat(),
            ..self.strokes
        };
        let mut line = Self::fit(ridge_points, all);
        let on_joined_line = |part: &Self, ends: [f64; 2]| {
            let [from, to] = ends.map(|end| line.position(part.at(end)));
            [from.min(to), from.max(to)]
        };
        line.intervals = [self, other]
            .iter()
            .flat_map(|part| part.intervals.iter().map(|&ends| on_joined_line(part, ends)))
            .collect();
        line
    }

    /// The gap between the two lines, negative if they overlap. Returns `None` unless `other` continues this line
    /// or lies on it.
    fn gap_to(&self, other: &Self) -> Option<f64> {
        let is_either_whole = self.freehand_box.or(other.freehand_box).is_some();
        if is_either_whole || self.axis.along.cross(other.axis.along).abs() > MAX_JOIN_ANGLE {
            return None;
        }
        let [low, high] = self.ridge_range();
        let mut ends = other.ridge_range().map(|end| (self.position(other.at(end)), end));
        ends.sort_by_number(|end| end.0);
        let gap = (ends[0].0 - high).max(low - ends[1].0);
        // A stroke that begins where the other ends may be offset further, as matches and a mouse's strokes are.
        let overlap = MAX_END_TO_END_GAP_PX.max(self.length().min(other.length()) / 3.0);
        let max_offset = if (-overlap..MAX_END_TO_END_GAP_PX).contains(&gap) {
            2.0 * MAX_JOIN_OFFSET_PX
        } else {
            MAX_JOIN_OFFSET_PX
        };
        let allowed = max_offset + JOIN_OFFSET_PER_GAP * gap.max(0.0);
        // Compare the two in the middle of the gap, or at both ends of their overlap.
        let from = ends[0].0.max(low);
        let to = ends[1].0.min(high);
        let places = if gap > 0.0 { [(from + to) / 2.0; 2] } else { [from, to] };
        let meets = |&place: &f64| {
            let p = self.at(place);
            let direction = self.tangent(place).along;
            let turn = direction.angle_between_lines(other.tangent(other.position(p)).along);
            other.distance(p) < allowed
                && turn < MAX_JOIN_ANGLE
                && turn * gap < 2.0 * allowed + KNOT_SPACING_PX
        };
        (gap < MAX_GAP_PX && places.iter().all(meets)).then_some(gap)
    }

    /// The weight of its ridge points per canvas pixel of its whole length. It is low where the heatmap is blurred.
    pub fn clarity(&self) -> f64 {
        self.weight / self.length()
    }

    /// The weight of its ridge points per canvas pixel of its strokes, without the gaps between them.
    pub fn density(&self) -> f64 {
        self.weight / self.intervals.iter().map(|[from, to]| to - from).sum::<f64>().max(1.0)
    }

    /// The length of its ridge range.
    pub fn length(&self) -> f64 {
        self.ridge_range()[1] - self.start
    }

    /// The range of positions in which it has ridge points.
    pub fn ridge_range(&self) -> [f64; 2] {
        [self.start, self.start + KNOT_SPACING_PX * (self.offsets.len() as f64 - 1.5)]
    }

    /// How far `p` lies beyond its first or last ridge point, along the axis.
    pub fn distance_beyond_ridge(&self, p: Point) -> f64 {
        let [low, high] = self.ridge_range();
        let position = self.position(p);
        (low - position).max(position - high).max(0.0)
    }

    /// The range of positions in which the heatmap shows it. This may pass its last ridge point, as it does at a
    /// crossing.
    pub fn visible_range(&self) -> [f64; 2] {
        self.intervals
            .iter()
            .fold([f64::MAX, f64::MIN], |[low, high], ends| [low.min(ends[0]), high.max(ends[1])])
    }

    /// The straight segment between the ends of its visible range.
    pub fn chord(&self) -> Segment {
        let [from, to] = self.visible_range().map(|end| self.at(end));
        Segment::new(from, to)
    }

    /// The straight segment between the ends of each of its strokes.
    pub fn stroke_chords(&self) -> impl Iterator<Item = Segment> {
        self.intervals.iter().map(|&[from, to]| Segment::new(self.at(from), self.at(to)))
    }

    /// Its visible range without the ends on which the heatmap fades away, as it does past a loose end.
    pub fn strong_range(&self) -> [f64; 2] {
        let [low, high] = self.visible_range();
        let [first, last] = self.strong.map(|end| self.position(end));
        [first.min(last) - STRONG_OVERHANG_PX, first.max(last) + STRONG_OVERHANG_PX]
            .map(|end| end.clamp(low, high))
    }

    /// How far the nearest stroke stops short of `p` (negative if it passes `p`), and the position of that stroke's
    /// nearer end.
    pub fn shortfall(&self, p: Point) -> (f64, f64) {
        let at = self.position(p);
        let short =
            |&[from, to]: &[f64; 2]| if from - at > at - to { (from - at, from) } else { (at - to, to) };
        self.intervals.iter().map(short).fold((f64::MAX, 0.0), |a, b| if b.0 < a.0 { b } else { a })
    }

    /// The coordinate of `p` along the axis.
    pub fn position(&self, p: Point) -> f64 {
        self.axis.local(p).x
    }

    /// The sideways offset from the axis at a position. It is extrapolated linearly beyond the ends.
    fn offset(&self, position: f64) -> f64 {
        let knots = (position - self.start) / KNOT_SPACING_PX;
        let k = (knots as usize).min(self.offsets.len() - 2);
        self.offsets[k] + (self.offsets[k + 1] - self.offsets[k]) * (knots - k as f64)
    }

    /// The point of the line at a position.
    pub fn at(&self, position: f64) -> Point {
        self.axis.global(Point::new(position, self.offset(position)))
    }

    /// Three points or more from one position to a later one, about a canvas pixel apart.
    pub fn polyline(&self, [from, to]: [f64; 2]) -> Vec<Point> {
        let steps = ((to - from) as usize).max(2);
        (0..=steps).map(|k| self.at(from + (to - from) * k as f64 / steps as f64)).collect()
    }

    /// The tangent at a position, taken over one knot each way.
    pub fn tangent(&self, position: f64) -> Axis {
        Axis {
            origin: self.at(position),
            along: (self.at(position + KNOT_SPACING_PX) - self.at(position - KNOT_SPACING_PX)).unit(),
        }
    }

    /// The distance from the line to `p`, measured at right angles to the axis.
    pub fn distance(&self, p: Point) -> f64 {
        let p = self.axis.local(p);
        (p.y - self.offset(p.x)).abs()
    }

    /// Where the two lines cross, however far beyond their ends. Returns `None` if they do not.
    pub fn crossing(&self, other: &Self) -> Option<Point> {
        let closer = |p: Point| self.tangent(self.position(p)).crossing(other.tangent(other.position(p)));
        let p = (0..3).try_fold(self.axis.crossing(other.axis)?, |p, _| closer(p))?;
        (self.distance(p).max(other.distance(p)) < MAX_FIT_ERROR_PX).then_some(p)
    }
}

/// Local linear regression: the height at `x` and the slope of the line through the weighted points within about
/// `reach` of `x`.
fn local_fit(points: &[(Point, f64)], x: f64, reach: f64) -> (f64, f64) {
    let mut total = 0.0;
    let mut sum = Point::default();
    let mut moment = Point::default();
    for &(p, weight) in points {
        let p = Point::new(p.x - x, p.y);
        let weight = weight / (1.0 + (p.x / reach).powi(2)).powi(3);
        (total, sum, moment) = (total + weight, sum + p * weight, moment + p * (p.x * weight));
    }
    let mean = sum / total;
    // Adding 1 to the variance regularises the fit, so that a single point gives a slope of zero.
    let slope = (moment.y / total - mean.x * mean.y) / (moment.x / total - mean.x * mean.x + 1.0);
    (mean.y - slope * mean.x, slope)
}
