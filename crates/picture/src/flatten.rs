//! Turns an image that may be transparent into opaque RGB, on a light or dark backdrop, whichever shows the ink.

use image::{DynamicImage, Rgb, RgbImage, Rgba, RgbaImage};

/// Grey level of the usual backdrop.
const LIGHT_BACKDROP: u8 = 255;
/// Grey level of the backdrop for light ink.
const DARK_BACKDROP: u8 = 32;

/// Factor by which the dark backdrop must beat the light one in contrast to be chosen. A lower value gives a white card
/// with transparent margins a dark frame; a higher one loses white ink under a black caption.
const MIN_DARK_CONTRAST_RATIO: f64 = 1.5;

/// Largest number of rows, and of columns, sampled to measure contrast. A higher value is slower; a lower one can miss
/// a small figure.
const SAMPLED_LINES: u32 = 128;

/// Removes transparency by blending the image over the better backdrop.
pub(super) fn opaque(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let rgba = image.into_rgba8();
    // Some writers leave the alpha channel at zero and mean nothing by it.
    if rgba.pixels().all(|pixel| pixel[3] == 0) {
        return into_rgb_in_place(rgba, |Rgba([red, green, blue, _])| Rgb([red, green, blue]));
    }
    let is_dark_better =
        contrast(&rgba, DARK_BACKDROP) > MIN_DARK_CONTRAST_RATIO * contrast(&rgba, LIGHT_BACKDROP);
    let backdrop = if is_dark_better { DARK_BACKDROP } else { LIGHT_BACKDROP };
    into_rgb_in_place(rgba, |pixel| blend_over(pixel, backdrop))
}

/// Measures how much is drawn, as the contrast on the backdrop that shows more.
pub(super) fn ink_amount(rgba: &RgbaImage) -> f64 {
    let common_bits = rgba.as_chunks().0.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel));
    let is_opaque = common_bits >> 24 == 255;
    contrast(rgba, LIGHT_BACKDROP).max(if is_opaque { 0.0 } else { contrast(rgba, DARK_BACKDROP) })
}

fn blend_over(Rgba([red, green, blue, alpha]): Rgba<u8>, backdrop: u8) -> Rgb<u8> {
    if alpha == u8::MAX {
        return Rgb([red, green, blue]);
    }
    let behind = u16::from(backdrop) * u16::from(255 - alpha);
    Rgb([red, green, blue]
        .map(|channel| ((u16::from(channel) * u16::from(alpha) + behind + 127) / 255) as u8))
}

/// The summed height of every step in brightness along a sample of rows and columns.
fn contrast(rgba: &RgbaImage, backdrop: u8) -> f64 {
    let brightness =
        |&pixel: &[u8; 4]| blend_over(Rgba(pixel), backdrop).0.into_iter().map(u16::from).sum::<u16>();
    let total_difference =
        |a: &[u16], b: &[u16]| a.iter().zip(b).map(|(a, b)| u64::from(a.abs_diff(*b))).sum::<u64>();
    let [column_step, row_step] =
        [rgba.width(), rgba.height()].map(|lines| lines.div_ceil(SAMPLED_LINES).max(1) as usize);
    let (mut sum, mut previous_row) = (0, Vec::new());
    for (y, row) in rgba.as_chunks().0.chunks_exact(rgba.width().max(1) as usize).enumerate() {
        if y.is_multiple_of(row_step) {
            let levels: Vec<_> = row.iter().map(brightness).collect();
            sum += total_difference(&levels, &levels[1..]);
        }
        let columns: Vec<_> = row.iter().step_by(column_step).map(brightness).collect();
        sum += total_difference(&previous_row, &columns);
        previous_row = columns;
    }
    sum as f64
}

/// Converts each pixel in place, since a second copy of a large picture would double the peak memory.
fn into_rgb_in_place(rgba: RgbaImage, convert: impl Fn(Rgba<u8>) -> Rgb<u8>) -> RgbImage {
    let (width, height) = rgba.dimensions();
    let mut bytes = rgba.into_raw();
    let pixels = bytes.len() / 4;
    for index in 0..pixels {
        let pixel = convert(Rgba(bytes.as_chunks().0[index]));
        bytes.as_chunks_mut().0[index] = pixel.0;
    }
    bytes.truncate(3 * pixels);
    bytes.shrink_to_fit();
    RgbImage::from_raw(width, height, bytes).expect("three bytes remain of every four")
}
