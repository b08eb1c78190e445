//! A viewport maps a part of the picture onto a canvas, and draws the picture and the figure there.

use super::input::AnswerInput;
use crate::paint::colours::{FILL_OPACITY, GREY_INK, HALO, INK, PAPER};
use crate::paint::{Canvas, Colour, Polyline};
use crate::pixels::Pixels;
use crate::reading::Reading;
use gridcount_figure::Figure;
use gridcount_figure::count::Part;
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::stats::mean;
use gridcount_picture::Picture;

/// The margin around a figure that is shown close up, as a share of its longer side.
pub(super) const MARGIN: f64 = 0.07;
/// The margin around a figure in a picture, as a share of its longer side. A higher value shows the figure smaller; a
/// lower one cuts off the letters at its corners.
const MARGIN_FOR_LETTERS: f64 = 0.15;
/// Longest part of a line that is drawn straight, in canvas pixels. A higher value strays from the lines on a bent
/// page; a lower one is slower.
const MAX_STRAIGHT_PX: f64 = 48.0;
/// The opacity of the veil that fades the picture behind highlighted shapes, out of 255.
const FADE_OPACITY: u8 = 110;
/// A picture whose mean level is below this, out of 255, is faded towards black and drawn on in white. A higher value
/// darkens dim photos of paper; a lower one turns a blackboard grey.
const MIN_LIGHT_LEVEL: u64 = 100;

/// A window on the picture, with the scale at which it is drawn.
#[derive(Clone, Copy)]
pub(super) struct Viewport<'a> {
    input: &'a AnswerInput,
    /// The figure to draw. It may be one of the picture's other figures.
    reading: &'a Reading,
    window: Bounds,
    scale: f64,
}

impl<'a> Viewport<'a> {
    /// Shows `window` on a canvas whose longer side is `side` pixels.
    pub fn new(input: &'a AnswerInput, window: Bounds, side: f64) -> Self {
        Self { input, reading: &input.reading, window, scale: side / window.longer_side() }
    }

    /// Shows the figure and little else.
    pub fn close_up(input: &'a AnswerInput, side: f64) -> Self {
        Self::around(input, input.bounds(), MARGIN, side)
    }

    /// Shows the figure with the letters that a picture may have around it, and the `places` in doubt.
    pub fn with_surroundings(input: &'a AnswerInput, places: &[Segment], side: f64) -> Self {
        let (bounds, places) = (input.bounds(), places.iter().flat_map(|place| [place.from, place.to]));
        let margin = if input.picture.is_some() { MARGIN_FOR_LETTERS } else { MARGIN };
        Self::around(input, Bounds::around(places.chain([bounds.min, bounds.max])), margin, side)
    }

    fn around(input: &'a AnswerInput, bounds: Bounds, margin: f64, side: f64) -> Self {
        let margin = margin * bounds.longer_side();
        Self::new(input, bounds.grown(if margin > 0.0 { margin } else { 1.0 }), side)
    }

    /// The same window, for drawing another figure of the picture.
    pub fn for_figure(self, other: &'a Reading) -> Self {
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

    /// Maps a place in the picture to the canvas.
    pub fn to_canvas(self, place: Point) -> Point {
        (place - self.window.min) * self.scale
    }

    /// Maps a point of the figure to the canvas.
    pub fn locate(&self, point: Point) -> Point {
        self.to_canvas(self.reading.locate(point))
    }

    /// Roughly how far apart the figure's corners are on the canvas, in pixels. It limits the width of lines.
    pub fn corner_spacing(&self) -> f64 {
        let figure = self.figure();
        let places = figure.corners().len() + figure.dots().len() + figure.circles().len();
        let size = Bounds::around(figure.extreme_points().map(|point| self.locate(point))).size();
        let places = places.max(1) as f64;
        (size.x * size.y / places).sqrt().max(size.length() / places)
    }

    /// The figure's runs and circles.
    pub fn lines(&self) -> Vec<Polyline> {
        let runs = self.figure().runs().iter().map(|run| self.polyline([run.from, run.to]));
        runs.chain(self.figure().circles().iter().map(|&circle| self.polyline(circle.polygon_points())))
            .collect()
    }

    pub fn outline(&self, parts: &[Part]) -> Vec<Polyline> {
        parts.iter().map(|part| self.polyline(part.polyline())).collect()
    }

    /// Follows straight lines between points of the figure, which a bent page shows as curves.
    fn polyline(&self, points: impl IntoIterator<Item = Point>) -> Polyline {
        let (mut polyline, mut last) = (Polyline::new(), None::<Point>);
        for point in points {
            let end = self.locate(point);
            if let Some(from) = last.replace(point)
                && let Some(start) = polyline.last()
                && self.input.picture.is_some()
            {
                let legs = (start.distance(end) / MAX_STRAIGHT_PX).ceil().min(self.size().length()) as u32;
                polyline.extend(
                    (1..legs).map(|leg| self.locate(from.towards(point, f64::from(leg) / f64::from(legs)))),
                );
            }
            polyline.push(end);
        }
        polyline
    }

    /// Draws the picture as it is, or blank paper for a figure file.
    pub fn backdrop(&self) -> Canvas {
        let AnswerInput { picture: Some(picture), reading, .. } = self.input else { return self.blank() };
        // Scaling would blend in the pixels just outside a crop.
        let crop_edge = if reading.visible_bounds == picture.bounds() { 0.0 } else { 1.0 + 1.0 / self.scale };
        let seen = self.window.intersection(reading.visible_bounds.grown(-crop_edge));
        if seen.area() == 0.0 {
            return self.blank();
        }
        let part = resized(picture, seen, self.scale);
        if seen == self.window {
            return part;
        }
        let mut canvas = self.blank();
        canvas.paste(&part, self.to_canvas(seen.min));
        canvas
    }

    /// Draws the figure in grey on blank paper.
    pub fn diagram(&self) -> Canvas {
        let mut canvas = self.blank();
        self.draw_figure(&mut canvas, GREY_INK);
        canvas
    }

    /// Draws the picture faded, with the figure redrawn so that it is legible at any size. Shapes are
    /// [highlighted](Viewport::highlight) on this.
    pub fn faded_backdrop(&self) -> Canvas {
        let mut canvas = self.backdrop();
        if self.has_dark_ink(&canvas) {
            canvas.brighten();
        }
        let levels: u64 = canvas.pixels().as_flattened().iter().copied().map(u64::from).sum();
        let (ground, ink) = if levels < MIN_LIGHT_LEVEL * 3 * canvas.pixels().len() as u64 {
            (INK, PAPER)
        } else {
            (PAPER, INK)
        };
        canvas.rectangle(
            Point::default(),
            canvas.width(),
            canvas.height(),
            ground.with_opacity(FADE_OPACITY),
        );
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
        self.input.picture.is_some()
            && mean(on_lines.filter_map(at)) < mean(backdrop.pixels().iter().map(level))
    }

    /// Highlights one shape, or some lines.
    pub fn highlight(&self, canvas: &mut Canvas, parts: &[Part], colour: Colour) {
        let (polylines, pen) = (self.outline(parts), (self.size().length() / 65.0).clamp(2.4, 6.0));
        canvas.stroke(&polylines, pen * 1.5, HALO);
        canvas.fill(&polylines, colour.with_opacity(FILL_OPACITY));
        canvas.stroke(&polylines, pen, colour);
    }

    fn draw_figure(&self, canvas: &mut Canvas, ink: Colour) {
        let (corner_spacing, diagonal) = (self.corner_spacing(), self.size().length());
        canvas.stroke(&self.lines(), (diagonal / 400.0).max(1.0).min(corner_spacing / 4.0), ink);
        for &dot in self.figure().dots() {
            canvas.disc(self.locate(dot), (diagonal / 110.0).max(2.2).min(corner_spacing / 3.0), ink);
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
