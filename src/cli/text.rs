//! Keeps other people's text, file names above all, from acting on a terminal or a spreadsheet.

use std::fmt::Write;
use std::io;
use std::path::Path;

/// Characters that move the cursor, start escape sequences or reorder the text around them.
fn acts(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn replace_acting<T: std::fmt::Display>(text: &str, escape: impl Fn(char) -> T) -> String {
    text.chars().fold(String::new(), |mut safe, character| {
        let _ =
            if acts(character) { write!(safe, "{}", escape(character)) } else { safe.write_char(character) };
        safe
    })
}

/// The text with such characters spelled out, as in `\n` and `\u{1b}`.
pub fn printable(text: &str) -> String {
    replace_acting(text, char::escape_default)
}

/// The same JSON value, with the characters escaped that JSON itself lets through.
pub fn printable_json(json: &str) -> String {
    replace_acting(json, |character| format!("\\u{:04x}", u32::from(character)))
}

/// The text as a cell that no spreadsheet takes for a formula.
pub fn cell(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}

/// A path as text. Bytes that are not UTF-8 are spelled out, as in `\xe9`, so that names stay apart.
pub fn name(path: &Path) -> String {
    let chunks = path.as_os_str().as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

/// What the system said, without its error number.
pub fn cause(error: &io::Error) -> String {
    let message = error.to_string();
    let words = message.split(" (os error").next().unwrap_or_default();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// So many finite numbers, with commas between.
pub fn numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    let numbers =
        text.split(',').map(|number| number.trim().parse().ok().filter(|number: &f64| number.is_finite()));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
