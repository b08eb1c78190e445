//! A figure as it lies in the picture: which corners are on which straight runs, before any tidying.

use gridcount_figure::geometry::Point;

/// The precision of a ruled drawing, whose maker still placed things by eye; of a photo; and of a careless hand.
pub const RULED: f64 = 0.035;
pub const PHOTOGRAPHED: f64 = 0.08;
pub const CARELESS: f64 = 0.13;
/// A run within this many radians of level or upright was drawn so, and not photographed.
const LEVEL: f64 = 0.005;

/// Corners in picture pixels, and the runs through them.
#[derive(Clone, Debug)]
pub struct Draft {
    pub corners: Vec<Point>,
    /// The corners of each run, in order; at least two.
    pub runs: Vec<Vec<usize>>,
    /// The scale of errors in the corners: a pixel of the canvas or of the picture, whichever is larger.
    pub pixel: f64,
    /// The share of a side by which a length may be out, and the radians by which an angle may. It is measured, and
    /// every tolerance is a multiple of it.
    pub precision: f64,
}

impl Draft {
    /// Loosens the precision to that of a photo, whose page and lens are never quite true.
    pub fn allow_for_a_camera(&mut self) {
        self.precision = self.precision.max(PHOTOGRAPHED);
    }

    pub fn is_rough(&self) -> bool {
        self.precision > RULED.midpoint(PHOTOGRAPHED)
    }

    /// Whether few of its runs are level or upright, or many only nearly. That speaks for a camera.
    pub fn is_askew(&self) -> bool {
        let ways = self.runs.iter().map(|run| self.corners[run[run.len() - 1]] - self.corners[run[0]]);
        let within = |angle: f64| {
            ways.clone().filter(|way| way.x.abs().min(way.y.abs()) < angle * way.length()).count()
        };
        within(LEVEL) < 2 || 3 * within(LEVEL) < 2 * within(2.0 * RULED)
    }

    /// For each corner, the runs through it.
    pub fn runs_by_corner(&self) -> Vec<Vec<usize>> {
        let mut through = vec![Vec::new(); self.corners.len()];
        for (index, run) in self.runs.iter().enumerate() {
            run.iter().for_each(|&c| through[c].push(index));
        }
        through
    }
}
