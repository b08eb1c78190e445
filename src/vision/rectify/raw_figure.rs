//! A figure as it was measured in the picture: its corners, and which straight runs pass through them. It is the
//! input of rectification, and carries the tolerance that all of that uses.

use gridcount_figure::geometry::Point;

/// Relative tolerance of a ruled drawing, whose maker still placed things by eye. No figure has less. A higher
/// value makes squares of near-squares that are meant; a lower one loses squares that were laid out by eye.
pub const RULED_TOLERANCE: f64 = 0.035;
/// Smallest relative tolerance of a photo. A higher value makes squares of photographed rectangles; a lower one
/// loses squares to a bent page or lens distortion.
pub const PHOTO_TOLERANCE: f64 = 0.08;
/// Relative tolerance of a careless sketch. No figure has more. A higher value makes squares of sketched
/// rectangles; a lower one loses sketched squares.
pub const MAX_TOLERANCE: f64 = 0.13;
/// Largest angle from horizontal or vertical, in radians, of a run that was drawn so and not photographed. A higher
/// value takes a careful photo for a drawing; a lower one takes a drawing for a photo.
const MAX_AXIS_ALIGNED_ANGLE: f64 = 0.005;

/// Corners in picture pixels, and the runs through them.
#[derive(Clone, Debug)]
pub struct RawFigure {
    pub corners: Vec<Point>,
    /// The corners of each run, in order; at least two.
    pub runs: Vec<Vec<usize>>,
    /// The scale of errors in the corners: a pixel of the canvas or of the picture, whichever is larger.
    pub pixel: f64,
    /// The fraction of a side by which a length may be wrong, and the radians by which an angle may. It is measured
    /// from the drawing, and the tolerances for straight, parallel, square and equal are multiples of it.
    pub relative_tolerance: f64,
    /// What stands in for that in the angles of freehand boxes, which are rougher than their lengths. It is 0 for any
    /// other figure.
    pub box_tolerance: f64,
}

impl RawFigure {
    /// Loosens the tolerance to that of a photo, whose page and lens are never quite true.
    pub fn loosen_for_photo(&mut self) {
        self.relative_tolerance = self.relative_tolerance.max(PHOTO_TOLERANCE);
    }

    /// The radians by which an angle may be wrong.
    pub fn angle_tolerance(&self) -> f64 {
        self.relative_tolerance.max(self.box_tolerance)
    }

    /// Whether its tolerance is nearer to a photo's or a sketch's than to a ruled drawing's.
    pub fn is_rough(&self) -> bool {
        self.relative_tolerance > RULED_TOLERANCE.midpoint(PHOTO_TOLERANCE)
    }

    /// Whether few of its runs are horizontal or vertical, or many are only nearly so. That suggests a camera.
    pub fn is_askew(&self) -> bool {
        let directions = self.runs.iter().map(|run| self.corners[run[run.len() - 1]] - self.corners[run[0]]);
        let within = |angle: f64| {
            directions
                .clone()
                .filter(|direction| direction.x.abs().min(direction.y.abs()) < angle * direction.length())
                .count()
        };
        within(MAX_AXIS_ALIGNED_ANGLE) < 2
            || 3 * within(MAX_AXIS_ALIGNED_ANGLE) < 2 * within(2.0 * RULED_TOLERANCE)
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
