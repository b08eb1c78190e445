//! What lies around a figure and is not part of it.

use gridcount::{Crop, Point, Question, ReadOptions, Segment, Shape, count};

use crate::figures::*;
use crate::page::*;

#[test]
fn a_meme_with_caption_frame_watermark_and_heavy_jpeg() {
    let page = Page::new(500, 650, [250, 240, 220]).tile([0.0, 0.0, 500.0, 90.0], [30, 30, 90]);
    let page = page.text("HOW MANY? 94% FAIL", [30.0, 60.0], 46.0, [255, 240, 90]).text(
        "quiz.example",
        [80.0, 380.0],
        56.0,
        [215, 205, 190],
    );
    let page = page.lines(&rectangle(6.0, 6.0, 488.0, 638.0), 4.0, BLACK).lines(
        &placed(&forty(), [70.0, 180.0], 90.0),
        4.0,
        BLACK,
    );
    page.jpeg(35).shows(FORTY);
}

#[test]
fn a_small_figure_among_the_buttons_of_a_phone_screen() {
    let mut page = Page::new(900, 1800, [24, 25, 26]).tile([0.0, 200.0, 900.0, 520.0], [240, 235, 200]);
    for (k, label) in ["LIKE", "SHARE", "SAVE", "MORE"].into_iter().enumerate() {
        let x = 20.0 + 220.0 * k as f64;
        page =
            page.tile([x, 760.0, 200.0, 110.0], [70; 3]).text(label, [x as f32 + 40.0, 830.0], 44.0, WHITE);
    }
    page.lines(&placed(&triangles(3), [90.0, 330.0], 80.0), 3.0, [0, 130, 140]).shows([0, 0, 13]);
}

#[test]
fn a_tiny_figure_on_a_large_page() {
    Page::new(1700, 2400, WHITE).lines(&placed(&forty(), [200.0, 1900.0], 40.0), 2.0, BLACK).shows(FORTY);
}

#[test]
fn letterbox_bars_are_no_shapes() {
    let page = Page::new(900, 500, BLACK).tile([200.0, 0.0, 500.0, 500.0], WHITE);
    page.lines(&placed(&grid(3, 3), [270.0, 70.0], 120.0), 3.0, BLACK).shows(GRID_3);
}

#[test]
fn squared_paper_is_left_out_with_a_note() {
    let paper = Page::white(600).lines(&placed(&grid(30, 30), [0.0, 0.0], 20.0), 1.0, [170, 200, 230]);
    let page = paper.lines(
        &placed(&without(grid(3, 3), segment(1.0, 1.0, 1.0, 2.0)), [120.0, 120.0], 120.0),
        4.0,
        BLACK,
    );
    page.shows([10, 24, 0]);
    assert!(page.reading().unwrap().notes()[0].contains("ruled paper"));
}

#[test]
fn a_figure_on_fine_graph_paper_is_not_read_as_that_paper() {
    let rules: Vec<_> = (0..66)
        .map(|k| 2.5 + 15.0 * f64::from(k))
        .flat_map(|at| [segment(at, 0.0, at, 990.0), segment(0.0, at, 990.0, at)])
        .collect();
    let paper = Page::new(990, 990, [20, 70, 150]).lines(&rules, 1.0, [75, 115, 175]);
    paper.lines(&placed(&triangles(3), [100.0, 100.0], 260.0), 3.0, WHITE).shows([0, 0, 13]);
}

#[test]
fn hatching_makes_no_triangles() {
    let hatch = |k: u32| {
        let at = f64::from(k) / 9.0;
        segment((at - 1.0).max(0.0), at.min(1.0), at.min(1.0), (at - 1.0).max(0.0))
    };
    let on_page = |figure: &[Segment]| placed(figure, [60.0, 60.0], 220.0);
    let page = Page::white(780).lines(&on_page(&(1..18).map(hatch).collect::<Vec<_>>()), 1.0, BLACK);
    assert_eq!(totals(&page.lines(&on_page(&grid(3, 3)), 4.0, BLACK).answer()), GRID_3);
}

#[test]
fn a_red_line_that_points_into_the_figure_is_left_out_with_a_doubt() {
    let page = Page::white(800).lines(&placed(&grid(3, 3), [100.0, 100.0], 200.0), 3.0, BLACK);
    let answer = page.lines(&[segment(400.0, 420.0, 780.0, 130.0)], 6.0, [230, 50, 60]).answer();
    assert_eq!(totals(&answer), GRID_3);
    assert_eq!(answer.concerns().len(), 1);
}

#[test]
fn labels_that_touch_the_lines() {
    let page = Page::white(600).lines(&placed(&triangles(3), [60.0, 90.0], 160.0), 3.0, BLACK);
    let labels = [("A", [288.0, 88.0]), ("4", [196.0, 228.0]), ("D", [380.0, 232.0]), ("B1", [28.0, 530.0])];
    labels.into_iter().fold(page, |page, (label, at)| page.text(label, at, 36.0, BLACK)).shows([0, 0, 13]);
}

#[test]
fn nested_squares_that_nearly_touch_are_one_figure() {
    let squares = [(300.0, 240.0), (311.0, 170.0), (322.0, 110.0), (350.0, 60.0), (362.0, 24.0)];
    Page::white(900)
        .lines(&squares.map(|(at, side)| rectangle(at, at, side, side)).concat(), 4.0, BLACK)
        .shows([5, 5, 0]);
}

#[test]
fn scattered_tiles_are_one_figure_and_the_page_between_them_is_no_stroke() {
    let tiles = [
        ([60.0, 60.0, 90.0, 90.0], [220, 0, 90]),
        ([168.0, 80.0, 70.0, 70.0], [0, 160, 0]),
        ([330.0, 300.0, 180.0, 80.0], [230, 170, 30]),
        ([90.0, 400.0, 110.0, 110.0], [40, 40, 220]),
    ];
    tiles
        .into_iter()
        .fold(Page::white(600), |page, (place, colour)| page.tile(place, colour))
        .shows([3, 4, 0]);
}

#[test]
fn the_larger_of_two_figures_is_counted_and_a_crop_chooses_the_other() {
    let figures = [placed(&grid(3, 3), [40.0, 60.0], 110.0), placed(&grid(2, 2), [480.0, 120.0], 80.0)];
    let page = Page::new(700, 450, WHITE).lines(&figures.concat(), 3.0, BLACK);
    page.shows(GRID_3);
    let others: Vec<_> = page
        .reading()
        .unwrap()
        .others()
        .iter()
        .map(|other| count(other.figure(), &[Shape::Square]).total(Shape::Square))
        .collect();
    assert_eq!(others, [Some(5)]);
    let mut options = ReadOptions::default();
    options.crop = Some(Crop::new(440, 80, 900, 250));
    assert_eq!(totals(&page.answer_with(&options, &Question::default())), [5, 9, 0]);
}

#[test]
fn text_a_framed_notice_and_grain_are_no_figure() {
    let written = |page: Page| {
        (0..9).fold(page, |page, row| {
            page.text("Add 404 ADA boxes, DO it", [40.0, 70.0 + 55.0 * row as f32], 38.0, BLACK)
        })
    };
    assert!(written(Page::white(600)).reading().is_none());
    assert!(
        written(Page::white(600)).lines(&rectangle(8.0, 8.0, 584.0, 584.0), 3.0, BLACK).reading().is_none()
    );
    assert!(Page::new(500, 500, [120; 3]).grainy(120.0).blurred(1.5).reading().is_none());
    let planks = (1..6).map(|k| segment(0.0, 100.0 * f64::from(k), 600.0, 100.0 * f64::from(k)));
    let table = Page::new(600, 600, [90, 60, 40]).lines(&planks.collect::<Vec<_>>(), 3.0, BLACK);
    assert!(table.disc(Point::new(200.0, 250.0), 3.0, BLACK).grainy(20.0).reading().is_none());
}

#[test]
fn a_blank_page_with_fine_grain_is_no_figure() {
    for (height, grain) in [(370, 20.0), (510, 20.0), (650, 8.0), (790, 8.0)] {
        assert!(Page::new(900, height, [200; 3]).grainy(grain).reading().is_none(), "{height}");
    }
}

#[test]
fn a_tiny_figure_that_the_first_look_sees_only_a_part_of() {
    let figure = [placed(&grid(2, 2), [760.0, 2700.0], 66.0), placed(&grid(12, 4), [364.0, 2700.0], 33.0)];
    let answer = Page::new(2480, 3508, WHITE).lines(&figure.concat(), 2.0, BLACK).answer();
    let exact = gridcount::Figure::new(&figure.concat(), &[], &[]).unwrap();
    assert_eq!(Some(totals(&answer)[1]), count(&exact, &[Shape::Rectangle]).total(Shape::Rectangle));
}

#[test]
fn a_view_that_was_fitted_to_a_bold_part_of_a_tiny_figure_is_widened() {
    let page = Page::new(2480, 3508, WHITE).lines(&placed(&grid(7, 3), [301.0, 1543.0], 42.0), 1.0, BLACK);
    page.lines(&placed(&grid(1, 1), [301.0, 1543.0], 84.0), 3.0, BLACK).shows([38, 168, 0]);
}

#[test]
fn a_faint_rule_does_not_tie_a_figure_to_the_boxes_below_it() {
    let page = Page::white(640).lines(&[segment(60.0, 360.0, 60.0, 480.0)], 3.0, [140; 3]);
    let page = page.lines(&rectangle(60.0, 480.0, 200.0, 80.0), 3.0, [140; 3]);
    assert_eq!(totals(&page.lines(&placed(&grid(3, 3), [60.0, 60.0], 100.0), 3.0, BLACK).answer()), GRID_3);
}

/// A page full of made-up words.
fn printed(size: f32) -> Page {
    let mut rng = SplitMix(5);
    let mut letter = || char::from(b"eeettaaoinnsrhldcumfpgwyb      "[rng.between(0.0, 31.0) as usize]);
    (1..(1700.0 / (1.2 * size)) as u16).fold(Page::new(1240, 1750, WHITE), |page, row| {
        let line: String = (0..(2400.0 / size) as usize).map(|_| letter()).collect();
        page.text(&line, [20.0, 1.2 * size * f32::from(row)], size, BLACK)
    })
}

#[test]
fn a_page_of_print_is_no_figure_and_hides_none() {
    for size in [14.0, 19.0, 28.0] {
        let page = printed(size);
        assert!(page.reading().is_none(), "{size}");
        let page = page.tile([400.0, 600.0, 400.0, 400.0], WHITE);
        assert_eq!(
            totals(&page.lines(&placed(&grid(3, 3), [450.0, 650.0], 100.0), 3.0, BLACK).answer()),
            GRID_3
        );
    }
}

#[test]
fn a_scanners_streak_is_no_side() {
    let page = Page::new(700, 950, WHITE).lines(&placed(&grid(3, 3), [110.0, 200.0], 160.0), 3.0, BLACK);
    assert_eq!(totals(&page.lines(&[segment(500.0, 0.0, 500.0, 950.0)], 2.0, [50; 3]).answer()), GRID_3);
}

#[test]
fn a_grid_that_shows_through_from_the_back_is_left_out() {
    let back = Page::white(700).lines(&placed(&grid(7, 7), [35.0, 42.0], 90.0), 4.0, [215; 3]).blurred(1.5);
    assert_eq!(totals(&back.lines(&placed(&grid(3, 3), [95.0, 95.0], 170.0), 3.0, BLACK).answer()), GRID_3);
}

#[test]
fn noughts_and_crosses_are_not_part_of_their_board() {
    let cross = [segment(0.2, 0.22, 0.78, 0.8), segment(0.8, 0.2, 0.24, 0.78)];
    let crosses = [[0.0, 0.0], [1.0, 1.0], [2.0, 0.0]].map(|at| placed(&cross, at, 1.0)).concat();
    let page =
        Page::white(700).lines(&placed(&[grid(3, 3), crosses].concat(), [140.0, 140.0], 140.0), 4.0, BLACK);
    page.ring(Point::new(210.0, 490.0), 42.0, 4.0, BLACK).photographed(15.0, 6.0).shows(GRID_3);
}

#[test]
fn grain_and_shading_do_not_make_a_photo_of_a_drawn_trapezoid() {
    let corners =
        [(200.0, 150.0), (500.0, 150.0), (580.0, 500.0), (120.0, 500.0)].map(|(x, y)| Point::new(x, y));
    Page::white(700)
        .lines(&outline(&corners), 3.0, BLACK)
        .lit(|p| 0.75 + p.x / 5000.0)
        .grainy(4.0)
        .shows([0; 3]);
}
