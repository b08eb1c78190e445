//! Cuts out a part of a picture at another size.

use std::borrow::Cow;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbImage;
use rayon::prelude::*;

use super::{Picture, Pixels};
use crate::geometry::{Bounds, Point};

/// Below this scale a plain average is used, which reads half as many pixels. Above it, that would make thin lines jump
/// from pixel to pixel.
const BOX_FILTER_BELOW: f64 = 0.3;
/// From this scale, blending only the nearest pixels looks as good as blending all that are covered.
const NEAREST_FROM: f64 = 0.6;
/// Rows made by one thread at a time.
const BAND: usize = 128;
/// Pixels by which a cut stops short, so that rounding cannot carry it past the picture's edge.
const HAIR: f64 = 1e-9;

impl Picture {
    /// The part within `window`, at `scale` times its size; none if `window` leaves the picture.
    pub(crate) fn scaled(&self, window: Bounds, scale: f64) -> Option<Cow<'_, RgbImage>> {
        let (image, window, scale) = self.smallest_copy(window, scale);
        scaled(image, window, scale, smooth(scale))
    }

    /// The same, more quickly, for people to look at.
    pub(crate) fn shown(&self, window: Bounds, scale: f64) -> Option<Cow<'_, RgbImage>> {
        let (image, window, scale) = self.smallest_copy(window, scale);
        let method =
            if scale < NEAREST_FROM { smooth(scale) } else { ResizeAlg::Interpolation(FilterType::Bilinear) };
        scaled(image, window, scale, method)
    }

    /// The fewest pixels that serve at `scale`, with the window and the scale in their terms.
    fn smallest_copy(&self, window: Bounds, scale: f64) -> (&RgbImage, Bounds, f64) {
        match &*self.pixels {
            Pixels::Large(photo) if scale <= 0.5 => {
                (&photo.half, Bounds { min: window.min / 2.0, max: window.max / 2.0 }, 2.0 * scale)
            }
            _ => (self.rgb(), window, scale),
        }
    }
}

fn smooth(scale: f64) -> ResizeAlg {
    ResizeAlg::Convolution(if scale < BOX_FILTER_BELOW { FilterType::Box } else { FilterType::Bilinear })
}

fn scaled(image: &RgbImage, window: Bounds, scale: f64, method: ResizeAlg) -> Option<Cow<'_, RgbImage>> {
    let size = window.size();
    let [width, height] = [size.x, size.y].map(|side| ((side * scale).round() as u32).max(1));
    let (left, top) = (window.min.x as u32, window.min.y as u32);
    let min = Point::new(left.into(), top.into());
    let is_plain_cut = window == Bounds { min, max: min + Point::new(width.into(), height.into()) }
        && window.max.x <= image.width().into()
        && window.max.y <= image.height().into();
    match is_plain_cut {
        true if image.dimensions() == (width, height) => Some(Cow::Borrowed(image)),
        true => {
            let rows =
                image.chunks_exact(3 * image.width() as usize).skip(top as usize).take(height as usize);
            let rows = Vec::from_iter(rows.map(|row| &row[3 * left as usize..][..3 * width as usize]));
            RgbImage::from_raw(width, height, rows.concat()).map(Cow::Owned)
        }
        false => resized(image, window, [width, height], method).map(Cow::Owned),
    }
}

/// All of `image` at a size that is no smaller.
pub(super) fn stretched(image: &RgbImage, width: u32, height: u32) -> Option<RgbImage> {
    let whole =
        Bounds { min: Point::default(), max: Point::new(image.width().into(), image.height().into()) };
    resized(image, whole, [width, height], smooth(1.0))
}

fn resized(
    image: &RgbImage,
    window: Bounds,
    [width, height]: [u32; 2],
    method: ResizeAlg,
) -> Option<RgbImage> {
    let size = window.size();
    let source = TypedImageRef::<U8x3>::from_buffer(image.width(), image.height(), image).ok()?;
    let (mut part, row) = (RgbImage::new(width, height), size.y / f64::from(height));
    part.par_chunks_mut(3 * width as usize * BAND).enumerate().try_for_each(|(band, pixels)| {
        let rows = pixels.len() as u32 / (3 * width);
        let top = window.min.y + row * (band * BAND) as f64;
        let depth = (row * f64::from(rows)).min(window.max.y - top - HAIR);
        let options = ResizeOptions::new().resize_alg(method);
        let mut target = TypedImage::from_buffer(width, rows, pixels).ok()?;
        Resizer::new()
            .resize_typed(&source, &mut target, &options.crop(window.min.x, top, size.x - HAIR, depth))
            .ok()
    })?;
    Some(part)
}
