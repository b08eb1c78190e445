//! From a page's samples to red, green, blue and transparency.

use image::{DynamicImage, RgbImage, RgbaImage};

use super::directory::{Directory, Tag};
use super::layout::{Colours, Layout};
use crate::PictureError;

pub fn image(levels: Vec<u8>, layout: &Layout, page: &Directory) -> Result<DynamicImage, PictureError> {
    let colours = match (layout.colours, layout.samples) {
        (Colours::Rgb | Colours::YCbCr | Colours::Lab, ..3) => Colours::BlackIsZero,
        (Colours::Cmyk, ..4) => Colours::WhiteIsZero,
        (colours, _) => colours,
    };
    let (palette, inks) = match colours {
        Colours::Palette => (palette(layout, page)?, 1),
        Colours::WhiteIsZero | Colours::BlackIsZero => (Vec::new(), 1),
        Colours::Rgb | Colours::YCbCr | Colours::Lab => (Vec::new(), 3),
        Colours::Cmyk => (Vec::new(), 4),
    };
    let rgb = |pixel: &[u8]| match colours {
        Colours::WhiteIsZero => [!pixel[0]; 3],
        Colours::BlackIsZero | Colours::Lab => [pixel[0]; 3],
        Colours::Rgb => [pixel[0], pixel[1], pixel[2]],
        Colours::Palette => palette[usize::from(pixel[0])],
        Colours::Cmyk => [0, 1, 2].map(|ink| (u16::from(!pixel[ink]) * u16::from(!pixel[3]) / 255) as u8),
        Colours::YCbCr => {
            let [blue, red] = [pixel[1], pixel[2]].map(|level| f32::from(level) - 128.0);
            let tints = [1.402 * red, -0.344 * blue - 0.714 * red, 1.772 * blue];
            tints.map(|tint| (f32::from(pixel[0]) + tint + 0.5) as u8)
        }
    };
    // An extra sample of kind 0 is some other data.
    let has_alpha = layout.samples > inks && page.number(Tag::ExtraSamples) != Some(0);
    let (pixels, width, height) =
        (levels.chunks_exact(layout.samples), layout.width as u32, layout.height as u32);
    let image = if has_alpha {
        let rgba = pixels.map(|pixel| (rgb(pixel), pixel[inks])).map(|([r, g, b], alpha)| [r, g, b, alpha]);
        RgbaImage::from_raw(width, height, Vec::from_iter(rgba).into_flattened()).map(Into::into)
    } else {
        RgbImage::from_raw(width, height, Vec::from_iter(pixels.map(rgb)).into_flattened()).map(Into::into)
    };
    image.ok_or(PictureError::Truncated)
}

fn palette(layout: &Layout, page: &Directory) -> Result<Vec<[u8; 3]>, PictureError> {
    if layout.bits > 8 {
        return Err(PictureError::Unsupported("TIFF with a palette of more than 256 colours".into()));
    }
    let (count, map) =
        (1 << layout.bits, Vec::from_iter(page.numbers(Tag::ColourMap).take(3 << layout.bits)));
    if map.len() < 3 * count {
        return Err(PictureError::damaged("its palette is incomplete"));
    }
    // Levels have 16 bits, but some writers give 8.
    let shift = if map.iter().all(|&level| level < 256) { 0 } else { 8 };
    Ok((0..256).map(|place| [0, 1, 2].map(|c| (map[c * count + place % count] >> shift) as u8)).collect())
}
