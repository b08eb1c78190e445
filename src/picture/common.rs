//! PNG, WebP, GIF, BMP and TIFF, read with `image`.

use std::io::{Cursor, ErrorKind};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::{Picture, PictureError, Stored, Tags};

/// The most that decoded pixels may take, in bytes: the largest picture, in 8-bit RGBA.
const MAX_BYTES: u64 = 4 * Picture::MAX_PIXELS;

pub(super) fn size(bytes: &[u8], format: ImageFormat) -> Result<(u32, u32), PictureError> {
    Ok(open(bytes, format)?.dimensions())
}

pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<Stored, PictureError> {
    let mut decoder = open(bytes, format)?;
    let mut tags = Tags::read(decoder.exif_metadata().ok().flatten(), decoder.dimensions());
    if format == ImageFormat::Tiff {
        // A TIFF file is its own EXIF block.
        tags.orientation = decoder.orientation().unwrap_or(tags.orientation);
    }
    Ok(Stored { image: DynamicImage::from_decoder(decoder).map_err(explain)?, tags })
}

fn open(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, PictureError> {
    if format == ImageFormat::WebP && riff_is_cut_short(bytes) {
        return Err(PictureError::Truncated);
    }
    let mut limits = Limits::default();
    // TIFF keeps a second copy while it decodes.
    limits.max_alloc = Some(2 * MAX_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    if decoder.total_bytes() > MAX_BYTES {
        return Err(PictureError::TooLarge { width, height });
    }
    Ok(decoder)
}

/// Lossy WebP makes up what is missing at its end, so the length in its header is checked instead.
fn riff_is_cut_short(bytes: &[u8]) -> bool {
    let Some((&[.., a, b, c, d], body)) = bytes.split_first_chunk::<8>() else { return true };
    body.len() < u32::from_le_bytes([a, b, c, d]) as usize
}

fn explain(error: ImageError) -> PictureError {
    match error {
        ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => PictureError::Truncated,
        ImageError::Unsupported(cause) => PictureError::Unsupported(cause.to_string()),
        _ => PictureError::damaged(error),
    }
}
