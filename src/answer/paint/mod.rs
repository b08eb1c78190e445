//! What every answer picture is painted with: a canvas, colours and lettering.

mod canvas;
pub(crate) mod colours;
mod layout;
mod lettering;
mod shapes;

pub(crate) use canvas::Canvas;
pub(crate) use colours::Colour;
pub(crate) use lettering::Lettering;
pub(crate) use shapes::Trace;
