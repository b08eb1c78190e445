//! Measures, wraps and draws text in the embedded DejaVu Sans fonts.
//!
//! Only Latin and Cyrillic letters and a few signs are embedded, since the whole fonts would be a quarter of the web
//! page's download. They were cut from version 2.37 with this fontTools command. The bold font has only the first line
//! of its character ranges.
//!
//! ```text
//! pyftsubset FONT.ttf --no-hinting --layout-features= --notdef-outline --name-IDs='*' \
//!     --unicodes=20-7e,a0-ff,2010-2027,2070-2089,2190-2193,2212,221a,2248,2260-2265,\
//! 100-17f,1a0-1b0,400-45f,490-491,1ea0-1ef9
//! ```

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};

use super::Colour;
use gridcount_figure::geometry::Point;

static REGULAR: LazyLock<FontRef> = LazyLock::new(|| font(include_bytes!("fonts/DejaVuSans.ttf")));
static BOLD: LazyLock<FontRef> = LazyLock::new(|| font(include_bytes!("fonts/DejaVuSans-Bold.ttf")));

fn font(file: &'static [u8]) -> FontRef<'static> {
    FontRef::try_from_slice(file).expect("the embedded font is sound")
}

/// A size, weight and colour of text.
#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    /// The height from the top of the tallest letter to the bottom of the lowest, in pixels.
    pub size: f64,
    pub bold: bool,
    pub colour: Colour,
}

impl TextStyle {
    pub(crate) const fn regular(size: f64, colour: Colour) -> Self {
        Self { size, bold: false, colour }
    }

    pub(crate) const fn bold(size: f64, colour: Colour) -> Self {
        Self { size, bold: true, colour }
    }

    /// Whether the regular font has every character of `text`.
    pub(crate) fn can_write(text: &str) -> bool {
        text.chars().all(|letter| REGULAR.glyph_id(letter).0 > 0)
    }

    /// The distance from one line of text to the next, in pixels.
    pub(crate) fn line_height(self) -> f64 {
        (self.size * 1.25).round()
    }

    /// The width of one line of text, in pixels.
    pub(crate) fn width(self, text: &str) -> f64 {
        let font = self.font().as_scaled(self.size as f32);
        text.chars().map(|letter| f64::from(font.h_advance(font.glyph_id(letter)))).sum()
    }

    /// Returns this style, shrunk if necessary so that `text` fits within `width`.
    pub(crate) fn shrunk_to_fit(self, text: &str, width: f64) -> Self {
        Self { size: self.size * (width / self.width(text)).min(1.0), ..self }
    }

    /// Breaks text at spaces into lines no wider than `width`.
    pub(crate) fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        // A number stays with the word after it if it opens a bracket, as in `(2 hidden)`.
        let mut words: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match words.last_mut() {
                Some(last) if last.strip_prefix('(').is_some_and(|rest| rest.parse::<u64>().is_ok()) => {
                    last.extend([" ", word])
                }
                _ => words.push(word.to_owned()),
            }
        }
        for word in words.iter().map(String::as_str) {
            match lines.last_mut() {
                Some(line) if self.width(line) + self.width(" ") + self.width(word) <= width => {
                    line.extend([" ", word])
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }

    /// Calls `plot` with each pixel that the text touches and the share of it that is covered.
    pub(super) fn rasterise(self, text: &str, top_left: Point, mut plot: impl FnMut(i64, i64, f32)) {
        let font = self.font().as_scaled(self.size as f32);
        let mut pen = point(top_left.x.round() as f32, (top_left.y as f32 + font.ascent()).round());
        for letter in text.chars() {
            let glyph = Glyph { position: pen, ..font.scaled_glyph(letter) };
            debug_assert!(glyph.id.0 > 0, "the font lacks {letter}");
            pen.x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else { continue };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                plot(corner.x as i64 + i64::from(x), corner.y as i64 + i64::from(y), cover)
            });
        }
    }

    fn font(self) -> &'static FontRef<'static> {
        if self.bold { &BOLD } else { &REGULAR }
    }
}
