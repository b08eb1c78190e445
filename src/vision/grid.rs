//! A second opinion on figures that are all rows and columns of one lattice.
//!
//! The lattice says where every possible side would lie, so each can be measured directly and
//! compared with its fellows. That finds sides too faint to follow, and exposes ones read into nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::Draft;
use super::flat::{Flat, Locator};
use super::ink::{Canvas, Colour, Ink};
use super::stats::{median, weighted_quantile};
use crate::geometry::{Point, Segment};

/// The fewest drawn sides that show what a side looks like, and the most places measured.
const FEWEST_SIDES: usize = 10;
const MOST_PLACES: usize = 4000;
/// The shortest side that can be measured, in canvas pixels.
const SHORTEST_SIDE: f64 = 16.0;
/// Among written cells, runs off the lattice that make up less than this share of the figure are
/// writing. Less lets digits cut cells; more drops a real diagonal.
const WRITING: f64 = 0.03;
/// A side that was not read is added from this share of its fellows' ink, and is in doubt from
/// [`MAYBE_THERE`]. Lower adds the smudge of an erased side; higher leaves faded ones out.
const THERE: f64 = 0.4;
const MAYBE_THERE: f64 = 0.26;
/// A side that was read is dropped below this share, and is in doubt below [`MAYBE_ABSENT`].
/// Higher drops sides beside dark fills; lower keeps what was read into a gap.
const ABSENT: f64 = 0.06;
const MAYBE_ABSENT: f64 = 0.16;
/// A side is measured in this many parts, between these shares of its length. Its ends are left
/// out: crossings, joints and the stubs of a missing side lie there.
const PARTS: usize = 5;
const MIDDLE: (f64, f64) = (0.15, 0.85);
/// How far from its expected place a side is sought, in canvas pixels.
const ASIDE: usize = 3;
/// How many rings of cells may be added around what was read.
const RINGS: usize = 2;

/// The unit side from a node to the next one on its right or below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side {
    upright: bool,
    /// Which row or column it lies in.
    line: i32,
    /// Where along that it starts.
    start: i32,
}

impl Side {
    fn nodes(self) -> [(i32, i32); 2] {
        [self.start, self.start + 1].map(|along| if self.upright { (self.line, along) } else { (along, self.line) })
    }

    pub fn segment(self) -> Segment {
        let [from, to] = self.nodes().map(|(x, y)| Point::new(x.into(), y.into()));
        Segment::new(from, to)
    }

    fn meeting_at((x, y): (i32, i32)) -> [Self; 4] {
        [(false, y, x), (false, y, x - 1), (true, x, y), (true, x, y - 1)].map(|(upright, line, start)| Self { upright, line, start })
    }
}

/// The sides of a lattice that are drawn, and those in doubt.
pub struct Grid {
    pub drawn: BTreeSet<Side>,
    pub doubtful: Vec<Side>,
}

/// What a grid is measured in.
pub struct Ground<'a> {
    pub canvas: &'a Canvas,
    pub locator: &'a Locator,
    pub ink: Ink,
    pub written_in: bool,
}

impl Grid {
    /// None if the figure is more than rows and columns, or too small to judge.
    pub fn measure(draft: &Draft, flat: &Flat, ground: &Ground) -> Option<Self> {
        let read = unit_sides(draft, flat, ground.written_in)?;
        let first = ground.ends(*read.first()?);
        if read.len() < FEWEST_SIDES || read.len() > MOST_PLACES || first[0].distance(first[1]) < SHORTEST_SIDE {
            return None;
        }
        let mut ink: BTreeMap<_, _> = read.iter().map(|&side| (side, ground.ink_on(side))).collect();
        let yardstick = Yardstick::of(&ink)?;
        let mut grid = Self { drawn: BTreeSet::new(), doubtful: Vec::new() };
        for (&side, &amount) in &ink {
            grid.enter(side, amount.map(|amount| yardstick.share(side, amount)), (ABSENT, MAYBE_ABSENT), true);
        }
        // Each round takes in the sides that touch a drawn one; a ring of cells takes two.
        for _ in 0..2 * RINGS + read.len().isqrt() {
            let touching = grid.drawn.iter().flat_map(|side| side.nodes()).flat_map(Side::meeting_at);
            let new: BTreeSet<_> = touching.filter(|side| !ink.contains_key(side)).collect();
            for side in new {
                let amount = *ink.entry(side).or_insert(ground.ink_on(side));
                grid.enter(side, amount.map(|amount| yardstick.share(side, amount)), (THERE, MAYBE_THERE), false);
            }
        }
        Some(grid)
    }

    /// A side that cannot be measured stays as it was `read`.
    fn enter(&mut self, side: Side, share: Option<f64>, (decides, doubts): (f64, f64), read: bool) {
        if share.map_or(read, |share| share >= decides) {
            self.drawn.insert(side);
        }
        if share.map_or(read, |share| (decides.min(doubts)..decides.max(doubts)).contains(&share)) {
            self.doubtful.push(side);
        }
        if let Some(share) = share && (0.1..0.5).contains(&share) | (read && share < 0.5) { trace!("   side {side:?} read {read} {share:.2}"); }
    }

    /// The drawn sides, with `turned` read the other way.
    pub fn segments(&self, turned: &[Side]) -> Vec<Segment> {
        self.drawn.symmetric_difference(&turned.iter().copied().collect()).map(|side| side.segment()).collect()
    }
}

/// The unit sides that the runs on the lattice are made of, if there are no others that matter.
fn unit_sides(draft: &Draft, flat: &Flat, written_in: bool) -> Option<BTreeSet<Side>> {
    let (mut sides, mut other) = (BTreeSet::new(), 0.0);
    for (segment, &fixed) in flat.segments(draft).into_iter().zip(&flat.on_lattice) {
        let upright = (segment.to - segment.from).x.abs() < (segment.to - segment.from).y.abs();
        let [from, to] = [segment.from, segment.to].map(|p| if upright { Point::new(p.y, p.x) } else { p });
        let whole = (from.x.min(to.x) - 1e-6).ceil() as i32..(from.x.max(to.x) + 1e-6).floor() as i32;
        let units = if fixed { whole.len() } else { 0 };
        sides.extend(whole.take(units).map(|start| Side { upright, line: from.y.round() as i32, start }));
        other += from.distance(to) - units as f64;
    }
    (other < if written_in { WRITING * sides.len() as f64 } else { 1e-3 }).then_some(sides)
}

/// How much ink a drawn side has.
struct Yardstick {
    /// For each row and column that has enough drawn sides.
    lines: BTreeMap<(bool, i32), f64>,
    thin: f64,
}

impl Yardstick {
    fn of(ink: &BTreeMap<Side, Option<f64>>) -> Option<Self> {
        let measured: Vec<_> = ink.iter().filter_map(|(side, amount)| Some(((side.upright, side.line), (*amount)?))).collect();
        let thin = weighted_quantile(measured.iter().map(|&(_, amount)| (amount, 1.0)), 0.3);
        let lines = measured.chunk_by(|a, b| a.0 == b.0).filter(|line| line.len() >= 3);
        (thin > 0.0).then(|| Self { lines: lines.map(|line| (line[0].0, median(line.iter().map(|side| side.1)))).collect(), thin })
    }

    fn share(&self, side: Side, amount: f64) -> f64 {
        // Where a bold line is erased, it leaves more of a smudge than a thin one does.
        let own = self.lines.get(&(side.upright, side.line)).map_or(self.thin, |&own| (own * self.thin).sqrt().max(0.7 * self.thin));
        amount / own
    }
}

impl Ground<'_> {
    fn ends(&self, side: Side) -> [Point; 2] {
        let Segment { from, to } = side.segment();
        [from, to].map(|p| self.canvas.placement.to_canvas(self.locator.locate_once(p)))
    }

    /// How clearly the weaker parts of `side` stand out; none if it lies out of view.
    fn ink_on(&self, side: Side) -> Option<f64> {
        let [from, to] = self.ends(side);
        let rim = if self.canvas.photo { 1.0 } else { -2.0 };
        if self.canvas.bounds().depth(from.towards(to, 0.5)) < rim {
            return None;
        }
        let across = (to - from).unit().turned();
        let flank = (self.ink.width / 2.0 + 3.0).round() as usize;
        let reach = flank + ASIDE;
        let samples = ((from.distance(to) / 14.0) as usize).clamp(2, 4);
        let mut parts: [f64; PARTS] = std::array::from_fn(|part| {
            let place = |k: usize| MIDDLE.0 + (MIDDLE.1 - MIDDLE.0) * (part as f64 + (k as f64 + 0.5) / samples as f64) / PARTS as f64;
            let colour = |offset: usize| {
                let points = (0..samples).map(|k| from.towards(to, place(k)) + across * (offset as f64 - reach as f64));
                points.fold(Colour::default(), |sum, p| sum + self.canvas.colour(p)) * (1.0 / samples as f32)
            };
            let profile: Vec<_> = (0..=2 * reach).map(colour).collect();
            let shown = (flank..=flank + 2 * ASIDE).map(|k| self.shows(profile[k - flank], profile[k], profile[k + flank])).fold(0.0, f32::max);
            f64::from(self.canvas.in_full_light(from.towards(to, place(0)), shown))
        });
        parts.sort_by(f64::total_cmp);
        Some((parts[0] + parts[1]) / 2.0)
    }

    fn shows(&self, left: Colour, centre: Colour, right: Colour) -> f32 {
        let (a, b) = (centre - left, centre - right);
        let ridge = if a.dot(b) > 0.0 { a.length().min(b.length()) * a.likeness(b) } else { 0.0 };
        let step = (left - right).length();
        match (self.ink.is_border(), self.canvas.photo) {
            (true, _) => ridge.max(step),
            (false, false) => ridge.max(0.5 * step),
            // In a photo a step is likelier a shadow, and a ridge of the wrong colour a highlight.
            (false, true) => {
                let [a, b] = [a, b].map(|flank| flank.dot(self.ink.tint) / self.ink.tint.length());
                a.min(b) + 0.25 * (a - b).abs()
            }
        }
    }
}
