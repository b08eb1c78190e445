//! [`Task`]: what a matchstick puzzle asks for.

use std::fmt;

use crate::count::Shape;

/// What is to be done with the matches. It displays as `Move 2 matches`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// Take exactly this many away.
    Remove(usize),
    /// Put exactly this many in empty places, at most two match lengths outside the figure's bounding box.
    Add(usize),
    /// Take exactly this many, and put them in places that [`Add`](Self::Add) allows.
    Move(usize),
    /// Take away as few as possible.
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
    /// Whether a match may remain that is part of no shape. That is always allowed if no shape is to be left.
    pub loose: bool,
    /// How many matches make one side of the coarsest lattice that the figure fits. By default it is one.
    pub split: usize,
}

impl Task {
    /// The task of making `change` so that exactly `leave` shapes remain.
    pub fn new(change: Change, leave: usize) -> Self {
        Self { change, leave, shape: None, loose: false, split: 1 }
    }
}
