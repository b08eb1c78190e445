//! Figures at the ends of the range of sizes.

use crate::figures::*;
use crate::page::*;

fn square_grid(cells: u32, pixels: f64) -> (Page, [u64; 3]) {
    let page = Page::white((f64::from(cells) * pixels) as u32 + 41);
    let rows = (0..=cells).map(|k| segment(0.0, k.into(), cells.into(), k.into()));
    let columns = (0..=cells).map(|k| segment(k.into(), 0.0, k.into(), cells.into()));
    let lines = placed(&rows.chain(columns).collect::<Vec<_>>(), [20.5, 20.5], pixels);
    let n = u64::from(cells);
    (page.lines(&lines, 1.0, BLACK), [n * (n + 1) * (2 * n + 1) / 6, (n * (n + 1) / 2).pow(2), 0])
}

#[test]
fn clean_grids_of_small_cells() {
    for (cells, pixels) in [(2, 8.0), (20, 9.0), (80, 14.0), (120, 8.0)] {
        let (page, expected) = square_grid(cells, pixels);
        page.shows(expected);
    }
}

#[test]
fn one_missing_side_in_a_dense_grid_is_seen() {
    let (page, [squares, ..]) = square_grid(50, 10.0);
    // The top side of a corner cell is in one square of each size.
    assert_eq!(totals(&page.tile([21.0, 19.0, 9.0, 3.0], WHITE).answer())[0], squares - 50);
}

#[test]
fn pictures_too_small_or_too_thin_to_hold_a_figure() {
    for (width, height) in [(1, 1), (2, 3), (5000, 1), (1, 5000), (3000, 4), (31, 33)] {
        assert!(Page::new(width, height, [200; 3]).grainy(50.0).reading().is_none(), "{width} by {height}");
    }
}
