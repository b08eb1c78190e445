//! Measures whether a span is drawn in the ink of another, which is surely a side.
//!
//! The classifier compares a span with the paper beside it. That fails where a crossing line, a caption or the
//! picture's edge is close, so here only the span's centre is looked at.

use std::sync::Arc;

use super::profile::Profile;
use super::span_measurements::SpanMeasurements;
use super::{Ink, Observations, borders};
use crate::vision::choices::{DOUBT_MARGIN, MAX_OPEN_LOG_ODDS};
use crate::vision::graph::Graph;

/// Offsets from a span at which its ink is sought, in canvas pixels. Wider ones find the ink of things beside it;
/// narrower ones lose a fine line that is slightly misplaced.
const CENTRE_OFFSETS_PX: [f64; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];
/// Range over which a span goes from broken to unbroken: the fraction of the ink's contrast that shows at its weakest
/// spot. Higher values break a line wherever it is a little paler; lower ones bridge a smudged gap.
const UNBROKEN_RANGE: [f64; 2] = [0.4, 0.7];

/// From 0 to 1: how surely the stroke `ink` of another span runs all along `span`.
fn in_same_ink(observations: &Observations, graph: &Graph, span: usize, ink: &Ink) -> f64 {
    if ink.stroke < ink.border {
        return 0.0;
    }
    let [from, to] = graph.ends(span);
    let across = (to - from).unit().perpendicular();
    let polyline = graph.polyline(span, &observations.curves.lines);
    let sections =
        observations.detail_image.cross_sections(&polyline, CENTRE_OFFSETS_PX.map(|offset| across * offset));
    let shown: Vec<_> = sections
        .iter()
        .map(|section| section.iter().map(|&colour| ink.fraction_in(colour)).fold(0.0, f64::max))
        .collect();
    let [broken, unbroken] = UNBROKEN_RANGE;
    ((Profile::new(&shown).weakest_spot - broken) / (unbroken - broken)).clamp(0.0, 1.0)
}

/// From 0 to 2: the number of directions in which a sure side lies on the line of `span`, times how surely it is in the
/// ink of each of the nearest. It is 0 if the heatmap does not show the span, or if its `log_odds` need no support.
/// A hidden side is in the ink of the strokes at both its ends, and has 2.
pub fn along_line(
    observations: &Observations,
    graph: &Graph,
    measurements: &[Arc<SpanMeasurements>],
    log_odds: &[f64],
    span: usize,
) -> f64 {
    if borders::contain(&observations.hidden_sides, graph.ends(span)) {
        return 2.0;
    }
    if !measurements[span].is_peer() || log_odds[span] > MAX_OPEN_LOG_ODDS {
        return 0.0;
    }
    let line = graph.spans_of(graph.spans[span].line);
    let is_sure = |&other: &usize| log_odds[other] > DOUBT_MARGIN;
    let nearest = [(line.start..span).rfind(is_sure), (span + 1..line.end).find(is_sure)];
    let sides = nearest.iter().flatten();
    let supports =
        sides.clone().map(|&other| in_same_ink(observations, graph, span, &measurements[other].ink));
    sides.count() as f64 * supports.fold(1.0, f64::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::choices::Choices;
    use crate::vision::test_scenes::{observations, segments};
    use gridcount_figure::geometry::Point;

    /// The continuity of the middle third of a line that four others cross, when its ink stops short by `gap` pixels.
    fn of_middle_third(gap: f64) -> f64 {
        let uprights = [20.0, 80.0, 140.0, 200.0].map(|x| [x, 20.0, x, 220.0]);
        let with = |level: &[[f64; 4]]| segments(&[&uprights[..], level].concat());
        let inked = with(&[[20.0, 120.0, 140.0 - gap, 120.0], [140.0, 120.0, 200.0, 120.0]]);
        let observations = observations(&inked, &[&with(&[[20.0, 120.0, 200.0, 120.0]])]);
        let scored = observations.score_spans(&mut Choices::default(), None);
        let is_middle = |&span: &usize| {
            observations.place(scored.graph.ends(span)).middle().distance(Point::new(110.0, 120.0)) < 2.0
        };
        let middle = (0..scored.log_odds.len()).find(is_middle).unwrap();
        let log_odds = vec![DOUBT_MARGIN + 1.0; scored.log_odds.len()];
        along_line(&observations, &scored.graph, &scored.measurements, &log_odds, middle)
    }

    #[test]
    fn only_unbroken_ink_carries_on_its_neighbours() {
        assert_eq!([0.0, 12.0].map(of_middle_third), [2.0, 0.0]);
    }
}
