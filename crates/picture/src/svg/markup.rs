//! Writes an element's name and attributes as XML text.

use std::collections::BTreeMap;

/// An element's attributes, by name.
pub type Attributes<'a> = BTreeMap<&'a str, String>;

/// Properties that resvg reads only from a `style` attribute.
const STYLE_ONLY_PROPERTIES: [&str; 4] = ["font", "image-rendering", "isolation", "mix-blend-mode"];

/// Writes a start tag, without its closing `>` or `/>`.
pub fn start_tag(name: &str, attributes: &Attributes) -> String {
    let (mut markup, mut style) = (format!("<{name}"), String::new());
    for (name, value) in attributes {
        if STYLE_ONLY_PROPERTIES.contains(name) {
            style.extend([name, ":", &escape_xml(value), ";"]);
        } else {
            markup.extend([" ", name, "=\"", &escape_xml(value), "\""]);
        }
    }
    if style.is_empty() { markup } else { format!("{markup} style=\"{style}\"") }
}

/// Escapes text for use in XML content or in a quoted attribute.
pub fn escape_xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
