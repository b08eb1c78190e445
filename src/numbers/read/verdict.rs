//! Decides what a cell holds, and whether that is in doubt.

use super::guess::{Content, Guess};

// Contrasts, as shares of the usual one in the grid.
/// Fainter ink is blank beyond doubt. Less doubts every page whose back shows through.
pub(super) const TOO_FAINT: f32 = 0.27;
/// Fainter ink is read as blank: it shows through from the back, or was rubbed out. More loses
/// pencil beside print.
const FAINT: f32 = 0.38;
/// Fainter ink is read, but in doubt. More doubts a coloured pen in a shadow.
const CLEAR: f32 = 0.46;

/// A reading less likely than this is in doubt.
const SURE: f32 = 0.85;

pub(super) struct Verdict {
    pub number: Option<i64>,
    pub doubt: Option<String>,
}

impl Verdict {
    pub const BLANK: Self = Self { number: None, doubt: None };

    /// `contrast` is the writing's, as a share of the usual one in its grid.
    pub fn on(guess: &Guess, contrast: f32) -> Self {
        let (best, chance) = guess.best();
        let doubt = match best {
            Content::Number(number) if contrast < FAINT => {
                (chance >= SURE).then(|| format!("read as blank, but may be a faint {number}"))
            }
            _ if contrast < FAINT => None,
            Content::Mixed => Some(format!("holds {best}")),
            Content::Number(_) if contrast < CLEAR => Some(format!("read as {best}, but is very faint")),
            _ => guess
                .runner_up()
                .filter(|_| chance < SURE)
                .map(|other| format!("read as {best}, but may be {other}")),
        };
        match best {
            Content::Number(number) if contrast >= FAINT => Self { number: Some(number), doubt },
            _ => Self { number: None, doubt },
        }
    }
}
