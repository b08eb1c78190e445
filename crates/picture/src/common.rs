//! PNG, WebP, GIF and BMP, read with `image`.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};

use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, DynamicImage, Frames, ImageDecoder, ImageError, Limits};

use super::{MAX_BYTES, PictureError, Stored, Tags, animation, chunks};

const BMP_FILE_HEADER: usize = 14;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Png,
    WebP,
    Gif,
    Bmp,
    /// A bitmap without its file header, as the clipboard holds it.
    Dib,
}

pub(super) fn size(bytes: &[u8], format: Format) -> Result<(u32, u32), PictureError> {
    match format {
        Format::Gif => super::gif::size(bytes).map(|[width, height]| (width.into(), height.into())),
        _ => Ok(open(bytes, format)?.dimensions()),
    }
}

pub(super) fn decode(bytes: &[u8], format: Format) -> Result<Stored, PictureError> {
    let whole = match format {
        Format::Png => chunks::with_end(bytes),
        Format::Gif if !bytes.ends_with(b"\0;") => [bytes, b";"].concat().into(),
        _ => bytes.into(),
    };
    let stored = decode_whole(&whole, format);
    // A file that lacked its end, and does not decode with one, lacks more than that.
    stored.map_err(|error| if matches!(whole, Cow::Owned(_)) { PictureError::Truncated } else { error })
}

fn decode_whole(bytes: &[u8], format: Format) -> Result<Stored, PictureError> {
    let mut decoder = open(bytes, format)?;
    let exif = match format {
        Format::Png => chunks::find(bytes, b"eXIf").map(Vec::from),
        _ => decoder.exif_metadata().ok().flatten(),
    };
    let tags = Tags::read(exif, decoder.dimensions()).with_density(density(bytes, format));
    if format == Format::Gif {
        return animation::stills(super::gif::frames(bytes)?, tags);
    }
    let Some(frames) = frames(bytes, format).map_err(explain)? else {
        return Ok(Stored::new(DynamicImage::from_decoder(decoder).map_err(explain)?, tags));
    };
    let timed = |frame: image::Frame| {
        let seconds = std::time::Duration::from(frame.delay()).as_secs_f64();
        (frame.into_buffer(), seconds)
    };
    animation::stills(frames.map(|frame| frame.map(timed).map_err(explain)), tags)
}

fn open(bytes: &[u8], format: Format) -> Result<Box<dyn ImageDecoder + '_>, PictureError> {
    let file = Cursor::new(bytes);
    let decoder: Box<dyn ImageDecoder> = match format {
        Format::WebP if riff_is_cut_short(bytes) => return Err(PictureError::Truncated),
        Format::WebP => Box::new(WebPDecoder::new(file).map_err(explain)?),
        Format::Png => Box::new(PngDecoder::with_limits(file, limits()).map_err(explain)?),
        Format::Gif => Box::new(GifDecoder::new(file).map_err(explain)?),
        Format::Bmp => Box::new(BmpDecoder::new(file).map_err(explain)?),
        Format::Dib => Box::new(BmpDecoder::new_without_file_header(file).map_err(explain)?),
    };
    let (width, height) = decoder.dimensions();
    if decoder.total_bytes() > MAX_BYTES {
        return Err(PictureError::TooLarge { width, height });
    }
    Ok(decoder)
}

/// Room for a frame, and for the one that it is drawn over.
fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(2 * MAX_BYTES);
    limits
}

/// Those of an animated PNG or WebP.
fn frames(bytes: &[u8], format: Format) -> Result<Option<Frames<'_>>, ImageError> {
    let file = Cursor::new(bytes);
    Ok(match format {
        Format::WebP => Some(WebPDecoder::new(file)?).filter(|d| d.has_animation()).map(|d| d.into_frames()),
        Format::Png => {
            let decoder = PngDecoder::with_limits(file, limits())?;
            // `image` cannot lay frames of 16 bits over each other.
            let colour = decoder.color_type();
            let is_read = decoder.is_apng()? && colour.bytes_per_pixel() == colour.channel_count();
            is_read.then(|| decoder.apng()).transpose()?.map(|decoder| decoder.into_frames())
        }
        Format::Gif | Format::Bmp | Format::Dib => None,
    })
}

fn density(bytes: &[u8], format: Format) -> Option<[u32; 2]> {
    let pair =
        |bytes: &[u8], number: fn([u8; 4]) -> u32| Some(bytes.as_chunks().0.first_chunk()?.map(number));
    match format {
        Format::Png => pair(chunks::find(bytes, b"pHYs")?, u32::from_be_bytes),
        Format::Bmp => density(bytes.get(BMP_FILE_HEADER..)?, Format::Dib),
        // The oldest header, of 12 bytes, has none.
        Format::Dib if bytes.first()? >= &40 => pair(bytes.get(24..)?, u32::from_le_bytes),
        Format::Gif => {
            bytes.get(12).filter(|&&aspect| aspect > 0).map(|&aspect| [64, u32::from(aspect) + 15])
        }
        Format::Dib | Format::WebP => None,
    }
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
