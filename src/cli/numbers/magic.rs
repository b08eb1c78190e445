//! `gridcount magic`: the ways to complete one magic square.

use std::collections::BTreeMap;

use gridcount::numbers::{
    Completions, Extent, MagicRules, NumberGrid, PuzzleError, Solutions, complete_magic,
};
use serde::Serialize;

use super::args::MagicArgs;
use super::columns;
use super::grid_input::GridInput;
use super::grid_report::GridReport;
use crate::cli::answer_files::{AnswerFiles, InputIdentity};
use crate::cli::inputs::{self, Input};
use crate::cli::names::OutputKind;
use crate::cli::solver_output::{self, Optimum, Outcome};
use crate::cli::status::{Exit, Status};
use crate::cli::terminal::{finish, print, print_solved};
use crate::cli::{files, terminal, text};

const LETTERS_NOT_READ: &str =
    "--letters needs a typed grid: for a picture, say which cells are equal, as in --where 'a1 = c3'";

pub fn run(args: &MagicArgs) -> Result<Exit, String> {
    let file = text::path_name(&args.input);
    let input = inputs::single_file(&args.input)
        .ok_or_else(|| format!("{file} is a folder: magic takes one picture or text file"))?;
    let read = |bytes: Vec<u8>| {
        Ok((
            GridInput::read(&bytes, args.crop)?,
            InputIdentity::new(&input.path, Some(gridcount::checksum(&bytes))),
        ))
    };
    let (grid_input, identity) = match input.read().and_then(read) {
        Ok(read) => read,
        Err(cause) => return report(args, GridReport::failed(file, cause), None, None),
    };

    let (mut grid_report, goal) = (GridReport::of(file, &grid_input), args.search.goal());
    if args.letters && matches!(grid_input, GridInput::Picture(_)) {
        grid_report.error = Some(LETTERS_NOT_READ.to_owned());
        return report(args, grid_report, None, None);
    }
    let completions = match grid_input.grid().map(|grid| complete(grid, args)).transpose() {
        Ok(completions) => completions,
        Err(error) => {
            let origin = |rule| format!("--where rule {}", rule + 1);
            grid_report.error =
                Some(solver_output::describe(&error, args.rules.len(), goal.as_ref(), origin));
            let exit = report(args, grid_report, None, None);
            solver_output::show_mistake(&error, &args.rules, goal.as_ref());
            return exit;
        }
    };
    let written = completions
        .as_ref()
        .map_or(Ok(None), |completions| write(args, &input, &identity, &grid_input, completions));
    grid_report.error = written.clone().err();
    let solved = completions.zip(grid_input.grid()).map(|(completions, grid)| {
        let first_cell = |(letter, cells): (char, &[[usize; 2]])| (letter, cells[0]);
        let is_ambiguous = !matches!(completions.solutions.extent, Extent::Exactly(..2));
        let repeated_letter = grid.letters().find(|(_, cells)| cells.len() > 1);
        if is_ambiguous
            && !args.letters
            && let Some((letter, _)) = repeated_letter
        {
            grid_report
                .notes
                .push(format!("{letter} stands in several cells; --letters gives them one value"));
        }
        Solved { completions, letters: grid.letters().filter(|_| args.letters).map(first_cell).collect() }
    });
    report(args, grid_report, solved.as_ref(), written.unwrap_or_default())
}

struct Solved {
    completions: Completions,
    letters: Letters,
}

/// For each letter that stands for one value, the row and column of its first cell.
type Letters = BTreeMap<char, [usize; 2]>;

fn complete(grid: &NumberGrid, args: &MagicArgs) -> Result<Completions, PuzzleError> {
    let mut wanted = MagicRules::default();
    wanted.diagonals = !args.no_diagonals;
    wanted.normal = args.normal;
    wanted.sum = args.sum;
    wanted.distinct = args.distinct;
    wanted.letters = args.letters;
    wanted.goal = args.search.goal();
    wanted.rules.clone_from(&args.rules);
    complete_magic(grid, &wanted, args.search.limits(args.limit))
}

/// Writes the answer picture, if there is to be one, and gives its path.
fn write(
    args: &MagicArgs,
    input: &Input,
    identity: &InputIdentity,
    grid_input: &GridInput,
    completions: &Completions,
) -> Result<Option<String>, String> {
    let (GridInput::Picture(numbers), false) = (grid_input, args.no_image) else { return Ok(None) };
    files::finish_writes_on_interrupt();
    let answer_files = AnswerFiles::new("magic", [&args.input]);
    let stored = answer_files.store(
        identity,
        &input.base(args.out.as_deref()),
        OutputKind::ANSWER,
        &completions.draw(numbers).to_png(),
    )?;
    stored.warning.iter().for_each(|warning| terminal::warn(warning));
    Ok(Some(stored.path))
}

/// Prints the result, and returns the exit status.
fn report(
    args: &MagicArgs,
    mut grid_report: GridReport,
    solved: Option<&Solved>,
    answer: Option<String>,
) -> Result<Exit, String> {
    if let Some(cause) = &grid_report.error {
        terminal::warn(&format!("{}: {cause}", grid_report.file));
        grid_report.status = Status::Error;
    }
    let exit = solved.map(|solved| solver_output::exit(&solved.completions.solutions.extent));
    let exit = grid_report.status.exit().max(exit.unwrap_or(Exit::Answered));
    let printed = if args.search.json {
        print_solved(
            &JsonLine { grid_report, found: solved.map(SearchResult::of), answer },
            args.asked.as_deref(),
        )
    } else if solved.is_some() || grid_report.error.is_none() {
        let answer = answer.map(|path| format!("answer: {path}"));
        let found = solved.into_iter().flat_map(|solved| lines(solved, args));
        print(&grid_report.lines().into_iter().chain(found).chain(answer).collect::<Vec<_>>())
    } else {
        Ok(())
    };
    finish(printed, exit)
}

/// The solutions as text for the terminal.
fn lines(Solved { completions, letters }: &Solved, args: &MagicArgs) -> Vec<String> {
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

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    grid_report: GridReport,
    #[serde(flatten)]
    found: Option<SearchResult<'a>>,
    answer: Option<String>,
}

#[derive(Serialize)]
struct SearchResult<'a> {
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(flatten)]
    optimum: Option<Optimum>,
    solutions: Vec<Square<'a, i64>>,
    fixed: Square<'a, Option<i64>>,
    conflict: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formulas: Option<Square<'a, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    free: Option<&'a [String]>,
}

impl<'a> SearchResult<'a> {
    fn of(Solved { completions: Completions { solutions, conflict, .. }, letters }: &'a Solved) -> Self {
        let formulas = solutions.extent.formulas();
        Self {
            outcome: Outcome::of(&solutions.extent),
            optimum: solutions.best.as_ref().map(Optimum::of),
            solutions: solutions.listed.iter().map(|values| Square::of(values).lettered(letters)).collect(),
            fixed: Square::of(&solutions.fixed).lettered(letters),
            conflict: conflict.iter().map(ToString::to_string).collect(),
            formulas: formulas.map(|formulas| Square::of(&formulas.values)),
            free: formulas.map(|formulas| &formulas.free[..]),
        }
    }
}

/// A value for each cell of the square, and one for its sum.
#[derive(Serialize)]
struct Square<'a, T> {
    cells: Vec<&'a [T]>,
    sum: &'a T,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    letters: BTreeMap<char, &'a T>,
}

impl<'a, T> Square<'a, T> {
    /// Splits the solver's list, which has the cells row by row, and then the sum.
    fn of(values: &'a [T]) -> Self {
        let size = values.len() - 1;
        Self {
            cells: values[..size].chunks(size.isqrt()).collect(),
            sum: &values[size],
            letters: BTreeMap::new(),
        }
    }

    fn lettered(self, letters: &Letters) -> Self {
        let letters =
            letters.iter().map(|(&letter, &[row, column])| (letter, &self.cells[row][column])).collect();
        Self { letters, ..self }
    }
}
