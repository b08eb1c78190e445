//! From the bytes of a file to an upright, opaque picture.

mod error;

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, RgbImage};

pub use error::PictureError;

/// An upright, opaque picture in 8-bit RGB.
#[derive(Clone)]
pub struct Picture {
    rgb: RgbImage,
    focal_length: Option<f64>,
}

impl Picture {
    /// Decodes a picture file. The type is taken from the content.
    pub fn decode(bytes: &[u8]) -> Result<Self, PictureError> {
        let damaged = |error: image::ImageError| PictureError::Damaged(error.to_string());
        let format = image::guess_format(bytes).map_err(damaged)?;
        let mut decoder =
            ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        if !image.color().has_alpha() {
            return Ok(Self { rgb: image.into_rgb8(), focal_length: None });
        }
        let rgba = image.into_rgba8();
        let rgb = RgbImage::from_fn(rgba.width(), rgba.height(), |x, y| {
            let [r, g, b, a] = rgba[(x, y)].0.map(u32::from);
            image::Rgb([r, g, b].map(|c| (c * a / 255 + 255 - a) as u8))
        });
        Ok(Self { rgb, focal_length: None })
    }

    /// A picture from rows of red, green and blue bytes, top row first.
    pub fn from_rgb(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self, PictureError> {
        let bytes = pixels.len();
        let fits = bytes > 0 && bytes as u128 == 3 * u128::from(width) * u128::from(height);
        let rgb = RgbImage::from_raw(width, height, pixels).filter(|_| fits);
        Ok(Self { rgb: rgb.ok_or(PictureError::WrongLength { width, height, bytes })?, focal_length: None })
    }

    /// The width in pixels, at least 1.
    pub fn width(&self) -> u32 {
        self.rgb.width()
    }

    /// The height in pixels, at least 1.
    pub fn height(&self) -> u32 {
        self.rgb.height()
    }

    pub(crate) fn rgb(&self) -> &RgbImage {
        &self.rgb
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
