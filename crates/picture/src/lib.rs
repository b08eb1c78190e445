//! Decodes the bytes of a picture file, a PDF page or an SVG into upright, opaque RGB pixels.
//!
//! This is a part of [gridcount](https://docs.rs/gridcount), whose re-exports are the stable names.
//!
//! Start with [`Picture::decode`], or with [`Document`] for a file of several pages.
//!
//! | Step | Modules |
//! |---|---|
//! | Detect the file's type | `file_type` |
//! | Decode it to a `RawImage` | `jpeg`, `heif`, `tiff`, `simple_formats` (with `gif`, `png_chunks`, `animation`) |
//! | Or render it to one | `pdf` and `svg`, with `budget`, `render_size`, `hairlines`, `seams`, `page_text` |
//! | Make that a [`Picture`] | `raw_image`, with `metadata`, `flatten`, `orient` |
//! | Use the picture | `crop`, [`scale`], `encode` |
//! | Report problems | `error` (no picture), `flaw` (a picture that may be wrong) |

#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod animation;
mod budget;
mod crop;
mod decode_common;
mod document;
mod encode;
mod error;
mod file_type;
mod flatten;
mod flaw;
mod gif;
mod hairlines;
mod heif;
mod jpeg;
mod metadata;
mod orient;
mod page_text;
mod pdf;
mod png_chunks;
mod raw_image;
mod render_size;
pub mod scale;
mod seams;
mod simple_formats;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod tiff;

use std::panic::{UnwindSafe, catch_unwind};
use std::sync::Arc;

use image::RgbImage;

pub use crop::Crop;
pub use document::Document;
pub use error::PictureError;
use file_type::FileType;
use flaw::Flaw;
use jpeg::LargeJpeg;
pub use kurbo::Rect;
use metadata::Metadata;
use page_text::PageText;
use raw_image::RawImage;
pub use text::as_text;

/// Largest size of the decoded pixels, in bytes: the largest picture in 8-bit RGBA. A higher value lets a small file
/// claim more memory; a lower one refuses large pictures that have transparency or 16-bit colour.
const MAX_DECODED_BYTES: u64 = 4 * Picture::MAX_PIXELS;
/// Largest number of pages in a document. Each page reopens the file, so the time grows with the square of the count. A
/// lower value refuses long books.
const MAX_PAGES: usize = 5_000;

/// An upright, opaque picture in 8-bit RGB. Cloning is cheap.
#[derive(Clone)]
pub struct Picture {
    pixels: Arc<Pixels>,
    /// The lens's focal length in units of the longer side, where the file states it.
    focal_length: Option<f64>,
    /// What was assumed or skipped while decoding.
    notes: Vec<String>,
    flaw: Option<Flaw>,
    /// Other frames of an animation, one of which may show more of the figure.
    other_frames: Vec<Picture>,
    /// The text of a PDF page or an SVG. Empty for other files.
    page_text: Arc<PageText>,
}

/// How a picture's pixels are held in memory.
enum Pixels {
    /// Every pixel is decoded.
    Full(RgbImage),
    /// A large JPEG, decoded at half size until more is needed.
    HalfSize(LargeJpeg),
}

impl Picture {
    /// The largest number of pixels in a picture. Each takes three bytes of memory, and phone cameras reach 200
    /// million.
    pub const MAX_PIXELS: u64 = 256_000_000;

    fn new(pixels: Pixels) -> Self {
        Self {
            pixels: pixels.into(),
            focal_length: None,
            notes: Vec::new(),
            flaw: None,
            other_frames: Vec::new(),
            page_text: Arc::default(),
        }
    }

    /// Decodes a JPEG, PNG, WebP, HEIC, AVIF, GIF, BMP, TIFF, SVG or PDF file, told apart by content.
    ///
    /// The picture is turned as its file asks, its pixels are made square, and transparent parts get a backdrop on
    /// which the ink shows. For an animation, the frame with the most ink is used, and a few others are kept for
    /// reading. For a file with several pages, the first is used; a [`Document`] gives the others.
    ///
    /// # Errors
    ///
    /// The file is of another type, truncated, damaged or too large.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        Self::measure(bytes)?;
        catch_decoder_panic(|| FileType::detect(bytes)?.decode(bytes))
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
        let (width, height) = catch_decoder_panic(|| FileType::detect(bytes)?.size(bytes))?;
        check_size(width, height)
    }

    /// Whether a file that starts with `head` (32 bytes are enough) is of a type that is decoded.
    ///
    /// This picks the pictures out of a folder or an upload without reading whole files or trusting
    /// their names. It does not say that the rest of the file is intact. PDF and SVG files are not picked out.
    pub fn recognises(head: &[u8]) -> bool {
        FileType::detect(head).is_ok_and(|kind| !matches!(kind, FileType::Pdf | FileType::Svg))
    }

    /// A picture from rows of red, green and blue bytes, top row first.
    ///
    /// # Errors
    ///
    /// The bytes do not fill the size exactly, or there are no pixels or too many.
    pub fn from_rgb(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self, PictureError> {
        let bytes = pixels.len();
        let has_right_length = bytes as u64 == 3 * check_size(width, height)?;
        let rgb = RgbImage::from_raw(width, height, pixels).filter(|_| has_right_length);
        let rgb = rgb.ok_or(PictureError::WrongLength { width, height, bytes })?;
        Ok(Self::new(Pixels::Full(rgb)))
    }

    /// A picture from rows of red, green, blue and alpha bytes, as a browser's canvas gives them. Transparent parts
    /// get a backdrop on which the ink shows.
    ///
    /// # Errors
    ///
    /// As for [`Picture::from_rgb`].
    pub fn from_rgba(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self, PictureError> {
        let bytes = pixels.len();
        let has_right_length = bytes as u64 == 4 * check_size(width, height)?;
        let rgba = image::RgbaImage::from_raw(width, height, pixels).filter(|_| has_right_length);
        let rgba = rgba.ok_or(PictureError::WrongLength { width, height, bytes })?;
        Ok(Self::new(Pixels::Full(flatten::opaque(rgba.into()))))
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

    /// A reason why these pixels may not be what the file's author saw, such as "damaged data in the file". It puts any
    /// answer in doubt, including the answer that there is no figure.
    pub fn flaw(&self) -> Option<&'static str> {
        self.flaw.map(Flaw::message)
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
        &self.other_frames
    }

    /// The phrases of text in a PDF page or an SVG, each with its box in pixels: left, top, right and bottom.
    pub fn phrases(&self) -> impl Iterator<Item = ([f64; 4], &str)> {
        self.page_text
            .phrases
            .iter()
            .map(|(rect, text)| ([rect.x0, rect.y0, rect.x1, rect.y1], text.as_str()))
    }

    fn rgb(&self) -> &RgbImage {
        match &*self.pixels {
            Pixels::Full(rgb) => rgb,
            Pixels::HalfSize(photo) => photo.full_size(),
        }
    }

    fn dimensions(&self) -> (u32, u32) {
        match &*self.pixels {
            Pixels::Full(rgb) => rgb.dimensions(),
            Pixels::HalfSize(photo) => (2 * photo.half.width(), 2 * photo.half.height()),
        }
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({}×{})", self.width(), self.height())
    }
}

/// Returns the number of pixels, or an error if there are none or too many.
fn check_size(width: u32, height: u32) -> Result<u64, PictureError> {
    match u64::from(width) * u64::from(height) {
        0 => Err(PictureError::damaged("it has no pixels")),
        pixels if pixels > Picture::MAX_PIXELS => Err(PictureError::TooLarge { width, height }),
        pixels => Ok(pixels),
    }
}

/// Runs a decoder and turns a panic into an error, so that a malformed file does not end the whole run.
fn catch_decoder_panic<T>(
    decoder: impl FnOnce() -> Result<T, PictureError> + UnwindSafe,
) -> Result<T, PictureError> {
    catch_unwind(decoder).unwrap_or_else(|_| {
        Err(PictureError::damaged("it could not be decoded, so download or save it again"))
    })
}
