//! Tests that a PDF or an SVG is counted as a browser shows it, or else raises a doubt or is refused with the cause.
//!
//! Most tests draw a box with a horizontal line through it, and then a vertical line in some special way. That makes
//! five squares if the vertical line is shown, and one if it is not.

mod pdf;
mod svg;

use gridcount::{Question, Shape};

/// The outcome when the vertical line is drawn.
const SHOWN: &str = "5 squares";
/// The outcome when the vertical line is not drawn.
const HIDDEN: &str = "1 square";

/// Counts the squares in a file. Returns the count followed by any doubts, or the error message.
fn outcome(build_file: &[u8]) -> String {
    let mut question = Question::default();
    question.shapes = vec![Shape::Square];
    match gridcount::answer(build_file, &question) {
        Ok(answer) => answer.concerns().iter().fold(answer.summary(), |all, doubt| format!("{all}; {doubt}")),
        Err(error) => error.to_string(),
    }
}

/// Builds a file for each case and checks its outcome. [`SHOWN`] and [`HIDDEN`] must match exactly, and so allow no
/// doubt; any other `wanted` text must occur in the outcome.
#[track_caller]
fn assert_outcomes<T: AsRef<str>>(wanted: &str, cases: &[T], build_file: impl Fn(&str) -> Vec<u8>) {
    let is_right = |actual: &str| {
        if [SHOWN, HIDDEN].contains(&wanted) { actual == wanted } else { actual.contains(wanted) }
    };
    let outcomes = cases.iter().map(|case| (case.as_ref(), outcome(&build_file(case.as_ref()))));
    let failures: Vec<_> = outcomes
        .filter(|(_, actual)| !is_right(actual))
        .map(|(case, actual)| format!("{case:.300} gave {actual}"))
        .collect();
    assert!(failures.is_empty(), "wanted {wanted}, but\n{}", failures.join("\n"));
}
