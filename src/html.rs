//! Escapes users' text for HTML and SVG.

use std::fmt::Write;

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
