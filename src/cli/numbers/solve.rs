//! `gridcount solve`: every whole-number solution of some rules.

use std::path::Path;

use crate::numbers::{Extent, Solutions, SolveOptions, solve_with};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::args::SolveArgs;
use super::{columns, words};
use crate::cli::exit::Exit;
use crate::cli::solver_output;
use crate::cli::terminal::{finish, print, print_json};
use crate::cli::{files, terminal, text};
use crate::results::{Optimum, Outcome};
use gridcount_picture::as_text;

/// The largest file of rules, in bytes. It has room for as many rules as the solver accepts.
const MAX_FILE_BYTES: usize = 1_000_000;

pub fn run(args: &SolveArgs) -> Result<Exit, String> {
    let fail = |cause: String| {
        terminal::warn(&cause);
        if args.search.json { print_json(&json!({ "status": "error", "error": cause })) } else { Ok(()) }
    };
    let from_file = match args.file.as_deref().map(lines_of).transpose() {
        Ok(lines) => lines.unwrap_or_default(),
        Err(cause) => return finish(fail(cause), Exit::Failed),
    };
    let rules = [&from_file[..], &args.rules].concat();
    let origin = |rule: usize| match &args.file {
        Some(path) if rule < from_file.len() => format!("{}: line {}", text::path_name(path), rule + 1),
        _ => format!("rule {}", rule - from_file.len() + 1),
    };
    let mut options = SolveOptions::default();
    options.words = args.words;
    options.goal = args.search.goal();
    let hint = words::hint(&rules).filter(|_| !args.words);
    match solve_with(&rules, &options, args.search.limits(args.limit)) {
        Ok(solutions) => {
            let notes = Vec::from_iter(hint.filter(|_| solutions.extent.formulas().is_some()));
            let printed = if args.search.json {
                print_json(&JsonLine::of(&solutions, notes))
            } else {
                let notes = notes.iter().map(|note| format!("note: {note}"));
                let mut lines = lines(&solutions, &rules, &options);
                lines.extend(notes);
                print(&lines)
            };
            finish(printed, solver_output::exit(&solutions.extent))
        }
        Err(error) => {
            let printed = fail(solver_output::describe(&error, rules.len(), options.goal.as_ref(), origin));
            solver_output::show_mistake(&error, &rules, options.goal.as_ref());
            hint.iter().for_each(|hint| terminal::inform(&format!("note: {hint}")));
            finish(printed, Exit::Failed)
        }
    }
}

fn lines_of(path: &Path) -> Result<Vec<String>, String> {
    let about = |cause: &str| format!("{}: {cause}", text::path_name(path));
    let bytes = files::read(path).map_err(|cause| about(&cause))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(about("a file of rules may have at most 1 MB"));
    }
    let text = as_text(&bytes).ok_or_else(|| about("this is not a text file of rules"))?;
    Ok(text.lines().flat_map(|line| line.split('\r')).map(str::to_owned).collect())
}

fn lines(solutions: &Solutions, rules: &[String], options: &SolveOptions) -> Vec<String> {
    let mut lines = Vec::from_iter(solver_output::optimum(solutions, options.goal.as_ref()));
    lines.push(solver_output::headline(solutions));
    if let Extent::Endless(formulas) = &solutions.extent {
        let bound = solutions.names.iter().zip(&formulas.values).filter(|(name, formula)| name != formula);
        lines.extend(bound.map(|(name, formula)| format!("  {name} = {formula}")));
        lines.push(format!(
            "To list some, add a range such as '{} in 1..100'.",
            unknown_to_limit(solutions, rules)
        ));
    } else if !solutions.listed.is_empty() {
        let worded = words::first_with_a_word(rules).filter(|_| options.words);
        let heading = solutions.names.iter().cloned().chain(worded.map(str::to_owned)).collect();
        let row = |values: &Vec<i64>| {
            let spelled = worded.map(|rule| words::in_digits(rule, &solutions.names, values));
            values.iter().map(i64::to_string).chain(spelled).collect()
        };
        let rows: Vec<_> = std::iter::once(heading).chain(solutions.listed.iter().map(row)).collect();
        lines.extend(columns::align(&rows));
    }
    lines
}

/// The unknown to suggest a range for: a free one that has none yet, or else the first that varies between solutions.
fn unknown_to_limit<'a>(solutions: &'a Solutions, rules: &[String]) -> &'a str {
    let mut free = solutions.extent.formulas().into_iter().flat_map(|formulas| &formulas.free);
    let is_unranged = |name: &&String| {
        solutions.names.contains(name)
            && !rules.iter().any(|rule| rule.trim_start().starts_with(&format!("{name} in ")))
    };
    free.find(is_unranged)
        .unwrap_or(&solutions.names[solutions.fixed.iter().position(Option::is_none).unwrap_or(0)])
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(flatten)]
    optimum: Option<Optimum>,
    solutions: Vec<Named<'a, i64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formulas: Option<Named<'a, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    free: Option<&'a [String]>,
}

impl<'a> JsonLine<'a> {
    fn of(solutions: &'a Solutions, notes: Vec<String>) -> Self {
        let formulas = solutions.extent.formulas();
        Self {
            outcome: Outcome::of(&solutions.extent),
            optimum: solutions.best.as_ref().map(Optimum::of),
            notes,
            solutions: solutions.listed.iter().map(|values| Named(&solutions.names, values)).collect(),
            formulas: formulas.map(|formulas| Named(&solutions.names, &formulas.values)),
            free: formulas.map(|formulas| &formulas.free[..]),
        }
    }
}

/// An object with a value for each name.
struct Named<'a, T>(&'a [String], &'a [T]);

impl<T: Serialize> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1))
    }
}
