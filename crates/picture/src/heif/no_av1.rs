//! Stands in for the AV1 decoder, which does not build for WebAssembly. Browsers read AVIF themselves.

use heifer::color::ColorParams;
use image::RgbaImage;

use crate::PictureError;

pub(super) enum Decoder {}

impl Decoder {
    pub fn new(_: (u32, u32)) -> Result<Self, PictureError> {
        Err(PictureError::Unsupported("AVIF, in WebAssembly".into()))
    }

    pub fn decode(&mut self, _: Vec<u8>, _: Option<ColorParams>) -> Result<RgbaImage, PictureError> {
        match *self {}
    }
}
