//! Lines, segments, angles, corners, regions, routes and cubes, against slower methods and published values.

use std::collections::{BTreeMap, BTreeSet};

use gridcount::{Answer, DoubtKind, Figure, Point, Question, Segment, Shape, count};
use proptest::prelude::*;

use crate::figures::*;
use crate::properties::mostly_kept;
use crate::working::assert_sound;
use crate::{seeded, total};

type Node = (i32, i32);

/// The unit sides of a grid with a diagonal in each cell, of which some are kept.
fn sides(size: i32, keep: &[bool]) -> Vec<[Node; 2]> {
    let all = cells(size + 1, size + 1)
        .flat_map(|(x, y)| [(1, 0), (0, 1), (1, 1)].map(|(dx, dy)| [(x, y), (x + dx, y + dy)]));
    all.filter(|[_, (x, y)]| *x <= size && *y <= size)
        .zip(keep)
        .filter(|side| *side.1)
        .map(|side| side.0)
        .collect()
}

fn figure(sides: &[[Node; 2]]) -> Figure {
    lines(&sides.iter().map(|[a, b]| Segment::new(point(a.0, a.1), point(b.0, b.1))).collect::<Vec<_>>())
}

/// Counts lines, segments, angles, corners and regions node by node, in integer arithmetic.
fn count_by_walking(sides: &[[Node; 2]]) -> [u64; 5] {
    let mut arms: BTreeMap<Node, Vec<Node>> = BTreeMap::new();
    for &[a, b] in sides {
        arms.entry(a).or_default().push((b.0 - a.0, b.1 - a.1));
        arms.entry(b).or_default().push((a.0 - b.0, a.1 - b.1));
    }
    let bent = |ways: &[Node]| {
        (0..ways.len())
            .map(|k| ways[..k].iter().filter(|w| w.0 * ways[k].1 != w.1 * ways[k].0).count())
            .sum::<usize>()
    };
    let is_point = |node: &Node| arms[node].len() == 1 || bent(&arms[node]) > 0;
    let onward = |node: Node, way: Node| {
        std::iter::successors(Some(node), |at| {
            arms[at].contains(&way).then_some((at.0 + way.0, at.1 + way.1))
        })
        .skip(1)
        .filter(is_point)
        .count()
    };
    let leaving = || {
        arms.iter()
            .flat_map(|(&node, ways)| ways.iter().filter(|&&way| way > (0, 0)).map(move |&way| (node, way)))
    };
    let (mut parts, mut seen) = (0, BTreeSet::new());
    for &start in arms.keys() {
        parts += usize::from(!seen.contains(&start));
        let mut next = vec![start];
        while let Some(at) = next.pop() {
            next.extend(
                seen.insert(at)
                    .then(|| arms[&at].iter().map(|way| (at.0 + way.0, at.1 + way.1)))
                    .into_iter()
                    .flatten(),
            );
        }
    }
    [
        leaving().filter(|(node, way)| !arms[node].contains(&(-way.0, -way.1))).count(),
        leaving().filter(|(node, _)| is_point(node)).map(|(node, way)| onward(node, way)).sum(),
        arms.values().map(|ways| bent(ways)).sum(),
        arms.values().filter(|ways| bent(ways) > 0).count(),
        sides.len() + parts - arms.len(),
    ]
    .map(|count| count as u64)
}

fn asked(figure: Figure, shapes: &[Shape], paths: Option<[Point; 2]>) -> Answer {
    let mut question = Question::default();
    (question.shapes, question.paths) = (shapes.into(), paths);
    Answer::from_figure(figure, &question)
}

fn routes(figure: Figure, to: Point) -> Option<u64> {
    let answer = asked(figure, &[Shape::Path], Some([point(0, 0), to]));
    assert_sound(&answer);
    answer.counts().total(Shape::Path)
}

/// Draws the visible edges of a stack of cubes. `heights` lists the columns in rows from the back, and `steps` are the
/// two floor edges that point towards the viewer.
fn stack(heights: &[Vec<i32>], steps: [Point; 2]) -> Figure {
    const PIECES: i32 = 60;
    let seen = |[x, y, z]: [f64; 3]| steps[0] * x + steps[1] * y + point(0, -z);
    let is_cube = |[x, y, z]: [f64; 3]| {
        let height =
            heights.get(y.floor() as isize as usize).and_then(|row| row.get(x.floor() as isize as usize));
        z >= 0.0 && height.is_some_and(|&height| z < height.into())
    };
    // The way to the viewer, along which nothing moves in the drawing.
    let towards = [-steps[1].x / steps[0].x, 1.0, steps[1].y - steps[0].y * steps[1].x / steps[0].x];
    let shows = |p: [f64; 3]| {
        (1..400)
            .all(|k| !is_cube([0, 1, 2].map(|axis| p[axis] + 1e-4 + towards[axis] * 0.016 * f64::from(k))))
    };
    let mut edges = Vec::new();
    for (x, y) in cells(heights[0].len() as i32, heights.len() as i32) {
        for (z, (axis, corner)) in
            (0..heights[y as usize][x as usize]).flat_map(|z| cells(3, 4).map(move |edge| (z, edge)))
        {
            let at = |piece: f64| {
                let mut offset = [piece / f64::from(PIECES), (corner % 2).into(), (corner / 2).into()];
                offset.rotate_right(axis as usize);
                [f64::from(x) + offset[0], f64::from(y) + offset[1], f64::from(z) + offset[2]]
            };
            let pieces = (0..PIECES).map(f64::from).filter(|piece| shows(at(piece + 0.5)));
            edges.extend(pieces.map(|piece| Segment::new(seen(at(piece)), seen(at(piece + 1.0)))));
        }
    }
    lines(&edges)
}

fn views() -> [[Point; 2]; 4] {
    let (oblique, isometric) =
        ([point(1, 0), point(-0.4, 0.4)], [point(0.75_f64.sqrt(), 0.5), point(-(0.75_f64.sqrt()), 0.5)]);
    let mirrored = |steps: [Point; 2]| steps.map(|step| point(-step.x, step.y));
    [oblique, mirrored(oblique), isometric, mirrored(isometric)]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_figure_of_lines_agrees_with_walking_its_nodes(size in 1..6, keep in mostly_kept(0.7)) {
        let (sides, kinds) = (sides(size, &keep), &Shape::SCHOOL[..5]);
        let answer = asked(figure(&sides), kinds, None);
        prop_assert_eq!(answer.counts().tallies().iter().map(|tally| tally.total()).collect::<Vec<_>>(), count_by_walking(&sides));
        assert_sound(&answer);
    }

    #[test]
    fn routes_agree_with_trying_every_walk(keep in mostly_kept(0.8)) {
        let mut sides: Vec<_> = sides(3, &keep).into_iter().filter(|[a, b]| a.0 == b.0 || a.1 == b.1).collect();
        sides.extend([[(0, 0), (1, 0)], [(0, 0), (0, 1)], [(2, 3), (3, 3)], [(3, 2), (3, 3)]]);
        let sides = Vec::from_iter(BTreeSet::from_iter(sides));
        let step = |walks: &Vec<Vec<Node>>| {
            let onward = |walk: &Vec<Node>| {
                let ends = sides.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).filter(|[a, b]| walk.last() == Some(a) && !walk.contains(b));
                ends.map(|[_, b]| [&walk[..], &[b]].concat()).collect::<Vec<_>>()
            };
            Some(walks.iter().flat_map(onward).collect::<Vec<_>>()).filter(|walks| !walks.is_empty())
        };
        let arrivals = std::iter::successors(Some(vec![vec![(0, 0)]]), step).map(|walks| walks.iter().filter(|walk| walk.last() == Some(&(3, 3))).count());
        prop_assert_eq!(routes(figure(&sides), point(3, 3)), Some(arrivals.into_iter().find(|&count| count > 0).unwrap_or(0) as u64));
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_stack_that_steps_down_to_the_viewer_is_counted_whole(view in 0_usize..4, drops in prop::collection::vec(0_i32..2, 6)) {
        let mut heights = vec![vec![3_i32; 3]; 2];
        for ((x, y), drop) in cells(3, 2).map(|(x, y)| (x as usize, y as usize)).zip(drops) {
            heights[y][x] = (heights[y][x.saturating_sub(1)].min(heights[y.saturating_sub(1)][x]) - drop).max(0);
        }
        let answer = Answer::from_figure(stack(&heights, views()[view]), &Question::default());
        prop_assert_eq!(answer.counts().total(Shape::Cube), Some(heights.concat().iter().sum::<i32>() as u64));
        prop_assert!(answer.is_sure() && answer.lead().map(|tally| tally.shape()).eq([Some(Shape::Cube)]));
        assert_sound(&answer);
    }
}

#[test]
fn published_values() {
    let totals = count(&lines(&grid(2, 2)), &Shape::SCHOOL[..5]);
    assert_eq!(totals.tallies().iter().map(|tally| tally.total()).collect::<Vec<_>>(), [6, 18, 16, 9, 4]);
    // OEIS A007678 and A000984.
    assert_eq!(total(&lines(&polygon(12, 1..=6)), Shape::Region), 444);
    assert_eq!(routes(lines(&grid(20, 20)), point(20, 20)), Some(137_846_528_820));
    assert_eq!(routes(lines(&grid(40, 40)), point(40, 40)), None);
}

#[test]
fn five_rays_or_five_points_make_four_and_three_and_two_and_one() {
    let rays: Vec<_> = (0..5).map(|k| Segment::new(point(0, 0), point(5, k))).collect();
    let marked = Figure::parse(r#"{"segments": [[0, 0, 9, 0]], "dots": [[2, 0], [3, 0], [7, 0]]}"#).unwrap();
    for answer in
        [Answer::from_figure(lines(&rays), &Question::default()), asked(marked, &[Shape::Segment], None)]
    {
        assert!(answer.lead().map(|tally| answer.working(tally).to_string()).eq(["4 + 3 + 2 + 1 = 10"]));
    }
}

#[test]
fn cubes_stand_behind_and_in_front_of_one_another_and_more_may_be_hidden() {
    for (heights, cubes, may_hide) in [
        (vec![vec![0, 1, 0], vec![1, 1, 1], vec![0, 1, 0]], 5, false),
        (vec![vec![2, 1, 1], vec![1, 0, 0]], 5, false),
        (vec![vec![3, 3, 3]], 9, true),
    ] {
        let answer = asked(stack(&heights, views()[0]), &[Shape::Cube], None);
        assert_eq!(
            (answer.counts().total(Shape::Cube), answer.notes().len()),
            (Some(cubes), usize::from(may_hide)),
            "{heights:?}"
        );
    }
}

#[test]
fn what_is_no_stack_gets_no_number() {
    for figure in [grid(3, 3), triangular_grid(4), grid_with_diagonals(2, 2), polygon(6, [1, 3])] {
        let answer = asked(lines(&figure), &[Shape::Cube], None);
        assert_eq!(
            (answer.counts().unsuited(), answer.concerns()[0].kind),
            (&[Shape::Cube][..], DoubtKind::Unsuited)
        );
    }
}

#[test]
fn each_is_bounded_by_the_effort() {
    let mut question = Question::default();
    (question.shapes, question.effort) = ([Shape::SCHOOL, &[Shape::Path]].concat(), Some(10));
    question.paths = Some([point(0, 0), point(9, 9)]);
    assert_eq!(Answer::from_figure(lines(&grid(9, 9)), &question).counts().cut_short().len(), 7);
}
