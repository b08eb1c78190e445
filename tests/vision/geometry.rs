//! Which lengths and angles are taken as equal.

use gridcount::{Figure, Point, Question, ReadOptions, Shape, count};

use crate::figures::*;
use crate::page::*;

fn drawn(figure: &[gridcount::Segment]) -> Page {
    Page::white(700).lines(figure, 3.0, BLACK)
}

#[test]
fn two_squares_at_any_angle_make_eight_triangles() {
    let square = |degrees: f64| {
        let corner = |k: u32| {
            Point::new(300.0, 300.0) + turned(Point::new(170.0, 170.0), degrees + 90.0 * f64::from(k))
        };
        outline(&[0, 1, 2, 3].map(corner))
    };
    for degrees in (16..=44).step_by(4) {
        let page = Page::white(600).lines(&[square(0.0), square(degrees.into())].concat(), 3.0, [0; 3]);
        assert_eq!(totals(&page.answer()), [2, 2, 8], "{degrees}");
    }
}

#[test]
fn a_small_cut_is_not_a_rounded_corner() {
    for cut in [24.0, 30.0, 36.0] {
        let corners =
            [[90.0 + cut, 140.0], [510.0, 140.0], [510.0, 460.0], [90.0, 460.0], [90.0, 140.0 + cut]];
        let page = Page::white(600).lines(&outline(&corners.map(|[x, y]| Point::new(x, y))), 6.0, [0; 3]);
        assert_eq!(totals(&page.answer()), [0, 0, 0], "{cut}");
    }
}

#[test]
fn a_stretched_lattice_is_square_with_a_note_unless_exact() {
    let page = drawn(&mapped(&grid(3, 3), |p| Point::new(50.0 + 174.0 * p.x, 50.0 + 150.0 * p.y)));
    page.shows(GRID_3);
    assert!(page.reading().unwrap().notes()[0].contains("16% wider than tall"));
    let mut options = ReadOptions::default();
    options.exact = true;
    assert_eq!(totals(&page.answer_with(&options, &Question::default())), [0, 36, 0]);
}

#[test]
fn a_stretch_is_undone_also_for_squares_off_the_lattice() {
    let figure = [grid(2, 2), rectangle(0.63, 0.63, 0.74, 0.74)].concat();
    drawn(&mapped(&figure, |p| Point::new(50.0 + 290.0 * p.x, 80.0 + 250.0 * p.y))).shows([10, 18, 0]);
}

#[test]
fn bricks_and_uneven_spacing_survive() {
    drawn(&mesh(&[50.0, 230.0, 410.0], &[50.0, 170.0, 290.0])).shows([0, 9, 0]);
    drawn(&placed(&mesh(&[0.0, 2.0, 5.0, 9.0], &[0.0, 3.0, 7.0]), [50.0, 50.0], 65.0)).shows([3, 18, 0]);
}

#[test]
fn flat_parallelograms_and_trapezoids_have_no_rectangles() {
    drawn(&mapped(&grid(3, 2), |p| Point::new(50.0 + 150.0 * p.x + 60.0 * p.y, 100.0 + 150.0 * p.y)))
        .shows([0, 0, 0]);
    let trapezoid = outline(
        &[(200.0, 150.0), (500.0, 150.0), (600.0, 500.0), (100.0, 500.0)].map(|(x, y)| Point::new(x, y)),
    );
    drawn(&trapezoid).shows([0, 0, 0]);
}

#[test]
fn the_rectangles_in_a_hexagon_are_no_stretched_squares() {
    let corner = |k: u32| Point::new(350.0, 350.0) + turned(Point::new(0.0, 300.0), 60.0 * f64::from(k));
    let chords = (0..6).flat_map(|a| (0..a).map(move |b| gridcount::Segment::new(corner(a), corner(b))));
    drawn(&chords.collect::<Vec<_>>()).shows([0, 9, 110]);
}

#[test]
fn the_rays_of_a_fan_meet_in_one_point_and_are_no_perspective() {
    let rays = (0..5).map(|k| segment(350.0, 40.0, 110.0 + 120.0 * f64::from(k), 640.0));
    let floors = [0.5, 1.0].map(|down| {
        segment(350.0 - 240.0 * down, 40.0 + 600.0 * down, 350.0 + 240.0 * down, 40.0 + 600.0 * down)
    });
    Page::white(700).lines(&rays.chain(floors).collect::<Vec<_>>(), 7.0, BLACK).shows([0, 0, 20]);
}

#[test]
fn a_photographed_triangular_grid_comes_out_regular() {
    let reading =
        drawn(&placed(&triangles(4), [90.0, 120.0], 130.0)).photographed(25.0, 15.0).reading().unwrap();
    let shapes = [Shape::Parallelogram, Shape::Rhombus, Shape::Trapezoid, Shape::Hexagon];
    let counts = count(reading.figure(), &shapes);
    assert_eq!(shapes.map(|shape| counts.total(shape).unwrap()), [45, 21, 57, 3]);
}

#[test]
fn a_saved_figure_off_any_lattice_counts_the_same() {
    let corner =
        |k: u32| Point::new(350.0, 350.0) + turned(Point::new(0.0, 300.0), 72.0 * f64::from(k) + 7.0);
    let chords: Vec<_> =
        (0..5).flat_map(|a| (0..a).map(move |b| gridcount::Segment::new(corner(a), corner(b)))).collect();
    let saved = Figure::parse(&drawn(&chords).reading().unwrap().figure().to_json()).unwrap();
    assert_eq!(count(&saved, &[Shape::Triangle]).total(Shape::Triangle), Some(35));
}

#[test]
fn sizes_are_in_ordinary_cells() {
    let answer = drawn(&placed(&forty(), [50.0, 50.0], 150.0)).answer();
    let sizes: Vec<_> = answer
        .counts()
        .get(Shape::Square)
        .unwrap()
        .sizes()
        .iter()
        .map(|size| (size.count, size.label.as_str()))
        .collect();
    assert_eq!(sizes, [(8, "0.5×0.5"), (18, "1×1"), (9, "2×2"), (4, "3×3"), (1, "4×4")]);
}

#[test]
fn a_dense_grid_gets_a_finer_look() {
    Page::white(1500)
        .lines(&placed(&grid(40, 40), [50.0, 50.0], 35.0), 2.0, BLACK)
        .shows([22_140, 672_400, 0]);
}

#[test]
fn the_smallest_squares_of_a_drawing_are_no_scraps() {
    let figure = [
        rectangle(50.0, 50.0, 600.0, 600.0),
        placed(&grid(2, 2), [50.0, 50.0], 300.0),
        rectangle(50.0, 50.0, 45.0, 45.0),
    ];
    drawn(&figure.concat()).shows([6, 10, 0]);
}

#[test]
fn narrow_bands_are_no_hollow_strokes() {
    let stops = [50.0, 74.0, 626.0, 650.0];
    Page::white(700).lines(&mesh(&stops, &stops), 2.0, BLACK).shows([10, 36, 0]);
}
