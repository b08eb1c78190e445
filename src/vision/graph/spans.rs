//! Stage 9: each span between neighbouring corners is judged by its ink: drawn, missing or in doubt.

use super::corners::{self, Corner};
use super::evidence::STEP;
use super::{Joints, Track};
use crate::vision::ink::Ink;

/// The share of a line's own ink that counts as ink, for a strict, the usual and a lenient judge.
/// Higher loses faded sides; lower takes the smudge of an erased side for one.
pub const INK_LEVELS: [f32; 3] = [0.45, 0.33, 0.22];
/// What the same three judges multiply the allowed gap by. Where they disagree there is doubt. Closer
/// together hides doubts; farther apart doubts sound sides.
const GAP_FACTORS: [f64; 3] = [0.8, 1.0, 1.3];
/// A gap of this many canvas pixels is always allowed: ink is never read right up to a crossing. Less
/// breaks sides at crossings; more bridges the sides of tiny cells.
const SMALL_GAP: f64 = 4.0;
/// The gap allowed in a drawn line, as a share of the unbroken ink next to it. Less opens a hand's
/// corners; more ties digits to their cells.
const GAP_PER_INK: f64 = 0.14;
/// The most ink that earns a gap, in canvas pixels. Less opens the corners of a large sketch; more lets
/// long lines bridge a missing side.
const MOST_INK: f64 = 200.0;
/// The gap allowed at most, as a share of the span. Less breaks rows of matches; more bridges a
/// missing side that has left its stubs.
const GAP_PER_SPAN: f64 = 0.4;
/// The gap allowed among loose sticks, as a share of the usual one. Less opens wide joints; more
/// bridges a missing stick.
const GAP_PER_STICK: f64 = 0.7;
/// The share of a span that may be bare in all. Less loses short sticks; more strings specks into
/// sides.
const MOST_BARE: f64 = 0.45;
/// Bare places this near, in canvas pixels, are one gap, and a gap this near an end lies at it. Less
/// lets specks split a gap; more overlooks short dashes.
const SPECK: f64 = 2.0 * STEP;

/// The part of a track between two neighbouring corners.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub track: usize,
    pub corners: [usize; 2],
    pub length: f64,
    pub ink: Ink,
    pub drawn: bool,
    /// Whether a stricter or more lenient judge would decide otherwise.
    pub doubtful: bool,
    /// The share of the length that no stroke covers.
    pub unfollowed: f64,
    /// The bare length at each end, in canvas pixels.
    pub end_gaps: [f64; 2],
}

/// Every span that is drawn or in doubt.
pub fn judge(tracks: &[Track], corners: &[Corner], joints: Joints) -> Vec<Span> {
    let mut spans = Vec::new();
    for (index, row) in corners::rows(tracks, corners).into_iter().enumerate() {
        let track = &tracks[index];
        for pair in row.windows(2) {
            let [(from, a), (to, b)] = [pair[0], pair[1]];
            // Under the other lines of a corner this one cannot be seen.
            let hidden = [a, b].map(|c| {
                let others = corners[c].tracks.iter().filter(|&&t| t != index);
                others.map(|&t| tracks[t].line.ink.width / 2.0).fold(0.0, f64::max)
            });
            let seen = (from + hidden[0], to - hidden[1]);
            let [strict, drawn, lenient] =
                [0, 1, 2].map(|k| is_drawn(track, seen, INK_LEVELS[k], GAP_FACTORS[k], joints));
            if drawn || lenient {
                let followed = track.line.covered(from, to);
                spans.push(Span {
                    track: index,
                    corners: [a, b],
                    length: to - from,
                    ink: track.line.ink_between(from, to),
                    drawn,
                    doubtful: strict != lenient,
                    unfollowed: (1.0 - followed / (to - from).max(1.0)).max(0.0),
                    end_gaps: end_gaps(track, seen),
                });
            }
        }
    }
    spans
}

/// The stretches between `from` and `to` where the ink is below `level`.
fn gaps(track: &Track, (from, to): (f64, f64), level: f32) -> Vec<(f64, f64)> {
    let mut gaps: Vec<(f64, f64)> = Vec::new();
    let positions = (0..((to - from) / STEP) as usize).map(|k| from + (k as f64 + 0.5) * STEP);
    for position in positions.filter(|&position| track.evidence.at(position) < level) {
        match gaps.last_mut() {
            // A speck or a crossing stroke does not end a gap.
            Some(gap) if position - gap.1 < SPECK => gap.1 = position + STEP / 2.0,
            _ => gaps.push((position - STEP / 2.0, position + STEP / 2.0)),
        }
    }
    gaps
}

fn end_gaps(track: &Track, seen: (f64, f64)) -> [f64; 2] {
    let gaps = gaps(track, seen, INK_LEVELS[1]);
    [
        gaps.first().filter(|gap| gap.0 < seen.0 + SPECK).map_or(0.0, |gap| gap.1 - gap.0),
        gaps.last().filter(|gap| gap.1 > seen.1 - SPECK).map_or(0.0, |gap| gap.1 - gap.0),
    ]
}

fn is_drawn(track: &Track, seen: (f64, f64), level: f32, factor: f64, joints: Joints) -> bool {
    let length = seen.1 - seen.0;
    let gaps = gaps(track, seen, level);
    let bare: f64 = gaps.iter().map(|(from, to)| to - from).sum();
    let allowed = |&(from, to): &(f64, f64)| {
        let beside = track.evidence.lasts(from, -1.0, level).max(track.evidence.lasts(to, 1.0, level));
        let earned = match joints {
            Joints::Closed => GAP_PER_INK * beside.min(MOST_INK) + track.line.ink.width / 2.0,
            Joints::Open => GAP_PER_STICK * track.stick,
        };
        to - from <= factor * earned.max(SMALL_GAP).min(GAP_PER_SPAN * length)
    };
    bare <= factor * (MOST_BARE * length).max(1.0) && gaps.iter().all(allowed)
}
