//! Solves rules over whole numbers, such as `s + w = 44`, and completes magic squares.
//!
//! This is a part of [gridcount](https://docs.rs/gridcount), which re-exports it as `gridcount::numbers`.
//!
//! [`solve()`] parses the rules, eliminates the linear equations exactly, and searches what is left.
//! [`solve_magic`] turns a [`NumberGrid`] into such rules. Both give [`Solutions`].

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod error;
mod extent;
mod grid;
mod magic;
mod rules;
mod solve;
mod solver;

pub use error::PuzzleError;
pub use extent::{Extent, Formulas, Limits};
pub use grid::NumberGrid;
pub use magic::{Clue, MagicRules, solve_magic};
pub use rules::Goal;
pub use solve::{SolveOptions, solve, solve_with};
pub use solver::{Best, Solutions};
