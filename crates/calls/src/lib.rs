//! The calls that the Python and JavaScript packages share, so that each of those only converts values.
//!
//! Options come in as JSON objects. Results go out as the lines of JSON that the command prints, which
//! [`gridcount::results`] makes.

mod answer;
mod count;
mod input;
mod make;
mod solve;

pub use answer::{CountAnswer, corrections_json};
pub use count::count;
pub use input::{Input, InputData};
pub use make::{MadePuzzle, PuzzleMaker, worksheet};
pub use solve::{Solved, magic, matches};

use std::fmt::Display;

/// Why a call failed. Each package has an exception class for each case.
#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// An option has a wrong value, or two options conflict.
    #[error("{0}")]
    Option(String),
    /// The input is not a picture or a figure file that can be read.
    #[error("{0}")]
    Input(String),
    /// A correction cannot be made, or saved corrections cannot be read.
    #[error("{0}")]
    Correction(String),
    /// The puzzle cannot be solved or made as it was asked.
    #[error("{0}")]
    Puzzle(String),
}

impl CallError {
    /// The name of the exception class.
    pub fn class_name(&self) -> &'static str {
        match self {
            Self::Option(_) => "OptionError",
            Self::Input(_) => "InputError",
            Self::Correction(_) => "CorrectionError",
            Self::Puzzle(_) => "PuzzleError",
        }
    }

    fn option(cause: impl Display) -> Self {
        Self::Option(cause.to_string())
    }

    fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    fn correction(cause: impl Display) -> Self {
        Self::Correction(cause.to_string())
    }

    fn puzzle(cause: impl Display) -> Self {
        Self::Puzzle(cause.to_string())
    }
}

/// Parses a JSON object of options. An error names the option that is wrong.
fn parse_options<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, CallError> {
    let options: serde_json::Map<_, _> = serde_json::from_str(json).map_err(CallError::option)?;
    // serde's errors do not say which field they are about, so each option is first tried by itself.
    for (name, value) in &options {
        let alone = serde_json::json!({ name: value });
        T::deserialize(alone).map_err(|error| CallError::Option(format!("{name}: {error}")))?;
    }
    serde_json::from_value(options.into()).map_err(CallError::option)
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}
