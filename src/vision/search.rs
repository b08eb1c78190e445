//! Choosing where and how closely to look. The first look takes in everything; what it finds, or
//! fails to find, decides the next.

use image::RgbImage;

use super::bounds::Bounds;
use super::ink::{View, outlines};
use super::look::Look;

/// The canvas's longer side for a usual look. Smaller loses fine figures; larger costs time.
const SIDE: f64 = 640.0;
/// The same for a look at something small or dense.
const FINE_SIDE: f64 = 1500.0;
/// A second look is taken if it would enlarge the figure this many times. Less costs time; more
/// reads small figures too coarsely.
const WORTH_A_LOOK: f64 = 1.45;
/// The margin around the figure in a closer look, as a share of its size. Less cuts off what the
/// first look missed; more wastes the canvas.
const MARGIN: f64 = 0.1;
/// The length that a closer look gives the figure's usual span at least, in canvas pixels.
const ROOMY_PITCH: f64 = 40.0;
/// Two outlines are brought this near, in canvas pixels, before they are blurred into one. Nearer
/// shrinks the cells too; farther needs more blur, which costs time.
const FUSED_SPACING: f64 = 4.0;

/// The looks that were taken, and which of them reads the figure best.
pub struct Search {
    pub looks: Vec<Look>,
    pub best: Option<usize>,
}

pub fn search(picture: &RgbImage, limits: Bounds) -> Search {
    let mut search = Search { looks: Vec::new(), best: None };
    let whole = View { region: limits, side: SIDE, smoothing: 1 };
    let views = [whole, View { side: SIDE / 2.0, smoothing: 3, ..whole }, View { side: FINE_SIDE, ..whole }];
    for view in views {
        if view.side > SIDE && limits.longer_side() < WORTH_A_LOOK * SIDE {
            continue;
        }
        search.try_view(picture, view, limits);
        if search.best.is_some() {
            break;
        }
    }
    if let Some(view) = search.best.and_then(|best| closer(&search.looks[best], limits)) {
        search.try_view(picture, view, limits);
    }
    if let Some(view) = search.looks.get(search.best.unwrap_or(0)).and_then(blurrier) {
        search.try_view(picture, view, limits);
    }
    search
}

impl Search {
    fn try_view(&mut self, picture: &RgbImage, view: View, limits: Bounds) {
        trace!("view {view:?}");
        let Some(look) = Look::take(picture, view, limits) else { return };
        trace!(" photo {} noise {} ruled {} {:?} marks {} strokes {} tracks {}", look.canvas.photo, look.edges.noise, look.ruled, look.selection.joinery.joints, look.marks.items.len(), look.strokes.len(), look.tracks.len());
        for g in &look.selection.groups { let p = &g.pieces[0]; trace!("  group n {} cells {} size {:.0} pitch {:.0} loose {:.2} merit {:.0} w {:.1} s {:.1}", g.pieces.len(), p.cells, p.size(), p.pitch, g.loose, g.merit, p.ink.width, p.ink.strength); }
        if look.main().is_some() {
            self.best = Some(self.looks.len());
        }
        self.looks.push(look);
    }
}

/// A view in which the two outlines of each side run together, if the sides in `look` have two.
fn blurrier(look: &Look) -> Option<View> {
    let spacing = outlines::spacing(&look.strokes).filter(|_| look.view.smoothing == 1)?;
    let shrink = (FUSED_SPACING / spacing).clamp(0.3, 1.0);
    let side = shrink * look.view.scale() * look.view.region.longer_side();
    Some(View { side, smoothing: ((shrink * spacing / 1.8).powi(2).round() as usize).max(2), ..look.view })
}

/// A view fitted to the figure that `look` found, if that would show it much better.
fn closer(look: &Look, limits: Bounds) -> Option<View> {
    let main = look.main()?;
    let place = look.place_of(main);
    let tracks = look.selection.graph.tracks_of(&main.spans()).into_iter().map(|t| &look.tracks[t]);
    let ends = tracks.flat_map(|track| track.line.extent.map(|end| look.to_picture(track.line.curve.at(end))));
    let reach = Bounds::around(ends.chain([place.min, place.max])).within(place.grown(0.5 * place.longer_side()));
    let region = reach.grown(MARGIN * place.longer_side() + 8.0 / look.canvas.placement.scale).within(limits);
    let pitch = main.pieces[0].pitch / look.canvas.placement.scale;
    let side = (ROOMY_PITCH * region.longer_side() / pitch).min(FINE_SIDE).min(1.5 * region.longer_side()).max(SIDE);
    let view = View { region, side: side * look.view.side.min(SIDE) / SIDE, ..look.view };
    (view.scale() > WORTH_A_LOOK * look.canvas.placement.scale).then_some(view)
}
