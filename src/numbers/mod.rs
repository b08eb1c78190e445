//! Number puzzles: reading the numbers in a grid, magic squares, and whole-number rules.

mod error;
mod grid;
mod magic;
mod read;
mod rules;
mod solve;
mod solver;

pub use error::PuzzleError;
pub use grid::NumberGrid;
pub use magic::{Clue, Completions, MagicRules, complete_magic};
pub use read::{NumberDoubt, NumberReading, read_numbers};
pub use solve::solve;
pub use solver::{Extent, Formulas, Limits, Solutions};
