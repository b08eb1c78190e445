//! A large JPEG, held at half its width and height until something needs more.
//!
//! Most looks at a phone's photo shrink it further still. Halving each stripe as it is decoded saves
//! upsampling its colour, and three quarters of the memory and of all later scaling.

use std::sync::OnceLock;

use image::RgbImage;
use image::imageops::{FilterType, resize};
use multiversion::multiversion;
use zune_jpeg::RawImcuRowStatus;
use zune_jpeg::zune_core::colorspace::ColorSpace;

use crate::picture::{Tags, jpeg, orient, surviving_panics};

/// The longer side from which a photo is halved, in pixels. Smaller ones are too often needed whole,
/// and so decoded twice; a higher limit leaves out 8-megapixel cameras.
const LARGE: u32 = 3000;
/// Rows in a block of a JPEG file.
const BLOCK: usize = 8;

pub(in crate::picture) struct Halved {
    /// Upright.
    pub half: RgbImage,
    file: Vec<u8>,
    whole: OnceLock<RgbImage>,
}

impl Halved {
    /// None if the file is small, unusual or unsound. The full decoder then reads it, or says why not.
    pub(super) fn decode(file: &[u8]) -> Option<(Self, Tags)> {
        let (mut decoder, (width, height)) = jpeg::strict(file).ok()?;
        let tags = jpeg::tags(file, &decoder, (width, height));
        let is_suited = width.max(height) >= LARGE
            && tags.stretch().is_none()
            && (width % 2, height % 2) == (0, 0)
            && decoder.input_colorspace() == Some(ColorSpace::YCbCr);
        let pixels =
            is_suited.then(|| half_pixels(&mut decoder, width as usize / 2, height as usize / 2))??;
        let half = orient::upright(RgbImage::from_raw(width / 2, height / 2, pixels)?, tags.orientation);
        Some((Self { half, file: file.to_vec(), whole: OnceLock::new() }, tags))
    }

    /// Every pixel, decoded at the first call.
    pub fn whole(&self) -> &RgbImage {
        // Decoded outside the lock: a rayon thread that waits in it could take up a task that needs it.
        self.whole.get().unwrap_or_else(|| {
            let whole = match surviving_panics(|| jpeg::decode(&self.file)) {
                Ok(stored) => orient::upright(stored.image.into_rgb8(), stored.tags.orientation),
                // Every block of the file has been decoded once, so only a fault in the decoder leads here.
                Err(_) => {
                    resize(&self.half, 2 * self.half.width(), 2 * self.half.height(), FilterType::Triangle)
                }
            };
            self.whole.get_or_init(|| whole)
        })
    }
}

/// One stripe of a component, which has one or two samples each way for a pixel of the half.
struct Stripe {
    samples: Vec<u8>,
    width: usize,
    across: usize,
    down: usize,
}

fn half_pixels(decoder: &mut jpeg::Decoder, width: usize, height: usize) -> Option<Vec<u8>> {
    let mut session = decoder.raw_output();
    let [luma, blue, red, ..] = session.layout()?;
    let stripe = |plane: zune_jpeg::PlaneInfo| {
        let per_pixel = |samples: usize, pixels: usize| [1, 2].into_iter().find(|n| n * pixels == samples);
        Some(Stripe {
            samples: vec![0; plane.width * plane.vertical_sampling_factor * BLOCK],
            width: plane.width,
            across: per_pixel(plane.width, width)?,
            down: per_pixel(plane.height, height)?,
        })
    };
    let mut stripes = [stripe(luma)?, stripe(blue)?, stripe(red)?];
    let strides = stripes.each_ref().map(|stripe| stripe.width);
    let (mut pixels, mut lines) = (vec![0; 3 * width * height], [(); 3].map(|()| vec![0; width]));
    let mut rows = pixels.as_chunks_mut().0.chunks_exact_mut(width);
    loop {
        let mut planes = stripes.each_mut().map(|stripe| stripe.samples.as_mut_slice());
        let decoded = match session.decode_next_imcu_row(&mut planes, &strides).ok()? {
            RawImcuRowStatus::RowReady { rows_written } => rows_written[0] / stripes[0].down,
            RawImcuRowStatus::Complete if rows.len() == 0 => return Some(pixels),
            _ => return None,
        };
        for y in 0..decoded {
            stripes.iter().zip(&mut lines).for_each(|(stripe, line)| halve(stripe, y, line));
            to_rgb(&lines, rows.next()?);
        }
    }
}

/// Row `y` of the half that `stripe` makes.
#[multiversion(targets("x86_64+avx2"))]
fn halve(stripe: &Stripe, y: usize, out: &mut [u8]) {
    let row = |y: usize| &stripe.samples[y * stripe.width..][..stripe.width];
    let (upper, lower) = (row(y * stripe.down), row((y + 1) * stripe.down - 1));
    if stripe.across == 1 {
        for (out, (&a, &b)) in out.iter_mut().zip(upper.iter().zip(lower)) {
            *out = a.midpoint(b);
        }
    } else {
        let pairs = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
        for (out, (&[a, b], &[c, d])) in out.iter_mut().zip(pairs) {
            *out = ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8;
        }
    }
}

/// JFIF's conversion from brightness, blueness and redness, with its factors in 64ths.
#[multiversion(targets("x86_64+avx2"))]
fn to_rgb(lines: &[Vec<u8>; 3], out: &mut [[u8; 3]]) {
    let [luma, blue, red] = lines;
    for (out, ((&luma, &blue), &red)) in out.iter_mut().zip(luma.iter().zip(blue).zip(red)) {
        let (blue, red) = (i16::from(blue) - 128, i16::from(red) - 128);
        let level = |tint: i16| (i16::from(luma) + ((tint + 32) >> 6)).clamp(0, 255) as u8;
        *out = [level(90 * red), level(-22 * blue - 46 * red), level(113 * blue)];
    }
}

#[cfg(test)]
mod tests {
    use image::{ImageFormat, Rgb};

    use super::*;
    use crate::geometry::{Bounds, Point};
    use crate::picture::tests::{saved, with_exif};
    use crate::picture::{Picture, Pixels};

    /// The files hold the same ramps, with colour at half the width, or half the width and height.
    fn ramps(width: u32) -> RgbImage {
        let rise = |x: u32| (x * 255 / (width - 1)) as u8;
        RgbImage::from_fn(width, 22, |x, y| Rgb([rise(x), 255 - rise(x), 10 * y as u8 + 20]))
    }

    fn large_files() -> [Vec<u8>; 4] {
        [
            include_bytes!("../../../tests/files/wide-420.jpg").to_vec(),
            include_bytes!("../../../tests/files/wide-422-progressive.jpg").to_vec(),
            saved(ramps(3002), ImageFormat::Jpeg),
            with_exif(&image::imageops::rotate270(&ramps(3002)), &[(exif::Tag::Orientation, 6)]),
        ]
    }

    #[test]
    fn the_half_shows_what_the_whole_does_and_serves_until_more_is_needed() {
        let window = Bounds { min: Point::new(1000.0, 4.0), max: Point::new(3000.0, 20.0) };
        let drawn = Picture::from_rgb(3002, 22, ramps(3002).into_raw()).unwrap();
        for file in large_files() {
            let picture = Picture::decode(&file).unwrap();
            let Pixels::Halved(halved) = &*picture.pixels else { panic!("not halved") };
            assert_eq!((picture.width(), picture.height()), (3002, 22));
            for (scale, needs_whole) in [(0.25, false), (0.5, false), (0.75, true)] {
                let [got, want] = [&picture, &drawn].map(|picture| picture.scaled(window, scale).unwrap());
                let worst = got.iter().zip(want.iter()).map(|(got, &want)| got.abs_diff(want)).max();
                assert!(got.dimensions() == want.dimensions() && worst <= Some(8), "{scale}: {worst:?}");
                assert_eq!(halved.whole.get().is_some(), needs_whole);
            }
        }
    }

    #[test]
    fn halving_accepts_no_damage_that_the_full_decoder_refuses() {
        for file in large_files() {
            for cut in (1..20).map(|part| &file[..file.len() * part / 20]) {
                assert!(Picture::decode(cut).is_err());
                let closed = [cut, b"\xff\xd9"].concat();
                assert_eq!(Picture::decode(&closed).err(), jpeg::decode(&closed).err());
            }
        }
    }

    #[test]
    fn an_odd_size_is_kept_exactly() {
        let picture = Picture::decode(&saved(ramps(3003), ImageFormat::Jpeg)).unwrap();
        assert_eq!((picture.width(), picture.pixels().len()), (3003, 3 * 3003 * 22));
    }
}
