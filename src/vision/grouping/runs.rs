//! Chains the sides of one figure into runs: whole straight lines through several corners.
//!
//! A group of spans goes in. A [`RawFigure`] comes out, in picture pixels, with a tolerance that is measured from
//! how neatly it was drawn.

use super::FigureGroup;
use crate::reading::{ChoiceKind, ChoiceLocation};
use crate::vision::choices::Choices;
use crate::vision::classify::Observations;
use crate::vision::graph::{Graph, TOUCH_PX};
use crate::vision::heatmaps::LINE_WIDTH_PX;
use crate::vision::rectify::{self, RawFigure};
use gridcount_figure::geometry::{Axis, Point};
use gridcount_figure::stats::{SortByNumber, weighted_quantile};
use gridcount_figure::union_find::UnionFind;

/// Largest bend at which two sides are one run, in radians per unit of relative tolerance. A higher value
/// straightens blunt corners; a lower one breaks freehand lines at their corners.
const MAX_BEND_TOLERANCES: f64 = 3.5;
/// Sine of the largest angle between two long sides of one run. A higher value makes a diagonal of two sides of a
/// corner; a lower one breaks very wobbly lines.
const MAX_TURN_SINE: f64 = 0.65;
/// Relative tolerance for each unit of a line's wobble over its length. A higher value makes squares of a sketch's
/// rectangles; a lower one loses its squares.
const TOLERANCE_PER_WOBBLE: f64 = 25.0;
/// Relative tolerance for each unit of the lines' distance from their corners over the corner spacing. A higher
/// value makes squares of a sketch's rectangles; a lower one loses its squares.
const TOLERANCE_PER_SCATTER: f64 = 2.0;
/// Largest tolerance for the angles of a figure that is mostly freehand boxes. A higher value makes rectangles of sketched
/// trapezoids; a lower one loses careless boxes.
const MAX_BOX_TOLERANCE: f64 = 0.18;
/// Quantile of the lines' wobble that stands for the whole figure. A higher value lets one bad line loosen the
/// tolerance; a lower one takes a partly freehand figure for a ruled one.
const WOBBLE_QUANTILE: f64 = 0.7;

/// Builds the raw figure of `group`. Without `open_lines`, a compound figure's loose ends are dropped as a pen's
/// overshoots.
pub fn raw_figure(
    observations: &Observations,
    graph: &Graph,
    group: &FigureGroup,
    open_lines: bool,
    choices: &mut Choices,
) -> RawFigure {
    let spans: Vec<_> = group.spans().collect();
    let wobbles = spans.iter().map(|&span| {
        let line = &observations.curves.lines[graph.spans[span].line];
        (line.wobble / line.length(), graph.length(span))
    });
    let relative_tolerance = libm::hypot(
        TOLERANCE_PER_WOBBLE * weighted_quantile(wobbles, WOBBLE_QUANTILE),
        TOLERANCE_PER_SCATTER * graph.scatter / graph.spacing,
    );
    let is_on_box = |span: usize| observations.curves.box_of(graph.spans[span].line).is_some();
    let is_mostly_boxes = 2 * spans.iter().filter(|&&span| is_on_box(span)).count() >= spans.len();
    let mut raw = RawFigure {
        corners: Vec::new(),
        runs: Vec::new(),
        pixel: observations.fused.scale().recip().max(1.0),
        relative_tolerance: relative_tolerance.clamp(rectify::RULED_TOLERANCE, rectify::MAX_TOLERANCE),
        box_tolerance: if is_mostly_boxes { relative_tolerance.min(MAX_BOX_TOLERANCE) } else { 0.0 },
    };
    let max_bend = MAX_BEND_TOLERANCES * raw.relative_tolerance;
    let mut runs = chain(graph, &spans, max_bend, |corner, arms, angle, allowed| {
        let location = ChoiceLocation {
            place: observations.place([graph.corners[corner]; 2]),
            pair: arms.map(|span| observations.place(graph.ends(span))),
        };
        choices.is_within_tolerance(angle, allowed, ChoiceKind::Straight, location)
    });

    let mut visits = vec![0; graph.corners.len()];
    runs.iter().flatten().for_each(|&corner| visits[corner] += 1);
    let keeps_ends = open_lines || group.components.iter().all(|component| component.cells <= 1);
    for run in &mut runs {
        let ends = [run[0], run[run.len() - 1]];
        run.retain(|corner| visits[*corner] > 1 || (keeps_ends && ends.contains(corner)));
    }
    runs.retain(|run| run.len() > 1);
    let mut renumbered = vec![None; graph.corners.len()];
    for corner in runs.iter_mut().flatten() {
        *corner = *renumbered[*corner].get_or_insert_with(|| {
            raw.corners.push(observations.canvas().to_picture(graph.corners[*corner]));
            raw.corners.len() - 1
        });
    }
    RawFigure { runs, ..raw }
}

/// Returns the corners of each run, in order.
///
/// At each corner, pairs of `spans` are joined, the straightest first, if `is_straight` agrees. It is given the
/// corner, the pair, their angle, and the allowed angle: `max_bend`, plus more for short spans.
fn chain(
    graph: &Graph,
    spans: &[usize],
    max_bend: f64,
    mut is_straight: impl FnMut(usize, [usize; 2], f64, f64) -> bool,
) -> Vec<Vec<usize>> {
    let mut arms: Vec<Vec<(usize, Point)>> = vec![Vec::new(); graph.corners.len()];
    for (k, &span) in spans.iter().enumerate() {
        let [a, b] = graph.spans[span].corners;
        let [from, to] = graph.ends(span);
        arms[a].push((k, to - from));
        arms[b].push((k, from - to));
    }
    let is_dead_end = |k: usize| graph.spans[spans[k]].corners.iter().any(|&end| arms[end].len() == 1);
    let mut sets = UnionFind::new(spans.len());
    // For each set, the step along its longest span.
    let mut main_steps: Vec<_> =
        spans.iter().map(|&span| graph.ends(span)).map(|[from, to]| to - from).collect();
    for (corner, arms) in arms.iter().enumerate() {
        let pairs = (0..arms.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        let bend = |(i, j): (usize, usize)| {
            let (a, out) = arms[i];
            let (b, back) = arms[j];
            let angle = libm::atan2(out.cross(back).abs(), -out.dot(back));
            let same = graph.spans[spans[a]].line == graph.spans[spans[b]].line;
            let noise = LINE_WIDTH_PX / out.length().min(back.length());
            // Of two equally straight pairs, the one on a single traced line is joined first.
            let rank = angle - f64::from(same) * noise;
            let allowed = max_bend + noise.min(if same { 1.0 } else { max_bend });
            (rank, [i, j], angle, allowed)
        };
        let mut straight: Vec<_> = pairs.map(bend).collect();
        straight.sort_by_number(|pair| pair.0);
        // An overshoot must not take the place of the side that it runs beside.
        straight.sort_by_key(|pair| pair.1.iter().any(|&arm| is_dead_end(arms[arm].0)));
        let mut joined = vec![false; arms.len()];
        for (_, [i, j], angle, allowed) in straight {
            // Where nothing meets a line, a bend in it is only wobble.
            let is_alone =
                arms.len() == 2 && graph.spans[spans[arms[i].0]].line == graph.spans[spans[arms[j].0]].line;
            let [a, b] = [i, j].map(|arm| main_steps[sets.root(arms[arm].0)]);
            // A tiny span may point anywhere, and must not lead a run round a corner.
            let turns =
                a.length().min(b.length()) > 2.0 * TOUCH_PX && a.unit().cross(b.unit()).abs() > MAX_TURN_SINE;
            if joined[i] || joined[j] || turns {
                continue;
            }
            if is_alone || is_straight(corner, [i, j].map(|arm| spans[arms[arm].0]), angle, allowed) {
                (joined[i], joined[j]) = (true, true);
                sets.join(arms[i].0, arms[j].0);
                main_steps[sets.root(arms[i].0)] = if a.length() > b.length() { a } else { b };
            }
        }
    }
    let mut runs = vec![Vec::new(); spans.len()];
    for (k, &span) in spans.iter().enumerate() {
        runs[sets.root(k)].extend(graph.spans[span].corners);
    }
    runs.retain(|run| !run.is_empty());
    for run in &mut runs {
        let axis = Axis::through(&run.iter().map(|&c| graph.corners[c]).collect::<Vec<_>>());
        let position = |corner: usize| axis.local(graph.corners[corner]).x;
        run.sort_unstable();
        run.sort_by_number(|&corner| position(corner));
        run.dedup();
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The runs that these `spans` make, each of which is a line's index and two of the `corners`.
    fn runs(corners: &[[f64; 2]], spans: &[(usize, [usize; 2])]) -> Vec<Vec<usize>> {
        let graph = Graph::from_parts(corners, spans);
        let all: Vec<_> = (0..spans.len()).collect();
        let mut runs = chain(&graph, &all, 0.4, |_, _, angle, allowed| angle < allowed);
        runs.iter_mut().for_each(|run| run.sort_unstable());
        runs
    }

    #[test]
    fn a_tiny_span_does_not_lead_a_run_round_a_corner() {
        let corners = [[0.0, 0.0], [0.0, 98.5], [1.5, 100.0], [100.0, 100.0]];
        let runs = runs(&corners, &[(0, [0, 1]), (0, [1, 2]), (1, [2, 3])]);
        assert!(runs.iter().all(|run| !(run.contains(&0) && run.contains(&3))), "{runs:?}");
    }

    #[test]
    fn an_overshoot_does_not_take_the_place_of_a_side() {
        // Two lines make the base of a triangle, and the first goes on a little beside the second.
        let corners = [[0.0, 0.0], [50.0, 0.0], [63.0, 0.0], [100.0, 2.0], [50.0, 80.0]];
        let spans = [(0, [0, 1]), (0, [1, 2]), (1, [1, 3]), (2, [3, 4]), (3, [4, 0])];
        assert!(runs(&corners, &spans).contains(&vec![0, 1, 3]));
    }
}
