//! The error type for building or parsing a figure.

/// Why a figure could not be made or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FigureError {
    /// A figure file is malformed.
    #[error("line {line}, column {column}: {problem}")]
    #[non_exhaustive]
    Malformed {
        /// The line at fault, from 1.
        line: usize,
        /// The character in that line, from 1.
        column: usize,
        /// What is wrong there.
        problem: String,
    },
    /// The text is neither JSON nor a typed grid.
    #[error(
        "no figure in this text: expected JSON, a grid typed with + - and |, or points such as A 0 0 and pairs such as AB"
    )]
    /// The text is not JSON, a typed grid or a list of named points.
    NotAFigure,
    /// The file is in a version of the format that this release does not know.
    #[error("figure file version {0} is unknown: this gridcount reads version 1")]
    UnknownVersion(String),
    /// A coordinate or a radius cannot be used.
    #[error("{part} {number} has a negative radius, or a value that is not a number between -1e50 and 1e50")]
    #[non_exhaustive]
    BadNumber {
        /// `segment`, `circle` or `dot`.
        part: &'static str,
        /// Its place in its list, from 1.
        number: usize,
    },
    /// The figure is beyond the limit on one of its parts.
    #[error("the figure is too large to count: it has more than {limit} {part}s")]
    TooLarge {
        /// What it has too many of, such as `crossing`.
        part: &'static str,
        /// How many are allowed.
        limit: usize,
    },
}
