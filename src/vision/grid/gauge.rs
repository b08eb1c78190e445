//! Measures the ink on one side of a lattice, and compares it with its fellows'.

use std::collections::BTreeMap;

use super::sides::Side;
use crate::geometry::{Axis, Hull, Point, Segment};
use crate::vision::flat::Locator;
use crate::vision::ink::{Canvas, Colour, Ink};
use crate::vision::stats::{median, weighted_quantile};

/// A side is measured in this many parts, between these shares of its length. Its ends are left out:
/// crossings, joints and the stubs of a missing side lie there. Fewer parts overlook a gap; more are
/// drowned in grain.
pub const PARTS: usize = 5;
const MIDDLE: (f64, f64) = (0.15, 0.85);
/// How far from its expected place a side is sought, in canvas pixels. Nearer misses the sides of a bent
/// page; farther finds digits.
const ASIDE: usize = 3;
/// What a step in colour counts for beside a ridge, among strokes. More takes the edge of a tint for
/// a side; less loses the outline of a shaded cell.
const STEP_WORTH: f32 = 0.4;
/// The quantile of the drawn sides' ink that stands for a thin side. Lower lets smudges set the
/// standard; higher loses thin sides among bold ones.
const THIN: f64 = 0.3;
/// The fewest drawn sides that give a row or column its own standard. Fewer let a smudge set it; more
/// judge bold lines as thin.
const FEWEST_IN_LINE: usize = 3;
/// The lowest standard, as a share of a thin side, that a faint line and that faint surroundings can
/// set. Lower takes grain for sides; higher loses sides under glare.
const LOWEST_STANDARD: (f64, f64) = (0.7, 0.4);
/// A span within this share of a side's length from its middle lies on it. Less measures followed sides
/// again; more lets a neighbour vouch for one.
const ON_SIDE: f64 = 0.15;
/// How far inside the picture's edge a side must lie, in canvas pixels, in a photo and in a drawing.
/// Less measures the margin; more skips sides along the edge.
const IN_VIEW: (f64, f64) = (1.0, -2.0);
/// The flanks are read this many canvas pixels outside the stroke. Nearer lies in its blur; farther in
/// the writing.
const FLANK: f64 = 4.0;

/// What a grid is measured in.
pub struct Ground<'a> {
    pub canvas: &'a Canvas,
    pub locator: &'a Locator,
    pub ink: Ink,
    pub written_in: bool,
    /// The spans that need no second opinion, in canvas pixels.
    pub followed: &'a [Segment],
    /// The outlines of the other figures, in canvas pixels. A grid does not grow into them.
    pub neighbours: &'a [&'a Hull],
}

/// How much ink a drawn side has.
pub struct Yardstick {
    /// For each row and column that has enough drawn sides.
    lines: BTreeMap<(bool, i32), f64>,
    thin: f64,
    /// For each node, the most ink on a drawn side that ends there.
    nodes: BTreeMap<(i32, i32), f64>,
}

impl Yardstick {
    pub fn of(ink: &BTreeMap<Side, Option<f64>>) -> Option<Self> {
        let measured: Vec<_> =
            ink.iter().filter_map(|(side, amount)| Some(((side.upright, side.line), (*amount)?))).collect();
        let thin = weighted_quantile(measured.iter().map(|&(_, amount)| (amount, 1.0)), THIN);
        let lines = measured.chunk_by(|a, b| a.0 == b.0).filter(|line| line.len() >= FEWEST_IN_LINE);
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

    pub fn share(&self, side: Side, amount: f64) -> f64 {
        // Where a bold line is erased, it leaves more of a smudge than a thin one does.
        let own = self
            .lines
            .get(&(side.upright, side.line))
            .map_or(self.thin, |&own| (own * self.thin).sqrt().max(LOWEST_STANDARD.0 * self.thin));
        // Under glare or out of focus, the sides around it are faint too.
        let around = side.nodes().iter().filter_map(|node| self.nodes.get(node)).copied().reduce(f64::max);
        amount / own.min(around.unwrap_or(own).max(LOWEST_STANDARD.1 * self.thin))
    }
}

impl Ground<'_> {
    pub fn ends(&self, side: Side) -> [Point; 2] {
        let Segment { from, to } = side.segment();
        [from, to].map(|p| self.canvas.placement.to_canvas(self.locator.locate_once(p)))
    }

    pub fn is_taken(&self, side: Side) -> bool {
        let [from, to] = self.ends(side);
        self.neighbours.iter().any(|hull| hull.depth(from.towards(to, 0.5)) > -(ASIDE as f64))
    }

    pub fn is_followed(&self, side: Side) -> bool {
        let [from, to] = self.ends(side);
        let (middle, near) = (from.towards(to, 0.5), ON_SIDE * from.distance(to));
        self.followed.iter().any(|span| {
            let place = Axis { origin: span.from, along: (span.to - span.from).unit() }.local(middle);
            place.y.abs() < near && (0.0..=span.from.distance(span.to)).contains(&place.x)
        })
    }

    /// How clearly each part of `side` stands out, the weakest first; none if it lies out of view.
    pub fn ink_on(&self, side: Side) -> Option<[f64; PARTS]> {
        let [from, to] = self.ends(side);
        let rim = if self.canvas.photo { IN_VIEW.0 } else { IN_VIEW.1 };
        if self.canvas.bounds().depth(from.towards(to, 0.5)) < rim {
            return None;
        }
        let across = (to - from).unit().turned();
        let flank = (self.ink.width / 2.0 + FLANK).round() as usize;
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
