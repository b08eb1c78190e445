//! From pixels to evidence: what the network says of each pixel of a canvas.

mod canvas;
mod features;
mod map;
mod network;

pub use canvas::{Canvas, View};
pub use map::Map;
pub use network::load_network;

/// A canvas, and the probability that each of its pixels is on a part of the figure.
pub struct Evidence {
    pub canvas: Canvas,
    pub lines: Map,
    pub circles: Map,
    pub corners: Map,
}

impl Evidence {
    pub fn of(canvas: Canvas) -> Self {
        let [lines, circles, corners] = network::maps(features::of(&canvas), canvas.view.mirrored);
        Self { canvas, lines, circles, corners }
    }
}
