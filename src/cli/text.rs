//! Escapes untrusted text, such as file names, so that it cannot control a terminal or become a spreadsheet formula.

use std::fmt::Write;
use std::io;
use std::path::Path;

/// Whether a character moves the cursor, starts an escape sequence or reorders the text around it.
fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn escape_unsafe<T: std::fmt::Display>(text: &str, escape: impl Fn(char) -> T) -> String {
    text.chars().fold(String::new(), |mut safe, character| {
        let _ = if is_unsafe(character) {
            write!(safe, "{}", escape(character))
        } else {
            safe.write_char(character)
        };
        safe
    })
}

/// The text with control characters spelled out, as in `\n` and `\u{1b}`.
pub fn printable(text: &str) -> String {
    escape_unsafe(text, char::escape_default)
}

/// Escapes the control characters that JSON allows in strings. The value stays the same.
pub fn printable_json(json: &str) -> String {
    escape_unsafe(json, |character| format!("\\u{:04x}", u32::from(character)))
}

/// The text as a cell that no spreadsheet takes for a formula.
pub fn csv_cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}

/// A path as text. Bytes that are not UTF-8 are spelled out, as in `\xe9`, so that different names look different.
pub fn path_name(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// The system's error message, without its number or its capital letter.
pub fn describe_error(error: &io::Error) -> String {
    let message = error.to_string();
    let words = message.split(" (os error").next().unwrap_or_default();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
