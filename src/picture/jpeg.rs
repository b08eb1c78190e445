//! JPEG, read with zune-jpeg itself: through `image`, half a file decodes to a half-grey picture.

use image::RgbImage;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{PictureError, Stored, Tags};

pub(super) type Decoder<'a> = JpegDecoder<ZCursor<&'a [u8]>>;

const END_MARKER: &[u8] = b"\xff\xd9";

pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32), PictureError> {
    Ok(open(bytes)?.1)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Stored, PictureError> {
    match decode_strictly(bytes) {
        // Some cameras leave out the end marker. A progressive file may also have lost whole passes.
        Err(PictureError::Truncated)
            if open(bytes)?.0.info().is_some_and(|info| !info.sof.is_progressive()) =>
        {
            decode_strictly(&[bytes, END_MARKER].concat()).map_err(|_| PictureError::Truncated)
        }
        decoded => decoded,
    }
}

fn decode_strictly(bytes: &[u8]) -> Result<Stored, PictureError> {
    let (mut decoder, (width, height)) = strict(bytes)?;
    let mut rgb = RgbImage::new(width, height);
    decoder.decode_into(&mut rgb).map_err(explain)?;
    Ok(Stored { image: rgb.into(), tags: Tags::read(decoder.exif().cloned(), (width, height)) })
}

/// Like [`open`], but strict from there on. Sloppy headers are common and harmless; a fault among the
/// pixels would be counted wrongly.
pub(super) fn strict(bytes: &[u8]) -> Result<(Decoder<'_>, (u32, u32)), PictureError> {
    let (mut decoder, size) = open(bytes)?;
    decoder.set_options(decoder.options().set_strict_mode(true));
    Ok((decoder, size))
}

/// A decoder that has read the headers, and the size that they state.
fn open(bytes: &[u8]) -> Result<(Decoder<'_>, (u32, u32)), PictureError> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(explain)?;
    let size = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    Ok((decoder, size))
}

fn explain(error: DecodeErrors) -> PictureError {
    match error {
        _ if error.is_recoverable_eof() => PictureError::Truncated,
        DecodeErrors::Unsupported(scheme) => {
            PictureError::Unsupported(format!("{scheme:?}").trim().to_owned())
        }
        _ => PictureError::damaged(error),
    }
}
