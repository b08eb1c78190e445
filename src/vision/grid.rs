//! A second opinion on figures that are all rows and columns of one lattice.
//!
//! The lattice says where every possible side would lie, so each can be measured directly and
//! compared with its fellows. That finds sides too faint to follow, and exposes ones read into nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::bounds::Hull;
use super::draft::Draft;
use super::flat::{Flat, Locator};
use super::ink::{Canvas, Colour, Ink};
use super::stats::{Axis, median, weighted_quantile};
use crate::geometry::{Point, Segment};

/// The fewest drawn sides that show what a side looks like, and the most places measured.
const FEWEST_SIDES: usize = 10;
const MOST_PLACES: usize = 4000;
/// The shortest side that can be measured, in canvas pixels.
const SHORTEST_SIDE: f64 = 16.0;
/// Among written cells, runs off the lattice that make up less than this share of the figure are
/// writing. Less lets digits cut cells; more drops a real diagonal.
const WRITING: f64 = 0.03;
/// A side is drawn from this share of its fellows' ink. Lower takes the smudge of an erased side for
/// one; higher leaves faded sides out.
const THERE: f64 = 0.21;
/// Shares between these are in doubt. A narrower band hides mistakes; a wider one doubts grain.
const IN_DOUBT: (f64, f64) = (0.14, 0.28);
/// A row or column is added outside what was read if most of its sides have the first share; or, where
/// there is no writing to mistake, if any has the second. Lower takes in the text beside a grid; higher
/// loses an outer row in shade.
const NEW_ROW: (f64, f64) = (0.45, 0.7);
/// A board's outer tiles may be nearly the colour of its rim, however unlike each other. Their border
/// is drawn from the first of these steps, in levels, and is in doubt on a full board below the second.
/// Lower takes grain for a border; higher loses dark tiles on dark wood.
const TILE_ON_RIM: (f64, f64) = (3.0, 6.0);
/// A side is measured in this many parts, between these shares of its length. Its ends are left
/// out: crossings, joints and the stubs of a missing side lie there.
const PARTS: usize = 5;
const MIDDLE: (f64, f64) = (0.15, 0.85);
/// How far from its expected place a side is sought, in canvas pixels.
const ASIDE: usize = 3;
/// What a step in colour counts for beside a ridge, among strokes. More takes the edge of a tint for
/// a side; less loses the outline of a shaded cell.
const STEP_WORTH: f32 = 0.4;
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
        [self.start, self.start + 1]
            .map(|along| if self.upright { (self.line, along) } else { (along, self.line) })
    }

    pub fn segment(self) -> Segment {
        let [from, to] = self.nodes().map(|(x, y)| Point::new(x.into(), y.into()));
        Segment::new(from, to)
    }
}

/// The first and last column, and the first and last row, of a lattice.
struct Extent([[i32; 2]; 2]);

impl Extent {
    fn of(sides: &BTreeSet<Side>) -> Self {
        let nodes = sides.iter().flat_map(|side| side.nodes());
        Self(nodes.fold([[i32::MAX, i32::MIN]; 2], |[xs, ys], (x, y)| {
            [[xs[0].min(x), xs[1].max(x)], [ys[0].min(y), ys[1].max(y)]]
        }))
    }

    fn sides(&self) -> impl Iterator<Item = Side> {
        [true, false].into_iter().flat_map(|upright| {
            let [lines, along] = [self.0[usize::from(!upright)], self.0[usize::from(upright)]];
            (lines[0]..=lines[1])
                .flat_map(move |line| (along[0]..along[1]).map(move |start| Side { upright, line, start }))
        })
    }

    fn is_outline(&self, side: Side) -> bool {
        self.0[usize::from(!side.upright)].contains(&side.line)
    }

    /// Adds a row or column wherever both its outer sides and the sides that lead to them are `drawn`.
    fn grow(&mut self, drawn: impl Fn(&[Side]) -> bool) {
        for (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (old, along, upright) = (self.0[axis][end], self.0[1 - axis], axis == 0);
            let line = if end == 0 { old - 1 } else { old + 1 };
            let outer: Vec<_> = (along[0]..along[1]).map(|start| Side { upright, line, start }).collect();
            let rungs = || {
                (along[0]..=along[1])
                    .map(|rung| Side { upright: !upright, line: rung, start: line.min(old) })
                    .collect::<Vec<_>>()
            };
            if drawn(&outer) && drawn(&rungs()) {
                self.0[axis][end] = line;
            }
        }
    }
}

/// The sides of a lattice that are drawn, and those in doubt.
pub struct Grid {
    pub drawn: BTreeSet<Side>,
    /// Those that were found only by measuring.
    pub added: Vec<Side>,
    pub doubtful: Vec<Side>,
}

/// What a grid is measured in.
pub struct Ground<'a> {
    pub canvas: &'a Canvas,
    pub locator: &'a Locator,
    pub ink: Ink,
    pub written_in: bool,
    /// The spans that a stroke was followed along, in canvas pixels.
    pub followed: &'a [Segment],
    /// The outlines of the other figures, in canvas pixels. A grid does not grow into them.
    pub neighbours: &'a [&'a Hull],
}

impl Grid {
    /// None if the figure is more than rows and columns, or too small to judge.
    pub fn measure(draft: &Draft, flat: &Flat, ground: &Ground) -> Option<Self> {
        let read = unit_sides(draft, flat, ground.written_in)?;
        let first = ground.ends(*read.first()?);
        if read.len() < FEWEST_SIDES
            || read.len() > MOST_PLACES
            || first[0].distance(first[1]) < SHORTEST_SIDE
        {
            return None;
        }
        let usual: BTreeMap<_, _> =
            read.iter().map(|&side| (side, ground.ink_on(side).map(|parts| parts[PARTS / 2]))).collect();
        let yardstick = Yardstick::of(&usual)?;
        let share =
            |side: Side| ground.ink_on(side).map(|parts| yardstick.share(side, (parts[0] + parts[1]) / 2.0));
        let mut extent = Extent::of(&read);
        if extent.sides().count() > MOST_PLACES {
            return None;
        }
        for _ in 0..RINGS {
            extent.grow(|sides| {
                let above = |least: f64| {
                    sides
                        .iter()
                        .filter(|&&side| {
                            !ground.is_taken(side) && share(side).is_some_and(|share| share > least)
                        })
                        .count()
                };
                if ground.written_in { 2 * above(NEW_ROW.0) > sides.len() } else { above(NEW_ROW.1) > 0 }
            });
        }
        let mut grid = Self { drawn: BTreeSet::new(), added: Vec::new(), doubtful: Vec::new() };
        for side in extent.sides() {
            let was_read = read.contains(&side);
            if was_read && ground.is_followed(side) {
                grid.drawn.insert(side);
                continue;
            }
            if ground.ink.is_border() && extent.is_outline(side) && !was_read {
                let levels = ground.ink_on(side).map_or(0.0, |parts| parts[PARTS / 2]);
                if levels > TILE_ON_RIM.0 {
                    grid.drawn.insert(side);
                }
                if levels < TILE_ON_RIM.1 && read.len() > extent.sides().count() * 3 / 4 {
                    grid.doubtful.push(side);
                }
                continue;
            }
            let share = share(side);
            if share.map_or(was_read, |share| share >= THERE) {
                grid.drawn.insert(side);
            }
            if share.map_or(was_read, |share| share < IN_DOUBT.1 && (was_read || share > IN_DOUBT.0)) {
                grid.doubtful.push(side);
            }
        }
        grid.added = grid.drawn.difference(&read).copied().collect();
        Some(grid)
    }

    /// The drawn sides, with `turned` read the other way.
    pub fn segments(&self, turned: &[Side]) -> Vec<Segment> {
        self.drawn
            .symmetric_difference(&turned.iter().copied().collect())
            .map(|side| side.segment())
            .collect()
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
    /// For each node, the most ink on a drawn side that ends there.
    nodes: BTreeMap<(i32, i32), f64>,
}

impl Yardstick {
    fn of(ink: &BTreeMap<Side, Option<f64>>) -> Option<Self> {
        let measured: Vec<_> =
            ink.iter().filter_map(|(side, amount)| Some(((side.upright, side.line), (*amount)?))).collect();
        let thin = weighted_quantile(measured.iter().map(|&(_, amount)| (amount, 1.0)), 0.3);
        let lines = measured.chunk_by(|a, b| a.0 == b.0).filter(|line| line.len() >= 3);
        let mut nodes = BTreeMap::new();
        for (node, amount) in
            ink.iter().flat_map(|(side, amount)| side.nodes().map(|node| (node, amount.unwrap_or(0.0))))
        {
            nodes.entry(node).and_modify(|most: &mut f64| *most = most.max(amount)).or_insert(amount);
        }
        (thin > 0.0).then(|| Self {
            nodes,
            lines: lines.map(|line| (line[0].0, median(line.iter().map(|side| side.1)))).collect(),
            thin,
        })
    }

    fn share(&self, side: Side, amount: f64) -> f64 {
        // Where a bold line is erased, it leaves more of a smudge than a thin one does.
        let own = self
            .lines
            .get(&(side.upright, side.line))
            .map_or(self.thin, |&own| (own * self.thin).sqrt().max(0.7 * self.thin));
        // Under glare or out of focus, the sides around it are faint too.
        let around = side.nodes().iter().filter_map(|node| self.nodes.get(node)).copied().reduce(f64::max);
        amount / own.min(around.unwrap_or(own).max(0.4 * self.thin))
    }
}

impl Ground<'_> {
    fn ends(&self, side: Side) -> [Point; 2] {
        let Segment { from, to } = side.segment();
        [from, to].map(|p| self.canvas.placement.to_canvas(self.locator.locate_once(p)))
    }

    fn is_taken(&self, side: Side) -> bool {
        let [from, to] = self.ends(side);
        self.neighbours.iter().any(|hull| hull.depth(from.towards(to, 0.5)) > -(ASIDE as f64))
    }

    fn is_followed(&self, side: Side) -> bool {
        let [from, to] = self.ends(side);
        let (middle, near) = (from.towards(to, 0.5), 0.15 * from.distance(to));
        self.followed.iter().any(|span| {
            let place = Axis { origin: span.from, along: (span.to - span.from).unit() }.local(middle);
            place.y.abs() < near && (0.0..=span.from.distance(span.to)).contains(&place.x)
        })
    }

    /// How clearly each part of `side` stands out, the weakest first; none if it lies out of view.
    fn ink_on(&self, side: Side) -> Option<[f64; PARTS]> {
        let [from, to] = self.ends(side);
        let rim = if self.canvas.photo { 1.0 } else { -2.0 };
        if self.canvas.bounds().depth(from.towards(to, 0.5)) < rim {
            return None;
        }
        let across = (to - from).unit().turned();
        let flank = (self.ink.width / 2.0 + 4.0).round() as usize;
        let reach = flank + ASIDE;
        let samples = ((from.distance(to) / 14.0) as usize).clamp(2, 4);
        let mut parts: [f64; PARTS] = std::array::from_fn(|part| {
            let place = |k: usize| {
                MIDDLE.0
                    + (MIDDLE.1 - MIDDLE.0) * (part as f64 + (k as f64 + 0.5) / samples as f64) / PARTS as f64
            };
            let colour = |offset: usize| {
                let points = (0..samples)
                    .map(|k| from.towards(to, place(k)) + across * (offset as f64 - reach as f64));
                points.fold(Colour::default(), |sum, p| sum + self.canvas.colour(p)) * (1.0 / samples as f32)
            };
            let profile: Vec<_> = (0..=2 * reach).map(colour).collect();
            let shown = (flank..=flank + 2 * ASIDE)
                .map(|k| self.shows(&profile[k - flank..=k + flank]))
                .fold(0.0, f32::max);
            f64::from(self.canvas.in_full_light(from.towards(to, place(0)), shown))
        });
        parts.sort_by(f64::total_cmp);
        Some(parts)
    }

    /// How much a profile across a side shows of a stroke, or of a border, at its middle.
    fn shows(&self, profile: &[Colour]) -> f32 {
        let middle = profile.len() / 2;
        let ridge = |flank: usize| {
            let [a, b] = [middle - flank, middle + flank].map(|k| profile[middle] - profile[k]);
            if self.canvas.photo && !self.ink.is_border() {
                // In a photo a ridge of the wrong colour is a highlight.
                a.dot(self.ink.tint).min(b.dot(self.ink.tint)) / self.ink.tint.length()
            } else {
                a.length().min(b.length()) * a.likeness(b)
            }
        };
        // The slope of a shadow rises as much outside the middle half as inside it.
        let rise = |flank: usize| (profile[middle - flank] - profile[middle + flank]).length();
        let step = 2.0 * rise(middle / 2) - rise(middle / 2 * 2);
        // The near flanks serve where a digit stands beside the line.
        ridge(middle).max(ridge(middle / 2)).max(if self.ink.is_border() { step } else { STEP_WORTH * step })
    }
}
