//! The counter against the plain corner-by-corner walk, on grids with 1% of their edges missing.

#[path = "../tests/counting/plain.rs"]
mod plain;

use criterion::{BenchmarkId, Criterion};
use gridcount::{Figure, Shape, count};
use plain::Grid;

fn worn_grid(cells: usize) -> Grid {
    let mut random = fastrand::Rng::with_seed(1);
    Grid::new(cells, || random.u8(..100) > 0)
}

fn figure(grid: &Grid) -> Figure {
    Figure::new(&grid.segments(), &[], &[]).expect("the grid is within the limits")
}

fn against_the_plain_walk(criterion: &mut Criterion) {
    let grid = worn_grid(500);
    let (segments, figure) = (grid.segments(), figure(&grid));
    assert_eq!(count(&figure, &[Shape::Square]).total(Shape::Square), Some(grid.squares()));

    let mut group = criterion.benchmark_group("squares in 500x500");
    group.bench_function("plain walk", |bench| bench.iter(|| grid.squares()));
    group.bench_function("count", |bench| bench.iter(|| count(&figure, &[Shape::Square])));
    group.bench_function("build the figure", |bench| bench.iter(|| Figure::new(&segments, &[], &[])));
}

fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("growth");
    for cells in [100, 300, 1000] {
        let figure = figure(&worn_grid(cells));
        for shape in [Shape::Square, Shape::Rectangle] {
            let id = BenchmarkId::new(shape.name(), cells);
            group.bench_function(id, |bench| bench.iter(|| count(&figure, &[shape])));
        }
    }
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    against_the_plain_walk(&mut criterion);
    growth(&mut criterion);
    criterion.final_summary();
}
