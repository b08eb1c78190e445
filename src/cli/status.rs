//! The status of one input, and the exit status of the whole run.

use std::process::ExitCode;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Sure,
    Unsure,
    NoFigure,
    Error,
}

impl Status {
    /// Its name in JSON and CSV.
    pub fn key(self) -> &'static str {
        ["sure", "unsure", "no_figure", "error"][self as usize]
    }

    /// Its name on the terminal.
    pub fn words(self) -> &'static str {
        ["sure", "unsure", "no figure", "failed"][self as usize]
    }

    pub fn exit(self) -> Exit {
        match self {
            Self::Sure | Self::Unsure => Exit::Answered,
            Self::NoFigure => Exit::NothingFound,
            Self::Error => Exit::Failed,
        }
    }
}

/// How a run went. The worst of its inputs decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered = 0,
    /// There was no figure, or no solution.
    NothingFound = 1,
    Failed = 2,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
