//! Converts a TIFF page's 8-bit samples to an RGB or RGBA image, according to its photometric interpretation.

use image::{DynamicImage, RgbImage, RgbaImage};

use super::directory::{Directory, Tag};
use super::layout::{Photometric, SampleLayout};
use crate::PictureError;

pub fn image(levels: Vec<u8>, layout: &SampleLayout, page: &Directory) -> Result<DynamicImage, PictureError> {
    let colours = match (layout.colours, layout.samples) {
        (Photometric::Rgb | Photometric::YCbCr | Photometric::Lab, ..3) => Photometric::BlackIsZero,
        (Photometric::Cmyk, ..4) => Photometric::WhiteIsZero,
        (colours, _) => colours,
    };
    let (palette, colour_channels) = match colours {
        Photometric::Palette => (palette(layout, page)?, 1),
        Photometric::WhiteIsZero | Photometric::BlackIsZero => (Vec::new(), 1),
        Photometric::Rgb | Photometric::YCbCr | Photometric::Lab => (Vec::new(), 3),
        Photometric::Cmyk => (Vec::new(), 4),
    };
    let rgb = |pixel: &[u8]| match colours {
        Photometric::WhiteIsZero => [!pixel[0]; 3],
        Photometric::BlackIsZero | Photometric::Lab => [pixel[0]; 3],
        Photometric::Rgb => [pixel[0], pixel[1], pixel[2]],
        Photometric::Palette => palette[usize::from(pixel[0])],
        Photometric::Cmyk => [0, 1, 2].map(|ink| (u16::from(!pixel[ink]) * u16::from(!pixel[3]) / 255) as u8),
        Photometric::YCbCr => {
            let [blue, red] = [pixel[1], pixel[2]].map(|level| f32::from(level) - 128.0);
            let offsets = [1.402 * red, -0.344 * blue - 0.714 * red, 1.772 * blue];
            offsets.map(|offset| (f32::from(pixel[0]) + offset + 0.5) as u8)
        }
    };
    // An extra sample of kind 0 is some other data.
    let has_alpha = layout.samples > colour_channels && page.number(Tag::ExtraSamples) != Some(0);
    let (pixels, width, height) =
        (levels.chunks_exact(layout.samples), layout.width as u32, layout.height as u32);
    let image = if has_alpha {
        let with_alpha = |pixel: &[u8]| {
            let [red, green, blue] = rgb(pixel);
            [red, green, blue, pixel[colour_channels]]
        };
        let rgba: Vec<_> = pixels.map(with_alpha).collect();
        RgbaImage::from_raw(width, height, rgba.into_flattened()).map(Into::into)
    } else {
        RgbImage::from_raw(width, height, pixels.map(rgb).collect::<Vec<_>>().into_flattened())
            .map(Into::into)
    };
    image.ok_or(PictureError::Truncated)
}

/// Reads the colour map as 256 RGB entries, repeating a shorter one.
fn palette(layout: &SampleLayout, page: &Directory) -> Result<Vec<[u8; 3]>, PictureError> {
    if layout.bits > 8 {
        return Err(PictureError::Unsupported("TIFF with a palette of more than 256 colours".into()));
    }
    let (count, map) =
        (1 << layout.bits, page.numbers(Tag::ColourMap).take(3 << layout.bits).collect::<Vec<_>>());
    if map.len() < 3 * count {
        return Err(PictureError::damaged("its palette is incomplete"));
    }
    // Levels have 16 bits, but some writers give 8.
    let shift = if map.iter().all(|&level| level < 256) { 0 } else { 8 };
    Ok((0..256).map(|index| [0, 1, 2].map(|c| (map[c * count + index % count] >> shift) as u8)).collect())
}
