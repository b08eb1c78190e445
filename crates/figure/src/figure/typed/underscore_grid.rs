//! Parses a grid typed with `_` and `|` into a [`Figure`].
//!
//! An underscore is a line along the bottom of its row, and a bar spans the height of its row. The spacing of the bars
//! and of the underscored rows gives the size of a cell.

use num_integer::Integer;

use super::{Glyph, Rows, glyphs, spacing, trimmed};
use crate::figure::{Figure, FigureError, MAX_SEGMENTS};
use crate::geometry::{Point, Segment};

/// Parses `rows`, or returns [`FigureError::NotAFigure`] if they are not in this style.
pub(super) fn read(rows: Rows) -> Result<Figure, FigureError> {
    let is_drawn = |row: &[Glyph]| {
        let mut symbols = row.iter().map(|glyph| glyph.symbol).filter(|symbol| !" .,".contains(*symbol));
        matches!(symbols.next(), Some('_' | '|')) && matches!(symbols.next_back(), None | Some('_' | '|'))
    };
    let mut rows = trimmed(rows, is_drawn);
    // The top edge is the row just above the first bar. Any earlier row underlines a title.
    let has_bar = |row: &Vec<Glyph>| row.iter().any(|glyph| glyph.symbol == '|');
    rows.truncate(rows.iter().rposition(has_bar).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(has_bar).map_or(0, |first| first.saturating_sub(1)));
    let glyphs_of = |symbol| glyphs(&rows).filter(move |(_, glyph)| glyph.symbol == symbol);
    if glyphs_of('_').next().is_none() {
        return Err(FigureError::NotAFigure);
    }
    if let Some((_, slash)) = glyphs_of('/').chain(glyphs_of('\\')).next() {
        return Err(slash.error("cannot be read: diagonals need a grid with + at its corners"));
    }

    let (left, width) = spacing(glyphs_of('|').map(|([x, _], _)| x));
    let (top, height) = spacing(glyphs_of('_').map(|([_, y], _)| y));
    // Cells of 3 and 4 characters are a typing mistake, not cells of 3 and 4 units.
    let mut running_gcd = glyphs_of('|').scan(0, |unit: &mut usize, ([x, _], bar)| {
        *unit = unit.gcd(&(x - left));
        Some((*unit, bar))
    });
    if let Some((_, bar)) = running_gcd.find(|&(unit, _)| unit == 1) {
        return Err(bar.error("is out of line with the grid: space the bars evenly"));
    }
    let point =
        |x: f64, y: f64| Point::new((x - left as f64) / width as f64, (y - top as f64) / height as f64);
    let segment = |([x, y], glyph): ([usize; 2], Glyph)| {
        let (x, y) = (x as f64, y as f64);
        match glyph.symbol {
            '|' => Segment::new(point(x, y - 1.0), point(x, y)),
            // An underscore extends to the middle of each neighbour, unless it is in a column of bars.
            _ if (x as usize).abs_diff(left).is_multiple_of(width) => Segment::zero_length(point(x, y)),
            _ => Segment::new(point(x - 1.0, y), point(x + 1.0, y)),
        }
    };
    let segments = glyphs_of('|').chain(glyphs_of('_')).map(segment).take(MAX_SEGMENTS + 1);
    Figure::new(&Vec::from_iter(segments), &[], &[])
}
