//! The binding that solves a figure as a matchstick puzzle.

use gridcount::MatchAnswer;
use gridcount::matches::{Change, Solution, Task};
use gridcount::numbers::Limits;
use gridcount_bindings::drawing::{self, Ends};
use gridcount_bindings::{Counted, json};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// The result of a matchstick task.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MatchOutcome {
    question: String,
    summary: String,
    is_sure: bool,
    matches: Vec<Ends>,
    /// The solutions, without those that are turned or mirrored copies of another.
    solutions: Vec<MatchSolution>,
}

#[derive(Serialize, Tsify)]
pub struct MatchSolution {
    removed: Vec<Ends>,
    added: Vec<Ends>,
}

/// A matchstick task: `remove`, `add` or `move` `count` matches, or remove the `fewest`, so that `leave` shapes remain.
#[wasm_bindgen]
pub struct MatchTask(Task);

#[wasm_bindgen]
impl MatchTask {
    #[wasm_bindgen(constructor)]
    pub fn new(verb: &str, count: usize, leave: usize, is_loose: bool) -> Self {
        let change = match verb {
            "remove" => Change::Remove(count),
            "add" => Change::Add(count),
            "move" => Change::Move(count),
            _ => Change::RemoveFewest,
        };
        let mut task = Task::new(change, leave);
        task.loose = is_loose;
        Self(task)
    }

    /// The JSON of a `MatchOutcome`.
    pub fn outcome(&self, figure: &Counted) -> Result<String, JsError> {
        let solved = self.solved(figure)?;
        let sides = |sides| drawing::sides(figure.answer(), sides);
        let firsts = solved.solutions().listed.iter().filter(|solution| !solution.is_repeat);
        let listed = firsts.map(|Solution { removed, added, .. }| MatchSolution {
            removed: sides(removed),
            added: sides(added),
        });
        Ok(json(&MatchOutcome {
            question: solved.question(),
            summary: solved.summary(),
            is_sure: solved.concerns().is_empty(),
            matches: sides(&solved.solutions().matches),
            solutions: listed.collect(),
        }))
    }

    /// A PNG file of the first solutions.
    pub fn picture(&self, figure: &Counted) -> Result<Vec<u8>, JsError> {
        Ok(self.solved(figure)?.picture())
    }
}

impl MatchTask {
    fn solved<'a>(&self, figure: &'a Counted) -> Result<MatchAnswer<'a>, JsError> {
        Ok(figure.answer().matches(self.0, Limits::default())?)
    }
}
