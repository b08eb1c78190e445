//! Draws a badge: a number on a coloured disc, which links a mark on the picture to its entry in the legend.

use super::colours::PAPER;
use super::{Canvas, Colour, TextStyle};
use gridcount_figure::geometry::Point;

/// The radius of a badge, in pixels.
pub(crate) const BADGE_RADIUS_PX: f64 = 11.0;

/// Draws a badge, and shrinks its `number` if that is too wide for the disc.
pub(crate) fn draw_badge(canvas: &mut Canvas, centre: Point, number: impl ToString, colour: Colour) {
    canvas.disc(centre, BADGE_RADIUS_PX + 1.5, PAPER);
    canvas.disc(centre, BADGE_RADIUS_PX, colour);
    let number = number.to_string();
    canvas.write_centred(
        &number,
        centre,
        TextStyle::bold(16.0, PAPER).shrunk_to_fit(&number, 1.6 * BADGE_RADIUS_PX),
    );
}
