//! Reads a picture of a "how many squares?" puzzle and counts its shapes.

mod geometry;
mod picture;

pub use geometry::{Circle, Point, Segment};
pub use picture::{MAKERS_MARK, Picture, PictureError};
