//! The counter against slower methods, on random figures.

use std::collections::HashSet;

use gridcount::{Figure, Point, Segment, Shape, count};
use proptest::prelude::*;

use crate::figures::*;
use crate::plain::Grid;
use crate::{seeded, total, totals};

pub fn mostly_kept(share: f64) -> impl Strategy<Value = Vec<bool>> {
    prop::collection::vec(prop::bool::weighted(share), 397)
}

type Corner = (i32, i32);

/// Counts every shape but hexagons and circles by brute force, in integer arithmetic.
fn count_by_brute_force(corners: &[Corner], joined: impl Fn(Corner, Corner) -> bool) -> Vec<u64> {
    let step = |a: Corner, b: Corner| (b.0 - a.0, b.1 - a.1);
    let (cross, dot) =
        (|u: Corner, v: Corner| u.0 * v.1 - u.1 * v.0, |u: Corner, v: Corner| u.0 * v.0 + u.1 * v.1);
    let mut found = Vec::new();
    for &a in corners {
        let after = |from: Corner| {
            corners.iter().copied().filter(|&to| to > a && joined(from, to)).collect::<Vec<_>>()
        };
        for b in after(a) {
            for c in after(b).into_iter().filter(|&c| cross(step(a, b), step(b, c)) > 0) {
                found.extend(joined(c, a).then_some(Shape::Triangle));
                for d in after(c).into_iter().filter(|&d| joined(d, a)) {
                    let [s, t, u, v] = [step(a, b), step(b, c), step(c, d), step(d, a)];
                    if cross(t, u) <= 0 || cross(u, v) <= 0 || cross(v, s) <= 0 {
                        continue;
                    }
                    let parallel = [cross(s, u) == 0, cross(t, v) == 0];
                    let (both, right, equal) =
                        (parallel == [true; 2], dot(s, t) == 0, dot(s, s) == dot(t, t));
                    let kinds = [
                        (Shape::Quadrilateral, true),
                        (Shape::Trapezoid, parallel[0] != parallel[1]),
                        (Shape::Parallelogram, both),
                        (Shape::Rectangle, both && right),
                        (Shape::Rhombus, both && equal),
                        (Shape::Square, both && right && equal),
                    ];
                    found.extend(kinds.iter().filter(|kind| kind.1).map(|kind| kind.0));
                }
            }
        }
    }
    Shape::ALL.iter().map(|shape| found.iter().filter(|&kind| kind == shape).count() as u64).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn incomplete_grids_agree_with_the_plain_walk(cells in 1_usize..10, keep in mostly_kept(0.85)) {
        let mut keep = keep.into_iter();
        let grid = Grid::new(cells, || keep.next().unwrap());
        let figure = lines(&grid.segments());
        let sizes = (1..=cells).flat_map(|width| (1..=cells).map(move |height| (width, height)));
        let rectangles: u64 = sizes.map(|(width, height)| grid.rectangles(width, height)).sum();
        prop_assert_eq!(total(&figure, Shape::Square), grid.squares());
        prop_assert_eq!(total(&figure, Shape::Rectangle), rectangles);
    }

    #[test]
    fn every_shape_agrees_with_trying_all_corners(keep in mostly_kept(0.8)) {
        // Doubled, so that the middles of the cells have whole coordinates too.
        let segments = moved(&thinned(&grid_with_diagonals(3, 3), &keep), |at| at * 2.0);
        let whole = |at: Point| (at.x as i32, at.y as i32);
        let halves: HashSet<_> = (segments.iter())
            .flat_map(|s| [s.from, s.to].map(|end| (whole(end), whole((s.from + s.to) / 2.0))))
            .flat_map(|(a, b)| [(a, b), (b, a)])
            .collect();
        let joined = |a: Corner, b: Corner| {
            let (dx, dy, steps) = (b.0 - a.0, b.1 - a.1, (b.0 - a.0).abs().max((b.1 - a.1).abs()));
            let at = |i: i32| (a.0 + i * dx.signum(), a.1 + i * dy.signum());
            steps > 0 && at(steps) == b && (0..steps).all(|i| halves.contains(&(at(i), at(i + 1))))
        };
        prop_assert_eq!(totals(&lines(&segments)), count_by_brute_force(&Vec::from_iter(cells(7, 7)), joined));
    }

    #[test]
    fn dots_agree_with_trying_all_corners(keep in mostly_kept(0.6)) {
        let corners: Vec<_> = cells(6, 5).zip(keep).filter(|&(_, keep)| keep).map(|(at, _)| at).collect();
        let figure = dots(corners.iter().map(|&(x, y)| point(x, y)));
        prop_assert_eq!(totals(&figure), count_by_brute_force(&corners, |a, b| a != b));
    }

    #[test]
    fn turning_scaling_and_rounding_change_no_count(
        triangular: bool,
        keep in mostly_kept(0.85),
        angle in 0.0..6.3,
        scale in 1.0..300.0,
        decimals in 3..12,
    ) {
        let whole = if triangular { triangular_grid(5) } else { grid_with_diagonals(4, 3) };
        let segments = thinned(&whole, &keep);
        let round = |value: f64| (value * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals);
        let figure = lines(&moved(&segments, |at| {
            let at = turned(at, angle) * scale;
            point(round(at.x + 7.0), round(at.y - 3.0))
        }));
        prop_assert_eq!(totals(&figure), totals(&lines(&segments)));
        prop_assert_eq!(totals(&Figure::parse(&figure.to_json()).unwrap()), totals(&figure));
    }

    #[test]
    fn listed_outlines_are_distinct_and_match_their_sizes(triangular: bool, keep in mostly_kept(0.9)) {
        let whole = if triangular { triangular_grid(5) } else { grid_with_diagonals(3, 3) };
        for tally in count(&lines(&thinned(&whole, &keep)), Shape::ALL).tallies() {
            let mut listed = vec![0; tally.sizes().len()];
            tally.outlines().for_each(|outline| listed[outline.size] += 1);
            prop_assert_eq!(listed, tally.sizes().iter().map(|size| size.count).collect::<Vec<_>>());
            let distinct: HashSet<_> = tally.outlines().map(|outline| format!("{outline:?}")).collect();
            prop_assert_eq!(distinct.len() as u64, tally.total());
        }
    }

    #[test]
    fn degenerate_segments_never_panic(ends in prop::collection::vec(prop::array::uniform4(awkward()), 0..12)) {
        let segments: Vec<_> = ends.iter().map(|&[a, b, c, d]| Segment::new(point(a, b), point(c, d))).collect();
        for tally in count(&lines(&segments), Shape::ALL).tallies() {
            prop_assert_eq!(tally.outlines().count() as u64, tally.total());
        }
    }
}

fn awkward() -> impl Strategy<Value = f64> {
    let nudge = prop::sample::select(vec![0.0, 0.0, 0.0, 1e-300, 1e-9, 3e-7, 1e-6, 0.001, 0.333]);
    (0..3, nudge).prop_map(|(whole, nudge)| f64::from(whole) + nudge)
}

#[test]
fn a_grid_wider_than_a_machine_word_agrees_with_the_plain_walk() {
    let mut edges = 0;
    let grid = Grid::new(150, || {
        edges += 1;
        edges % 397 != 0
    });
    assert_eq!(total(&lines(&grid.segments()), Shape::Square), grid.squares());
}

#[test]
fn convex_quadrilaterals_on_dots_are_counted_as_they_are_listed() {
    // A count this large is totalled by a formula, and its shapes are never measured one by one.
    let counts = count(&dots(cells(11, 11).map(|(x, y)| point(x, y))), &[Shape::Quadrilateral]);
    let tally = &counts.tallies()[0];
    assert_eq!((tally.sizes().len(), tally.total()), (1, tally.outlines().count() as u64));
}
