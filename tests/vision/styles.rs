//! Every straight line that a person can see is counted, left out for a reason, or raised as a doubt.

use gridcount::{Answer, DoubtKind, Point, Segment, Shape};

use crate::figures::*;
use crate::page::*;

fn on_page(figure: &[Segment], unit: f64) -> Vec<Segment> {
    placed(figure, [100.0, 100.0], unit)
}

/// The kind of the only doubt, and the squares with and without what it is about.
#[track_caller]
fn only_doubt(answer: &Answer) -> (DoubtKind, [u64; 2]) {
    let [concern] = answer.concerns() else { panic!("{:?}", answer.concerns()) };
    let otherwise = concern.otherwise.as_ref().and_then(|counts| counts.total(Shape::Square)).unwrap();
    (concern.kind, [totals(answer)[0].max(otherwise), totals(answer)[0].min(otherwise)])
}

#[test]
fn hairlines_inside_a_very_bold_border() {
    let page = Page::white(1000).lines(&on_page(&grid(4, 4), 200.0), 1.0, BLACK);
    page.lines(&on_page(&grid(1, 1), 800.0), 20.0, BLACK).shows([30, 100, 0]);
}

#[test]
fn fine_coloured_diagonals_in_a_black_grid() {
    let page = Page::white(800).lines(&on_page(&[segment(0.0, 0.0, 2.0, 2.0)], 300.0), 1.5, [250, 150, 40]);
    page.lines(&on_page(&grid(2, 2), 300.0), 6.0, BLACK).jpeg(80).shows([5, 9, 6]);
}

#[test]
fn tiles_whose_colours_are_equally_bright() {
    let colours = [[150, 90, 210], [60, 150, 240]];
    let tile = |page: Page, k: u32| {
        let [x, y] = [k % 3, k / 3].map(|step| 100.0 + 200.0 * f64::from(step));
        page.tile([x, y, 200.0, 200.0], colours[k as usize % 2])
    };
    (0..9).fold(Page::white(800), tile).shows(GRID_3);
}

#[test]
fn a_coloured_square_that_white_lines_cut_up_has_its_own_edge_for_sides() {
    let diamond = outline(&[(2.0, 0.0), (4.0, 2.0), (2.0, 4.0), (0.0, 2.0)].map(|(x, y)| Point::new(x, y)));
    let page = Page::white(750).tile([75.0, 75.0, 600.0, 600.0], [70, 200, 210]);
    let cuts = placed(&[diamond, rectangle(1.0, 1.0, 2.0, 2.0)].concat(), [75.0, 75.0], 150.0);
    assert_eq!(totals(&page.lines(&cuts, 4.0, WHITE).answer()), [3, 3, 8]);
}

#[test]
fn a_tiny_square_on_a_line() {
    let figure = [grid(2, 2), rectangle(1.0, 0.3, 0.07, 0.07)].concat();
    Page::white(1000).lines(&on_page(&figure, 400.0), 2.0, BLACK).shows([6, 10, 0]);
}

#[test]
fn the_edge_of_a_tint_in_an_outlined_figure_is_a_doubt() {
    let tinted = Page::white(800).tile([300.0, 300.0, 200.0, 200.0], [250, 200, 90]);
    tinted.clone().lines(&on_page(&grid(3, 3), 200.0), 3.0, BLACK).shows(GRID_3);
    let lacking = on_page(&without(grid(3, 3), segment(1.0, 1.0, 1.0, 2.0)), 200.0);
    assert_eq!(only_doubt(&tinted.lines(&lacking, 3.0, BLACK).answer()), (DoubtKind::TintEdge, [14, 10]));
}

#[test]
fn a_black_cell_hides_its_outline_and_is_no_doubt() {
    let page = Page::white(800).tile([300.0, 300.0, 200.0, 200.0], BLACK);
    page.lines(&on_page(&grid(3, 3), 200.0), 3.0, BLACK).shows(GRID_3);
}

#[test]
fn a_square_close_beside_overlapping_ones_belongs_to_them() {
    let figure =
        [rectangle(0.0, 1.0, 1.3, 1.3), rectangle(1.8, 0.0, 3.0, 3.0), rectangle(3.8, 2.0, 2.0, 2.0)];
    Page::new(900, 700, WHITE).lines(&on_page(&figure.concat(), 120.0), 3.0, BLACK).shows([4, 4, 0]);
}

#[test]
fn a_square_beside_a_grid_may_be_an_example_and_a_button_is_left_out() {
    let page = Page::new(1000, 700, WHITE).lines(&on_page(&grid(3, 3), 160.0), 3.0, BLACK);
    let beside = on_page(&rectangle(3.5, 1.0, 1.0, 1.0), 160.0);
    let answer = page.clone().lines(&beside, 3.0, BLACK).answer();
    assert_eq!(only_doubt(&answer), (DoubtKind::SeparateShape, [15, 14]));
    let flipped = answer.mended(gridcount::Edit::Flip(answer.concerns()[0].number)).unwrap();
    assert!(flipped.is_sure() && totals(&flipped)[0] + totals(&answer)[0] == 29);
    page.lines(&beside, 3.0, [40, 110, 220]).text("Next", [680.0, 360.0], 60.0, BLACK).shows(GRID_3);
}

#[test]
fn a_star_with_one_very_bold_line() {
    let tip = |k: u32| Point::new(400.0, 420.0) + turned(Point::new(0.0, -340.0), 144.0 * f64::from(k));
    let star = outline(&[0, 1, 2, 3, 4].map(tip));
    Page::white(800).lines(&star, 3.0, BLACK).lines(&star[..1], 16.0, BLACK).shows([0, 0, 10]);
}

#[test]
fn a_filled_shape_apart_from_outlined_ones_is_no_doubt() {
    let outlined =
        [rectangle(0.0, 0.0, 2.0, 1.0), rectangle(0.0, 1.6, 1.5, 1.5), rectangle(2.6, 0.0, 1.2, 2.0)];
    let page = Page::white(800).tile([420.0, 500.0, 260.0, 150.0], [230, 160, 30]);
    page.lines(&on_page(&outlined.concat(), 150.0), 3.0, BLACK).shows([1, 4, 0]);
}

#[test]
fn a_box_among_dots_of_which_a_few_lie_outside_is_a_doubt() {
    let node = |k: u32| Point::new(f64::from(k % 4), f64::from(k / 4)) * 100.0 + Point::new(200.0, 200.0);
    let dots = (0..20).fold(Page::white(700), |page, k| page.disc(node(k), 7.0, BLACK));
    let answer = dots.lines(&rectangle(150.0, 150.0, 400.0, 400.0), 4.0, BLACK).answer();
    assert_eq!(only_doubt(&answer), (DoubtKind::DotsOrLines, [30, 1]));
    let flipped = answer.mended(gridcount::Edit::Flip(answer.concerns()[0].number)).unwrap();
    assert_eq!(totals(&flipped)[0] + totals(&answer)[0], 31);
}

#[test]
fn very_bold_strokes_are_lines_and_their_edges_a_doubt() {
    let bar =
        |page: Page, at: f64| page.tile([at, 80.0, 50.0, 500.0], BLACK).tile([80.0, at, 500.0, 50.0], BLACK);
    let answer = [80.0, 230.0, 380.0, 530.0].into_iter().fold(Page::white(660), bar).answer();
    assert_eq!(only_doubt(&answer), (DoubtKind::StrokesOrEdges, [14, 9]));
    assert_eq!(totals(&answer), GRID_3);
    let flipped = answer.mended(gridcount::Edit::Flip(answer.concerns()[0].number)).unwrap();
    assert_eq!(totals(&flipped), [9, 9, 0]);
}

#[test]
fn squares_within_squares_in_two_colours_are_not_bold_strokes() {
    let inner = |page: Page, (inset, colour)| {
        page.tile([inset, inset, 600.0 - 2.0 * inset, 600.0 - 2.0 * inset], colour)
    };
    let page = [(60.0, BLACK), (120.0, WHITE), (180.0, BLACK), (240.0, WHITE)]
        .into_iter()
        .fold(Page::white(600), inner);
    assert_eq!(totals(&page.answer()), [4, 4, 0]);
}

#[test]
fn wide_hollow_strokes_are_lines_and_separate_boxes_are_not() {
    let cells: Vec<_> =
        (0..9).flat_map(|k| rectangle(f64::from(k % 3), f64::from(k / 3), 0.8, 0.8)).collect();
    let page = Page::white(760).lines(&placed(&cells, [100.0, 100.0], 200.0), 3.0, BLACK);
    assert_eq!(totals(&page.answer()), [9, 9, 0]);
    let answer = page.lines(&rectangle(60.0, 60.0, 640.0, 640.0), 3.0, BLACK).answer();
    assert_eq!(totals(&answer), GRID_3);
    assert!(answer.concerns().iter().any(|concern| concern.kind == DoubtKind::StrokesOrEdges));
}

#[test]
fn a_block_of_rounded_tiles_has_an_outline() {
    let tile = |page: Page, k: u32| {
        let [x, y] = [k % 3, k / 3].map(|step| 130.0 + 200.0 * f64::from(step));
        let yellow = [255, 200, 40];
        page.tile([x, y, 140.0, 140.0], yellow).lines(&rectangle(x, y, 140.0, 140.0), 32.0, yellow)
    };
    let [_, rectangles, _] = totals(&(0..9).fold(Page::white(800), tile).answer());
    assert_eq!(rectangles, 36);
}
