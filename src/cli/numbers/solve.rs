//! `gridcount solve`: every whole-number solution of some rules.

use std::path::Path;

use gridcount::numbers::{Extent, Solutions, solve};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::args::SolveArgs;
use super::outcome::{self, Outcome};
use super::{finish, layout, print, print_json};
use crate::cli::conventions::as_text;
use crate::cli::{Exit, files, output, text};

/// Room for as many rules as the solver takes.
const MAX_FILE_BYTES: usize = 1_000_000;

pub fn run(args: &SolveArgs) -> Result<Exit, String> {
    let fail = |cause: String| {
        output::complain(&cause);
        if args.search.json { print_json(&json!({ "status": "error", "error": cause })) } else { Ok(()) }
    };
    let from_file = match args.file.as_deref().map(lines_of).transpose() {
        Ok(lines) => lines.unwrap_or_default(),
        Err(cause) => return finish(fail(cause), Exit::Failed),
    };
    let rules = [&from_file[..], &args.rules].concat();
    let origin = |rule: usize| match &args.file {
        Some(path) if rule < from_file.len() => format!("{}: line {}", text::name(path), rule + 1),
        _ => format!("rule {}", rule - from_file.len() + 1),
    };
    match solve(&rules, args.search.limits(args.limit)) {
        Ok(solutions) => {
            let printed =
                if args.search.json { print_json(&Line::of(&solutions)) } else { print(&lines(&solutions)) };
            finish(printed, outcome::exit(&solutions.extent))
        }
        Err(error) => {
            let printed = fail(outcome::describe(&error, origin));
            outcome::point_at(&error, &rules);
            finish(printed, Exit::Failed)
        }
    }
}

fn lines_of(path: &Path) -> Result<Vec<String>, String> {
    let about = |cause: &str| format!("{}: {cause}", text::name(path));
    let bytes = files::read(path).map_err(|cause| about(&cause))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(about("a file of rules may have at most 1 MB"));
    }
    let text = as_text(&bytes).ok_or_else(|| about("this is not a text file of rules"))?;
    Ok(text.lines().flat_map(|line| line.split('\r')).map(str::to_owned).collect())
}

fn lines(solutions: &Solutions) -> Vec<String> {
    let mut lines = vec![outcome::headline(solutions)];
    if let Extent::Endless(formulas) = &solutions.extent {
        let bound = solutions.names.iter().zip(&formulas.values).filter(|(name, formula)| name != formula);
        lines.extend(bound.map(|(name, formula)| format!("  {name} = {formula}")));
        lines.push(format!("To list some, add a range such as '{} in 1..100'.", first_open(solutions)));
    } else if !solutions.listed.is_empty() {
        let rows = solutions.listed.iter().map(|values| values.iter().map(i64::to_string).collect());
        lines.extend(layout::columns(
            &std::iter::once(solutions.names.clone()).chain(rows).collect::<Vec<_>>(),
        ));
    }
    lines
}

/// The first unknown that is not the same in every solution.
fn first_open(solutions: &Solutions) -> &str {
    &solutions.names[solutions.fixed.iter().position(Option::is_none).unwrap_or(0)]
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    outcome: Outcome,
    solutions: Vec<Named<'a, i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formulas: Option<Named<'a, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    free: Option<&'a [String]>,
}

impl<'a> Line<'a> {
    fn of(solutions: &'a Solutions) -> Self {
        let formulas = solutions.extent.formulas();
        Self {
            outcome: Outcome::of(&solutions.extent),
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
