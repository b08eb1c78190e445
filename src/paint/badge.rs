//! A number on a disc, which ties a mark on the picture to its entry in the legend.

use super::colours::PAPER;
use super::{Canvas, Colour, Lettering};
use gridcount_figure::geometry::Point;

/// Its radius, in pixels.
pub(crate) const BADGE: f64 = 11.0;

pub(crate) fn badge(canvas: &mut Canvas, centre: Point, number: impl ToString, colour: Colour) {
    canvas.disc(centre, BADGE + 1.5, PAPER);
    canvas.disc(centre, BADGE, colour);
    let number = number.to_string();
    canvas.write_centred(&number, centre, Lettering::bold(16.0, PAPER).fitting(&number, 1.6 * BADGE));
}
