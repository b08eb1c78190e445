//! From the bytes of a file to an upright, opaque picture.
//!
//! [`kind`] names the file's type from its content. One of [`jpeg`], [`heif`] and [`common`] turns
//! it into [`Stored`] pixels, which [`flatten`] makes opaque and [`orient`] turns upright. A large
//! JPEG is [`halved`] instead. Later stages take their parts of it through [`scale`].

mod av1;
mod common;
mod encode;
mod error;
mod flatten;
mod halved;
mod heif;
mod jpeg;
mod kind;
mod orient;
mod scale;
mod tags;
#[cfg(test)]
mod tests;

use std::panic::{UnwindSafe, catch_unwind};
use std::sync::Arc;

use image::{DynamicImage, RgbImage};

use crate::conventions::MAKERS_MARK;
use crate::geometry::{Bounds, Point};
pub use error::PictureError;
use halved::Halved;
use kind::Kind;
use tags::Tags;

/// An upright, opaque picture in 8-bit RGB. Cloning is cheap.
#[derive(Clone)]
pub struct Picture {
    pixels: Arc<Pixels>,
    focal_length: Option<f64>,
}

enum Pixels {
    Whole(RgbImage),
    Halved(Halved),
}

/// Pixels as a file holds them: perhaps transparent, perhaps on their side.
struct Stored {
    image: DynamicImage,
    tags: Tags,
}

impl Picture {
    /// The most pixels a picture may have. Phones reach 200 million; each takes three bytes.
    pub const MAX_PIXELS: u64 = 256_000_000;

    /// Decodes a JPEG, PNG, WebP, HEIC, AVIF, GIF, BMP or TIFF file, told apart by content.
    ///
    /// The picture is turned as its file asks, and transparent parts get a backdrop on which the
    /// ink shows. Of an animation or a stack of pages, the first is taken.
    ///
    /// # Errors
    ///
    /// The file is of another type, truncated, damaged or too large.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        Self::measure(bytes)?;
        let kind = Kind::of(bytes)?;
        if matches!(kind, Kind::Jpeg)
            && let Ok(Some((halved, tags))) = catch_unwind(|| Halved::decode(bytes))
        {
            return Ok(Self { pixels: Pixels::Halved(halved).into(), focal_length: tags.focal_length });
        }
        let Stored { image, tags } = surviving_panics(|| match kind {
            Kind::Jpeg => jpeg::decode(bytes),
            Kind::Heif => heif::decode(bytes),
            Kind::Common(format) => common::decode(bytes, format),
        })?;
        check_size(image.width(), image.height())?;
        let rgb = orient::upright(flatten::opaque(image), tags.orientation);
        Ok(Self { pixels: Pixels::Whole(rgb).into(), focal_length: tags.focal_length })
    }

    /// How many pixels [`Picture::decode`] would hold in memory, from the file's header alone.
    ///
    /// A small file can hold a vast picture. Ask first to set a lower limit than
    /// [`Picture::MAX_PIXELS`], or to share memory among several files.
    ///
    /// # Errors
    ///
    /// As for [`Picture::decode`], except that damage after the header may go unseen.
    pub fn measure(bytes: &[u8]) -> Result<u64, PictureError> {
        let (width, height) = surviving_panics(|| match Kind::of(bytes)? {
            Kind::Jpeg => jpeg::size(bytes),
            Kind::Heif => heif::size(bytes),
            Kind::Common(format) => common::size(bytes, format),
        })?;
        check_size(width, height)
    }

    /// Whether a file that starts with `head` (32 bytes are enough) is of a type that is decoded.
    ///
    /// This picks the pictures out of a folder or an upload without reading whole files or trusting
    /// their names. It does not say that the rest of the file is sound.
    pub fn recognises(head: &[u8]) -> bool {
        Kind::of(head).is_ok()
    }

    /// A picture from rows of red, green and blue bytes, top row first.
    ///
    /// # Errors
    ///
    /// The bytes do not fill the size exactly, or there are no pixels or too many.
    pub fn from_rgb(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self, PictureError> {
        let bytes = pixels.len();
        let fits = bytes as u64 == 3 * check_size(width, height)?;
        let rgb = RgbImage::from_raw(width, height, pixels).filter(|_| fits);
        let rgb = rgb.ok_or(PictureError::WrongLength { width, height, bytes })?;
        Ok(Self { pixels: Pixels::Whole(rgb).into(), focal_length: None })
    }

    /// The width in pixels, at least 1.
    pub fn width(&self) -> u32 {
        self.dimensions().0
    }

    /// The height in pixels, at least 1.
    pub fn height(&self) -> u32 {
        self.dimensions().1
    }

    /// Rows of red, green and blue bytes, top row first.
    ///
    /// For a large JPEG the first call takes as long as decoding it: reading seldom needs every pixel.
    pub fn pixels(&self) -> &[u8] {
        self.rgb()
    }

    /// The whole picture, in its own pixels.
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds { min: Point::default(), max: Point::new(self.width().into(), self.height().into()) }
    }

    pub(crate) fn rgb(&self) -> &RgbImage {
        match &*self.pixels {
            Pixels::Whole(rgb) => rgb,
            Pixels::Halved(halved) => halved.whole(),
        }
    }

    fn dimensions(&self) -> (u32, u32) {
        match &*self.pixels {
            Pixels::Whole(rgb) => rgb.dimensions(),
            Pixels::Halved(halved) => (2 * halved.half.width(), 2 * halved.half.height()),
        }
    }

    /// The lens's focal length in units of the longer side, where the file states it.
    pub(crate) fn focal_length(&self) -> Option<f64> {
        self.focal_length
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}×{})", self.width(), self.height())
    }
}

/// The number of pixels, if it is within the limits.
fn check_size(width: u32, height: u32) -> Result<u64, PictureError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(PictureError::damaged("it has no pixels")),
        pixels if pixels > Picture::MAX_PIXELS => Err(PictureError::TooLarge { width, height }),
        pixels => Ok(pixels),
    }
}

/// Decoders meet hostile bytes and some panic on them, which must cost that one file only.
fn surviving_panics<T>(
    decoder: impl FnOnce() -> Result<T, PictureError> + UnwindSafe,
) -> Result<T, PictureError> {
    catch_unwind(decoder).unwrap_or_else(|_| Err(PictureError::damaged("its decoder broke down")))
}
