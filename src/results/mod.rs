//! Results in the form that the command prints with `--json`. The Python and JavaScript packages return the same.
//!
//! Each type serialises to one line of that output, which `docs/usage.md`, `docs/matches.md` and `docs/numbers.md`
//! describe. Their hints name the command's options.
//!
//! ```
//! use gridcount::results::CountResult;
//!
//! let answer = gridcount::answer(b"+-+-+\n| | |\n+-+-+", &Default::default())?;
//! let mut result = CountResult::new("grid.txt");
//! result.set_answer(&answer);
//! assert_eq!(result.to_json()["counts"]["rectangles"], 3);
//! # Ok::<(), gridcount::Error>(())
//! ```

mod count;
mod grid;
mod made;
mod magic;
mod matches;
mod request;
mod solutions;

pub use count::CountResult;
pub use grid::{GridError, GridInput, GridResult};
pub use made::made_json;
pub use magic::MagicResult;
pub use matches::MatchResult;
pub use request::{Request, RequestError};

#[cfg(feature = "cli")]
pub(crate) use {
    count::CORRECTIONS_NOTE,
    magic::Square,
    solutions::{Optimum, Outcome},
};

use crate::Concern;

const NO_FIGURE_HINT: &str =
    "no figure found: if there is one, try a sharper picture, or point to it with --crop X,Y,W,H";

/// How far a result can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// No doubt was found that could change the answer.
    Sure,
    /// There is an answer, with doubts.
    Unsure,
    /// The input was read, but holds no figure.
    NoFigure,
    /// The input could not be read, or its answer could not be written.
    Error,
}

impl Status {
    /// Its name in JSON and CSV.
    pub fn key(self) -> &'static str {
        ["sure", "unsure", "no_figure", "error"][self as usize]
    }

    /// Its name for people.
    pub fn words(self) -> &'static str {
        ["sure", "unsure", "no figure", "failed"][self as usize]
    }
}

/// A doubt in words, followed by the option that gives its other answer. On a worksheet, that names the `figure`.
fn describe_doubt(doubt: &Concern, figure: Option<usize>) -> String {
    let prefix = figure.map(|figure| format!("{figure}:")).unwrap_or_default();
    match doubt.otherwise {
        Some(_) => format!("{doubt} (--flip {prefix}{})", doubt.number),
        None => doubt.to_string(),
    }
}
