//! A small 2D drawing library for the answer pictures and new puzzles: a canvas, colours, lines, shapes and text.

pub(crate) mod badge;
mod canvas;
pub(crate) mod colours;
mod layout;
pub(crate) mod palette;
pub(crate) mod pen;
mod shapes;
mod stroke;
mod text;

pub(crate) use canvas::Canvas;
pub(crate) use colours::Colour;
pub(crate) use shapes::Polyline;
pub(crate) use text::TextStyle;
