//! The result of completing a magic square.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::solutions::{Optimum, Outcome};
use super::{GridInput, GridResult};
use crate::numbers::{Completions, Extent, Limits, MagicRules, PuzzleError, complete_magic};

/// For each letter that stands for one value, the row and column of its first cell.
type Letters = BTreeMap<char, [usize; 2]>;

/// A magic square as it was read, and the ways to complete it.
#[derive(Debug)]
#[non_exhaustive]
pub struct MagicResult {
    /// The numbers that were given.
    pub grid: GridResult,
    /// The solutions, if a grid was found and has been [solved](Self::solve).
    pub completions: Option<Completions>,
    /// The path of the answer picture, if one was written.
    pub answer: Option<String>,
    pub(crate) letters: Letters,
}

impl MagicResult {
    /// How many solutions the command lists by default.
    pub const DEFAULT_LIMIT: usize = 20;

    /// The result for a grid that has not been solved yet.
    pub fn new(grid: GridResult) -> Self {
        Self { grid, completions: None, answer: None, letters: Letters::new() }
    }

    /// Completes the grid of `input`, if it has one.
    ///
    /// # Errors
    ///
    /// As for [`complete_magic`].
    pub fn solve(
        &mut self,
        input: &GridInput,
        rules: &MagicRules,
        limits: Limits,
    ) -> Result<(), PuzzleError> {
        let Some(grid) = input.grid() else { return Ok(()) };
        let completions = complete_magic(grid, rules, limits)?;
        let is_ambiguous = !matches!(completions.solutions.extent, Extent::Exactly(..2));
        if rules.letters {
            self.letters = grid.letters().map(|(letter, cells)| (letter, cells[0])).collect();
        } else if is_ambiguous && let Some((letter, _)) = grid.letters().find(|(_, cells)| cells.len() > 1) {
            self.grid.notes.push(format!("{letter} stands in several cells; --letters gives them one value"));
        }
        self.completions = Some(completions);
        Ok(())
    }
}

impl Serialize for MagicResult {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let solutions =
            self.completions.as_ref().map(|completions| SolutionKeys::of(completions, &self.letters));
        JsonLine { grid: &self.grid, solutions, answer: self.answer.as_deref() }.serialize(serializer)
    }
}

#[derive(Serialize)]
struct JsonLine<'a> {
    #[serde(flatten)]
    grid: &'a GridResult,
    #[serde(flatten)]
    solutions: Option<SolutionKeys<'a>>,
    answer: Option<&'a str>,
}

#[derive(Serialize)]
struct SolutionKeys<'a> {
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

impl<'a> SolutionKeys<'a> {
    fn of(Completions { solutions, conflict, .. }: &'a Completions, letters: &Letters) -> Self {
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
pub(crate) struct Square<'a, T> {
    pub(crate) cells: Vec<&'a [T]>,
    pub(crate) sum: &'a T,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) letters: BTreeMap<char, &'a T>,
}

impl<'a, T> Square<'a, T> {
    /// Splits the solver's list, which has the cells row by row, and then the sum.
    pub(crate) fn of(values: &'a [T]) -> Self {
        let size = values.len() - 1;
        Self {
            cells: values[..size].chunks(size.isqrt()).collect(),
            sum: &values[size],
            letters: BTreeMap::new(),
        }
    }

    pub(crate) fn lettered(self, letters: &Letters) -> Self {
        let letters =
            letters.iter().map(|(&letter, &[row, column])| (letter, &self.cells[row][column])).collect();
        Self { letters, ..self }
    }
}
