//! Completes a magic square, by turning it into rules for the solver.

mod conflict;
mod shuffle;

use std::fmt;

use super::error::{PuzzleError, Result};
use super::grid::NumberGrid;
use super::rules::{Goal, Mention, Relation, Rule, Sum, parse_all};
use super::solver::{Problem, Solutions};
use crate::extent::{Extent, Limits};

/// Elimination keeps a number for each pair of cells: 16 MB at this order.
const MAX_ORDER: usize = 32;

/// What a magic square must satisfy, besides its rows and columns sharing one sum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MagicRules {
    /// Whether both diagonals share the sum too. They do by default.
    pub diagonals: bool,
    /// Whether the cells are 1 to n², once each.
    pub normal: bool,
    /// Whether no two cells are equal, unless they share a letter that counts.
    pub distinct: bool,
    /// Whether the cells that were typed with one letter have one value, which rules may call by that letter.
    pub letters: bool,
    /// The sum, if it is given.
    pub sum: Option<i64>,
    /// More rules, over `sum` and cells named by row letter and column number, such as `b3`.
    pub rules: Vec<String>,
    /// Keeps the best squares only. An error in it is reported as in a rule that follows the last.
    pub goal: Option<Goal>,
}

impl Default for MagicRules {
    fn default() -> Self {
        Self {
            diagonals: true,
            normal: false,
            distinct: false,
            letters: false,
            sum: None,
            rules: Vec::new(),
            goal: None,
        }
    }
}

/// One of the givens of a magic square. It displays as a rule, such as `b2 = 5`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clue {
    /// A number in the grid.
    #[non_exhaustive]
    Cell {
        /// Its row, from 0.
        row: usize,
        /// Its column, from 0.
        column: usize,
        /// The number.
        value: i64,
    },
    /// The sum that was given.
    Sum(i64),
    /// One of the further rules, or the rule that a letter stands for.
    Rule(String),
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell { row, column, value } => {
                write!(f, "{} = {value}", NumberGrid::cell_name(*row, *column))
            }
            Self::Sum(sum) => write!(f, "sum = {sum}"),
            Self::Rule(rule) => f.write_str(rule),
        }
    }
}

/// Finds every way to fill the unknown cells of `grid` so that it is a magic square.
///
/// The unknowns of the solutions are all the cells, row by row, and then `sum`. If there is no solution, the second
/// value is a smallest set of clues that cannot all hold.
///
/// # Errors
///
/// The grid is not square, a rule is malformed, a number overflows, or the search would have no end.
pub fn solve_magic(grid: &NumberGrid, wanted: &MagicRules, limits: Limits) -> Result<(Solutions, Vec<Clue>)> {
    let (order, columns) = (grid.rows().len(), grid.rows()[0].len());
    if order != columns {
        return Err(PuzzleError::NotSquare { rows: order, columns });
    } else if order > MAX_ORDER {
        return Err(PuzzleError::TooLarge { part: "rows", limit: MAX_ORDER });
    }
    let cells = (0..order * order).map(|cell| NumberGrid::cell_name(cell / order, cell % order));
    let names: Vec<_> = cells.chain(["sum".to_owned()]).collect();
    let letters = letters(grid, wanted);
    let mut resolve = |mention: Mention| resolve(mention.name, &names, &letters);
    let (laws, clues) = (laws(order, wanted, &letters)?, clues(grid, wanted, &letters, &names)?);
    let objective =
        wanted.goal.as_ref().map(|goal| goal.parse(wanted.rules.len(), false, &mut resolve)).transpose()?;
    let problem = |clues: &[&Given]| {
        // Clues go first, because each one removes an unknown at no cost.
        let rules = clues.iter().flat_map(|given| &given.rules).chain(&laws).cloned().collect();
        Problem { names: names.clone(), rules }
    };

    let clues: Vec<_> = clues.iter().collect();
    let whole = problem(&clues);
    let mut solutions = match whole.solve(objective.as_ref(), limits) {
        Err(error @ PuzzleError::Unbounded { .. }) if wanted.distinct && objective.is_none() => {
            endless_and_distinct(&whole, limits).ok_or(error)?
        }
        solved => solved?,
    };
    if wanted.normal && objective.is_none() && solutions.extent == Extent::AtLeast(0) {
        let with_sum = |cells: &[i64]| [cells, &[cells[..order].iter().sum()]].concat();
        let obeys = |cells: &[i64]| {
            let values = Vec::from_iter(with_sum(cells).into_iter().map(i128::from));
            whole.rules.iter().all(|rule| rule.holds(&values, &mut 0) == Ok(true))
        };
        if let Some(cells) =
            shuffle::square(&grid.rows().concat(), &lines(order, wanted), limits.steps, obeys)
        {
            solutions.extent = Extent::AtLeast(1);
            solutions.listed.extend((limits.listed > 0).then(|| with_sum(&cells)));
        }
    }
    let culprits = match solutions.extent {
        Extent::Exactly(0) => conflict::smallest(clues, problem, limits.steps),
        _ => Vec::new(),
    };
    Ok((solutions, culprits.iter().map(|given| given.clue.clone()).collect()))
}

/// Where the other rules leave endlessly many squares, and force no two cells to be equal, nearly all are distinct.
fn endless_and_distinct(whole: &Problem, limits: Limits) -> Option<Solutions> {
    // The last law is that the cells are distinct.
    let others = Problem { names: whole.names.clone(), rules: whole.rules.split_last()?.1.to_vec() };
    let mut solutions = others.solve(None, limits).ok()?;
    let Extent::Endless(formulas) = &mut solutions.extent else { return None };
    let is_plain = others.rules.iter().all(|rule| rule.as_equation().is_some());
    formulas.restricted = true;
    is_plain.then_some(solutions)
}

/// Each letter that counts, and its cells.
type Letters = Vec<(String, Vec<usize>)>;

fn letters(grid: &NumberGrid, wanted: &MagicRules) -> Letters {
    let number = |&[row, column]: &[usize; 2]| row * grid.rows().len() + column;
    let counted = grid.letters().filter(|_| wanted.letters);
    counted.map(|(letter, cells)| (letter.to_string(), cells.iter().map(number).collect())).collect()
}

fn resolve(name: &str, names: &[String], letters: &Letters) -> std::result::Result<usize, String> {
    let lettered = || letters.iter().find(|(letter, _)| letter == name).map(|(_, cells)| cells[0]);
    names.iter().position(|known| known.eq_ignore_ascii_case(name)).or_else(lettered).ok_or_else(|| {
        let last = &names[names.len() - 2];
        format!("unknown name {name}: use sum, or a cell from a1 to {last} (row letter, column number)")
    })
}

/// A clue, and the rules that it stands for.
struct Given {
    clue: Clue,
    rules: Vec<Rule>,
}

/// The cells of each line that has the sum.
fn lines(order: usize, wanted: &MagicRules) -> Vec<Vec<usize>> {
    let diagonals = [(0, order + 1), (order - 1, order - 1)].into_iter().filter(|_| wanted.diagonals);
    let starts = diagonals.chain((0..order).flat_map(|i| [(i * order, 1), (i, order)]));
    starts.map(|(first, step)| (0..order).map(|i| first + i * step).collect()).collect()
}

/// The rules that make a square magic.
fn laws(order: usize, wanted: &MagicRules, letters: &Letters) -> Result<Vec<Rule>> {
    let (size, mut laws) = (order * order, Vec::new());
    for line in lines(order, wanted) {
        let total = line.into_iter().map(Sum::unknown).try_fold(Sum::from(0), Sum::plus)?;
        laws.push(Rule::compare(&total, Relation::Equal, &Sum::unknown(size))?);
    }
    if wanted.normal {
        let cells: Vec<_> = (0..size).map(Sum::unknown).collect();
        for cell in &cells {
            laws.extend(Rule::range(&1.into(), cell, &(size as i64).into())?);
        }
        laws.extend([Rule::Distinct(cells), Rule::pin(size, (order * (size + 1) / 2) as i64)?]);
    } else if wanted.distinct {
        let is_repeat = |cell: &usize| letters.iter().any(|(_, cells)| cells[1..].contains(cell));
        laws.push(Rule::Distinct((0..size).filter(|cell| !is_repeat(cell)).map(Sum::unknown).collect()));
    }
    Ok(laws)
}

fn clues(grid: &NumberGrid, wanted: &MagicRules, letters: &Letters, names: &[String]) -> Result<Vec<Given>> {
    let (order, sum) = (grid.rows().len(), names.len() - 1);
    let mut clues = Vec::new();
    for (cell, value) in grid.rows().iter().flatten().enumerate() {
        if let &Some(value) = value {
            let clue = Clue::Cell { row: cell / order, column: cell % order, value };
            clues.push(Given { clue, rules: vec![Rule::pin(cell, value)?] });
        }
    }
    if let Some(value) = wanted.sum {
        clues.push(Given { clue: Clue::Sum(value), rules: vec![Rule::pin(sum, value)?] });
    }
    for (_, cells) in letters {
        for &cell in &cells[1..] {
            let rule = Rule::compare(&Sum::unknown(cells[0]), Relation::Equal, &Sum::unknown(cell))?;
            let clue = Clue::Rule(format!("{} = {}", names[cells[0]], names[cell]));
            clues.push(Given { clue, rules: vec![rule] });
        }
    }
    let texts = Vec::from_iter(wanted.rules.iter().map(String::as_str));
    let parsed = parse_all(&texts, false, |_, mention| resolve(mention.name, names, letters))?;
    let given = |(text, rules): (&String, _)| Given { clue: Clue::Rule(text.clone()), rules };
    clues.extend(wanted.rules.iter().zip(parsed).map(given));
    Ok(clues)
}
