//! A puzzle's figure as exact geometry, and everything that can be worked out from it. There are no pixels here.
//!
//! This is a part of [gridcount](https://docs.rs/gridcount), which re-exports what most programs need. Only the names
//! that it re-exports are stable. Members of those types that only serve gridcount itself are hidden from these docs.
//!
//! | Module | Job |
//! |---|---|
//! | [`geometry`] | Points, segments, circles and boxes |
//! | [`Figure`] | Whole straight lines and where they cross, and the files that hold them |
//! | [`count`] | Counts the shapes in a figure |
//! | [`working`] | Explains a count, step by step |
//! | [`matches`](mod@matches) | Solves matchstick puzzles |
//! | [`ask`] | Parses a question in words into a shape and its conditions |

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

pub mod ask;
mod cancel;
pub mod count;
mod figure;
pub mod geometry;
pub mod matches;
pub mod stats;
pub mod text;
pub mod union_find;
pub mod working;

pub use cancel::Cancel;
pub use figure::{Crossing, Direction, Figure, FigureError, MAX_DOTS, Region, decimal};
