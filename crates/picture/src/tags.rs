//! What a file says about its pixels: which way is up, how dense they are, and how wide the lens was.

use exif::{In, Reader, Tag, Value};
use image::metadata::Orientation;

/// The diagonal of a frame of 35 mm film, in millimetres, on which equivalent lenses are defined.
const FILM_DIAGONAL: f64 = 43.27;

/// Believable equivalent focal lengths, in millimetres. Cameras write 0 or junk for "unknown", and
/// a wrong lens bends every measured angle, while a missing one only falls back on a guess.
const LENSES: std::ops::RangeInclusive<u32> = 10..=1200;

/// Believable factors between the densities of pixels that are not square. Lower resamples a picture for the rounding
/// of a number; higher believes junk, since a fax has 4.2 at most.
const OBLONG_PIXELS: std::ops::Range<f64> = 1.01..4.5;

#[derive(Clone, Copy)]
pub(super) struct Tags {
    pub orientation: Orientation,
    /// In units of the picture's longer side.
    pub focal_length: Option<f64>,
    /// Stored pixels to any unit of length, across and down.
    pub density: Option<[f64; 2]>,
}

impl Tags {
    pub const NONE: Self = Self { orientation: Orientation::NoTransforms, focal_length: None, density: None };

    /// Reads what it can of the EXIF block of a picture of the given size: a bad block costs no picture.
    pub fn read(block: Option<Vec<u8>>, (width, height): (u32, u32)) -> Self {
        let exif = block.and_then(|mut block| {
            // WebP writers copy JPEG's prefix along with the block.
            if block.starts_with(b"Exif\0\0") {
                block.drain(..6);
            }
            let read = Reader::new().continue_on_error(true).read_raw(block);
            read.or_else(|error| error.distill_partial_result(|_| {})).ok()
        });
        let value = |tag| Some(&exif.as_ref()?.get_field(tag, In::PRIMARY)?.value);
        let number = |tag| value(tag)?.get_uint(0);
        let fraction = |tag| match value(tag)? {
            Value::Rational(values) => Some(values.first()?.to_f64()),
            _ => None,
        };
        let (width, height) = (f64::from(width), f64::from(height));
        Self {
            orientation: orientation(number(Tag::Orientation)),
            focal_length: number(Tag::FocalLengthIn35mmFilm)
                .filter(|lens| LENSES.contains(lens))
                .map(|lens| f64::from(lens) / FILM_DIAGONAL * libm::hypot(width, height) / width.max(height)),
            density: fraction(Tag::XResolution).zip(fraction(Tag::YResolution)).map(Into::into),
        }
    }

    /// The format's own word on density overrules EXIF's, which editors copy unread.
    pub fn with_density(self, stated: Option<[u32; 2]>) -> Self {
        Self { density: stated.map(|density| density.map(f64::from)).or(self.density), ..self }
    }

    /// The factors by which the stored width and height must grow to make the pixels square, unless they are.
    pub fn stretch(&self) -> Option<[f64; 2]> {
        let [across, down] = self.density?;
        let stretch = [across, down].map(|density| across.max(down) / density);
        (across.min(down) > 0.0 && OBLONG_PIXELS.contains(&(stretch[0] * stretch[1]))).then_some(stretch)
    }
}

/// The orientation that EXIF and TIFF give this code.
pub(super) fn orientation(code: Option<u32>) -> Orientation {
    code.and_then(|code| Orientation::from_exif(code.try_into().ok()?)).unwrap_or(Orientation::NoTransforms)
}
