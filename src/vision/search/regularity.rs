//! Measures how irregular a candidate is. Puzzles are mostly regular, so of two readings that fit the picture about
//! equally well, the search prefers the one with fewer gaps and loose ends.
//!
//! Symmetry is not a term. Setters break it on purpose, and it would settle doubts that should stand.

use super::candidate::Candidate;
use crate::vision::weights::Irregularities;

/// The terms of the regularity prior for `candidate`.
pub fn irregularities(candidate: &Candidate) -> Irregularities {
    let Candidate { scored, drawn, exact, .. } = candidate;
    let graph = &scored.graph;
    let sides: Vec<_> = (0..drawn.len()).filter(|&span| drawn[span]).collect();
    let is_break = |pair: &&[usize]| {
        let is_same_line = graph.spans[pair[0]].line == graph.spans[pair[1]].line;
        is_same_line && pair[0] + 1 < pair[1]
    };
    let at_corners = graph.incident_spans(sides.iter().copied());
    Irregularities {
        line_break: sides.windows(2).filter(is_break).count() as f64,
        loose_end: at_corners.iter().filter(|sides| sides.len() == 1).count() as f64,
        irregular_run: exact.raw.runs.len() as f64 * (1.0 - exact.rectified.grid_likeness()),
        not_full_grid: (!candidate.is_full_grid()).into(),
        contradiction: (!exact.rectified.is_consistent).into(),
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
    fn a_side_that_stops_halfway_is_a_loose_end_in_a_grid_that_is_not_full() {
        let found = terms(&window_with(&[[120.0, 70.0, 120.0, 220.0]]));
        assert_eq!([found.line_break, found.loose_end, found.not_full_grid], [0.0, 1.0, 1.0]);
    }
}
