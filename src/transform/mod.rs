//! Maps of the plane, which take points between a flat figure and a photo of it.

mod homography;
mod warp;

pub use homography::Homography;
pub use warp::Warp;
