//! Circles, dots, and copies of a shape.

use std::f64::consts::SQRT_2;

use gridcount::{Figure, Point, Segment, Shape, count, count_like};

use crate::figures::*;
use crate::page::*;

#[track_caller]
fn total(page: &Page, shape: Shape) -> u64 {
    count(&figure(page), &[shape]).total(shape).unwrap()
}

#[track_caller]
fn figure(page: &Page) -> Figure {
    page.answer().figure().clone()
}

#[test]
fn circles_that_overlap_touch_and_nest_have_no_straight_sides() {
    let circles = [
        (200.0, 200.0, 130.0),
        (340.0, 220.0, 110.0),
        (200.0, 430.0, 100.0),
        (200.0, 430.0, 45.0),
        (430.0, 450.0, 130.0),
        (520.0, 90.0, 22.0),
    ];
    let page = circles
        .into_iter()
        .fold(Page::white(600), |page, (x, y, radius)| page.ring(Point::new(x, y), radius, 3.0, BLACK));
    let figure = figure(&page);
    assert_eq!((figure.circles().len(), figure.runs().len()), (6, 0));
    assert_eq!(total(&page.photographed(25.0, 10.0), Shape::Circle), 6);
}

#[test]
fn thirteen_circles_that_crowd_a_thumbnail() {
    let around = |reach: f64, turn: f64| {
        (0..6).map(move |k| turned(Point::new(reach, 0.0), turn + 60.0 * f64::from(k)))
    };
    let centres = around(27.0, 30.0).chain(around(47.0, 0.0)).chain([Point::default()]);
    let page = centres
        .fold(Page::white(140), |page, centre| page.ring(centre + Point::new(70.0, 70.0), 17.0, 1.3, BLACK));
    assert_eq!(total(&page.blurred(0.5), Shape::Circle), 13);
}

#[test]
fn circles_in_and_around_a_grid_leave_its_counts_alone() {
    let page = Page::white(640).lines(&placed(&grid(3, 3), [110.0, 110.0], 140.0), 3.0, BLACK);
    let page = [70.0, 210.0, 297.0]
        .into_iter()
        .fold(page, |page, radius| page.ring(Point::new(320.0, 320.0), radius, 3.0, BLACK));
    page.shows(GRID_3);
    assert_eq!(total(&page, Shape::Circle), 3);
}

#[test]
fn large_circles_that_touch_the_sides_of_nested_squares_are_counted() {
    let diamond = outline(&[(2.0, 0.0), (4.0, 2.0), (2.0, 4.0), (0.0, 2.0)].map(|(x, y)| Point::new(x, y)));
    let figure = [mesh(&[0.0, 2.0, 4.0], &[0.0, 2.0, 4.0]), diamond, rectangle(1.0, 1.0, 2.0, 2.0)].concat();
    for (side, width) in [(800, 2.0), (900, 3.0), (1000, 2.0), (1000, 3.0)] {
        let size = f64::from(side);
        let page = Page::white(side).lines(&placed(&figure, [0.2 * size; 2], 0.15 * size), width, BLACK);
        let ring = |page: Page, radius: f64| {
            page.ring(Point::new(size, size) / 2.0, 0.15 * size * radius, width, BLACK)
        };
        let page = [SQRT_2, 2.0 * SQRT_2].into_iter().fold(page, ring);
        assert_eq!(total(&page, Shape::Circle), 2, "{side} {width}");
    }
}

#[test]
fn the_mark_in_an_angle_is_no_side_and_a_straight_line_there_is() {
    let corner = Point::new(80.0, 420.0);
    for (degrees, radius) in [(28.0, 50.0), (40.0, 30.0), (55.0, 45.0)] {
        let at = |reach: f64, share: f64| corner + turned(Point::new(reach, 0.0), -degrees * share);
        let triangle = outline(&[corner, at(380.0, 0.0), at(400.0, 1.0)]);
        for (pieces, triangles) in [(20, 1), (1, 2)] {
            let place = |k: i32| at(radius, f64::from(k) / f64::from(pieces));
            let across: Vec<_> = (0..pieces).map(|k| Segment::new(place(k), place(k + 1))).collect();
            let page = Page::white(500).lines(&triangle, 2.5, BLACK).lines(&across, 2.0, BLACK);
            assert_eq!(total(&page, Shape::Triangle), triangles, "{degrees}° in {pieces} pieces");
        }
    }
}

#[test]
fn ellipses_polygons_and_arcs_are_no_circles() {
    let ring = Page::white(600).ring(Point::new(300.0, 300.0), 150.0, 3.0, BLACK);
    let beside_a_square = |page: Page| page.lines(&placed(&grid(2, 2), [240.0, 240.0], 60.0), 3.0, BLACK);
    assert_eq!(total(&beside_a_square(ring.clone()), Shape::Circle), 1);
    assert_eq!(
        total(
            &beside_a_square(ring.clone().warped(WHITE, |p| Point::new(300.0 + (p.x - 300.0) / 1.5, p.y))),
            Shape::Circle
        ),
        0
    );
    assert_eq!(total(&beside_a_square(ring.tile([390.0, 0.0, 210.0, 600.0], WHITE)), Shape::Circle), 0);
    let twelve: Vec<_> = (0..12)
        .map(|k| Point::new(300.0, 300.0) + turned(Point::new(0.0, 150.0), 30.0 * f64::from(k)))
        .collect();
    assert_eq!(total(&Page::white(600).lines(&outline(&twelve), 3.0, BLACK), Shape::Circle), 0);
}

fn dotted(dots: impl Iterator<Item = Point>, radius: f64, wobble: f64) -> Page {
    let mut rng = SplitMix(11);
    dots.fold(Page::white(640), |page, dot| {
        let slip = Point::new(rng.between(-wobble, wobble), rng.between(-wobble, wobble));
        page.disc(dot + slip, radius * (1.0 + rng.between(-0.03, 0.03) * wobble), BLACK)
    })
}

#[test]
fn five_by_five_dots_printed_dabbed_or_photographed() {
    let dots =
        || (0..25).map(|k| Point::new(f64::from(k % 5), f64::from(k / 5)) * 100.0 + Point::new(120.0, 120.0));
    let captioned = dotted(dots(), 5.0, 0.0).text("How many squares?", [130.0, 60.0], 40.0, BLACK);
    for page in [
        dotted(dots(), 3.0, 0.0),
        dotted(dots(), 16.0, 0.0),
        captioned,
        dotted(dots(), 6.0, 7.0).photographed(25.0, 12.0),
    ] {
        let counts = count(&figure(&page), &[Shape::Square]);
        let squares = counts.get(Shape::Square).unwrap();
        assert_eq!(
            (
                squares.total(),
                squares.sizes().iter().filter(|size| !size.tilted).map(|size| size.count).sum::<u64>()
            ),
            (50, 30)
        );
    }
}

#[test]
fn dots_in_a_cross_and_in_a_triangle() {
    let cross = (0..36).map(|k| (k % 6, k / 6)).filter(|(x, y)| (2..4).contains(x) || (2..4).contains(y));
    assert_eq!(
        total(
            &dotted(
                cross.map(|(x, y)| Point::new(f64::from(x), f64::from(y)) * 90.0 + Point::new(95.0, 95.0)),
                6.0,
                0.0
            ),
            Shape::Square
        ),
        21
    );
    let triangle = (0..7).flat_map(|row| {
        (0..=row).map(move |k| {
            Point::new(320.0 + 85.0 * (f64::from(k) - f64::from(row) / 2.0), 90.0 + 73.6 * f64::from(row))
        })
    });
    assert_eq!(total(&dotted(triangle, 5.0, 2.0), Shape::Hexagon), 12);
}

fn with_head(page: Page, centre: Point, radius: f64, turn: f64, ears: &[f64]) -> Page {
    let with_ear = |page: Page, (&size, side): (&f64, f64)| {
        page.ring(
            centre + turned(Point::new(0.0, -(1.0 + size) * radius), turn + side),
            size * radius,
            2.5,
            BLACK,
        )
    };
    ears.iter().zip([-45.0, 45.0]).fold(page.ring(centre, radius, 2.5, BLACK), with_ear)
}

#[test]
fn heads_with_two_ears_are_told_from_decoys() {
    const EARS: [f64; 2] = [0.55, 0.55];
    let pattern = figure(&with_head(Page::white(400), Point::new(200.0, 240.0), 90.0, 0.0, &EARS));
    let is_right = |&seed: &u64| {
        let (mut rng, mut page, mut copies) = (SplitMix(seed), Page::white(840), 0);
        for k in 0..9 {
            let kinds: [&[f64]; 5] = [&EARS, &EARS, &[0.55], &[0.33, 0.33], &[0.55, 0.8]];
            let ears = kinds[rng.between(0.0, 5.0) as usize];
            copies += u64::from(ears == EARS);
            let centre = Point::new(f64::from(k % 3), f64::from(k / 3)) * 280.0 + Point::new(140.0, 140.0);
            page = with_head(page, centre, rng.between(26.0, 52.0), rng.between(0.0, 360.0), ears);
        }
        count_like(&figure(&page), &pattern, 0.03).total() == copies
    };
    let wrong: Vec<_> = (0..20).filter(|seed| !is_right(seed)).collect();
    assert!(wrong.len() <= 1, "seeds {wrong:?}");
}

#[test]
fn shapes_with_loose_ends() {
    let ell = [segment(0.0, 0.0, 0.0, 2.0), segment(0.0, 2.0, 1.0, 2.0)];
    let copy = |figure: &[Segment], x: f64, y: f64, size: f64, turn: f64| {
        mapped(figure, |p| Point::new(x, y) + turned(p, turn) * size)
    };
    let pattern = figure(&Page::white(300).lines(&copy(&ell, 100.0, 50.0, 100.0, 0.0), 3.0, BLACK));
    let decoy = [segment(0.0, 0.0, 0.0, 1.0), segment(0.0, 1.0, 1.0, 1.0)];
    let shapes = [
        copy(&ell, 60.0, 50.0, 90.0, 0.0),
        copy(&ell, 420.0, 80.0, 60.0, 35.0),
        copy(&ell, 500.0, 420.0, 80.0, 100.0),
        copy(&decoy, 80.0, 400.0, 110.0, 0.0),
    ];
    assert_eq!(
        count_like(&figure(&Page::white(600).lines(&shapes.concat(), 3.0, BLACK)), &pattern, 0.03).total(),
        3
    );
}

#[test]
fn rings_in_rows_are_both_circles_and_dots() {
    let centres =
        (0..16).map(|k| Point::new(f64::from(k % 4), f64::from(k / 4)) * 130.0 + Point::new(100.0, 100.0));
    let page = centres.fold(Page::white(600), |page, centre| page.ring(centre, 25.0, 3.0, BLACK));
    assert_eq!([total(&page, Shape::Circle), total(&page, Shape::Square)], [16, 20]);
}

#[test]
fn concentric_circles_on_a_lattice_are_no_coins() {
    let pair = |page: Page, k: u32| {
        let centre = Point::new(f64::from(k % 3), f64::from(k / 3)) * 200.0 + Point::new(130.0, 130.0);
        page.ring(centre, 80.0, 3.0, BLACK).ring(centre, 58.0, 3.0, BLACK)
    };
    assert_eq!(total(&(0..9).fold(Page::white(660), pair), Shape::Circle), 18);
}

/// A figure whose lines are hidden by a ring of that `radius` at each of the `nodes`, filled with `colour`.
fn with_nodes(figure: &[Segment], nodes: &[Point], radius: f64, colour: Colour) -> Page {
    let page = Page::white(800).lines(figure, 3.0, BLACK);
    nodes.iter().fold(page, |page, &at| page.disc(at, radius, colour).ring(at, radius, 3.0, BLACK))
}

/// The points of a square lattice with `count` of them each way.
fn lattice(count: u32, first: f64, step: f64) -> Vec<Point> {
    let point = |k: u32| Point::new(first, first) + Point::new((k % count).into(), (k / count).into()) * step;
    (0..count * count).map(point).collect()
}

#[test]
fn rings_at_the_ends_of_lines_are_corners_and_not_dots() {
    let figure = placed(&without(grid(3, 3), segment(1.0, 1.0, 1.0, 2.0)), [130.0, 130.0], 180.0);
    for (radius, colour) in [(45.0, WHITE), (54.0, [160, 90, 200])] {
        let page = with_nodes(&figure, &lattice(4, 130.0, 180.0), radius, colour);
        page.shows([10, 24, 0]);
        assert_eq!(total(&page, Shape::Circle), 16);
    }
}

#[test]
fn a_magic_triangle_is_one_triangle() {
    let corners = [Point::new(400.0, 130.0), Point::new(700.0, 650.0), Point::new(100.0, 650.0)];
    let sides = outline(&corners);
    let nodes: Vec<_> = sides.iter().flat_map(|side| [side.from, side.middle()]).collect();
    with_nodes(&sides, &nodes, 75.0, WHITE).shows([0, 0, 1]);
}

#[test]
fn lines_pass_behind_a_stone_on_a_board_as_a_doubt() {
    let board = placed(&grid(4, 4), [100.0, 100.0], 150.0);
    let answer = with_nodes(&board, &[Point::new(250.0, 400.0)], 68.0, WHITE).answer();
    assert_eq!(totals(&answer), [30, 100, 0]);
    assert!(!answer.concerns().is_empty());
}

#[test]
fn a_circle_in_every_cell_leaves_the_grid_whole() {
    let page = Page::white(800).lines(&placed(&grid(4, 4), [100.0, 100.0], 150.0), 2.0, BLACK);
    let page = lattice(4, 175.0, 150.0).into_iter().fold(page, |page, at| page.ring(at, 68.0, 2.0, BLACK));
    page.shows([30, 100, 0]);
    assert_eq!(total(&page, Shape::Circle), 16);
}

#[test]
fn one_circle_that_fills_the_picture() {
    assert_eq!(total(&Page::white(1000).ring(Point::new(500.0, 500.0), 450.0, 2.0, BLACK), Shape::Circle), 1);
}

#[test]
fn no_circle_is_pieced_together_from_the_arcs_of_a_flower() {
    let middle = Point::new(200.0, 200.0);
    for petals in 4..=6_u32 {
        let centres = (0..petals)
            .map(|k| middle + turned(Point::new(88.0, 0.0), 360.0 * f64::from(k) / f64::from(petals)));
        let page = centres.fold(Page::white(400), |page, at| page.ring(at, 86.0, 4.0, BLACK));
        assert_eq!(total(&page.ring(middle, 174.0, 4.0, BLACK), Shape::Circle), u64::from(petals) + 1);
    }
}
