//! From the bytes of a file to an upright, opaque picture.
//!
//! [`kind`] names the file's type from its content. That type's module turns it into [`Stored`] pixels, which
//! [`flatten`] makes opaque and [`orient`] turns upright. Later stages take their parts of it through [`scale`].

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod animation;
mod chunks;
mod common;
mod crop;
mod document;
mod encode;
mod error;
mod flatten;
mod flaw;
mod gif;
mod hairlines;
mod heif;
mod jpeg;
mod kind;
mod orient;
mod pdf;
mod plain;
mod rendering;
pub mod scale;
mod seams;
mod stored;
mod svg;
mod tags;
#[cfg(test)]
mod tests;
mod text;
mod tiff;
mod work;
mod writing;

use std::panic::{UnwindSafe, catch_unwind};
use std::sync::Arc;

use image::RgbImage;

pub use crop::Crop;
pub use document::Document;
pub use error::PictureError;
use flaw::Flaw;
use jpeg::LargePhoto;
use kind::Kind;
pub use kurbo::Rect;
use stored::Stored;
use tags::Tags;
pub use text::as_text;
use writing::Writing;

/// The most that decoded pixels may take, in bytes: the largest picture, in 8-bit RGBA.
const MAX_BYTES: u64 = 4 * Picture::MAX_PIXELS;
/// The most pages of a document. Each page opens the file afresh, so the time grows with the square of this.
const MAX_PAGES: usize = 5_000;

/// An upright, opaque picture in 8-bit RGB. Cloning is cheap.
#[derive(Clone)]
pub struct Picture {
    pixels: Arc<Pixels>,
    /// The lens's focal length in units of the longer side, where the file states it.
    focal_length: Option<f64>,
    /// What was assumed or passed over in decoding it.
    notes: Vec<String>,
    flaw: Option<Flaw>,
    /// Other frames of an animation, one of which may show more of the figure.
    stills: Vec<Picture>,
    writing: Arc<Writing>,
}

enum Pixels {
    Whole(RgbImage),
    Large(LargePhoto),
}

impl Picture {
    /// The most pixels a picture may have. Phones reach 200 million; each takes three bytes.
    pub const MAX_PIXELS: u64 = 256_000_000;

    fn new(pixels: Pixels) -> Self {
        Self {
            pixels: pixels.into(),
            focal_length: None,
            notes: Vec::new(),
            flaw: None,
            stills: Vec::new(),
            writing: Arc::default(),
        }
    }

    /// Decodes a JPEG, PNG, WebP, HEIC, AVIF, GIF, BMP, TIFF, SVG or PDF file, told apart by content.
    ///
    /// The picture is turned as its file asks, its pixels are made square, and transparent parts get a backdrop on
    /// which the ink shows. Of an animation, the frame with the most ink is taken, and a few others are kept for
    /// reading. Of several pages the first is taken; a [`Document`] gives the others.
    ///
    /// # Errors
    ///
    /// The file is of another type, truncated, damaged or too large.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        Self::measure(bytes)?;
        surviving_panics(|| Kind::of(bytes)?.decode(bytes))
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
        let (width, height) = surviving_panics(|| Kind::of(bytes)?.size(bytes))?;
        check_size(width, height)
    }

    /// Whether a file that starts with `head` (32 bytes are enough) is of a type that is decoded.
    ///
    /// This picks the pictures out of a folder or an upload without reading whole files or trusting
    /// their names. It does not say that the rest of the file is sound. PDF and SVG files are not picked out.
    pub fn recognises(head: &[u8]) -> bool {
        Kind::of(head).is_ok_and(|kind| !matches!(kind, Kind::Pdf | Kind::Svg))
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
        Ok(Self::new(Pixels::Whole(rgb)))
    }

    /// A picture from rows of red, green, blue and alpha bytes, as a browser's canvas gives them. Transparent parts
    /// get a backdrop on which the ink shows.
    ///
    /// # Errors
    ///
    /// As for [`Picture::from_rgb`].
    pub fn from_rgba(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self, PictureError> {
        let bytes = pixels.len();
        let fits = bytes as u64 == 4 * check_size(width, height)?;
        let rgba = image::RgbaImage::from_raw(width, height, pixels).filter(|_| fits);
        let rgba = rgba.ok_or(PictureError::WrongLength { width, height, bytes })?;
        Ok(Self::new(Pixels::Whole(flatten::opaque(rgba.into()))))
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

    /// Why these may not be the pixels that were meant, such as "damaged data in the file". Any reading of them is
    /// in doubt, and so is finding no figure.
    pub fn flaw(&self) -> Option<&'static str> {
        self.flaw.map(Flaw::words)
    }

    /// Whether its [flaw](Self::flaw) is damage in the file, rather than something that gridcount cannot draw.
    pub fn is_damaged(&self) -> bool {
        matches!(self.flaw, Some(Flaw::Damage(_)))
    }

    /// What was assumed or skipped while decoding it, in words for the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The focal length of the camera's lens, in units of the picture's longer side, if the file states it.
    pub fn focal_length(&self) -> Option<f64> {
        self.focal_length
    }

    /// A few other frames of an animation, one of which may show more of the figure. Empty for a still picture.
    pub fn other_frames(&self) -> &[Self] {
        &self.stills
    }

    /// The phrases of text in a PDF page or an SVG, each with its box in pixels: left, top, right and bottom.
    pub fn phrases(&self) -> impl Iterator<Item = ([f64; 4], &str)> {
        self.writing.phrases.iter().map(|(rect, text)| ([rect.x0, rect.y0, rect.x1, rect.y1], text.as_str()))
    }

    fn rgb(&self) -> &RgbImage {
        match &*self.pixels {
            Pixels::Whole(rgb) => rgb,
            Pixels::Large(photo) => photo.whole(),
        }
    }

    fn dimensions(&self) -> (u32, u32) {
        match &*self.pixels {
            Pixels::Whole(rgb) => rgb.dimensions(),
            Pixels::Large(photo) => (2 * photo.half.width(), 2 * photo.half.height()),
        }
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
