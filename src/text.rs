//! Text on its way in from a file, and out to a page.

use std::borrow::Cow;
use std::fmt::Write;

/// The bytes as UTF-8, or as the UTF-16 that they say they are; none if they are binary.
pub fn as_text(bytes: &[u8]) -> Option<Cow<'_, str>> {
    Some(encoding_rs::UTF_8.decode(bytes).0).filter(|text| !text.contains(|character| character < '\t'))
}

/// `1296`, but `1,999,998`.
pub fn number(value: u64) -> String {
    match value {
        ..10_000 => value.to_string(),
        _ => in_threes(value),
    }
}

fn in_threes(value: u64) -> String {
    match value / 1000 {
        0 => value.to_string(),
        thousands => format!("{},{:03}", in_threes(thousands), value % 1000),
    }
}

/// Text that is safe between tags and within either kind of quotes, and that stays on one line.
pub fn escaped(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    for character in text.chars() {
        if matches!(character, '&' | '<' | '>' | '"' | '\'') || character.is_control() {
            let _ = write!(html, "&#{};", u32::from(character));
        } else {
            html.push(character);
        }
    }
    html
}
