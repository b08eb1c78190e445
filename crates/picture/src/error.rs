//! The errors that decoding a picture can give, with their messages for the user.

use super::Picture;

/// Why bytes did not become a [`Picture`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// There are no bytes at all.
    #[error("the file is empty")]
    Empty,
    /// The bytes are of no type that is known.
    #[error("not a JPEG, PNG, WebP, HEIC, AVIF, GIF, BMP, TIFF, SVG or PDF file")]
    Unknown,
    /// The bytes are of a known type that is not read, such as JPEG XL.
    #[error("this is {what}: {advice}")]
    #[non_exhaustive]
    OtherType {
        /// The type, with its article: "a JPEG XL picture".
        what: &'static str,
        /// How to get a picture from it.
        advice: &'static str,
    },
    /// The file ends before the picture does.
    #[error("the picture is truncated: the file ends before its last pixel, so download or copy it again")]
    Truncated,
    /// The decoder could not make sense of the file.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// The file is intact, but uses a part of its format that is not read.
    #[error("this variant of the format is not supported ({0}): save it as PNG or JPEG")]
    Unsupported(String),
    /// The picture has more than [`Picture::MAX_PIXELS`], or too many for their depth.
    #[error(
        "the picture is too large: {width}×{height} pixels, where the limit is {} megapixels (less with 16-bit colour)",
        Picture::MAX_PIXELS / 1_000_000
    )]
    #[non_exhaustive]
    TooLarge {
        /// The width that the file states.
        width: u32,
        /// The height that the file states.
        height: u32,
    },
    /// The document opens only with a password.
    #[error("the PDF is encrypted: open it with its password, and save or print a copy that has none")]
    Encrypted,
    /// The document has more pages than are read.
    #[error("the document is too long: the limit is {} pages", super::MAX_PAGES)]
    TooManyPages,
    /// A PDF page or an SVG would take too long to draw, or too much memory.
    #[error(
        "the drawing is too complex: it has more than {limit} {part}, so take a screenshot of the figure"
    )]
    #[non_exhaustive]
    TooComplex {
        /// What it has too many of, such as `elements`.
        part: &'static str,
        /// How many are allowed.
        limit: u64,
    },
    /// A PDF page or an SVG has too many parts within each other.
    #[error("the drawing is too deeply nested: it has more than {limit} {part} within each other")]
    #[non_exhaustive]
    TooDeep {
        /// Which parts, such as `forms`.
        part: &'static str,
        /// How many are allowed.
        limit: usize,
    },
    /// A page was asked for that the document does not have.
    #[error("there is no page {number}: the last is page {pages}")]
    NoSuchPage {
        /// The page that was asked for.
        number: usize,
        /// How many there are.
        pages: usize,
    },
    /// Raw pixels do not fill the stated size.
    #[error("{bytes} bytes do not fill a picture of {width}×{height} pixels")]
    #[non_exhaustive]
    WrongLength {
        /// The stated width.
        width: u32,
        /// The stated height.
        height: u32,
        /// How many bytes came with it.
        bytes: usize,
    },
}

impl PictureError {
    /// Makes a `Damaged` error from a decoder's message, without surrounding space or quotes.
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string().trim().trim_matches('"').to_owned())
    }
}
