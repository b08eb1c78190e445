//! Rows of `#` for the cells that are there and `.` for those that are not. Rows of dots alone are a pegboard.

use super::{Glyph, Rows, glyphs, spacing, trimmed};
use crate::figure::{Figure, FigureError, MAX_SEGMENTS};
use crate::geometry::{Point, Segment};

const CELLS: &str = "#■█⬛";
const GAPS: &str = ".·□⬜";
const DOTS: &str = ".·•●○oO*+";

pub(super) fn read(rows: Rows) -> Result<Figure, FigureError> {
    let is_of = |row: &[Glyph], kinds: [&str; 2]| {
        row.iter().all(|glyph| glyph.symbol == ' ' || kinds.iter().any(|kind| kind.contains(glyph.symbol)))
    };
    let has_cells = rows.iter().any(|row| is_of(row, [CELLS, GAPS]) && !is_of(row, [GAPS; 2]));
    let kinds = if has_cells { [CELLS, GAPS] } else { [DOTS; 2] };
    let rows = trimmed(rows, |row| is_of(row, kinds));
    if rows.iter().filter(|row| is_of(row, kinds)).count() < if has_cells { 1 } else { 2 } {
        return Err(FigureError::NotAFigure);
    }
    let signs = glyphs(&rows).filter(|(_, glyph)| glyph.symbol != ' ');
    if let Some((_, stray)) = signs.clone().find(|&(_, glyph)| !is_of(&[glyph], kinds)) {
        return Err(stray.error(if has_cells { "is no cell: use # or a dot" } else { "is no dot" }));
    }
    let (left, step) = spacing(signs.clone().map(|([x, _], _)| x));
    let places = signs.filter(|(_, glyph)| kinds[0].contains(glyph.symbol));
    let places = places.map(|([x, y], _)| Point::new(((x - left) / step) as f64, y as f64));
    if !has_cells {
        return Figure::new(&[], &[], &Vec::from_iter(places));
    }
    let outline = |corner: Point| {
        let [a, b, c, d] =
            [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| corner + Point::new(x, y));
        [(a, b), (b, c), (d, c), (a, d)].map(|(from, to)| Segment::new(from, to))
    };
    Figure::new(&Vec::from_iter(places.flat_map(outline).take(MAX_SEGMENTS + 1)), &[], &[])
}
