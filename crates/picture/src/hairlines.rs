//! Lines that a drawing has, but that come out too fine to be read.

use kurbo::Rect;

pub(super) const FLAW: &str = "hairlines beside bold lines";

/// No line is drawn with fewer pixels across than this. A narrower one would be pale.
pub(super) const FINEST: f64 = 1.0;
/// A filled shape is a sliver if it is under this many pixels wide. More takes in the rules of a formula.
const SLIVER: f64 = 0.5;
/// A line is at least this many pixels long. Less takes in the serifs of small print.
const SHORTEST: f64 = 12.0;
/// A line of up to this many pixels across may be overlooked beside one that is so many times as wide, or may be a
/// mere guide. Ten to one is where the reader starts to lose such lines.
const FINE: f64 = 3.0;
const BOLDER: f64 = 10.0;
/// The most lines of each kind that are held against each other. It bounds the time.
const MOST_LINES: usize = 5_000;

/// Whether a filled box, in pixels, is a line too thin to show.
pub(super) fn is_sliver(width: f64, height: f64) -> bool {
    width.min(height) < SLIVER && width.max(height) > SHORTEST
}

/// The finest and the boldest lines of a drawing, each by its box and its width in pixels.
#[derive(Default)]
pub(super) struct Pens {
    fine: Vec<(Rect, f64)>,
    bold: Vec<(Rect, f64)>,
}

impl Pens {
    pub fn add(&mut self, place: Rect, width: f64) {
        let lines = if width <= FINE { &mut self.fine } else { &mut self.bold };
        if place.size().max_side() > SHORTEST.max(BOLDER / 2.0 * width) && lines.len() < MOST_LINES {
            lines.push((place, width));
        }
    }

    /// Whether a fine line reaches a far bolder one. One that lies clear within a frame does not.
    pub fn clash(&self) -> bool {
        let reaches = |&(fine, width): &(Rect, f64), &(bold, pen): &(Rect, f64)| {
            pen >= BOLDER * width
                && bold.inflate(pen, pen).overlaps(fine)
                && !bold.inflate(-pen, -pen).contains_rect(fine)
        };
        self.fine.iter().any(|fine| self.bold.iter().any(|bold| reaches(fine, bold)))
    }
}
