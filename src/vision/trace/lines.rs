//! Strokes that continue one another become one line, as straight as their crests allow.

use super::crests::Crest;
use super::strokes::Stroke;
use gridcount_figure::geometry::{Axis, Point};
use gridcount_figure::stats::SortByNumber;

/// The most lines in one look. It bounds the time; a grid of 200 by 200 has 402.
pub const MOST_LINES: usize = 700;
/// Canvas pixels between the knots of a line.
const KNOT: f64 = 4.0;
/// How far along a line the crests that place a knot lie, in canvas pixels. Each is tried in turn, so a ruled
/// line is fitted whole and only a wobbly one piece by piece.
const SMOOTHING: [f64; 3] = [f64::INFINITY, 60.0, 16.0];
/// A fit is kept if the crests lie this near it, in canvas pixels.
const FITS: f64 = 0.25;
/// Two strokes continue one another if they miss by less than so many canvas pixels and this share of the gap, and turn
/// by less than so many radians.
const MISS_PIXELS: f64 = 1.8;
const MISS_OF_GAP: f64 = 0.06;
const MOST_TURN: f64 = 0.35;
/// The crests of two strokes lie up to so many canvas pixels apart at a corner.
const JOINT: f64 = 14.0;
/// A crest is firm from this share of the heaviest on its line. A lower value lengthens a loose end; a higher one cuts
/// off a stroke that grows pale.
const MIN_FIRM_WEIGHT: f64 = 0.35;
/// A line's ink goes on about this many canvas pixels past its last firm crest.
const FIRM_REACH: f64 = 1.0;
/// The longest gap within a line, in canvas pixels.
const LONGEST_GAP: f64 = 90.0;

/// A line that may bend, as its distance beside a straight axis.
#[derive(Clone, Debug)]
pub struct Line {
    pub axis: Axis,
    /// The position of the first knot along the axis.
    start: f64,
    offsets: Vec<f64>,
    /// From where to where along the axis each of its strokes goes.
    pub stretches: Vec<[f64; 2]>,
    /// The root mean square distance of its crests from a straight line, in canvas pixels.
    pub wobble: f64,
    /// That of all its crests.
    pub weight: f64,
    /// Whether it lies on a line of the edge detector, and so is placed to a fraction of a picture pixel.
    pub is_exact: bool,
    /// The first and the last of its crests that are not faint.
    firm: [Point; 2],
    strokes: Stroke,
}

/// The lines that `strokes` (longest first) make.
pub fn link(crests: &[Crest], strokes: &[Stroke]) -> Vec<Line> {
    let mut lines: Vec<_> =
        strokes.iter().take(2 * MOST_LINES).map(|s| Line::through(crests, s.clone())).collect();
    join(&mut lines, 0, crests);
    lines
}

/// Joins each of the `lines` from the `first` on to those that it continues.
pub fn join(lines: &mut Vec<Line>, mut first: usize, crests: &[Crest]) {
    while first < lines.len() {
        let gaps = (0..lines.len())
            .filter(|&k| k != first)
            .filter_map(|k| Some((lines[first].gap_to(&lines[k])?, k)));
        match gaps.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, other)) => {
                let later = lines.remove(first.max(other));
                first = first.min(other);
                lines[first] = lines[first].joined(&later, crests);
            }
            None => first += 1,
        }
    }
    lines.truncate(MOST_LINES);
}

impl Line {
    fn through(crests: &[Crest], strokes: Stroke) -> Self {
        let own = || strokes.crests.iter().map(|&i| crests[i]);
        let axis = Axis::through(&own().map(|crest| crest.at).collect::<Vec<_>>());
        let (low, high) = own()
            .map(|crest| axis.local(crest.at).x)
            .fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
        let mut knots = vec![(Point::default(), 0.0); ((high - low) / KNOT) as usize + 2];
        for crest in own() {
            let p = axis.local(crest.at);
            let (sum, weight) = &mut knots[((p.x - low) / KNOT).round() as usize];
            (*sum, *weight) = (*sum + p * crest.weight, *weight + crest.weight);
        }
        let means: Vec<_> =
            knots.iter().filter(|k| k.1 > 0.0).map(|&(sum, weight)| (sum / weight, weight)).collect();
        let [from, to] = strokes.ends.map(|end| axis.local(end).x);
        let weight = means.iter().map(|mean| mean.1).sum::<f64>();
        let stretches = vec![[from.min(to), from.max(to)]];
        let heaviest = own().map(|crest| crest.weight).fold(0.0, f64::max);
        let firm = own()
            .filter(|crest| crest.weight >= MIN_FIRM_WEIGHT * heaviest)
            .map(|crest| axis.local(crest.at).x);
        let firm = firm.fold([high, low], |[first, last], x| [first.min(x), last.max(x)]);
        let mut line = Self {
            firm: firm.map(|x| axis.global(Point::new(x, 0.0))),
            axis,
            start: low,
            offsets: Vec::new(),
            stretches,
            wobble: 0.0,
            weight,
            is_exact: false,
            strokes,
        };
        for reach in SMOOTHING {
            let whole = reach.is_infinite().then(|| local_fit(&means, 0.0, reach));
            let offset =
                |x: f64| whole.map_or_else(|| local_fit(&means, x, reach).0, |(y, slope)| y + slope * x);
            line.offsets = (0..knots.len()).map(|k| offset(low + KNOT * k as f64)).collect();
            let misses = means.iter().map(|&(p, weight)| weight * (p.y - line.offset(p.x)).powi(2));
            let misfit = (misses.sum::<f64>() / weight).sqrt();
            line.wobble = line.wobble.max(misfit);
            if misfit < FITS {
                break;
            }
        }
        line
    }

    /// A straight one between two `ends`. It adds `crests` of its own, each of that `weight`.
    pub fn straight(crests: &mut Vec<Crest>, ends @ [from, to]: [Point; 2], weight: f64) -> Self {
        let (first, steps) = (crests.len(), from.distance(to).ceil() as u32 + 1);
        let crest = |step: u32| Crest {
            at: from.towards(to, f64::from(step) / f64::from(steps)),
            along: (to - from).unit(),
            weight,
        };
        crests.extend((0..=steps).map(crest));
        Self::through(crests, Stroke { crests: (first..crests.len()).collect(), ends })
    }

    /// One that the user has drawn. It is given a `wobble`, as a share of its length.
    pub fn ruled(crests: &mut Vec<Crest>, ends: [Point; 2], wobble: f64) -> Self {
        Self { wobble: wobble * ends[0].distance(ends[1]), ..Self::straight(crests, ends, 1.0) }
    }

    /// Makes it lie exactly along `axis`, which was fitted to points with that `scatter`.
    pub fn move_onto(&mut self, axis: Axis, scatter: f64) {
        let origin = axis.global(Point::new(axis.local(self.axis.origin).x, 0.0));
        self.axis = Axis { origin, along: axis.along * axis.along.dot(self.axis.along).signum() };
        self.offsets.fill(0.0);
        (self.wobble, self.is_exact) = (self.wobble.min(scatter), true);
    }

    /// Made whole between two `ends`. It takes over those of the `others` that lie on it there.
    pub fn drawn_over(self, ends: [Point; 2], others: &mut Vec<Self>, crests: &[Crest]) -> Self {
        let between = |line: &Self| {
            let [from, to] = ends.map(|end| line.position(end));
            [from.min(to), from.max(to)]
        };
        let [from, to] = between(&self);
        let lies_on = |other: &mut Self| {
            let ends = other.traced().map(|end| other.at(end));
            let [a, b] = ends.map(|end| self.position(end));
            ends.iter().all(|&end| self.distance(end) < MISS_PIXELS) && a.min(b) < to && a.max(b) > from
        };
        let mut line =
            others.extract_if(.., lies_on).fold(self.clone(), |line, other| line.joined(&other, crests));
        line.stretches.push(between(&line));
        line.weight = line.weight.max(to - from);
        line
    }

    fn joined(&self, other: &Self, crests: &[Crest]) -> Self {
        let all =
            Stroke { crests: [&self.strokes.crests[..], &other.strokes.crests].concat(), ..self.strokes };
        let mut line = Self::through(crests, all);
        let carried = |part: &Self, ends: [f64; 2]| {
            let [from, to] = ends.map(|end| line.position(part.at(end)));
            [from.min(to), from.max(to)]
        };
        line.stretches = [self, other]
            .iter()
            .flat_map(|part| part.stretches.iter().map(|&ends| carried(part, ends)))
            .collect();
        line
    }

    /// How far `other` is from this line's end, if it continues the line or lies on it.
    fn gap_to(&self, other: &Self) -> Option<f64> {
        if self.axis.along.cross(other.axis.along).abs() > MOST_TURN {
            return None;
        }
        let [low, high] = self.traced();
        let mut ends = other.traced().map(|end| (self.position(other.at(end)), end));
        ends.sort_by_number(|end| end.0);
        let gap = (ends[0].0 - high).max(low - ends[1].0);
        // One that begins where the other ends may do so with a jog, as matches and a mouse's strokes do.
        let overlap = JOINT.max(self.length().min(other.length()) / 3.0);
        let jog = if (-overlap..JOINT).contains(&gap) { 2.0 * MISS_PIXELS } else { MISS_PIXELS };
        let allowed = jog + MISS_OF_GAP * gap.max(0.0);
        // Both are held against each other in the middle of the gap, or at the ends of their overlap.
        let (from, to) = (ends[0].0.max(low), ends[1].0.min(high));
        let places = if gap > 0.0 { [(from + to) / 2.0; 2] } else { [from, to] };
        let meets = |&place: &f64| {
            let (p, way) = (self.at(place), self.tangent(place).along);
            let turn = way.slant(other.tangent(other.position(p)).along);
            other.distance(p) < allowed && turn < MOST_TURN && turn * gap < 2.0 * allowed + KNOT
        };
        (gap < LONGEST_GAP && places.iter().all(meets)).then_some(gap)
    }

    /// The weight of its crests for each canvas pixel. It is low where the map is a blur.
    pub fn clarity(&self) -> f64 {
        self.weight / self.length()
    }

    /// The same for each canvas pixel of its strokes, without the gaps between them.
    pub fn density(&self) -> f64 {
        self.weight / self.stretches.iter().map(|[from, to]| to - from).sum::<f64>().max(1.0)
    }

    pub fn length(&self) -> f64 {
        self.traced()[1] - self.start
    }

    /// From where to where it has crests.
    pub fn traced(&self) -> [f64; 2] {
        [self.start, self.start + KNOT * (self.offsets.len() as f64 - 1.5)]
    }

    /// How far `p` lies beyond its crests.
    pub fn unlit(&self, p: Point) -> f64 {
        let ([low, high], position) = (self.traced(), self.position(p));
        (low - position).max(position - high).max(0.0)
    }

    /// From where to where the map shows it.
    pub fn extent(&self) -> [f64; 2] {
        self.stretches
            .iter()
            .fold([f64::MAX, f64::MIN], |[low, high], ends| [low.min(ends[0]), high.max(ends[1])])
    }

    /// Its extent without the ends on which the map fades away, as it does past a loose end.
    pub fn firm_extent(&self) -> [f64; 2] {
        let ([low, high], [first, last]) = (self.extent(), self.firm.map(|end| self.position(end)));
        [first.min(last) - FIRM_REACH, first.max(last) + FIRM_REACH].map(|end| end.clamp(low, high))
    }

    /// How far it stops short of `p`, which is negative if it passes it, and the position of the nearest end.
    pub fn shortfall(&self, p: Point) -> (f64, f64) {
        let at = self.position(p);
        let short =
            |&[from, to]: &[f64; 2]| if from - at > at - to { (from - at, from) } else { (at - to, to) };
        self.stretches.iter().map(short).fold((f64::MAX, 0.0), |a, b| if b.0 < a.0 { b } else { a })
    }

    pub fn position(&self, p: Point) -> f64 {
        self.axis.local(p).x
    }

    /// Beyond its ends it goes straight on.
    fn offset(&self, position: f64) -> f64 {
        let knots = (position - self.start) / KNOT;
        let k = (knots as usize).min(self.offsets.len() - 2);
        self.offsets[k] + (self.offsets[k + 1] - self.offsets[k]) * (knots - k as f64)
    }

    pub fn at(&self, position: f64) -> Point {
        self.axis.global(Point::new(position, self.offset(position)))
    }

    /// Three points or more from one position to a later one, about a canvas pixel apart.
    pub fn course(&self, [from, to]: [f64; 2]) -> Vec<Point> {
        let steps = ((to - from) as usize).max(2);
        (0..=steps).map(|k| self.at(from + (to - from) * k as f64 / steps as f64)).collect()
    }

    pub fn tangent(&self, position: f64) -> Axis {
        Axis {
            origin: self.at(position),
            along: (self.at(position + KNOT) - self.at(position - KNOT)).unit(),
        }
    }

    pub fn distance(&self, p: Point) -> f64 {
        let p = self.axis.local(p);
        (p.y - self.offset(p.x)).abs()
    }

    /// Where the two lines cross, if they do, however far off.
    pub fn crossing(&self, other: &Self) -> Option<Point> {
        let closer = |p: Point| self.tangent(self.position(p)).crossing(other.tangent(other.position(p)));
        let p = (0..3).try_fold(self.axis.crossing(other.axis)?, |p, _| closer(p))?;
        (self.distance(p).max(other.distance(p)) < FITS).then_some(p)
    }
}

/// The height at `x` and the slope of the straight line through the weighted points within about `reach`.
fn local_fit(points: &[(Point, f64)], x: f64, reach: f64) -> (f64, f64) {
    let (mut total, mut sum, mut moment) = (0.0, Point::default(), Point::default());
    for &(p, weight) in points {
        let p = Point::new(p.x - x, p.y);
        let weight = weight / (1.0 + (p.x / reach).powi(2)).powi(3);
        (total, sum, moment) = (total + weight, sum + p * weight, moment + p * (p.x * weight));
    }
    let mean = sum / total;
    // The square pixel that is added keeps the slope of a single point level.
    let slope = (moment.y / total - mean.x * mean.y) / (moment.x / total - mean.x * mean.x + 1.0);
    (mean.y - slope * mean.x, slope)
}
