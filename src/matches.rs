//! Matchstick puzzles: remove, add or move some matches to leave a given number of squares or triangles.
//!
//! A match is one unit side of a square or triangular lattice, and shapes of every size count.
//! [`Answer::matches`](crate::Answer::matches) does the same for a picture, and draws the solutions on it.
//!
//! ```
//! use gridcount::Figure;
//! use gridcount::matches::{Extent, Limits, Change, Task, solve};
//!
//! let figure = Figure::parse("+-+-+\n| | |\n+-+-+\n| | |\n+-+-+")?;
//! let solutions = solve(&figure, Task::new(Change::Remove(2), 2), Limits::default())?;
//! assert_eq!((solutions.extent, solutions.distinct), (Extent::Exactly(4), Some(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use gridcount_figure::matches::{Change, MatchError, Solution, Solutions, Task, solve};
pub use gridcount_solver::{Extent, Limits};
