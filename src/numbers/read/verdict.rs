//! Decides what a cell holds, and whether that is in doubt.

use super::guess::{Content, Guess};

/// Contrast below which a cell is blank beyond doubt, as a share of the grid's usual contrast. A higher value drops
/// faint pencil without a warning; a lower one doubts every page whose back shows through.
pub(super) const MAX_BLANK_CONTRAST: f32 = 0.27;
/// Smallest contrast at which writing is read, as a share of the usual one. A higher value loses pencil beside print; a
/// lower one reads ink that shows through from the back, or was rubbed out.
const MIN_READ_CONTRAST: f32 = 0.38;
/// Smallest contrast at which a number is not doubted, as a share of the usual one. A higher value doubts a coloured
/// pen in a shadow; a lower one trusts ink that was half rubbed out.
const MIN_SURE_CONTRAST: f32 = 0.46;

/// Smallest probability at which a reading is not doubted. A higher value raises needless doubts; a lower one lets
/// misread digits pass as sure.
const MIN_SURE_PROBABILITY: f32 = 0.85;

/// The number in a cell, if it has one, and the reason for any doubt about that.
pub(super) struct Verdict {
    pub number: Option<i64>,
    pub doubt: Option<String>,
}

impl Verdict {
    pub const BLANK: Self = Self { number: None, doubt: None };

    /// Decides on a cell. `contrast` is that of its writing, as a share of the usual one in the grid.
    pub fn decide(guess: &Guess, contrast: f32) -> Self {
        let (best, probability) = guess.best();
        let doubt = match best {
            Content::Number(number) if contrast < MIN_READ_CONTRAST => (probability >= MIN_SURE_PROBABILITY)
                .then(|| format!("read as blank, but may be a faint {number}")),
            _ if contrast < MIN_READ_CONTRAST => None,
            Content::Mixed => Some(format!("holds {best}")),
            Content::Number(_) if contrast < MIN_SURE_CONTRAST => {
                Some(format!("read as {best}, but is very faint"))
            }
            _ => guess
                .runner_up()
                .filter(|_| probability < MIN_SURE_PROBABILITY)
                .map(|other| format!("read as {best}, but may be {other}")),
        };
        match best {
            Content::Number(number) if contrast >= MIN_READ_CONTRAST => Self { number: Some(number), doubt },
            _ => Self { number: None, doubt },
        }
    }
}
