//! Limits on a search, and the number of solutions that it found. Matchstick and number puzzles share these types.

/// How much to list, and how long to search. The default is 100 solutions and 200 million steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Largest number of solutions to keep. Further ones are only counted, as are those beyond three million values.
    pub listed: usize,
    /// The work after which a search stops. One step is about one term of a rule evaluated, so the same puzzle stops at
    /// the same place on every machine.
    pub steps: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { listed: 100, steps: 200_000_000 }
    }
}

/// How many solutions there are: a known number, infinitely many, or not known. There is no other case, so a match
/// needs no wildcard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Exactly this many, which may be none.
    Exactly(u64),
    /// Infinitely many, described by formulas.
    Endless(Formulas),
    /// The search was cut short after finding this many, so the total is not known.
    AtLeast(u64),
}

impl Extent {
    /// The formulas, if there are infinitely many solutions.
    pub fn formulas(&self) -> Option<&Formulas> {
        match self {
            Self::Endless(formulas) => Some(formulas),
            _ => None,
        }
    }
}

/// Infinitely many solutions, as formulas in a few free whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formulas {
    /// The names that may be any whole number. Most are unknowns of the puzzle itself.
    pub free: Vec<String>,
    /// The value of each unknown, such as `2*a1 - 7`. Each is valid in a rule.
    pub values: Vec<String>,
    /// Whether only some choices of the free names satisfy the rules that are not linear equations.
    pub restricted: bool,
}
