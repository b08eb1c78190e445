//! The picture's colours under a canvas, at up to twice the canvas's resolution.
//!
//! The classifiers sample this image to see gaps and strokes that are too fine for the network. It is addressed in
//! canvas coordinates.

use image::RgbImage;

use super::Canvas;
use super::canvas::MAX_CANVAS_PIXELS;
use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// Largest number of detail pixels per canvas pixel, along each axis. A higher value costs time and memory; a lower
/// one blurs thin strokes and small gaps.
const MAX_ZOOM: f64 = 2.0;

/// Red, green and blue, in levels out of 255.
pub type Colour = nalgebra::Vector3<f32>;

/// A sharper copy of the part of the picture that a canvas shows.
pub struct DetailImage {
    image: RgbImage,
    /// What it shows, in canvas pixels.
    pub bounds: Bounds,
    /// Detail pixels per canvas pixel, along x and y.
    zoom: Point,
}

impl DetailImage {
    /// Resamples the part of `picture` that `canvas` shows.
    pub fn from_canvas(picture: &Picture, canvas: &Canvas) -> Self {
        let zoom = (MAX_CANVAS_PIXELS / canvas.bounds().area()).sqrt().clamp(1.0, MAX_ZOOM);
        let image = picture.scaled(canvas.window, canvas.view.scale * zoom);
        Self::new(image.map_or_else(|| canvas.image.clone(), std::borrow::Cow::into_owned), canvas.bounds())
    }

    pub fn new(image: RgbImage, bounds: Bounds) -> Self {
        let zoom = Point::new(
            f64::from(image.width()) / bounds.size().x,
            f64::from(image.height()) / bounds.size().y,
        );
        Self { image, bounds, zoom }
    }

    /// Samples a cross-section at each point of a `polyline`: the colours at the given `offsets` from that point.
    pub fn cross_sections<const N: usize>(
        &self,
        polyline: &[Point],
        offsets: [Point; N],
    ) -> Vec<[Colour; N]> {
        let zoomed = |p: Point| [(p.x * self.zoom.x) as f32, (p.y * self.zoom.y) as f32];
        let offsets = offsets.map(zoomed);
        let (width, height) = self.image.dimensions();
        let pixels = self.image.as_chunks::<3>().0;
        let last = [width, height].map(|side| (side - 1) as f32);
        let mut cross_sections = Vec::with_capacity(polyline.len());
        let mut section = [Colour::zeros(); N];
        for &p in polyline {
            let (at, mut places) = (zoomed(p - self.bounds.min), [[0; 2]; N]);
            for (place, offsets) in places.iter_mut().zip(&offsets) {
                (0..2).for_each(|k| place[k] = floor_clamped(at[k] + offsets[k], last[k]));
            }
            for (colour, [x, y]) in section.iter_mut().zip(places) {
                let [red, green, blue] = pixels[(y * width + x) as usize];
                *colour = Colour::new(red.into(), green.into(), blue.into());
            }
            cross_sections.push(section);
        }
        cross_sections
    }

    /// The colour of the pixel nearest to `p`, which is in canvas pixels.
    #[inline]
    pub fn colour(&self, p: Point) -> Colour {
        let p = p - self.bounds.min;
        let (width, height) = self.image.dimensions();
        let x = ((p.x * self.zoom.x) as u32).min(width - 1);
        let y = ((p.y * self.zoom.y) as u32).min(height - 1);
        let [red, green, blue] = self.image.get_pixel(x, y).0;
        Colour::new(red.into(), green.into(), blue.into())
    }
}

/// Rounds `value` down and clamps it to `0..=last`. Unlike a cast, this compiles to vector instructions.
#[inline(always)]
fn floor_clamped(value: f32, last: f32) -> u32 {
    // Adding it leaves the nearest whole number in the lowest bits.
    const OFFSET: f32 = (1 << 23) as f32;
    let value = if value > 0.0 { value } else { 0.0 };
    let value = if value < last { value } else { last };
    (value + OFFSET).to_bits() - OFFSET.to_bits() - u32::from(value + OFFSET - OFFSET > value)
}
