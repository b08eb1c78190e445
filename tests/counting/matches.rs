//! Matchstick puzzles, against trying every change and counting what is left.

use std::collections::BTreeSet;

use gridcount::matches::{Change, MatchError, Solutions, Task, solve};
use gridcount::numbers::{Extent, Limits};
use gridcount::{Figure, Point, Segment, Shape};
use proptest::prelude::*;

use crate::seeded;

/// The two ends of a match, in ascending order. Triangular lattices count x in halves and y in rows.
type Match = [[i32; 2]; 2];
type Matches = BTreeSet<Match>;

#[derive(Clone, Copy, Debug)]
struct Lattice(Shape);

const SQUARE: Lattice = Lattice(Shape::Square);
const TRIANGULAR: Lattice = Lattice(Shape::Triangle);

impl Lattice {
    fn scale(self) -> [f64; 2] {
        if self.0 == Shape::Square { [1.0, 1.0] } else { [0.5, 0.75_f64.sqrt()] }
    }

    /// Every place with both ends in a box.
    fn places(self, [left, top, right, bottom]: [i32; 4]) -> Matches {
        let steps: &[_] =
            if self.0 == Shape::Square { &[[1, 0], [0, 1]] } else { &[[2, 0], [1, 1], [1, -1]] };
        let nodes = (left..=right).flat_map(|x| (top..=bottom).map(move |y| [x, y]));
        let nodes: Vec<_> = nodes.filter(|[x, y]| self.0 == Shape::Square || (x + y) % 2 == 0).collect();
        let all =
            nodes.iter().flat_map(|&[x, y]| steps.iter().map(move |[dx, dy]| [[x, y], [x + dx, y + dy]]));
        all.filter(|[_, end]| nodes.contains(end)).collect()
    }

    /// The box around `matches`, with two cells more on every side.
    fn room(self, matches: &Matches) -> [i32; 4] {
        let along = |axis: usize| matches.iter().flatten().map(move |end| end[axis]);
        let wide = (2.0 / self.scale()[0]) as i32;
        let (least, most) = (|axis| along(axis).min().unwrap(), |axis| along(axis).max().unwrap());
        [least(0) - wide, least(1) - 2, most(0) + wide, most(1) + 2]
    }

    /// The matches of each whole shape.
    fn shapes(self, matches: &Matches) -> Vec<Vec<Match>> {
        let walks: &[&[_]] = match self.0 {
            Shape::Square => &[&[[1, 0], [0, 1], [-1, 0], [0, -1]]],
            _ => &[&[[2, 0], [-1, 1], [-1, -1]], &[[2, 0], [-1, -1], [-1, 1]]],
        };
        let walk = |mut at: [i32; 2], walk: &[[i32; 2]], size| {
            let steps = walk.iter().flat_map(|step| std::iter::repeat_n(step, size));
            let side = |[dx, dy]: &[i32; 2]| {
                let from = at;
                at = [from[0] + dx, from[1] + dy];
                matches.get(&[from.min(at), from.max(at)]).copied()
            };
            steps.map(side).collect::<Option<Vec<_>>>()
        };
        let starts = matches.iter().filter(|[from, to]| from[1] == to[1]).map(|[from, _]| *from);
        starts
            .flat_map(|at| walks.iter().flat_map(move |w| (1..=4).filter_map(move |size| walk(at, w, size))))
            .collect()
    }

    fn figure(self, matches: &Matches) -> Figure {
        let point =
            |[x, y]: [i32; 2]| Point::new(f64::from(x) * self.scale()[0], f64::from(y) * self.scale()[1]);
        let segments: Vec<_> =
            matches.iter().map(|&[from, to]| Segment::new(point(from), point(to))).collect();
        Figure::new(&segments, &[], &[]).unwrap()
    }

    fn matches(self, segments: &[Segment]) -> Matches {
        let node =
            |p: Point| [p.x / self.scale()[0], p.y / self.scale()[1]].map(|steps| steps.round() as i32);
        segments.iter().map(|s| [node(s.from).min(node(s.to)), node(s.from).max(node(s.to))]).collect()
    }

    /// The matches that each solution leaves.
    fn brute_force(
        self,
        own: &Matches,
        [taken, placed]: [usize; 2],
        leave: usize,
        loose: bool,
    ) -> BTreeSet<Matches> {
        let (kept, additions) =
            (subsets(own, own.len() - taken), subsets(&(&self.places(self.room(own)) - own), placed));
        let is_solution = |left: &Matches| {
            let shapes = self.shapes(left);
            shapes.len() == leave && (loose || leave == 0 || Matches::from_iter(shapes.concat()) == *left)
        };
        kept.iter()
            .flat_map(|kept| additions.iter().map(move |added| kept | added))
            .filter(is_solution)
            .collect()
    }

    fn solve(self, own: &Matches, change: Change, leave: usize, loose: bool) -> Solutions {
        let (mut task, mut limits) = (Task::new(change, leave), Limits::default());
        (task.shape, task.loose, limits.listed) = (Some(self.0), loose, usize::MAX);
        solve(&self.figure(own), task, limits).unwrap()
    }

    #[track_caller]
    fn check(self, own: &Matches, change: Change, counts: [usize; 2], leave: usize, loose: bool) {
        let (solutions, expected) =
            (self.solve(own, change, leave, loose), self.brute_force(own, counts, leave, loose));
        let left =
            solutions.listed.iter().map(|s| &(own - &self.matches(&s.removed)) | &self.matches(&s.added));
        assert_eq!(solutions.extent, Extent::Exactly(expected.len() as u64));
        assert_eq!(BTreeSet::from_iter(left), expected);
    }
}

fn subsets(all: &Matches, size: usize) -> Vec<Matches> {
    let Some(&first) = all.first().filter(|_| size > 0 && size < all.len()) else {
        return vec![if size == 0 { Matches::new() } else { all.clone() }];
    };
    let rest = all - &[first].into();
    subsets(&rest, size - 1)
        .iter()
        .map(|subset| subset | &[first].into())
        .chain(subsets(&rest, size))
        .collect()
}

/// Most of the matches in a box of this size, on either lattice.
fn figures(width: i32, height: i32) -> impl Strategy<Value = (Lattice, Matches)> {
    prop::sample::select(vec![(SQUARE, width), (TRIANGULAR, width + 2)]).prop_flat_map(
        move |(lattice, width)| {
            let places: Vec<_> = lattice.places([0, 0, width, height]).into_iter().collect();
            let sizes = places.len() * 2 / 3..=places.len();
            prop::sample::subsequence(places, sizes).prop_map(move |own| (lattice, own.into_iter().collect()))
        },
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn removing_agrees_with_brute_force((lattice, own) in figures(3, 2), count in 0..=4_usize, leave in 0..=5_usize, loose: bool) {
        lattice.check(&own, Change::Remove(count), [count, 0], leave, loose);
    }

    #[test]
    fn adding_agrees_with_brute_force((lattice, own) in figures(2, 2), count in 1..=2_usize, more in 0..=3_usize, loose: bool) {
        lattice.check(&own, Change::Add(count), [0, count], lattice.shapes(&own).len() + more, loose);
    }

    #[test]
    fn moving_one_agrees_with_brute_force((lattice, own) in figures(2, 2), leave in 0..=4_usize, loose: bool) {
        lattice.check(&own, Change::Move(1), [1, 1], leave, loose);
    }

    #[test]
    fn the_fewest_agrees_with_brute_force((lattice, own) in figures(2, 2), leave in 0..=1_usize) {
        let counts = (0..=own.len()).map(|count| (count, lattice.brute_force(&own, [count, 0], leave, false).len() as u64));
        let expected = counts.into_iter().find(|&(_, solutions)| solutions > 0);
        let solutions = lattice.solve(&own, Change::RemoveFewest, leave, false);
        prop_assert_eq!(solutions.fewest, expected.map(|(count, _)| count));
        prop_assert_eq!(solutions.extent, Extent::Exactly(expected.map_or(0, |(_, solutions)| solutions)));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn moving_two_agrees_with_brute_force((lattice, own) in figures(2, 1), leave in 1..=2_usize, loose: bool) {
        lattice.check(&own, Change::Move(2), [2, 2], leave, loose);
    }
}

fn grid(side: i32) -> Matches {
    SQUARE.places([0, 0, side, side])
}

#[test]
fn the_fewest_that_spoil_a_full_grid_are_as_published() {
    for (side, fewest) in (2..).zip([3, 6, 9, 14, 19]) {
        let solutions = SQUARE.solve(&grid(side), Change::RemoveFewest, 0, false);
        assert_eq!(solutions.fewest, Some(fewest));
        assert!(matches!(solutions.extent, Extent::Exactly(1..)), "{side}: {:?}", solutions.extent);
    }
}

#[test]
fn repeats_are_the_turned_and_mirrored_solutions() {
    for (change, leave) in [(Change::Remove(4), 5), (Change::Move(1), 11), (Change::Add(2), 14)] {
        let (own, solutions) = (grid(3), SQUARE.solve(&grid(3), change, leave, true));
        let least_image = |changed: Matches| {
            let image = |symmetry: u8| {
                let flip = |value, bit| if symmetry & bit == 0 { value } else { 3 - value };
                let node = |[x, y]: [i32; 2]| {
                    if symmetry < 4 { [flip(x, 1), flip(y, 2)] } else { [flip(y, 1), flip(x, 2)] }
                };
                Matches::from_iter(
                    changed.iter().map(|ends| ends.map(node)).map(|[a, b]| [a.min(b), a.max(b)]),
                )
            };
            (0..8).map(image).min()
        };
        let changes = solutions
            .listed
            .iter()
            .map(|s| &(&own - &SQUARE.matches(&s.removed)) | &SQUARE.matches(&s.added));
        let classes = BTreeSet::from_iter(changes.map(least_image)).len();
        assert!(classes > 1 && solutions.distinct == Some(classes as u64));
        assert_eq!(solutions.listed.iter().take_while(|solution| !solution.is_repeat).count(), classes);
    }
    let hexagon = TRIANGULAR.places([0, -1, 4, 1]);
    let spoke = TRIANGULAR.solve(&hexagon, Change::Remove(1), 4, true);
    assert_eq!((spoke.extent, spoke.distinct), (Extent::Exactly(6), Some(1)));
}

#[test]
fn a_search_that_is_cut_short_claims_neither_none_nor_a_total() {
    let mut limits = Limits::default();
    limits.steps = 2_000;
    let solutions = solve(&SQUARE.figure(&grid(5)), Task::new(Change::RemoveFewest, 0), limits).unwrap();
    assert_eq!((solutions.extent, solutions.distinct), (Extent::AtLeast(0), None));
    assert!(solutions.fewest < Some(14));
}

#[test]
fn the_lattice_is_found_at_any_size_and_tilt() {
    let owned = |text: &str, split| {
        let mut task = Task::new(Change::Remove(0), 1);
        task.split = split;
        solve(&Figure::parse(text).unwrap(), task, Limits::default()).map(|solutions| solutions.matches.len())
    };
    let file = |segments: &str| format!(r#"{{"segments": [{segments}]}}"#);
    assert_eq!(owned(&file("[0,0,60,80], [60,80,-60,170], [-60,170,-120,90], [-120,90,0,0]"), 1), Ok(10));
    assert_eq!(owned(&file("[0,0,1,0], [1,0,0.5,0.87], [0.5,0.87,0,0]"), 1), Ok(3));
    assert_eq!(owned("+-+-+\n|   |\n+   +\n|   |\n+-+-+", 1), Ok(8));
    assert_eq!(owned("+-+\n| |\n+-+", 3), Ok(12));
    assert_eq!(owned(&file("[0,0,1,0], [1,0,1,1], [1,1,0,0]"), 1), Err(MatchError::NoLattice));
    assert_eq!(owned(r#"{"dots": [[0, 0]]}"#, 1), Err(MatchError::NoLattice));
    for far in ["50", "1e15"] {
        let stray = file(&format!("[0,0,1,0], [0,0,0,1], [0,0,{far},0]"));
        assert!(owned(&stray, 1).is_err(), "{far}");
    }
}
