//! Pieces, names, and shapes around a spot, against a count by brute force.

use gridcount::{Answer, Figure, Point, Question, Segment, Shape, Spot};
use proptest::prelude::*;

use crate::figures::*;
use crate::properties::mostly_kept;
use crate::{seeded, total};

const SIDE: i32 = 3;

/// The four quarters of each cell of a grid that has both diagonals, by a point inside each.
fn quarters() -> impl Iterator<Item = Point> {
    let offsets = [(0.5, 0.2), (0.8, 0.5), (0.5, 0.8), (0.2, 0.5)].map(|(x, y)| point(x, y));
    (0..SIDE * SIDE).flat_map(move |k| offsets.map(|offset| point(k % SIDE, k / SIDE) + offset))
}

fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

fn is_inside(corners: &[Point], at: Point) -> bool {
    let turns = || (0..corners.len()).map(|k| turn(corners[k], corners[(k + 1) % corners.len()], at));
    turns().all(|turn| turn > 1e-9) || turns().all(|turn| turn < -1e-9)
}

fn is_drawn(segments: &[Segment], a: Point, b: Point) -> bool {
    let covers = |s: &Segment, p: Point| {
        let between = (p.x - s.from.x) * (p.x - s.to.x) + (p.y - s.from.y) * (p.y - s.to.y) <= 0.0;
        between && turn(s.from, s.to, p).abs() < 1e-9
    };
    (0..25)
        .map(|k| a + (b - a) * ((f64::from(k) + 0.37) / 25.0))
        .all(|p| segments.iter().any(|s| covers(s, p)))
}

/// Every triangle or rectangle whose corners are among the points of the grid and whose sides are drawn.
fn polygons(segments: &[Segment], shape: Shape) -> Vec<Vec<Point>> {
    let halves = (0..=2 * SIDE).flat_map(|y| (0..=2 * SIDE).map(move |x| (x, y)));
    let points: Vec<_> = halves.filter(|(x, y)| (x + y) % 2 == 0).map(|(x, y)| point(x, y) / 2.0).collect();
    let mut found = Vec::new();
    for (k, &a) in points.iter().enumerate() {
        let later: Vec<_> = points[k + 1..].iter().copied().filter(|&b| is_drawn(segments, a, b)).collect();
        for (&b, &d) in later.iter().flat_map(|b| later.iter().map(move |d| (b, d))) {
            let (c, is_square) = (b + d - a, (b.x - a.x) * (d.x - a.x) + (b.y - a.y) * (d.y - a.y) == 0.0);
            match shape {
                _ if turn(a, b, d) <= 0.0 => {}
                Shape::Triangle if is_drawn(segments, b, d) => found.push(vec![a, b, d]),
                Shape::Rectangle if is_square && is_drawn(segments, b, c) && is_drawn(segments, c, d) => {
                    found.push(vec![a, b, c, d]);
                }
                _ => {}
            }
        }
    }
    found
}

/// The regions within a polygon: its quarters, joined wherever no line parts them.
fn pieces(segments: &[Segment], corners: &[Point]) -> u64 {
    let crosses = |s: &Segment, a, b| {
        turn(s.from, s.to, a) * turn(s.from, s.to, b) < 0.0 && turn(a, b, s.from) * turn(a, b, s.to) <= 0.0
    };
    let touch = |a: Point, b: Point| {
        (a.x - b.x).hypot(a.y - b.y) < 0.45 && !segments.iter().any(|s| crosses(s, a, b))
    };
    let (mut left, mut pieces) = (quarters().filter(|&at| is_inside(corners, at)).collect::<Vec<_>>(), 0);
    while let Some(first) = left.pop() {
        let mut open = vec![first];
        while let Some(at) = open.pop() {
            open.extend(left.extract_if(.., |other| touch(at, *other)));
        }
        pieces += 1;
    }
    pieces
}

fn asked(figure: &Figure, shape: Shape, ask: impl FnOnce(&mut Question)) -> Answer {
    let mut question = Question::default();
    question.shapes = vec![shape];
    ask(&mut question);
    Answer::from_figure(figure.clone(), &question)
}

#[test]
fn corners_are_lettered_in_reading_order_and_shapes_named_clockwise() {
    let answer = asked(&lines(&grid(2, 2)), Shape::Square, |question| question.lettered = true);
    let named = answer.named(&answer.counts().tallies()[0]).unwrap();
    assert!(named.iter().map(|shape| &shape.name).eq(["ABED", "BCFE", "DEHG", "EFIH", "ACIG"]));
    let answer = asked(&lines(&grid(6, 4)), Shape::Square, |question| question.lettered = true);
    assert_eq!(answer.named(&answer.counts().tallies()[0]).unwrap()[23].name, "A1B1I1H1");
}

#[test]
fn a_square_that_lies_loose_in_another_is_a_piece_of_it() {
    let nested = lines(&[rectangle(0.0, 0.0, 9.0, 9.0), rectangle(2.0, 2.0, 5.0, 5.0)].concat());
    let answer = asked(&nested, Shape::Square, |question| question.by_pieces = true);
    let sizes = answer.counts().tallies()[0].sizes();
    assert!(sizes.iter().map(|size| (&size.label[..], size.count)).eq([("1 piece", 1), ("2 pieces", 1)]));
}

#[test]
fn the_dots_among_lines_are_the_marks() {
    let marked = Figure::new(&grid(3, 3), &[], &[point(1.5, 1.5)]).unwrap();
    let around = |figure| asked(figure, Shape::Square, |question| question.containing = vec![Spot::Mark]);
    assert!(around(&marked).is_sure() && around(&marked).summary() == "6 squares");
    assert!(!around(&lines(&grid(3, 3))).is_sure());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn pieces_names_and_spots_agree_with_brute_force(
        keep in mostly_kept(0.8),
        shape in prop::sample::select(&[Shape::Triangle, Shape::Rectangle][..]),
        spots in [(0..=12, 0..=12), (0..=12, 0..=12)],
    ) {
        let segments = thinned(&grid_with_diagonals(SIDE, SIDE), &keep);
        let (figure, all) = (lines(&segments), polygons(&segments, shape));

        let answer = asked(&figure, shape, |question| (question.by_pieces, question.lettered) = (true, true));
        let tally = &answer.counts().tallies()[0];
        let mut wanted: Vec<_> = all.iter().map(|corners| pieces(&segments, corners)).collect();
        wanted.sort_unstable();
        let got = tally.sizes().iter().flat_map(|size| vec![size.pieces.unwrap(); size.count as usize]);
        prop_assert_eq!(Vec::from_iter(got), wanted);

        let named = answer.named(tally).unwrap();
        let names = std::collections::BTreeSet::from_iter(named.iter().map(|shape| &shape.name));
        prop_assert_eq!(names.len(), all.len());
        prop_assert!(named.iter().all(|shape| all.contains(&shape.corners)));

        // Some of these lie on lines and corners.
        let [inside, outside] = spots.map(|(x, y)| point(x, y) / 4.0);
        let wanted = all.iter().filter(|corners| is_inside(corners, inside) && !is_inside(corners, outside));
        let ask = |question: &mut Question| {
            (question.containing, question.avoiding) = (vec![Spot::At(inside)], vec![Spot::At(outside)]);
        };
        prop_assert_eq!(asked(&figure, shape, ask).counts().total(shape), Some(wanted.count() as u64));
    }

    #[test]
    fn oblongs_are_the_rest_of_the_rectangles(keep in mostly_kept(0.85)) {
        let board = dots(cells(5, 6).zip(&keep).filter(|(_, keep)| **keep).map(|((x, y), _)| point(x, y)));
        for figure in [lines(&thinned(&grid_with_diagonals(4, 4), &keep)), board] {
            let rest = total(&figure, Shape::Rectangle) - total(&figure, Shape::Square);
            let counts = gridcount::count(&figure, &[Shape::Oblong]);
            prop_assert_eq!((counts.tallies()[0].outlines().count() as u64, total(&figure, Shape::Oblong)), (rest, rest));
        }
    }
}
