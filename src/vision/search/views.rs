//! The views that one look calls for next: closer, wider, blurrier, or with no wide strokes.

use crate::geometry::{Bounds, Point};
use crate::vision::circles;
use crate::vision::ink::{View, outlines};
use crate::vision::look::Look;
use crate::vision::select::Group;

/// The canvas's longer side for a usual look. Smaller loses fine figures; larger costs time.
pub const SIDE: f64 = 640.0;
/// The same for a look at something small or dense. Smaller loses dense grids; larger costs time and
/// memory.
pub const FINE_SIDE: f64 = 1500.0;
/// The widest stroke in canvas pixels, usually and among tiles. Wider takes narrow tiles and a board's
/// rim for strokes; narrower reads a bold stroke as two borders.
pub const WIDEST: (f64, f64) = (26.0, 6.0);
/// The margin around the figure in a closer look, as a share of its size. Less cuts off what the
/// first look missed; more wastes the canvas.
const MARGIN: f64 = 0.1;
/// What [`MARGIN`] gains, in canvas pixels of the wider look. Less clips bold outlines; more wastes the
/// canvas.
const LEAST_MARGIN: f64 = 8.0;
/// A closer look follows lines beyond the figure for this share of its size. Less cuts off missed rows;
/// more wastes the canvas on ruling.
const FARTHEST_REACH: f64 = 0.5;
/// The length that a closer look gives the figure's usual span at least, in canvas pixels. Less leaves
/// spans too short to judge; more costs time.
const ROOMY_PITCH: f64 = 40.0;
/// The most that [`ROOMY_PITCH`] may enlarge the picture. Less leaves dense figures cramped; more costs
/// time and shows nothing new.
const MOST_ZOOM: f64 = 1.5;
/// A line that ends this near the view's edge, in canvas pixels, runs on beyond it. Nearer misses cut
/// figures; farther costs needless looks.
const OFF_THE_VIEW: f64 = 6.0;
/// Among tiles, a stroke this many times their [`WIDEST`] is a rim. Less takes needless looks; more
/// leaves narrow rims in.
const RIM: f64 = 2.0;
/// Two outlines are brought this near, in canvas pixels, before they are blurred into one. Nearer
/// shrinks the cells too; farther needs more blur, which costs time.
const FUSED_SPACING: f64 = 4.0;
/// The smallest scale to which a look is shrunk to fuse outlines. Smaller loses the cells; larger needs
/// more blur, which costs time.
const MOST_SHRUNK: f64 = 0.3;
/// Outlines fuse at a spacing of this many standard deviations of blur, with at least this many passes.
/// More blur loses small cells; less leaves sides double.
const FUSING_BLUR: (f64, usize) = (1.8, 2);
/// A figure's own outlines lie within this many spacings of it. Less misses the outer ones; more takes
/// in its frame.
const AROUND_OUTLINES: f64 = 1.5;

/// A view half as wide again on every side, if lines of the figure run off the view but not the picture.
pub fn wider(look: &Look, limits: Bounds) -> Option<View> {
    let main = look.main()?;
    let cut = stroke_ends(look, main).filter(|&end| {
        look.canvas.bounds().depth(end) < OFF_THE_VIEW && look.limits.depth(end) > 2.0 * OFF_THE_VIEW
    });
    let region = look.view.region.grown(look.view.region.longer_side() / 2.0).within(limits);
    let side = (look.view.scale() * region.longer_side()).min(FINE_SIDE);
    (cut.count() >= 2).then_some(View { region, side, ..look.view })
}

/// A view with no wide strokes, if the figure of `look` is tiles that a wide rim has crept into.
pub fn as_tiles(look: &Look) -> Option<View> {
    let main = look.main().filter(|main| main.pieces[0].ink.is_border() && !main.is_simple_shapes())?;
    let rimmed = main.spans().into_iter().any(|s| look.selection.graph.spans[s].ink.width > RIM * WIDEST.1);
    rimmed.then_some(View { widest: WIDEST.1, ..look.view })
}

/// A view in which the two outlines of each side run together, if the sides in `look` have two.
pub fn blurrier(look: &Look) -> Option<View> {
    let strokes = look.strokes.iter().filter(|s| s.ink.strength >= look.ruling.unwrap_or(0.0));
    let spacing = outlines::spacing(strokes.clone())?;
    if let Some(around) = look.main().map(|main| main.bounds().grown(AROUND_OUTLINES * spacing)) {
        // A doubled frame says nothing of the figure in it.
        outlines::spacing(strokes.filter(|s| around.depth(s.middle()) > 0.0))?;
    }
    let shrink = (FUSED_SPACING / spacing).clamp(MOST_SHRUNK, 1.0);
    let side = shrink * look.view.scale() * look.view.region.longer_side();
    Some(View {
        side,
        smoothing: ((shrink * spacing / FUSING_BLUR.0).powi(2).round() as usize).max(FUSING_BLUR.1),
        ..look.view
    })
}

/// A view fitted to the figure `main` of `look`.
pub fn closer(look: &Look, main: &Group, limits: Bounds) -> View {
    let place = look.place_of(main);
    let ends = stroke_ends(look, main).map(|end| look.to_picture(end));
    let reach = Bounds::around(ends.chain([place.min, place.max]))
        .within(place.grown(FARTHEST_REACH * place.longer_side()));
    let ovals = circles::belonging(look, (!main.is_simple_shapes()).then(|| main.bounds()));
    let rounds = ovals
        .iter()
        .map(circles::bounds)
        .flat_map(|bounds| [bounds.min, bounds.max])
        .map(|p| look.to_picture(p));
    let reach = Bounds::around(rounds.chain([reach.min, reach.max]));
    let region =
        reach.grown(MARGIN * place.longer_side() + LEAST_MARGIN / look.canvas.placement.scale).within(limits);
    let pitch = main.pieces[0].pitch / look.canvas.placement.scale;
    let side = (ROOMY_PITCH * region.longer_side() / pitch)
        .min(FINE_SIDE)
        .min(MOST_ZOOM * region.longer_side())
        .max(SIDE);
    View { region, side: side * look.view.side.min(SIDE) / SIDE, ..look.view }
}

/// The ends of the strokes on the lines of `main`, in canvas pixels. The figure may go on where its
/// lines do, but not across the gaps to what merely lies in line.
fn stroke_ends(look: &Look, main: &Group) -> impl Iterator<Item = Point> {
    let near = main.bounds().grown(main.pieces[0].pitch);
    let lines = look.selection.graph.tracks_of(&main.spans()).into_iter().map(|t| &look.tracks[t].line);
    let strokes =
        lines.flat_map(|line| line.stretches.iter().map(|s| [s.from, s.to].map(|end| line.curve.at(end))));
    strokes.filter(move |&ends| Bounds::around(ends).meets(near)).flatten()
}
