//! A window on the puzzle: where the figure's points fall on a canvas, and what lies behind them.

use super::scene::Scene;
use crate::paint::colours::{FILL_OPACITY, GREY_INK, HALO, INK, PAPER};
use crate::paint::{Canvas, Colour, Polyline};
use crate::pixels::Pixels;
use crate::reading::Reading;
use gridcount_figure::Figure;
use gridcount_figure::count::Part;
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::stats::mean;
use gridcount_picture::Picture;

/// Room around a figure seen close up, as a share of its longer side.
pub(super) const MARGIN: f64 = 0.07;
/// The same with room for a picture's own letters.
const LETTERED: f64 = 0.15;
/// The longest leg of a side that is drawn straight, in canvas pixels.
const STRAIGHT: f64 = 48.0;
/// How far the picture is faded behind lit shapes, of 255.
const FADE: u8 = 110;
/// A picture whose mean level is below this, of 255, is faded towards black and drawn on in white.
const DARK: u64 = 100;

/// Part of a scene, at some scale.
#[derive(Clone, Copy)]
pub(super) struct Viewport<'a> {
    scene: &'a Scene,
    /// Places the figure; it may be another figure's than the scene's own.
    reading: &'a Reading,
    window: Bounds,
    scale: f64,
}

impl<'a> Viewport<'a> {
    /// Shows `window` on a canvas whose longer side is `side` pixels.
    pub fn new(scene: &'a Scene, window: Bounds, side: f64) -> Self {
        Self { scene, reading: &scene.reading, window, scale: side / window.longer_side() }
    }

    /// Shows the figure and little else.
    pub fn close_up(scene: &'a Scene, side: f64) -> Self {
        Self::around(scene, scene.bounds(), MARGIN, side)
    }

    /// Shows the figure with the letters that a picture may have around it, and the `places` in doubt.
    pub fn with_surroundings(scene: &'a Scene, places: &[Segment], side: f64) -> Self {
        let (bounds, places) = (scene.bounds(), places.iter().flat_map(|place| [place.from, place.to]));
        let margin = if scene.picture.is_some() { LETTERED } else { MARGIN };
        Self::around(scene, Bounds::around(places.chain([bounds.min, bounds.max])), margin, side)
    }

    fn around(scene: &'a Scene, bounds: Bounds, margin: f64, side: f64) -> Self {
        let margin = margin * bounds.longer_side();
        Self::new(scene, bounds.grown(if margin > 0.0 { margin } else { 1.0 }), side)
    }

    /// The same window, for drawing another figure of the picture.
    pub fn of(self, other: &'a Reading) -> Self {
        Self { reading: other, ..self }
    }

    pub fn figure(&self) -> &'a Figure {
        self.reading.figure()
    }

    /// The canvas's width and height.
    pub fn size(&self) -> Point {
        let size = self.window.size() * self.scale;
        Point::new(size.x.round().max(1.0), size.y.round().max(1.0))
    }

    /// Where a place in the scene falls on the canvas.
    pub fn show(&self, place: Point) -> Point {
        (place - self.window.min) * self.scale
    }

    /// Where a point of the figure falls on the canvas.
    pub fn locate(&self, point: Point) -> Point {
        self.show(self.reading.locate(point))
    }

    /// Roughly how far apart the figure's corners are on the canvas, which limits the width of pens.
    pub fn pitch(&self) -> f64 {
        let figure = self.figure();
        let places = figure.corners().len() + figure.dots().len() + figure.circles().len();
        let size = Bounds::around(figure.extremes().map(|point| self.locate(point))).size();
        let places = places.max(1) as f64;
        (size.x * size.y / places).sqrt().max(size.length() / places)
    }

    /// The figure's runs and circles.
    pub fn lines(&self) -> Vec<Polyline> {
        let runs = self.figure().runs().iter().map(|run| self.polyline([run.from, run.to]));
        runs.chain(self.figure().circles().iter().map(|&circle| self.polyline(circle.rim()))).collect()
    }

    pub fn outline(&self, parts: &[Part]) -> Vec<Polyline> {
        parts.iter().map(|part| self.polyline(part.polyline())).collect()
    }

    /// Follows straight lines between points of the figure, which a bent page shows as curves.
    fn polyline(&self, points: impl IntoIterator<Item = Point>) -> Polyline {
        let (mut polyline, mut last) = (Polyline::new(), None::<Point>);
        for point in points {
            let end = self.locate(point);
            if let (Some(from), Some(start), Some(_)) =
                (last.replace(point), polyline.last(), &self.scene.picture)
            {
                let legs = (start.distance(end) / STRAIGHT).ceil().min(self.size().length()) as u32;
                polyline.extend(
                    (1..legs).map(|leg| self.locate(from.towards(point, f64::from(leg) / f64::from(legs)))),
                );
            }
            polyline.push(end);
        }
        polyline
    }

    /// The picture as it is, or blank paper.
    pub fn backdrop(&self) -> Canvas {
        let Scene { picture: Some(picture), reading, .. } = self.scene else { return self.blank() };
        // Scaling would blend in the pixels just outside a crop.
        let fringe = if reading.visible_bounds == picture.bounds() { 0.0 } else { 1.0 + 1.0 / self.scale };
        let seen = self.window.within(reading.visible_bounds.grown(-fringe));
        if seen.area() == 0.0 {
            return self.blank();
        }
        let part = resized(picture, seen, self.scale);
        if seen == self.window {
            return part;
        }
        let mut canvas = self.blank();
        canvas.paste(&part, self.show(seen.min));
        canvas
    }

    /// The figure in grey on blank paper.
    pub fn diagram(&self) -> Canvas {
        let mut canvas = self.blank();
        self.draw_figure(&mut canvas, GREY_INK);
        canvas
    }

    /// The faded picture with the figure redrawn, so that it is legible at any size: ready for [`Viewport::light`].
    pub fn stage(&self) -> Canvas {
        let mut canvas = self.backdrop();
        if self.has_dark_ink(&canvas) {
            canvas.brighten();
        }
        let levels: u64 = canvas.pixels().as_flattened().iter().copied().map(u64::from).sum();
        let (ground, ink) =
            if levels < DARK * 3 * canvas.pixels().len() as u64 { (INK, PAPER) } else { (PAPER, INK) };
        canvas.rectangle(Point::default(), canvas.width(), canvas.height(), ground.with_opacity(FADE));
        self.draw_figure(&mut canvas, ink.with_opacity(200));
        canvas
    }

    /// Whether the figure's lines are darker than the rest of its `backdrop`, as on paper in any light.
    pub fn has_dark_ink(&self, backdrop: &Canvas) -> bool {
        let level = |pixel: &[u8; 3]| f64::from(pixel[1]);
        let at = |p: Point| {
            backdrop.pixels().get(p.y as usize * backdrop.width() as usize + p.x as usize).map(level)
        };
        let on_lines =
            self.lines().concat().into_iter().chain(self.figure().dots().iter().map(|&dot| self.locate(dot)));
        self.scene.picture.is_some()
            && mean(on_lines.filter_map(at)) < mean(backdrop.pixels().iter().map(level))
    }

    /// Lights up one shape, or some lines.
    pub fn light(&self, canvas: &mut Canvas, parts: &[Part], colour: Colour) {
        let (polylines, pen) = (self.outline(parts), (self.size().length() / 65.0).clamp(2.4, 6.0));
        canvas.stroke(&polylines, pen * 1.5, HALO);
        canvas.fill(&polylines, colour.with_opacity(FILL_OPACITY));
        canvas.stroke(&polylines, pen, colour);
    }

    fn draw_figure(&self, canvas: &mut Canvas, ink: Colour) {
        let (pitch, diagonal) = (self.pitch(), self.size().length());
        canvas.stroke(&self.lines(), (diagonal / 400.0).max(1.0).min(pitch / 4.0), ink);
        for &dot in self.figure().dots() {
            canvas.disc(self.locate(dot), (diagonal / 110.0).max(2.2).min(pitch / 3.0), ink);
        }
    }

    fn blank(&self) -> Canvas {
        Canvas::new(self.size().x, self.size().y, PAPER)
    }
}

/// The part of a picture within `window`, scaled.
pub(super) fn resized(picture: &Picture, window: Bounds, scale: f64) -> Canvas {
    let size = window.size() * scale;
    let blank = || Canvas::new(size.x.round(), size.y.round(), PAPER);
    picture.scaled_for_display(window, scale).map_or_else(blank, |part| Canvas::from(part.into_owned()))
}
