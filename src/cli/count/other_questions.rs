//! Handles an `--ask` that is not about counting: hands it to `matches` or `magic`, or refuses it.

use std::ffi::OsString;

use crate::matches::{Change, Task};
use crate::{OtherPuzzle, Query};
use serde_json::json;

use super::args::CountArgs;
use crate::cli::exit::Exit;
use crate::cli::{Cli, terminal, text};

const NOTHING_NAMED: &str =
    "the question names no kind of shape that gridcount can count; try \"How many triangles?\", or --shapes";

/// Runs the subcommand that solves `puzzle` on each input, with the options that it shares with counting.
pub fn solve(args: &CountArgs, puzzle: OtherPuzzle) -> Result<Exit, String> {
    let mut words = match puzzle {
        OtherPuzzle::Matches(task) => matches_command(task),
        _ => vec!["magic".to_owned()],
    };
    if args.json {
        words.push("--json".to_owned());
    }
    if args.no_image {
        words.push("--no-image".to_owned());
    }
    if let Some(crop) = args.crop {
        words.push(format!("--crop={},{},{},{}", crop.x, crop.y, crop.width, crop.height));
    }
    let unsupported = [
        ("--csv", args.csv),
        ("--each", args.is_each()),
        ("a correction", !args.corrections.describe(None).is_empty()),
        ("--report", args.report.is_some()),
        ("--sheet", args.sheet),
        ("--gif", args.gif),
    ];
    if let Some((option, _)) = unsupported.into_iter().find(|&(_, is_given)| is_given) {
        return Err(format!(
            "this question is for `gridcount {}`, which does not take {option} here",
            words.join(" ")
        ));
    }
    terminal::inform(&format!("answered as by: gridcount {}", words.join(" ")));

    let mut command: Vec<OsString> =
        ["gridcount".into()].into_iter().chain(words.into_iter().map(Into::into)).collect();
    command.extend(args.out.iter().flat_map(|folder| ["--out".into(), folder.into()]));
    command.extend(args.ask.as_ref().and_then(Query::text).map(|text| format!("--asked={text}").into()));
    let solve = |worst: Exit, input| {
        let command = command.iter().cloned().chain(["--".into(), OsString::from(input)]);
        let cli = Cli::from_arguments(command).map_err(|error| error.to_string())?;
        Ok(worst.max(cli.run()?))
    };
    args.inputs.iter().try_fold(Exit::Answered, solve)
}

/// The arguments of `gridcount matches` for a task.
fn matches_command(task: Task) -> Vec<String> {
    let change = match task.change {
        Change::Remove(count) => format!("--remove={count}"),
        Change::Add(count) => format!("--add={count}"),
        Change::Move(count) => format!("--move={count}"),
        _ => "--fewest".to_owned(),
    };
    let leave = task.shape.map(|shape| format!("--{}={}", shape.name(), task.leave));
    ["matches".to_owned(), change].into_iter().chain(leave).collect()
}

/// Refuses a question that names nothing to count. With `--json`, each input still gets its line.
pub fn refuse(args: &CountArgs, query: &Query) -> Result<Exit, String> {
    for input in args.inputs.iter().filter(|_| args.json) {
        let asked = json!({"question": query.text(), "understood": null, "answer": null, "unknown_words": query.unknown_words()});
        let line = json!({
            "file": text::path_name(input), "status": "error", "counts": null, "doubts": [], "notes": [], "answer": null,
            "error": NOTHING_NAMED, "note_kinds": [], "asked": asked,
        });
        terminal::print_json(&line).or_else(terminal::ignore_closed_pipe)?;
    }
    Err(NOTHING_NAMED.to_owned())
}
