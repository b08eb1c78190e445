//! Reads a picture of a "how many squares?" puzzle and counts its shapes.

mod geometry;

pub use geometry::{Circle, Point, Segment};
