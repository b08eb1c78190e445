//! A Hough transform in which each point votes only for lines near its own direction.
//!
//! The votes say where to start following a stroke, and which way: a point's own direction is rough,
//! but that of the best line through it rests on every point along the line.

use std::f64::consts::PI;

use gridcount_figure::geometry::{Axis, Point};
use gridcount_figure::stats::SortByNumber;

/// Directions in half a turn.
const ANGLES: usize = 180;
/// A point votes this many directions to each side of its own.
const SPREAD: usize = 5;
/// Pixels between neighbouring lines of one direction.
const BAND: f64 = 2.0;
/// The fewest votes for a line worth following.
const FEWEST_VOTES: u16 = 4;

/// A point on a well-supported line.
pub struct Proposal {
    pub point: usize,
    pub along: Point,
    pub votes: u16,
}

/// The accumulator: a row per direction, a column per distance from the picture's centre.
pub struct Votes {
    pub cells: Vec<u16>,
    pub columns: usize,
    directions: Vec<Point>,
    /// The cells that each point voted for.
    ballots: Vec<[u32; 2 * SPREAD + 1]>,
}

impl Votes {
    /// Each of the `points` comes with its direction.
    pub fn cast(points: impl Iterator<Item = Axis>, [width, height]: [usize; 2]) -> Self {
        let centre = Point::new(width as f64, height as f64) / 2.0;
        let columns = 2 * (centre.length() / BAND) as usize + 4;
        let directions: Vec<_> = (0..ANGLES).map(|i| Point::heading(i as f64 * PI / ANGLES as f64)).collect();
        let ballot = |point: Axis| {
            let own = (point.along.angle() / PI * ANGLES as f64 + 2.0 * ANGLES as f64 + 0.5) as usize;
            let offset = (point.origin - centre) / BAND;
            let mut ballot = [0; 2 * SPREAD + 1];
            for (k, cell) in ballot.iter_mut().enumerate() {
                let row = (own + k - SPREAD) % ANGLES;
                *cell =
                    (row * columns) as u32 + (directions[row].cross(offset) + (columns / 2) as f64) as u32;
            }
            ballot
        };
        let ballots: Vec<_> = points.map(ballot).collect();
        let mut cells = vec![0_u16; ANGLES * columns];
        for &cell in ballots.as_flattened() {
            cells[cell as usize] = cells[cell as usize].saturating_add(1);
        }
        Self { cells, columns, directions, ballots }
    }

    /// Each point with the best line that it voted for, the best supported first.
    pub fn proposals(&self) -> Vec<Proposal> {
        let best = |(point, ballot): (usize, &[u32; 2 * SPREAD + 1])| {
            let (votes, cell) =
                ballot.iter().map(|&cell| (self.cells[cell as usize], cell as usize)).max()?;
            (votes >= FEWEST_VOTES).then(|| Proposal {
                point,
                along: self.directions[cell / self.columns],
                votes,
            })
        };
        let mut proposals: Vec<_> = self.ballots.iter().enumerate().filter_map(best).collect();
        proposals.sort_by_number(|p| -f64::from(p.votes));
        proposals
    }
}
