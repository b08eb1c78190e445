//! From strokes to a graph of corners and the spans between them. Still in canvas pixels.

mod corners;
mod curve;
mod evidence;
mod lines;
mod spans;

pub use corners::Corner;
pub use evidence::Paper;
pub use lines::{Line, MOST_LINES, Stretch, is_arc, usual_ink};
pub use spans::Span;

use rayon::prelude::*;

use super::ink::{Canvas, Ink, Stroke};
use super::stats::weighted_median;
use crate::geometry::{Point, Segment};
use evidence::Evidence;

/// How far a line may pass from a corner that it belongs to, in canvas pixels, for a drawing and for
/// a photo. Nearer makes specks of triangles where lines should meet; farther swallows real ones.
const MISS: (f64, f64) = (3.0, 4.0);
/// The same in stroke widths, if that is more. Less splits the corners of bold lines; more swallows their
/// small cells.
const MISS_PER_WIDTH: f64 = 0.55;
/// The same for loose sticks, as a share of their length. Less splits their joints; more fuses
/// neighbouring ones.
const MISS_PER_STICK: f64 = 0.13;
/// The longest stick, in canvas pixels. A longer stroke is sticks in a row. Shorter opens the joints of
/// large sticks; longer bridges a missing one.
const LONGEST_STICK: f64 = 220.0;
/// How far a track reaches for a corner beyond its ink and its width, in canvas pixels. Less leaves
/// corners open; more crosses clutter.
const REACH: f64 = 6.0;
/// What that gains as a share of its usual stroke, for closed and for open joints. Less leaves wide
/// joints open; more ties in neighbours.
const REACH_PER_STICK: (f64, f64) = (0.18, 0.5);
/// The longest stick, in canvas pixels, that [`MISS_PER_STICK`] applies to. Shorter splits the joints
/// of long sticks; longer swallows small cells.
const MISS_STICK_LENGTH: f64 = 120.0;
/// How far ink runs past the end that was meant, in stroke widths. Less lengthens loose ends; more
/// shortens them.
const PEN_OVERRUN: f64 = 0.3;

/// How the sides of a figure meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Joints {
    /// They touch, or nearly: a drawing.
    Closed,
    /// They stop well short: matches and sticks.
    Open,
}

/// A line with the evidence along it.
#[derive(Clone, Debug)]
pub struct Track {
    pub line: Line,
    evidence: Evidence,
    /// The first and last position to which the ink runs on.
    pub inked: [f64; 2],
    /// The length of its usual stroke.
    stick: f64,
}

impl Track {
    /// A track that is taken to be drawn from end to end.
    pub fn ruled(ends: [Point; 2], ink: Ink) -> Self {
        let line = Line::of(&[&Stroke {
            ends,
            marks: Vec::new(),
            knots: ends.to_vec(),
            breaks: Vec::new(),
            ink,
            turn: 0.0,
        }]);
        Self { evidence: Evidence::full(&line), inked: line.extent, stick: LONGEST_STICK, line }
    }

    /// How much ink lies at `position`: 1 for the line's own, 0 for none.
    pub fn ink_at(&self, position: f64) -> f32 {
        self.evidence.at(position)
    }
}

/// Links `strokes`, which come longest first, and gathers the evidence along each line.
pub fn tracks(canvas: &Canvas, paper: Paper, strokes: &[Stroke]) -> Vec<Track> {
    let track = |line: Line| {
        let evidence = Evidence::gather(canvas, paper, &line);
        let [start, end] = line.extent;
        let level = spans::INK_LEVELS[2];
        let inked = [start - evidence.runs_on(start, -1.0, level), end + evidence.runs_on(end, 1.0, level)];
        let stick =
            weighted_median(line.stretches.iter().map(|s| (s.length(), s.length()))).min(LONGEST_STICK);
        Track { line, evidence, inked, stick }
    };
    lines::link(strokes.iter().filter(|s| s.ink.strength >= paper.ruling), canvas.blur)
        .into_par_iter()
        .map(track)
        .collect()
}

/// How a graph is put together.
#[derive(Clone, Copy, Debug)]
pub struct Joinery {
    pub joints: Joints,
    pub photo: bool,
    /// Multiplies the distance within which crossings are one corner.
    pub merging: f64,
}

impl Joinery {
    fn corners(self, tracks: &[Track], chosen: &[usize]) -> Vec<Corner> {
        corners::find(tracks, chosen, |t| self.reach(t), |t| self.miss(t))
    }

    fn reach(self, track: &Track) -> f64 {
        track.line.ink.width
            + match self.joints {
                Joints::Closed => REACH + REACH_PER_STICK.0 * track.stick,
                Joints::Open => REACH + REACH_PER_STICK.1 * track.stick,
            }
    }

    pub fn miss(self, track: &Track) -> f64 {
        let drawn = (if self.photo { MISS.1 } else { MISS.0 }).max(MISS_PER_WIDTH * track.line.ink.width);
        self.merging
            * match self.joints {
                Joints::Closed => drawn,
                Joints::Open => drawn.max(MISS_PER_STICK * track.stick.min(MISS_STICK_LENGTH)),
            }
    }
}

/// Corners, and the spans between them that are drawn or in doubt.
#[derive(Clone, Debug)]
pub struct Graph {
    pub corners: Vec<Corner>,
    pub spans: Vec<Span>,
}

impl Graph {
    /// The graph of the tracks at `chosen`.
    pub fn of(tracks: &[Track], chosen: &[usize], joinery: Joinery) -> Self {
        Self::between(tracks, joinery.corners(tracks, chosen), joinery.joints)
    }

    /// The same with a corner at each place where ink ends more than `tail` from any other corner.
    pub fn with_loose_ends(tracks: &[Track], chosen: &[usize], joinery: Joinery, tail: f64) -> Self {
        let mut corners = joinery.corners(tracks, chosen);
        let rows = corners::rows(tracks, &corners);
        for &t in chosen {
            let (track, level) = (&tracks[t], spans::INK_LEVELS[1]);
            let outwards = track.line.stretches.iter().flat_map(|s| [(s.from, -1.0), (s.to, 1.0)]);
            // A round pen leaves ink beyond the end that was meant.
            let mut ends: Vec<_> = outwards
                .map(|(end, way)| {
                    end + way * (track.evidence.lasts(end, way, level) - PEN_OVERRUN * track.line.ink.width)
                })
                .collect();
            ends.sort_by(f64::total_cmp);
            ends.dedup_by(|a, b| *a - *b < tail);
            let loose = ends
                .into_iter()
                .filter(|end| rows[t].iter().all(|(at, _)| (at - end).abs() > tail + track.line.ink.width));
            corners.extend(loose.map(|end| Corner {
                at: track.line.curve.at(end),
                tracks: vec![t],
                spread: 0.0,
            }));
        }
        Self::between(tracks, corners, joinery.joints)
    }

    fn between(tracks: &[Track], corners: Vec<Corner>, joints: Joints) -> Self {
        let mut spans = spans::judge(tracks, &corners, joints);
        // Two tracks that share two corners are one side read twice: the better one stays.
        let key = |s: &Span| (s.corners[0].min(s.corners[1]), s.corners[0].max(s.corners[1]));
        spans.sort_by_key(|s| (key(s), !s.drawn, s.track));
        spans.dedup_by_key(|s| key(s));
        Self { corners, spans }
    }

    /// Those of `spans` that are left when dead ends are cut back.
    pub fn without_dead_ends(&self, mut spans: Vec<usize>) -> Vec<usize> {
        let mut degree = vec![0_u32; self.corners.len()];
        spans.iter().flat_map(|&s| self.spans[s].corners).for_each(|c| degree[c] += 1);
        loop {
            let before = spans.len();
            spans.retain(|&s| {
                let ends = self.spans[s].corners;
                let alive = ends.iter().all(|&c| degree[c] > 1);
                if !alive {
                    ends.iter().for_each(|&c| degree[c] -= 1);
                }
                alive
            });
            if spans.len() == before {
                return spans;
            }
        }
    }

    pub fn segment(&self, span: &Span) -> Segment {
        Segment::new(self.corners[span.corners[0]].at, self.corners[span.corners[1]].at)
    }

    /// The tracks that `spans` lie on, each once.
    pub fn tracks_of(&self, spans: &[usize]) -> Vec<usize> {
        let mut tracks: Vec<_> = spans.iter().map(|&s| self.spans[s].track).collect();
        tracks.sort_unstable();
        tracks.dedup();
        tracks
    }
}
