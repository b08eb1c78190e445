//! An opaque surface to paint on, measured in pixels.

use tiny_skia::{
    FillRule, FilterQuality, LineCap, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap, Rect, SpreadMode,
    Stroke, Transform,
};

use super::{Colour, Lettering};
use crate::geometry::Point;
use crate::picture::Picture;

/// A line through points on a canvas. It is closed if it ends where it starts.
pub(crate) type Trace = Vec<Point>;

#[derive(Clone)]
pub(crate) struct Canvas(Pixmap);

impl Canvas {
    /// A canvas of one colour, of at least one pixel.
    pub(crate) fn new(width: f64, height: f64, Colour([red, green, blue], _): Colour) -> Self {
        let side = |length: f64| length.ceil().max(1.0) as u32;
        let mut pixmap = Pixmap::new(side(width), side(height)).expect("answers are of a modest size");
        pixmap.data_mut().as_chunks_mut().0.fill([red, green, blue, u8::MAX]);
        Self(pixmap)
    }

    pub(crate) fn width(&self) -> f64 {
        self.0.width().into()
    }

    pub(crate) fn height(&self) -> f64 {
        self.0.height().into()
    }

    /// Every pixel's red, green and blue, row by row.
    pub(crate) fn pixels(&self) -> impl ExactSizeIterator<Item = [u8; 3]> {
        self.0.data().as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue])
    }

    /// Replaces the pixels, row by row.
    pub(crate) fn set_pixels(&mut self, pixels: impl IntoIterator<Item = [u8; 3]>) {
        for (pixel, [red, green, blue]) in self.0.data_mut().as_chunks_mut().0.iter_mut().zip(pixels) {
            *pixel = [red, green, blue, u8::MAX];
        }
    }

    pub(crate) fn to_picture(&self) -> Picture {
        let pixels = self.pixels().collect::<Vec<_>>().into_flattened();
        Picture::from_rgb(self.0.width(), self.0.height(), pixels).expect("answers are of a modest size")
    }

    /// Copies as much of `other` as fits, with its top left corner at `corner`.
    pub(crate) fn paste(&mut self, other: &Self, corner: Point) {
        let (width, other_width) = (self.0.width() as usize, other.0.width() as usize);
        let rows = self.0.pixels_mut().chunks_exact_mut(width).skip(corner.y.round() as usize);
        let left = (corner.x.round() as usize).min(width);
        let shared = other_width.min(width - left);
        for (row, source) in rows.zip(other.0.pixels().chunks_exact(other_width)) {
            row[left..][..shared].copy_from_slice(&source[..shared]);
        }
    }

    pub(crate) fn rectangle(&mut self, corner: Point, width: f64, height: f64, colour: Colour) {
        let [x, y, width, height] = [corner.x, corner.y, width, height].map(|length| length.round() as f32);
        if let Some(rectangle) = Rect::from_xywh(x, y, width, height) {
            self.0.fill_rect(
                rectangle,
                &Paint { anti_alias: false, ..paint(colour) },
                Transform::identity(),
                None,
            );
        }
    }

    /// Draws a hairline just inside the edge.
    pub(crate) fn frame(&mut self, colour: Colour) {
        let (width, height) = (self.width(), self.height());
        for edge in [0.0, 1.0] {
            self.rectangle(Point::new(0.0, edge * (height - 1.0)), width, 1.0, colour);
            self.rectangle(Point::new(edge * (width - 1.0), 0.0), 1.0, height, colour);
        }
    }

    pub(crate) fn stroke(&mut self, traces: &[Trace], width: f64, colour: Colour) {
        let stroke = Stroke {
            width: width as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        // One at a time: tiny-skia's time grows with the square of the edges that a path has in a row.
        for path in traces.iter().filter_map(path) {
            self.0.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    /// Fills those of the traces that are closed.
    pub(crate) fn fill(&mut self, traces: &[Trace], colour: Colour) {
        for path in traces.iter().filter(|trace| trace.first() == trace.last()).filter_map(path) {
            self.0.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None);
        }
    }

    /// Fills a closed trace with what `other` has in the same place.
    pub(crate) fn fill_from(&mut self, trace: &Trace, other: &Self) {
        let shader = Pattern::new(
            other.0.as_ref(),
            SpreadMode::Pad,
            FilterQuality::Nearest,
            1.0,
            Transform::identity(),
        );
        if let Some(path) = path(trace) {
            self.0.fill_path(
                &path,
                &Paint { shader, ..Paint::default() },
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    /// Draws a filled circle. Figures have thousands of corners, which paths are too slow for.
    pub(crate) fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        let span = |middle: f64, size: f64| {
            (middle - radius - 1.0).max(0.0) as i64..(middle + radius + 1.0).min(size) as i64
        };
        for y in span(centre.y, self.height()) {
            for x in span(centre.x, self.width()) {
                let from_centre = Point::new(x as f64 + 0.5, y as f64 + 0.5).distance(centre);
                self.blend(x, y, (radius + 0.5 - from_centre) as f32, colour);
            }
        }
    }

    pub(crate) fn write(&mut self, text: &str, top_left: Point, lettering: Lettering) {
        lettering.rasterise(text, top_left, |x, y, cover| self.blend(x, y, cover, lettering.colour));
    }

    pub(crate) fn write_centred(&mut self, text: &str, centre: Point, lettering: Lettering) {
        self.write(text, centre - Point::new(lettering.width(text), lettering.size) / 2.0, lettering);
    }

    fn blend(&mut self, x: i64, y: i64, cover: f32, colour: Colour) {
        let (width, height) = (i64::from(self.0.width()), i64::from(self.0.height()));
        if cover > 0.0 && (0..width).contains(&x) && (0..height).contains(&y) {
            let [below @ .., _] = &mut self.0.data_mut().as_chunks_mut::<4>().0[(y * width + x) as usize];
            *below = colour.with_opacity((f32::from(colour.1) * cover.min(1.0)) as u8).over(*below);
        }
    }
}

fn paint(Colour([red, green, blue], opacity): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

fn path(trace: &Trace) -> Option<Path> {
    let (first, rest) = trace.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x as f32, first.y as f32);
    rest.iter().for_each(|point| path.line_to(point.x as f32, point.y as f32));
    if rest.len() > 1 && rest.last() == Some(first) {
        path.close();
    }
    path.finish()
}
