//! Detects a file's type from its first bytes, and passes the file to the decoder for that type.
//!
//! The extension is not used, since downloads and chat apps get it wrong.

use std::sync::Arc;

use image::ImageFormat;

use super::budget::Budget;
use super::simple_formats::{self, Format};
use super::{Picture, PictureError, RawImage, check_size, heif, jpeg, pdf, svg, tiff};

/// Which decoder reads a file.
#[derive(Clone, Copy)]
pub(super) enum FileType {
    Jpeg,
    /// HEIC or AVIF: one container around two codecs.
    Heif,
    Tiff,
    Pdf,
    Svg,
    /// PNG, WebP, GIF or BMP.
    Simple(Format),
}

/// Number of bytes searched for SVG or HTML markup. A lower value misses an SVG that starts with a long comment; a
/// higher one unpacks and scans more of every unrecognised file.
const MARKUP_SEARCH_BYTES: usize = 65_536;

/// The major brands that mark an MP4-family file as HEIC or AVIF.
const HEIF_BRANDS: [&[u8]; 10] =
    [b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"mif2", b"msf1", b"avif", b"avis"];

impl FileType {
    /// Detects the type. The error for a known but unsupported type says what to do with the file.
    pub fn detect(bytes: &[u8]) -> Result<Self, PictureError> {
        if brand(bytes).is_some_and(|brand| HEIF_BRANDS.contains(&brand)) {
            return Ok(Self::Heif);
        }
        match (image::guess_format(bytes).ok(), bytes) {
            (Some(ImageFormat::Jpeg), _) => Ok(Self::Jpeg),
            (Some(ImageFormat::Png), _) => Ok(Self::Simple(Format::Png)),
            (Some(ImageFormat::WebP), _) => Ok(Self::Simple(Format::WebP)),
            (Some(ImageFormat::Gif), _) => Ok(Self::Simple(Format::Gif)),
            // "BM" also starts text, but text has none of the zeros in a bitmap's header.
            (Some(ImageFormat::Bmp), _) if bytes.iter().take(18).any(|&byte| byte == 0) => {
                Ok(Self::Simple(Format::Bmp))
            }
            (_, [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..]) => Ok(Self::Tiff),
            // A DIB starts with its header's length, and has a plane count of 1 after its width and height.
            (_, [12, 0, 0, 0, _, _, _, _, 1, 0, ..])
            | (_, [40 | 52 | 56 | 108 | 124, 0, 0, 0, _, _, _, _, _, _, _, _, 1, 0, ..]) => {
                Ok(Self::Simple(Format::Dib))
            }
            (_, []) => Err(PictureError::Empty),
            _ => Self::detect_by_content(bytes),
        }
    }

    /// Detects the types that have no signature at a fixed offset.
    fn detect_by_content(bytes: &[u8]) -> Result<Self, PictureError> {
        let content = svg::decompress(bytes, MARKUP_SEARCH_BYTES).unwrap_or_default();
        let head = &content[..content.len().min(MARKUP_SEARCH_BYTES)];
        let head = crate::as_text(head).unwrap_or(String::from_utf8_lossy(head)).to_ascii_lowercase();
        let has_markup = |tag| head.trim_start().starts_with('<') && head.contains(tag);
        let is_html_document = head.trim_start().starts_with("<!doctype html");
        if has_markup("svg") && !is_html_document && svg::root_start(&head).is_some() {
            Ok(Self::Svg)
        } else if pdf::start(bytes).is_some() {
            Ok(Self::Pdf)
        } else if has_markup("<!doctype html") || has_markup("<html") || has_markup("<svg") {
            let advice = "open it in a browser and save the picture itself";
            Err(PictureError::OtherType { what: "a web page (HTML), not a picture", advice })
        } else {
            Err(unsupported_type(bytes)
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
            Self::Simple(format) => simple_formats::size(bytes, format),
        }
    }

    /// The first page of a file whose [size](Self::size) is within the limits.
    pub fn decode(self, bytes: &[u8]) -> Result<Picture, PictureError> {
        match self {
            Self::Jpeg => jpeg::picture(bytes),
            _ => self.decode_raw(bytes)?.into_picture(),
        }
    }

    /// Like [`decode`](Self::decode), but without flattening, stretching or rotating the pixels.
    pub fn decode_raw(self, bytes: &[u8]) -> Result<RawImage, PictureError> {
        match self {
            Self::Jpeg => jpeg::decode_checked(bytes),
            Self::Heif => heif::decode(bytes),
            Self::Tiff => tiff::decode(bytes, 0),
            Self::Pdf => pdf::decode(&Arc::new(bytes.to_vec()), 0),
            Self::Svg => svg::decode(bytes, decode_embedded),
            Self::Simple(format) => simple_formats::decode(bytes, format),
        }
    }
}

/// Decodes a picture that is embedded in an SVG. See [`svg::EmbeddedDecoder`].
fn decode_embedded(bytes: &[u8], pixels: &mut Budget) -> Result<Option<RawImage>, PictureError> {
    match FileType::detect(bytes)? {
        FileType::Svg => Ok(None),
        FileType::Pdf => Err(PictureError::Unsupported("a PDF within an SVG".to_owned())),
        file_type => {
            let (width, height) = file_type.size(bytes)?;
            pixels.spend(check_size(width, height)? as f64)?;
            file_type.decode_raw(bytes).map(Some)
        }
    }
}

/// The major brand of a file in the MP4 family.
fn brand(bytes: &[u8]) -> Option<&[u8]> {
    bytes.get(4..12)?.strip_prefix(b"ftyp")
}

/// Recognises unsupported files that people mistake for pictures. Returns the type's name and advice for the user.
fn unsupported_type(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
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
