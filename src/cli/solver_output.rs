//! Output that the solving subcommands share: how many solutions there are, and what is wrong with a rule.

use crate::numbers::{Extent, Goal, PuzzleError, Solutions};

use super::exit::Exit;
use super::{terminal, text};

/// How many characters of a rule are shown on either side of a mistake. More would wrap on an 80-column terminal.
const CONTEXT_CHARS: usize = 36;

/// The exit status for a search with this result.
pub fn exit(extent: &Extent) -> Exit {
    match extent {
        Extent::Exactly(0) => Exit::NothingFound,
        // Nothing was found, but neither was it shown that there is nothing.
        Extent::AtLeast(0) => Exit::Failed,
        _ => Exit::Answered,
    }
}

/// The value of the goal in words, if there is one.
pub fn optimum(solutions: &Solutions, goal: Option<&Goal>) -> Option<String> {
    let (best, goal) = solutions.best.as_ref().zip(goal)?;
    let extreme = if matches!(goal, Goal::Minimize(_)) { "least" } else { "greatest" };
    let caveat = if best.is_proved { "" } else { " so far" };
    Some(format!("the {extreme} {}{caveat} is {best}", goal.expression().trim()))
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

/// Describes an error, and says which rule it is in. `origin` names a rule from its index.
/// The solver numbers the goal as one more rule after the last.
pub fn describe(
    error: &PuzzleError,
    rule_count: usize,
    goal: Option<&Goal>,
    origin: impl Fn(usize) -> String,
) -> String {
    let &PuzzleError::Rule { rule, column, ref problem, .. } = error else { return error.to_string() };
    let flag = if matches!(goal, Some(Goal::Minimize(_))) { "--minimize" } else { "--maximize" };
    format!("{}, column {column}: {problem}", if rule < rule_count { origin(rule) } else { flag.to_owned() })
}

/// Prints the rule or goal that an error is in, with a `^` under the mistake.
pub fn show_mistake(error: &PuzzleError, rules: &[String], goal: Option<&Goal>) {
    if let &PuzzleError::Rule { rule, column, .. } = error
        && let Some(rule) = rules.get(rule).map(String::as_str).or(goal.map(Goal::expression))
    {
        let part = |from: usize, count: usize| {
            text::printable(&rule.chars().skip(from).take(count).collect::<String>().replace('\t', " "))
        };
        let start = (column - 1).saturating_sub(CONTEXT_CHARS);
        let before = part(start, column - 1 - start);
        terminal::inform(&format!("  {before}{}", part(column - 1, CONTEXT_CHARS)));
        terminal::inform(&format!("  {}^", " ".repeat(before.chars().count())));
    }
}
