//! The library as the page's worker calls it: the part that both WebAssembly modules have.
//!
//! Nothing here changes once it is made, so the worker keeps a history by keeping values. `web/src/protocol.ts` has the
//! types of the JSON.

mod counted;
pub mod drawing;
mod page;

pub use counted::Counted;
pub use page::Page;

use gridcount::matches::Change;
use gridcount::{OtherPuzzle, Query, Shape};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// A question in words stands wherever the name of a kind can, with this before it.
const IN_WORDS: char = '?';

/// What a question asks, as the JSON of an `Asked`. It is null if the question names nothing.
#[wasm_bindgen(js_name = readQuestion)]
pub fn read_question(text: &str) -> String {
    let query = Query::parse(text);
    let asked = match query.puzzle().filter(|_| query.is_understood()) {
        Some(OtherPuzzle::Matches(task)) => {
            let (verb, count) = match task.change {
                Change::Remove(count) => ("remove", count),
                Change::Add(count) => ("add", count),
                Change::Move(count) => ("move", count),
                _ => ("fewest", 1),
            };
            json!({"matches": {"verb": verb, "count": count, "leave": task.leave, "isLoose": task.loose}})
        }
        Some(_) => json!({"magic": true}),
        None if query.is_empty() => Value::Null,
        None => json!({"kind": query.text().map(|text| format!("{IN_WORDS}{text}"))}),
    };
    asked.to_string()
}

/// The kind of shape with that plural name.
pub fn kind_named(name: &str) -> Result<Shape, JsError> {
    Shape::every()
        .find(|kind| kind.name() == name)
        .ok_or_else(|| JsError::new("there is no such kind of shape"))
}
