//! Decodes AV1 frames, the codec inside AVIF files, to RGBA images with rav1d.

use heifer::color::{ColorParams, frame_to_rgba_sized};
use heifer::heifer_hevc_dec::recon::Frame;
use image::RgbaImage;
use re_rav1d::dav1d::pixel::YUVRange;
use re_rav1d::dav1d::{self, PixelLayout, PlanarImageComponent, Settings};

use crate::{PictureError, check_size};

/// Decodes the frames of one stream in turn.
pub(super) struct Decoder(dav1d::Decoder);

impl Decoder {
    /// Creates a decoder that refuses frames far larger than the size stated by the container, since memory was
    /// budgeted for that size.
    pub fn new((width, height): (u32, u32)) -> Result<Self, PictureError> {
        let mut settings = Settings::new();
        settings.set_n_threads(1);
        settings.set_all_layers(false);
        settings.set_apply_grain(false);
        // Twice the stated pixels plus a megapixel leaves room for padded frames and tiles.
        settings.set_frame_size_limit(2 * check_size(width, height)? as u32 + (1 << 20));
        dav1d::Decoder::with_settings(&settings).map(Self).map_err(invalid_data)
    }

    /// Decodes the next frame. Colour parameters from the container override the frame's own.
    pub fn decode(
        &mut self,
        data: Vec<u8>,
        container_colour: Option<ColorParams>,
    ) -> Result<RgbaImage, PictureError> {
        if data.is_empty() {
            return Err(PictureError::Truncated);
        }
        let picture = match self.0.send_data(data, None, None, None) {
            Ok(()) | Err(dav1d::Error::Again) => self.0.get_picture().map_err(invalid_data)?,
            Err(error) => return Err(invalid_data(error)),
        };
        let frame = to_heifer_frame(&picture);
        let colour = container_colour.unwrap_or(ColorParams::from_frame(&frame));
        let image = frame_to_rgba_sized::<u8>(&frame, colour, picture.width(), picture.height());
        RgbaImage::from_raw(image.width, image.height, image.data).ok_or(PictureError::Truncated)
    }
}

fn invalid_data(_: dav1d::Error) -> PictureError {
    PictureError::damaged("its AV1 data is invalid")
}

/// Repacks the planes for heifer, whose colour conversion serves both codecs.
fn to_heifer_frame(picture: &dav1d::Picture) -> Frame {
    // heifer finds the subsampling by dividing the planes' sizes, so these must be even.
    let [width, height] = [picture.width(), picture.height()].map(|side| side.next_multiple_of(2));
    let (chroma_format, chroma_width, chroma_height) = match picture.pixel_layout() {
        PixelLayout::I400 => (0, 0, 0),
        PixelLayout::I420 => (1, width / 2, height / 2),
        PixelLayout::I422 => (2, width / 2, height),
        PixelLayout::I444 => (3, width, height),
    };
    Frame {
        widths: [width, chroma_width, chroma_width],
        heights: [height, chroma_height, chroma_height],
        planes: [
            samples(picture, PlanarImageComponent::Y, width, height),
            samples(picture, PlanarImageComponent::U, chroma_width, chroma_height),
            samples(picture, PlanarImageComponent::V, chroma_width, chroma_height),
        ],
        bit_depth: [picture.bit_depth() as u8; 2],
        chroma_format,
        full_range: picture.color_range() == YUVRange::Full,
        matrix_coeffs: picture.matrix_coefficients() as u8,
    }
}

/// Copies one plane into 16-bit samples, without the padding at the end of each row.
fn samples(picture: &dav1d::Picture, component: PlanarImageComponent, width: u32, height: u32) -> Vec<u16> {
    if width == 0 {
        return Vec::new();
    }
    let (plane, width) = (picture.plane(component), width as usize);
    let rows = plane.chunks(picture.stride(component) as usize);
    let mut samples: Vec<_> = match picture.bit_depth() {
        8 => rows.flat_map(|row| &row[..width]).map(|&sample| sample.into()).collect(),
        _ => rows.flat_map(|row| &row.as_chunks().0[..width]).map(|&pair| u16::from_ne_bytes(pair)).collect(),
    };
    samples.resize(width * height as usize, 0);
    samples
}
