//! Pictures are damaged until they are misread. Truthful answers and traced lines must then reach the true shapes.

use gridcount::{Answer, Concern, DoubtKind, Edit, Figure, Point, Question, Segment, Shape, count};

use crate::figures::*;
use crate::page::*;

const SIDE: u32 = 520;
const KINDS: [Shape; 3] = [Shape::Square, Shape::Rectangle, Shape::Triangle];
/// Largest distance, in pixels, at which two points count as the same place.
const NEAR: f64 = 7.0;
/// Largest distance, in pixels, at which a side lies on a line, and is not a second line beside it.
const ON_LINE: f64 = 4.0;

/// A figure in the pixels of a flat page, and how far that is tilted away from the camera.
struct Truth {
    flat: Figure,
    tilt: f64,
}

impl Truth {
    fn new(figure: &[Segment], tilt: f64) -> Self {
        let size = figure.iter().flat_map(|s| [s.from.x, s.from.y, s.to.x, s.to.y]).fold(0.0, f64::max);
        Self { flat: Figure::new(&placed(figure, [80.0, 80.0], 360.0 / size), &[], &[]).unwrap(), tilt }
    }

    fn shown(&self, page: Page) -> Page {
        if self.tilt == 0.0 { page } else { page.photographed(self.tilt, 4.0) }
    }

    fn seen(&self, p: Point) -> Point {
        if self.tilt == 0.0 { p } else { photographed_at(p, SIDE, self.tilt, 4.0) }
    }

    fn sides(&self) -> Vec<Segment> {
        mapped(&self.flat.sides(), |p| self.seen(p))
    }

    /// Whether `answer` lists the very shapes of this figure.
    fn is_listed_by(&self, answer: &Answer) -> bool {
        let counts = count(&self.flat, &KINDS);
        KINDS.iter().all(|&kind| {
            let own = shapes(&counts, kind, |p| self.seen(p));
            let read = shapes(answer.counts(), kind, |p| answer.locate(p));
            let is_same =
                |a: &[Point], b: &[Point]| a.iter().all(|&p| b.iter().any(|&q| length(p - q) < NEAR));
            own.len() == read.len() && own.iter().all(|a| read.iter().any(|b| is_same(a, b)))
        })
    }

    fn answer_to(&self, doubt: &Concern) -> Edit {
        let is_yes = match doubt.kind {
            DoubtKind::FaintLine | DoubtKind::FaintLines | DoubtKind::OtherPen => {
                doubt.outline.iter().all(|line| is_on(line, &self.sides()))
            }
            DoubtKind::Slant => self.tilt > 0.0,
            DoubtKind::OtherFigure => false,
            // These figures are as regular as they look.
            _ => true,
        };
        if is_yes == doubt.is_yes || doubt.otherwise.is_none() {
            Edit::Keep(doubt.number)
        } else {
            Edit::Flip(doubt.number)
        }
    }

    /// What a user with an unsteady finger does next, unless nothing is left to do.
    fn next(&self, answer: &Answer, rng: &mut SplitMix) -> Option<Edit> {
        let (read, own) = (mapped(&answer.figure().sides(), |p| answer.locate(p)), self.sides());
        let stray =
            read.iter().find(|side| !is_on(side, &own)).map(|side| Edit::Drop((side.from + side.to) / 2.0));
        let traced = own.iter().find(|side| !is_on(side, &read)).map(|side| roughly(side, rng));
        answer.concerns().first().map(|doubt| self.answer_to(doubt)).or(stray).or(traced)
    }

    /// Also counts the doubts that were answered, and those of them that left fewer.
    #[track_caller]
    fn mended(&self, mut answer: Answer, rng: &mut SplitMix, [answered, lessened]: &mut [u32; 2]) -> Answer {
        for _ in 0..2 * self.sides().len() {
            assert!(answer.concerns().len() <= 3);
            let Some(edit) = self.next(&answer, rng) else { break };
            let mended = answer.mended(edit).unwrap();
            if let (Edit::Flip(_), Some(promised)) =
                (edit, &answer.concerns().first().and_then(|c| c.otherwise.as_ref()))
            {
                assert_eq!(totals(&mended), KINDS.map(|kind| promised.total(kind).unwrap()));
            }
            if matches!(edit, Edit::Flip(_) | Edit::Keep(_)) {
                *answered += 1;
                *lessened += u32::from(mended.concerns().len() < answer.concerns().len());
            }
            answer = mended;
        }
        answer
    }
}

fn shapes(counts: &gridcount::Counts, kind: Shape, locate: impl Fn(Point) -> Point) -> Vec<Vec<Point>> {
    let corners = |outline: gridcount::Outline| match &outline.parts[..] {
        [gridcount::Part::Polygon(corners)] => corners.iter().map(|&corner| locate(corner)).collect(),
        parts => panic!("{parts:?}"),
    };
    counts.get(kind).unwrap().outlines().map(corners).collect()
}

/// Whether `side` lies along some of the `lines`.
fn is_on(side: &Segment, lines: &[Segment]) -> bool {
    let own = side.to - side.from;
    let passes = |p: Point, &Segment { from, to }: &Segment| {
        let (way, dot) = (to - from, |a: Point, b: Point| a.x * b.x + a.y * b.y);
        let nearest = from + way * (dot(p - from, way) / dot(way, way)).clamp(0.0, 1.0);
        length(p - nearest) < ON_LINE && dot(own, way).abs() > 0.98 * length(own) * length(way)
    };
    [0.2, 0.5, 0.8].iter().all(|&share| lines.iter().any(|line| passes(side.from + own * share, line)))
}

fn roughly(side: &Segment, rng: &mut SplitMix) -> Edit {
    let mut near = |p: Point| p + Point::new(rng.between(-3.0, 3.0), rng.between(-3.0, 3.0));
    Edit::Add(Segment::new(near(side.from), near(side.to)))
}

fn figures() -> [Vec<Segment>; 5] {
    let crossed = [grid(2, 2), vec![segment(0.0, 0.0, 2.0, 2.0), segment(0.0, 2.0, 2.0, 0.0)]].concat();
    let rays = [0.0, 1.1, 2.3, 4.0].map(|x| segment(1.6, 0.0, x, 4.0));
    let fan = [&rays[..], &[segment(0.0, 4.0, 4.0, 4.0), segment(0.8, 2.0, 2.8, 2.0)]].concat();
    [without(grid(3, 3), segment(1.0, 1.0, 1.0, 2.0)), forty(), triangles(3), crossed, fan]
}

/// Some sides fade, break or are hidden, and a stray stroke may join two others.
fn damaged(truth: &Truth, rng: &mut SplitMix) -> Page {
    let (sides, mut page) = (truth.flat.sides(), Page::white(SIDE));
    for &side in &sides {
        let gap = rng.between(0.03, 0.2);
        page = match rng.between(0.0, 22.0) as u32 {
            0 => page.lines(&[side], 3.0, [rng.between(190.0, 250.0) as u8; 3]),
            1 => page.lines(
                &[parts(&[side], 0.0, 0.5 - gap), parts(&[side], 0.5 + gap, 1.0)].concat(),
                3.0,
                BLACK,
            ),
            2 => page.lines(&parts(&[side], 0.0, 1.0 - gap), 3.0, BLACK),
            _ => page.lines(&[side], 3.0, BLACK),
        };
    }
    let mut middle = || {
        Some(sides[rng.between(0.0, sides.len() as f64) as usize])
            .map(|side| side.from + (side.to - side.from) * 0.4)
            .unwrap()
    };
    let (stray, blot) = (Segment::new(middle(), middle()), middle());
    match rng.between(0.0, 4.0) as u32 {
        0 => page = page.lines(&[stray], 2.0, [rng.between(0.0, 170.0) as u8; 3]),
        1 => page = page.disc(blot, rng.between(15.0, 40.0), [255, 170, 0]),
        _ => {}
    }
    truth.shown(page)
}

#[test]
fn truthful_answers_and_traced_lines_reach_the_true_shapes() {
    let (mut misread, mut doubts) = (0, [0; 2]);
    for seed in 0..60 {
        let mut rng = SplitMix(seed);
        let truth = Truth::new(&figures()[seed as usize % 5], if seed % 2 == 0 { 0.0 } else { 18.0 });
        let page = damaged(&truth, &mut rng);
        let answer = page.answer();
        misread += u32::from(!truth.is_listed_by(&answer));
        let mended = truth.mended(answer, &mut rng, &mut doubts);
        assert!(truth.is_listed_by(&mended) && mended.is_sure(), "seed {seed}: {}", mended.summary());
    }
    let [answered, lessened] = doubts;
    assert!(misread >= 30 && answered >= 30 && 10 * lessened >= 9 * answered, "{misread} {doubts:?}");
}

#[test]
fn a_figure_is_traced_from_nothing_and_snapped_as_if_it_had_been_read() {
    for (figure, tilt, inks) in [
        (grid(3, 2), 0.0, &[BLACK, WHITE][..]),
        (grid(3, 3), 18.0, &[BLACK]),
        (triangles(3), 0.0, &[BLACK, WHITE]),
    ] {
        let truth = Truth::new(&figure, tilt);
        for &ink in inks {
            let page = truth.shown(Page::white(SIDE).lines(truth.flat.runs(), 3.0, ink));
            let blank = Answer::blank(page.picture(), &Question::default());
            assert_eq!(totals(&blank), [0; 3]);
            let (runs, rng) = (mapped(truth.flat.runs(), |p| truth.seen(p)), &mut SplitMix(1));
            let traced = runs.iter().fold(blank, |answer, run| answer.mended(roughly(run, rng)).unwrap());
            let traced = truth.mended(traced, rng, &mut [0; 2]);
            assert!(truth.is_listed_by(&traced), "{tilt} {ink:?}: {}", traced.summary());
        }
    }
}

#[test]
fn a_frame_on_the_edge_can_be_taken_in_and_keeps_the_users_sides() {
    let figure = [rectangle(8.0, 8.0, 424.0, 424.0), placed(&grid(2, 2), [100.0, 100.0], 120.0)];
    let answer = Page::white(440).lines(&figure.concat(), 3.0, BLACK).answer();
    let crossed = answer.mended(Edit::Add(segment(102.0, 99.0, 338.0, 341.0))).unwrap();
    let [frame] = crossed.concerns() else { panic!("{:?}", crossed.concerns()) };
    assert_eq!((frame.kind, frame.is_yes, frame.outline.len()), (DoubtKind::Frame, false, 4));
    let framed = crossed.mended(Edit::Flip(frame.number)).unwrap();
    assert_eq!((totals(&crossed), totals(&framed), framed.is_sure()), ([5, 9, 6], [6, 10, 6], true));
}

#[test]
fn a_doubt_about_a_square_marks_all_four_sides() {
    let with_width =
        |width: u32| Page::white(440).lines(&rectangle(60.0, 60.0, width.into(), 300.0), 3.0, BLACK).answer();
    let answer = (300..330).step_by(3).map(with_width).find(|answer| !answer.is_sure()).unwrap();
    let doubt = &answer.concerns()[0];
    assert_eq!(doubt.is_yes, totals(&answer)[0] == 1);
    let own = mapped(answer.figure().runs(), |p| answer.locate(p));
    assert!(doubt.outline.len() == 4 && own.iter().all(|side| is_on(side, &doubt.outline)));
}
