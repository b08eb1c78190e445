//! Removes hatching: many close parallel lines, in a finer pen than the figure's, which only shade a region.
//!
//! The network sees some of them and not others, so the patches are found among the edge detector's lines.

use super::edge_features::are_parallel;
use crate::vision::edges::{EdgeLine, Edges};
use crate::vision::heatmaps::LINE_WIDTH_PX;
use crate::vision::trace::Line;
use gridcount_figure::geometry::Bounds;
use gridcount_figure::stats::weighted_median;
use gridcount_figure::union_find::UnionFind;

/// Smallest number of lines in a patch of hatching. A higher value counts the lines of small patches; a lower one drops
/// a few narrow columns.
const MIN_LINES: usize = 7;
/// Widest gap between two lines of hatching, as a fraction of the figure's size. A higher value drops the rows of a
/// table; a lower one counts coarse hatching.
const MAX_GAP_FRACTION: f64 = 0.055;
/// Smallest length of a line in a patch, as a multiple of that gap. A higher value misses small patches; a lower one
/// takes the stems of letters for one.
const MIN_LENGTH_GAPS: f64 = 1.5;
/// Largest ratio of the ink in a line of hatching to that in the figure's lines. Ink is width times contrast. A higher
/// value drops close lines of the figure itself; a lower one counts hatching in a pen that is only a little finer.
const MAX_INK_RATIO: f64 = 0.6;
/// Largest angle between a traced line and the hatching that it belongs to, in radians. A higher value drops the sides
/// that hatching ends on; a lower one leaves its shortest lines, which are traced roughly, as tiny triangles.
const MAX_ANGLE: f64 = 0.35;

/// Removes the `lines` that lie in a patch of hatching among the `edges`.
pub fn remove(lines: &mut Vec<Line>, edges: &Edges) {
    // A photo is searched too coarsely to measure a fine pen.
    if edges.is_photo {
        return;
    }
    let ends = lines.iter().map(Line::chord).flat_map(|chord| [chord.from, chord.to]);
    let max_gap = MAX_GAP_FRACTION * Bounds::around(ends).longer_side();
    let is_long_stroke =
        |edge: &&EdgeLine| edge.width > 0.0 && edge.segment.length() > MIN_LENGTH_GAPS * max_gap;
    let strokes: Vec<_> = edges.lines.iter().filter(is_long_stroke).collect();
    let (patches, others): (Vec<_>, Vec<_>) =
        groups(&strokes, max_gap).into_iter().partition(|group| group.len() >= MIN_LINES);
    let others = others.concat();
    let max_ink = MAX_INK_RATIO * typical_ink(&others);
    let is_hatching = |patch: &&Vec<&EdgeLine>| {
        // Ruled paper goes on beyond the figure, and sides may be drawn on its lines.
        let is_inside = bounds(&others).grown(max_gap).contains(bounds(patch));
        is_inside && typical_ink(patch) < max_ink && !patches.iter().any(|other| make_a_grid(patch, other))
    };

    for patch in patches.iter().filter(is_hatching) {
        lines.retain(|line| {
            let chord = line.chord();
            let is_within = |edge: &EdgeLine, reach: f64| {
                (chord.to - chord.from).angle_between_lines(edge.segment.to - edge.segment.from) < MAX_ANGLE
                    && edge.segment.distance(chord.middle()) < reach
            };
            // A side of the figure may run the same way as the hatching.
            let is_bold = || strokes.iter().any(|edge| is_within(edge, LINE_WIDTH_PX) && ink(edge) > max_ink);
            // The lines in a corner are too short to be in the patch.
            let reach =
                if chord.length() < 2.0 * MIN_LENGTH_GAPS * max_gap { 2.0 * max_gap } else { LINE_WIDTH_PX };
            !patch.iter().any(|edge| is_within(edge, reach)) || is_bold()
        });
    }
}

/// Splits `strokes` into the groups that run beside each other, less than `max_gap` apart.
fn groups<'a>(strokes: &[&'a EdgeLine], max_gap: f64) -> Vec<Vec<&'a EdgeLine>> {
    let mut sets = UnionFind::new(strokes.len());
    for [a, b] in (0..strokes.len()).flat_map(|b| (0..b).map(move |a| [a, b])) {
        let [first, second] = [a, b].map(|k| strokes[k].segment);
        if are_parallel(first, second)
            && first.distance(second.middle()).min(second.distance(first.middle())) < max_gap
        {
            sets.join(a, b);
        }
    }
    let mut groups = vec![Vec::new(); strokes.len()];
    strokes.iter().enumerate().for_each(|(k, &stroke)| groups[sets.root(k)].push(stroke));
    groups
}

/// Whether the lines of an `other` patch cross the middle of `patch`.
fn make_a_grid(patch: &[&EdgeLine], other: &[&EdgeLine]) -> bool {
    !are_parallel(patch[0].segment, other[0].segment) && bounds(other).depth(bounds(patch).centre()) > 0.0
}

fn bounds(strokes: &[&EdgeLine]) -> Bounds {
    Bounds::around(strokes.iter().flat_map(|stroke| [stroke.segment.from, stroke.segment.to]))
}

fn ink(stroke: &EdgeLine) -> f64 {
    stroke.width * stroke.contrast([0.0, 1.0])
}

/// The median ink of `strokes`, each of which counts by its length.
fn typical_ink(strokes: &[&EdgeLine]) -> f64 {
    weighted_median(strokes.iter().map(|stroke| (ink(stroke), stroke.segment.length())))
}
