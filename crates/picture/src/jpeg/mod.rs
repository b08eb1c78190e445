//! Decodes JPEG files, and tells truncated or damaged ones from intact ones.
//!
//! It calls zune-jpeg directly, because through `image` half a file decodes to a half-grey picture without an error.
//! [`segments`] parses the headers, and [`scan`] checks the compressed data.

mod scan;
pub(super) mod segments;

use std::sync::OnceLock;

use image::RgbImage;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::{
    Flaw, Metadata, Picture, PictureError, Pixels, RawImage, catch_decoder_panic, check_size, orient, scale,
};

/// Smallest longer side, in pixels, at which a photo is first decoded at half size. With a lower value, photos are too
/// often needed in full and so decoded twice; a higher one leaves out 8-megapixel cameras.
const MIN_LARGE_SIDE_PX: u32 = 3000;

type Decoder<'a> = JpegDecoder<ZCursor<FileBytes<'a>>>;

/// The bytes of a file. This is a type of its own because, with a plain slice, the linker may take the decoder from a
/// crate that is less optimised.
struct FileBytes<'a>(&'a [u8]);

impl AsRef<[u8]> for FileBytes<'_> {
    fn as_ref(&self) -> &[u8] {
        self.0
    }
}

pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32), PictureError> {
    Ok(open(bytes)?.1)
}

/// A large photo, held at half its width and height until something needs every pixel.
pub(super) struct LargeJpeg {
    /// The upright picture at half its width and height.
    pub half: RgbImage,
    file: Vec<u8>,
    full_size: OnceLock<RgbImage>,
}

impl LargeJpeg {
    /// Every pixel, decoded at the first call.
    pub fn full_size(&self) -> &RgbImage {
        // Decoded outside the lock: a rayon thread that waits in it could take up a task that needs it.
        self.full_size.get().unwrap_or_else(|| {
            let (width, height) = (2 * self.half.width(), 2 * self.half.height());
            let full_size = match catch_decoder_panic(|| decode(&self.file)) {
                Ok(raw_image) => orient::upright(raw_image.image.into_rgb8(), raw_image.metadata.orientation),
                // Every block of the file has been decoded once, so only a fault in the decoder leads here.
                Err(_) => scale::stretched(&self.half, width, height).unwrap_or_default(),
            };
            self.full_size.get_or_init(|| full_size)
        })
    }
}

/// Decodes a file to a picture, at half size if it is large and can be halved exactly.
pub(super) fn picture(bytes: &[u8]) -> Result<Picture, PictureError> {
    let (decoder, (width, height)) = open(bytes)?;
    let can_halve = (width % 2, height % 2) == (0, 0)
        && read_metadata(bytes, &decoder, (width, height)).stretch().is_none()
        && decoder.scaled_dimensions(JpegScale::Half).is_some();
    if width.max(height) < MIN_LARGE_SIDE_PX || !can_halve {
        return decode_checked(bytes)?.into_picture();
    }
    let (half, flaw) = rayon::join(|| decode_at(bytes, Some(JpegScale::Half)), || find_flaw(bytes));
    let RawImage { image, metadata, .. } = half?;
    let half = orient::upright(image.into_rgb8(), metadata.orientation);
    let photo = LargeJpeg { half, file: bytes.to_vec(), full_size: OnceLock::new() };
    Ok(Picture { focal_length: metadata.focal_length, flaw, ..Picture::new(Pixels::HalfSize(photo)) })
}

/// Like [`decode`], but also checks the compressed data for signs of a flipped bit.
pub(super) fn decode_checked(bytes: &[u8]) -> Result<RawImage, PictureError> {
    let (raw_image, flaw) = rayon::join(|| decode(bytes), || find_flaw(bytes));
    Ok(RawImage { flaw, ..raw_image? })
}

/// Whether a file is truncated or has a flipped bit. An unsupported variant does not count as damaged.
pub(super) fn is_damaged(bytes: &[u8]) -> Result<bool, PictureError> {
    let Ok((width, height)) = size(bytes) else { return Ok(false) };
    check_size(width.max(1), height.max(1))?;
    Ok(match decode_checked(bytes) {
        Ok(raw_image) => raw_image.flaw.is_some(),
        Err(PictureError::Unsupported(_)) => false,
        Err(_) => true,
    })
}

fn find_flaw(bytes: &[u8]) -> Option<Flaw> {
    scan::find_end(bytes)?.has_leftover_data.then_some(Flaw::Damage("damaged data in the file"))
}

/// Decodes a file at full size, without checking for flipped bits.
pub(super) fn decode(bytes: &[u8]) -> Result<RawImage, PictureError> {
    decode_at(bytes, None)
}

/// Decodes a file at the given scale, trying again with an end marker added if that may be all it lacks.
fn decode_at(bytes: &[u8], scale: Option<JpegScale>) -> Result<RawImage, PictureError> {
    let is_sequential = segments::parse(bytes)
        .any(|segment| matches!(segment.marker, segments::BASELINE_FRAME | segments::EXTENDED_FRAME));
    let decoded = decode_strictly(bytes, scale);
    // Some cameras leave out the end marker, or put their own data in its place. Only sequential Huffman files are
    // repaired: a progressive file may have lost whole passes, and arithmetic coding invents missing data.
    let end = match &decoded {
        Err(_) if let Some(scan_end) = scan::find_end(bytes) => scan_end.marker,
        Err(PictureError::Truncated) if is_sequential => bytes.len(),
        _ => return decoded,
    };
    decode_strictly(&[&bytes[..end], segments::END_OF_IMAGE].concat(), scale).or(decoded)
}

/// Returns the interleaved samples: as RGB if `as_rgb`, and otherwise in the file's own colour space.
pub(super) fn samples(bytes: &[u8], as_rgb: bool) -> Result<Vec<u8>, PictureError> {
    let (mut decoder, _) = open_strict(bytes)?;
    if let Some(colour_space) = decoder.input_colorspace().filter(|_| !as_rgb) {
        decoder.set_options(decoder.options().jpeg_set_out_colorspace(colour_space));
    }
    decoder.decode().map_err(convert_error)
}

fn decode_strictly(bytes: &[u8], scale: Option<JpegScale>) -> Result<RawImage, PictureError> {
    let (mut decoder, size) = open_strict(bytes)?;
    decoder.set_options(decoder.options().jpeg_set_scale(scale));
    let (width, height) = decoder.output_dimensions().unwrap_or_default();
    let mut rgb = RgbImage::new(width as u32, height as u32);
    decoder.decode_into(&mut rgb).map_err(convert_error)?;
    Ok(RawImage::new(rgb, read_metadata(bytes, &decoder, size)))
}

fn read_metadata(bytes: &[u8], decoder: &Decoder, size: (u32, u32)) -> Metadata {
    let density = segments::parse(bytes).find_map(|segment| match (segment.marker, segment.body) {
        // With no unit, 1 by 1 is what writers put for "unknown".
        (segments::JFIF, [b'J', b'F', b'I', b'F', 0, _, _, 0, 0, 1, 0, 1, ..]) => None,
        (segments::JFIF, &[b'J', b'F', b'I', b'F', 0, _, _, _, a, b, c, d, ..]) => {
            Some([[a, b], [c, d]].map(|pair| u16::from_be_bytes(pair).into()))
        }
        _ => None,
    });
    Metadata::read(decoder.exif().cloned(), size).with_density(density)
}

/// Like [`open`], but strict after the headers. Sloppy headers are common and harmless, while an error in the pixels
/// could change a count.
fn open_strict(bytes: &[u8]) -> Result<(Decoder<'_>, (u32, u32)), PictureError> {
    let (mut decoder, size) = open(bytes)?;
    decoder.set_options(decoder.options().set_strict_mode(true));
    Ok((decoder, size))
}

/// A decoder that has read the headers, and the size that they state.
fn open(bytes: &[u8]) -> Result<(Decoder<'_>, (u32, u32)), PictureError> {
    if let Some(variant) = unsupported_variant(bytes) {
        return Err(PictureError::Unsupported(variant));
    }
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(FileBytes(bytes)), options);
    decoder.decode_headers().map_err(convert_error)?;
    let size = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    Ok((decoder, size))
}

/// Names the file's JPEG variant if it is an unsupported one, which zune-jpeg would report as malformed.
fn unsupported_variant(bytes: &[u8]) -> Option<String> {
    segments::parse(bytes).find_map(|segment| match (segment.marker, segment.body) {
        (0xc5..=0xc7 | 0xcd..=0xcf | 0xde, _) => Some("hierarchical JPEG".to_owned()),
        (0xf7, _) => Some("JPEG-LS".to_owned()),
        (0xc0..=0xc3 | 0xc9..=0xcb, [bits @ 9..=16, ..]) => Some(format!("{bits}-bit JPEG")),
        _ => None,
    })
}

fn convert_error(error: DecodeErrors) -> PictureError {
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
