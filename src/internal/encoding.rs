//! Tells text from binary files, whichever way it was saved.

use std::borrow::Cow;

/// The bytes as text, unless they are binary. Windows tools save UTF-16, or a title in a legacy code page.
pub fn as_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().map(Cow::Owned)
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if bytes.iter().any(|&byte| byte < b'\t') => None,
        _ => Some(String::from_utf8_lossy(bytes)),
    }
}
