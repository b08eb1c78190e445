//! The errors that parsing or solving a number puzzle can give, with their messages for the user.

/// Why a number puzzle could not be read or solved. Having no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A rule is malformed, or uses a name that stands for nothing.
    #[error("rule {}, column {column}: {problem}", rule + 1)]
    #[non_exhaustive]
    Rule {
        /// The rule's place in the list that was given, from 0.
        rule: usize,
        /// The character at fault, from 1.
        column: usize,
        /// What is wrong there, and what to change.
        problem: String,
    },
    /// A typed grid of numbers is malformed.
    #[error("line {line}, column {column}: {problem}")]
    #[non_exhaustive]
    Grid {
        /// The line at fault, from 1.
        line: usize,
        /// The character in that line, from 1.
        column: usize,
        /// What is wrong there, and what to change.
        problem: String,
    },
    /// A magic square was asked of a grid that is not square.
    #[error("a magic square needs as many rows as columns, but this grid has {rows} by {columns}")]
    #[non_exhaustive]
    NotSquare {
        /// How many rows it has.
        rows: usize,
        /// How many columns it has.
        columns: usize,
    },
    /// The rules name no unknown, or the text holds no grid.
    #[error("there is nothing to solve: give {wanted}")]
    #[non_exhaustive]
    Empty {
        /// What to give instead, in words.
        wanted: &'static str,
    },
    /// The search would never end, because an unknown could be any size.
    #[error("the search for {name} has no end: give it a range, such as '{name} in 1..100'")]
    #[non_exhaustive]
    Unbounded {
        /// The unknown that needs a range.
        name: String,
    },
    /// A number grew beyond what can be held exactly.
    #[error(
        "overflow: a value has more than 18 digits, or a number on the way to it more than 20,000; use smaller ranges"
    )]
    Overflow,
    /// A power came to have a fraction as its exponent.
    #[error("an exponent is not a whole number: write x = y^2 in place of y = x^(1/2)")]
    FractionalPower,
    /// A number is too large to be proved prime, and no factor of it was found.
    #[error("a number above 3.3e24 may be prime, which cannot be proved here: use smaller ranges")]
    UnprovedPrime,
    /// The puzzle is beyond one of the limits on size.
    #[error("the puzzle is too large: it has more than {limit} {part}")]
    #[non_exhaustive]
    TooLarge {
        /// What it has too many of, such as `unknowns`.
        part: &'static str,
        /// How many are allowed.
        limit: usize,
    },
}

pub(super) type Result<T> = std::result::Result<T, PuzzleError>;

/// Converts the result of checked arithmetic, turning `None` into an overflow error.
pub(super) fn or_overflow<T>(value: Option<T>) -> Result<T> {
    value.ok_or(PuzzleError::Overflow)
}
