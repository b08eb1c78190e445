//! Random figures are drawn and read back, and the figure itself is compared, side by side.

use gridcount::{Figure, Point, Reading, Segment, Shape, count};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::figures::*;
use crate::page::*;

/// A grid with its outline whole, so that it is one figure, and the inner sides and diagonals picked by `rng`.
fn random_figure(columns: u32, rows: u32, diagonals: f64, rng: &mut SplitMix) -> Vec<Segment> {
    let (width, height) = (f64::from(columns), f64::from(rows));
    let mut figure = grid(columns, rows);
    // The first inner row and column stay too, so that the lattice can be seen.
    figure.retain(|s| if s.from.x == s.to.x { [0.0, 1.0, width].contains(&s.from.x) } else { [0.0, 1.0, height].contains(&s.from.y) } || rng.between(0.0, 1.0) > 0.2);
    let cells = (0..columns).flat_map(|x| (0..rows).map(move |y| (f64::from(x), f64::from(y))));
    let slashes = cells.flat_map(|(x, y)| [segment(x, y, x + 1.0, y + 1.0), segment(x + 1.0, y, x, y + 1.0)]);
    figure.extend(slashes.filter(|_| rng.between(0.0, 1.0) < diagonals));
    figure
}

/// Two points on each span between corners, dead ends aside.
fn middles_in_use(figure: &Figure, locate: impl Fn(Point) -> Point) -> Vec<Point> {
    let crosses = |run: &Segment| {
        figure
            .corners()
            .iter()
            .filter(|&&c| length(c - run.from) + length(c - run.to) < length(run.to - run.from) + 1e-9)
            .copied()
            .collect::<Vec<_>>()
    };
    let mut spans = Vec::new();
    for run in figure.runs() {
        let mut corners = crosses(run);
        corners.sort_by(|a, b| length(*a - run.from).total_cmp(&length(*b - run.from)));
        spans.extend(corners.windows(2).map(|pair| [pair[0], pair[1]]));
    }
    while let Some(dead) = spans.iter().position(|span| {
        span.iter().any(|end| spans.iter().flatten().filter(|&other| other == end).count() < 2)
    }) {
        spans.swap_remove(dead);
    }
    spans.iter().flat_map(|&[a, b]| [0.25, 0.75].map(|share| locate(a + (b - a) * share))).collect()
}

fn lies_on(p: Point, sides: &[Segment]) -> bool {
    sides
        .iter()
        .any(|s| (0..=400).any(|k| length(s.from + (s.to - s.from) * (f64::from(k) / 400.0) - p) < 3.0))
}

fn in_picture(reading: &Reading) -> Vec<Segment> {
    mapped(reading.figure().runs(), |p| reading.locate(p))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), max_shrink_iters: 0, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_drawn_figure_is_read_back(
        columns in 2..6_u32,
        rows in 2..6_u32,
        diagonals in prop_oneof![Just(0.0), 0.2..0.7],
        turn in 0.0..360.0,
        width in 1.5..7.0,
        seed: u64,
    ) {
        let ideal = random_figure(columns, rows, diagonals, &mut SplitMix(seed));
        let middle = Point::new(columns.into(), rows.into()) / 2.0;
        let to_page = |p: Point| Point::new(350.0, 350.0) + turned(p - middle, turn) * (320.0 / length(middle));
        let drawn = mapped(&ideal, to_page);
        let page = Page::white(700).lines(&drawn, width, BLACK);
        let reading = page.reading().unwrap();

        let (ideal, read) = (Figure::new(&ideal, &[], &[]).unwrap(), in_picture(&reading));
        for p in middles_in_use(&ideal, to_page) {
            prop_assert!(lies_on(p, &read), "the side at {p:?} was not read");
        }
        for p in middles_in_use(reading.figure(), |p| reading.locate(p)) {
            prop_assert!(lies_on(p, &drawn), "a side was invented at {p:?}");
        }
        let shapes = [Shape::Square, Shape::Rectangle, Shape::Triangle];
        let totals = |figure: &Figure| shapes.map(|shape| count(figure, &[shape]).total(shape));
        prop_assert_eq!(totals(reading.figure()), totals(&ideal));
    }
}
