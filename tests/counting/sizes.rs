//! Tests of the breakdown of a count by size.

use gridcount::{Circle, Figure, Shape, count};

use crate::figures::*;
use crate::total;

fn breakdown(figure: &Figure, shape: Shape) -> String {
    let counts = count(figure, &[shape]);
    let sizes = counts.tallies()[0].sizes().iter().map(|size| format!("{} of {}", size.count, size.label));
    sizes.collect::<Vec<_>>().join("; ")
}

#[test]
fn sizes_are_listed_smallest_first_in_the_figures_unit() {
    let squares = breakdown(&lines(&forty_squares()), Shape::Square);
    assert_eq!(squares, "8 of 0.5×0.5; 18 of 1×1; 9 of 2×2; 4 of 3×3; 1 of 4×4");
    assert_eq!(breakdown(&lines(&grid(2, 2)), Shape::Rectangle), "4 of 1×1; 4 of 1×2; 1 of 2×2");
    assert_eq!(
        breakdown(&lines(&triangular_grid(3)), Shape::Triangle),
        "9 of side 1; 3 of side 2; 1 of side 3"
    );
    assert_eq!(breakdown(&lines(&triangular_grid(2)), Shape::Trapezoid), "3 of area 1.3");
    assert_eq!(breakdown(&lines(&triangular_grid(3)), Shape::Hexagon), "1 of side 1");
}

#[test]
fn tilted_squares_are_listed_apart() {
    let squares = breakdown(&lines(&grid_with_diagonals(2, 2)), Shape::Square);
    assert_eq!(squares, "4 of 1×1; 1 of 2×2; 4 of 0.71×0.71 tilted; 1 of 1.41×1.41 tilted");
}

#[test]
fn close_sizes_get_the_decimals_that_tell_them_apart() {
    let figure = lines(&[rectangle(0.0, 0.0, 1.0, 1.0), rectangle(2.0, 0.0, 1.001, 1.001)].concat());
    assert_eq!(breakdown(&figure, Shape::Square), "1 of 1×1; 1 of 1.001×1.001");
}

#[test]
fn a_near_square_is_no_square() {
    for (width, height) in [(1.0, 1.001), (1000.0, 1001.0), (1.2, 1.21), (1.0, 0.999)] {
        assert_eq!(total(&lines(&rectangle(0.0, 0.0, width, height)), Shape::Square), 0, "{width}×{height}");
    }
}

#[test]
fn circles_are_counted_once_and_grouped_by_radius() {
    let circles =
        [(0, 1.0), (0, 1.0), (1, 1.0), (0, 2.0), (5, 0.0)].map(|(x, r)| Circle::new(point(x, 0), r));
    let figure = Figure::new(&[], &circles, &[]).unwrap();
    assert_eq!(breakdown(&figure, Shape::Circle), "2 of radius 1; 1 of radius 2");
}

#[test]
fn a_huge_count_comes_undivided_and_is_still_listed_lazily() {
    let counts = count(&lines(&grid(200, 200)), &[Shape::Rectangle]);
    let tally = &counts.tallies()[0];
    assert_eq!((tally.sizes().len(), tally.total()), (1, 20_100 * 20_100));
    assert_eq!(tally.outlines().take(3).filter(|outline| outline.size == 0).count(), 3);
}
