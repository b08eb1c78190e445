//! Counts with conditions, and measures, against a brute force in whole numbers.

use std::collections::BTreeSet;

use gridcount::{Answer, Condition, DoubtKind, Figure, Query, Question, Segment, Shape};
use proptest::prelude::*;

use crate::figures::*;
use crate::seeded;

type Node = (i32, i32);

const SIDE: i32 = 3;

fn ask(figure: &Figure, query: Query) -> Answer {
    let mut question = Question::default();
    question.query = Some(query);
    Answer::from_figure(figure.clone(), &question)
}

/// The amount for `kind` under the `conditions`, which have commas between them. Its working must come to the same.
#[track_caller]
fn only(figure: &Figure, kind: Shape, conditions: &str) -> Option<String> {
    let conditions =
        conditions.split_terminator(',').map(|word| word.parse::<Condition>().unwrap()).collect();
    let answer = ask(figure, Query::new(kind, conditions).unwrap());
    let tally = answer.reply()?;
    assert!(answer.working(tally).to_string().ends_with(&tally.amount()));
    Some(tally.amount())
}

#[track_caller]
fn total(figure: &Figure, kind: Shape, conditions: &str) -> usize {
    only(figure, kind, conditions).unwrap().parse().unwrap()
}

fn minus(a: Node, b: Node) -> Node {
    (a.0 - b.0, a.1 - b.1)
}

fn dot(a: Node, b: Node) -> i32 {
    a.0 * b.0 + a.1 * b.1
}

fn cross(a: Node, b: Node) -> i32 {
    a.0 * b.1 - a.1 * b.0
}

fn triangles(nodes: &[Node]) -> Vec<[Node; 3]> {
    let threes = (0..nodes.len()).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| [a, b, c])));
    threes
        .map(|three| three.map(|k| nodes[k]))
        .filter(|&[a, b, c]| cross(minus(b, a), minus(c, a)) != 0)
        .collect()
}

/// The unit sides of a grid that `keep` leaves. Those of its border and of its first cell always stay.
fn sides(keep: &[bool]) -> BTreeSet<[Node; 2]> {
    let all = cells(SIDE + 1, SIDE + 1).flat_map(|(x, y)| [[(x, y), (x + 1, y)], [(x, y), (x, y + 1)]]);
    let is_fixed =
        |[a, b]: [Node; 2]| a.0 == b.0 && a.0 % SIDE == 0 || a.1 == b.1 && a.1 % SIDE == 0 || b == (1, 1);
    let inside = all.filter(|side| side[1].0.max(side[1].1) <= SIDE);
    inside.zip(keep).filter(|&(side, &keep)| keep || is_fixed(side)).map(|side| side.0).collect()
}

/// Each rectangle's top left corner, and its width and height.
fn rectangles(sides: &BTreeSet<[Node; 2]>) -> Vec<(Node, Node)> {
    let all = cells(SIDE, SIDE).flat_map(|at| cells(SIDE, SIDE).map(move |(w, h)| (at, (w + 1, h + 1))));
    let is_whole = |&((x, y), (w, h)): &(Node, Node)| {
        (x..x + w).all(|x| [y, y + h].iter().all(|&y| sides.contains(&[(x, y), (x + 1, y)])))
            && (y..y + h).all(|y| [x, x + w].iter().all(|&x| sides.contains(&[(x, y), (x, y + 1)])))
    };
    all.filter(is_whole).collect()
}

fn figure_of(sides: &BTreeSet<[Node; 2]>, scale: f64, marks: &[gridcount::Point]) -> Figure {
    let at = |(x, y): Node| point(x, y) * scale;
    Figure::new(&sides.iter().map(|&[a, b]| Segment::new(at(a), at(b))).collect::<Vec<_>>(), &[], marks)
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn sizes_and_marks_in_a_grid_with_gaps(keep in prop::collection::vec(prop::bool::weighted(0.8), 24), scale in prop::sample::select(vec![1.0, 37.5])) {
        let sides = sides(&keep);
        let (figure, all) = (figure_of(&sides, scale, &[point(1.5, 2.5) * scale]), rectangles(&sides));
        let count = |is_wanted: &dyn Fn(Node, Node) -> bool| all.iter().filter(|&&(at, size)| is_wanted(at, size)).count();
        let is_marked = |(x, y): Node, (w, h): Node| (x..x + w).contains(&1) && (y..y + h).contains(&2);
        let largest_oblong = all.iter().filter(|(_, (w, h))| w != h).map(|(_, (w, h))| w * h).max();
        prop_assert_eq!(total(&figure, Shape::Square, "2x2"), count(&|_, size| size == (2, 2)));
        prop_assert_eq!(total(&figure, Shape::Square, "side=3"), 1);
        prop_assert_eq!(total(&figure, Shape::Square, "smallest"), count(&|_, size| size == (1, 1)));
        prop_assert_eq!(total(&figure, Shape::Rectangle, "2x1"), count(&|_, (w, h)| w * h == 2));
        prop_assert_eq!(total(&figure, Shape::Rectangle, "area=6"), count(&|_, (w, h)| w * h == 6));
        prop_assert_eq!(total(&figure, Shape::Rectangle, "not-square"), count(&|_, (w, h)| w != h));
        prop_assert_eq!(total(&figure, Shape::Rectangle, "not-square,largest"), count(&|_, (w, h)| w != h && Some(w * h) == largest_oblong));
        prop_assert_eq!(total(&figure, Shape::Rectangle, "horizontal"), count(&|_, (w, h)| w > h));
        prop_assert_eq!(total(&figure, Shape::Rectangle, "marked"), count(&is_marked));
        prop_assert_eq!(total(&figure, Shape::Square, "not-marked"), count(&|at, size| size.0 == size.1 && !is_marked(at, size)));
    }

    #[test]
    fn matches_right_angles_and_paths_in_a_grid_with_gaps(keep in prop::collection::vec(prop::bool::weighted(0.8), 24)) {
        let sides = sides(&keep);
        let figure = figure_of(&sides, 1.0, &[]);
        let arms = |at: Node, (dx, dy): Node| {
            usize::from(sides.contains(&[at, (at.0 + dx, at.1 + dy)])) + usize::from(sides.contains(&[(at.0 - dx, at.1 - dy), at]))
        };
        let mut ways = [[0; SIDE as usize + 1]; SIDE as usize + 1];
        for (x, y) in (0..=SIDE).flat_map(|x| (0..=SIDE).map(move |y| (x, y))) {
            let from = [(x - 1, y), (x, y - 1)].into_iter().filter(|&from| sides.contains(&[from, (x, y)]));
            ways[x as usize][y as usize] = from.map(|(x, y)| ways[x as usize][y as usize]).sum::<usize>() + usize::from(x + y == 0);
        }
        prop_assert_eq!(total(&figure, Shape::Match, ""), sides.len());
        prop_assert_eq!(total(&figure, Shape::Match, "vertical"), sides.iter().filter(|[a, b]| a.0 == b.0).count());
        prop_assert_eq!(total(&figure, Shape::Angle, "right"), cells(SIDE + 1, SIDE + 1).map(|at| arms(at, (1, 0)) * arms(at, (0, 1))).sum::<usize>());
        prop_assert_eq!(total(&figure, Shape::Path, "from-top-left,stepwise"), ways[SIDE as usize][SIDE as usize]);
        prop_assert_eq!([total(&figure, Shape::Area, ""), total(&figure, Shape::Perimeter, "")], [9, 12]);
    }

    #[test]
    fn forms_and_directions_of_triangles_among_dots(nodes in prop::collection::btree_set((0..5, 0..5), 4..11)) {
        let nodes: Vec<Node> = nodes.into_iter().collect();
        let (figure, all) = (dots(nodes.iter().map(|&(x, y)| point(x, y))), triangles(&nodes));
        let count = |is_wanted: &dyn Fn([Node; 3]) -> bool| {
            all.iter().filter(|&&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]].into_iter().any(is_wanted)).count()
        };
        let at_first = |[a, b, c]: [Node; 3]| dot(minus(b, a), minus(c, a));
        let (right, obtuse) = (count(&|corners| at_first(corners) == 0), count(&|corners| at_first(corners) < 0));
        let isosceles = count(&|[a, b, c]| dot(minus(b, a), minus(b, a)) == dot(minus(c, a), minus(c, a)));
        for (condition, expected) in [
            ("right", right),
            ("obtuse", obtuse),
            ("acute", all.len() - right - obtuse),
            ("isosceles", isosceles),
            ("scalene", all.len() - isosceles),
            ("equilateral", 0),
            ("up", count(&|[a, b, c]| b.1 == c.1 && a.1 < b.1)),
            ("down", count(&|[a, b, c]| b.1 == c.1 && a.1 > b.1)),
        ] {
            prop_assert_eq!(total(&figure, Shape::Triangle, condition), expected, "{}", condition);
        }
    }

    #[test]
    fn area_and_perimeter_of_a_skyline(heights in prop::collection::vec(1..5, 2..6)) {
        let columns = (0..).zip(&heights).flat_map(|(x, &height)| (0..height).map(move |y| (x, y)));
        let figure = lines(&columns.flat_map(|(x, y): Node| rectangle(x.into(), y.into(), 1.0, 1.0)).collect::<Vec<_>>());
        let steps: i32 = [&[0], &heights[..], &[0]].concat().windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
        prop_assert_eq!(total(&figure, Shape::Area, ""), heights.iter().sum::<i32>() as usize);
        prop_assert_eq!(total(&figure, Shape::Perimeter, ""), steps as usize + 2 * heights.len());
    }
}

#[test]
fn known_counts_of_the_classic_figures() {
    let (triangular, crossed) = (lines(&triangular_grid(4)), lines(&grid_with_diagonals(1, 1)));
    let board = dots(cells(4, 4).map(|(x, y)| point(x, y)));
    assert_eq!(
        ["equilateral", "side=2", "smallest", "right"].map(|words| total(
            &triangular,
            Shape::Triangle,
            words
        )),
        [27, 7, 16, 0]
    );
    assert_eq!(["acute", "obtuse"].map(|words| total(&triangular, Shape::Angle, words)), [48, 36]);
    assert_eq!([Shape::Match, Shape::Perimeter].map(|kind| total(&triangular, kind, "")), [30, 12]);
    assert_eq!(["tilted", "upright", "2x2"].map(|words| total(&board, Shape::Square, words)), [6, 14, 4]);
    assert_eq!(
        ["horizontal", "vertical", "tilted"].map(|words| total(&crossed, Shape::Line, words)),
        [2, 2, 2]
    );
    assert_eq!(total(&crossed, Shape::Triangle, "pieces=2"), 4);
    assert_eq!(total(&lines(&grid(4, 3)), Shape::Path, "across"), 35);
    let roofed = [grid(2, 1), outline(&[point(0, 0), point(1, 0), point(0, -1)])].concat();
    assert_eq!(only(&lines(&roofed), Shape::Area, "").unwrap(), "2.5");
    let lettered = Figure::parse("A 0 0\nB 1 0\nC 1 1\nD 0 1\nAB BC CD DA").unwrap();
    assert_eq!(["between=AC", "between=AB"].map(|words| total(&lettered, Shape::Path, words)), [2, 1]);
}

#[test]
fn what_the_figure_cannot_tell_gets_no_number() {
    let bricks = lines(&moved(&grid(3, 2), |at| point(3.0 * at.x, 2.0 * at.y)));
    let lopsided = lines(&[grid(2, 2), vec![Segment::new(point(0, 0), point(1, 1))]].concat());
    for (figure, kind, conditions) in [
        (&bricks, Shape::Rectangle, "1x2"),
        (&bricks, Shape::Area, ""),
        (&lines(&rectangle(0.0, 0.0, 5.0, 5.0)), Shape::Perimeter, ""),
        (&lopsided, Shape::Match, ""),
        (&lopsided, Shape::Path, "across"),
        (&lopsided, Shape::Path, "from-top-left,stepwise"),
        (&lopsided, Shape::Path, "between=AB"),
        (&lopsided, Shape::Square, "shaded"),
        (&lines(&rectangle(0.0, 0.0, 2.0, 2.0)), Shape::Match, ""),
    ] {
        assert_eq!(only(figure, kind, conditions), None, "{kind:?} {conditions}");
    }
    assert!(Query::new(Shape::Circle, vec![Condition::Right]).is_none());
}

#[test]
fn a_question_that_the_figure_belies_is_not_answered() {
    let figure = lines(&grid_with_diagonals(4, 3));
    let reply = |text: &str| {
        let answer = ask(&figure, Query::parse(text));
        assert_eq!(
            answer.reply().is_none(),
            answer.concerns().iter().any(|concern| concern.kind == DoubtKind::Question)
        );
        answer.query().unwrap().unknown_words().to_vec()
    };
    assert_eq!(reply("How many triangles are in this 4x3 rectangle?"), [""; 0]);
    assert_eq!(reply("How many triangles are in the square?"), ["square"]);
    assert_eq!(reply("How many squares are on an 8x8 board?"), ["8x8"]);
    assert_eq!(reply("How many squares can be formed by joining the dots?"), ["dots"]);
}
