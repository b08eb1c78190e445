//! Puts a backdrop behind transparent pixels, chosen so that the ink shows.

use image::{DynamicImage, Rgb, RgbImage, Rgba, RgbaImage};

const LIGHT: u8 = 255;
const DARK: u8 = 32;

/// How many times more contrast the dark backdrop must give to be chosen. Lower, and a white card
/// with clear margins gets a dark frame; higher, and white ink under a black caption vanishes.
const DARK_ADVANTAGE: f64 = 1.5;

/// Rows and columns sampled to judge contrast.
const SAMPLED_LINES: u32 = 128;

pub(super) fn opaque(image: DynamicImage) -> RgbImage {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let rgba = image.into_rgba8();
    // Some writers leave the alpha channel at zero and mean nothing by it.
    if rgba.pixels().all(|pixel| pixel[3] == 0) {
        return packed(rgba, |Rgba([red, green, blue, _])| Rgb([red, green, blue]));
    }
    let backdrop = if contrast(&rgba, DARK) > DARK_ADVANTAGE * contrast(&rgba, LIGHT) { DARK } else { LIGHT };
    packed(rgba, |pixel| over(pixel, backdrop))
}

/// How much is drawn, on the backdrop that shows more of it.
pub(super) fn ink(rgba: &RgbaImage) -> f64 {
    let is_opaque =
        rgba.as_chunks().0.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255;
    contrast(rgba, LIGHT).max(if is_opaque { 0.0 } else { contrast(rgba, DARK) })
}

fn over(Rgba([red, green, blue, alpha]): Rgba<u8>, backdrop: u8) -> Rgb<u8> {
    if alpha == u8::MAX {
        return Rgb([red, green, blue]);
    }
    let behind = u16::from(backdrop) * u16::from(255 - alpha);
    Rgb([red, green, blue]
        .map(|channel| ((u16::from(channel) * u16::from(alpha) + behind + 127) / 255) as u8))
}

/// The summed height of every step in brightness along a sample of rows and columns.
fn contrast(rgba: &RgbaImage, backdrop: u8) -> f64 {
    let brightness = |&pixel: &[u8; 4]| over(Rgba(pixel), backdrop).0.into_iter().map(u16::from).sum::<u16>();
    let steps = |a: &[u16], b: &[u16]| a.iter().zip(b).map(|(a, b)| u64::from(a.abs_diff(*b))).sum::<u64>();
    let [across, down] =
        [rgba.width(), rgba.height()].map(|lines| lines.div_ceil(SAMPLED_LINES).max(1) as usize);
    let (mut sum, mut above) = (0, Vec::new());
    for (y, row) in rgba.as_chunks().0.chunks_exact(rgba.width().max(1) as usize).enumerate() {
        if y.is_multiple_of(down) {
            let levels = Vec::from_iter(row.iter().map(brightness));
            sum += steps(&levels, &levels[1..]);
        }
        let columns = Vec::from_iter(row.iter().step_by(across).map(brightness));
        sum += steps(&above, &columns);
        above = columns;
    }
    sum as f64
}

/// Converts in place, since a second copy of a large picture would double the peak memory.
fn packed(rgba: RgbaImage, convert: impl Fn(Rgba<u8>) -> Rgb<u8>) -> RgbImage {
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
