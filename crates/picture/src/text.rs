//! Turns the bytes of a text file, such as an SVG, into a string.

use std::borrow::Cow;

/// Decodes `bytes` as UTF-8, or as UTF-16 if they start with its byte order mark. Returns `None` for binary data.
pub fn as_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(encoding_rs::UTF_8.decode(bytes).0).filter(|text| !text.contains(|character| character < '\t'))
}
