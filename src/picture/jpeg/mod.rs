//! JPEG, read with zune-jpeg itself: through `image`, half a file decodes to a half-grey picture.

mod half_pixels;
mod halved;
mod huffman;
mod scan;
pub(super) mod segments;

use std::panic::catch_unwind;

use image::RgbImage;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Flaw, Picture, PictureError, Pixels, Stored, Tags, check_size};
pub(super) use halved::Halved;
use scan::Ending;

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

pub(super) fn picture(bytes: &[u8]) -> Result<Picture, PictureError> {
    let Ok(Some((halved, tags, ending))) = catch_unwind(|| Halved::decode(bytes)) else {
        return checked(bytes)?.into_picture();
    };
    let (focal_length, flaw) = (tags.focal_length, flaw(Some(ending)));
    Ok(Picture { focal_length, flaw, ..Picture::new(Pixels::Halved(halved)) })
}

/// As [`decode`], with any sign of a flipped bit.
pub(super) fn checked(bytes: &[u8]) -> Result<Stored, PictureError> {
    let (stored, ending) = rayon::join(|| decode(bytes), || scan::ending(bytes));
    Ok(Stored { flaw: flaw(ending), ..stored? })
}

/// Whether a file is cut off or has a flipped bit. One of a kind that is not read here may be sound.
pub(super) fn is_damaged(bytes: &[u8]) -> Result<bool, PictureError> {
    let Ok((width, height)) = size(bytes) else { return Ok(false) };
    check_size(width.max(1), height.max(1))?;
    Ok(checked(bytes)
        .map_or_else(|error| !matches!(error, PictureError::Unsupported(_)), |stored| stored.flaw.is_some()))
}

fn flaw(ending: Option<Ending>) -> Option<Flaw> {
    (ending == Some(Ending::SpareData)).then_some(Flaw::Damage("damaged data in the file"))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Stored, PictureError> {
    match decode_strictly(bytes) {
        // Some cameras leave out the end marker. A progressive file may also have lost whole passes, and
        // arithmetic coding makes up whatever is missing.
        Err(PictureError::Truncated)
            if segments::of(bytes)
                .any(|s| matches!(s.marker, segments::BASELINE_FRAME | segments::EXTENDED_FRAME)) =>
        {
            decode_strictly(&[bytes, segments::END].concat()).map_err(|_| PictureError::Truncated)
        }
        decoded => decoded,
    }
}

/// The samples of every pixel: as red, green and blue if `converted`, and else as they are stored.
pub(super) fn samples(bytes: &[u8], converted: bool) -> Result<Vec<u8>, PictureError> {
    let (mut decoder, _) = strict(bytes)?;
    if let Some(stored) = decoder.input_colorspace().filter(|_| !converted) {
        decoder.set_options(decoder.options().jpeg_set_out_colorspace(stored));
    }
    decoder.decode().map_err(explain)
}

fn decode_strictly(bytes: &[u8]) -> Result<Stored, PictureError> {
    let (mut decoder, (width, height)) = strict(bytes)?;
    let mut rgb = RgbImage::new(width, height);
    decoder.decode_into(&mut rgb).map_err(explain)?;
    Ok(Stored::new(rgb, tags(bytes, &decoder, (width, height))))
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
