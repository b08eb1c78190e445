//! Telling a figure of loose sticks from a drawing with clutter in it.
//!
//! Allowing wide gaps at the joints ties any digit to its cell, so that reading is kept only where
//! gaps are the rule and the sticks are all alike.

use super::Selection;
use crate::vision::stats::{median, ratio};

/// The share of the spans that stop short of a corner, at least. Less takes written cells for
/// sticks; more misses matches that touch at one end.
const GAPPED: f64 = 0.45;
/// A gap is at least this share of its span. Less finds gaps in any drawing; more misses sticks that
/// nearly touch.
const GAP: f64 = 0.03;
/// The share of the spans whose strength and width are within [`ALIKE`] of the usual, at least.
/// Less finds sticks in texture; more misses matches in uneven light.
const UNIFORM: f64 = 0.75;
const ALIKE: f64 = 1.7;
/// A stick is at least this many widths long. Less finds sticks in lettering; more misses stubby ones.
const SLENDER: f64 = 5.0;
/// The most that a gain in merit, as a factor, makes up for few gaps. Less misses matches whose heads
/// touch; more ties digits to their cells.
const MOST_GAIN: f64 = 2.0;
/// The share of the closed reading's merit that the open one needs. Less trades a figure for a scrap;
/// more leaves ties to the closed one.
const LEAST_GAIN: f64 = 0.9;

/// Whether the reading with `open` joints is the better one.
pub fn explain_better(open: &Selection, closed: &Selection) -> bool {
    let Some(main) = open.groups.first() else { return false };
    let piece = &main.pieces[0];
    let spans = || piece.spans.iter().map(|&s| &open.graph.spans[s]);
    let share = |count: usize| count as f64 / piece.spans.len() as f64;
    let gapped = share(spans().filter(|s| s.end_gaps[0] + s.end_gaps[1] > GAP * s.length).count());
    let uniform = share(
        spans()
            .filter(|s| {
                ratio(s.ink.strength, piece.ink.strength) < ALIKE
                    && ratio(s.ink.width, piece.ink.width) < ALIKE
            })
            .count(),
    );
    let slender = median(spans().map(|s| s.length)) > SLENDER * piece.ink.width;
    let gain = closed.groups.first().map_or(1.0, |other| main.merit / other.merit);
    // Where heads touch, fewer gaps show, and then much more of the figure must be explained.
    gapped * gain.clamp(1.0, MOST_GAIN) > GAPPED
        && uniform > UNIFORM
        && slender
        && !piece.ink.is_border()
        && gain > LEAST_GAIN
}
