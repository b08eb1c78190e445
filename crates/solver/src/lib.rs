//! Solves rules over whole numbers, such as `s + w = 44`, and completes magic squares.
//!
//! This is a part of [gridcount](https://docs.rs/gridcount), whose re-exports in `gridcount::numbers` are the stable
//! names.
//!
//! [`solve()`] takes rules as text, and [`solve_magic`] takes a [`NumberGrid`]. Both give [`Solutions`].
//!
//! | Module | Job |
//! |---|---|
//! | `solve` | The entry point for rules: collects the unknowns and catches mistyped names |
//! | `grid` | Parses a typed grid of numbers |
//! | `magic` | Turns a grid into rules, and explains a square that has no solution |
//! | `rules` | Parses rules and evaluates them exactly |
//! | `engine` | Eliminates the linear equations and searches what is left |
//! | `extent`, `error` | Search limits, solution counts and errors |

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod engine;
mod error;
mod extent;
mod grid;
mod magic;
mod rules;
mod solve;

pub use engine::{Best, Solutions};
pub use error::PuzzleError;
pub use extent::{Extent, Formulas, Limits};
pub use grid::NumberGrid;
pub use magic::{Clue, MagicRules, solve_magic};
pub use rules::Goal;
pub use solve::{SolveOptions, solve, solve_with};
