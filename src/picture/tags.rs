//! The two EXIF tags that matter: which way is up, and how wide the lens was.

use exif::{In, Reader, Tag};
use image::metadata::Orientation;

/// The diagonal of a frame of 35 mm film, in millimetres, on which equivalent lenses are defined.
const FILM_DIAGONAL: f64 = 43.27;

/// Believable equivalent focal lengths, in millimetres. Cameras write 0 or junk for "unknown", and
/// a wrong lens bends every measured angle, while a missing one only falls back on a guess.
const LENSES: std::ops::RangeInclusive<u32> = 10..=1200;

pub(super) struct Tags {
    pub orientation: Orientation,
    /// In units of the picture's longer side.
    pub focal_length: Option<f64>,
}

impl Tags {
    /// Reads what it can of the EXIF block of a picture of the given size: a bad block costs no picture.
    pub(super) fn read(block: Option<Vec<u8>>, (width, height): (u32, u32)) -> Self {
        let exif = block.and_then(|mut block| {
            // WebP writers copy JPEG's prefix along with the block.
            if block.starts_with(b"Exif\0\0") {
                block.drain(..6);
            }
            let read = Reader::new().continue_on_error(true).read_raw(block);
            read.or_else(|error| error.distill_partial_result(|_| {})).ok()
        });
        let number = |tag| exif.as_ref()?.get_field(tag, In::PRIMARY)?.value.get_uint(0);
        let (width, height) = (f64::from(width), f64::from(height));
        Self {
            orientation: number(Tag::Orientation)
                .and_then(|code| Orientation::from_exif(code.try_into().ok()?))
                .unwrap_or(Orientation::NoTransforms),
            focal_length: number(Tag::FocalLengthIn35mmFilm)
                .filter(|lens| LENSES.contains(lens))
                .map(|lens| f64::from(lens) / FILM_DIAGONAL * width.hypot(height) / width.max(height)),
        }
    }
}
