//! A picture's metadata: its orientation, pixel density and focal length, read from an EXIF block.

use exif::{In, Reader, Tag, Value};
use image::metadata::Orientation;

/// The diagonal of a frame of 35 mm film, in millimetres, on which equivalent lenses are defined.
const FILM_DIAGONAL_MM: f64 = 43.27;

/// Plausible 35 mm equivalent focal lengths, in millimetres. Cameras write 0 or junk for "unknown". A wider range
/// accepts junk, which bends every measured angle; a narrower one only falls back on a guess more often.
const PLAUSIBLE_FOCAL_LENGTHS_MM: std::ops::RangeInclusive<u32> = 10..=1200;

/// Plausible aspect ratios of pixels that are not square. A lower start resamples a picture because of a rounded
/// number, and a higher one leaves it distorted. A higher end accepts junk, and a lower one ignores faxes, which reach
/// 4.2.
const PLAUSIBLE_PIXEL_ASPECTS: std::ops::Range<f64> = 1.01..4.5;

/// What a file says about how its pixels are to be shown.
#[derive(Clone, Copy)]
pub(super) struct Metadata {
    pub orientation: Orientation,
    /// The focal length, in units of the picture's longer side.
    pub focal_length: Option<f64>,
    /// Pixels per unit of length, horizontally and vertically. Only their ratio is used.
    pub density: Option<[f64; 2]>,
}

impl Metadata {
    pub const NONE: Self = Self { orientation: Orientation::NoTransforms, focal_length: None, density: None };

    /// Reads what it can of the EXIF block of a picture of the given size. A malformed block is not an error.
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
                .filter(|millimetres| PLAUSIBLE_FOCAL_LENGTHS_MM.contains(millimetres))
                .map(|millimetres| {
                    f64::from(millimetres) / FILM_DIAGONAL_MM * libm::hypot(width, height) / width.max(height)
                }),
            density: fraction(Tag::XResolution).zip(fraction(Tag::YResolution)).map(Into::into),
        }
    }

    /// Overrides EXIF's density with the one in the format's own header, since editors copy EXIF without updating it.
    pub fn with_density(self, stated: Option<[u32; 2]>) -> Self {
        Self { density: stated.map(|density| density.map(f64::from)).or(self.density), ..self }
    }

    /// Returns the factors for the width and height that make the pixels square, or `None` if no stretch is needed or
    /// the density is implausible.
    pub fn stretch(&self) -> Option<[f64; 2]> {
        let [x_density, y_density] = self.density?;
        let stretch = [x_density, y_density].map(|density| x_density.max(y_density) / density);
        let aspect = stretch[0] * stretch[1];
        let is_plausible = x_density.min(y_density) > 0.0 && PLAUSIBLE_PIXEL_ASPECTS.contains(&aspect);
        is_plausible.then_some(stretch)
    }
}

/// The orientation that EXIF and TIFF give this code.
pub(super) fn orientation(code: Option<u32>) -> Orientation {
    code.and_then(|code| Orientation::from_exif(code.try_into().ok()?)).unwrap_or(Orientation::NoTransforms)
}
