//! Each Hough proposal is followed from crest to crest, since pages bend and hands wobble.

use super::crests::{Crests, FAINTEST};
use super::hough::Proposal;
use crate::vision::evidence::Map;
use gridcount_figure::geometry::{Axis, Bounds, Point};
use gridcount_figure::stats::SortByNumber;

/// The farthest that a stroke goes without a crest, in canvas pixels: over blank map, and over other lines.
const LONGEST_BLANK: f64 = 4.0;
const LONGEST_CROSSING: f64 = 70.0;
/// A stroke goes on this many canvas pixels outside the picture.
const OUT_OF_SIGHT: f64 = 4.0;
/// The sine of the largest angle between a crest and the stroke.
const MOST_SKEW: f64 = 0.3;
/// How far a crest may lie beside the predicted centre, in canvas pixels.
const SIDEWAYS: f64 = 0.9;
/// The least weight of a stroke's crests together. Less makes strokes of the blob at a corner; more loses the
/// sides of small cells.
const LIGHTEST: f64 = 1.0;
/// The fewest crests in a stroke, for the same reasons.
const FEWEST_CRESTS: usize = 4;
/// A crest of less weight starts no stroke.
const LIGHTEST_SEED: f64 = 0.07;
/// Following stops at this slope from the first direction.
const STEEPEST: f64 = 0.7;

/// An unbroken stretch of a map's crest.
#[derive(Clone, Debug)]
pub struct Stroke {
    /// The indices of its crests.
    pub crests: Vec<usize>,
    /// Where the map ends, which may be beyond the last crest, on other lines.
    pub ends: [Point; 2],
}

/// The strokes that `proposals` lead to, those with most crests first. `seen` is the part of the `map` that shows
/// the picture.
pub fn follow(map: &Map, seen: Bounds, crests: &Crests, proposals: &[Proposal]) -> Vec<Stroke> {
    let mut follower =
        Follower { map, seen, crests, state: vec![State::Free; crests.items.len()], taken: Vec::new() };
    let mut strokes: Vec<_> = proposals.iter().filter_map(|proposal| follower.stroke(proposal)).collect();
    strokes.sort_by_number(|stroke| -(stroke.crests.len() as f64));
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
    map: &'a Map,
    /// The part of it that shows the picture.
    seen: Bounds,
    crests: &'a Crests,
    state: Vec<State>,
    /// The crests of the stroke being followed.
    taken: Vec<usize>,
}

impl Follower<'_> {
    fn stroke(&mut self, proposal: &Proposal) -> Option<Stroke> {
        let seed = self.crests.items[proposal.point];
        if self.state[proposal.point] != State::Free || seed.weight < LIGHTEST_SEED {
            return None;
        }
        self.taken.clear();
        self.take(proposal.point);
        let ends = [-proposal.along, proposal.along].map(|along| self.walk(Axis { origin: seed.at, along }));
        let weight: f64 = self.taken.iter().map(|&i| self.crests.items[i].weight).sum();
        if self.taken.len() < FEWEST_CRESTS || weight < LIGHTEST {
            self.taken.iter().for_each(|&i| self.state[i] = State::Tried);
            return None;
        }
        Some(Stroke { crests: self.taken.clone(), ends })
    }

    fn take(&mut self, index: usize) {
        self.state[index] = State::Taken;
        self.taken.push(index);
    }

    /// Takes the crests along `axis`, and gives the place where the stroke ends.
    fn walk(&mut self, axis: Axis) -> Point {
        let (mut course, mut end) = (Course::default(), axis.origin);
        let (mut distance, mut last_lit, mut last_crest) = (0.0, 0.0, 0.0);
        let step = 1.0 / axis.along.x.abs().max(axis.along.y.abs());
        let is_level = axis.along.x.abs() > axis.along.y.abs();
        while distance - last_lit < LONGEST_BLANK
            && distance - last_crest < LONGEST_CROSSING
            && course.slope.abs() < STEEPEST
        {
            distance += step;
            course.advance(step);
            let expected = axis.global(Point::new(distance, course.offset));
            let heading = (axis.along + axis.along.turned() * course.slope).unit();
            let leeway = SIDEWAYS + course.variance[0].sqrt().min(SIDEWAYS);
            if self.map.at(expected) > FAINTEST || (-OUT_OF_SIGHT..1.0).contains(&self.seen.depth(expected)) {
                (last_lit, end) = (distance, expected);
            }
            for index in self.crests.beside(expected, is_level) {
                let crest = &self.crests.items[index];
                let miss = heading.cross(crest.at - expected);
                if self.state[index] != State::Taken
                    && miss.abs() < leeway
                    && heading.cross(crest.along).abs() < MOST_SKEW
                {
                    course.correct(miss, crest.weight);
                    (last_lit, last_crest, end) = (distance, distance, crest.at);
                    self.take(index);
                }
            }
        }
        end
    }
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
        Self { offset: 0.0, slope: 0.0, variance: [Self::CREST_NOISE, 0.0, Self::FIRST_SLOPE] }
    }
}

impl Course {
    /// The variance of the place of a crest of full weight, in square canvas pixels.
    const CREST_NOISE: f64 = 0.1;
    /// The variance of a proposal's slope.
    const FIRST_SLOPE: f64 = 0.003;
    /// The variance that the slope gains per canvas pixel.
    const WOBBLE: f64 = 4e-5;

    fn advance(&mut self, step: f64) {
        let [offset, both, slope] = self.variance;
        self.offset += self.slope * step;
        self.variance =
            [offset + step * (2.0 * both + step * slope), both + step * slope, slope + step * Self::WOBBLE];
    }

    fn correct(&mut self, miss: f64, weight: f64) {
        let [offset, both, slope] = self.variance;
        let spread = offset + Self::CREST_NOISE / weight;
        let (gain, slope_gain) = (offset / spread, both / spread);
        self.offset += gain * miss;
        self.slope += slope_gain * miss;
        self.variance = [offset * (1.0 - gain), both * (1.0 - gain), slope - slope_gain * both];
    }
}
