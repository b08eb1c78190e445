//! Grids typed with `_` and `|`. An underscore lies along the foot of its row, and a bar stands on that.

use num_integer::Integer;

use super::{Glyph, Rows, glyphs, spacing, trimmed};
use crate::figure::{Figure, FigureError, MAX_SEGMENTS};
use crate::geometry::{Point, Segment};

pub(super) fn read(rows: Rows) -> Result<Figure, FigureError> {
    let is_drawn = |row: &[Glyph]| {
        let mut signs = row.iter().map(|glyph| glyph.symbol).filter(|symbol| !" .,".contains(*symbol));
        matches!(signs.next(), Some('_' | '|')) && matches!(signs.next_back(), None | Some('_' | '|'))
    };
    let mut rows = trimmed(rows, is_drawn);
    // Only the row just above the first bar is the top. One before that underlines a title.
    let has_bar = |row: &Vec<Glyph>| row.iter().any(|glyph| glyph.symbol == '|');
    rows.truncate(rows.iter().rposition(has_bar).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(has_bar).map_or(0, |first| first.saturating_sub(1)));
    let those = |symbol| glyphs(&rows).filter(move |(_, glyph)| glyph.symbol == symbol);
    if those('_').next().is_none() {
        return Err(FigureError::NotAFigure);
    }
    if let Some((_, slash)) = those('/').chain(those('\\')).next() {
        return Err(slash.error("cannot be read: diagonals need a grid with + at its corners"));
    }

    let (left, width) = spacing(those('|').map(|([x, _], _)| x));
    let (top, height) = spacing(those('_').map(|([_, y], _)| y));
    // Cells of 3 and 4 characters are a slip, and not cells of 3 and 4 units.
    let mut strides = those('|').scan(0, |unit: &mut usize, ([x, _], bar)| {
        *unit = unit.gcd(&(x - left));
        Some((*unit, bar))
    });
    if let Some((_, bar)) = strides.find(|&(unit, _)| unit == 1) {
        return Err(bar.error("is off the lattice: space the bars evenly"));
    }
    let point =
        |x: f64, y: f64| Point::new((x - left as f64) / width as f64, (y - top as f64) / height as f64);
    let segment = |([x, y], glyph): ([usize; 2], Glyph)| {
        let (x, y) = (x as f64, y as f64);
        match glyph.symbol {
            '|' => Segment::new(point(x, y - 1.0), point(x, y)),
            // It reaches the middle of the next character, where a bar would stand, unless it is under a bar itself.
            _ if (x as usize).abs_diff(left).is_multiple_of(width) => Segment::spot(point(x, y)),
            _ => Segment::new(point(x - 1.0, y), point(x + 1.0, y)),
        }
    };
    let segments = those('|').chain(those('_')).map(segment).take(MAX_SEGMENTS + 1);
    Figure::new(&Vec::from_iter(segments), &[], &[])
}
