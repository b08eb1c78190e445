//! The counter against the plain corner-by-corner walk, on grids with 1% of their edges missing.

#[path = "../tests/counting/plain.rs"]
mod plain;
mod turns;

use std::hint::black_box;

use gridcount::{Figure, Shape, count};
use plain::Grid;
use turns::compare;

fn worn_grid(cells: usize) -> Grid {
    let mut random = fastrand::Rng::with_seed(1);
    Grid::new(cells, || random.u8(..100) > 0)
}

fn figure(grid: &Grid) -> Figure {
    Figure::new(&grid.segments(), &[], &[]).expect("the grid is within the limits")
}

fn main() {
    let total = |figure: &Figure, shape| black_box(count(figure, &[shape]).total(shape));
    let grid = worn_grid(500);
    let (built, squares) = (figure(&grid), grid.squares());
    let counted = || assert_eq!(total(&built, Shape::Square), Some(squares));
    let walked = || assert_eq!(black_box(&grid).squares(), squares);
    compare("squares in 500x500, the plain walk against the counter", 5, walked, counted);
    compare("building that figure against counting it", 9, || drop(black_box(figure(&grid))), counted);

    let [small, large] = [100, 1000].map(|cells| figure(&worn_grid(cells)));
    for shape in [Shape::Square, Shape::Rectangle] {
        let name = format!("{} in 1000x1000 against 100x100", shape.name());
        compare(
            &name,
            15,
            || assert!(total(&large, shape) > Some(0)),
            || assert!(total(&small, shape) > Some(0)),
        );
    }
}
