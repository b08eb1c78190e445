//! Parses rows of `#` and `.` into a [`Figure`], in which each `#` is a unit square. Rows that hold only dots become a
//! figure of dots.

use super::{Glyph, Rows, glyphs, spacing, trimmed};
use crate::figure::{Figure, FigureError, MAX_SEGMENTS};
use crate::geometry::{Point, Segment};

/// Characters that stand for a cell.
const CELLS: &str = "#■█⬛";
/// Characters that stand for a missing cell.
const GAPS: &str = ".·□⬜";
/// Characters that stand for a dot, in a text without cells.
const DOTS: &str = ".·•●○oO*+";

/// Parses `rows`, or returns [`FigureError::NotAFigure`] if they are not in this style.
pub(super) fn read(rows: Rows) -> Result<Figure, FigureError> {
    let has_only = |row: &[Glyph], alphabets: [&str; 2]| {
        row.iter().all(|glyph| {
            glyph.symbol == ' ' || alphabets.iter().any(|alphabet| alphabet.contains(glyph.symbol))
        })
    };
    let has_cells = rows.iter().any(|row| has_only(row, [CELLS, GAPS]) && !has_only(row, [GAPS; 2]));
    let alphabets = if has_cells { [CELLS, GAPS] } else { [DOTS; 2] };
    let rows = trimmed(rows, |row| has_only(row, alphabets));
    let min_rows = if has_cells { 1 } else { 2 };
    if rows.iter().filter(|row| has_only(row, alphabets)).count() < min_rows {
        return Err(FigureError::NotAFigure);
    }
    let visible = glyphs(&rows).filter(|(_, glyph)| glyph.symbol != ' ');
    if let Some((_, stray)) = visible.clone().find(|&(_, glyph)| !has_only(&[glyph], alphabets)) {
        return Err(stray.error(if has_cells {
            "is not a cell: use # or a dot"
        } else {
            "is not a dot: use . or o"
        }));
    }
    let (left, step) = spacing(visible.clone().map(|([x, _], _)| x));
    let positions = visible.filter(|(_, glyph)| alphabets[0].contains(glyph.symbol));
    let positions = positions.map(|([x, y], _)| Point::new(((x - left) / step) as f64, y as f64));
    if !has_cells {
        return Figure::new(&[], &[], &Vec::from_iter(positions));
    }
    let outline = |corner: Point| {
        let [a, b, c, d] =
            [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| corner + Point::new(x, y));
        [(a, b), (b, c), (d, c), (a, d)].map(|(from, to)| Segment::new(from, to))
    };
    Figure::new(&positions.flat_map(outline).take(MAX_SEGMENTS + 1).collect::<Vec<_>>(), &[], &[])
}
