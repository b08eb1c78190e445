//! From pixels to strokes.

mod canvas;
mod colour;
mod edge_map;
pub mod edges;
pub mod hough;
pub mod marks;
pub mod outlines;
pub mod ovals;
mod pixel_map;
mod pixels;
pub mod strokes;
mod sweep;

pub use canvas::{Canvas, Placement, View};
pub use colour::Colour;
pub use ovals::Oval;
pub use strokes::{Ink, Stroke};
