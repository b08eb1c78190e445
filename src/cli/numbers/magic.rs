//! `gridcount magic`: the ways to complete one magic square.

use std::collections::BTreeMap;

use gridcount::numbers::{
    Completions, Extent, MagicRules, NumberGrid, PuzzleError, Solutions, complete_magic,
};
use serde::Serialize;

use super::args::MagicArgs;
use super::layout;
use super::source::{Source, Transcript};
use crate::cli::answer_files::{self, AnswerFiles};
use crate::cli::inputs::{self, Input};
use crate::cli::names::Product;
use crate::cli::outcome::{self, Optimum, Outcome};
use crate::cli::status::{Exit, Status};
use crate::cli::terminal::{finish, print, print_solved};
use crate::cli::{files, terminal, text};

const LETTERS_NOT_READ: &str =
    "--letters needs a typed grid: for a picture, say which cells are equal, as in --where 'a1 = c3'";

pub fn run(args: &MagicArgs) -> Result<Exit, String> {
    let file = text::name(&args.input);
    let input = inputs::only(&args.input)
        .ok_or_else(|| format!("{file} is a folder: magic takes one picture or text file"))?;
    let read = |bytes: Vec<u8>| {
        Ok((
            Source::read(&bytes, args.crop)?,
            answer_files::Source::new(&input.path, Some(gridcount::checksum(&bytes))),
        ))
    };
    let (source, origin) = match input.read().and_then(read) {
        Ok(read) => read,
        Err(cause) => return report(args, Transcript::failed(file, cause), None, None),
    };

    let (mut transcript, goal) = (Transcript::of(file, &source), args.search.goal());
    if args.letters && matches!(source, Source::Pictured(_)) {
        transcript.error = Some(LETTERS_NOT_READ.to_owned());
        return report(args, transcript, None, None);
    }
    let completions = match source.grid().map(|grid| complete(grid, args)).transpose() {
        Ok(completions) => completions,
        Err(error) => {
            let origin = |rule| format!("--where rule {}", rule + 1);
            transcript.error = Some(outcome::describe(&error, args.rules.len(), goal.as_ref(), origin));
            let exit = report(args, transcript, None, None);
            outcome::point_at(&error, &args.rules, goal.as_ref());
            return exit;
        }
    };
    let written = completions
        .as_ref()
        .map_or(Ok(None), |completions| write(args, &input, &origin, &source, completions));
    transcript.error = written.clone().err();
    let solved = completions.zip(source.grid()).map(|(completions, grid)| {
        let first_cell = |(letter, cells): (char, &[[usize; 2]])| (letter, cells[0]);
        let is_open = !matches!(completions.solutions.extent, Extent::Exactly(..2));
        if let Some((letter, _)) =
            grid.letters().find(|(_, cells)| cells.len() > 1).filter(|_| is_open && !args.letters)
        {
            transcript
                .notes
                .push(format!("{letter} stands in several cells; --letters gives them one value"));
        }
        Solved { completions, letters: grid.letters().filter(|_| args.letters).map(first_cell).collect() }
    });
    report(args, transcript, solved.as_ref(), written.unwrap_or_default())
}

struct Solved {
    completions: Completions,
    letters: Letters,
}

/// A cell of each letter that stands for one value.
type Letters = BTreeMap<char, [usize; 2]>;

fn complete(grid: &NumberGrid, args: &MagicArgs) -> Result<Completions, PuzzleError> {
    let mut wanted = MagicRules::default();
    (wanted.diagonals, wanted.normal, wanted.sum) = (!args.no_diagonals, args.normal, args.sum);
    (wanted.distinct, wanted.letters, wanted.goal) = (args.distinct, args.letters, args.search.goal());
    wanted.rules.clone_from(&args.rules);
    complete_magic(grid, &wanted, args.search.limits(args.limit))
}

/// Writes the answer picture, if there is to be one, and gives its path.
fn write(
    args: &MagicArgs,
    input: &Input,
    origin: &answer_files::Source,
    source: &Source,
    completions: &Completions,
) -> Result<Option<String>, String> {
    let (Source::Pictured(numbers), false) = (source, args.no_image) else { return Ok(None) };
    files::finish_writes_on_interrupt();
    let answer_files = AnswerFiles::new("magic", [&args.input]);
    let stored = answer_files.store(
        origin,
        &input.base(args.out.as_deref()),
        Product::ANSWER,
        &completions.draw(numbers).to_png(),
    )?;
    stored.warning.iter().for_each(|warning| terminal::complain(warning));
    Ok(Some(stored.path))
}

fn report(
    args: &MagicArgs,
    mut transcript: Transcript,
    solved: Option<&Solved>,
    answer: Option<String>,
) -> Result<Exit, String> {
    if let Some(cause) = &transcript.error {
        terminal::complain(&format!("{}: {cause}", transcript.file));
        transcript.status = Status::Error;
    }
    let exit = solved.map(|solved| outcome::exit(&solved.completions.solutions.extent));
    let exit = transcript.status.exit().max(exit.unwrap_or(Exit::Answered));
    let printed = if args.search.json {
        print_solved(&Line { transcript, found: solved.map(Found::of), answer }, args.asked.as_deref())
    } else if solved.is_some() || transcript.error.is_none() {
        let answer = answer.map(|path| format!("answer: {path}"));
        let found = solved.into_iter().flat_map(|solved| lines(solved, args));
        print(&transcript.lines().into_iter().chain(found).chain(answer).collect::<Vec<_>>())
    } else {
        Ok(())
    };
    finish(printed, exit)
}

fn lines(Solved { completions, letters }: &Solved, args: &MagicArgs) -> Vec<String> {
    let Solutions { extent, listed, fixed, .. } = &completions.solutions;
    let mut lines = vec![String::new()];
    lines.extend(outcome::optimum(&completions.solutions, args.search.goal().as_ref()));
    lines.push(outcome::headline(&completions.solutions));
    let mut show = |title: String, values: &[String]| {
        lines.push(title);
        lines.extend(layout::columns(&Vec::from_iter(
            Square::of(values).cells.iter().map(|row| row.to_vec()),
        )));
    };
    for values in listed {
        let square = Square::of(values).lettered(letters);
        let lettered =
            String::from_iter(square.letters.iter().map(|(letter, value)| format!(", {letter} = {value}")));
        show(format!("sum {}{lettered}", square.sum), &Vec::from_iter(values.iter().map(i64::to_string)));
    }
    let shared = Square::of(fixed);
    if *extent != Extent::Exactly(1) && shared.cells.iter().copied().flatten().any(Option::is_some) {
        let sum = shared.sum.map(|sum| format!(", with sum {sum}")).unwrap_or_default();
        show(format!("the same in all of them{sum}"), &layout::numbers(std::slice::from_ref(fixed)).concat());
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
struct Line<'a> {
    #[serde(flatten)]
    transcript: Transcript,
    #[serde(flatten)]
    found: Option<Found<'a>>,
    answer: Option<String>,
}

#[derive(Serialize)]
struct Found<'a> {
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

impl<'a> Found<'a> {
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

/// Something about each cell, and about the sum.
#[derive(Serialize)]
struct Square<'a, T> {
    cells: Vec<&'a [T]>,
    sum: &'a T,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    letters: BTreeMap<char, &'a T>,
}

impl<'a, T> Square<'a, T> {
    /// From the solver's order: the cells row by row, and then the sum.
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
