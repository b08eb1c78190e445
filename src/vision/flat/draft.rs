//! A figure as it lies in the picture: which corners are on which straight runs, before any tidying.

use crate::geometry::Point;

/// Corners in picture pixels, and the runs through them.
#[derive(Clone, Debug)]
pub struct Draft {
    pub corners: Vec<Point>,
    /// The corners of each run, in order; at least two.
    pub runs: Vec<Vec<usize>>,
    /// The scale of errors in the corners: a pixel of the canvas or of the picture, whichever is larger.
    pub pixel: f64,
    /// 0 if it was ruled, 1 if a camera or a steady hand kept its lengths and angles only roughly, and up to 2 for a
    /// careless hand.
    pub roughness: f64,
    /// Whether anything but its shape speaks for a camera. Without that, a lone trapezoid is a trapezoid.
    pub may_be_askew: bool,
}

/// At a roughness of 0, and of 1.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub ruled: f64,
    pub rough: f64,
}

impl Draft {
    /// The tolerance at this draft's roughness.
    pub fn allow(&self, Tolerance { ruled, rough }: Tolerance) -> f64 {
        ruled + (rough - ruled) * self.roughness
    }

    pub fn is_rough(&self) -> bool {
        self.roughness > 0.5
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
