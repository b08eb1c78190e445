//! Detects lines in a PDF page or an SVG that are so thin that reading may miss them.
//!
//! The renderers' dry runs pass in each line's bounding box and width, in pixels of the rendered picture.

use kurbo::Rect;

/// The message for a drawing in which a thin line touches a much thicker one.
pub(super) const BESIDE_BOLD_LINES: &str = "very thin lines next to thick ones, which are easy to miss";

/// Smallest width, in pixels, at which a stroke is drawn. A lower value leaves hairlines pale; a higher one merges
/// lines that lie close together.
pub(super) const MIN_STROKE_WIDTH_PX: f64 = 1.0;
/// Width, in pixels, below which a filled shape is a sliver. A higher value takes in the fraction bars of a formula; a
/// lower one lets faint lines go unnoticed.
const MAX_SLIVER_WIDTH_PX: f64 = 0.5;
/// Length, in pixels, that a shape must exceed to count as a line. A lower value takes in the serifs of small print; a
/// higher one ignores the sides of small cells.
const MIN_LINE_LENGTH_PX: f64 = 12.0;
/// Largest width, in pixels, of a line that counts as thin. A higher value raises doubts about lines that are easy to
/// read; a lower one misses lines that may be overlooked, or may be only guides.
const MAX_THIN_WIDTH_PX: f64 = 3.0;
/// Smallest ratio of widths at which a thick line puts a thin one in doubt. Reading starts to lose thin lines at about
/// this ratio, so a higher value misses such losses, and a lower one raises needless doubts.
const MIN_BOLD_WIDTH_RATIO: f64 = 10.0;
/// Largest number of thin lines, and of thick ones, that are recorded. Every pair is compared, so a higher value is
/// slower; a lower one ignores the later lines of a busy drawing.
const MAX_LINES: usize = 5_000;

/// Whether a filled box, in pixels, is a line too thin to show.
pub(super) fn is_sliver(width: f64, height: f64) -> bool {
    width.min(height) < MAX_SLIVER_WIDTH_PX && width.max(height) > MIN_LINE_LENGTH_PX
}

/// The thin and the thick lines of a drawing, each as its bounding box and its width in pixels.
#[derive(Default)]
pub(super) struct StrokeWidths {
    thin: Vec<(Rect, f64)>,
    bold: Vec<(Rect, f64)>,
}

impl StrokeWidths {
    /// Records a line, unless it is too short for its width or the list is full.
    pub fn add(&mut self, bounds: Rect, width: f64) {
        let lines = if width <= MAX_THIN_WIDTH_PX { &mut self.thin } else { &mut self.bold };
        let min_length = MIN_LINE_LENGTH_PX.max(MIN_BOLD_WIDTH_RATIO / 2.0 * width);
        if bounds.size().max_side() > min_length && lines.len() < MAX_LINES {
            lines.push((bounds, width));
        }
    }

    /// Whether a thin line touches a much thicker one. A line that lies well inside a thick frame does not touch it.
    pub fn has_hairline_touching_bold_line(&self) -> bool {
        let touches = |&(thin, thin_width): &(Rect, f64), &(bold, bold_width): &(Rect, f64)| {
            let is_much_bolder = bold_width >= MIN_BOLD_WIDTH_RATIO * thin_width;
            let is_near = bold.inflate(bold_width, bold_width).overlaps(thin);
            let is_well_inside = bold.inflate(-bold_width, -bold_width).contains_rect(thin);
            is_much_bolder && is_near && !is_well_inside
        };
        self.thin.iter().any(|thin| self.bold.iter().any(|bold| touches(thin, bold)))
    }
}
