//! Names a file's type from its first bytes, since downloads and chat apps get extensions wrong.

use image::ImageFormat;

use super::PictureError;

/// Which decoder reads a file.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Jpeg,
    /// HEIC or AVIF: one container around two codecs.
    Heif,
    Common(ImageFormat),
}

/// How far into a file its markup is looked for, in bytes. Less misses an SVG under a long comment.
const MARKUP_REACH: usize = 4096;

const HEIF_BRANDS: [&[u8]; 10] =
    [b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"mif2", b"msf1", b"avif", b"avis"];

impl Kind {
    pub(super) fn of(bytes: &[u8]) -> Result<Self, PictureError> {
        use ImageFormat::{Bmp, Gif, Jpeg, Png, Tiff, WebP};
        if brand(bytes).is_some_and(|brand| HEIF_BRANDS.contains(&brand)) {
            return Ok(Self::Heif);
        }
        match image::guess_format(bytes) {
            Ok(Jpeg) => Ok(Self::Jpeg),
            // "BM" also starts text, but text has none of the zeros in a bitmap's header.
            Ok(Bmp) if !bytes.iter().take(18).any(|&byte| byte == 0) => Err(PictureError::Unknown),
            Ok(format @ (Png | WebP | Gif | Bmp | Tiff)) => Ok(Self::Common(format)),
            _ if bytes.is_empty() => Err(PictureError::Empty),
            _ => Err(other_type(bytes)
                .map_or(PictureError::Unknown, |(what, advice)| PictureError::OtherType { what, advice })),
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
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(MARKUP_REACH)]).to_ascii_lowercase();
    let head = head.trim_start_matches('\u{feff}').trim_start();
    let markup = |tag| head.starts_with('<') && head.contains(tag);
    Some(if head.starts_with("%pdf-") {
        ("a PDF document", "take a screenshot of the puzzle, or convert the page with `pdftoppm -png`")
    } else if markup("<!doctype html") || markup("<html") {
        ("a web page (HTML), not a picture", "open it in a browser and save the picture itself")
    } else if markup("<svg") {
        ("an SVG drawing", "take a screenshot of it, or export it as PNG")
    } else if bytes.starts_with(b"PK\x03\x04") {
        ("a ZIP archive or an office document", "take the picture out of it, or take a screenshot")
    } else if bytes.starts_with(b"\xff\x0a") || bytes.starts_with(b"\0\0\0\x0cJXL ") {
        ("a JPEG XL picture", RESAVE)
    } else if bytes.starts_with(b"8BPS") {
        ("a Photoshop document", RESAVE)
    } else if brand(bytes).is_some() || bytes.starts_with(b"\x1a\x45\xdf\xa3") {
        ("a video or other recording", "take a screenshot of the frame with the puzzle")
    } else {
        return None;
    })
}
