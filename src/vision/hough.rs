//! A Hough transform in which each point votes only for lines near its own direction. Both line detectors use it.
//!
//! Points with directions go in, and seeds come out: where to start following a line, and which way. A point's own
//! direction is rough, but that of the best line through it rests on every point along the line.

use std::f64::consts::PI;

use gridcount_figure::geometry::{Axis, Point};

/// Number of direction bins in half a turn. A higher value costs time and memory; a lower one gives seeds a rougher
/// direction.
const ANGLE_BINS: usize = 180;
/// Number of bins to each side of its own direction in which a point votes. A higher value costs time, and lets
/// points vote for lines that they cross; a lower one misses the true line when a point's direction is off.
const ANGLE_SPREAD_BINS: usize = 5;
/// Width of a distance bin, in the pixels of the points. A higher value pools the votes of neighbouring lines; a
/// lower one splits those of one line.
const DISTANCE_BIN_PX: f64 = 2.0;
/// Smallest number of votes for a line that is worth following. A higher value loses short lines; a lower one
/// follows noise.
const MIN_VOTES: u16 = 4;

/// A starting point for following a line.
#[derive(Clone, Copy, Default)]
pub struct Seed {
    /// The index of the point.
    pub point: usize,
    /// The unit direction of the best line through the point.
    pub along: Point,
    /// The number of points that voted for that line.
    pub votes: u16,
}

/// The accumulator: a row per direction, a column per distance from the picture's centre.
pub struct HoughAccumulator {
    pub cells: Vec<u16>,
    pub columns: usize,
    directions: Vec<Point>,
    /// The cells that each point voted for.
    ballots: Vec<[u32; 2 * ANGLE_SPREAD_BINS + 1]>,
}

impl HoughAccumulator {
    /// Casts the votes of `points`, each a position with a direction, in an image of the given size.
    pub fn cast(points: impl Iterator<Item = Axis>, [width, height]: [usize; 2]) -> Self {
        let centre = Point::new(width as f64, height as f64) / 2.0;
        let columns = 2 * (centre.length() / DISTANCE_BIN_PX) as usize + 4;
        let directions: Vec<_> =
            (0..ANGLE_BINS).map(|i| Point::from_angle(i as f64 * PI / ANGLE_BINS as f64)).collect();
        let ballot = |point: Axis| {
            let own = (half_turns(point.along) * ANGLE_BINS as f64 + 2.0 * ANGLE_BINS as f64 + 0.5) as usize;
            let offset = (point.origin - centre) / DISTANCE_BIN_PX;
            let mut ballot = [0; 2 * ANGLE_SPREAD_BINS + 1];
            for (k, cell) in ballot.iter_mut().enumerate() {
                let row = (own + k - ANGLE_SPREAD_BINS) % ANGLE_BINS;
                *cell =
                    (row * columns) as u32 + (directions[row].cross(offset) + (columns / 2) as f64) as u32;
            }
            ballot
        };
        let ballots: Vec<_> = points.map(ballot).collect();
        let mut cells = vec![0_u16; ANGLE_BINS * columns];
        for &cell in ballots.as_flattened() {
            cells[cell as usize] = cells[cell as usize].saturating_add(1);
        }
        Self { cells, columns, directions, ballots }
    }

    /// A seed for each point that voted for a well-supported line, those with most votes first.
    pub fn seeds(&self) -> Vec<Seed> {
        // For each point, its best cell and that cell's votes. As one number they are compared without a branch.
        let rank = |&cell: &u32| u64::from(self.cells[cell as usize]) << 32 | u64::from(cell);
        let best: Vec<_> = self
            .ballots
            .iter()
            .map(|ballot| ballot.iter().map(rank).fold(0, u64::max))
            .map(|rank| (rank as u32, (rank >> 32) as u16))
            .collect();

        // A counting sort. For each number of votes, `ends` comes to hold how many points have at least as many.
        let most = best.iter().map(|&(_, votes)| votes).fold(MIN_VOTES, u16::max);
        let mut ends = vec![0; usize::from(most) + 1];
        best.iter().for_each(|&(_, votes)| ends[usize::from(votes)] += 1);
        (0..usize::from(most)).rev().for_each(|votes| ends[votes] += ends[votes + 1]);
        let mut seeds = vec![Seed::default(); ends[usize::from(MIN_VOTES)]];
        for (point, &(cell, votes)) in best.iter().enumerate().rev().filter(|(_, best)| best.1 >= MIN_VOTES) {
            let end = &mut ends[usize::from(votes)];
            *end -= 1;
            seeds[*end] = Seed { point, votes, along: self.directions[cell as usize / self.columns] };
        }
        seeds
    }
}

/// The angle of the line along `direction`, as a fraction of a half turn. It is right to a tenth of a degree, and
/// spares a call to `atan2` for every point.
fn half_turns(direction: Point) -> f64 {
    let is_flat = direction.x.abs() >= direction.y.abs();
    let slope = if is_flat { direction.y / direction.x } else { -direction.x / direction.y };
    // The arctangent of Rajan and others, "Efficient approximations for the arctangent function" (2006).
    let arctangent = slope * (PI / 4.0 + (1.0 - slope.abs()) * (0.2447 + 0.0663 * slope.abs()));
    arctangent / PI + if is_flat { 0.0 } else { 0.5 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_angle_is_within_a_tenth_of_a_degree() {
        for degrees in (0..3600).map(|tenths| f64::from(tenths) / 10.0) {
            let error = 180.0 * half_turns(Point::from_angle(degrees.to_radians())) - degrees;
            assert!(((error + 90.0).rem_euclid(180.0) - 90.0).abs() < 0.1, "{degrees}");
        }
    }
}
