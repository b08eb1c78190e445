//! A PDF or an SVG is counted as a browser shows it; or it is in doubt, or refused, with the cause.
//!
//! Most tests draw a box with a level line through it, and then a plumb line in some special way. That makes five
//! squares if the line is shown, and one if it is not.

mod pdf;
mod svg;

use gridcount::{Question, Shape};

const SHOWN: &str = "5 squares";
const HIDDEN: &str = "1 square";

/// The squares and any doubts, or the error.
fn outcome(file: &[u8]) -> String {
    let mut question = Question::default();
    question.shapes = vec![Shape::Square];
    match gridcount::answer(file, &question) {
        Ok(answer) => answer.concerns().iter().fold(answer.summary(), |all, doubt| format!("{all}; {doubt}")),
        Err(error) => error.to_string(),
    }
}

/// Checks that each case has the `wanted` count and no doubt, or an outcome with the `wanted` words in it.
#[track_caller]
fn check<T: AsRef<str>>(wanted: &str, cases: &[T], file: impl Fn(&str) -> Vec<u8>) {
    let is_right =
        |got: &str| if [SHOWN, HIDDEN].contains(&wanted) { got == wanted } else { got.contains(wanted) };
    let outcomes = cases.iter().map(|case| (case.as_ref(), outcome(&file(case.as_ref()))));
    let misses = Vec::from_iter(
        outcomes.filter(|(_, got)| !is_right(got)).map(|(case, got)| format!("{case:.300} gave {got}")),
    );
    assert!(misses.is_empty(), "wanted {wanted}, but\n{}", misses.join("\n"));
}
