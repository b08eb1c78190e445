//! Decides what a cell holds, and whether that is in doubt.

use super::guess::{Content, Guess};

/// Ink fainter than this share of the grid's usual ink is print showing through from the back, or
/// something rubbed out. More loses pencil beside print.
const FAINT: f32 = 0.36;
/// Within this factor of [`FAINT`], a cell that reads well is in doubt either way.
const NEARLY: f32 = 1.2;
/// Ink fainter than this share of the usual is blank beyond doubt.
pub(super) const TOO_FAINT: f32 = FAINT / NEARLY;
/// A reading less likely than this is in doubt. Lower lets wrong digits pass as sure; higher
/// doubts most handwritten grids.
const SURE: f32 = 0.85;

pub(super) struct Verdict {
    pub number: Option<i64>,
    pub doubt: Option<String>,
}

impl Verdict {
    pub const BLANK: Self = Self { number: None, doubt: None };

    /// `contrast` is the writing's, as a share of the usual one in its grid.
    pub fn on(guess: &Guess, contrast: f32) -> Self {
        let strength = contrast / FAINT;
        let (best, chance) = guess.best();
        let doubt = match best {
            Content::Number(number) if strength < 1.0 => {
                (chance >= SURE).then(|| format!("read as blank, but may be a faint {number}"))
            }
            _ if strength < 1.0 => None,
            Content::Mixed => Some(format!("holds {best}")),
            Content::Number(_) if strength < NEARLY => Some(format!("read as {best}, but is very faint")),
            _ => guess
                .runner_up()
                .filter(|_| chance < SURE)
                .map(|other| format!("read as {best}, but may be {other}")),
        };
        match best {
            Content::Number(number) if strength >= 1.0 => Self { number: Some(number), doubt },
            _ => Self { number: None, doubt },
        }
    }
}
