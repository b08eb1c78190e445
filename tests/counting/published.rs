//! Counts that others have published. Each figure goes through a figure file on its way.

use gridcount::Shape::{self, *};
use gridcount::{Figure, Segment, count};

use crate::figures::*;
use crate::total;

#[track_caller]
fn check(segments: &[Segment], published: &[(Shape, u64)]) {
    let figure = Figure::parse(&lines(segments).to_json()).unwrap();
    let counted: Vec<_> = published.iter().map(|&(shape, _)| (shape, total(&figure, shape))).collect();
    assert_eq!(counted, published);
}

#[test]
fn the_forty_squares_picture() {
    check(&forty_squares(), &[(Square, 40), (Rectangle, 118), (Triangle, 0)]);
}

#[test]
fn a_chessboard() {
    check(&grid(8, 8), &[(Square, 204), (Rectangle, 1296), (Quadrilateral, 1296), (Trapezoid, 0)]);
}

#[test]
fn project_euler_85_nearly_two_million_rectangles() {
    check(&grid(36, 77), &[(Rectangle, 1_999_998)]);
}

#[test]
fn grids_with_diagonals_hold_tilted_shapes() {
    check(&grid_with_diagonals(3, 2), &[(Rectangle, 37)]);
    check(&grid_with_diagonals(8, 8), &[(Square, 544), (Triangle, 1832)]);
}

#[test]
fn triangular_grids() {
    check(&triangular_grid(28), &[(Triangle, 5985), (Rectangle, 0)]);
    check(&triangular_grid(4), &[(Parallelogram, 45), (Rhombus, 21), (Trapezoid, 57), (Hexagon, 3)]);
    check(&triangular_grid(6), &[(Parallelogram, 210), (Rhombus, 66), (Trapezoid, 282), (Hexagon, 11)]);
}

#[test]
fn project_euler_163_medians_in_every_cell() {
    check(&triangular_grid_with_medians(36), &[(Triangle, 343_047)]);
}

#[test]
fn regular_polygons_with_all_diagonals() {
    check(&polygon(5, 1..=2), &[(Triangle, 35)]);
    check(&polygon(8, 1..=4), &[(Triangle, 632)]);
    check(&polygon(12, 1..=6), &[(Triangle, 6956)]);
}

#[test]
fn five_by_five_dots_hold_thirty_upright_squares_and_twenty_tilted() {
    let counts = count(&dots(cells(5, 5).map(|(x, y)| point(x, y))), &[Square]);
    let sizes = counts.tallies()[0].sizes();
    let sum = |tilted| sizes.iter().filter(|size| size.tilted == tilted).map(|size| size.count).sum::<u64>();
    assert_eq!((sum(false), sum(true)), (30, 20));
}

#[test]
fn project_euler_577_hexagons_on_dots() {
    assert_eq!(total(&dots(triangular_points(6)), Hexagon), 12);
    assert_eq!(total(&dots(triangular_points(20)), Hexagon), 966);
}

#[test]
fn totals_pass_32_bits() {
    let side = 400;
    let line = |i| [Segment::new(point(0, i), point(side, i)), Segment::new(point(i, 0), point(i, side))];
    let segments: Vec<_> = (0..=side).flat_map(line).collect();
    check(&segments, &[(Rectangle, (400 * 401 / 2_u64).pow(2)), (Square, 400 * 401 * 801 / 6)]);
}
