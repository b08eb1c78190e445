//! Tests of the working that explains each count, and of which kind of shape heads an answer.

use gridcount::{Answer, Figure, Lead, Question, Segment, Shape, Spot};
use proptest::prelude::*;

use crate::figures::*;
use crate::properties::mostly_kept;
use crate::seeded;

/// The value of a sum, whose divisions must come out whole.
fn value(sum: &str) -> i128 {
    let sum = sum.trim();
    if let Some(at) = sum.rfind(['+', '-']).or(sum.rfind(['*', '/'])).or(sum.rfind('^')) {
        let (a, b) = (value(&sum[..at]), value(&sum[at + 1..]));
        return match &sum[at..=at] {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "^" => a.pow(b as u32),
            _ => Some(a / b).filter(|_| a % b == 0).unwrap(),
        };
    }
    sum.parse().unwrap()
}

fn answer(figure: Figure, change: impl FnOnce(&mut Question)) -> Answer {
    let mut question = Question::default();
    change(&mut question);
    Answer::from_figure(figure, &question)
}

fn sum(segments: &[Segment], shape: Shape) -> String {
    let answer = answer(lines(segments), |question| question.shapes = vec![shape]);
    answer.working(&answer.counts().tallies()[0]).sum
}

/// A fan of `rays` lines from one point, with `levels` lines across them.
fn fan(rays: i32, levels: i32) -> Vec<Segment> {
    let foot = |ray: i32, level: i32| point((3 * ray - 4) * level, 5 * level);
    let down = (0..rays).map(|ray| Segment::new(point(0, 0), foot(ray, levels)));
    down.chain((1..=levels).map(|level| Segment::new(foot(0, level), foot(rays - 1, level)))).collect()
}

fn two_fans() -> Vec<Segment> {
    let [left, right, top] = [point(0, 0), point(12, 0), point(5, -9)];
    let rays = |from, to| (0..5).map(move |k| Segment::new(from, to + (top - to) * (f64::from(k) / 4.0)));
    rays(left, right).chain(rays(right, left)).collect()
}

#[track_caller]
pub fn assert_sound(answer: &Answer) {
    for tally in answer.counts().tallies() {
        let working = answer.working(tally);
        assert_eq!(value(&working.sum), tally.total().into(), "{working:?}");
        let has_decimals = |step: &String| {
            step.as_bytes().windows(3).any(|w| w[1] == b'.' && w[0].is_ascii_digit() && w[2].is_ascii_digit())
        };
        assert!(!working.steps.is_empty() && !working.steps.iter().any(has_decimals), "{working:?}");
    }
}

#[test]
fn the_classic_figures_get_the_classic_arguments() {
    for (figure, shape, expected) in [
        (grid(3, 3), Shape::Square, "9 + 4 + 1"),
        (grid(7, 5), Shape::Square, "35 + 24 + 15 + 8 + 3"),
        (grid(100, 100), Shape::Square, "100*101*201/6"),
        (grid(7, 5), Shape::Rectangle, "15 * 28"),
        (forty_squares(), Shape::Square, "8 + 18 + 9 + 4 + 1"),
        (fan(4, 3), Shape::Triangle, "6*3"),
        (fan(5, 1), Shape::Triangle, "4 + 3 + 2 + 1"),
        (two_fans(), Shape::Triangle, "10*4 + 6*4"),
        (triangular_grid(4), Shape::Triangle, "10 + 6 + 3 + 1 + 6 + 1"),
        (grid(3, 3), Shape::Triangle, "0"),
    ] {
        assert_eq!(sum(&figure, shape), expected);
    }
    let pentagon = sum(&polygon(5, [1, 2]), Shape::Triangle);
    let mut terms: Vec<_> = pentagon.split(" + ").collect();
    terms.sort_unstable();
    assert_eq!(terms, ["10", "5", "5", "5", "5", "5"]);
}

#[test]
fn dots_circles_and_huge_grids_with_a_gap_have_a_working_too() {
    let all = |question: &mut Question| question.shapes = Shape::ALL.into();
    assert_sound(&answer(dots(cells(4, 4).map(|(x, y)| point(x, y))), all));
    assert_sound(&answer(
        Figure::parse(r#"{"circles": [[0, 0, 1.3], [3, 0, 1.3], [9, 0, 2.7]]}"#).unwrap(),
        all,
    ));
    let gapped: Vec<_> = grid(30, 30).into_iter().skip(1).collect();
    assert_sound(&answer(lines(&gapped), |_| {}));
    assert!(sum(&gapped, Shape::Rectangle).starts_with("465 * 465 - "));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_sum_equals_its_count(figure in 0_usize..6, size in 2..6, keep in mostly_kept(0.93), (by_pieces, is_narrowed) in any::<(bool, bool)>()) {
        let whole = [grid(size + 1, size), grid_with_diagonals(size.min(3), 2), triangular_grid(size), fan(size, 3), polygon(size + 3, [1, 2]), two_fans()];
        assert_sound(&answer(lines(&thinned(&whole[figure], &keep)), |question| {
            (question.shapes, question.by_pieces) = (Shape::ALL.into(), by_pieces);
            question.containing.extend(is_narrowed.then_some(Spot::At(point(0.3, 0.2))));
        }));
    }
}

#[test]
fn the_figure_or_the_question_decides_which_kind_leads() {
    use Shape::{Circle, Rectangle, Square, Triangle};
    let lead = |figure: &[Segment], lead: Lead| {
        answer(lines(figure), |question| question.lead = lead)
            .lead()
            .map(|tally| tally.shape().unwrap())
            .collect::<Vec<_>>()
    };
    let (bricks, crossed) = (moved(&grid(2, 2), |p| point(1.7 * p.x, p.y)), grid_with_diagonals(2, 2));
    for (figure, expected) in [
        (grid(4, 4), &[Square][..]),
        (bricks, &[Rectangle]),
        (polygon(5, [1, 2]), &[Triangle]),
        (grid_with_diagonals(1, 1), &[Triangle]),
        (crossed.clone(), &[Triangle, Square]),
    ] {
        assert_eq!(lead(&figure, Lead::Likeliest), expected);
    }
    assert_eq!([lead(&crossed, Lead::InOrder), lead(&fan(3, 1), Lead::InOrder)], [[Square], [Triangle]]);
    assert_eq!(lead(&crossed, Lead::Kind(Circle)), [Circle]);
}
