//! The result of making one puzzle.

use serde_json::{Map, Value, json};

use crate::Shape;
use crate::make::Made;

/// The line of JSON for a puzzle, without the paths of its files. `number` is its place among those of that `seed`.
pub fn made_json(puzzle: &Made, number: usize, seed: u64) -> Value {
    let whole_counts = puzzle.counts.tallies().iter().filter(|tally| tally.share().is_none());
    let counts: Map<_, _> = whole_counts
        .filter_map(|tally| Some((tally.shape()?.name().to_owned(), tally.total().into())))
        .collect();
    let mut line = json!({
        "number": number,
        "kind": puzzle.kind.name(),
        "shape": puzzle.shape.name(),
        "counts": counts,
        "seed": seed,
        "working": {"steps": puzzle.working.steps, "sum": puzzle.working.sum},
    });
    if !puzzle.choices.is_empty() {
        line["choices"] = json!(puzzle.choices);
    }
    if let Some(shaded) = puzzle.counts.get(Shape::Shaded) {
        line["shaded"] = json!(shaded.amount());
    }
    line
}
