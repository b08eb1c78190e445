//! A large JPEG, held at half its width and height until something needs more.
//!
//! Most looks at a phone's photo shrink it further still. The half takes less time to decode, and a quarter of the
//! memory and of all later scaling.

use std::sync::OnceLock;

use image::RgbImage;
use image::imageops::{FilterType, resize};
use zune_jpeg::zune_core::colorspace::ColorSpace;

use super::half_pixels;
use super::scan::{Ending, Scan};
use crate::picture::{Tags, jpeg, orient, surviving_panics};

/// The longer side from which a photo is halved, in pixels. Smaller ones are too often needed whole,
/// and so decoded twice; a higher limit leaves out 8-megapixel cameras.
const LARGE: u32 = 3000;

pub(in crate::picture) struct Halved {
    /// Upright.
    pub half: RgbImage,
    file: Vec<u8>,
    whole: OnceLock<RgbImage>,
}

impl Halved {
    /// None if the file is small, progressive, unusual or unsound. The full decoder then reads it, or says why not.
    pub(super) fn decode(file: &[u8]) -> Option<(Self, Tags, Ending)> {
        let (decoder, (width, height)) = jpeg::strict(file).ok()?;
        let tags = jpeg::tags(file, &decoder, (width, height));
        let is_suited = width.max(height) >= LARGE
            && tags.stretch().is_none()
            && (width % 2, height % 2) == (0, 0)
            && decoder.input_colorspace() == Some(ColorSpace::YCbCr);
        let scan = is_suited.then(|| Scan::first(file))??;
        let (pixels, ending) = half_pixels::of(&scan, [width as usize / 2, height as usize / 2])?;
        let half = orient::upright(RgbImage::from_raw(width / 2, height / 2, pixels)?, tags.orientation);
        Some((Self { half, file: file.to_vec(), whole: OnceLock::new() }, tags, ending))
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
            include_bytes!("../../../tests/files/wide-422-restarts.jpg").to_vec(),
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
    fn fine_detail_is_averaged_as_in_the_whole() {
        let mut dice = fastrand::Rng::with_seed(1);
        // Mild enough that no pixel of the whole is clipped.
        let noise = RgbImage::from_fn(3000, 20, |_, _| Rgb([(); 3].map(|()| dice.u8(100..156))));
        let (halved, ..) = Halved::decode(&saved(noise, ImageFormat::Jpeg)).unwrap();
        for (x, y, pixel) in halved.half.enumerate_pixels() {
            let sum = |c: usize| {
                (0..4).map(|k| i32::from(halved.whole()[(2 * x + k % 2, 2 * y + k / 2)][c])).sum::<i32>()
            };
            assert!((0..3).all(|c| (sum(c) / 4 - i32::from(pixel[c])).abs() <= 3), "{x},{y}");
        }
    }

    #[test]
    fn spare_data_is_a_flaw_and_a_progressive_file_is_decoded_whole() {
        let progressive = include_bytes!("../../../tests/files/wide-422-progressive.jpg");
        assert!(Halved::decode(progressive).is_none() && Picture::decode(progressive).is_ok());
        for file in large_files() {
            let spare = [&file[..file.len() - 2], b"spare\xff\xd9"].concat();
            assert_eq!(
                [file, spare].map(|file| Picture::decode(&file).unwrap().flaw.is_some()),
                [false, true]
            );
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
