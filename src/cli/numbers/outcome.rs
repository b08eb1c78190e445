//! What `magic` and `solve` both say: how many solutions there are, or what is wrong with a rule.

use gridcount::numbers::{Extent, PuzzleError, Solutions};
use serde::Serialize;

use crate::cli::{Exit, output, text};

/// Characters of a rule shown on either side of a mistake, so that the line does not wrap.
const CONTEXT: usize = 36;

/// The JSON keys that give the number of solutions.
#[derive(Serialize)]
pub struct Outcome {
    /// Tells the two cases apart in which there is no count.
    outcome: &'static str,
    solution_count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u64>,
}

impl Outcome {
    pub fn of(extent: &Extent) -> Self {
        let (outcome, solution_count, at_least) = match *extent {
            Extent::Exactly(0) => ("none", Some(0), None),
            Extent::Exactly(1) => ("one", Some(1), None),
            Extent::Exactly(count) => ("several", Some(count), None),
            Extent::AtLeast(found) => ("cut_short", None, Some(found)),
            Extent::Endless(_) => ("endless", None, None),
        };
        Self { outcome, solution_count, at_least }
    }
}

pub fn exit(extent: &Extent) -> Exit {
    match extent {
        Extent::Exactly(0) => Exit::NothingFound,
        // Nothing was found, but neither was it shown that there is nothing.
        Extent::AtLeast(0) => Exit::Failed,
        _ => Exit::Answered,
    }
}

/// How many solutions there are, in words.
pub fn headline(solutions: &Solutions) -> String {
    let listed = solutions.listed.len() as u64;
    let shown = |found: u64| {
        if listed < found {
            format!("; {listed} listed (--limit lists more, up to 3 million values)")
        } else {
            String::new()
        }
    };
    match &solutions.extent {
        Extent::Exactly(0) => "no solution".to_owned(),
        Extent::Exactly(1) => "1 solution".to_owned(),
        &Extent::Exactly(count) => format!("{count} solutions{}", shown(count)),
        &Extent::AtLeast(found) => format!(
            "the search was cut short, so the total is unknown (add rules, or raise --effort): {found} found so far{}",
            shown(found)
        ),
        Extent::Endless(formulas) => {
            let proviso = if formulas.restricted { " that the rules allow" } else { "" };
            let numbers = if formulas.free.len() == 1 { "number" } else { "numbers" };
            format!("endlessly many solutions, for any whole {numbers} {}{proviso}", formulas.free.join(", "))
        }
    }
}

/// The error in words. `origin` says where the rule at some place in the list came from.
pub fn describe(error: &PuzzleError, origin: impl Fn(usize) -> String) -> String {
    match error {
        PuzzleError::Rule { rule, column, problem, .. } => {
            format!("{}, column {column}: {problem}", origin(*rule))
        }
        _ => error.to_string(),
    }
}

/// If the error is in one of the `rules`, shows that rule with a mark under the place.
pub fn point_at(error: &PuzzleError, rules: &[String]) {
    if let &PuzzleError::Rule { rule, column, .. } = error {
        let part = |from: usize, count: usize| {
            text::printable(
                &rules[rule].chars().skip(from).take(count).collect::<String>().replace('\t', " "),
            )
        };
        let start = (column - 1).saturating_sub(CONTEXT);
        let before = part(start, column - 1 - start);
        output::say(&format!("  {before}{}", part(column - 1, CONTEXT)));
        output::say(&format!("  {}^", " ".repeat(before.chars().count())));
    }
}
