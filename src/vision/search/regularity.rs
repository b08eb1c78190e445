//! Measures how irregular a candidate is. Puzzles are mostly regular, so of two readings that fit the picture about
//! equally well, the search prefers the one with fewer gaps and loose ends.
//!
//! Symmetry is not a term. Setters break it on purpose, and it would settle doubts that should stand.

use super::candidate::Candidate;
use crate::vision::graph::Graph;
use crate::vision::weights::Irregularities;

/// The terms of the regularity prior for `candidate`.
pub fn irregularities(candidate: &Candidate) -> Irregularities {
    let Candidate { scored, drawn, exact, .. } = candidate;
    let sides = Sides::new(&scored.graph, drawn);
    let gaps: Vec<_> = sides.gaps().collect();
    Irregularities {
        line_break: gaps.len() as f64,
        loose_end: sides.at_corners.iter().filter(|sides| sides.len() == 1).count() as f64,
        short_gap: gaps.into_iter().chain(sides.shortfalls()).map(|gap| sides.shortness(gap)).sum(),
        irregular_run: exact.raw.runs.len() as f64 * (1.0 - exact.rectified.grid_likeness()),
        not_full_grid: (!candidate.is_full_grid()).into(),
        contradiction: (!exact.rectified.is_consistent).into(),
    }
}

/// The spans of a graph that are sides.
struct Sides<'a> {
    graph: &'a Graph,
    drawn: &'a [bool],
    /// The indices of the sides, in the graph's order.
    spans: Vec<usize>,
    /// For each corner, the sides that end there.
    at_corners: Vec<Vec<usize>>,
}

impl<'a> Sides<'a> {
    fn new(graph: &'a Graph, drawn: &'a [bool]) -> Self {
        let spans: Vec<_> = (0..drawn.len()).filter(|&span| drawn[span]).collect();
        Self { graph, drawn, at_corners: graph.incident_spans(spans.iter().copied()), spans }
    }

    /// The length of each gap after which a line goes on.
    fn gaps(&self) -> impl Iterator<Item = f64> {
        let graph = self.graph;
        let pairs = self.spans.windows(2).map(|pair| (pair[0], pair[1]));
        pairs
            .filter(|&(before, after)| {
                graph.spans[before].line == graph.spans[after].line && before + 1 < after
            })
            .map(|(before, after)| graph.ends(before)[1].distance(graph.ends(after)[0]))
    }

    /// The length of each span by which a loose end stops short of another side.
    fn shortfalls(&self) -> impl Iterator<Item = f64> {
        let graph = self.graph;
        let falls_short = move |&span: &usize| {
            let [a, b] = graph.spans[span].corners.map(|corner| &self.at_corners[corner][..]);
            let is_loose_end = |sides: &[usize]| matches!(sides, [side] if graph.spans[*side].line == graph.spans[span].line);
            !self.drawn[span] && !a.is_empty() && !b.is_empty() && (is_loose_end(a) || is_loose_end(b))
        };
        (0..self.drawn.len()).filter(falls_short).map(|span| graph.length(span))
    }

    /// How short a `gap` is, from 0 for a whole side to 1 for none.
    fn shortness(&self, gap: f64) -> f64 {
        (1.0 - gap / self.graph.spacing).max(0.0).powi(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::test_scenes::{context, observations, segments, window};
    use gridcount_figure::Cancel;
    use gridcount_figure::geometry::Segment;

    /// The terms for a clean drawing of `lines`.
    fn terms(lines: &[Segment]) -> Irregularities {
        let (observations, cancel) = (observations(lines, &[lines]), Cancel::default());
        let context = context(&cancel, observations.canvas().window);
        irregularities(&Candidate::new(&observations, context, &[]).unwrap())
    }

    /// The window, with these `lines` in place of its upright middle one.
    fn window_with(lines: &[[f64; 4]]) -> Vec<Segment> {
        [&window()[..5], &segments(lines)].concat()
    }

    #[test]
    fn a_full_grid_has_no_irregularity() {
        assert_eq!(terms(&window()), Irregularities::default());
    }

    #[test]
    fn a_side_that_stops_just_short_is_a_shorter_gap_than_one_that_stops_halfway() {
        let [near, far] = [45.0, 70.0].map(|top| terms(&window_with(&[[120.0, top, 120.0, 220.0]])));
        assert_eq!([near.loose_end, far.loose_end], [1.0, 1.0]);
        assert!(near.short_gap > 2.0 * far.short_gap, "{near:?} {far:?}");
    }
}
