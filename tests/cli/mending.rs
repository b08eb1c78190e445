//! A reading is corrected side by side, and stays on its picture.

use gridcount::{DoubtKind, Edit, Error, Figure, MendError, Point, Question, Segment, Shape};
use image::{ImageFormat, Rgb, RgbImage};
use serde_json::json;

use crate::support::{CELL, Run, TYPED, TestDir, doubtful_png, grid, png, sample, saved};

fn side(x1: f64, y1: f64, x2: f64, y2: f64) -> Edit {
    Edit::Add(Segment::new(Point::new(x1, y1), Point::new(x2, y2)))
}

#[test]
fn sides_are_dropped_and_added_by_rough_places() {
    let dir = TestDir::new().with("a.png", png(3, 3)).with("one.png", png(1, 1)).with("a.txt", TYPED);
    for (arguments, counts) in [
        ("a.png --drop 123,148", [10, 24, 0]),
        ("a.png --drop 123,148 --add 124,115,117,186", [14, 36, 0]),
        ("a.png --add 63,56,236,244", [14, 36, 12]),
        // Both sides of an outer corner, which then has to be found again.
        ("a.png --drop 90,60 --drop 60,90 --add 64,57,118,62 --add 57,64,61,122", [14, 36, 0]),
        // From the middle of a side to the middle of another.
        ("one.png --add 91,61,89,119 --add 59,89,121,91", [5, 9, 0]),
        // From beyond one corner to beyond another, a little askew.
        ("a.png --add 30,32,272,269", [14, 36, 12]),
        // The first drop leaves no corner between the top sides, and the second still takes only one.
        ("a.png --drop 120,90 --drop 90,60 --add 120,60,120,120", [11, 27, 0]),
        ("a.txt --drop 1,0.5 --add 0,2,2,0", [3, 5, 5]),
        ("one.png --drop 90,60 --drop 90,120 --drop 60,90 --drop 120,90 --gif --sheet", [0, 0, 0]),
    ] {
        let line = dir.run(&format!("{arguments} --json")).json();
        assert_eq!(
            json!(Vec::from_iter(line["counts"].as_object().unwrap().values())),
            json!(counts),
            "{arguments}"
        );
    }
}

#[test]
fn a_doubt_says_how_to_flip_it_and_then_gives_its_other_counts() {
    let dir = TestDir::new().with("a.png", doubtful_png());
    let first = dir.run("a.png --json").json();
    assert!(first["doubts"][0].as_str().unwrap().ends_with("(--flip 1)"), "{first}");
    let flipped = dir.run("a.png --json --flip 1").json();
    assert_eq!(
        [&flipped["counts"], &flipped["status"]],
        [&first["doubt_details"][0]["otherwise"], &json!("sure")]
    );
    for edit in ["--drop 120,150", "--add 120,120,120,180"] {
        assert_eq!(dir.run(&format!("a.png --json {edit}")).json()["status"], "sure", "{edit}");
    }
    for (arguments, words) in [
        ("--flip 9", "--flip: there is no doubt 9"),
        ("--add 60,60,61,61", "at one corner"),
        ("--drop 900,900", "no side there"),
        ("--drop 90,120 --drop 90,120", "no side there"),
        ("--drop 1", "two numbers"),
        ("--flip 0:1", "from 1"),
        ("--flip 2:1", "there is no figure 2"),
    ] {
        let run = dir.run(&format!("a.png {arguments}"));
        assert!(run.code == 2 && run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn a_doubt_has_a_kind_and_a_question_and_becomes_a_note_once_checked() {
    let dir = TestDir::new().with("a.png", doubtful_png());
    let first = dir.run("a.png --json").json();
    let doubt = &first["doubt_details"][0];
    assert_eq!([&doubt["kind"], &doubt["question"]], ["faint_line", "Is there a line here?"]);
    assert_eq!(
        [&doubt["is_yes"], &doubt["outline"]],
        [&json!(first["counts"]["squares"] == 14), &json!([doubt["place"]])]
    );
    let checked = dir.run("a.png --json --checked").json();
    assert_eq!(
        [&checked["status"], &checked["doubts"], &checked["note_kinds"]],
        [&json!("sure"), &json!([]), &json!(["checked"])]
    );
    assert!(
        checked["counts"] == first["counts"] && checked["notes"][0].as_str().unwrap().contains("faint line")
    );
    // Looking at the picture does not finish a count.
    let dir = dir.with(
        "fine.json",
        json!({"segments": Vec::from_iter((0..120).map(|k| [0, k * k, 10_000, 14_400 - k * 120]))})
            .to_string(),
    );
    let line = dir.run("fine.json --json --no-image --checked --shapes quadrilaterals --effort 1").json();
    assert_eq!([&line["status"], &line["doubt_details"][0]["kind"]], ["unsure", "cut_short"]);
}

#[test]
fn any_figure_of_a_page_is_mended_and_its_key_and_report_follow() {
    let mut page = RgbImage::from_pixel(12 * CELL, 5 * CELL, Rgb([255; 3]));
    image::imageops::replace(&mut page, &grid(2, 2), 0, 0);
    image::imageops::replace(
        &mut page,
        &image::load_from_memory(&doubtful_png()).unwrap().into_rgb8(),
        360,
        0,
    );
    let dir = TestDir::new().with("a.png", saved(&page, ImageFormat::Png));
    let squares =
        |run: &Run| Vec::from_iter(run.lines().iter().map(|line| line["counts"]["squares"].clone()));
    dir.run("a.png --each -o plain");
    let run =
        dir.run("a.png --json --drop 1:120,90 --add 2:480,120,480,180 --checked --report all.html -o mended");
    assert_eq!(
        (squares(&run), run.column("status")),
        (vec![json!(3), json!(14)], vec!["sure".to_owned(); 2])
    );
    assert_ne!(dir.picture("plain/a.key.png"), dir.picture("mended/a.key.png"));
    assert!(String::from_utf8(dir.read("all.html")).unwrap().contains("3 squares"));
    for (arguments, words) in [
        ("--each --drop 120,90", "say which"),
        ("--drop 3:120,90", "no figure 3"),
        ("--flip 1:7", "no doubt 7"),
    ] {
        let run = dir.run(&format!("a.png --no-image {arguments}"));
        assert!(run.code == 2 && run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn doubts_keep_their_numbers_and_follow_each_other() {
    let with_gaps = |gap: u32| {
        let (mut picture, eraser) = (grid(4, 4), RgbImage::from_pixel(3, gap, Rgb([255; 3])));
        for (x, y) in [(2, 5), (4, 7)] {
            image::imageops::replace(
                &mut picture,
                &eraser,
                (x * CELL - 1).into(),
                ((y * CELL - gap) / 2).into(),
            );
        }
        gridcount::answer(&saved(&picture, ImageFormat::Png), &Question::default()).unwrap()
    };
    let is_of_one_side = |concern: &gridcount::Concern| concern.kind == DoubtKind::FaintLine;
    let answer = (1..CELL)
        .map(with_gaps)
        .find(|a| a.concerns().iter().filter(|c| is_of_one_side(c)).count() == 2)
        .unwrap();
    let rectangles = |counts: &gridcount::Counts| counts.total(Shape::Rectangle);
    let once = answer.mended(Edit::Flip(1)).unwrap();
    let second = once.concerns().iter().find(|concern| concern.number == 2).unwrap();
    let twice = once.mended(Edit::Flip(2)).unwrap();
    assert_eq!(rectangles(twice.counts()), rectangles(second.otherwise.as_ref().unwrap()));
    assert_eq!(
        twice.summary(),
        answer.mended(Edit::Flip(2)).unwrap().mended(Edit::Flip(1)).unwrap().summary()
    );
    assert_eq!(answer.figure().sides().len().abs_diff(twice.figure().sides().len()) % 2, 0);
    assert_eq!(once.mended(Edit::Flip(1)).unwrap_err(), MendError::NoSuchDoubt(1));
    assert!(once.mended(Edit::Keep(2)).unwrap().concerns().iter().all(|concern| concern.number != 2));
}

#[test]
fn every_side_of_a_photo_can_be_dropped_and_drawn_again() {
    let answer = gridcount::answer(&sample("photo.jpg"), &Question::default()).unwrap();
    for Segment { from, to } in answer.figure().sides() {
        let (from, to) = (answer.locate(from), answer.locate(to));
        let dropped = answer.mended(Edit::Drop((from + to) / 2.0)).unwrap();
        assert!(dropped.counts().total(Shape::Rectangle) < Some(118));
        let redrawn = dropped.mended(side(from.x + 3.0, from.y - 3.0, to.x - 3.0, to.y + 2.0)).unwrap();
        assert_eq!(redrawn.summary(), answer.summary());
    }
}

#[test]
fn a_figure_can_be_drawn_from_nothing_and_offers_its_gaps() {
    let blank = gridcount::Answer::from_figure(Figure::new(&[], &[], &[]).unwrap(), &Question::default());
    let edits = [
        side(0.0, 0.0, 2.0, 0.0),
        side(0.0, 1.0, 2.0, 1.0),
        side(0.0, 0.0, 0.0, 1.0),
        side(1.0, 0.0, 1.0, 1.0),
    ];
    let drawn = edits
        .into_iter()
        .chain([side(2.0, 0.0, 2.0, 1.0)])
        .fold(blank, |answer, edit| answer.mended(edit).unwrap());
    assert_eq!(
        serde_json::to_value(&drawn).unwrap()["counts"],
        json!({"squares": 2, "rectangles": 3, "triangles": 0})
    );
    let gapped = Figure::parse("+-+-+\n| | |\n+ +-+\n| | |\n+-+-+").unwrap();
    assert_eq!(gapped.gaps(), [Segment::new(Point::new(0.0, 1.0), Point::new(1.0, 1.0))]);
    assert_eq!(Figure::parse("  +-+\n  | |\n+-+-+\n| | |\n+-+-+").unwrap().gaps().len(), 2);
}

#[test]
fn mending_keeps_the_length_of_a_match_and_leaves_dots_as_dots() {
    let dir = TestDir::new()
        .with("ring.txt", "+-+-+\n|   |\n+   +\n|   |\n+-+-+")
        .with("dots.png", sample("dots.png"));
    let line = dir.run("matches ring.txt --drop 1,0 --add 2 --squares 1 --json").json();
    assert_eq!([&line["matches"], &line["solution_count"]], [6, 1]);
    assert!(dir.run("dots.png --add 80,80,190,80").err.contains("dots alone"));
}

#[test]
fn cancelled_work_gives_no_count() {
    let question = Question::default();
    question.reading.cancel.clone().cancel();
    assert_eq!(gridcount::answer(&png(2, 2), &question).unwrap_err(), Error::Cancelled);
    assert_eq!(
        gridcount::answer(TYPED.as_bytes(), &question).unwrap().counts().total(Shape::Rectangle),
        None
    );
}

#[test]
fn a_route_must_end_near_a_corner() {
    let dir = TestDir::new().with("a.png", png(2, 2));
    assert_eq!(dir.run("a.png --json --no-image --paths 55,65,184,184").json()["counts"]["paths"], 6);
    for ends in ["60,60,900,900", "90,90,180,180"] {
        let run = dir.run(&format!("a.png --paths {ends}"));
        assert!(run.code == 2 && run.err.contains("there is no corner near"), "{}", run.err);
    }
}

#[test]
fn a_usage_error_spells_out_control_characters() {
    for flags in ["--label \x07\x1b[2J=1,2", "--\x07x", "--shapes \x07", "--ask \x07\x1b[2J"] {
        let run = TestDir::new().run(&format!("a.png {flags}"));
        assert!(run.code == 2 && !run.err.contains(['\x07', '\x1b']), "{:?}", run.err);
    }
}
