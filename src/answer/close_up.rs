//! Draws the place of a doubt enlarged, with none of our lines over it, so that the user can judge it.

use super::Concern;
use super::input::AnswerInput;
use super::viewport::Viewport;
use crate::paint::Canvas;
use crate::paint::colours::{DOUBT, HALO, LIGHT_GREY};
use gridcount_figure::geometry::{Bounds, Point};

/// The margin around the place, as a share of the figure's size. A higher value enlarges it less; a lower one hides
/// where it is in the figure.
const SURROUNDINGS: f64 = 0.13;
/// The size of the corner brackets that mark the place, as a share of the close-up's side.
const BRACKET: f64 = 0.07;

/// Draws a close-up that is `side` pixels wide. Returns `None` for a doubt about the whole figure.
pub(super) fn draw(input: &AnswerInput, concern: &Concern, side: f64) -> Option<Canvas> {
    concern.place_text.as_ref()?;
    let place = concern.bounds();
    let reach = 0.65 * place.longer_side() + SURROUNDINGS * input.bounds().longer_side();
    let viewport = Viewport::new(input, Bounds::around([place.centre()]).grown(reach), side);
    let mut canvas = if input.picture.is_some() { viewport.backdrop() } else { viewport.diagram() };

    let (arm, centre) = (BRACKET * side, viewport.to_canvas(place.centre()));
    let half = viewport.to_canvas(place.max) - centre + Point::new(arm, arm) * 1.3;
    let brackets = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
        let corner = centre + Point::new(x * half.x, y * half.y);
        vec![corner - Point::new(0.7 * x * arm, 0.0), corner, corner - Point::new(0.0, 0.7 * y * arm)]
    });
    canvas.stroke(&brackets, 5.0, HALO);
    canvas.stroke(&brackets, 2.5, DOUBT);
    canvas.frame(LIGHT_GREY);
    Some(canvas)
}
