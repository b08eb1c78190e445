//! What is asked of a figure of matches.

use std::fmt;

use crate::count::Shape;

/// What is to be done with the matches. It displays as `Move 2 matches`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Take just so many away.
    Remove(usize),
    /// Put just so many in empty places, at most two cells outside the figure's box.
    Add(usize),
    /// Take just so many, and put them in such places.
    Move(usize),
    /// Take away as few as will do.
    RemoveFewest,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verb, count) = match *self {
            Self::Remove(count) => ("Remove", count),
            Self::Add(count) => ("Add", count),
            Self::Move(count) => ("Move", count),
            Self::RemoveFewest => return f.write_str("Remove the fewest matches"),
        };
        write!(f, "{verb} {count} {}", if count == 1 { "match" } else { "matches" })
    }
}

/// A matchstick puzzle, apart from its figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task {
    /// What is to be done.
    pub change: Change,
    /// How many shapes must be left.
    pub leave: usize,
    /// Squares or triangles. By default it is whichever the figure's lattice has.
    pub shape: Option<Shape>,
    /// Whether a match may be left that is part of no shape. It always may where no shape is to be left.
    pub loose: bool,
    /// How many matches make one side of the coarsest lattice that the figure fits. By default it is one.
    pub split: usize,
}

impl Task {
    /// The task of making this change so as to `leave` so many shapes.
    pub fn new(change: Change, leave: usize) -> Self {
        Self { change, leave, shape: None, loose: false, split: 1 }
    }
}
