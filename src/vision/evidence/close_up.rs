//! The picture's own pixels under a canvas, more sharply than the network saw them.

use image::RgbImage;

use super::Canvas;
use super::canvas::MOST_PIXELS;
use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// Its pixels for each of the canvas's, each way. The finest look at a drawing then has them at about full size.
const ZOOM: f64 = 2.0;

/// Red, green and blue, in levels out of 255.
pub type Colour = nalgebra::Vector3<f32>;

pub struct CloseUp {
    image: RgbImage,
    /// What it shows, in canvas pixels.
    pub bounds: Bounds,
    zoom: Point,
}

impl CloseUp {
    pub fn of(picture: &Picture, canvas: &Canvas) -> Self {
        let zoom = (MOST_PIXELS / canvas.bounds().area()).sqrt().clamp(1.0, ZOOM);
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

    /// For each point of a `course`, the pixels at the steps `aside` from it.
    pub fn sections<const N: usize>(&self, course: &[Point], aside: [Point; N]) -> Vec<[Colour; N]> {
        let zoomed = |p: Point| [(p.x * self.zoom.x) as f32, (p.y * self.zoom.y) as f32];
        let (aside, (width, height)) = (aside.map(zoomed), self.image.dimensions());
        let (pixels, last) = (self.image.as_chunks::<3>().0, [width, height].map(|side| (side - 1) as f32));
        let mut sections = vec![[Colour::zeros(); N]; course.len()];
        for (section, &p) in sections.iter_mut().zip(course) {
            let (at, mut places) = (zoomed(p - self.bounds.min), [[0; 2]; N]);
            for (place, aside) in places.iter_mut().zip(&aside) {
                (0..2).for_each(|k| place[k] = floored(at[k] + aside[k], last[k]));
            }
            for (colour, [x, y]) in section.iter_mut().zip(places) {
                let [red, green, blue] = pixels[(y * width + x) as usize];
                *colour = Colour::new(red.into(), green.into(), blue.into());
            }
        }
        sections
    }

    /// The pixel that is nearest to a point of the canvas.
    #[inline]
    pub fn colour(&self, p: Point) -> Colour {
        let (p, (width, height)) = (p - self.bounds.min, self.image.dimensions());
        let (x, y) =
            (((p.x * self.zoom.x) as u32).min(width - 1), ((p.y * self.zoom.y) as u32).min(height - 1));
        let [red, green, blue] = self.image.get_pixel(x, y).0;
        Colour::new(red.into(), green.into(), blue.into())
    }
}

/// The whole part, from 0 to `last`. Unlike a cast, this is done for a whole vector at once.
#[inline(always)]
fn floored(value: f32, last: f32) -> u32 {
    // Adding it leaves the nearest whole number in the lowest bits.
    const OFFSET: f32 = (1 << 23) as f32;
    let value = if value > 0.0 { value } else { 0.0 };
    let value = if value < last { value } else { last };
    (value + OFFSET).to_bits() - OFFSET.to_bits() - u32::from(value + OFFSET - OFFSET > value)
}
