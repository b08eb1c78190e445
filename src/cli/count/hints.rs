//! Notes on what else to try with a picture.

use gridcount::Answer;

use super::record::Record;

/// The sizes of grid, in cells per side, that are checked for being a magic square.
/// A wider range would read the numbers of every sudoku, which slows a folder down.
const MAGIC_SIDES: std::ops::RangeInclusive<usize> = 3..=6;

/// Suggests `--each` if only the main figure was answered, and the input has more figures or `pages`.
pub fn about_other_figures(record: &mut Record, pages: usize) {
    if pages > 1 {
        record.hint(format!("this is the first of {pages} pages; --each answers them all"));
    } else if !record.others.is_empty() {
        record.hint(format!("this picture has {} figures; --each answers them all", record.others.len() + 1));
    }
}

/// Suggests `gridcount magic` for a grid that looks like an unfinished magic square.
pub fn about_numbers(record: &mut Record, answer: &Answer) {
    if answer.query().is_none() && may_be_magic(answer) {
        record.hint("this grid has numbers with gaps; `gridcount magic` completes a magic square");
    }
}

/// Whether the figure is a small square grid, with numbers in some cells and not in others.
fn may_be_magic(answer: &Answer) -> bool {
    let (corners, lines) = (answer.figure().corners().len(), answer.figure().runs().len());
    let Some(side) =
        MAGIC_SIDES.into_iter().find(|side| (corners, lines) == ((side + 1).pow(2), 2 * (side + 1)))
    else {
        return false;
    };
    answer.numbers().is_some_and(|numbers| {
        let given = numbers.grid().rows().iter().flatten().flatten().count();
        (side..side * side).contains(&given)
    })
}
