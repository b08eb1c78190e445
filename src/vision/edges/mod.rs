//! The classical detector: finds straight lines in the picture's own pixels, without the network.
//!
//! ```text
//! gradient   pixels       -> edge points along each row and column, in colour
//! pairing    edge points  -> centre-line points, one for the two edges of a stroke
//! segments   those points -> straight segments, seeded by a Hough transform
//! rings      segments     -> the rings or discs that they end on
//! ```
//!
//! It finds any crisp line, but cannot tell a side from a letter or a frame; `classify` decides that. It works on a
//! copy of the picture that may be scaled down, whose pixels are called *detector pixels*.

mod gradient;
mod pairing;
mod rings;
mod segments;

use std::sync::Arc;

use image::RgbImage;

use super::ReadContext;
use super::heatmaps::Canvas;
use crate::pixels::Pixels;
use gridcount_figure::geometry::{Point, Segment, polygon};
use gridcount_figure::stats::{SortByNumber, median};
use gridcount_picture::Picture;
pub use rings::{Rings, Spoke};

/// Largest area at which a drawing is searched, in pixels. A higher value costs time; a lower one loses hairlines
/// in a large screenshot.
const MAX_DRAWING_PIXELS: f64 = 2e6;
/// Largest area at which a photo is searched, in pixels. A higher value costs time, and finds mostly grain; a lower
/// one loses thin lines.
const MAX_PHOTO_PIXELS: f64 = 1.8e5;
/// Width of the widest stroke, as a fraction of the picture's longer side. A higher value reads a narrow tile as a
/// stroke; a lower one reads a bold stroke as two borders.
const MAX_STROKE_FRACTION: f64 = 0.035;
/// Floor on the widest stroke's width, in detector pixels, which applies to small pictures. A higher value pairs
/// the edges of neighbouring lines; a lower one reads a stroke as two borders.
const MIN_STROKE_LIMIT_PX: f64 = 7.0;
/// Largest number of lines that are kept, the longest first. A higher value costs time; a lower one drops lines of
/// a large grid: one of 200 by 200 has 402.
const MAX_LINES: usize = 600;
/// Smallest number of dashes in a dashed line. A higher value misses short dashed lines; a lower one takes a side
/// that is broken on purpose for one.
const MIN_DASHES: usize = 5;
/// Longest gap between dashes, as a multiple of the line's median gap. A higher value bridges a missing side; a
/// lower one breaks a line of uneven dashes.
const MAX_DASH_GAP_RATIO: f64 = 1.5;
/// Rough number of points from which a median contrast or width is taken. A higher value costs time; a lower one
/// gives a noisier median.
const MEDIAN_SAMPLES: usize = 16;

/// What was measured at one point of an [`EdgeLine`].
#[derive(Clone, Copy, Debug)]
struct Sample {
    /// Its position, as a fraction of the line's length.
    fraction: f32,
    /// In levels out of 255.
    contrast: f32,
    /// In detector pixels; 0 on a border.
    width: f32,
}

/// A straight stroke, row of dashes, or border between two colours.
#[derive(Clone, Debug)]
pub struct EdgeLine {
    pub segment: Segment,
    /// The unbroken parts, each from start to end as fractions of `segment`.
    pub intervals: Vec<[f64; 2]>,
    /// The median width of its ink; 0 for a border.
    pub width: f64,
    /// How much that width varies, as a fraction of itself. Lettering varies most.
    pub width_spread: f64,
    /// The fraction of its points that are on a border, and not on a stroke.
    pub border_fraction: f64,
    /// Its points, from end to end.
    samples: Arc<[Sample]>,
    /// The size of one detector pixel.
    pixel: f64,
    /// The root mean square distance of its points from `segment`.
    pub scatter: f64,
    /// The change of direction from its first half to its second, in radians. It is large for a piece of a curve.
    pub turn: f64,
    /// The number of other edge points close beside it, for each of its own.
    pub clutter: f64,
}

impl EdgeLine {
    /// Applies `map`, a change of coordinates that scales lengths by `zoom`.
    fn mapped(&self, zoom: f64, map: impl Fn(Point) -> Point) -> Self {
        Self {
            segment: Segment::new(map(self.segment.from), map(self.segment.to)),
            width: self.width * zoom,
            scatter: self.scatter * zoom,
            pixel: self.pixel * zoom,
            ..self.clone()
        }
    }

    /// The median contrast between two fractions of the line's length. It can vary along a line: a bold side may
    /// continue as the paper's pale ruling.
    pub fn contrast(&self, fractions: [f64; 2]) -> f64 {
        self.median_between(fractions, |sample| sample.contrast)
    }

    /// The median width between two fractions of the line's length. A part of a fine line may be drawn over in bold.
    pub fn width_between(&self, fractions: [f64; 2]) -> f64 {
        self.median_between(fractions, |sample| sample.width) * self.pixel
    }

    fn median_between(&self, fractions: [f64; 2], value: impl Fn(&Sample) -> f32) -> f64 {
        let [from, to] = fractions
            .map(|fraction| self.samples.partition_point(|sample| f64::from(sample.fraction) < fraction));
        let within = &self.samples[from.saturating_sub(1)..self.samples.len().min(to + 1)];
        median(within.iter().step_by(1 + within.len() / MEDIAN_SAMPLES).map(value)).into()
    }

    /// The gaps between dashes, as fractions of `segment`. It is empty unless the line is dashed, and omits
    /// unusually long gaps.
    pub fn dash_gaps(&self) -> impl Iterator<Item = [f64; 2]> {
        let gaps = self.intervals.windows(2).map(|pair| [pair[0][1], pair[1][0]]);
        let longest = MAX_DASH_GAP_RATIO * median(gaps.clone().map(|[from, to]| to - from));
        gaps.filter(move |[from, to]| self.intervals.len() >= MIN_DASHES && to - from < longest)
    }

    /// The part of the line between two fractions of its length.
    pub fn part(&self, fractions: [f64; 2]) -> Segment {
        let [from, to] = fractions.map(|fraction| self.segment.from.towards(self.segment.to, fraction));
        Segment::new(from, to)
    }
}

/// All the straight lines of a picture, the longest first.
#[derive(Clone, Default)]
pub struct Edges {
    pub lines: Vec<EdgeLine>,
    pub rings: Rings,
    /// The size of one detector pixel, in the unit of the lines.
    pub pixel: f64,
    /// The sides of the region that was searched. A line that lies on one of them has no edge to be found.
    pub rim: Vec<Segment>,
    /// Whether the picture has a camera's grain, and so was searched coarsely.
    pub is_photo: bool,
}

impl Edges {
    /// Detects the lines within the context's limits, in picture pixels.
    pub fn find(picture: &Picture, context: ReadContext) -> Self {
        let region = context.limits;
        let is_photo = context.camera.is_photo;
        let max_pixels = if is_photo { MAX_PHOTO_PIXELS } else { MAX_DRAWING_PIXELS };
        let scale = (max_pixels / region.area()).sqrt().min(1.0);
        let Some(image) = picture.scaled(region, scale) else { return Self::default() };
        let step = Point::new(
            region.size().x / f64::from(image.width()),
            region.size().y / f64::from(image.height()),
        );
        let to_picture = |p: Point| region.min + Point::new((p.x + 0.5) * step.x, (p.y + 0.5) * step.y);
        let pixel = scale.recip();
        let lines = detect(&image, is_photo);
        let rings = Rings::find(&lines, &image).mapped(pixel, to_picture);
        let lines = lines.iter().map(|line| line.mapped(pixel, to_picture)).collect();
        let rim = polygon::sides(&region.grown(-pixel).corners())
            .map(|[from, to]| Segment::new(from, to))
            .collect();
        Self { lines, rings, pixel, rim, is_photo }
    }

    /// The lines that touch `canvas`, converted to its pixels.
    pub fn on_canvas(&self, canvas: &Canvas) -> Self {
        let zoom = canvas.view.scale;
        let is_shown = |line: &&EdgeLine| canvas.window.clip(line.segment).is_some();
        let lines = self.lines.iter().filter(is_shown).map(|line| line.mapped(zoom, |p| canvas.to_canvas(p)));
        let rim = self.rim.iter().filter(|&&side| canvas.window.clip(side).is_some());
        let rim = rim.map(|side| Segment::new(canvas.to_canvas(side.from), canvas.to_canvas(side.to)));
        Self {
            lines: lines.collect(),
            rings: self.rings.mapped(zoom, |p| canvas.to_canvas(p)),
            pixel: self.pixel * zoom,
            rim: rim.collect(),
            is_photo: self.is_photo,
        }
    }
}

/// The lines of `image`, whose pixel centres have whole coordinates.
fn detect(image: &RgbImage, is_photo: bool) -> Vec<EdgeLine> {
    let size = [image.width() as usize, image.height() as usize];
    let max_width = (MAX_STROKE_FRACTION * size[0].max(size[1]) as f64).max(MIN_STROKE_LIMIT_PX);
    let points = pairing::centre_line_points(gradient::scan_lines(image), size, max_width, is_photo);
    let mut lines = segments::find(points, size, max_width);
    lines.sort_by_number(|line| -line.segment.length());
    lines.truncate(MAX_LINES);
    lines
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    /// The lines found where `cover` gives the fraction of a pixel that is `ink`, and the rest is `paper`.
    fn found(paper: [u8; 3], ink: [u8; 3], cover: impl Fn(Point) -> f64) -> Vec<EdgeLine> {
        let image = RgbImage::from_fn(600, 400, |x, y| {
            let fraction = cover(Point::new(x.into(), y.into())).clamp(0.0, 1.0);
            Rgb([0, 1, 2]
                .map(|c| (f64::from(paper[c]) * (1.0 - fraction) + f64::from(ink[c]) * fraction) as u8))
        });
        detect(&image, false)
    }

    fn is_along(line: &EdgeLine, drawn: Segment) -> bool {
        [line.segment.from, line.segment.to].iter().all(|&end| drawn.distance(end) < 0.4)
            && line.segment.length() > 0.9 * drawn.length()
    }

    #[test]
    fn a_stroke_of_any_width_and_direction_is_one_centre_line() {
        for (width, angle) in
            [0.6, 1.0, 3.0, 14.0].into_iter().flat_map(|w| [0.0, 0.2, 0.79, 1.5].map(|a| (w, a)))
        {
            let [from, to] =
                [-170.0, 170.0].map(|reach| Point::new(300.3, 200.6) + Point::from_angle(angle) * reach);
            let drawn = Segment::new(from, to);
            let lines = found([255; 3], [0; 3], |p| width / 2.0 + 0.5 - drawn.distance(p));
            let long: Vec<_> = lines.iter().filter(|line| line.segment.length() > 25.0).collect();
            let longer = Segment::new(from.towards(to, -0.03), to.towards(from, -0.03));
            assert!(matches!(long[..], [line] if is_along(line, longer)), "{width} {angle}: {long:?}");
        }
    }

    #[test]
    fn a_border_between_colours_of_equal_brightness_is_a_line() {
        let lines = found([160, 90, 200], [90, 160, 200], |p| p.x - 299.0);
        let border = Segment::new(Point::new(299.5, 0.0), Point::new(299.5, 399.0));
        assert!(matches!(&lines[..], [line] if is_along(line, border) && line.border_fraction == 1.0));
    }

    #[test]
    fn a_stroke_is_told_from_its_shadow_though_the_gap_between_them_is_narrower() {
        let [stroke, shadow] =
            [100.0, 110.0].map(|y| Segment::new(Point::new(40.0, y), Point::new(551.0, y)));
        let cover = |line: Segment, p: Point| (4.0 - line.distance(p)).clamp(0.0, 1.0);
        let lines = found([255; 3], [0; 3], |p| cover(stroke, p) + 0.4 * cover(shadow, p));
        assert!(
            lines.iter().any(|line| stroke.distance(line.segment.middle()) < 0.4 && line.width > 6.0),
            "{lines:?}"
        );
    }

    #[test]
    fn dashes_are_chained_into_one_line() {
        let row = Segment::new(Point::new(40.0, 100.0), Point::new(551.0, 100.0));
        let lines = found([255; 3], [0; 3], |p| f64::from(p.x % 20.0 < 12.0) * (1.5 - row.distance(p)));
        assert!(is_along(&lines[0], row) && lines[0].intervals.len() == 26, "{:?}", lines[0]);
    }

    #[test]
    fn a_smooth_gradient_has_no_lines() {
        assert!(found([255, 0, 0], [0, 0, 255], |p| p.x / 600.0).is_empty());
    }
}
