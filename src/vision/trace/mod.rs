//! From the maps to geometry: marks, Hough votes, strokes, and from those lines, corners and ovals.

pub mod arcs;
mod corners;
mod graph;
pub mod hough;
pub mod lines;
pub mod marks;
pub mod ovals;
mod pixel_map;
pub mod strokes;

pub use graph::Graph;
pub use lines::Line;
pub use ovals::Oval;
