//! The ways in which a side can be drawn.

use gridcount::{Point, Segment};

use crate::figures::*;
use crate::page::*;

fn forty_in_place() -> Vec<Segment> {
    placed(&forty(), [60.0, 60.0], 120.0)
}

#[test]
fn hairlines_and_bold_lines_of_either_polarity() {
    for width in [1.0, 4.0, 18.0] {
        Page::white(600).lines(&forty_in_place(), width, BLACK).shows(FORTY);
        Page::new(600, 600, [20, 25, 40]).lines(&forty_in_place(), width, WHITE).shows(FORTY);
    }
}

#[test]
fn faint_ink_and_ink_as_bright_as_its_ground() {
    Page::white(600).lines(&forty_in_place(), 3.0, [232; 3]).shows(FORTY);
    Page::new(600, 600, [60, 160, 90]).lines(&forty_in_place(), 5.0, [235, 70, 90]).shows(FORTY);
}

#[test]
fn a_line_that_changes_colour_and_weight() {
    let pens = [(2.0, [200, 0, 0]), (7.0, BLACK), (5.0, [170, 190, 230])];
    let sides = placed(&grid(3, 3), [60.0, 60.0], 160.0).into_iter().zip(pens.into_iter().cycle());
    sides.fold(Page::white(600), |page, (side, (width, ink))| page.lines(&[side], width, ink)).shows(GRID_3);
}

#[test]
fn dashed_and_dotted_lines() {
    let figure = placed(&grid(3, 3), [60.0, 60.0], 160.0);
    for (marks, inked) in [(8, 0.45), (18, 0.01)] {
        let dashes = (0..marks).flat_map(|k| {
            parts(&figure, f64::from(k) / f64::from(marks), (f64::from(k) + inked) / f64::from(marks))
        });
        Page::white(600).lines(&dashes.collect::<Vec<_>>(), 4.0, BLACK).shows(GRID_3);
    }
}

#[test]
fn short_dashes_in_a_grainy_scan() {
    let corner = |k: u32| (30.0 + 40.0 * f64::from(k), if k.is_multiple_of(2) { 130.0 } else { 60.0 });
    let side = |a: u32, b: u32| segment(corner(a).0, corner(a).1, corner(b).0, corner(b).1);
    let zigzag: Vec<_> = (1..9).map(|k| side(k, k + 1)).collect();
    let dashes = (0..5).flat_map(|k| parts(&zigzag, f64::from(k) / 5.0, (f64::from(k) + 0.25) / 5.0));
    Page::new(700, 190, [230; 3])
        .lines(&[side(0, 10), side(1, 9), side(0, 1), side(9, 10)], 1.5, BLACK)
        .lines(&dashes.collect::<Vec<_>>(), 1.5, BLACK)
        .grainy(6.0)
        .shows([0, 0, 9]);
}

#[test]
fn hollow_strokes_are_one_side_each() {
    Page::white(600).lines(&forty_in_place(), 12.0, BLACK).lines(&forty_in_place(), 7.0, WHITE).shows(FORTY);
}

#[test]
fn strokes_on_the_edge_of_the_picture_close_the_figure() {
    for width in [3.0, 16.0] {
        Page::white(480).lines(&placed(&grid(3, 3), [0.0, 0.0], 160.0), width, BLACK).shows(GRID_3);
    }
}

#[test]
fn a_thumbnail() {
    Page::white(110).lines(&placed(&forty(), [5.5, 5.5], 24.5), 1.0, BLACK).shows(FORTY);
}

#[test]
fn outlines_beside_dark_fills() {
    let page = Page::white(600)
        .tile([60.0, 60.0, 160.0, 160.0], [0, 40, 200])
        .tile([220.0, 220.0, 160.0, 160.0], BLACK);
    page.lines(&placed(&grid(3, 3), [60.0, 60.0], 160.0), 3.0, BLACK).shows(GRID_3);
}

fn chequered(page: Page, corner: f64, cell: f64, colours: [Colour; 2]) -> Page {
    let cells = (0..8).flat_map(|row| (0..8).map(move |column| (column, row)));
    cells.fold(page, |page, (x, y)| {
        page.tile([corner + cell * x as f64, corner + cell * y as f64, cell, cell], colours[(x + y) % 2])
    })
}

#[test]
fn a_chessboard_has_borders_for_sides_and_its_rim_is_no_cell() {
    let rim = Page::white(600).tile([40.0, 40.0, 520.0, 520.0], [110, 50, 30]);
    chequered(rim, 60.0, 60.0, [[225, 205, 160], [135, 85, 60]]).shows([204, 1296, 0]);
}

#[test]
fn a_chessboard_cropped_to_its_squares_is_closed_by_the_edge_with_a_note() {
    let page = chequered(Page::white(480), 0.0, 60.0, [[235, 235, 210], [115, 150, 85]]);
    assert_eq!(totals(&page.answer()), [204, 1296, 0]);
    assert!(page.reading().unwrap().notes()[0].contains("picture's edge"));
}

#[test]
fn a_chessboard_cut_through_its_cells_gets_no_invented_border() {
    let page = chequered(Page::white(420), -30.0, 60.0, [[235, 235, 210], [115, 150, 85]]);
    assert_eq!(totals(&page.answer()), [91, 441, 0]);
}

fn matches(page: Page, figure: &[Segment], length: f64) -> Page {
    let mut rng = SplitMix(3);
    let mut slip = || Point::new(rng.between(-0.012, 0.012), rng.between(-0.012, 0.012)) * length;
    let sticks: Vec<_> =
        parts(figure, 0.11, 0.87).iter().map(|s| Segment::new(s.from + slip(), s.to + slip())).collect();
    let shadows = mapped(&sticks, |p| p + Point::new(0.02, 0.02) * length);
    page.lines(&shadows, 0.05 * length, [90, 80, 60]).lines(&sticks, 0.05 * length, [230, 195, 130]).lines(
        &parts(&sticks, 0.95, 1.0),
        0.08 * length,
        [150, 20, 20],
    )
}

#[test]
fn matches_with_heads_shadows_and_one_missing() {
    let figure = placed(&without(grid(3, 3), segment(1.0, 1.0, 1.0, 2.0)), [60.0, 60.0], 160.0);
    matches(Page::white(600), &figure, 160.0).shows([10, 24, 0]);
    matches(Page::new(600, 600, [30, 90, 45]).grainy(25.0), &figure, 160.0).shows([10, 24, 0]);
}

#[test]
fn matches_in_triangles_meet_at_their_joints() {
    matches(Page::new(600, 560, [35, 35, 40]), &placed(&triangles(3), [45.0, 50.0], 170.0), 170.0)
        .shows([0, 0, 13]);
}

#[test]
fn a_wobbly_sketch_with_overshoot_and_open_corners() {
    let lines = (0..4).flat_map(|k| {
        let (at, slip) = (f64::from(k), [0.12, -0.04, 0.08, -0.03][k as usize]);
        [segment(-slip, at, 3.0 + slip, at), segment(at, -0.1, at, 3.05)]
    });
    let page =
        Page::white(600).lines(&placed(&lines.collect::<Vec<_>>(), [90.0, 90.0], 140.0), 4.0, [20, 30, 120]);
    page.warped(WHITE, |p| p + Point::new((p.y / 45.0).sin(), (p.x / 55.0).cos()) * 2.5)
        .photographed(10.0, 5.0)
        .shows(GRID_3);
}

#[test]
fn a_small_photocopy_with_dropouts_and_specks() {
    let mut rng = SplitMix(5);
    let mut page = Page::white(220).lines(&placed(&triangles(4), [14.0, 25.0], 48.0), 2.0, BLACK);
    for ink in [WHITE, WHITE, BLACK].repeat(25) {
        page = page.disc(Point::new(rng.between(0.0, 220.0), rng.between(0.0, 220.0)), 1.0, ink);
    }
    page.jpeg(70).shows([0, 0, 27]);
}

#[test]
fn a_photographed_board_whose_dark_tiles_are_nearly_the_colour_of_its_rim() {
    let rim = Page::white(700).tile([60.0, 60.0, 580.0, 580.0], [112, 66, 44]);
    let board = chequered(rim, 94.0, 64.0, [[225, 205, 160], [120, 74, 50]]).photographed(25.0, 6.0);
    assert_eq!(totals(&board.answer()), [204, 1296, 0]);
}

#[test]
fn a_thin_part_that_hangs_by_one_side_on_a_drawing_in_bold_and_thin_lines() {
    let thin = [placed(&grid(3, 3), [40.0, 40.0], 100.0), placed(&grid(1, 2), [440.0, 40.0], 100.0)];
    let page = Page::white(600).lines(&thin.concat(), 1.5, BLACK);
    let page = page.lines(&[segment(340.0, 140.0, 440.0, 140.0)], 1.5, BLACK);
    let bold = [rectangle(40.0, 40.0, 300.0, 300.0), rectangle(40.0, 40.0, 100.0, 300.0)];
    page.lines(&bold.concat(), 9.0, BLACK).shows([16, 39, 0]);
}

#[test]
fn lines_that_miss_a_common_corner_by_a_slip_make_no_triangle() {
    let diagonals = [segment(62.0, 57.0, 541.0, 538.0), segment(539.0, 64.0, 63.0, 543.0)];
    let page = Page::white(600).lines(&placed(&grid(2, 2), [60.0, 60.0], 240.0), 2.0, BLACK);
    assert_eq!(totals(&page.lines(&diagonals, 2.0, BLACK).answer()), [5, 9, 16]);
}
