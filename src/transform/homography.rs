//! Homographies: the perspective transforms between a flat page and a photo of it.

use nalgebra::{Matrix3, Vector3};

use gridcount_figure::geometry::Point;

/// A projective map of the plane.
#[derive(Clone, Copy, Debug)]
pub struct Homography(pub Matrix3<f64>);

impl Homography {
    pub fn identity() -> Self {
        Self(Matrix3::identity())
    }

    pub fn apply(&self, p: Point) -> Point {
        let q = self.0 * Vector3::new(p.x, p.y, 1.0);
        Point::new(q.x, q.y) / q.z
    }

    /// Returns the inverse transform, or the identity if there is none.
    pub fn inverse(&self) -> Self {
        Self(self.0.try_inverse().unwrap_or_else(Matrix3::identity))
    }
}
