//! Finds sides that are traced twice, side by side within one stroke. They would make slivers that nobody can see.

use super::{Observations, ScoredGraph};
use crate::vision::graph::TOUCH_PX;
use crate::vision::graph::corner::MAX_PARALLEL_SINE;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::mean;

/// Largest distance between two traces of one stroke, in canvas pixels. A higher value costs time; a lower one leaves
/// bold strokes doubled.
const MAX_DISTANCE_PX: f64 = 1.5 * TOUCH_PX;
/// Smallest fraction of the stroke's ink that shows between the two traces. A higher value leaves fine strokes doubled;
/// a lower one drops one of two lines that a blur runs together.
const MIN_INK_FRACTION: f64 = 0.6;

/// The sides that lie wholly beside sides of a heavier line, with no paper in between.
pub fn spans(observations: &Observations, scored: &ScoredGraph) -> Vec<usize> {
    let (graph, lines) = (&scored.graph, &observations.curves.lines);
    let sides_of = |line: usize| graph.spans_of(line).filter(|&span| scored.log_odds[span] > 0.0);
    let segment = |span: usize| Segment::new(graph.ends(span)[0], graph.ends(span)[1]);
    let repeats = |span: usize, other: usize| {
        let Segment { from, to } = segment(span);
        let ink_between = |p: Point| {
            let side =
                sides_of(other).min_by(|&a, &b| segment(a).distance(p).total_cmp(&segment(b).distance(p)))?;
            let nearest = segment(side).nearest(p);
            let colour = observations.detail_image.colour(p.towards(nearest, 0.5));
            (p.distance(nearest) < MAX_DISTANCE_PX).then(|| scored.ink(side).fraction_in(colour))
        };
        let inks: Option<Vec<_>> =
            (0..=8).map(|step| ink_between(from.towards(to, f64::from(step) / 8.0))).collect();
        inks.is_some_and(|inks| mean(inks) > MIN_INK_FRACTION)
    };
    let mut doubles = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let middle = line.chord().middle();
        let runs_beside = |&other: &usize| {
            lines[other].weight > line.weight
                && lines[other].axis.along.cross(line.axis.along).abs() < 2.0 * MAX_PARALLEL_SINE
                && lines[other].distance(middle) < MAX_DISTANCE_PX
        };
        for other in (0..lines.len()).filter(runs_beside) {
            doubles.extend(
                sides_of(index).filter(|&span| graph.length(span) > 2.0 * TOUCH_PX && repeats(span, other)),
            );
        }
    }
    doubles
}

#[cfg(test)]
mod tests {
    use crate::vision::choices::Choices;
    use crate::vision::test_scenes::{observations, segments, window};

    /// The number of long sides of a window, one of which the network also traces 5 pixels further on. The picture has
    /// further lines at the given distances from that side.
    fn side_count(inked: &[f64]) -> usize {
        let beside = |distance: &f64| [120.0 + distance, 20.0, 120.0 + distance, 120.0];
        let with = |distances: &[f64]| {
            [window(), segments(&distances.iter().map(beside).collect::<Vec<_>>())].concat()
        };
        let scored = observations(&with(inked), &[&with(&[5.0])]).score_spans(&mut Choices::default(), None);
        (0..scored.log_odds.len())
            .filter(|&span| scored.log_odds[span] > 0.0 && scored.graph.length(span) > 50.0)
            .count()
    }

    #[test]
    fn two_traces_are_one_side_unless_paper_shows_between_them() {
        assert_eq!([side_count(&[1.0, 2.0, 3.0, 4.0, 5.0]), side_count(&[5.0])], [12, 13]);
    }
}
