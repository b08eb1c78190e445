//! Solves matchstick puzzles: remove, add or move some matches to leave a given number of squares or triangles.
//!
//! A match is one unit edge of a square or triangular lattice, and shapes of every size count. `layout` fits the
//! lattice to a figure. `board` lists the slots (the edges that hold a match or could be given one) and the possible
//! shapes. `search` decides which slots change, and `collector` counts and keeps the solutions.

mod board;
mod collector;
mod error;
mod lattice;
mod layout;
mod search;
mod slots;
mod task;

pub use error::MatchError;
pub use layout::MatchLayout;
pub use task::{Change, Task};

use crate::count::Shape;
use crate::figure::Figure;
use crate::geometry::{Point, Segment};
use board::Board;
use collector::Collector;
use gridcount_solver::{Extent, Limits};
use search::{MatchSearch, Moves};

/// The ways to do a [`Task`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solutions {
    /// What is counted: squares or triangles.
    pub shape: Shape,
    /// The figure's matches.
    pub matches: Vec<Segment>,
    /// How many solutions there are, which is always finite. Two solutions differ if they leave different matches.
    pub extent: Extent,
    /// How many solutions remain if rotations and reflections of one another count once. It is `None` if the search was
    /// cut short, or if a symmetric figure has more than a million solutions.
    pub distinct: Option<u64>,
    /// For [`Change::RemoveFewest`], a number of matches such that removing fewer is proved not to work. If there is a
    /// solution, it removes this many.
    pub fewest: Option<usize>,
    /// The solutions that were kept, with the repeats last.
    pub listed: Vec<Solution>,
    board: Board,
}

/// One way to do a task, in the figure's coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// The matches that are taken.
    pub removed: Vec<Segment>,
    /// The matches that are placed.
    pub added: Vec<Segment>,
    /// Whether it is a rotation or reflection of another solution.
    pub is_repeat: bool,
    /// The board's slots for the removed and the added matches, in ascending order.
    changed: Vec<usize>,
}

/// Finds every way to do `task` with the matches of `figure`.
///
/// # Errors
///
/// The figure lies on no lattice or on the wrong one, it has too few matches, or it is too large.
pub fn solve(figure: &Figure, task: Task, limits: Limits) -> Result<Solutions, MatchError> {
    MatchLayout::of(figure, task, false)?.solve(task, limits)
}

impl MatchLayout {
    /// Finds every way to do `task` with these matches.
    pub fn solve(self, task: Task, limits: Limits) -> Result<Solutions, MatchError> {
        let (shape, owned) = (self.lattice.shape(), self.matches.len());
        let (removals, additions) = match task.change {
            Change::Remove(count) => (count..=count, 0),
            Change::Add(count) => (0..=0, count),
            Change::Move(count) => (count..=count, count),
            Change::RemoveFewest => (0..=owned, 0),
        };
        if *removals.start() > owned {
            return Err(MatchError::TooFew { wanted: *removals.start(), owned });
        }
        let board = Board::new(self, additions);
        let mut search = MatchSearch::new(&board, task, Collector::new(&board, limits.listed), limits.steps);
        // Each number of removals is ruled out before the next is tried.
        let last = removals.into_iter().find(|&removals| search.run(Moves { removals, additions }));
        let (extent, distinct, found) = search.finish();

        let solution = |(changed, is_repeat): (Vec<usize>, bool)| {
            let segments = |slots: &[usize]| slots.iter().map(|&slot| board.segment(slot)).collect();
            let (removed, added) = changed.split_at(changed.partition_point(|&slot| slot < owned));
            Solution { removed: segments(removed), added: segments(added), is_repeat, changed }
        };
        Ok(Solutions {
            shape,
            matches: (0..owned).map(|slot| board.segment(slot)).collect(),
            extent,
            distinct,
            fewest: last.filter(|_| task.change == Change::RemoveFewest),
            listed: found.into_iter().map(solution).collect(),
            board,
        })
    }
}

impl Solutions {
    /// The side length in matches and the corners of each shape that `solution` leaves, the smallest first.
    #[doc(hidden)]
    pub fn shapes_left(&self, solution: &Solution) -> Vec<(usize, Vec<Point>)> {
        self.board.shapes_after(&solution.changed)
    }
}
