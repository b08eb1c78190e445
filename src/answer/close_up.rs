//! The place of a doubt, enlarged and bare, so that the reader can judge it.

use super::Concern;
use super::scene::Scene;
use super::viewport::Viewport;
use crate::paint::Canvas;
use crate::paint::colours::{DOUBT, HALO, LIGHT_GREY};
use gridcount_figure::geometry::{Bounds, Point};

/// What is seen around the place, as a share of the figure's size.
const SURROUNDINGS: f64 = 0.13;
/// The arms of the brackets that mark it, and their distance from it, as a share of the side.
const BRACKET: f64 = 0.07;

/// None if the doubt has no place.
pub(super) fn draw(scene: &Scene, concern: &Concern, side: f64) -> Option<Canvas> {
    concern.place_text.as_ref()?;
    let place = concern.bounds();
    let reach = 0.65 * place.longer_side() + SURROUNDINGS * scene.bounds().longer_side();
    let viewport = Viewport::new(scene, Bounds::around([place.centre()]).grown(reach), side);
    let mut canvas = if scene.picture.is_some() { viewport.backdrop() } else { viewport.diagram() };

    let (arm, centre) = (BRACKET * side, viewport.show(place.centre()));
    let half = viewport.show(place.max) - centre + Point::new(arm, arm) * 1.3;
    let brackets = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
        let corner = centre + Point::new(x * half.x, y * half.y);
        vec![corner - Point::new(0.7 * x * arm, 0.0), corner, corner - Point::new(0.0, 0.7 * y * arm)]
    });
    canvas.stroke(&brackets, 5.0, HALO);
    canvas.stroke(&brackets, 2.5, DOUBT);
    canvas.frame(LIGHT_GREY);
    Some(canvas)
}
