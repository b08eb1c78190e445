//! Printed grids through a camera.

use gridcount::Point;

use crate::figures::*;
use crate::page::*;

const CELL: f64 = 70.0;
const CORNER: [f64; 2] = [140.0, 140.0];
const SIX_BY_SIX: [u64; 3] = [91, 441, 0];

/// A six by six grid with bold boxes, thin lines between them, and digits with long strokes.
fn newspaper(thin: &[gridcount::Segment]) -> Page {
    let page = Page::new(700, 700, [235, 232, 222]).lines(&placed(thin, CORNER, CELL), 1.2, [70; 3]);
    let page = page.lines(&placed(&grid(2, 2), CORNER, 3.0 * CELL), 4.0, BLACK);
    (0..36).filter(|k| k % 5 != 2).fold(page, |page, k| {
        let at = [k % 6, k / 6].map(|cell| (CORNER[0] + CELL * cell as f64) as f32);
        page.text(["1", "4", "7", "1", "0", "8"][k * k % 6], [at[0] + 17.0, at[1] + 58.0], 68.0, BLACK)
    })
}

#[test]
fn any_tilt_to_45_degrees_and_any_roll() {
    let page = Page::white(800).lines(&placed(&forty(), [160.0, 160.0], 120.0), 4.0, BLACK);
    for (tilt, roll) in [(0.0, 0.0), (20.0, 45.0), (35.0, 160.0), (45.0, -70.0)] {
        page.clone().photographed(tilt, roll).shows(FORTY);
    }
}

#[test]
fn oblongs_that_perspective_makes_look_square_are_still_oblongs() {
    let bricks = mesh(&[220.0, 340.0, 460.0, 580.0], &[220.0, 400.0, 580.0]);
    Page::white(800).lines(&bricks, 4.0, BLACK).photographed(45.0, 0.0).shows([1, 18, 0]);
}

#[test]
fn digits_do_not_cut_their_cells() {
    newspaper(&grid(6, 6)).photographed(20.0, 8.0).shows(SIX_BY_SIX);
}

#[test]
fn thin_lines_under_blur_are_no_ruled_paper() {
    newspaper(&grid(6, 6)).blurred(2.2).photographed(10.0, -4.0).jpeg(60).shows(SIX_BY_SIX);
}

#[test]
fn a_missing_side_is_told_from_faint_ones() {
    newspaper(&without(grid(6, 6), segment(1.0, 0.0, 1.0, 1.0)))
        .blurred(1.5)
        .photographed(15.0, 3.0)
        .shows([85, 405, 0]);
}

#[test]
fn a_shadow_across_the_grid_adds_no_side() {
    let shadow = |p: Point| 1.0 - 0.45 / (1.0 + ((p.x + 0.6 * p.y - 560.0) / 2.5).exp());
    newspaper(&grid(6, 6)).lit(shadow).photographed(15.0, 0.0).shows(SIX_BY_SIX);
}

#[test]
fn a_curled_page() {
    let curl = |p: Point| {
        let across = (p.x - 350.0) / 350.0;
        Point::new(p.x + 45.0 * across.powi(3), p.y + 0.16 * (p.y - 200.0) * across * across)
    };
    newspaper(&grid(6, 6)).warped([90, 70, 50], curl).photographed(15.0, 0.0).shows(SIX_BY_SIX);
}

#[test]
fn part_of_a_neighbouring_grid_close_by() {
    let page = newspaper(&grid(6, 6)).lines(&placed(&grid(9, 5), [140.0, 574.0], 31.0), 1.5, BLACK);
    page.photographed(10.0, 2.0).shows(SIX_BY_SIX);
}

#[test]
fn a_pen_drawing_on_ruled_paper() {
    let ruling: Vec<_> =
        (1..20).map(|k| segment(0.0, 35.0 * f64::from(k), 700.0, 35.0 * f64::from(k))).collect();
    let page = Page::new(700, 700, [250, 248, 240]).lines(&ruling, 2.0, [175, 200, 230]);
    page.lines(&placed(&triangles(3), [125.0, 150.0], 150.0), 4.0, [20, 30, 110])
        .photographed(20.0, 10.0)
        .shows([0, 0, 13]);
}

#[test]
fn dead_ends_are_no_writing_that_short_sides_could_belong_to() {
    let tails = [segment(0.0, 0.5, 0.7, 0.5), segment(1.5, 1.0, 1.5, 1.7), segment(2.3, 2.5, 3.0, 2.5)];
    let figure = [without(grid(3, 3), segment(1.0, 1.0, 1.0, 2.0)), tails.to_vec()].concat();
    Page::white(700)
        .lines(&placed(&figure, CORNER, 140.0), 4.0, BLACK)
        .photographed(20.0, 10.0)
        .shows([10, 24, 0]);
}

#[test]
fn a_large_jpeg_is_read_from_its_half_and_a_small_figure_in_it_from_every_pixel() {
    for (cell, pen) in [(400.0, 8.0), (24.0, 1.5)] {
        let page = Page::new(3200, 2000, WHITE).lines(&placed(&forty(), [1201.0, 203.0], cell), pen, BLACK);
        let answer = gridcount::answer(&page.jpeg_file(85), &Default::default()).unwrap();
        assert_eq!((totals(&answer), answer.is_sure()), (FORTY, true), "cells of {cell}");
    }
}

#[test]
fn a_reading_is_the_same_on_any_number_of_threads() {
    let page = newspaper(&grid(6, 6)).photographed(20.0, 8.0);
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (format!("{:?}", page.reading()), page.answer().overlay()))
    };
    assert!(on(1) == on(4));
}

#[test]
fn a_box_beside_a_printed_grid_that_stops_just_short_of_it() {
    let ties = [segment(568.0, 140.0, 605.0, 140.0), segment(568.0, 280.0, 605.0, 280.0)];
    let page = Page::white(700).lines(&placed(&grid(6, 6), CORNER, CELL), 2.0, BLACK);
    page.lines(&ties, 2.0, BLACK)
        .lines(&[segment(605.0, 140.0, 605.0, 280.0)], 2.0, BLACK)
        .photographed(10.0, 2.0)
        .shows(SIX_BY_SIX);
}

#[test]
fn a_grid_seen_at_sixty_degrees() {
    let page = Page::white(900).lines(&placed(&grid(6, 6), [210.0, 210.0], 80.0), 5.0, BLACK);
    assert_eq!(totals(&page.photographed(60.0, 8.0).answer()), SIX_BY_SIX);
}

#[test]
fn a_boldly_printed_board_for_noughts_and_crosses_at_a_slight_tilt() {
    let lines = [1.0, 2.0].into_iter().flat_map(|k| [segment(k, 0.0, k, 3.0), segment(0.0, k, 3.0, k)]);
    let page = Page::white(800).lines(&placed(&Vec::from_iter(lines), [100.0, 100.0], 200.0), 20.0, BLACK);
    assert_eq!(totals(&page.photographed(14.0, 3.0).answer())[1], 1);
}

#[test]
fn the_rhombuses_of_a_photographed_pentagon_are_no_squares() {
    let corner = |k: u32| Point::new(400.0, 400.0) + turned(Point::new(0.0, -300.0), 72.0 * f64::from(k));
    let chords = Vec::from_iter(
        (0..5).flat_map(|a| (0..a).map(move |b| gridcount::Segment::new(corner(a), corner(b)))),
    );
    for (tilt, roll) in [(15.0, 4.0), (30.0, 20.0)] {
        assert_eq!(
            totals(&Page::white(800).lines(&chords, 3.0, BLACK).photographed(tilt, roll).answer()),
            [0, 0, 35]
        );
    }
}

#[test]
fn a_photo_that_was_cropped_has_a_longer_lens_than_it_seems() {
    let page =
        Page::white(1800).lines(&placed(&forty(), [660.0, 660.0], 120.0), 4.0, BLACK).photographed(45.0, 0.0);
    let answer = Page(image::imageops::crop_imm(&page.0, 620, 620, 560, 560).to_image()).answer();
    assert_eq!(totals(&answer), FORTY);
    let doubts = answer.concerns();
    assert!(matches!(doubts, [lens] if lens.kind == gridcount::DoubtKind::SlantedCells), "{doubts:?}");
}
