//! Stage 5: each proposal is followed from mark to mark, since pages bend and hands wobble.

use nalgebra::{Matrix3, Vector3};

use super::colour::Colour;
use super::hough::Proposal;
use super::marks::{Mark, Marks};
use crate::geometry::{Axis, Point};
use crate::vision::stats::ratio;

/// The longest break that a stroke is followed across, in canvas pixels beyond its own width.
/// Shorter stops at every crossing and dash; longer bridges a missing side of a small cell.
const LONGEST_BREAK: f64 = 10.0;
/// The sine of the largest angle between a mark and the stroke. Smaller loses ragged strokes;
/// larger turns off along a stroke that forks.
const MOST_SKEW: f64 = 0.3;
/// How far a mark may lie beside the predicted centre, in canvas pixels and in stroke widths.
/// Nearer loses wobbly strokes; farther jumps to a neighbour.
const SIDEWAYS: (f64, f64) = (1.2, 0.08);
/// How much a mark's width may differ from the stroke's, in canvas pixels and as a share. Less
/// breaks a ragged stroke; more follows the wedge where two strokes run together.
const WIDTH_CHANGE: (f32, f32) = (1.2, 0.25);
/// The factor by which a mark's strength may differ from the stroke's. Less breaks a fading stroke;
/// more runs on from pen onto ruled paper.
const STRENGTH_CHANGE: f64 = 2.0;
/// The shortest stroke, in canvas pixels and in its own widths. Shorter keeps specks and pieces of
/// letters; longer loses the sides of small cells.
const SHORTEST: (f64, f64) = (9.0, 0.9);
/// The least share of a stroke's length that has marks. Less strings grain together; more loses dashes.
const LEAST_DENSITY: f64 = 0.3;
/// Marks farther apart than this, in canvas pixels, have a break between them. Nearer makes breaks of
/// lost marks; farther overlooks fine dashes.
const SHORTEST_BREAK: f64 = 3.5;
/// Marks averaged into one knot of a stroke's course. Fewer follow ragged ink; more cut across small
/// arcs.
const MARKS_PER_KNOT: usize = 5;
/// The way back takes its direction from the first so many marks, if there are at least the second
/// number. Fewer give a rough direction; more cut across a bend, or go unused on short strokes.
const LEARNT: (usize, usize) = (40, 20);
/// The break that a stroke may cross before it has earned any, in canvas pixels. Shorter stops at a
/// lost mark; longer follows grain.
const FIRST_BREAK: f64 = 2.0;
/// What each mark adds to that, in canvas pixels and in stroke widths. Less loses short dashes; more
/// strings grain together.
const BREAK_PER_MARK: (f64, f64) = (2.0, 0.3);
/// The least share by which a mark moves the stroke's usual width and strength. Less breaks a fading
/// stroke; more drifts onto other ink.
const ADAPTATION: f32 = 0.04;
/// Following stops at this slope from the first direction. Less cuts arcs short; more skips marks, as
/// the steps grow long.
const STEEPEST: f64 = 1.0;

/// What a stroke looks like.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ink {
    /// In canvas pixels; 0 for a border between two colours.
    pub width: f64,
    /// See [`Mark::strength`].
    pub strength: f64,
    /// See [`Mark::tint`].
    pub tint: Colour,
}

impl Ink {
    pub fn is_border(&self) -> bool {
        self.width == 0.0
    }
}

/// An unbroken stretch of one ink.
#[derive(Clone, Debug)]
pub struct Stroke {
    pub ends: [Point; 2],
    /// The indices of its marks.
    pub marks: Vec<usize>,
    /// Points of the centre line, from the first end to the second.
    pub knots: Vec<Point>,
    /// The ends of each place where it was followed without marks.
    pub breaks: Vec<[Point; 2]>,
    pub ink: Ink,
    /// The change of direction from end to end, in radians.
    pub turn: f64,
}

impl Stroke {
    pub fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    pub fn middle(&self) -> Point {
        self.knots[self.knots.len() / 2]
    }

    pub fn direction(&self) -> Point {
        (self.ends[1] - self.ends[0]).unit()
    }
}

/// The strokes that `proposals` lead to, longest first.
pub fn follow(marks: &Marks, proposals: Vec<Proposal>) -> Vec<Stroke> {
    let mut follower = Follower { marks, state: vec![State::Free; marks.items.len()], taken: Vec::new() };
    let mut strokes: Vec<_> = proposals.iter().filter_map(|proposal| follower.stroke(proposal)).collect();
    strokes.sort_by(|a, b| b.length().total_cmp(&a.length()));
    strokes
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Free,
    /// Led nowhere, but a stroke that starts elsewhere may still take it.
    Tried,
    Taken,
}

struct Follower<'a> {
    marks: &'a Marks,
    state: Vec<State>,
    /// The marks of the stroke being followed.
    taken: Vec<usize>,
}

impl Follower<'_> {
    fn stroke(&mut self, proposal: &Proposal) -> Option<Stroke> {
        if self.state[proposal.mark] != State::Free {
            return None;
        }
        let seed = self.marks.items[proposal.mark];
        self.taken.clear();
        self.take(proposal.mark);
        self.walk(seed, proposal.along);
        // The way back starts from what the way out has learnt.
        let near = &self.taken[..self.taken.len().min(LEARNT.0)];
        let along = if near.len() < LEARNT.1 {
            proposal.along
        } else {
            let along =
                Axis::through(&near.iter().map(|&i| self.marks.items[i].at).collect::<Vec<_>>()).along;
            along * along.dot(proposal.along).signum()
        };
        self.walk(seed, -along);
        let stroke = summarise(&self.marks.items, &self.taken, along);
        if stroke.is_none() {
            self.taken.iter().for_each(|&i| self.state[i] = State::Tried);
        }
        stroke
    }

    fn take(&mut self, index: usize) {
        self.state[index] = State::Taken;
        self.taken.push(index);
    }

    fn walk(&mut self, seed: Mark, along: Point) {
        let axis = Axis { origin: seed.at, along };
        let (mut course, mut usual) = (Course::default(), seed);
        let (mut distance, mut last_seen) = (0.0, 0.0);
        let pace = along.x.abs().max(along.y.abs());
        let is_level = along.x.abs() > along.y.abs();
        // A seed alone earns no long jump: grain would pass for dashes, and cost time.
        while distance - last_seen
            < (LONGEST_BREAK + f64::from(usual.width)).min(
                FIRST_BREAK
                    + (BREAK_PER_MARK.0 + BREAK_PER_MARK.1 * f64::from(usual.width))
                        * self.taken.len() as f64,
            )
        {
            distance += 1.0 / pace;
            course.advance(1.0 / pace);
            let expected = axis.global(Point::new(distance, course.offset));
            let heading = (along + along.turned() * course.slope).unit();
            let leeway = SIDEWAYS.0 + SIDEWAYS.1 * f64::from(usual.width) + course.variance[0].sqrt();
            for index in self.marks.beside(expected, is_level) {
                let mark = &self.marks.items[index];
                let miss = heading.cross(mark.at - expected);
                // `&` and not `&&`: among grain, no branch here can be predicted.
                if (self.state[index] != State::Taken)
                    & (miss.abs() < leeway)
                    & (heading.cross(mark.along).abs() < MOST_SKEW)
                    && resembles(&usual, mark)
                {
                    course.correct(miss);
                    let rate = (1.0 / (self.taken.len() + 1) as f32).max(ADAPTATION);
                    usual.width += rate * (mark.width - usual.width);
                    usual.strength += rate * (mark.strength - usual.strength);
                    last_seen = distance;
                    self.take(index);
                }
            }
            if course.slope.abs() > STEEPEST {
                break;
            }
        }
    }
}

fn resembles(usual: &Mark, mark: &Mark) -> bool {
    usual.is_border() == mark.is_border()
        && (usual.width - mark.width).abs() < WIDTH_CHANGE.0 + WIDTH_CHANGE.1 * usual.width
        && ratio(usual.strength.into(), mark.strength.into()) < STRENGTH_CHANGE
        && (mark.is_border() || usual.tint.dot(mark.tint) > 0.0)
}

/// A Kalman filter on a stroke's distance from its first direction, and on its slope.
struct Course {
    offset: f64,
    slope: f64,
    /// Of the offset, between the two, and of the slope.
    variance: [f64; 3],
}

impl Default for Course {
    fn default() -> Self {
        Self { offset: 0.0, slope: 0.0, variance: [Self::MARK_NOISE, 0.0, Self::FIRST_SLOPE] }
    }
}

impl Course {
    /// The variance of a mark's place, in square canvas pixels.
    const MARK_NOISE: f64 = 0.4;
    /// The variance of a proposal's slope.
    const FIRST_SLOPE: f64 = 0.003;
    /// The variance that the slope gains per canvas pixel. Less loses a wobbly hand; more lets one
    /// stray mark turn the stroke.
    const WOBBLE: f64 = 1.5e-5;

    fn advance(&mut self, step: f64) {
        let [offset, both, slope] = self.variance;
        self.offset += self.slope * step;
        self.variance =
            [offset + step * (2.0 * both + step * slope), both + step * slope, slope + step * Self::WOBBLE];
    }

    fn correct(&mut self, miss: f64) {
        let [offset, both, slope] = self.variance;
        let (gain, slope_gain) = (offset / (offset + Self::MARK_NOISE), both / (offset + Self::MARK_NOISE));
        self.offset += gain * miss;
        self.slope += slope_gain * miss;
        self.variance = [offset * (1.0 - gain), both * (1.0 - gain), slope - slope_gain * both];
    }
}

fn summarise(all: &[Mark], taken: &[usize], along: Point) -> Option<Stroke> {
    let count = taken.len();
    if count <= MARKS_PER_KNOT {
        return None;
    }
    let mut marks: Vec<_> = taken.iter().map(|&i| &all[i]).collect();
    marks.sort_by(|a, b| along.dot(a.at).total_cmp(&along.dot(b.at)));
    let mean =
        |value: fn(&Mark) -> f32| marks.iter().map(|m| f64::from(value(m))).sum::<f64>() / count as f64;
    let tint = marks.iter().fold(Colour::default(), |sum, m| sum + m.tint) * (1.0 / count as f32);
    let ink = Ink { width: mean(|m| m.width), strength: mean(|m| m.strength), tint };
    let points: Vec<_> = marks.iter().map(|m| m.at).collect();
    let ends = [points[0], points[count - 1]];
    let length = ends[0].distance(ends[1]);
    let rows = length * along.x.abs().max(along.y.abs());
    if length < SHORTEST.0.max(SHORTEST.1 * ink.width) || (count as f64) < LEAST_DENSITY * rows {
        return None;
    }
    let parts = count.div_ceil(MARKS_PER_KNOT);
    let knots = (0..parts).map(|k| {
        let part = &points[k * count / parts..(k + 1) * count / parts];
        part.iter().fold(Point::default(), |sum, &p| sum + p) / part.len() as f64
    });
    let breaks = points
        .windows(2)
        .map(|pair| [pair[0], pair[1]])
        .filter(|[a, b]| a.distance(*b) > SHORTEST_BREAK)
        .collect();
    Some(Stroke {
        ends,
        marks: taken.to_vec(),
        knots: knots.collect(),
        breaks,
        ink,
        turn: turn(&points, length),
    })
}

/// How much the parabola that fits `points` turns over `length`.
fn turn(points: &[Point], length: f64) -> f64 {
    let axis = Axis::through(points);
    let (mut normal, mut target) = (Matrix3::zeros(), Vector3::zeros());
    for p in points.iter().map(|&p| axis.local(p) / length) {
        let row = Vector3::new(1.0, p.x, p.x * p.x);
        normal += row * row.transpose();
        target += row * p.y;
    }
    normal.try_inverse().map_or(0.0, |inverse| 2.0 * (inverse * target).z.abs().atan())
}
