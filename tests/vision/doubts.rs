//! Between a plain yes and a plain no there must be doubt, with the count the other way.

use gridcount::{Answer, Concern, Doubt, DoubtKind, Point, Segment, Shape};

use crate::figures::*;
use crate::page::*;

/// Asserts that `answers` go from surely `first` to surely `last` by way of a doubt that names both.
#[track_caller]
fn passes_through_doubt(answers: impl Iterator<Item = Answer>, shape: Shape, [first, last]: [u64; 2]) {
    let answers: Vec<_> = answers.collect();
    let total = |answer: &Answer| answer.counts().total(shape).unwrap();
    let story: Vec<_> = answers.iter().map(|answer| (total(answer), answer.is_sure())).collect();
    assert_eq!([story[0], story[story.len() - 1]], [(first, true), (last, true)], "{story:?}");
    assert!(story.windows(2).all(|pair| pair[0].0 == pair[1].0 || !(pair[0].1 && pair[1].1)), "{story:?}");
    let names_both = |answer: &Answer| {
        answer.concerns().iter().any(|concern| {
            concern.otherwise.as_ref().and_then(|counts| counts.total(shape))
                == Some(first + last - total(answer))
        })
    };
    assert!(answers.iter().any(names_both), "{story:?}");
}

fn with_inner_side(figure: Vec<Segment>, side: Segment, draw: impl Fn(Page, Segment) -> Page) -> Answer {
    let place = |figure: &[Segment]| placed(figure, [40.0, 40.0], 120.0);
    draw(Page::white(440).lines(&place(&without(figure, side)), 3.0, BLACK), place(&[side])[0]).answer()
}

#[test]
fn a_side_that_fades_away() {
    let (in_grid, in_triangles) = (segment(1.0, 1.0, 1.0, 2.0), triangles(3)[4]);
    let fading = |figure: Vec<Segment>, side| {
        [0, 100, 150, 180, 200, 210, 220, 230, 240, 255].into_iter().map(move |grey| {
            with_inner_side(figure.clone(), side, |page, side| {
                page.lines(&parts(&[side], 0.02, 0.98), 3.0, [grey; 3])
            })
        })
    };
    passes_through_doubt(fading(grid(3, 3), in_grid), Shape::Square, [14, 10]);
    passes_through_doubt(fading(triangles(3), in_triangles), Shape::Triangle, [13, 10]);
}

#[test]
fn a_gap_that_widens() {
    let answers = (0..12).map(|step| {
        let half = 0.035 * f64::from(step);
        with_inner_side(grid(3, 3), segment(1.0, 1.0, 1.0, 2.0), |page, side| {
            page.lines(
                &[parts(&[side], 0.0, 0.5 - half), parts(&[side], 0.5 + half, 1.0)].concat(),
                3.0,
                BLACK,
            )
        })
    });
    passes_through_doubt(answers, Shape::Square, [14, 10]);
}

#[test]
fn a_square_that_grows_oblong() {
    let answers = (0..10).map(|step| {
        Page::white(440)
            .lines(&rectangle(60.0, 60.0, 300.0 + 3.0 * f64::from(step), 300.0), 3.0, BLACK)
            .answer()
    });
    passes_through_doubt(answers, Shape::Square, [1, 0]);
}

#[test]
fn three_lines_that_drift_apart() {
    let corners = [(320.0, 40.0), (40.0, 560.0), (600.0, 560.0)].map(|(x, y)| Point::new(x, y));
    let answers = (0..12).map(|step| {
        let cevians = [
            segment(320.0, 40.0, 320.0 + 3.5 * f64::from(step), 560.0),
            segment(40.0, 560.0, 460.0, 300.0),
            segment(600.0, 560.0, 180.0, 300.0),
        ];
        Page::white(640).lines(&outline(&corners), 2.0, BLACK).lines(&cevians, 2.0, BLACK).answer()
    });
    passes_through_doubt(answers, Shape::Triangle, [16, 17]);
}

#[track_caller]
fn assert_doubts(page: &Page, kind: DoubtKind) -> Concern {
    let answer = page.answer();
    let found = answer.concerns().iter().find(|concern| concern.kind == kind);
    found.unwrap_or_else(|| panic!("no {kind:?} among {:?}", answer.concerns())).clone()
}

#[test]
fn dots_among_writing_are_all_found_and_no_letter_with_them() {
    let node = |k: u32| Point::new(f64::from(k % 5), f64::from(k / 5)) * 100.0 + Point::new(120.0, 120.0);
    let dots = (0..25).fold(Page::white(640), |page, k| page.disc(node(k), 5.0, BLACK));
    let written = [190.0, 290.0, 390.0, 490.0]
        .into_iter()
        .fold(dots, |page, y| page.text("wordswords", [130.0, y], 70.0, BLACK));
    assert_eq!(written.answer().figure().dots().len(), 25);
}

#[test]
fn a_side_under_a_badge() {
    let page = Page::white(440).lines(&placed(&grid(3, 3), [40.0, 40.0], 120.0), 3.0, BLACK);
    let Segment { from, to } =
        assert_doubts(&page.disc(Point::new(160.0, 205.0), 26.0, [255, 160, 0]), DoubtKind::FaintLine).place;
    assert!(length((from + to) / 2.0 - Point::new(160.0, 220.0)) < 0.75, "{from:?} {to:?}");
}

#[test]
fn a_corner_under_a_sticker_is_closed_with_a_doubt() {
    let page = Page::white(700).lines(&placed(&grid(3, 3), [60.0, 60.0], 160.0), 4.0, BLACK);
    let page = page.disc(Point::new(575.0, 575.0), 85.0, [255, 200, 40]);
    assert_doubts(&page, DoubtKind::FaintLines);
    assert_eq!(totals(&page.answer()), GRID_3);
}

#[test]
fn a_bare_box_along_the_edge_in_the_figures_own_ink() {
    let figure = [rectangle(8.0, 8.0, 424.0, 424.0), placed(&grid(2, 2), [100.0, 100.0], 120.0)];
    assert_doubts(&Page::white(440).lines(&figure.concat(), 3.0, BLACK), DoubtKind::Frame);
}

#[test]
fn two_figures_of_which_neither_is_the_main_one() {
    let figures = [
        placed(&grid(3, 3), [30.0, 40.0], 90.0),
        placed(&without(grid(3, 3), segment(1.0, 1.0, 1.0, 2.0)), [390.0, 40.0], 90.0),
    ];
    assert_doubts(&Page::new(700, 350, WHITE).lines(&figures.concat(), 3.0, BLACK), DoubtKind::OtherFigure);
}

/// Asserts that one of the `pages` raises a doubt of that `kind`, and that the first, which is plain, does not.
#[track_caller]
fn comes_with(kind: DoubtKind, pages: impl IntoIterator<Item = Page>) {
    let kinds = |page: Page| {
        let reading = page.reading();
        let all = reading.iter().flat_map(|reading| reading.others().iter().chain([reading]));
        Vec::from_iter(all.flat_map(|reading| reading.doubts()).map(Doubt::kind))
    };
    let mut raised = pages.into_iter().map(kinds);
    assert!(!raised.next().unwrap().contains(&kind));
    let mut seen = Vec::new();
    assert!(raised.inspect(|kinds| seen.push(kinds.clone())).any(|kinds| kinds.contains(&kind)), "{seen:?}");
}

#[test]
fn a_whole_line_that_fades_is_one_doubt() {
    let page = Page::white(440).lines(
        &placed(&mesh(&[0.0, 1.0, 3.0], &[0.0, 1.0, 2.0, 3.0]), [40.0, 40.0], 120.0),
        3.0,
        BLACK,
    );
    let faded = |grey: u8| page.clone().lines(&[segment(280.0, 42.0, 280.0, 398.0)], 3.0, [grey; 3]);
    let kinds =
        |grey: u8| -> Vec<_> { faded(grey).answer().concerns().iter().map(|concern| concern.kind).collect() };
    assert_eq!(kinds(0), []);
    let raised = [190, 200, 210, 220, 230, 240].map(kinds);
    let as_one_line: Vec<_> = raised.iter().filter(|kinds| kinds.contains(&DoubtKind::FaintLines)).collect();
    assert!(!as_one_line.is_empty(), "{raised:?}");
    assert!(as_one_line.iter().all(|kinds| kinds.len() == 1), "{raised:?}");
}

#[test]
fn strokes_that_are_read_from_afar() {
    let triangle = outline(&[(60.0, 380.0), (380.0, 380.0), (220.0, 80.0)].map(|(x, y)| Point::new(x, y)));
    let bold = |pen: f64| Page::white(440).lines(&triangle, pen, BLACK);
    comes_with(DoubtKind::BoldStrokes, [3.0, 26.0, 28.0, 30.0, 32.0, 34.0, 38.0].map(bold));
}

#[test]
fn a_circle_with_a_piece_missing_among_whole_ones() {
    let rings = [110.0, 330.0]
        .into_iter()
        .fold(Page::white(440), |page, x| page.ring(Point::new(x, 220.0), 90.0, 3.0, BLACK));
    comes_with(
        DoubtKind::CircleLeftOut,
        [0.0, 50.0, 70.0, 90.0].map(|gap| rings.clone().tile([380.0, 220.0 - gap / 2.0, 60.0, gap], WHITE)),
    );
}

#[test]
fn a_second_figure_in_a_photo_is_only_glimpsed() {
    let main = Page::white(700).lines(&placed(&grid(3, 3), [60.0, 170.0], 120.0), 3.0, BLACK);
    let both = main.clone().lines(&placed(&grid(2, 2), [490.0, 250.0], 80.0), 3.0, BLACK);
    comes_with(DoubtKind::Glimpsed, [main, both].map(|page| page.photographed(10.0, 3.0)));
}

#[test]
fn the_diagonals_of_an_uneven_octagon_cannot_all_meet() {
    let octagon = |slip: f64| {
        let corner = |k: u32| {
            let (k, turn) = (f64::from(k), turned(Point::new(200.0, 0.0), 45.0 * f64::from(k)));
            turn + Point::new(220.0 + slip * (k * k).sin(), 220.0 + slip * (3.0 * k * k).cos())
        };
        let pairs = (0..8).flat_map(|a| (0..a).map(move |b| Segment::new(corner(a), corner(b))));
        Page::white(440).lines(&Vec::from_iter(pairs), 2.0, BLACK)
    };
    comes_with(DoubtKind::Inexact, [0.0, 6.0, 9.0, 12.0].map(octagon));
}

#[test]
fn a_tangle_of_loose_lines() {
    let mut rng = SplitMix(3);
    let mut place = || Point::new(rng.between(0.0, 900.0), rng.between(0.0, 900.0));
    let lines: Vec<_> = (0..400).map(|_| Segment::new(place(), place())).collect();
    assert_doubts(&Page::white(900).lines(&lines, 1.5, BLACK), DoubtKind::TooManyLines);
}

#[test]
fn a_row_that_is_out_of_step_with_a_photographed_grid() {
    let digit = |page: Page, k: u16| {
        page.text("7", [160 + 70 * (k % 6), 195 + 70 * (k / 6)].map(f32::from), 50.0, BLACK)
    };
    let columns: Vec<_> = (2..9).map(|k| 70.0 * f64::from(k)).collect();
    let table = mesh(&columns, &[&[85.0], &columns[..]].concat());
    let page = (0..36).fold(Page::white(700), digit).lines(&table, 2.0, BLACK);
    assert_doubts(&page.photographed(0.0, 3.0), DoubtKind::NearlyEven);
}

/// A photographed grid in which one side has been rubbed out, leaving `left` of its ink in the middle.
fn rubbed(left: f64) -> Page {
    let mut page = Page::white(700).lines(&placed(&grid(4, 4), [110.0, 110.0], 120.0), 3.0, BLACK);
    for (x, y) in (220..240).flat_map(|x| (233..347).map(move |y| (x, y))) {
        let ink = left.powf((1.6 - (f64::from(y) - 290.0).abs() / 35.0).clamp(0.0, 1.0));
        page.0[(x, y)].0 = page.0[(x, y)].0.map(|level| 255 - (f64::from(255 - level) * ink) as u8);
    }
    page.photographed(10.0, 3.0)
}

#[test]
fn a_side_that_is_rubbed_out_in_a_photo() {
    let answers = [0.5, 0.28, 0.25, 0.22, 0.19, 0.16, 0.1, 0.0].map(|left| rubbed(left).answer());
    passes_through_doubt(answers.into_iter(), Shape::Square, [30, 24]);
}

#[test]
fn a_doubt_lies_on_the_side_in_doubt() {
    let side = segment(0.0, 1.0, 0.0, 2.0);
    let page = Page::white(380).lines(&placed(&without(grid(3, 3), side), [10.0, 10.0], 120.0), 3.0, BLACK);
    let with_gap = |percent: u32| {
        let half = f64::from(percent) / 200.0;
        let halves = [parts(&[side], 0.0, 0.5 - half), parts(&[side], 0.5 + half, 1.0)].concat();
        page.clone().lines(&placed(&halves, [10.0, 10.0], 120.0), 3.0, BLACK).answer()
    };
    let answer = (4..25).step_by(2).map(with_gap).find(|answer| !answer.is_sure()).expect("a gap in doubt");
    for Segment { from, to } in answer.concerns().iter().map(|concern| concern.place) {
        assert!(length((from + to) / 2.0 - Point::new(10.0, 190.0)) < 30.0, "{from:?} {to:?}");
    }
}

#[test]
fn a_small_shape_in_a_large_one_is_counted() {
    let frame = [(100.0, 90.0), (700.0, 90.0), (700.0, 510.0), (100.0, 510.0)].map(|(x, y)| Point::new(x, y));
    for (side, pen) in [24.0, 28.0, 36.0].into_iter().flat_map(|side| [4.0, 6.0].map(|pen| (side, pen))) {
        let page = Page::new(800, 600, WHITE).lines(&outline(&frame), pen, BLACK);
        let answer = page.lines(&placed(&grid(1, 1), [180.0, 170.0], side), pen, BLACK).answer();
        assert_eq!(totals(&answer), [1, 2, 0], "side {side}, pen {pen}");
    }
}

#[test]
fn a_side_that_is_far_paler_than_its_line_is_never_sure() {
    for grey in [200, 210, 220] {
        let pale = |page: Page, side| page.lines(&[side], 3.0, [grey; 3]);
        let answer = with_inner_side(grid(3, 3), segment(1.0, 0.0, 2.0, 0.0), pale);
        assert!(!answer.is_sure(), "{grey}: {}", answer.summary());
    }
}

#[test]
fn a_narrow_gap_in_a_clean_drawing_is_never_bridged_without_a_doubt() {
    for half in [0.025, 0.03, 0.04] {
        let [side, rest @ ..] = &rectangle(60.0, 60.0, 320.0, 320.0)[..] else { unreachable!() };
        let broken = [rest, &parts(&[*side], 0.0, 0.5 - half), &parts(&[*side], 0.5 + half, 1.0)].concat();
        let answer = Page::white(440).lines(&broken, 2.0, BLACK).answer();
        assert!(!answer.is_sure() || totals(&answer) == [0; 3], "{half}: {}", answer.summary());
    }
}

#[test]
fn a_tiny_square_beside_the_figure_is_never_dropped_without_a_doubt() {
    let squares = [
        rectangle(120.0, 80.0, 340.0, 340.0),
        rectangle(410.0, 190.0, 215.0, 215.0),
        rectangle(45.0, 230.0, 42.0, 42.0),
    ];
    assert_doubts(&Page::new(700, 500, WHITE).lines(&squares.concat(), 2.0, BLACK), DoubtKind::SeparateShape);
}

#[test]
fn a_square_in_a_third_colour_is_not_dropped_without_a_doubt() {
    let page = Page::new(880, 560, WHITE)
        .lines(&rectangle(500.0, 80.0, 300.0, 300.0), 4.0, [50, 115, 220])
        .lines(&rectangle(500.0, 180.0, 300.0, 300.0), 4.0, [60, 170, 90])
        .lines(&rectangle(100.0, 80.0, 300.0, 300.0), 4.0, [220, 50, 50]);
    assert_doubts(&page, DoubtKind::SeparateShape);
}

#[test]
fn a_square_with_loose_ends_beside_a_grid_is_not_taken_for_a_button() {
    let tails = [
        segment(300.0, 430.0, 400.0, 430.0),
        segment(400.0, 430.0, 400.0, 330.0),
        segment(300.0, 530.0, 400.0, 530.0),
    ];
    let figure =
        [placed(&grid(2, 3), [100.0, 30.0], 100.0), rectangle(200.0, 430.0, 100.0, 100.0), tails.into()];
    assert_doubts(&Page::white(560).lines(&figure.concat(), 4.0, BLACK), DoubtKind::SeparateShape);
}

#[test]
fn all_the_lines_in_a_paler_pen_are_one_question() {
    let with_guides = |level: u8| {
        let guides =
            Page::white(480).lines(&placed(&grid(4, 4), [40.0, 40.0], 100.0), 2.0, [level, level, 255]);
        guides.lines(&placed(&grid(2, 2), [40.0, 40.0], 200.0), 4.0, BLACK).answer()
    };
    let squares_without = |answer: Answer| {
        let concern = answer.concerns().iter().find(|concern| concern.kind == DoubtKind::OtherPen)?;
        concern.otherwise.as_ref()?.total(Shape::Square)
    };
    let offered: Vec<_> = (120..220).step_by(10).map(with_guides).filter_map(squares_without).collect();
    assert!(!offered.is_empty() && offered.iter().all(|&squares| squares == 5), "{offered:?}");
}

#[test]
fn a_side_that_glare_hides_is_never_dropped_without_a_doubt() {
    let figure = placed(&without(grid(5, 5), segment(2.0, 2.0, 2.0, 3.0)), [50.0, 50.0], 100.0);
    let (washed_out, clear): (Vec<_>, Vec<_>) = figure
        .iter()
        .flat_map(|line| {
            let cells = (length(line.to - line.from) / 100.0).round();
            (0..cells as u32)
                .flat_map(move |k| parts(&[*line], f64::from(k) / cells, f64::from(k + 1) / cells))
        })
        .partition(|side| length((side.from + side.to) / 2.0 - Point::new(250.0, 300.0)) < 110.0);
    let answer = Page::white(600).lines(&washed_out, 3.0, [175; 3]).lines(&clear, 3.0, BLACK).answer();
    let offers_whole = |concern: &Concern| {
        concern.otherwise.as_ref().and_then(|counts| counts.total(Shape::Square)) == Some(55)
    };
    assert!(answer.concerns().iter().any(offers_whole), "{}", answer.summary());
}
