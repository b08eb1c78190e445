//! Turns what the user asked on the page into the library's [`Question`], and tells the page what a question is about.

use gridcount::matches::Change;
use gridcount::{KeyEntry, OtherPuzzle, Query, Question, Shape};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::json;

/// The page names what to count by a `kind`: the plural name of a shape, or this prefix and a question in words.
pub(crate) const IN_WORDS: char = '?';

/// The number of steps after which a count is cut short. A higher value keeps the user waiting on a huge figure; a lower
/// one gives up on counts that would soon finish.
const EFFORT: u64 = 100_000_000;

/// The page's default question.
pub(crate) fn question() -> Question {
    let mut question = Question::default();
    question.effort = Some(EFFORT);
    question
}

/// The question that has `kind` as its headline.
pub(crate) fn asking(kind: &str) -> Question {
    let mut entry = KeyEntry::default();
    entry.question = Some(kind.strip_prefix(IN_WORDS).unwrap_or(kind).to_owned());
    question().for_entry(&entry)
}

/// What a question in words asks for: a count, or one of the other solvers.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Asked {
    Kind(String),
    Matches(MatchOrder),
    Magic(bool),
}

/// A matchstick task: `remove`, `add` or `move` `count` matches, or remove the `fewest`, so that `leave` shapes remain.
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

/// The kind of shape with that plural name.
pub fn kind_named(name: &str) -> Result<Shape, JsError> {
    Shape::every()
        .find(|kind| kind.name() == name)
        .ok_or_else(|| JsError::new("gridcount cannot count that kind of shape"))
}
