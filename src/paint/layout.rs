//! Page layout: builds a large canvas by stacking smaller ones, so that nothing needs measuring before it is drawn.

use super::colours::PAPER;
use super::{Canvas, TextStyle};
use gridcount_figure::geometry::Point;

impl Canvas {
    /// Makes a canvas of text, wrapped into lines no wider than `width`.
    pub(crate) fn text(text: &str, style: TextStyle, width: f64) -> Self {
        let lines = style.wrap(text, width);
        let widest = lines.iter().map(|line| style.width(line)).fold(0.0, f64::max).min(width.floor());
        let mut canvas = Self::new(widest, lines.len() as f64 * style.line_height(), PAPER);
        for (row, line) in (0..).zip(&lines) {
            let top = (f64::from(row) + 0.5) * style.line_height() - style.size / 2.0;
            canvas.write(line, Point::new(0.0, top), style.shrunk_to_fit(line, width));
        }
        canvas
    }

    /// Makes a canvas with one line of text, which is shrunk if it would be wider than `width`.
    pub(crate) fn line(text: &str, style: TextStyle, width: f64) -> Self {
        Self::text(text, style.shrunk_to_fit(text, width - 1.0), width)
    }

    /// Puts the parts one below another, aligned on the left.
    pub(crate) fn stack(parts: &[Self], gap: f64) -> Self {
        Self::flow(parts, 0.0, Point::new(0.0, gap))
    }

    /// Puts the parts one below another, each centred within `width`.
    pub(crate) fn stack_centred(parts: &[Self], width: f64, gap: f64) -> Self {
        let mut top = 0.0;
        let corners = parts.iter().map(|part| {
            let corner = Point::new((width - part.width()).max(0.0) / 2.0, top);
            top += part.height() + gap;
            corner
        });
        Self::arrange(parts, &Vec::from_iter(corners), width)
    }

    /// Puts the parts side by side, and starts a new row whenever one would be wider than `width`.
    pub(crate) fn flow(parts: &[Self], width: f64, gap: Point) -> Self {
        let (mut corners, mut next, mut bottom) = (Vec::new(), Point::default(), 0.0_f64);
        for part in parts {
            if next.x > 0.0 && next.x + part.width() > width {
                next = Point::new(0.0, bottom + gap.y);
            }
            corners.push(next);
            bottom = bottom.max(next.y + part.height());
            next.x += part.width() + gap.x;
        }
        Self::arrange(parts, &corners, 0.0)
    }

    /// Returns a copy with a blank margin all round.
    pub(crate) fn padded(&self, margin: f64) -> Self {
        let mut larger = Self::new(self.width() + 2.0 * margin, self.height() + 2.0 * margin, PAPER);
        larger.paste(self, Point::new(margin, margin));
        larger
    }

    /// Pastes each part at its top left corner, on a canvas that is just large enough for them all.
    fn arrange(parts: &[Self], corners: &[Point], min_width: f64) -> Self {
        let placed = || parts.iter().zip(corners);
        let width = placed().map(|(part, corner)| corner.x.round() + part.width()).fold(min_width, f64::max);
        let height = placed().map(|(part, corner)| corner.y.round() + part.height()).fold(0.0, f64::max);
        let mut whole = Self::new(width, height, PAPER);
        placed().for_each(|(part, &corner)| whole.paste(part, corner));
        whole
    }
}
