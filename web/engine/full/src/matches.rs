//! A figure taken as a matchstick puzzle.

use gridcount::MatchAnswer;
use gridcount::matches::{Change, Solution, Task};
use gridcount::numbers::Limits;
use gridcount_bindings::{Counted, drawing};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// `remove`, `add` or `move` so many matches, or take the `fewest`, to leave so many shapes.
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
        let listed = firsts
            .map(|Solution { removed, added, .. }| json!({"removed": sides(removed), "added": sides(added)}));
        let outcome = json!({
            "question": solved.question(),
            "summary": solved.summary(),
            "isSure": solved.concerns().is_empty(),
            "matches": sides(&solved.solutions().matches),
            "solutions": Value::from_iter(listed),
        });
        Ok(outcome.to_string())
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
