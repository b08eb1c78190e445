//! Finds a line that only points at the figure, such as an arrow drawn over it.
//!
//! It has a pen and a direction of its own, and at least one of its ends is far from any side. A line that closes no
//! region is left alone, since it may be the arm of an angle.

use std::ops::Range;

use super::edge_features::are_parallel;
use super::{Pen, ScoredGraph};
use crate::vision::graph::TOUCH_PX;
use gridcount_figure::geometry::Segment;

/// Shortest loose end of a pointer, in canvas pixels. A higher value counts arrows that lie within the figure; a lower
/// one drops a coloured line that overshoots its corner.
const MIN_LOOSE_END_PX: f64 = 3.0 * TOUCH_PX;
/// Length of the shortest line that is compared, in canvas pixels. A higher value counts short arrows; a lower one
/// compares an arrow with the edges of its own head.
const MIN_LENGTH_PX: f64 = 12.0 * TOUCH_PX;
/// Smallest [`Pen::difference`] between a pointer and every other line. A higher value counts dark red arrows on black
/// lines; a lower one drops a line that is only a little bolder.
const MIN_PEN_DIFFERENCE: f64 = 0.5;
/// Smallest number of other lines. A higher value counts arrows on simple figures; a lower one drops a part of a figure
/// in which each line has its own colour.
const MIN_OTHER_LINES: usize = 4;

/// The spans of the line that is a pointer, or none.
pub fn spans(scored: &ScoredGraph) -> Range<usize> {
    let graph = &scored.graph;
    let sides: Vec<_> = (0..graph.spans.len()).filter(|&span| scored.log_odds[span] > 0.0).collect();
    let is_on_loop =
        graph.without_dead_ends(scored.log_odds.iter().map(|&log_odds| log_odds > 0.0).collect());
    let length = |spans: &[usize]| spans.iter().map(|&span| graph.length(span)).sum::<f64>();
    let lines = sides.chunk_by(|&a, &b| graph.spans[a].line == graph.spans[b].line);
    let lines: Vec<_> = lines.filter(|line| length(line) > MIN_LENGTH_PX).collect();
    let crosses_and_sticks_out = |line: &&&[usize]| {
        let (closing, loose): (Vec<_>, Vec<_>) = line.iter().partition(|&&span| is_on_loop[span]);
        !closing.is_empty() && length(&loose) > MIN_LOOSE_END_PX
    };
    let chord = |line: &[usize]| Segment::new(graph.ends(line[0])[0], graph.ends(line[line.len() - 1])[1]);
    let has_own_pen = |line: &&&[usize]| {
        let pen = Pen::measure(line, scored);
        let mut others = lines.iter().filter(|other| other != line);
        others.all(|other| {
            !are_parallel(chord(line), chord(other))
                && Pen::measure(other, scored).difference(&pen) > MIN_PEN_DIFFERENCE
        })
    };
    let pointer = lines
        .iter()
        .filter(crosses_and_sticks_out)
        .find(has_own_pen)
        .filter(|_| lines.len() > MIN_OTHER_LINES);
    pointer.map_or(0..0, |line| graph.spans_of(graph.spans[line[0]].line))
}
