//! The exit status of a run.

use crate::results::Status;

/// How a run went. The worst of its inputs decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered = 0,
    /// There was no figure, or no solution.
    NothingFound = 1,
    Failed = 2,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Sure | Status::Unsure => Self::Answered,
            Status::NoFigure => Self::NothingFound,
            Status::Error => Self::Failed,
        }
    }
}
