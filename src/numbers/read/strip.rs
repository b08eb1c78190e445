//! Scales a cell's writing to the strip that the network was trained on.

use super::plane::{Plane, average, bilinear, plane};
use super::writing::Area;

// These four must agree with models/training/samples.py.
/// The strip's height, and its least width, in pixels.
const HEIGHT: u32 = 24;
/// The height of the writing in it, in pixels.
const INK_HEIGHT: f64 = 20.0;
/// The least paper on either side of the writing, in pixels.
const PADDING: f64 = 3.0;
/// The share of the darkest ink at which the writing's box is drawn.
const INK_LEVEL: f32 = 0.4;

/// Writing wider than this many heights is made lower instead. It is room for seven digits.
const MAX_ASPECT: f64 = 5.0;
/// Samples each way that make one pixel of the strip.
const TAPS: u32 = 3;

/// One way of looking at the writing.
#[derive(Clone, Copy)]
pub(super) struct Variant {
    pub zoom: f64,
    /// To the right, in the strip's pixels.
    pub shift: f64,
    /// The ink's exponent. Below 1 brings out hairlines; above 1 sharpens a blur.
    pub gamma: f32,
}

/// The writing, centred, with its darkest ink at 1.
pub(super) fn strip(ink: &Plane, Variant { zoom, shift, gamma }: Variant) -> Plane {
    let ink = &plane(ink.width(), ink.height(), |x, y| libm::powf(ink[(x, y)][0], gamma));
    let darkest = |ink: &Plane| ink.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    let level = INK_LEVEL * darkest(ink);
    let strokes =
        ink.enumerate_pixels().filter(|(.., pixel)| pixel[0] > level).map(|(x, y, _)| Area::pixel(x, y));
    let area = strokes.reduce(Area::hull).unwrap_or(Area::pixel(0, 0));
    let (width, height) = (area.x.len() as f64, area.y.len() as f64);
    let centre = [f64::from(area.x.start) + width / 2.0, f64::from(area.y.start) + height / 2.0];

    let scale = zoom * INK_HEIGHT / height.max(width / MAX_ASPECT);
    let wide = ((width * scale + 2.0 * PADDING).round() as u32).next_multiple_of(4).max(HEIGHT);
    let pixel = |x: i64, y: i64| {
        let place = u32::try_from(x).ok().zip(u32::try_from(y).ok());
        place.and_then(|(x, y)| ink.get_pixel_checked(x, y)).map_or([0.0], |pixel| pixel.0)
    };
    let sample = |x: f64, y: f64| {
        let (x, y) = (x - f64::from(wide) / 2.0 - shift, y - f64::from(HEIGHT) / 2.0);
        bilinear(centre[0] + x / scale, centre[1] + y / scale, pixel)
    };
    let mut strip = plane(wide, HEIGHT, |x, y| average(x, y, TAPS, sample)[0]);
    let darkest = darkest(&strip);
    strip.iter_mut().for_each(|level| *level /= darkest);
    strip
}
