//! What every picture of ours is painted with: a canvas, colours and lettering.

pub(crate) mod badge;
mod canvas;
pub(crate) mod colours;
mod layout;
mod lettering;
pub(crate) mod palette;
pub(crate) mod pen;
mod shapes;
mod stroke;

pub(crate) use canvas::Canvas;
pub(crate) use colours::Colour;
pub(crate) use lettering::Lettering;
pub(crate) use shapes::Trace;
