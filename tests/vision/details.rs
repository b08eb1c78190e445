//! A picture is held to its own precision: in a crisp drawing, one small detail decides the count.

use gridcount::{Point, Segment, Shape};

use crate::figures::*;
use crate::page::*;

fn drawn(figure: &[Segment], unit: f64) -> Page {
    Page::white(1000).lines(&placed(figure, [100.0, 100.0], unit), 3.0, BLACK)
}

#[test]
fn a_side_that_stops_a_fifth_short_or_breaks_off_is_none() {
    let rest = without(grid(2, 2), segment(1.0, 0.0, 1.0, 1.0));
    drawn(&[&rest[..], &[segment(1.0, 0.2, 1.0, 1.0)]].concat(), 400.0).shows([3, 5, 0]);
    drawn(&[&rest[..], &[segment(1.0, 0.0, 1.0, 0.4), segment(1.0, 0.6, 1.0, 1.0)]].concat(), 400.0)
        .shows([3, 5, 0]);
}

fn boxes(count: u32, step: f64) -> Vec<Segment> {
    (0..count).flat_map(|k| rectangle(f64::from(k / 2) * step, f64::from(k % 2) * step, 1.0, 1.0)).collect()
}

#[test]
fn boxes_with_a_narrow_space_between_them_are_separate() {
    drawn(&boxes(6, 1.1), 250.0).shows([6, 6, 0]);
    let page = Page::white(1000).lines(&placed(&boxes(7, 1.25), [90.0, 300.0], 170.0), 10.0, BLACK);
    let wobble = |p: Point| p + Point::new((p.y / 45.0).sin(), (p.x / 55.0).cos()) * 2.0;
    assert_eq!(totals(&page.warped(WHITE, wobble).photographed(8.0, 3.0).answer())[1], 7);
}

#[test]
fn a_tiny_square_a_cut_corner_and_quarters_of_quarters() {
    drawn(&[grid(2, 2), rectangle(0.4, 0.3, 0.09, 0.09)].concat(), 400.0).shows([6, 10, 0]);
    drawn(&[grid(1, 1), vec![segment(0.0, 0.08, 0.08, 0.0)]].concat(), 800.0).shows([1, 1, 1]);
    let quarters =
        Vec::from_iter((0..5).flat_map(|depth| placed(&grid(2, 2), [0.0, 0.0], 0.5_f64.powi(depth))));
    drawn(&quarters, 400.0).shows([21, 49, 0]);
    let sheared = mapped(&quarters, |p| Point::new(p.x + 0.3 * p.y, p.y));
    let counts = gridcount::count(drawn(&sheared, 320.0).answer().figure(), &[Shape::Parallelogram]);
    assert_eq!(counts.total(Shape::Parallelogram), Some(49));
}

#[test]
fn bold_lines_that_run_on_to_the_edge_are_sides() {
    let through = [1.0, 2.0].into_iter().flat_map(|k| [segment(k, -0.3, k, 3.3), segment(-0.3, k, 3.3, k)]);
    let figure = Vec::from_iter(through.chain(rectangle(0.0, 0.0, 3.0, 3.0)));
    Page::white(540).lines(&placed(&figure, [45.0, 45.0], 150.0), 4.0, BLACK).shows(GRID_3);
    let bars = [200.0, 320.0, 440.0].map(|y| segment(10.0, y, 590.0, y));
    let triangle = outline(&[(300.0, 40.0), (40.0, 560.0), (560.0, 560.0)].map(|(x, y)| Point::new(x, y)));
    Page::white(600).lines(&[triangle, bars.into()].concat(), 10.0, BLACK).shows([0, 0, 4]);
}

#[test]
fn a_column_a_tenth_wider_than_the_rest_is_not_square() {
    let answer = drawn(&mesh(&[0.0, 1.0, 2.0, 3.1], &[0.0, 1.0, 2.0]), 250.0).answer();
    assert_eq!(totals(&answer), [5, 18, 0]);
}

#[test]
fn boxes_that_lines_join_and_one_that_stands_alone_are_one_figure() {
    let boxes = [0.0, 1.5, 3.0].into_iter().flat_map(|x| rectangle(x, 0.0, 1.0, 0.6));
    let joins = [segment(1.0, 0.3, 1.5, 0.3), segment(2.5, 0.3, 3.0, 0.3)];
    drawn(&Vec::from_iter(boxes.chain(joins).chain(rectangle(1.5, 1.2, 1.0, 0.6))), 200.0).shows([0, 4, 0]);
}

#[test]
fn sums_in_bold_type_are_no_dots() {
    let sums =
        ["8 + 0 = 8", "6 + 3 = 9", "9 + 0 = 9", "0 + 8 = 8"].into_iter().zip([130.0, 250.0, 370.0, 490.0]);
    let bold = |page: Page, (sum, y)| {
        (0..5_u8).fold(page, |page, by| page.text(sum, [100.0 + f32::from(by), y], 80.0, BLACK))
    };
    assert!(sums.fold(Page::white(600), bold).reading().is_none());
}

#[test]
fn a_large_square_stays_square_among_tiny_ones() {
    let corners = [(0.0, 0.0), (35.5, 0.0), (0.0, 35.5), (35.5, 35.5)];
    let tiny = corners.into_iter().flat_map(|(x, y)| rectangle(x - 1.0, y - 1.0, 2.0, 2.0));
    let figure: Vec<_> = tiny.chain(rectangle(0.0, 0.0, 35.5, 35.5)).collect();
    Page::white(1000).lines(&placed(&figure, [100.0, 100.0], 22.0), 2.0, BLACK).shows([9, 9, 0]);
}

#[test]
fn a_bold_box_on_dotted_paper_is_a_box() {
    let dot = |page: Page, k: u32| {
        let [x, y] = [k % 15, k / 15].map(|step| 50.0 + 50.0 * f64::from(step));
        page.disc(Point::new(x, y), 3.5, [70; 3])
    };
    let paper = (0..225).fold(Page::white(800), dot);
    paper.lines(&placed(&rectangle(2.0, 3.0, 8.0, 5.0), [100.0, 100.0], 50.0), 6.0, BLACK).shows([0, 1, 0]);
}

#[test]
fn two_spokes_of_a_web_that_nearly_line_up_are_two_lines() {
    let rim = |radius: f64| {
        (0..11)
            .map(|k| turned(Point::new(radius, 0.0), 8.0 + 360.0 / 11.0 * f64::from(k)))
            .collect::<Vec<_>>()
    };
    let spokes = rim(1.0).into_iter().map(|end| Segment::new(Point::default(), end));
    let web: Vec<_> =
        [1.0, 0.65, 0.35].into_iter().flat_map(|radius| outline(&rim(radius))).chain(spokes).collect();
    Page::white(800).lines(&placed(&web, [400.0, 400.0], 320.0), 3.0, BLACK).shows([0, 0, 33]);
}
