//! One AV1 frame, as AVIF holds it, to RGBA.

use heifer::color::{ColorParams, frame_to_rgba_as};
use heifer::heifer_hevc_dec::recon::Frame;
use image::RgbaImage;
use re_rav1d::dav1d::pixel::YUVRange;
use re_rav1d::dav1d::{self, Decoder, PixelLayout, PlanarImageComponent, Settings};

use super::{Picture, PictureError};

/// Decodes a frame. The container's word on colour, where it has one, overrules the frame's own.
pub(super) fn decode(data: Vec<u8>, stated_colour: Option<ColorParams>) -> Result<RgbaImage, PictureError> {
    if data.is_empty() {
        return Err(PictureError::Truncated);
    }
    let frame = planes(&first_frame(data).map_err(|_| PictureError::damaged("its AV1 data is invalid"))?);
    let image = frame_to_rgba_as::<u8>(&frame, stated_colour.unwrap_or(ColorParams::from_frame(&frame)));
    RgbaImage::from_raw(image.width, image.height, image.data).ok_or(PictureError::Truncated)
}

fn first_frame(data: Vec<u8>) -> Result<dav1d::Picture, dav1d::Error> {
    let mut settings = Settings::new();
    settings.set_n_threads(1);
    settings.set_all_layers(false);
    settings.set_apply_grain(false);
    settings.set_frame_size_limit(Picture::MAX_PIXELS as u32);
    let mut decoder = Decoder::with_settings(&settings)?;
    match decoder.send_data(data, None, None, None) {
        Ok(()) | Err(dav1d::Error::Again) => decoder.get_picture(),
        Err(error) => Err(error),
    }
}

/// Repacks the planes for heifer, whose colour conversion serves both codecs.
fn planes(picture: &dav1d::Picture) -> Frame {
    let (width, height) = (picture.width(), picture.height());
    let (chroma_format, chroma_width, chroma_height) = match picture.pixel_layout() {
        PixelLayout::I400 => (0, 0, 0),
        PixelLayout::I420 => (1, width.div_ceil(2), height.div_ceil(2)),
        PixelLayout::I422 => (2, width.div_ceil(2), height),
        PixelLayout::I444 => (3, width, height),
    };
    Frame {
        widths: [width, chroma_width, chroma_width],
        heights: [height, chroma_height, chroma_height],
        planes: [
            samples(picture, PlanarImageComponent::Y, width),
            samples(picture, PlanarImageComponent::U, chroma_width),
            samples(picture, PlanarImageComponent::V, chroma_width),
        ],
        bit_depth: [picture.bit_depth() as u8; 2],
        chroma_format,
        full_range: picture.color_range() == YUVRange::Full,
        matrix_coeffs: picture.matrix_coefficients() as u8,
    }
}

fn samples(picture: &dav1d::Picture, component: PlanarImageComponent, width: u32) -> Vec<u16> {
    if width == 0 {
        return Vec::new();
    }
    let (plane, width) = (picture.plane(component), width as usize);
    let rows = plane.chunks(picture.stride(component) as usize);
    match picture.bit_depth() {
        8 => rows.flat_map(|row| &row[..width]).map(|&sample| sample.into()).collect(),
        _ => rows.flat_map(|row| &row.as_chunks().0[..width]).map(|&pair| u16::from_ne_bytes(pair)).collect(),
    }
}
