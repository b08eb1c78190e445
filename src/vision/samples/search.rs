//! The samples on which the search's weights are fitted: a reading and its rivals, with the terms of their costs.

use serde_json::{Value, json};

use crate::reading::{Choice, Matter, Steps};
use crate::vision::candidate::Candidate;
use crate::vision::judge::Case;
use crate::vision::search::{Outcome, linked};
use crate::vision::weights::WEIGHTS;
use crate::vision::{ReadOptions, Setting, looking};
use gridcount_figure::count::{Shape, count};
use gridcount_picture::Picture;

const SHAPES: [Shape; 3] = [Shape::Square, Shape::Rectangle, Shape::Triangle];

/// The best reading of the last pass over `picture`, and then each rival that the search tried.
pub fn search_samples(picture: &Picture) -> Vec<Value> {
    let gather = |setting: Setting| {
        let mut last = None;
        looking::read_watched(picture, setting, &mut |case, _| last = Some(case.clone()))?;
        Ok(last.and_then(|case| readings(&case, setting)))
    };
    Setting::with(picture, &ReadOptions::default(), gather).ok().flatten().unwrap_or_default()
}

fn readings(case: &Case, setting: Setting) -> Option<Vec<Value>> {
    let Outcome { best, rivals } = Candidate::new(case, setting, &[])?.improved(case, setting, Steps::Any);
    let sample = |reading: &Candidate, flips: &[Choice]| {
        let counts = count(&reading.exact.figure, &SHAPES);
        let group =
            |flips: &Vec<Choice>| flips.iter().map(|flip| terms(case, &best, flip)).collect::<Vec<_>>();
        json!({
            "counts": SHAPES.map(|shape| counts.total(shape)),
            "irregularities": reading.irregularities(),
            "groups": linked(flips).iter().map(group).collect::<Vec<_>>(),
        })
    };
    let rivals = rivals.iter().filter(|rival| !rival.flips[0].is_arguable);
    let rivals = rivals.filter_map(|rival| Some(sample(rival.proposal.as_ref()?, &rival.flips)));
    Some([sample(&best, &[])].into_iter().chain(rivals).collect())
}

/// What the log odds of a choice in `best` are made of, and which way the `flip` makes it.
fn terms(case: &Case, best: &Candidate, flip: &Choice) -> Value {
    let graph = &best.judged.graph;
    let span = (0..graph.spans.len()).find(|&span| case.place(graph.ends(span)) == flip.place);
    let (kind, terms) = match (flip.matter, span) {
        (Matter::Side, Some(span)) => ("side", best.judged.terms[span].to_vec()),
        (Matter::Meeting, _) => ("meeting", vec![WEIGHTS.meeting_term(flip.odds), 1.0]),
        _ => ("other", vec![flip.odds]),
    };
    json!({"kind": kind, "terms": terms, "is_yes": flip.is_yes})
}
