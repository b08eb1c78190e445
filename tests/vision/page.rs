//! A page to draw on, a camera to spoil it with, and what the library makes of the result.

use ab_glyph::{Font, FontRef, ScaleFont};
use gridcount::{Answer, Picture, Point, Question, ReadOptions, Reading, Segment, Shape, read};
use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, imageops};

pub type Colour = [u8; 3];
pub const WHITE: Colour = [255; 3];
pub const BLACK: Colour = [0; 3];

/// The camera's focal length and its distance from the page, in sides of the page.
const FOCAL: f64 = 0.9;
const DISTANCE: f64 = 1.15;

/// Repeatable random numbers (SplitMix64).
pub struct SplitMix(pub u64);

impl SplitMix {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * ((mixed ^ (mixed >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }
}

pub fn length(step: Point) -> f64 {
    step.x.hypot(step.y)
}

pub fn turned(p: Point, degrees: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Point::new(p.x * cos - p.y * sin, p.x * sin + p.y * cos)
}

/// Where a point of a square page lies once that is [photographed](Page::photographed).
pub fn photographed_at(p: Point, side: u32, tilt: f64, roll: f64) -> Point {
    let (side, (sin, cos)) = (f64::from(side), tilt.to_radians().sin_cos());
    let centre = Point::new(side, side) / 2.0;
    let Point { x, y } = p - centre;
    centre + turned(Point::new(x, y * cos) * (FOCAL * side / (DISTANCE * side + y * sin)), roll)
}

#[derive(Clone)]
pub struct Page(pub RgbImage);

impl Page {
    pub fn new(width: u32, height: u32, paper: Colour) -> Self {
        Self(RgbImage::from_pixel(width, height, Rgb(paper)))
    }

    pub fn white(side: u32) -> Self {
        Self::new(side, side, WHITE)
    }

    /// Paints where `depth` is positive within a box, with a smooth edge.
    fn paint(&mut self, low: Point, high: Point, colour: Colour, depth: impl Fn(Point) -> f64) {
        for y in low.y as u32..(high.y as u32 + 2).min(self.0.height()) {
            for x in low.x as u32..(high.x as u32 + 2).min(self.0.width()) {
                self.blend(x, y, colour, depth(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)) + 0.5);
            }
        }
    }

    fn blend(&mut self, x: u32, y: u32, colour: Colour, cover: f64) {
        if let Some(pixel) = self.0.get_pixel_mut_checked(x, y).filter(|_| cover > 0.0) {
            pixel.0 = [0, 1, 2].map(|c| {
                (f64::from(pixel[c]) + (f64::from(colour[c]) - f64::from(pixel[c])) * cover.min(1.0)).round()
                    as u8
            });
        }
    }

    pub fn lines(mut self, lines: &[Segment], width: f64, ink: Colour) -> Self {
        for &Segment { from, to } in lines {
            let (way, pad) = (to - from, Point::new(width + 1.0, width + 1.0));
            let (low, high) = (
                Point::new(from.x.min(to.x), from.y.min(to.y)),
                Point::new(from.x.max(to.x), from.y.max(to.y)),
            );
            self.paint(low - pad, high + pad, ink, |p| {
                let along = ((p - from).x * way.x + (p - from).y * way.y) / length(way).powi(2).max(1e-9);
                width / 2.0 - length(p - from - way * along.clamp(0.0, 1.0))
            });
        }
        self
    }

    pub fn ring(mut self, centre: Point, radius: f64, width: f64, ink: Colour) -> Self {
        let pad = Point::new(radius + width, radius + width);
        self.paint(centre - pad, centre + pad, ink, |p| width / 2.0 - (length(p - centre) - radius).abs());
        self
    }

    pub fn disc(self, centre: Point, radius: f64, ink: Colour) -> Self {
        self.lines(&[Segment::new(centre, centre)], 2.0 * radius, ink)
    }

    pub fn tile(mut self, [x, y, width, height]: [f64; 4], colour: Colour) -> Self {
        let (low, high) = (Point::new(x, y), Point::new(x + width, y + height));
        self.paint(low, high, colour, |p| (p.x - low.x).min(high.x - p.x).min(p.y - low.y).min(high.y - p.y));
        self
    }

    /// `text` with the left end of its baseline at `x`, `y`.
    pub fn text(mut self, text: &str, [mut x, y]: [f32; 2], size: f32, ink: Colour) -> Self {
        let font = FontRef::try_from_slice(dejavu::sans::regular()).unwrap().into_scaled(size);
        for letter in text.chars() {
            let glyph = font.glyph_id(letter).with_scale_and_position(size, (x, y));
            x += font.h_advance(glyph.id);
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|dx, dy, cover| {
                    self.blend(corner.x as u32 + dx, corner.y as u32 + dy, ink, cover.into())
                });
            }
        }
        self
    }

    /// A page of the same size whose every point shows the point `source` of this one.
    pub fn warped(self, beyond: Colour, source: impl Fn(Point) -> Point) -> Self {
        Self(RgbImage::from_fn(self.0.width(), self.0.height(), |x, y| {
            let p = source(Point::new(x.into(), y.into()));
            imageops::interpolate_bilinear(&self.0, p.x as f32, p.y as f32).unwrap_or(Rgb(beyond))
        }))
    }

    /// As a phone sees the page on a table: tilted away by `tilt` degrees and rolled by `roll`.
    pub fn photographed(self, tilt: f64, roll: f64) -> Self {
        let side = f64::from(self.0.width().max(self.0.height()));
        let centre = Point::new(self.0.width().into(), self.0.height().into()) / 2.0;
        let ((sin, cos), focal, distance) = (tilt.to_radians().sin_cos(), FOCAL * side, DISTANCE * side);
        let seen = self.warped([90, 70, 50], |p| {
            let ray = turned(p - centre, -roll) / focal;
            let y = ray.y * distance / (cos - ray.y * sin);
            centre + Point::new(ray.x * (distance + y * sin), y)
        });
        seen.lit(|p| 0.7 + 0.2 * p.x / side).blurred(0.8).grainy(6.0)
    }

    pub fn lit(mut self, light: impl Fn(Point) -> f64) -> Self {
        for (x, y, pixel) in self.0.enumerate_pixels_mut() {
            let light = light(Point::new(x.into(), y.into()));
            pixel.0 = pixel.0.map(|level| (f64::from(level) * light) as u8);
        }
        self
    }

    pub fn blurred(self, sigma: f32) -> Self {
        Self(imageops::blur(&self.0, sigma))
    }

    pub fn grainy(mut self, levels: f64) -> Self {
        let mut rng = SplitMix(7);
        self.0.iter_mut().for_each(|level| *level = (f64::from(*level) + rng.between(-levels, levels)) as u8);
        self
    }

    pub fn jpeg(self, quality: u8) -> Self {
        Self(image::load_from_memory(&self.jpeg_file(quality)).unwrap().into_rgb8())
    }

    pub fn jpeg_file(&self, quality: u8) -> Vec<u8> {
        let mut file = Vec::new();
        JpegEncoder::new_with_quality(&mut file, quality).encode_image(&self.0).unwrap();
        file
    }

    pub fn picture(&self) -> Picture {
        Picture::from_rgb(self.0.width(), self.0.height(), self.0.to_vec()).unwrap()
    }

    pub fn reading(&self) -> Option<Reading> {
        read(&self.picture(), &ReadOptions::default())
    }

    #[track_caller]
    pub fn answer_with(&self, options: &ReadOptions, question: &Question) -> Answer {
        Answer::from_reading(self.picture(), read(&self.picture(), options).expect("a figure"), question)
    }

    #[track_caller]
    pub fn answer(&self) -> Answer {
        self.answer_with(&ReadOptions::default(), &Question::default())
    }

    /// Asserts the squares, rectangles and triangles, and that nothing is in doubt.
    #[track_caller]
    pub fn shows(&self, expected: [u64; 3]) {
        let answer = self.answer();
        assert_eq!(totals(&answer), expected);
        assert!(
            answer.is_sure(),
            "{:?}",
            answer.concerns().iter().map(ToString::to_string).collect::<Vec<_>>()
        );
    }
}

pub fn totals(answer: &Answer) -> [u64; 3] {
    [Shape::Square, Shape::Rectangle, Shape::Triangle].map(|shape| answer.counts().total(shape).unwrap())
}
