//! Completes a magic square: turns a [`NumberGrid`] and [`MagicRules`] into rules, and solves them.
//!
//! If there is no solution, [`conflict`] finds the clues that contradict each other. If the search stops without
//! finding a normal square, [`annealing`] tries for one.

mod annealing;
mod conflict;

use std::fmt;

use super::engine::{Problem, Solutions};
use super::error::{PuzzleError, Result};
use super::grid::NumberGrid;
use super::rules::{Expression, Goal, NameUse, Relation, Rule, parse_all};
use crate::extent::{Extent, Limits};

/// Largest number of rows. Elimination keeps a number for each pair of cells, which is 16 MB at this order and grows
/// with its fourth power. A lower value refuses squares that could be solved.
const MAX_ORDER: usize = 32;

/// What a magic square must satisfy, besides its rows and columns sharing one sum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MagicRules {
    /// Whether both diagonals share the sum too. They do by default.
    pub diagonals: bool,
    /// Whether the cells are 1 to n², once each.
    pub normal: bool,
    /// Whether no two cells are equal, except those that share a letter when `letters` is set.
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

/// One of the given facts about a magic square. It displays as a rule, such as `b2 = 5`.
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
/// value is a set of clues that cannot all hold, reduced as far as the `limits` allow.
///
/// # Errors
///
/// The grid is not square, a rule is malformed, a number overflows, or the search would have no end.
pub fn solve_magic(
    grid: &NumberGrid,
    options: &MagicRules,
    limits: Limits,
) -> Result<(Solutions, Vec<Clue>)> {
    let (order, columns) = (grid.rows().len(), grid.rows()[0].len());
    if order != columns {
        return Err(PuzzleError::NotSquare { rows: order, columns });
    } else if order > MAX_ORDER {
        return Err(PuzzleError::TooLarge { part: "rows", limit: MAX_ORDER });
    }
    let cells = (0..order * order).map(|cell| NumberGrid::cell_name(cell / order, cell % order));
    let names: Vec<_> = cells.chain(["sum".to_owned()]).collect();
    let letters = letters(grid, options);
    let mut resolve = |name_use: NameUse| resolve(name_use.name, &names, &letters);
    let (base_rules, clues) =
        (magic_rules(order, options, &letters)?, collect_clues(grid, options, &letters, &names)?);
    let objective =
        options.goal.as_ref().map(|goal| goal.parse(options.rules.len(), false, &mut resolve)).transpose()?;
    let problem = |clues: &[&ClueRules]| {
        // Clues go first, because each one removes an unknown at no cost.
        let rules =
            clues.iter().flat_map(|clue_rules| &clue_rules.rules).chain(&base_rules).cloned().collect();
        Problem { names: names.clone(), rules }
    };

    let clues: Vec<_> = clues.iter().collect();
    let full_problem = problem(&clues);
    let mut solutions = match full_problem.solve(objective.as_ref(), limits) {
        Err(error @ PuzzleError::Unbounded { .. }) if options.distinct && objective.is_none() => {
            solve_infinite_distinct(&full_problem, limits).ok_or(error)?
        }
        solved => solved?,
    };
    if options.normal && objective.is_none() && solutions.extent == Extent::AtLeast(0) {
        let with_sum = |cells: &[i64]| [cells, &[cells[..order].iter().sum()]].concat();
        let satisfies_rules = |cells: &[i64]| {
            let values: Vec<_> = with_sum(cells).into_iter().map(i128::from).collect();
            full_problem.rules.iter().all(|rule| rule.holds(&values, &mut 0) == Ok(true))
        };
        if let Some(cells) = annealing::find_square(
            &grid.rows().concat(),
            &lines(order, options),
            limits.steps,
            satisfies_rules,
        ) {
            solutions.extent = Extent::AtLeast(1);
            solutions.listed.extend((limits.listed > 0).then(|| with_sum(&cells)));
        }
    }
    let conflicting = match solutions.extent {
        Extent::Exactly(0) => conflict::minimise(clues, problem, limits.steps),
        _ => Vec::new(),
    };
    Ok((solutions, conflicting.iter().map(|clue_rules| clue_rules.clue.clone()).collect()))
}

/// Solves a problem that is unbounded only because its cells must be distinct. If the other rules are linear, have
/// infinitely many solutions and force no two cells to be equal, then nearly all of those are distinct.
fn solve_infinite_distinct(full_problem: &Problem, limits: Limits) -> Option<Solutions> {
    // The last rule is the one that makes the cells distinct.
    let others =
        Problem { names: full_problem.names.clone(), rules: full_problem.rules.split_last()?.1.to_vec() };
    let mut solutions = others.solve(None, limits).ok()?;
    let Extent::Endless(formulas) = &mut solutions.extent else { return None };
    let is_linear = others.rules.iter().all(|rule| rule.as_equation().is_some());
    formulas.restricted = true;
    is_linear.then_some(solutions)
}

/// Each letter that stands for one value, and the indices of its cells.
type Letters = Vec<(String, Vec<usize>)>;

fn letters(grid: &NumberGrid, options: &MagicRules) -> Letters {
    let number = |&[row, column]: &[usize; 2]| row * grid.rows().len() + column;
    let significant = grid.letters().filter(|_| options.letters);
    significant.map(|(letter, cells)| (letter.to_string(), cells.iter().map(number).collect())).collect()
}

/// Returns the index of the unknown that a name or a letter stands for, or an error message.
fn resolve(name: &str, names: &[String], letters: &Letters) -> std::result::Result<usize, String> {
    let lettered = || letters.iter().find(|(letter, _)| letter == name).map(|(_, cells)| cells[0]);
    names.iter().position(|known| known.eq_ignore_ascii_case(name)).or_else(lettered).ok_or_else(|| {
        let last = &names[names.len() - 2];
        format!("unknown name {name}: use sum, or a cell from a1 to {last} (row letter, column number)")
    })
}

/// A clue, and the rules that it stands for.
struct ClueRules {
    clue: Clue,
    rules: Vec<Rule>,
}

/// Returns the cell indices of each row, column and diagonal that must have the magic sum.
fn lines(order: usize, options: &MagicRules) -> Vec<Vec<usize>> {
    let diagonals = [(0, order + 1), (order - 1, order - 1)].into_iter().filter(|_| options.diagonals);
    let starts = diagonals.chain((0..order).flat_map(|i| [(i * order, 1), (i, order)]));
    starts.map(|(first, step)| (0..order).map(|i| first + i * step).collect()).collect()
}

/// The rules that make a square magic.
fn magic_rules(order: usize, options: &MagicRules, letters: &Letters) -> Result<Vec<Rule>> {
    // The sum is the unknown after the last cell, so its index is `cell_count`.
    let (cell_count, mut base_rules) = (order * order, Vec::new());
    for line in lines(order, options) {
        let total =
            line.into_iter().map(Expression::unknown).try_fold(Expression::from(0), Expression::plus)?;
        base_rules.push(Rule::compare(&total, Relation::Equal, &Expression::unknown(cell_count))?);
    }
    if options.normal {
        let cells: Vec<_> = (0..cell_count).map(Expression::unknown).collect();
        for cell in &cells {
            base_rules.extend(Rule::range(&1.into(), cell, &(cell_count as i64).into())?);
        }
        base_rules.extend([
            Rule::Distinct(cells),
            Rule::fix_value(cell_count, (order * (cell_count + 1) / 2) as i64)?,
        ]);
    } else if options.distinct {
        let is_repeat = |cell: &usize| letters.iter().any(|(_, cells)| cells[1..].contains(cell));
        base_rules.push(Rule::Distinct(
            (0..cell_count).filter(|cell| !is_repeat(cell)).map(Expression::unknown).collect(),
        ));
    }
    Ok(base_rules)
}

fn collect_clues(
    grid: &NumberGrid,
    options: &MagicRules,
    letters: &Letters,
    names: &[String],
) -> Result<Vec<ClueRules>> {
    let (order, sum) = (grid.rows().len(), names.len() - 1);
    let mut clues = Vec::new();
    for (cell, value) in grid.rows().iter().flatten().enumerate() {
        if let &Some(value) = value {
            let clue = Clue::Cell { row: cell / order, column: cell % order, value };
            clues.push(ClueRules { clue, rules: vec![Rule::fix_value(cell, value)?] });
        }
    }
    if let Some(value) = options.sum {
        clues.push(ClueRules { clue: Clue::Sum(value), rules: vec![Rule::fix_value(sum, value)?] });
    }
    for (_, cells) in letters {
        for &cell in &cells[1..] {
            let rule =
                Rule::compare(&Expression::unknown(cells[0]), Relation::Equal, &Expression::unknown(cell))?;
            let clue = Clue::Rule(format!("{} = {}", names[cells[0]], names[cell]));
            clues.push(ClueRules { clue, rules: vec![rule] });
        }
    }
    let texts: Vec<_> = options.rules.iter().map(String::as_str).collect();
    let parsed = parse_all(&texts, false, |_, name_use| resolve(name_use.name, names, letters))?;
    let clue_rules = |(text, rules): (&String, _)| ClueRules { clue: Clue::Rule(text.clone()), rules };
    clues.extend(options.rules.iter().zip(parsed).map(clue_rules));
    Ok(clues)
}
