//! Where lines cross, or would if they went on a little.

use super::corners::{ABREAST, Corner};
use crate::vision::evidence::LINE_WIDTH;
use crate::vision::trace::Line;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::{SortByNumber, median, weighted_median};

/// A line ends on another if within this many canvas pixels of it.
pub const TOUCH: f64 = 2.0 * LINE_WIDTH;
/// A line that stops short by up to so many canvas pixels, or this share of the pitch, may be meant to meet another.
const REACH_PIXELS: f64 = 9.0;
const REACH_PITCHES: f64 = 0.33;
/// A whole side may be hidden or too faint for the maps. So a line is also tried this many pitches beyond its end.
const HIDDEN_PITCHES: f64 = 1.25;
/// A line whose crests weigh less than both this share of the pitch and [`LINE_WIDTH`] is the blob at a corner.
const SLIGHT_PITCHES: f64 = 0.04;
/// A line whose crests weigh this much counts in full towards the pitch and a corner's place. Less lets stray lines
/// change those.
pub const CLEAR: f64 = 30.0;

/// Each has two lines.
#[derive(Clone)]
pub struct Crossings {
    /// The usual distance between them along a line, in canvas pixels.
    pub pitch: f64,
    /// Those that both lines reach, or nearly.
    pub near: Vec<Corner>,
    /// Those that lie in a gap, or first beyond an end.
    pub far: Vec<Corner>,
}

impl Crossings {
    pub fn of(lines: &[Line]) -> Self {
        let pairs = (0..lines.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let mut all = Vec::from_iter(
            pairs.filter_map(|[a, b]| Some(Corner::new(lines[a].crossing(&lines[b])?, [a, b]))),
        );
        let shortfall = |crossing: &Corner| {
            crossing.lines.iter().map(|&l| lines[l].shortfall(crossing.at).0).fold(0.0, f64::max)
        };
        let touching = Vec::from_iter(all.iter().filter(|crossing| shortfall(crossing) < TOUCH).cloned());
        let pitch = pitch(
            lines,
            &Vec::from_iter(all.iter().filter(|crossing| shortfall(crossing) < REACH_PIXELS).cloned()),
        );
        let least = (SLIGHT_PITCHES * pitch).min(LINE_WIDTH);
        all.retain(|crossing| {
            shortfall(crossing) < HIDDEN_PITCHES * pitch
                && crossing.lines.iter().all(|&l| lines[l].weight > least)
        });

        // Only a loose end reaches out. A line that ends on another is not carried through it to the next.
        let met = stops(lines, &touching);
        let (near, far): (Vec<_>, Vec<_>) = all.into_iter().partition(|crossing| {
            crossing.lines.iter().all(|&l| {
                let (short, end) = lines[l].shortfall(crossing.at);
                let is_loose = || met[l].iter().all(|stop| (stop.0 - end).abs() > TOUCH);
                short < TOUCH || short < REACH_PIXELS.max(REACH_PITCHES * pitch) && is_loose()
            })
        });
        // A line is not carried on along another, whose ink it would claim.
        let is_beside = |line: &Line, at: Point| {
            let (short, end) = line.shortfall(at);
            let way = line.tangent(end.midpoint(line.position(at)));
            let is_there = |other: &Line| {
                other.distance(way.origin) < 1.5 * TOUCH && other.shortfall(way.origin).0 < 0.0
            };
            short > TOUCH
                && lines
                    .iter()
                    .any(|other| other.axis.along.cross(way.along).abs() < 2.0 * ABREAST && is_there(other))
        };
        let mut far = first_beyond(lines, &near, far);
        far.retain(|crossing| !crossing.lines.iter().any(|&l| is_beside(&lines[l], crossing.at)));
        Self { pitch, near, far }
    }
}

fn pitch(lines: &[Line], crossings: &[Corner]) -> f64 {
    let along = stops(lines, crossings);
    let gaps = along.iter().zip(lines).flat_map(|(stops, line)| {
        stops.windows(2).map(|pair| pair[1].0 - pair[0].0).map(|gap| (gap, gap * line.weight.min(CLEAR)))
    });
    // Lines that stop well short of each other, as matches may, are about a side long.
    let apart = || median(lines.iter().flat_map(|line| &line.stretches).map(|[from, to]| to - from));
    Some(weighted_median(gaps)).filter(|&pitch| pitch > 0.0).unwrap_or_else(apart).max(REACH_PIXELS)
}

/// Those of the `far` crossings that are, on each of their lines, within its extent or the first beyond it.
fn first_beyond(lines: &[Line], near: &[Corner], far: Vec<Corner>) -> Vec<Corner> {
    let mut is_wanted = vec![true; far.len()];
    for ((line, near), stops) in lines.iter().zip(stops(lines, near)).zip(stops(lines, &far)) {
        let [low, high] =
            near.iter().fold(line.extent(), |[low, high], stop| [low.min(stop.0), high.max(stop.0)]);
        let before = stops.iter().rev().filter(|stop| stop.0 < low - TOUCH).skip(1);
        before
            .chain(stops.iter().filter(|stop| stop.0 > high + TOUCH).skip(1))
            .for_each(|stop| is_wanted[stop.1] = false);
    }
    far.into_iter().zip(is_wanted).filter_map(|(crossing, is_wanted)| is_wanted.then_some(crossing)).collect()
}

/// For each line, the positions and indices of its corners, in order.
pub fn stops(lines: &[Line], corners: &[Corner]) -> Vec<Vec<(f64, usize)>> {
    let mut along = vec![Vec::new(); lines.len()];
    for (index, corner) in corners.iter().enumerate() {
        corner.lines.iter().for_each(|&l| along[l].push((lines[l].position(corner.at), index)));
    }
    along.iter_mut().for_each(|stops| stops.sort_by_number(|stop| stop.0));
    along
}
