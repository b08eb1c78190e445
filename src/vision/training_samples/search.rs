//! Exports the samples on which the search's weights can be fitted: a reading and its alternatives, with their
//! counts and the terms of their costs.

use serde_json::{Value, json};

use crate::reading::{Choice, ChoiceKind, SearchMode};
use crate::vision::classify::Observations;
use crate::vision::search::candidate::Candidate;
use crate::vision::search::local_search::{SearchResult, linked_groups};
use crate::vision::search::regularity::irregularities;
use crate::vision::weights::WEIGHTS;
use crate::vision::{ReadContext, ReadOptions, reader};
use gridcount_figure::count::{Shape, count};
use gridcount_picture::Picture;

/// The shapes whose counts tell whether a reading is right.
const SHAPES: [Shape; 3] = [Shape::Square, Shape::Rectangle, Shape::Triangle];

/// The best reading of the last pass over `picture`, and then each alternative that the search tried.
pub fn search_samples(picture: &Picture) -> Vec<Value> {
    let gather = |context: ReadContext| {
        let mut last = None;
        reader::read_observed(picture, context, &mut |observations, _| last = Some(observations.clone()))?;
        Ok(last.and_then(|observations| readings(&observations, context)))
    };
    ReadContext::run(picture, &ReadOptions::default(), gather).ok().flatten().unwrap_or_default()
}

/// Runs the search, and describes the best reading and each alternative that is not ambiguous.
fn readings(observations: &Observations, context: ReadContext) -> Option<Vec<Value>> {
    let SearchResult { best, alternatives } =
        Candidate::new(observations, context, &[])?.optimised(observations, context, SearchMode::Optimise);
    let sample = |reading: &Candidate, flips: &[Choice]| {
        let counts = count(&reading.exact.figure, &SHAPES);
        let group = |flips: &Vec<Choice>| {
            flips.iter().map(|flip| terms(observations, &best, flip)).collect::<Vec<_>>()
        };
        json!({
            "counts": SHAPES.map(|shape| counts.total(shape)),
            "irregularities": irregularities(reading),
            "groups": linked_groups(flips).iter().map(group).collect::<Vec<_>>(),
        })
    };
    let alternatives = alternatives.iter().filter(|alternative| !alternative.flips[0].is_ambiguous);
    let alternatives = alternatives
        .filter_map(|alternative| Some(sample(alternative.solution.as_ref()?, &alternative.flips)));
    Some([sample(&best, &[])].into_iter().chain(alternatives).collect())
}

/// The terms of the log odds of a choice in `best`, and the answer that `flip` gives it.
fn terms(observations: &Observations, best: &Candidate, flip: &Choice) -> Value {
    let graph = &best.scored.graph;
    let span = (0..graph.spans.len()).find(|&span| observations.place(graph.ends(span)) == flip.place);
    let (kind, terms) = match (flip.kind, span) {
        (ChoiceKind::Side, Some(span)) => ("side", best.scored.terms[span].to_vec()),
        (ChoiceKind::Meeting, _) => ("meeting", vec![WEIGHTS.meeting_term(flip.log_odds), 1.0]),
        _ => ("other", vec![flip.log_odds]),
    };
    json!({"kind": kind, "terms": terms, "is_yes": flip.is_yes})
}
