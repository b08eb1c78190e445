//! Cuts out a part of a picture at another size.

use std::borrow::Cow;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbImage;
use rayon::prelude::*;

use super::{Picture, Pixels};
use crate::geometry::{Bounds, Point};

/// Below this scale a plain average is used, which reads half as many pixels. Lower costs time; higher
/// makes thin lines jump from pixel to pixel.
const BOX_FILTER_BELOW: f64 = 0.3;
/// Rows made by one thread at a time. Fewer repeat the set-up; more leave threads idle.
const BAND: usize = 128;
/// Pixels by which a cut stops short, so that rounding cannot carry it past the picture's edge.
const HAIR: f64 = 1e-9;

impl Picture {
    /// The part within `window`, at `scale` times its size; none if `window` leaves the picture.
    pub(crate) fn scaled(&self, window: Bounds, scale: f64) -> Option<Cow<'_, RgbImage>> {
        match &*self.pixels {
            Pixels::Halved(halved) if scale <= 0.5 => {
                scaled(&halved.half, Bounds { min: window.min / 2.0, max: window.max / 2.0 }, 2.0 * scale)
            }
            _ => scaled(self.rgb(), window, scale),
        }
    }
}

fn scaled(image: &RgbImage, window: Bounds, scale: f64) -> Option<Cow<'_, RgbImage>> {
    let size = window.size();
    let [width, height] = [size.x, size.y].map(|side| ((side * scale).round() as u32).max(1));
    let is_whole = window == Bounds { min: Point::default(), max: Point::new(width.into(), height.into()) };
    if is_whole && image.dimensions() == (width, height) {
        return Some(Cow::Borrowed(image));
    }
    let filter = if scale < BOX_FILTER_BELOW { FilterType::Box } else { FilterType::Bilinear };
    resized(image, window, [width, height], filter).map(Cow::Owned)
}

/// All of `image` at a size that is no smaller.
pub(super) fn stretched(image: &RgbImage, width: u32, height: u32) -> Option<RgbImage> {
    let whole =
        Bounds { min: Point::default(), max: Point::new(image.width().into(), image.height().into()) };
    resized(image, whole, [width, height], FilterType::Bilinear)
}

fn resized(
    image: &RgbImage,
    window: Bounds,
    [width, height]: [u32; 2],
    filter: FilterType,
) -> Option<RgbImage> {
    let size = window.size();
    let source = TypedImageRef::<U8x3>::from_buffer(image.width(), image.height(), image).ok()?;
    let (mut part, row) = (RgbImage::new(width, height), size.y / f64::from(height));
    part.par_chunks_mut(3 * width as usize * BAND).enumerate().try_for_each(|(band, pixels)| {
        let rows = pixels.len() as u32 / (3 * width);
        let top = window.min.y + row * (band * BAND) as f64;
        let depth = (row * f64::from(rows)).min(window.max.y - top - HAIR);
        let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter));
        let mut target = TypedImage::from_buffer(width, rows, pixels).ok()?;
        Resizer::new()
            .resize_typed(&source, &mut target, &options.crop(window.min.x, top, size.x - HAIR, depth))
            .ok()
    })?;
    Some(part)
}
