//! What every answer picture is painted with: a canvas, colours and lettering.

mod canvas;
pub(crate) mod colours;
mod layout;
mod lettering;

pub(crate) use canvas::{Canvas, Trace};
pub(crate) use colours::Colour;
pub(crate) use lettering::Lettering;
