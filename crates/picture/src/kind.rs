//! Names a file's type from its first bytes, since downloads and chat apps get extensions wrong.

use std::sync::Arc;

use image::ImageFormat;

use super::common::{self, Format};
use super::{Picture, PictureError, Stored, heif, jpeg, pdf, svg, tiff};

/// Which decoder reads a file.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Jpeg,
    /// HEIC or AVIF: one container around two codecs.
    Heif,
    Tiff,
    Pdf,
    Svg,
    Common(Format),
}

/// How far into a file its markup is looked for, in bytes. Less misses an SVG under a long comment.
const MARKUP_REACH: usize = 65_536;

const HEIF_BRANDS: [&[u8]; 10] =
    [b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"mif2", b"msf1", b"avif", b"avis"];

impl Kind {
    pub fn of(bytes: &[u8]) -> Result<Self, PictureError> {
        if brand(bytes).is_some_and(|brand| HEIF_BRANDS.contains(&brand)) {
            return Ok(Self::Heif);
        }
        match (image::guess_format(bytes).ok(), bytes) {
            (Some(ImageFormat::Jpeg), _) => Ok(Self::Jpeg),
            (Some(ImageFormat::Png), _) => Ok(Self::Common(Format::Png)),
            (Some(ImageFormat::WebP), _) => Ok(Self::Common(Format::WebP)),
            (Some(ImageFormat::Gif), _) => Ok(Self::Common(Format::Gif)),
            // "BM" also starts text, but text has none of the zeros in a bitmap's header.
            (Some(ImageFormat::Bmp), _) if bytes.iter().take(18).any(|&byte| byte == 0) => {
                Ok(Self::Common(Format::Bmp))
            }
            (_, [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..]) => Ok(Self::Tiff),
            // The length of a bitmap's header, and after its size, its one plane.
            (_, [12, 0, 0, 0, _, _, _, _, 1, 0, ..])
            | (_, [40 | 52 | 56 | 108 | 124, 0, 0, 0, _, _, _, _, _, _, _, _, 1, 0, ..]) => {
                Ok(Self::Common(Format::Dib))
            }
            (_, []) => Err(PictureError::Empty),
            _ => Self::of_markup(bytes),
        }
    }

    fn of_markup(bytes: &[u8]) -> Result<Self, PictureError> {
        let unpacked = svg::unpacked(bytes, MARKUP_REACH).unwrap_or_default();
        let head = &unpacked[..unpacked.len().min(MARKUP_REACH)];
        let head = crate::as_text(head).unwrap_or(String::from_utf8_lossy(head)).to_ascii_lowercase();
        let has = |tag| head.trim_start().starts_with('<') && head.contains(tag);
        if has("svg") && !head.trim_start().starts_with("<!doctype html") && svg::root_start(&head).is_some()
        {
            Ok(Self::Svg)
        } else if pdf::start(bytes).is_some() {
            Ok(Self::Pdf)
        } else if has("<!doctype html") || has("<html") || has("<svg") {
            let advice = "open it in a browser and save the picture itself";
            Err(PictureError::OtherType { what: "a web page (HTML), not a picture", advice })
        } else {
            Err(other_type(bytes)
                .map_or(PictureError::Unknown, |(what, advice)| PictureError::OtherType { what, advice }))
        }
    }

    /// The width and height of the first page.
    pub fn size(self, bytes: &[u8]) -> Result<(u32, u32), PictureError> {
        match self {
            Self::Jpeg => jpeg::size(bytes),
            Self::Heif => heif::size(bytes),
            Self::Tiff => Ok(tiff::sizes(bytes)?[0]),
            Self::Pdf => Ok(pdf::sizes(&Arc::new(bytes.to_vec()))?[0]),
            Self::Svg => svg::size(bytes),
            Self::Common(format) => common::size(bytes, format),
        }
    }

    /// The first page of a file whose [size](Self::size) is within the limits.
    pub fn decode(self, bytes: &[u8]) -> Result<Picture, PictureError> {
        match self {
            Self::Jpeg => jpeg::picture(bytes),
            _ => self.stored(bytes)?.into_picture(),
        }
    }

    /// The same, as the file holds it.
    pub fn stored(self, bytes: &[u8]) -> Result<Stored, PictureError> {
        match self {
            Self::Jpeg => jpeg::checked(bytes),
            Self::Heif => heif::decode(bytes),
            Self::Tiff => tiff::decode(bytes, 0),
            Self::Pdf => pdf::decode(&Arc::new(bytes.to_vec()), 0),
            Self::Svg => svg::decode(bytes),
            Self::Common(format) => common::decode(bytes, format),
        }
    }
}

/// The major brand of a file in the MP4 family.
fn brand(bytes: &[u8]) -> Option<&[u8]> {
    bytes.get(4..12)?.strip_prefix(b"ftyp")
}

/// What people mistake for a picture that can be read, and what they can do about it.
fn other_type(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    const RESAVE: &str = "save it as PNG or JPEG";
    Some(if bytes.starts_with(b"PK\x03\x04") {
        ("a ZIP archive or an office document", "save it as PDF, or take the picture out of it")
    } else if bytes.starts_with(b"\xff\x0a") || bytes.starts_with(b"\0\0\0\x0cJXL ") {
        ("a JPEG XL picture", RESAVE)
    } else if bytes.starts_with(b"\0\0\0\x0cjP  ") || bytes.starts_with(b"\xff\x4f\xff\x51") {
        ("a JPEG 2000 picture", RESAVE)
    } else if bytes.starts_with(b"II\xbc") {
        ("a JPEG XR picture", RESAVE)
    } else if bytes.starts_with(b"AT&TFORM") {
        ("a DjVu document", "export it as PDF")
    } else if bytes.starts_with(b"%!PS") {
        ("a PostScript file", "export it as PDF")
    } else if bytes.starts_with(b"\x1f\x8b") {
        ("a compressed file (gzip)", "unpack it first")
    } else if bytes.starts_with(b"\0\0\x01\0") {
        ("a Windows icon", RESAVE)
    } else if matches!(bytes, [b'P', b'1'..=b'7', b'\n' | b'\r', b'#' | b'0'..=b'9' | b'W', ..]) {
        ("a Netpbm picture", RESAVE)
    } else if bytes.starts_with(b"8BPS") {
        ("a Photoshop document", RESAVE)
    } else if brand(bytes).is_some() || bytes.starts_with(b"\x1a\x45\xdf\xa3") {
        ("a video or other recording", "take a screenshot of the frame with the puzzle")
    } else {
        return None;
    })
}
