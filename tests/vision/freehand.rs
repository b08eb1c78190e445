//! Boxes that were drawn by hand, and shapes that must not pass for them.

use gridcount::{Point, Segment};

use crate::figures::*;
use crate::page::*;

const PAPER: [u8; 3] = [232, 230, 224];
const PEN: [u8; 3] = [30, 40, 130];

/// Points about two pixels apart around a polygon, whose corners are rounded over `rounding` of them each way.
fn path(corners: &[[f64; 2]], rounding: usize) -> Vec<Point> {
    let corners: Vec<_> = corners.iter().map(|&[x, y]| Point::new(x, y)).collect();
    let along = |side: Segment| {
        let steps = (length(side.to - side.from) / 2.0) as u32;
        (0..steps).map(move |step| side.from + (side.to - side.from) * (f64::from(step) / f64::from(steps)))
    };
    let points: Vec<_> = outline(&corners).into_iter().flat_map(along).collect();
    let window = 2 * rounding + 1;
    let smoothed = |k: usize| {
        let near = points.iter().cycle().skip(k + points.len() - rounding).take(window);
        near.fold(Point::default(), |sum, &p| sum + p) / window as f64
    };
    (0..=points.len()).map(smoothed).collect()
}

/// A photo of `paths` as an unsteady hand draws them.
fn sketch(paths: &[&[Point]]) -> Page {
    let shaken = |p: Point| {
        p + Point::new(
            3.0 * (p.y / 31.0).sin() + (p.y / 11.0).cos(),
            3.0 * (p.x / 43.0).cos() + (p.x / 13.0).sin(),
        )
    };
    let pairs = paths.iter().flat_map(|path| path.windows(2));
    let strokes: Vec<_> = pairs.map(|pair| Segment::new(shaken(pair[0]), shaken(pair[1]))).collect();
    Page::new(600, 600, PAPER).lines(&strokes, 3.5, PEN).lit(|p| 0.9 - (p.x + p.y) / 6000.0).grainy(3.0)
}

fn oblong(top: f64, height: f64) -> [[f64; 2]; 4] {
    [[110.0, top], [490.0, top], [490.0, top + height], [110.0, top + height]]
}

#[test]
fn boxes_with_rounded_corners_are_rectangles() {
    let [upper, lower] = [70.0, 340.0].map(|top| path(&oblong(top, 190.0), 22));
    assert_eq!(totals(&sketch(&[&upper, &lower]).answer()), [0, 2, 0]);
}

#[test]
fn a_rounded_box_may_be_divided() {
    let divider: Vec<_> = (80..=220).map(|k| Point::new(330.0, 2.0 * f64::from(k))).collect();
    assert_eq!(totals(&sketch(&[&path(&oblong(160.0, 280.0), 30), &divider]).answer()), [0, 3, 0]);
}

#[test]
fn a_pen_may_stop_just_short_of_its_start_but_not_leave_a_side_open() {
    let whole = path(&oblong(190.0, 220.0), 16);
    assert_eq!(totals(&sketch(&[&whole[9..]]).answer()), [0, 1, 0]);
    assert_eq!(totals(&sketch(&[&whole[..70], &whole[92..]]).answer()), [0, 1, 0]);
    let open = sketch(&[&whole[..70], &whole[120..]]).reading();
    assert!(open.is_none_or(|reading| reading.figure().region_count() == 0));
}

#[test]
fn a_sketch_that_encloses_nothing_is_not_surely_empty() {
    let whole = path(&oblong(190.0, 220.0), 0);
    let answer = sketch(&[&whole[120..]]).answer();
    assert_eq!((totals(&answer), answer.is_sure()), ([0, 0, 0], false));
}

#[test]
fn the_edge_of_the_sheet_is_not_a_second_box() {
    let page = sketch(&[&path(&oblong(190.0, 220.0), 16)]).photographed(5.0, 2.0);
    assert_eq!(totals(&page.answer()), [0, 1, 0]);
}

#[test]
fn a_cut_corner_and_a_low_roof_are_not_rounded_off() {
    let cut = [[190.0, 150.0], [490.0, 150.0], [490.0, 450.0], [110.0, 450.0], [110.0, 230.0]];
    let house = [[130.0, 210.0], [300.0, 120.0], [470.0, 210.0], [470.0, 500.0], [130.0, 500.0]];
    for corners in [cut, house] {
        assert_eq!(totals(&sketch(&[&path(&corners, 0)]).answer()), [0, 0, 0], "{corners:?}");
    }
}

/// Whether a sketch of the outline through `corners` gets a rectangle, without a doubt.
fn is_surely_a_rectangle(corners: &[[f64; 2]], rounding: usize) -> bool {
    let answer = sketch(&[&path(corners, rounding)]).answer();
    totals(&answer)[1] > 0 && answer.is_sure()
}

#[test]
fn a_box_with_a_softly_cut_corner_is_not_surely_a_rectangle() {
    for (cut, rounding) in [(60.0, 3), (60.0, 6), (75.0, 6), (90.0, 8)] {
        let corners =
            [[110.0 + cut, 150.0], [490.0, 150.0], [490.0, 450.0], [110.0, 450.0], [110.0, 150.0 + cut]];
        assert!(!is_surely_a_rectangle(&corners, rounding), "{cut} {rounding}");
    }
}

#[test]
fn a_trapezoid_is_not_surely_a_rectangle_seen_steeply() {
    let even = [[190.0, 200.0], [410.0, 200.0], [510.0, 400.0], [90.0, 400.0]];
    // Only a long lens and a very steep view would square this one.
    let right_angled = [[230.0, 150.0], [480.0, 150.0], [480.0, 450.0], [110.0, 450.0]];
    assert_eq!([even, right_angled].map(|corners| is_surely_a_rectangle(&corners, 0)), [false; 2]);
}

#[test]
fn a_sector_is_no_triangle_but_a_slightly_bowed_side_makes_one() {
    let triangles = |bow: f64| {
        let base = (0..=20).map(f64::from).map(|k| [130.0 + 17.0 * k, 400.0 + bow * k * (20.0 - k) / 100.0]);
        let corners: Vec<_> = base.chain([[300.0, 105.0]]).collect();
        totals(&sketch(&[&path(&corners, 0)]).answer())[2]
    };
    assert_eq!([12.0, 50.0].map(triangles), [1, 0]);
}
