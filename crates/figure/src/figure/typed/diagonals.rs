//! Finds the diagonals of a typed grid, written as `/`, `\` and `╳` inside its cells.
//!
//! Each slash is assigned to its cell and stands for that cell's whole diagonal. A slash that fits no diagonal is an
//! error, because guessing would give a wrong count.

use std::collections::BTreeMap;

use super::{Glyph, Position, Rows, glyphs};
use crate::figure::FigureError;

/// Farthest that a slash may be from the diagonal when its cell has several, as a fraction of the cell. A higher value
/// reads a diamond as a cross; a lower one refuses slopes that characters cannot follow exactly.
const MAX_SLASH_OFFSET: f64 = 0.3;

/// The note for a grid with a lone `X` in it.
const CROSS_NOTE: &str = "an X in a cell was taken for a label: type ╳ for both its diagonals";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Slope {
    Rising,
    Falling,
}

fn slopes(symbol: char) -> &'static [Slope] {
    match symbol {
        '/' | '╱' | '∕' | '／' => &[Slope::Rising],
        '\\' | '╲' | '＼' => &[Slope::Falling],
        '╳' => &[Slope::Rising, Slope::Falling],
        _ => &[],
    }
}

pub(super) fn is_slash(symbol: char) -> bool {
    !slopes(symbol).is_empty()
}

/// The ends of each diagonal. `corner` is any corner of the grid, and `size` is a cell's size in characters.
pub(super) fn find(
    rows: &Rows,
    corner: Position,
    size: Position,
    is_on_a_line: impl Fn(Position) -> bool,
) -> Result<Vec<[Position; 2]>, FigureError> {
    // Maps each cell's top left corner to the slashes in the cell, with their offsets from that corner.
    let (mut cells, mut on_grid_points) = (BTreeMap::<Position, Vec<(Position, Glyph)>>::new(), Vec::new());
    for (place, glyph) in glyphs(rows).filter(|(_, glyph)| is_slash(glyph.symbol)) {
        let beside = |by: isize| rows[place[1]].get(place[0].wrapping_add_signed(by));
        if [-1, 1].into_iter().all(|by| beside(by).is_some_and(|other| other.symbol.is_alphanumeric())) {
            return Err(glyph.error("may be a label or a diagonal: put spaces around a diagonal"));
        }
        let inset = [0, 1].map(|axis| (place[axis] + size[axis] - corner[axis] % size[axis]) % size[axis]);
        match (place[0].checked_sub(inset[0]).zip(place[1].checked_sub(inset[1])), inset) {
            (_, [0, 0]) => on_grid_points.push((place, glyph)),
            (Some((x, y)), _) if !inset.contains(&0) => cells.entry([x, y]).or_default().push((inset, glyph)),
            _ => return Err(glyph.error(NOT_ON_A_DIAGONAL)),
        }
    }

    let mut diagonals = BTreeMap::new();
    for (&[left, top], slashes) in &cells {
        for &([x, y], glyph) in slashes {
            let (across, down) = (x as f64 / size[0] as f64, y as f64 / size[1] as f64);
            // One row cannot show how two kinds of slash are meant to meet.
            let is_mixed = size[1] == 2 && slopes(glyph.symbol) != slopes(slashes[0].1.symbol);
            let [right, bottom] = [left + size[0], top + size[1]];
            for &slope in slopes(glyph.symbol) {
                let (offset, ends) = match slope {
                    Slope::Rising => (across + down - 1.0, [[left, bottom], [right, top]]),
                    Slope::Falling => (across - down, [[left, top], [right, bottom]]),
                };
                let is_off_diagonal = slashes.len() > 1 && offset.abs() > MAX_SLASH_OFFSET;
                if is_mixed || is_off_diagonal {
                    return Err(glyph.error(NOT_ON_A_DIAGONAL));
                }
                diagonals.entry((slope, ends)).or_insert(glyph);
            }
        }
    }

    // A diagonal ends on a line, or runs on into the next cell.
    let mut end_counts = BTreeMap::<Position, usize>::new();
    diagonals.keys().flat_map(|(_, ends)| ends).for_each(|&end| *end_counts.entry(end).or_default() += 1);
    let is_connected = |place: &Position| is_on_a_line(*place) || end_counts.get(place) > Some(&1);
    let ends = diagonals.iter().flat_map(|((_, ends), &glyph)| ends.map(|end| (end, glyph)));
    match ends.chain(on_grid_points).find(|(place, _)| !is_connected(place)) {
        Some((_, glyph)) => Err(glyph.error(NOT_ON_A_DIAGONAL)),
        None => Ok(diagonals.into_keys().map(|(_, ends)| ends).collect()),
    }
}

/// The error for a slash that fits no diagonal.
const NOT_ON_A_DIAGONAL: &str =
    "is not on a cell's diagonal: type ╳ for both diagonals, or name the points, as in A 0 0 and AB";

/// A note for the user, if an `X` may have been meant as two diagonals.
pub(super) fn note(rows: &Rows) -> Option<&'static str> {
    let is_lone_cross = |row: &Vec<Glyph>| {
        row.windows(3).any(|three| {
            "Xx×".contains(three[1].symbol)
                && ![three[0], three[2]].iter().any(|glyph| glyph.symbol.is_alphanumeric())
        })
    };
    rows.iter().any(is_lone_cross).then_some(CROSS_NOTE)
}
