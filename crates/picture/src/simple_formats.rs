//! Decodes PNG, WebP, GIF and BMP files, animated or not, into a [`RawImage`], mostly through the `image` crate.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};

use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageError, Limits};

use super::{Flaw, MAX_DECODED_BYTES, Metadata, PictureError, RawImage, animation, png_chunks};

/// Length of the header that a BMP file has and a DIB lacks.
const BMP_FILE_HEADER_BYTES: usize = 14;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Png,
    WebP,
    Gif,
    Bmp,
    /// A bitmap without its file header, as the clipboard holds it.
    Dib,
}

/// Reads the width and height in pixels from the header.
pub(super) fn size(bytes: &[u8], format: Format) -> Result<(u32, u32), PictureError> {
    match format {
        Format::Gif => super::gif::size(bytes).map(|[width, height]| (width.into(), height.into())),
        _ => Ok(open(bytes, format)?.dimensions()),
    }
}

/// Decodes a file, first adding the end marker of a PNG or GIF that lacks it.
pub(super) fn decode(bytes: &[u8], format: Format) -> Result<RawImage, PictureError> {
    let repaired = match format {
        Format::Png => png_chunks::with_end(bytes),
        Format::Gif if !bytes.ends_with(b"\0;") => [bytes, b";"].concat().into(),
        _ => bytes.into(),
    };
    let raw_image = decode_complete(&repaired, format);
    // If the file fails even with an end marker added, more than the marker was cut off.
    raw_image.map_err(|error| if matches!(repaired, Cow::Owned(_)) { PictureError::Truncated } else { error })
}

fn decode_complete(bytes: &[u8], format: Format) -> Result<RawImage, PictureError> {
    let mut decoder = open(bytes, format)?;
    let exif = match format {
        Format::Png => png_chunks::find(bytes, b"eXIf").map(Vec::from),
        _ => decoder.exif_metadata().ok().flatten(),
    };
    let metadata = Metadata::read(exif, decoder.dimensions()).with_density(density(bytes, format));
    if format == Format::Gif {
        return animation::pick_frames(super::gif::frames(bytes)?, metadata);
    }
    let Some(frames) = frames(bytes, format).map_err(convert_error)? else {
        let image = DynamicImage::from_decoder(decoder).map_err(convert_error)?;
        let has_unread_frames = format == Format::Png && png_chunks::find(bytes, b"fdAT").is_some();
        let flaw =
            has_unread_frames.then_some(Flaw::Limit("animation of which only the first frame was read"));
        return Ok(RawImage { flaw, ..RawImage::new(image, metadata) });
    };
    let with_duration = |frame: image::Frame| {
        let seconds = std::time::Duration::from(frame.delay()).as_secs_f64();
        (frame.into_buffer(), seconds)
    };
    animation::pick_frames(frames.map(|frame| frame.map(with_duration).map_err(convert_error)), metadata)
}

/// Creates a decoder, unless the decoded pixels would take too much memory.
fn open(bytes: &[u8], format: Format) -> Result<Box<dyn ImageDecoder + '_>, PictureError> {
    let file = Cursor::new(bytes);
    let decoder: Box<dyn ImageDecoder> = match format {
        Format::WebP if is_riff_truncated(bytes) => return Err(PictureError::Truncated),
        Format::WebP => Box::new(WebPDecoder::new(file).map_err(convert_error)?),
        Format::Png => Box::new(PngDecoder::with_limits(file, limits()).map_err(convert_error)?),
        Format::Gif => Box::new(GifDecoder::new(file).map_err(convert_error)?),
        Format::Bmp => Box::new(BmpDecoder::new(file).map_err(convert_error)?),
        Format::Dib => Box::new(BmpDecoder::new_without_file_header(file).map_err(convert_error)?),
    };
    let (width, height) = decoder.dimensions();
    if decoder.total_bytes() > MAX_DECODED_BYTES {
        return Err(PictureError::TooLarge { width, height });
    }
    Ok(decoder)
}

/// Memory limits with room for two frames: a new one and the one that it is drawn over.
fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(2 * MAX_DECODED_BYTES);
    limits
}

/// Returns the frames of an animated WebP or an animated 8-bit PNG, or `None` for any other file.
fn frames(bytes: &[u8], format: Format) -> Result<Option<Frames<'_>>, ImageError> {
    let file = Cursor::new(bytes);
    Ok(match format {
        Format::WebP => Some(WebPDecoder::new(file)?).filter(|d| d.has_animation()).map(|d| d.into_frames()),
        Format::Png => {
            let decoder = PngDecoder::with_limits(file, limits())?;
            // `image` cannot lay frames of 16 bits over each other.
            let colour = decoder.color_type();
            let is_supported_animation =
                decoder.is_apng()? && colour.bytes_per_pixel() == colour.channel_count();
            is_supported_animation.then(|| decoder.apng()).transpose()?.map(|decoder| decoder.into_frames())
        }
        Format::Gif | Format::Bmp | Format::Dib => None,
    })
}

/// Reads the horizontal and vertical pixel density. Only their ratio is meaningful.
fn density(bytes: &[u8], format: Format) -> Option<[u32; 2]> {
    let pair =
        |bytes: &[u8], number: fn([u8; 4]) -> u32| Some(bytes.as_chunks().0.first_chunk()?.map(number));
    match format {
        Format::Png => pair(png_chunks::find(bytes, b"pHYs")?, u32::from_be_bytes),
        Format::Bmp => density(bytes.get(BMP_FILE_HEADER_BYTES..)?, Format::Dib),
        // The oldest header, of 12 bytes, has none.
        Format::Dib if bytes.first()? >= &40 => pair(bytes.get(24..)?, u32::from_le_bytes),
        Format::Gif => {
            bytes.get(12).filter(|&&aspect| aspect > 0).map(|&aspect| [64, u32::from(aspect) + 15])
        }
        Format::Dib | Format::WebP => None,
    }
}

/// Whether a WebP file is shorter than its header says. The lossy decoder would invent the missing data.
fn is_riff_truncated(bytes: &[u8]) -> bool {
    let Some((&[.., a, b, c, d], body)) = bytes.split_first_chunk::<8>() else { return true };
    body.len() < u32::from_le_bytes([a, b, c, d]) as usize
}

fn convert_error(error: ImageError) -> PictureError {
    match error {
        ImageError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => PictureError::Truncated,
        ImageError::Unsupported(cause) => PictureError::Unsupported(cause.to_string()),
        _ => PictureError::damaged(error),
    }
}
