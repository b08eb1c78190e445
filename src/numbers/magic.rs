//! Completes magic squares. The solver crate does the work, and its result is wrapped here so that it can be
//! [drawn](Completions::draw).

use gridcount_solver::{Clue, Limits, MagicRules, NumberGrid, PuzzleError, Solutions};

/// The ways to complete a magic square.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// The unknowns are all the cells, row by row, and then `sum`.
    pub solutions: Solutions,
    /// If there is no solution, clues that cannot all hold. Unless the search ran out of steps, each of them is needed
    /// for the conflict. It is empty if no magic square of this size exists at all.
    pub conflict: Vec<Clue>,
}

/// Finds every way to fill the unknown cells of `grid` so that it is a magic square.
///
/// ```
/// use gridcount::numbers::{Limits, MagicRules, NumberGrid, complete_magic};
///
/// let grid = NumberGrid::parse("x 19 96\n1 . .\n. . .")?;
/// let completions = complete_magic(&grid, &MagicRules::default(), Limits::default())?;
/// assert_eq!(completions.solutions.fixed[0], Some(200));
/// # Ok::<(), gridcount::numbers::PuzzleError>(())
/// ```
///
/// # Errors
///
/// The grid is not square, a rule is malformed, a number overflows, or the search would have no end.
pub fn complete_magic(
    grid: &NumberGrid,
    wanted: &MagicRules,
    limits: Limits,
) -> Result<Completions, PuzzleError> {
    let (solutions, conflict) = gridcount_solver::solve_magic(grid, wanted, limits)?;
    Ok(Completions { solutions, conflict })
}
