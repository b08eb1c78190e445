//! Stage 4: a Hough transform in which each mark votes only for lines near its own direction.
//!
//! The votes say where to start following a stroke, and which way: a mark's own direction is rough,
//! but that of the best line through it rests on every mark along the line.

use std::f64::consts::PI;

use super::marks::Mark;
use crate::geometry::Point;

/// Directions in half a turn.
const ANGLES: usize = 180;
/// A mark votes this many directions to each side of its own. Fewer miss the line under a noisy
/// mark; more let clutter vote for it, and cost time.
const SPREAD: usize = 4;
/// Canvas pixels between neighbouring lines of one direction. Finer splits the votes of a wobbly
/// line; coarser pools unrelated marks.
const BAND: f64 = 2.0;
/// The fewest votes for a line worth following. Fewer follow grain; more lose short sides.
const FEWEST_VOTES: u16 = 7;

/// A mark on a well-supported line.
pub struct Proposal {
    pub mark: usize,
    pub along: Point,
    pub votes: u16,
}

/// The accumulator: a row per direction, a column per distance from the canvas's centre.
pub struct Votes {
    pub cells: Vec<u16>,
    pub columns: usize,
    centre: Point,
    directions: Vec<Point>,
}

impl Votes {
    pub fn cast(marks: &[Mark], width: usize, height: usize) -> Self {
        let centre = Point::new(width as f64, height as f64) / 2.0;
        let columns = 2 * (centre.length() / BAND) as usize + 4;
        let directions = (0..ANGLES).map(|i| Point::heading(i as f64 * PI / ANGLES as f64)).collect();
        let mut votes = Self { cells: vec![0; ANGLES * columns], columns, centre, directions };
        for mark in marks {
            for cell in votes.ballot(mark) {
                votes.cells[cell] = votes.cells[cell].saturating_add(1);
            }
        }
        votes
    }

    /// The cells that `mark` votes for.
    fn ballot(&self, mark: &Mark) -> [usize; 2 * SPREAD + 1] {
        let own = (mark.along.angle() / PI * ANGLES as f64 + 2.0 * ANGLES as f64 + 0.5) as usize;
        let offset = (mark.at - self.centre) / BAND;
        std::array::from_fn(|k| {
            let row = (own + k - SPREAD) % ANGLES;
            row * self.columns + (self.directions[row].cross(offset) + (self.columns / 2) as f64) as usize
        })
    }

    /// Each mark with the best line that it voted for, the best supported first.
    pub fn proposals(&self, marks: &[Mark]) -> Vec<Proposal> {
        let best = |(index, mark)| {
            let cell = self.ballot(mark).into_iter().max_by_key(|&cell| self.cells[cell])?;
            let proposal = Proposal {
                mark: index,
                along: self.directions[cell / self.columns],
                votes: self.cells[cell],
            };
            (proposal.votes >= FEWEST_VOTES).then_some(proposal)
        };
        let mut proposals: Vec<_> = marks.iter().enumerate().filter_map(best).collect();
        proposals.sort_by_key(|p| std::cmp::Reverse(p.votes));
        proposals
    }
}
