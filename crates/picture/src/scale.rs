//! Crops and resizes: takes a picture, a window on it and a scale, and returns the RGB pixels of that window.

use std::borrow::Cow;

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbImage;
use kurbo::Rect;
use rayon::prelude::*;

use super::{Picture, Pixels};

/// Scale below which a box filter is used, which reads half as many pixels as a bilinear one. A higher value makes thin
/// lines jump from pixel to pixel; a lower one is slower.
const MAX_BOX_FILTER_SCALE: f64 = 0.3;
/// Smallest scale at which a picture for display is resized bilinearly without antialiasing. A lower value skips
/// pixels and so breaks thin lines; a higher one is slower.
const MIN_INTERPOLATION_SCALE: f64 = 0.6;
/// Number of output rows in one parallel task. A higher value leaves threads idle; a lower one repeats the resizer's
/// setup more often.
const BAND_ROWS: usize = 256;
/// Margin, in pixels, by which a crop stops short. With too little, rounding carries the crop past the picture's edge
/// and resizing fails; too much would distort the result.
const EDGE_MARGIN_PX: f64 = 1e-9;

impl Picture {
    /// A copy for showing on a screen, halved until neither side has more than `max_side` pixels. Returns `None` if
    /// resizing fails.
    pub fn preview(&self, max_side: u32) -> Option<Self> {
        let shrink = self.width().max(self.height()).div_ceil(max_side.max(1)).next_power_of_two();
        if shrink == 1 {
            return Some(self.clone());
        }
        let whole = Rect::new(0.0, 0.0, self.width().into(), self.height().into());
        let rgb = for_reading(self, whole, 1.0 / f64::from(shrink))?;
        Some(Self::new(Pixels::Full(rgb.into_owned())))
    }
}

/// All the pixels of `picture`, at full size.
pub fn full_size(picture: &Picture) -> &RgbImage {
    picture.rgb()
}

/// The part of `picture` within `window`, at `scale` times its size, antialiased for finding lines in it. Returns
/// `None` if `window` leaves the picture.
pub fn for_reading(picture: &Picture, window: Rect, scale: f64) -> Option<Cow<'_, RgbImage>> {
    let (image, window, scale) = smallest_copy(picture, window, scale);
    scaled(image, window, scale, antialiasing_filter(scale))
}

/// Like [`for_reading`], but with a faster filter that is good enough for people to look at.
pub fn for_display(picture: &Picture, window: Rect, scale: f64) -> Option<Cow<'_, RgbImage>> {
    let (image, window, scale) = smallest_copy(picture, window, scale);
    let method = if scale < MIN_INTERPOLATION_SCALE {
        antialiasing_filter(scale)
    } else {
        ResizeAlg::Interpolation(FilterType::Bilinear)
    };
    scaled(image, window, scale, method)
}

/// The smallest decoded copy of `picture` that has enough pixels for `scale`, with the window and scale for that copy.
fn smallest_copy(picture: &Picture, window: Rect, scale: f64) -> (&RgbImage, Rect, f64) {
    match &*picture.pixels {
        Pixels::HalfSize(photo) if scale <= 0.5 => (&photo.half, window.scale_from_origin(0.5), 2.0 * scale),
        _ => (picture.rgb(), window, scale),
    }
}

fn antialiasing_filter(scale: f64) -> ResizeAlg {
    ResizeAlg::Convolution(if scale < MAX_BOX_FILTER_SCALE { FilterType::Box } else { FilterType::Bilinear })
}

/// Crops and resizes, copying or borrowing the pixels where no resampling is needed.
fn scaled(image: &RgbImage, window: Rect, scale: f64, method: ResizeAlg) -> Option<Cow<'_, RgbImage>> {
    let size = window.size();
    let [width, height] = [size.width, size.height].map(|side| ((side * scale).round() as u32).max(1));
    let (left, top) = (window.x0 as u32, window.y0 as u32);
    let pixel_aligned =
        Rect::from_origin_size((f64::from(left), f64::from(top)), (f64::from(width), f64::from(height)));
    let is_exact_crop =
        window == pixel_aligned && window.x1 <= image.width().into() && window.y1 <= image.height().into();
    match is_exact_crop {
        true if image.dimensions() == (width, height) => Some(Cow::Borrowed(image)),
        true => {
            let rows =
                image.chunks_exact(3 * image.width() as usize).skip(top as usize).take(height as usize);
            let rows: Vec<_> = rows.map(|row| &row[3 * left as usize..][..3 * width as usize]).collect();
            RgbImage::from_raw(width, height, rows.concat()).map(Cow::Owned)
        }
        false => resized(image, window, [width, height], method).map(Cow::Owned),
    }
}

/// Enlarges the whole of `image` to the given size.
pub(super) fn stretched(image: &RgbImage, width: u32, height: u32) -> Option<RgbImage> {
    let whole = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
    resized(image, whole, [width, height], antialiasing_filter(1.0))
}

/// Resamples `window` to the given size, in parallel bands of rows.
fn resized(image: &RgbImage, window: Rect, [width, height]: [u32; 2], method: ResizeAlg) -> Option<RgbImage> {
    let size = window.size();
    let source = TypedImageRef::<U8x3>::from_buffer(image.width(), image.height(), image).ok()?;
    let (mut part, row_height) = (RgbImage::new(width, height), size.height / f64::from(height));
    let bands = part.par_chunks_mut(3 * width as usize * BAND_ROWS).enumerate();
    bands.try_for_each_init(Resizer::new, |resizer, (band, pixels)| {
        let rows = pixels.len() as u32 / (3 * width);
        let top = window.y0 + row_height * (band * BAND_ROWS) as f64;
        let band_height = (row_height * f64::from(rows)).min(window.y1 - top - EDGE_MARGIN_PX);
        let options = ResizeOptions::new().resize_alg(method);
        let mut target = TypedImage::from_buffer(width, rows, pixels).ok()?;
        resizer
            .resize_typed(
                &source,
                &mut target,
                &options.crop(window.x0, top, size.width - EDGE_MARGIN_PX, band_height),
            )
            .ok()
    })?;
    Some(part)
}
