//! JPEG, read with zune-jpeg itself: through `image`, half a file decodes to a half-grey picture.

mod scan;
pub(super) mod segments;

use std::sync::OnceLock;

use image::RgbImage;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::{Flaw, Picture, PictureError, Pixels, Stored, Tags, check_size, orient, scale, surviving_panics};

/// The longer side, in pixels, from which a photo is first decoded at half size. Smaller ones are too often needed
/// whole, and so decoded twice; a higher limit leaves out 8-megapixel cameras.
const MIN_LARGE_SIDE: u32 = 3000;

type Decoder<'a> = JpegDecoder<ZCursor<File<'a>>>;

/// With a plain slice, the linker may take the decoder from a crate that is less optimised.
struct File<'a>(&'a [u8]);

impl AsRef<[u8]> for File<'_> {
    fn as_ref(&self) -> &[u8] {
        self.0
    }
}

pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32), PictureError> {
    Ok(open(bytes)?.1)
}

/// A large photo, held at half its width and height until something needs every pixel.
pub(super) struct LargePhoto {
    /// Upright.
    pub half: RgbImage,
    file: Vec<u8>,
    whole: OnceLock<RgbImage>,
}

impl LargePhoto {
    /// Every pixel, decoded at the first call.
    pub fn whole(&self) -> &RgbImage {
        // Decoded outside the lock: a rayon thread that waits in it could take up a task that needs it.
        self.whole.get().unwrap_or_else(|| {
            let (width, height) = (2 * self.half.width(), 2 * self.half.height());
            let whole = match surviving_panics(|| decode(&self.file)) {
                Ok(stored) => orient::upright(stored.image.into_rgb8(), stored.tags.orientation),
                // Every block of the file has been decoded once, so only a fault in the decoder leads here.
                Err(_) => scale::stretched(&self.half, width, height).unwrap_or_default(),
            };
            self.whole.get_or_init(|| whole)
        })
    }
}

pub(super) fn picture(bytes: &[u8]) -> Result<Picture, PictureError> {
    let (decoder, (width, height)) = open(bytes)?;
    let can_halve = (width % 2, height % 2) == (0, 0)
        && tags(bytes, &decoder, (width, height)).stretch().is_none()
        && decoder.scaled_dimensions(JpegScale::Half).is_some();
    if width.max(height) < MIN_LARGE_SIDE || !can_halve {
        return checked(bytes)?.into_picture();
    }
    let (half, flaw) = rayon::join(|| decode_at(bytes, Some(JpegScale::Half)), || flaw(bytes));
    let Stored { image, tags, .. } = half?;
    let half = orient::upright(image.into_rgb8(), tags.orientation);
    let photo = LargePhoto { half, file: bytes.to_vec(), whole: OnceLock::new() };
    Ok(Picture { focal_length: tags.focal_length, flaw, ..Picture::new(Pixels::Large(photo)) })
}

/// As [`decode`], with any sign of a flipped bit.
pub(super) fn checked(bytes: &[u8]) -> Result<Stored, PictureError> {
    let (stored, flaw) = rayon::join(|| decode(bytes), || flaw(bytes));
    Ok(Stored { flaw, ..stored? })
}

/// Whether a file is cut off or has a flipped bit. One of a kind that is not read here may be sound.
pub(super) fn is_damaged(bytes: &[u8]) -> Result<bool, PictureError> {
    let Ok((width, height)) = size(bytes) else { return Ok(false) };
    check_size(width.max(1), height.max(1))?;
    Ok(checked(bytes)
        .map_or_else(|error| !matches!(error, PictureError::Unsupported(_)), |stored| stored.flaw.is_some()))
}

fn flaw(bytes: &[u8]) -> Option<Flaw> {
    scan::ending(bytes)?.has_spare_data.then_some(Flaw::Damage("damaged data in the file"))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Stored, PictureError> {
    decode_at(bytes, None)
}

fn decode_at(bytes: &[u8], scale: Option<JpegScale>) -> Result<Stored, PictureError> {
    let is_sequential = segments::of(bytes)
        .any(|segment| matches!(segment.marker, segments::BASELINE_FRAME | segments::EXTENDED_FRAME));
    let decoded = decode_strictly(bytes, scale);
    // Some cameras leave out the end marker, or put their own data in its place. A progressive file may also have
    // lost whole passes, and arithmetic coding makes up whatever is missing.
    let end = match &decoded {
        Err(_) if let Some(ending) = scan::ending(bytes) => ending.marker,
        Err(PictureError::Truncated) if is_sequential => bytes.len(),
        _ => return decoded,
    };
    decode_strictly(&[&bytes[..end], segments::END].concat(), scale).or(decoded)
}

/// The samples of every pixel: as red, green and blue if `converted`, and else as they are stored.
pub(super) fn samples(bytes: &[u8], converted: bool) -> Result<Vec<u8>, PictureError> {
    let (mut decoder, _) = strict(bytes)?;
    if let Some(stored) = decoder.input_colorspace().filter(|_| !converted) {
        decoder.set_options(decoder.options().jpeg_set_out_colorspace(stored));
    }
    decoder.decode().map_err(explain)
}

fn decode_strictly(bytes: &[u8], scale: Option<JpegScale>) -> Result<Stored, PictureError> {
    let (mut decoder, size) = strict(bytes)?;
    decoder.set_options(decoder.options().jpeg_set_scale(scale));
    let (width, height) = decoder.output_dimensions().unwrap_or_default();
    let mut rgb = RgbImage::new(width as u32, height as u32);
    decoder.decode_into(&mut rgb).map_err(explain)?;
    Ok(Stored::new(rgb, tags(bytes, &decoder, size)))
}

fn tags(bytes: &[u8], decoder: &Decoder, size: (u32, u32)) -> Tags {
    let density = segments::of(bytes).find_map(|segment| match (segment.marker, segment.body) {
        // With no unit, 1 by 1 is what writers put for "unknown".
        (segments::JFIF, [b'J', b'F', b'I', b'F', 0, _, _, 0, 0, 1, 0, 1, ..]) => None,
        (segments::JFIF, &[b'J', b'F', b'I', b'F', 0, _, _, _, a, b, c, d, ..]) => {
            Some([[a, b], [c, d]].map(|pair| u16::from_be_bytes(pair).into()))
        }
        _ => None,
    });
    Tags::read(decoder.exif().cloned(), size).with_density(density)
}

/// Like [`open`], but strict from there on. Sloppy headers are common and harmless; a fault among the
/// pixels would be counted wrongly.
fn strict(bytes: &[u8]) -> Result<(Decoder<'_>, (u32, u32)), PictureError> {
    let (mut decoder, size) = open(bytes)?;
    decoder.set_options(decoder.options().set_strict_mode(true));
    Ok((decoder, size))
}

/// A decoder that has read the headers, and the size that they state.
fn open(bytes: &[u8]) -> Result<(Decoder<'_>, (u32, u32)), PictureError> {
    if let Some(kind) = unread_kind(bytes) {
        return Err(PictureError::Unsupported(kind));
    }
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(File(bytes)), options);
    decoder.decode_headers().map_err(explain)?;
    let size = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    Ok((decoder, size))
}

/// The kinds that zune-jpeg would call malformed.
fn unread_kind(bytes: &[u8]) -> Option<String> {
    segments::of(bytes).find_map(|segment| match (segment.marker, segment.body) {
        (0xc5..=0xc7 | 0xcd..=0xcf | 0xde, _) => Some("hierarchical JPEG".to_owned()),
        (0xf7, _) => Some("JPEG-LS".to_owned()),
        (0xc0..=0xc3 | 0xc9..=0xcb, [bits @ 9..=16, ..]) => Some(format!("{bits}-bit JPEG")),
        _ => None,
    })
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

#[cfg(test)]
mod tests;
