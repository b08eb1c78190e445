//! `gridcount magic`: the ways to complete one magic square.

use super::args::MagicArgs;
use super::{columns, grid};
use crate::cli::answer_files::{AnswerFiles, InputIdentity};
use crate::cli::exit::Exit;
use crate::cli::inputs::{self, Input};
use crate::cli::names::OutputKind;
use crate::cli::terminal::{finish, print, print_solved};
use crate::cli::{files, solver_output, terminal, text};
use crate::numbers::{Extent, MagicRules, Solutions};
use crate::results::{GridInput, GridResult, MagicResult, Square, Status};

const LETTERS_NOT_READ: &str =
    "--letters needs a typed grid: for a picture, say which cells are equal, as in --where 'a1 = c3'";

pub fn run(args: &MagicArgs) -> Result<Exit, String> {
    let file = text::path_name(&args.input);
    let input = inputs::single_file(&args.input)
        .ok_or_else(|| format!("{file} is a folder: magic takes one picture or text file"))?;
    let read = input.read().and_then(|bytes| Ok((grid::read(&bytes, args.crop)?, crate::checksum(&bytes))));
    let (grid_input, checksum) = match read {
        Ok(read) => read,
        Err(cause) => return report(args, MagicResult::new(GridResult::failed(file, cause))),
    };

    let mut result = MagicResult::new(GridResult::of(file, &grid_input));
    if args.letters && matches!(grid_input, GridInput::Picture(_)) {
        result.grid.error = Some(LETTERS_NOT_READ.to_owned());
        return report(args, result);
    }
    let rules = rules(args);
    if let Err(error) = result.solve(&grid_input, &rules, args.search.limits(args.limit)) {
        let origin = |rule| format!("--where rule {}", rule + 1);
        result.grid.error =
            Some(solver_output::describe(&error, args.rules.len(), rules.goal.as_ref(), origin));
        let exit = report(args, result);
        solver_output::show_mistake(&error, &args.rules, rules.goal.as_ref());
        return exit;
    }
    if !args.no_image
        && let (GridInput::Picture(numbers), Some(completions)) = (&grid_input, &result.completions)
    {
        match write_picture(args, &input, checksum, &completions.draw(numbers).to_png()) {
            Ok(path) => result.answer = Some(path),
            Err(cause) => result.grid.error = Some(cause),
        }
    }
    report(args, result)
}

fn rules(args: &MagicArgs) -> MagicRules {
    let mut rules = MagicRules::default();
    rules.diagonals = !args.no_diagonals;
    rules.normal = args.normal;
    rules.sum = args.sum;
    rules.distinct = args.distinct;
    rules.letters = args.letters;
    rules.goal = args.search.goal();
    rules.rules.clone_from(&args.rules);
    rules
}

/// Writes the answer picture, and returns its path.
fn write_picture(args: &MagicArgs, input: &Input, checksum: u32, png: &[u8]) -> Result<String, String> {
    files::finish_writes_on_interrupt();
    let identity = InputIdentity::new(&input.path, Some(checksum));
    let base = input.base(args.out.as_deref());
    let stored = AnswerFiles::new("magic", [&args.input]).store(&identity, &base, OutputKind::ANSWER, png)?;
    stored.warning.iter().for_each(|warning| terminal::warn(warning));
    Ok(stored.path)
}

/// Prints the result, and returns the exit status.
fn report(args: &MagicArgs, mut result: MagicResult) -> Result<Exit, String> {
    if let Some(cause) = &result.grid.error {
        terminal::warn(&format!("{}: {cause}", result.grid.file));
        result.grid.status = Status::Error;
    }
    let search_exit =
        result.completions.as_ref().map(|completions| solver_output::exit(&completions.solutions.extent));
    let exit = Exit::from(result.grid.status).max(search_exit.unwrap_or(Exit::Answered));
    let printed = if args.search.json {
        print_solved(&result, args.asked.as_deref())
    } else if result.completions.is_some() || result.grid.error.is_none() {
        let mut lines = grid::lines(&result.grid);
        lines.extend(solution_lines(&result, args));
        lines.extend(result.answer.iter().map(|path| format!("answer: {path}")));
        print(&lines)
    } else {
        Ok(())
    };
    finish(printed, exit)
}

/// The solutions as text for the terminal.
fn solution_lines(MagicResult { completions, letters, .. }: &MagicResult, args: &MagicArgs) -> Vec<String> {
    let Some(completions) = completions else { return Vec::new() };
    let Solutions { extent, listed, fixed, .. } = &completions.solutions;
    let mut lines = vec![String::new()];
    lines.extend(solver_output::optimum(&completions.solutions, args.search.goal().as_ref()));
    lines.push(solver_output::headline(&completions.solutions));
    let mut show = |title: String, values: &[String]| {
        lines.push(title);
        let rows: Vec<_> = Square::of(values).cells.iter().map(|row| row.to_vec()).collect();
        lines.extend(columns::align(&rows));
    };
    for values in listed {
        let square = Square::of(values).lettered(letters);
        let lettered: String =
            square.letters.iter().map(|(letter, value)| format!(", {letter} = {value}")).collect();
        let cells: Vec<_> = values.iter().map(i64::to_string).collect();
        show(format!("sum {}{lettered}", square.sum), &cells);
    }
    let shared = Square::of(fixed);
    if *extent != Extent::Exactly(1) && shared.cells.iter().copied().flatten().any(Option::is_some) {
        let sum = shared.sum.map(|sum| format!(", with sum {sum}")).unwrap_or_default();
        show(
            format!("the same in all of them{sum}"),
            &columns::cell_texts(std::slice::from_ref(fixed)).concat(),
        );
    }
    if let Some(formulas) = extent.formulas() {
        show(format!("as formulas, with sum {}", Square::of(&formulas.values).sum), &formulas.values);
    }
    if *extent == Extent::Exactly(0) {
        let clues: Vec<_> = completions.conflict.iter().map(ToString::to_string).collect();
        lines.push(match &clues[..] {
            [] => "there is no such square, whatever the clues".to_owned(),
            [clue] => format!("this clue cannot hold: {clue}"),
            _ => format!("these clues conflict: {}", clues.join("; ")),
        });
    }
    lines
}
