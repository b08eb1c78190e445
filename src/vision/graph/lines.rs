//! Stage 6: strokes that continue one another are linked into lines, across crossings and gaps.

use super::curve::Curve;
use crate::geometry::Point;
use crate::vision::ink::{Ink, Stroke};
use crate::vision::stats::{ratio, weighted_median, weighted_quantile};

/// A stroke that turns more than this, in radians, on a circle smaller than [`ARC_RADIUS`] is an
/// arc. Less drops wobbly sides; more makes sides of ovals and letters.
const ARC_TURN: f64 = 0.27;
/// In canvas pixels. Larger takes the lines of a curled page for arcs; smaller makes sides of large
/// circles.
const ARC_RADIUS: f64 = 520.0;
/// The largest kink in a line, in radians, for long strokes. Less breaks a row of matches; more
/// makes one side of a blunt corner.
const KINK: f64 = 0.12;
/// How far a stroke's end may be misplaced, in canvas pixels, which widens [`KINK`] for short ones. Less
/// leaves dashes unlinked; more links letters.
const END_NOISE: f64 = 2.0;
/// How far a stroke may lie beside the line that it continues: canvas pixels, and a share of the
/// shorter one's length up to [`LONG`]. Less breaks a row of matches; more links neighbouring lines.
const SIDESTEP: (f64, f64) = (2.0, 0.05);
/// In canvas pixels. Less breaks rows of long sticks; more links long neighbours.
const LONG: f64 = 130.0;
/// The widest gap in a line, as a multiple of the line's length. Less leaves the parts of a broken
/// line unrelated; more links clutter far away.
const WIDEST_GAP: f64 = 2.0;
/// The factor by which strengths in one line may differ, across a gap and within [`NEXT_TO`] canvas
/// pixels. Less parts a line that changes colour; more links it to the grain of the table.
const LIKE_INK: (f64, f64) = (3.5, 8.0);
const NEXT_TO: f64 = 25.0;
/// A stroke that runs this near beside a line, between centres, is its shadow, echo or other outline:
/// in canvas pixels, or in the canvas's blur if that is more. Nearer reads a shaken photo's lines
/// double; farther swallows close lines.
const TWIN_DISTANCE: (f64, f64) = (7.5, 4.8);
/// The clear space, in canvas pixels, that another stroke needs beside a line to be a line of its own: if
/// it is as strong, if it is faint, and if it is a border, such as the lit side of a pale match. Less
/// reads one side twice; more swallows close lines.
const CLEARANCE: (f64, f64, f64) = (1.0, 5.0, 11.0);
/// The shortest line, in canvas pixels. Shorter keeps letters; longer loses small squares.
const SHORTEST: f64 = 14.0;
/// The most strokes kept, the longest first, and lines, the heaviest first. They bound the time spent
/// on texture.
const MOST_STROKES: usize = 2500;
pub const MOST_LINES: usize = 600;
/// The tangent of the largest angle at which a stroke is tried on a line. Less loses short ragged
/// strokes; more costs time.
const STEEPEST: f64 = 0.5;
/// What [`SIDESTEP`] gains, in stroke widths. Less breaks bold lines; more links their neighbours.
const SIDESTEP_PER_WIDTH: f64 = 0.25;
/// What it gains as a share of the gap. Less breaks bent lines at gaps; more links clutter far away.
const SIDESTEP_PER_GAP: f64 = 0.02;
/// The knots at a stroke's end that say where it heads. Fewer follow ragged ink; more cut across a
/// bend.
const HEADING_KNOTS: usize = 16;
/// A stroke doubles a line that covers this share of it already. Less parts strokes that overlap; more
/// links echoes.
const DOUBLES: f64 = 0.3;
/// A stroke shorter than this, in canvas pixels, is held to the stricter [`LIKE_INK`] even next to a
/// line. Shorter links grain; longer parts a line that changes colour.
const SHORT: f64 = 30.0;
/// A border shorter than this many canvas pixels plus this many of the line's widths is a lone flank.
/// Shorter runs lines on past their corners; longer loses sides along a fill.
const LONE_FLANK: (f64, f64) = (20.0, 4.0);
/// The gap, in canvas pixels, that is as bad as one pixel aside, and as one radian of kink. Less
/// prefers a near stroke that forks off; more skips to a far one.
const MISFIT_COST: (f64, f64) = (10.0, 200.0);
/// What a border weighs beside a stroke of its strength. Less lets echoes found a line; more lets
/// shadows.
const BORDER_WEIGHT: f64 = 0.5;
/// Inks are a border if this share of their weight is. Less makes borders of outlines in shade; more
/// makes strokes of tiles.
const MOSTLY_BORDER: f64 = 0.65;
/// A stroke weaker than this share of a line may be its echo. Lower keeps ringing; higher swallows thin
/// neighbours.
const ECHO: f64 = 0.4;
/// The least [`CLEARANCE`] for a faint stroke, in the line's widths. Less keeps a bold line's echo;
/// more swallows thin neighbours.
const ECHO_CLEARANCE: f64 = 0.9;
/// An echo may outrun its line by this many canvas pixels plus this many of its widths. Less keeps
/// echoes at corners; more swallows faint continuations.
const OVERHANG: (f64, f64) = (10.0, 4.0);
/// The largest angle between a twin and its line, in radians. Less keeps ragged shadows; more swallows
/// short sides at sharp corners.
const TWIN_ANGLE: f64 = 0.3;
/// The share of a twin that its line covers, at least. Less swallows the next match in a row; more
/// keeps shifted shadows.
const TWIN_COVERED: f64 = 0.5;

/// The part of a line that one stroke covers.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    pub ink: Ink,
}

impl Stretch {
    pub fn length(&self) -> f64 {
        self.to - self.from
    }
}

/// Strokes in a row.
#[derive(Clone, Debug)]
pub struct Line {
    pub curve: Curve,
    /// In order of their starts. They may overlap.
    pub stretches: Vec<Stretch>,
    /// The parts of the stretches that were followed without marks.
    pub breaks: Vec<[f64; 2]>,
    /// The ink of most of its length.
    pub ink: Ink,
    /// The first and last position that a stroke covers.
    pub extent: [f64; 2],
}

impl Line {
    pub(super) fn of(strokes: &[&Stroke]) -> Self {
        let ink = usual_ink(strokes.iter().map(|s| (s.ink, weight(s))));
        let knots: Vec<Point> = strokes.iter().flat_map(|s| s.knots.iter().copied()).collect();
        let curve = Curve::through(&knots);
        let mut stretches: Vec<_> = strokes.iter().map(|stroke| stretch(&curve, stroke)).collect();
        stretches.sort_by(|a, b| a.from.total_cmp(&b.from));
        let extent = [stretches[0].from, stretches.iter().map(|s| s.to).fold(f64::MIN, f64::max)];
        let in_order = |ends: &[Point; 2]| {
            let [a, b] = ends.map(|end| curve.position(end));
            [a.min(b), a.max(b)]
        };
        let breaks = strokes.iter().flat_map(|s| &s.breaks).map(in_order).collect();
        Self { ink, curve, stretches, breaks, extent }
    }

    /// The length that strokes cover.
    pub fn length(&self) -> f64 {
        self.stretches.iter().map(Stretch::length).sum()
    }

    /// The same between two positions.
    pub fn covered(&self, from: f64, to: f64) -> f64 {
        self.stretches.iter().map(|s| (s.to.min(to) - s.from.max(from)).max(0.0)).sum()
    }

    /// The ink of the stroke that best covers the part between two positions, or lies nearest to it.
    pub fn ink_between(&self, from: f64, to: f64) -> Ink {
        let overlap = |s: &&Stretch| s.to.min(to) - s.from.max(from);
        self.stretches.iter().max_by(|a, b| overlap(a).total_cmp(&overlap(b))).map_or(self.ink, |s| s.ink)
    }
}

/// The middling one of inks that are weighted by length.
pub fn usual_ink(inks: impl Iterator<Item = (Ink, f64)> + Clone) -> Ink {
    // A stroke often shows only one flank, but a border seldom passes for a stroke.
    let border =
        weighted_quantile(inks.clone().map(|(ink, length)| (ink.width, length)), MOSTLY_BORDER) == 0.0;
    let of_kind = inks.filter(|(ink, _)| ink.is_border() == border);
    let width = weighted_median(of_kind.clone().map(|(ink, length)| (ink.width, length)));
    let strength = weighted_median(of_kind.clone().map(|(ink, length)| (ink.strength, length)));
    let tint = of_kind.map(|(ink, _)| ink).find(|ink| ink.strength == strength).unwrap_or_default().tint;
    Ink { width, strength, tint }
}

fn stretch(curve: &Curve, stroke: &Stroke) -> Stretch {
    let [a, b] = stroke.ends.map(|end| curve.position(end));
    Stretch { from: a.min(b), to: a.max(b), ink: stroke.ink }
}

pub fn is_arc(stroke: &Stroke) -> bool {
    stroke.turn > ARC_TURN + 2.0 * END_NOISE / stroke.length() && stroke.length() / stroke.turn < ARC_RADIUS
}

/// Links `strokes`, which come longest first.
pub fn link<'a>(strokes: impl Iterator<Item = &'a Stroke>, blur: f64) -> Vec<Line> {
    let mut free: Vec<&Stroke> = strokes.filter(|s| !is_arc(s)).take(MOST_STROKES).collect();
    // The heaviest stroke of a bundle founds its line, so that a faint echo cannot.
    free.sort_by(|a, b| weight(a).total_cmp(&weight(b)));
    let mut lines = Vec::new();
    while let Some(first) = free.pop() {
        let mut members = vec![first];
        let mut line = Line::of(&members);
        loop {
            let fits = free.iter().enumerate().filter_map(|(i, stroke)| Some((misfit(&line, stroke)?, i)));
            let Some((_, best)) = fits.min_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            members.push(free.remove(best));
            line = Line::of(&members);
        }
        free.retain(|stroke| !is_twin(&line, stroke, TWIN_DISTANCE.0.max(TWIN_DISTANCE.1 * blur)));
        if line.length() >= SHORTEST {
            lines.push(line);
        }
    }
    lines.truncate(MOST_LINES);
    lines
}

fn weight(stroke: &Stroke) -> f64 {
    stroke.length() * stroke.ink.strength * if stroke.ink.is_border() { BORDER_WEIGHT } else { 1.0 }
}

/// How badly `stroke` continues `line`, if it does: near and straight continuations come first.
fn misfit(line: &Line, stroke: &Stroke) -> Option<f64> {
    let chord = stroke.ends[1] - stroke.ends[0];
    if line.curve.direction().cross(chord).abs() > STEEPEST * line.curve.direction().dot(chord).abs() {
        return None;
    }
    let part = stretch(&line.curve, stroke);
    let [start, end] = line.extent;
    let gap = (start - part.to).max(part.from - end).max(0.0);
    let shorter = part.length().min(end - start).min(LONG);
    let step = SIDESTEP.0 + SIDESTEP.1 * shorter + SIDESTEP_PER_WIDTH * line.ink.width.max(stroke.ink.width);
    let distance = |p: Point| (line.curve.position(p) - (start + end) / 2.0).abs();
    let ordered = distance(stroke.ends[0]) < distance(stroke.ends[1]);
    let near = stroke.knots[if ordered { 0 } else { stroke.knots.len() - 1 }];
    let aside = line.curve.beside(near).abs();
    if gap > WIDEST_GAP * (end - start) || aside > step + SIDESTEP_PER_GAP * gap {
        return None;
    }
    // A long stroke may bend, so only the part next to the line says where it heads.
    let reach = stroke.knots.len().min(HEADING_KNOTS) - 1;
    let inner = stroke.knots[if ordered { reach } else { stroke.knots.len() - 1 - reach }];
    let kink = line.curve.tangent(line.curve.position(near)).along.slant((inner - near).unit());
    let covered = line.covered(part.from, part.to);
    let doubles = covered > DOUBLES * part.length();
    let far_or_short = gap > NEXT_TO || part.length() < SHORT;
    let unlike =
        ratio(stroke.ink.strength, line.ink.strength) > if far_or_short { LIKE_INK.0 } else { LIKE_INK.1 };
    // Where a stroke runs into another, one of its flanks goes on alone.
    let flank = stroke.ink.is_border()
        && !line.ink.is_border()
        && part.length() < LONE_FLANK.0 + LONE_FLANK.1 * line.ink.width;
    let inside = gap == 0.0 && part.from > start && part.to < end;
    let strays = inside && line.curve.beside(stroke.ends[usize::from(ordered)]).abs() > step;
    (kink < KINK + END_NOISE / shorter && !doubles && !unlike && !flank && !strays)
        .then_some(gap + MISFIT_COST.0 * aside + MISFIT_COST.1 * kink)
}

/// Whether `stroke` runs close beside `line` all its way.
fn is_twin(line: &Line, stroke: &Stroke, distance: f64) -> bool {
    let echo = stroke.ink.is_border() || stroke.ink.strength < ECHO * line.ink.strength;
    let clearance = match (echo, stroke.ink.is_border() && !line.ink.is_border()) {
        (_, true) => CLEARANCE.2,
        (true, _) => CLEARANCE.1.max(ECHO_CLEARANCE * line.ink.width),
        _ => CLEARANCE.0,
    };
    let touching = (line.ink.width + stroke.ink.width) / 2.0 + clearance;
    let near = |p: Point| line.curve.beside(p).abs() < touching.max(distance);
    if !stroke.ends.into_iter().all(near) {
        return false;
    }
    let part = stretch(&line.curve, stroke);
    let covered = line.covered(part.from, part.to);
    let merged = OVERHANG.0 + OVERHANG.1 * line.ink.width;
    let within = part.from > line.extent[0] - merged && part.to < line.extent[1] + merged;
    line.curve.direction().slant(stroke.direction()) < TWIN_ANGLE
        && (covered > TWIN_COVERED * part.length() || within && echo)
}
