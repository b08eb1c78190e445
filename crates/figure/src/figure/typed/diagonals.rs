//! The diagonals of a typed grid: `/`, `\` and `╳` in its cells.

use std::collections::BTreeMap;

use super::{Glyph, Place, Rows, glyphs};
use crate::figure::FigureError;

/// A slash among others in its cell may be this far off the diagonal, as a share of the cell. More reads a diamond as
/// a cross; less refuses a slope that characters cannot follow.
const OFF_THE_LINE: f64 = 0.3;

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

/// The ends of each diagonal, in a lattice of cells of that `size` which has that `corner`.
pub(super) fn find(
    rows: &Rows,
    corner: Place,
    size: Place,
    is_on_a_line: impl Fn(Place) -> bool,
) -> Result<Vec<[Place; 2]>, FigureError> {
    // By each cell's top left corner, the slashes in it and their places from there.
    let (mut cells, mut on_nodes) = (BTreeMap::<Place, Vec<(Place, Glyph)>>::new(), Vec::new());
    for (place, glyph) in glyphs(rows).filter(|(_, glyph)| is_slash(glyph.symbol)) {
        let beside = |by: isize| rows[place[1]].get(place[0].wrapping_add_signed(by));
        if [-1, 1].into_iter().all(|by| beside(by).is_some_and(|other| other.symbol.is_alphanumeric())) {
            return Err(glyph.error("may be a label or a diagonal: put spaces around a diagonal"));
        }
        let inset = [0, 1].map(|axis| (place[axis] + size[axis] - corner[axis] % size[axis]) % size[axis]);
        match (place[0].checked_sub(inset[0]).zip(place[1].checked_sub(inset[1])), inset) {
            (_, [0, 0]) => on_nodes.push((place, glyph)),
            (Some((x, y)), _) if !inset.contains(&0) => cells.entry([x, y]).or_default().push((inset, glyph)),
            _ => return Err(glyph.error(ASTRAY)),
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
                let (off, ends) = match slope {
                    Slope::Rising => (across + down - 1.0, [[left, bottom], [right, top]]),
                    Slope::Falling => (across - down, [[left, top], [right, bottom]]),
                };
                if is_mixed || slashes.len() > 1 && off.abs() > OFF_THE_LINE {
                    return Err(glyph.error(ASTRAY));
                }
                diagonals.entry((slope, ends)).or_insert(glyph);
            }
        }
    }

    // A diagonal ends on a line, or runs on into the next cell.
    let mut meetings = BTreeMap::<Place, usize>::new();
    diagonals.keys().flat_map(|(_, ends)| ends).for_each(|&end| *meetings.entry(end).or_default() += 1);
    let is_met = |place: &Place| is_on_a_line(*place) || meetings.get(place) > Some(&1);
    let ends = diagonals.iter().flat_map(|((_, ends), &glyph)| ends.map(|end| (end, glyph)));
    match ends.chain(on_nodes).find(|(place, _)| !is_met(place)) {
        Some((_, glyph)) => Err(glyph.error(ASTRAY)),
        None => Ok(diagonals.into_keys().map(|(_, ends)| ends).collect()),
    }
}

const ASTRAY: &str = "is on no diagonal of a cell: type ╳ for both, or name the points, as in A 0 0 and AB";

/// Says so if a letter may have been meant as two diagonals.
pub(super) fn note(rows: &Rows) -> Option<&'static str> {
    let is_lone_cross = |row: &Vec<Glyph>| {
        row.windows(3).any(|three| {
            "Xx×".contains(three[1].symbol)
                && ![three[0], three[2]].iter().any(|glyph| glyph.symbol.is_alphanumeric())
        })
    };
    rows.iter().any(is_lone_cross).then_some(CROSS_NOTE)
}
