//! Scales a cell's writing to a strip: the image of fixed height that the digit network takes as input.

use super::float_image::{FloatImage, bilinear, image_from_fn, supersample};
use super::writing::PixelBox;

// STRIP_HEIGHT and the next three constants must match those of the same names in models/training/digits/samples.py.

/// The strip's height, and its smallest width, in pixels.
const STRIP_HEIGHT: u32 = 24;
/// The height of the writing in the strip, in pixels.
const INK_HEIGHT: f64 = 20.0;
/// The smallest blank margin at each end of the writing, in pixels.
const PADDING: f64 = 3.0;
/// The share of the darkest ink above which a pixel counts towards the writing's box.
const INK_LEVEL: f32 = 0.4;

/// Largest width of the writing, in multiples of `INK_HEIGHT`. Wider writing is shrunk to fit, and this is room for
/// seven digits. A higher value makes longer strips, which are slower; a lower one shrinks long numbers too far.
const MAX_ASPECT: f64 = 5.0;
/// Number of samples along each axis that are averaged into one strip pixel. A higher value is slower; a lower one
/// breaks up thin strokes.
const SUPERSAMPLING: u32 = 3;

/// A small change to the writing before the network sees it.
#[derive(Clone, Copy)]
pub(super) struct Variant {
    /// The factor by which the writing is scaled.
    pub zoom: f64,
    /// The shift to the right, in strip pixels.
    pub shift: f64,
    /// The ink's exponent. Below 1 brings out hairlines; above 1 sharpens a blur.
    pub gamma: f32,
}

/// Returns the strip, with the writing centred and its darkest ink scaled to 1.
pub(super) fn strip(ink: &FloatImage, Variant { zoom, shift, gamma }: Variant) -> FloatImage {
    let ink = &image_from_fn(ink.width(), ink.height(), |x, y| libm::powf(ink[(x, y)][0], gamma));
    let darkest = |ink: &FloatImage| ink.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let level = INK_LEVEL * darkest(ink);
    let strokes =
        ink.enumerate_pixels().filter(|(.., pixel)| pixel[0] > level).map(|(x, y, _)| PixelBox::pixel(x, y));
    let area = strokes.reduce(PixelBox::union).unwrap_or(PixelBox::pixel(0, 0));
    let (width, height) = (area.x.len() as f64, area.y.len() as f64);
    let centre = [f64::from(area.x.start) + width / 2.0, f64::from(area.y.start) + height / 2.0];

    let scale = zoom * INK_HEIGHT / height.max(width / MAX_ASPECT);
    let strip_width = ((width * scale + 2.0 * PADDING).round() as u32).next_multiple_of(4).max(STRIP_HEIGHT);
    let pixel = |x: i64, y: i64| {
        let place = u32::try_from(x).ok().zip(u32::try_from(y).ok());
        place.and_then(|(x, y)| ink.get_pixel_checked(x, y)).map_or([0.0], |pixel| pixel.0)
    };
    let sample = |x: f64, y: f64| {
        let (x, y) = (x - f64::from(strip_width) / 2.0 - shift, y - f64::from(STRIP_HEIGHT) / 2.0);
        bilinear(centre[0] + x / scale, centre[1] + y / scale, pixel)
    };
    let mut strip =
        image_from_fn(strip_width, STRIP_HEIGHT, |x, y| supersample(x, y, SUPERSAMPLING, sample)[0]);
    let darkest = darkest(&strip);
    strip.iter_mut().for_each(|level| *level /= darkest);
    strip
}
