//! Tests of counting the copies of a pattern.

use gridcount::{Circle, Figure, Part, Point, Segment, Shape, count_like};
use proptest::prelude::*;

use crate::figures::*;
use crate::properties::mostly_kept;
use crate::{seeded, total};

fn copies(figure: &Figure, pattern: &Figure) -> u64 {
    count_like(figure, pattern, 0.0).total()
}

fn circles(circles: &[Circle]) -> Figure {
    Figure::new(&[], circles, &[]).unwrap()
}

/// A head of radius 1 with ears of the given radii, which touch it.
fn head(ears: &[f64]) -> Vec<Circle> {
    let ear = |(&radius, angle)| Circle::new(turned(point(0.0, -1.0 - radius), angle), radius);
    ears.iter().zip([-0.75, 0.75]).map(ear).chain([Circle::new(Point::default(), 1.0)]).collect()
}

#[test]
fn a_lopsided_shape_is_found_in_every_turn_and_mirror_image() {
    let ell = outline(&[(0, 0), (1, 0), (1, 2), (2, 2), (2, 3), (0, 3)].map(|(x, y)| point(x, y)));
    // Its box fits in four places, and it lies in each box in four ways.
    assert_eq!(copies(&lines(&grid(3, 3)), &lines(&ell)), 16);
}

#[test]
fn a_symmetric_shape_counts_once() {
    let cross = lines(&[Segment::new(point(-1, 0), point(1, 0)), Segment::new(point(0, -1), point(0, 1))]);
    assert_eq!(copies(&lines(&grid(4, 4)), &cross), 9 + 1);
    assert_eq!(copies(&lines(&polygon(5, 1..=2)), &lines(&polygon(5, [2]))), 1);
    assert_eq!(copies(&lines(&polygon(10, 1..=5)), &lines(&polygon(10, [1]))), 4);
}

#[test]
fn circles_alone_and_with_lines() {
    let ring = |x, radius| Circle::new(point(x, 0), radius);
    let targets = circles(&[ring(0, 1.0), ring(0, 2.0), ring(0, 4.0), ring(9, 3.0), ring(9, 5.0)]);
    assert_eq!(copies(&targets, &circles(&[ring(3, 7.0)])), 5);
    assert_eq!(copies(&targets, &circles(&[ring(3, 7.0), ring(3, 14.0)])), 2);

    let boxed = Figure::new(&rectangle(-1.0, -1.0, 2.0, 2.0), &[ring(0, 1.0)], &[]).unwrap();
    let inside = [(0.5, 0.5), (2.0, 1.0), (2.0, 0.7)].map(|(at, radius)| Circle::new(point(at, at), radius));
    assert_eq!(copies(&Figure::new(&grid(3, 3), &inside, &[]).unwrap(), &boxed), 2);
}

#[test]
fn a_pattern_with_no_size_has_no_copies() {
    let board = dots(cells(3, 3).map(|(x, y)| point(x, y)));
    assert_eq!(copies(&board, &dots([])), 0);
    assert_eq!(copies(&board, &dots([point(1, 1)])), 0);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_square_pattern_agrees_with_the_square_counter(keep in mostly_kept(0.85), angle in 0.0..6.3) {
        let square = lines(&moved(&rectangle(2.0, 1.0, 3.0, 3.0), |at| turned(at, angle)));
        let board = dots(cells(5, 6).zip(&keep).filter(|(_, keep)| **keep).map(|((x, y), _)| point(x, y)));
        for figure in [lines(&thinned(&grid_with_diagonals(5, 4), &keep)), board] {
            prop_assert_eq!(copies(&figure, &square), total(&figure, Shape::Square));
        }
    }

    #[test]
    fn a_hand_typed_triangle_agrees_with_the_triangle_counter(keep in mostly_kept(0.85)) {
        let figure = lines(&thinned(&triangular_grid(7), &keep));
        let triangle = lines(&outline(&[point(0, 0), point(1, 0), point(0.5, 0.866)]));
        prop_assert_eq!(copies(&figure, &triangle), total(&figure, Shape::Triangle));
    }

    #[test]
    fn roughly_measured_ears_are_told_from_decoys(
        heads in prop::collection::vec((0..5_usize, 0.5..2.0, 0.0..6.3), 1..9),
        errors in prop::collection::vec(-0.015..0.015, 81),
    ) {
        let kinds: [&[f64]; 5] = [&[0.6, 0.6], &[0.6, 0.6], &[0.6], &[0.45, 0.45], &[0.6, 0.8]];
        let mut errors = errors.into_iter();
        let mut page = Vec::new();
        for (&(kind, scale, angle), place) in heads.iter().zip(0..) {
            for Circle { centre, radius } in head(kinds[kind]) {
                let [dx, dy, dr] = [(); 3].map(|()| errors.next().unwrap());
                let centre = turned(centre + point(dx, dy), angle) * scale + point(place % 3, place / 3) * 11.0;
                page.push(Circle::new(centre, radius * scale * (1.0 + dr)));
            }
        }
        let found = count_like(&circles(&page), &circles(&head(kinds[0])), 0.03).total();
        prop_assert_eq!(found as usize, heads.iter().filter(|head| head.0 < 2).count());
    }
}

#[test]
fn the_outline_of_a_copy_made_of_dots_does_not_cross_itself() {
    let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| Point::new(x, y));
    let square = Figure::new(&[], &[], &corners).unwrap();
    let outline = count_like(&square, &square, 0.0).outlines().next().unwrap();
    let [Part::Polygon(dots)] = &outline.parts[..] else { panic!("{outline:?}") };
    let sides: Vec<_> = (0..4).map(|index| dots[index].distance(dots[(index + 1) % 4])).collect();
    assert_eq!(sides, [1.0; 4]);
}
