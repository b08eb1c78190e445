//! The other school questions, from pictures.

use gridcount::{Answer, DoubtKind, Edit, Lead, Point, Query, Question, Segment, Shape};

use crate::figures::*;
use crate::page::*;

fn asked(page: &Page, kind: Shape) -> Answer {
    let mut question = Question::default();
    question.lead = Lead::Kind(kind);
    page.answer_with(&question.read_options(), &question)
}

#[track_caller]
fn amount(answer: &Answer) -> String {
    answer.lead().map(|tally| tally.amount()).collect()
}

#[test]
fn a_bare_fan_leads_with_its_angles() {
    let apex = Point::new(50.0, 380.0);
    let rays = [0.0, 17.0, 38.0, 55.0, 80.0]
        .map(|angle| Segment::new(apex, apex + turned(Point::new(340.0, 0.0), -angle)));
    let answer = Page::white(430).lines(&rays, 2.5, BLACK).answer();
    assert_eq!(
        (answer.counts().total(Shape::Angle), amount(&answer), answer.is_sure()),
        (Some(10), "10".into(), true)
    );
}

#[test]
fn dots_and_ticks_on_a_line_are_points_and_so_are_loose_ends() {
    let line = Page::new(640, 200, WHITE).lines(&[segment(50.0, 100.0, 590.0, 100.0)], 2.5, BLACK);
    let dotted = [50.0, 170.0, 340.0, 420.0, 590.0]
        .into_iter()
        .fold(line.clone(), |page, x| page.disc(Point::new(x, 100.0), 5.5, BLACK));
    let ticked = line.lines(&[50.0, 200.0, 380.0, 590.0].map(|x| segment(x, 88.0, x, 100.0)), 2.5, BLACK);
    assert_eq!([dotted, ticked].map(|page| amount(&asked(&page, Shape::Segment))), ["10", "6"]);
    let board =
        [160.0, 280.0].map(|at| [segment(at, 40.0, at, 400.0), segment(40.0, at, 400.0, at)]).concat();
    let (board, mut question) = (Page::white(440).lines(&board, 3.0, BLACK), Question::default());
    question.shapes = vec![Shape::Segment];
    assert_eq!(
        [asked(&board, Shape::Segment), board.answer().asked(&question)].map(|answer| amount(&answer)),
        ["24"; 2]
    );
}

#[test]
fn grey_colour_and_hatching_are_shading_and_a_label_is_not() {
    let lined = |page: Page| page.lines(&placed(&grid(4, 2), [40.0, 40.0], 110.0), 3.0, BLACK);
    let cell = |k: u32| [40.0 + 110.0 * f64::from(k), 40.0, 110.0, 110.0];
    let page = Page::new(520, 300, WHITE)
        .text("7", [190.0, 225.0], 40.0, BLACK)
        .tile(cell(0), [160; 3])
        .tile(cell(2), [200, 225, 250]);
    let hatching = (1..22).map(|k| 10.0 * f64::from(k)).map(|at| {
        segment(
            370.0 + at.min(110.0),
            40.0 + (at - 110.0).max(0.0),
            370.0 + (at - 110.0).max(0.0),
            40.0 + at.min(110.0),
        )
    });
    let answer = asked(&lined(page.clone()), Shape::Shaded);
    let json = serde_json::to_value(&answer).unwrap();
    assert_eq!(
        (&json["shaded"], &json["shaded_cells"], answer.is_sure()),
        (&"1/4".into(), &2.0.into(), true)
    );
    assert_eq!(
        amount(&asked(&lined(page.lines(&Vec::from_iter(hatching), 1.5, BLACK)), Shape::Shaded)),
        "3/8"
    );
}

#[test]
fn shading_on_a_dark_page_is_lighter_than_the_paper() {
    let page = Page::new(520, 300, [20; 3]).tile([40.0, 40.0, 330.0, 110.0], [90, 160, 255]);
    let answer = asked(&page.lines(&placed(&grid(4, 2), [40.0, 40.0], 110.0), 3.0, WHITE), Shape::Shaded);
    assert_eq!((amount(&answer), answer.is_sure()), ("3/8".into(), true));
}

#[test]
fn a_tint_over_a_part_of_a_cell_is_measured_to_its_own_edge() {
    let figure = placed(&grid(2, 2), [40.0, 40.0], 200.0);
    for grey in [150, 200, 225] {
        let page = Page::white(480)
            .tile([40.0, 40.0, 100.0, 200.0], [grey; 3])
            .tile([240.0, 240.0, 200.0, 200.0], [grey; 3]);
        let answer = asked(&page.lines(&figure, 3.0, BLACK), Shape::Shaded);
        assert_eq!((amount(&answer), answer.is_sure()), ("3/8".into(), true), "grey {grey}");
    }
}

#[test]
fn a_tint_with_a_curved_edge_is_a_doubt() {
    let page = Page::white(480).disc(Point::new(240.0, 240.0), 150.0, [200; 3]).blurred(8.0);
    let answer = asked(&page.lines(&placed(&grid(2, 2), [40.0, 40.0], 200.0), 3.0, BLACK), Shape::Shaded);
    assert!(answer.concerns().iter().any(|concern| concern.kind == DoubtKind::PartlyShaded), "{answer:?}");
}

fn reply(page: &Page, words: &str) -> (Option<String>, bool) {
    let mut question = Question::default();
    question.query = Some(Query::parse(words));
    let answer = page.answer_with(&question.read_options(), &question);
    (answer.reply().map(|tally| tally.amount()), answer.is_sure())
}

#[test]
fn questions_about_a_shaded_cell() {
    let page = Page::new(600, 480, WHITE).tile([180.0, 180.0, 120.0, 120.0], [170; 3]);
    let page = page.lines(&placed(&grid(4, 3), [60.0, 60.0], 120.0), 3.0, BLACK);
    for (words, expected) in [
        ("How many squares contain the shaded cell?", "7"),
        ("How many squares do not contain the shaded cell?", "13"),
        ("How many white squares?", "11"),
        ("What fraction is not shaded?", "11/12"),
        ("What is the shaded area?", "1"),
        ("What is the perimeter of the unshaded part?", "18"),
    ] {
        assert_eq!(reply(&page, words), (Some(expected.to_owned()), true), "{words}");
    }
}

#[test]
fn directions_are_the_pictures_and_a_form_that_is_only_near_is_a_doubt() {
    let drawn = |corners: &[(f64, f64)]| {
        let corners: Vec<_> = corners.iter().map(|&(x, y)| Point::new(x, y)).collect();
        Page::white(600).lines(&outline(&corners), 3.0, BLACK)
    };
    let diamond = drawn(&[(300.0, 60.0), (540.0, 300.0), (300.0, 540.0), (60.0, 300.0)]);
    assert_eq!(reply(&diamond, "tilted squares"), (Some("1".to_owned()), true));
    let leaning =
        |apex: f64| reply(&drawn(&[(100.0, 500.0), (500.0, 500.0), (apex, 60.0)]), "isosceles triangles");
    assert_eq!(
        [leaning(300.0), leaning(230.0)],
        [(Some("1".to_owned()), true), (Some("0".to_owned()), true)]
    );
    assert!(!leaning(318.0).1);
}

#[test]
fn hidden_and_visible_cubes_make_up_the_stack() {
    let page = Page(image::open("samples/cubes.png").unwrap().to_rgb8());
    let amounts = ["hidden cubes", "visible cubes", "cubes"].map(|words| reply(&page, words).0.unwrap());
    assert_eq!(amounts, ["1", "13", "14"]);
}

#[test]
fn a_tint_that_fades_passes_through_doubt() {
    let tinted = |grey: u8| {
        let page = Page::white(320).tile([40.0, 40.0, 120.0, 120.0], [grey; 3]);
        asked(&page.lines(&placed(&grid(2, 2), [40.0, 40.0], 120.0), 3.0, BLACK), Shape::Shaded)
    };
    let [dark, pale, bare] = [200, 238, 255].map(tinted);
    assert_eq!(
        [&dark, &bare].map(|answer| (amount(answer), answer.is_sure())),
        [("1/4".into(), true), ("0".into(), true)]
    );
    assert_eq!(pale.concerns()[0].kind, DoubtKind::PaleShade);
    assert!(
        pale.mended(Edit::Keep(pale.concerns()[0].number)).unwrap().is_sure() && pale.checked().is_sure()
    );
}

#[test]
fn a_drawn_stack_leads_with_its_cubes_and_a_stray_line_puts_them_in_doubt() {
    let behind = |p: Point| p + Point::new(0.4, -0.4);
    let front = [grid(3, 1), rectangle(0.0, -1.0, 1.0, 1.0)].concat();
    let rim = [(0.0, -1.0), (1.0, -1.0), (1.0, 0.0), (2.0, 0.0), (3.0, 0.0), (3.0, 1.0)]
        .map(|(x, y)| Point::new(x, y));
    let back = rim.windows(2).map(|pair| Segment::new(behind(pair[0]), behind(pair[1])));
    let figure = Vec::from_iter(front.into_iter().chain(back).chain(rim.map(|p| Segment::new(p, behind(p)))));
    let answer =
        Page::new(480, 360, WHITE).lines(&placed(&figure, [50.0, 200.0], 110.0), 2.5, BLACK).answer();
    assert_eq!(
        (answer.counts().total(Shape::Cube), amount(&answer), totals(&answer)[0]),
        (Some(4), "4".into(), 4)
    );
    let crossed = answer.mended(Edit::Add(segment(215.0, 200.0, 215.0, 310.0))).unwrap();
    assert!(
        crossed.concerns().iter().any(|concern| concern.kind == DoubtKind::RoughStack),
        "{:?}",
        crossed.concerns()
    );
}
