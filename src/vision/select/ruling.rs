//! Ruled paper, squared paper and faint guides: lines that lie under the figure and are not part of it.

use super::pieces::{self, Piece};
use crate::vision::graph::{Graph, Track};

/// The figure's ink is at least this many times as strong as the paper's. Less takes a figure's thin
/// lines for ruling; more misses a pencil drawing on squared paper.
const STRONGER: f64 = 1.6;
/// Ruling runs on beyond the figure by at least this share of its length; a grid's thin lines stop at
/// its bold ones. Less is fooled by one stray line; more misses a figure that fills its page.
const OUTSIDE: f64 = 0.22;
/// The fewest lines that make a ruling. Fewer take overshoots for one; more miss wide ruling.
const FEWEST_LINES: usize = 4;
/// Lines shorter than this share of the piece's size say nothing about the paper. Shorter counts writing;
/// longer misses faded ruling.
const LONG: f64 = 0.25;
/// Ink lies outside the figure from this many canvas pixels. Less takes its own outline for ruling;
/// more misses narrow margins.
const BEYOND: f64 = 4.0;
/// A ruled line lies outside the figure for between these shares of its length. A wider band counts
/// overshoots and unrelated lines; a narrower one misses ruling.
const PARTLY_OUTSIDE: (f64, f64) = (0.1, 0.97);

/// The strength that parts the figure's ink from the paper's, if `piece` is drawn on ruled paper.
pub fn strength_between(piece: &Piece, graph: &Graph, tracks: &[Track]) -> Option<f64> {
    let mut strengths: Vec<f64> = piece
        .spans
        .iter()
        .map(|&s| graph.spans[s].ink)
        .filter(|ink| !ink.is_border())
        .map(|ink| ink.strength)
        .collect();
    strengths.sort_by(f64::total_cmp);
    let split = widest_split(&strengths)?;
    let strong = piece
        .spans
        .iter()
        .copied()
        .filter(|&s| graph.spans[s].ink.strength > split && !graph.spans[s].ink.is_border());
    let strong: Vec<_> = strong.collect();
    let largest =
        pieces::split(graph, strong.clone()).into_iter().max_by(|a, b| a.length.total_cmp(&b.length))?;
    // Bold lines that fade or break still belong to the figure, but handwriting beside it does not.
    let is_long = |s: &usize| tracks[graph.spans[*s].track].line.length() > 2.0 * LONG * largest.size();
    let figure =
        Piece::of(graph, strong.into_iter().filter(is_long).chain(largest.spans.iter().copied()).collect());
    let (mut lines, mut outside, mut all) = (0, 0.0, 0.0);
    for line in graph.tracks_of(&piece.spans).into_iter().map(|t| &tracks[t].line) {
        let weak = || line.stretches.iter().filter(|s| s.ink.strength < split && !s.ink.is_border());
        let length: f64 = weak().map(|s| s.length()).sum();
        if length < LONG * figure.size() {
            continue;
        }
        let beyond = |s: &crate::vision::graph::Stretch| {
            let is_out = |k: &u32| {
                figure.hull.depth(line.curve.at(s.from + s.length() * (f64::from(*k) + 0.5) / 16.0)) < -BEYOND
            };
            s.length() * (0..16).filter(is_out).count() as f64 / 16.0
        };
        let out: f64 = weak().map(beyond).sum();
        lines += usize::from(out > PARTLY_OUTSIDE.0 * length && out < PARTLY_OUTSIDE.1 * length);
        outside += out;
        all += length;
    }
    (lines >= FEWEST_LINES && outside > OUTSIDE * all).then_some(split)
}

/// The value that best parts sorted `strengths` in two (Otsu's rule, on logarithms), if the two
/// groups lie [`STRONGER`] apart.
fn widest_split(strengths: &[f64]) -> Option<f64> {
    let total: f64 = strengths.iter().map(|s| s.ln()).sum();
    let mut below = 0.0;
    let splits = (1..strengths.len()).map(|k| {
        below += strengths[k - 1].ln();
        let (weak, strong) = (k as f64, (strengths.len() - k) as f64);
        let means = (below / weak, (total - below) / strong);
        (weak * strong * (means.1 - means.0).powi(2), means)
    });
    let (_, (weak, strong)) = splits.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (strong - weak > STRONGER.ln()).then(|| ((weak + strong) / 2.0).exp())
}
