//! A second opinion on figures that are all rows and columns of one lattice.
//!
//! The lattice says where every possible side would lie, so each can be measured directly and
//! compared with its fellows. That finds sides too faint to follow, and exposes ones read into nothing.

mod gauge;
mod sides;

use std::collections::{BTreeMap, BTreeSet};

pub use gauge::Ground;
pub use sides::Side;

use super::flat::{Draft, Flat};
use crate::geometry::{Point, Segment};
use gauge::{PARTS, Yardstick};
use sides::Extent;

/// The fewest drawn sides that show what a side looks like, and the most places measured. Fewer sides let
/// a smudge set the standard; more places cost time.
const FEWEST_SIDES: usize = 10;
const MOST_PLACES: usize = 4000;
/// The shortest side that can be measured, in canvas pixels. Shorter measures its crossings; longer
/// leaves dense grids unchecked.
const SHORTEST_SIDE: f64 = 16.0;
/// Among written cells, runs off the lattice that make up less than this share of the figure are
/// writing. Less lets digits cut cells; more drops a real diagonal.
const WRITING: f64 = 0.03;
/// A side is drawn from this share of its fellows' ink. Lower takes the smudge of an erased side for
/// one; higher leaves faded sides out.
const THERE: f64 = 0.21;
/// Shares between these are in doubt. A narrower band hides mistakes; a wider one doubts grain.
const IN_DOUBT: (f64, f64) = (0.14, 0.28);
/// A missing side is in doubt if two of its parts have this share. Lower doubts watermarks; higher hides
/// sides under a badge.
const IN_PART: f64 = 0.6;
/// A row or column is added outside what was read if most of its sides have the first share; or, where
/// there is no writing to mistake, if any has the second. Lower takes in the text beside a grid; higher
/// loses an outer row in shade.
const NEW_ROW: (f64, f64) = (0.45, 0.7);
/// A board's outer tiles may be nearly the colour of its rim, however unlike each other. Their border
/// is drawn from the first of these steps, in levels, and is in doubt on a full board below the second.
/// Lower takes grain for a border; higher loses dark tiles on dark wood.
const TILE_ON_RIM: (f64, f64) = (3.0, 6.0);
/// How many rings of cells may be added around what was read. Fewer lose rows in deep shade; more creep
/// into text.
const RINGS: usize = 2;
/// A board is nearly full above this fraction of its sides, as numerator and denominator. Less doubts
/// the outline of ragged shapes; more trusts a board with a lost tile.
const NEARLY_FULL: (usize, usize) = (3, 4);

/// The sides of a lattice that are drawn, and those in doubt.
pub struct Grid {
    pub drawn: BTreeSet<Side>,
    /// Those that were found only by measuring.
    pub added: Vec<Side>,
    pub doubtful: Vec<Side>,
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
        let share = |side: Side| ground.ink_on(side).map(|parts| yardstick.share(side, weaker(parts)));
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
        let nearly_full = NEARLY_FULL.1 * read.len() > NEARLY_FULL.0 * extent.sides().count();
        for side in extent.sides() {
            let was_read = read.contains(&side);
            let (drawn, doubtful) = if was_read && ground.is_followed(side) {
                // In a photo, the smudge of an erased side can be followed too.
                let is_faint = usual[&side].is_some_and(|ink| yardstick.share(side, ink) < IN_DOUBT.1);
                (true, ground.canvas.photo && !ground.ink.is_border() && is_faint)
            } else if ground.ink.is_border() && extent.is_outline(side) {
                let levels = ground.ink_on(side).map_or(0.0, |parts| parts[PARTS / 2]);
                (was_read || levels > TILE_ON_RIM.0, nearly_full && levels < TILE_ON_RIM.1)
            } else {
                judge(side, was_read, ground, &yardstick)
            };
            grid.drawn.extend(drawn.then_some(side));
            grid.added.extend((drawn && !was_read).then_some(side));
            grid.doubtful.extend(doubtful.then_some(side));
        }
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

/// Whether `side` is drawn, and whether that is in doubt. Out of view, it stays as it `was_read`.
fn judge(side: Side, was_read: bool, ground: &Ground, yardstick: &Yardstick) -> (bool, bool) {
    let Some(parts) = ground.ink_on(side) else { return (was_read, was_read) };
    let share = yardstick.share(side, weaker(parts));
    // Ink on part of a side may be all that a badge or a question mark has left in view.
    let in_part = !ground.written_in && yardstick.share(side, parts[PARTS - 2]) > IN_PART;
    (share >= THERE, share < IN_DOUBT.1 && (was_read || in_part || share > IN_DOUBT.0))
}

/// A side is as good as its weakest parts; two of them, so that one speck does not break it.
fn weaker(parts: [f64; PARTS]) -> f64 {
    (parts[0] + parts[1]) / 2.0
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
