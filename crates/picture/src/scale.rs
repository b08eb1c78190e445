//! Cuts out a part of a picture at another size.

use std::borrow::Cow;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbImage;
use kurbo::Rect;
use rayon::prelude::*;

use super::{Picture, Pixels};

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
    /// A copy for showing on a screen, halved until neither side has more than `max_side` pixels.
    pub fn preview(&self, max_side: u32) -> Option<Self> {
        let shrink = self.width().max(self.height()).div_ceil(max_side.max(1)).next_power_of_two();
        if shrink == 1 {
            return Some(self.clone());
        }
        let whole = Rect::new(0.0, 0.0, self.width().into(), self.height().into());
        let rgb = for_reading(self, whole, 1.0 / f64::from(shrink))?;
        Some(Self::new(Pixels::Whole(rgb.into_owned())))
    }
}

/// All the pixels of `picture`, at full size.
pub fn full_size(picture: &Picture) -> &RgbImage {
    picture.rgb()
}

/// The part of `picture` within `window`, at `scale` times its size. Returns `None` if `window` leaves the picture.
pub fn for_reading(picture: &Picture, window: Rect, scale: f64) -> Option<Cow<'_, RgbImage>> {
    let (image, window, scale) = smallest_copy(picture, window, scale);
    scaled(image, window, scale, smooth(scale))
}

/// Like [`for_reading`], but with a faster filter that is good enough for people to look at.
pub fn for_display(picture: &Picture, window: Rect, scale: f64) -> Option<Cow<'_, RgbImage>> {
    let (image, window, scale) = smallest_copy(picture, window, scale);
    let method =
        if scale < NEAREST_FROM { smooth(scale) } else { ResizeAlg::Interpolation(FilterType::Bilinear) };
    scaled(image, window, scale, method)
}

/// The smallest decoded copy of `picture` that has enough pixels for `scale`, with the window and scale for that copy.
fn smallest_copy(picture: &Picture, window: Rect, scale: f64) -> (&RgbImage, Rect, f64) {
    match &*picture.pixels {
        Pixels::Large(photo) if scale <= 0.5 => (&photo.half, window.scale_from_origin(0.5), 2.0 * scale),
        _ => (picture.rgb(), window, scale),
    }
}

fn smooth(scale: f64) -> ResizeAlg {
    ResizeAlg::Convolution(if scale < BOX_FILTER_BELOW { FilterType::Box } else { FilterType::Bilinear })
}

fn scaled(image: &RgbImage, window: Rect, scale: f64, method: ResizeAlg) -> Option<Cow<'_, RgbImage>> {
    let size = window.size();
    let [width, height] = [size.width, size.height].map(|side| ((side * scale).round() as u32).max(1));
    let (left, top) = (window.x0 as u32, window.y0 as u32);
    let whole_pixels =
        Rect::from_origin_size((f64::from(left), f64::from(top)), (f64::from(width), f64::from(height)));
    let is_plain_cut =
        window == whole_pixels && window.x1 <= image.width().into() && window.y1 <= image.height().into();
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
    let whole = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
    resized(image, whole, [width, height], smooth(1.0))
}

fn resized(image: &RgbImage, window: Rect, [width, height]: [u32; 2], method: ResizeAlg) -> Option<RgbImage> {
    let size = window.size();
    let source = TypedImageRef::<U8x3>::from_buffer(image.width(), image.height(), image).ok()?;
    let (mut part, row) = (RgbImage::new(width, height), size.height / f64::from(height));
    part.par_chunks_mut(3 * width as usize * BAND).enumerate().try_for_each(|(band, pixels)| {
        let rows = pixels.len() as u32 / (3 * width);
        let top = window.y0 + row * (band * BAND) as f64;
        let depth = (row * f64::from(rows)).min(window.y1 - top - HAIR);
        let options = ResizeOptions::new().resize_alg(method);
        let mut target = TypedImage::from_buffer(width, rows, pixels).ok()?;
        Resizer::new()
            .resize_typed(&source, &mut target, &options.crop(window.x0, top, size.width - HAIR, depth))
            .ok()
    })?;
    Some(part)
}
