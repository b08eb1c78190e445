//! Number puzzles: reading the numbers in a grid, magic squares, and whole-number rules.
//!
//! A [`NumberGrid`] is typed, or [read in a picture](read_numbers). [`complete_magic`] fills its
//! blanks, and [`solve()`] takes rules alone. Both give [`Solutions`].
//!
//! ```
//! use gridcount::numbers::{Limits, MagicRules, complete_magic, read_numbers};
//! use gridcount::{Picture, ReadOptions};
//!
//! let picture = Picture::decode(&std::fs::read("samples/birthday-square.jpg")?)?;
//! let reading = gridcount::read(&picture, &ReadOptions::default()).ok_or("no figure")?;
//! let numbers = read_numbers(&picture, &reading).ok_or("no grid")?;
//! assert_eq!(numbers.grid().rows()[1], [Some(39), None, Some(1), Some(6)]);
//!
//! let mut wanted = MagicRules::default();
//! wanted.sum = Some(65);
//! wanted.rules.push("a4 = 42".to_owned());
//! let completions = complete_magic(numbers.grid(), &wanted, Limits::default())?;
//! assert_eq!(completions.solutions.listed[0][..4], [1, 3, 19, 42]);
//! let png: Vec<u8> = completions.draw(&numbers).to_png();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod magic;
mod read;

pub use gridcount_solver::{
    Best, Clue, Extent, Formulas, Goal, Limits, MagicRules, NumberGrid, PuzzleError, Solutions, SolveOptions,
    solve, solve_with,
};
pub use magic::{Completions, complete_magic};
pub use read::{NumberDoubt, NumberReading, read_numbers};
