//! The library as the page's worker calls it: the part that both WebAssembly modules have.
//!
//! Nothing here changes once it is made, so the worker keeps a history by keeping values. What goes as JSON
//! derives `Tsify`, which writes its TypeScript type beside the module.

mod counted;
pub mod drawing;
mod page;
mod saved;
mod summary;

pub use counted::Counted;
pub use page::Page;

use gridcount::matches::Change;
use gridcount::{OtherPuzzle, Query, Shape};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// A question in words stands wherever the name of a kind can, with this before it.
const IN_WORDS: char = '?';

/// What a question in words asks for: a count, or one of the other solvers.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Asked {
    Kind(String),
    Matches(MatchOrder),
    Magic(bool),
}

/// `remove`, `add` or `move` so many matches, or take the `fewest`, to leave so many shapes.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MatchOrder {
    verb: &'static str,
    count: usize,
    leave: usize,
    is_loose: bool,
}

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
            Some(Asked::Matches(MatchOrder { verb, count, leave: task.leave, is_loose: task.loose }))
        }
        Some(_) => Some(Asked::Magic(true)),
        None => {
            query.text().filter(|_| !query.is_empty()).map(|text| Asked::Kind(format!("{IN_WORDS}{text}")))
        }
    };
    json(&asked)
}

/// The text that crosses to JavaScript.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

/// The kind of shape with that plural name.
pub fn kind_named(name: &str) -> Result<Shape, JsError> {
    Shape::every()
        .find(|kind| kind.name() == name)
        .ok_or_else(|| JsError::new("gridcount cannot count that kind of shape"))
}
