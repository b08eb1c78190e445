//! Corrections that last, and the key that a teacher hands out.

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

use crate::support::{CELL, TYPED, TestDir, blank_png, doubtful_png, grid, png, saved};

/// Three grids in a row, of 5, 14 and 8 squares.
fn sheet() -> Vec<u8> {
    let mut page = RgbImage::from_pixel(17 * CELL, 5 * CELL, Rgb([255; 3]));
    for (left, figure) in [(0, grid(2, 2)), (5 * CELL, grid(3, 3)), (11 * CELL, grid(3, 2))] {
        image::imageops::replace(&mut page, &figure, left.into(), 0);
    }
    saved(&page, ImageFormat::Png)
}

fn squares(dir: &TestDir, arguments: &str) -> Vec<Value> {
    let run = dir.run(&format!("{arguments} --json --no-image"));
    run.lines().iter().map(|line| line["counts"]["squares"].clone()).collect()
}

fn text(dir: &TestDir, name: &str) -> String {
    String::from_utf8(dir.read(name)).unwrap()
}

#[test]
fn a_folder_is_corrected_once_and_run_again() {
    let dir = TestDir::new().with("in/a.png", png(2, 2)).with("in/b.png", png(3, 3));
    assert_eq!(squares(&dir, "in/a.png --drop 120,90"), [3]);
    assert_eq!(dir.list("in"), ["a.png", "b.png"]);
    // The same command again drops no second side.
    for _ in 0..2 {
        assert_eq!(squares(&dir, "in/a.png --drop 120,90 --save-corrections"), [3]);
    }
    assert_eq!(squares(&dir, "in"), [3, 14]);
    assert!(dir.run("in --no-image").out.contains("with your saved corrections"));
    assert_eq!(squares(&dir, "in --no-corrections"), [5, 14]);
    assert_eq!(squares(&dir, "in/a.png --drop 90,180 --save-corrections"), [1]);
    assert_eq!(squares(&dir, "in"), [1, 14]);
    assert_eq!(squares(&dir, "in/a.png --add 60,180,120,180"), [3]);
}

#[test]
fn a_typed_figure_keeps_its_corrections_until_it_is_typed_again() {
    let dir = TestDir::new().with("a.txt", TYPED);
    dir.run("a.txt --drop 1,0.5 --save-corrections");
    assert_eq!(squares(&dir, "a.txt"), [3]);
    let run = dir.with("a.txt", "+-+\n| |\n+-+").run("a.txt --json");
    assert!(run.json()["counts"]["squares"] == 1 && run.err.contains("were not applied"), "{}", run.err);
}

#[test]
fn doubts_that_are_still_open_are_saved_and_can_be_answered_later() {
    let dir = TestDir::new().with("a.png", doubtful_png());
    let first = dir.run("a.png --json --no-image --add 60,60,120,120 --save-corrections").json();
    let again = dir.run("a.png --json").json();
    assert_eq!((&again["status"], &again["doubts"]), (&json!("unsure"), &first["doubts"]));
    let doubt = &again["doubt_details"][0];
    let flipped = dir.run(&format!("a.png --json --flip {} --save-corrections", doubt["number"])).json();
    assert_eq!((&flipped["status"], &flipped["counts"]), (&json!("sure"), &doubt["otherwise"]));
    let lines = dir.run("a.png --json --shapes lines").json();
    assert_eq!(lines["doubt_details"][0]["kind"], "loose_ends");
}

#[test]
fn a_correction_to_a_file_that_has_changed_is_in_doubt_or_is_reported() {
    let dir = TestDir::new().with("a.png", png(2, 2));
    dir.run("a.png --drop 120,90 --save-corrections");
    let before = dir.read("a.png.corrections.json");
    let dir = dir.with("a.png", saved(&grid(2, 2), ImageFormat::Jpeg));
    let resaved = dir.run("a.png --json").json();
    assert_eq!(
        (&resaved["counts"]["squares"], &resaved["doubt_details"][0]["kind"]),
        (&json!(3), &json!("file_changed"))
    );
    let dir = dir.with("a.png", png(3, 3));
    let other = dir.run("a.png --json --save-corrections");
    assert_eq!(
        (&other.json()["counts"]["squares"], &other.json()["note_kinds"]),
        (&json!(14), &json!(["corrections"]))
    );
    assert!(other.err.contains("the file has changed") && dir.read("a.png.corrections.json") == before);
}

#[test]
fn corrections_that_cannot_be_read_stop_their_input_and_are_kept() {
    for (file, words) in
        [("{", "not a corrections file"), (r#"{"corrections_version": 2}"#, "newer gridcount")]
    {
        let dir = TestDir::new().with("a.png", png(2, 2)).with("a.png.corrections.json", file);
        let run = dir.run("a.png --drop 120,90 --save-corrections");
        assert!(run.code == 2 && run.err.contains(words), "{}", run.err);
        assert_eq!(text(&dir, "a.png.corrections.json"), file);
    }
}

#[test]
fn version_1_gives_its_figures_whatever_the_reader_finds() {
    let fixture = include_str!("fixtures/version-1.corrections.json");
    let as_windows_saves = format!("\u{feff}{}", fixture.replace('\n', "\r\n"));
    for file in [fixture, &as_windows_saves] {
        let dir = TestDir::new().with("a.png", sheet()).with("a.png.corrections.json", file);
        let lines = dir.run("a.png --each --json --checked --report key.html").lines();
        assert_eq!(lines[0]["skipped"], true);
        assert_eq!((&lines[1]["counts"]["squares"], &lines[1]["label"]), (&json!(10), &json!("7b")));
        assert_eq!(
            (&lines[2]["lead"][0], &lines[2]["own_answer"]),
            (&json!("rectangles"), &json!("about 20"))
        );
        assert!(text(&dir, "key.html").contains("Class 4"));
    }
}

#[test]
fn a_key_leaves_out_numbers_asks_and_answers_as_it_is_told() {
    let dir = TestDir::new().with("a.png", sheet());
    let run = dir.run(
        "a.png --json --skip 1 --question 2:rectangles --answer 3:<nine>九 --number 3:12 --report key.html",
    );
    assert_eq!(run.lines()[1]["lead"], json!(["rectangles"]));
    let key = text(&dir, "key.html");
    assert_eq!(key.matches("<article").count(), 2);
    for words in ["page 1, figure 1<", "page 1, question 12<", "&#60;nine&#62;", "entered by hand"] {
        assert!(key.contains(words), "{words}");
    }
    dir.run("a.png --each -o plain");
    assert_ne!(dir.picture("plain/a.key.png"), dir.picture("a.key.png"));
    dir.run("a.png --skip 1,2 --save-corrections --no-image");
    let lines = dir.run("a.png --json --no-image --unskip 2").lines();
    assert_eq!((&lines[0]["skipped"], &lines[1]["skipped"]), (&json!(true), &Value::Null));
}

#[test]
fn figures_take_the_numbers_that_their_page_prints() {
    let figure = |x: u32, y: u32| {
        format!("<path d='M{x} {y}h80v80h-80zm40 0v80m-40-40h80' fill='none' stroke='black'/>")
    };
    let words = |x: u32, y: u32, text: &str| format!("<text x='{x}' y='{y}' font-size='11'>{text}</text>");
    let parts = [
        figure(260, 20),
        words(20, 150, "11. How many squares?") + &figure(40, 170),
        words(320, 150, "12) 2.5 points") + &figure(340, 170),
        words(20, 310, "Question 13") + &figure(40, 330) + &figure(170, 330),
    ];
    let svg =
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='600' height='450'>{}</svg>", parts.concat());
    let lines = TestDir::new().with("a.svg", svg).run("a.svg --each --json --no-image").lines();
    let mut labels: Vec<_> = lines.iter().map(|line| line["label"].as_str().unwrap_or_default()).collect();
    labels.sort_unstable();
    assert_eq!(labels, ["", "11", "12", "13a", "13b"]);
}

#[test]
fn a_flip_that_is_printed_after_other_corrections_works_wherever_it_is_put() {
    let dir = TestDir::new().with("a.png", doubtful_png());
    let edits = "--drop 180,90 --add 180,60,180,120 --add 60,60,240,240";
    let printed = dir.run(&format!("a.png --json --no-image {edits}")).json();
    let doubts = printed["doubt_details"].as_array().unwrap();
    assert!(!doubts.is_empty());
    for doubt in doubts.iter().filter(|doubt| !doubt["otherwise"].is_null()) {
        let flip = format!("--flip {}", doubt["number"]);
        for options in [format!("{edits} {flip}"), format!("{flip} {edits}")] {
            let run = dir.run(&format!("a.png --json --no-image {options}"));
            assert_eq!(run.json()["counts"], doubt["otherwise"], "{options}: {}", run.err);
        }
    }
}

#[test]
fn a_new_line_takes_no_shape_away() {
    // The cells are uneven, by a little less than would make them oblongs.
    let line = |at: u32, lines: [u32; 4]| lines.iter().any(|&line| at.abs_diff(line) < 2);
    for shift in 0..8 {
        let (across, down) = ([50, 250 - shift, 450 + shift, 650], [50, 250, 450 + shift, 650 + shift]);
        let is_within = |x, y| (48..=652).contains(&x) && (48..=652 + shift).contains(&y);
        let ink =
            |x, y| Rgb([if is_within(x, y) && (line(x, across) || line(y, down)) { 0 } else { 255 }; 3]);
        let dir = TestDir::new().with("a.png", saved(&RgbImage::from_fn(720, 720, ink), ImageFormat::Png));
        assert_eq!(
            squares(&dir, &format!("a.png --add 50,50,{},250", across[1])),
            squares(&dir, "a.png"),
            "{shift}"
        );
    }
}

#[test]
fn dots_and_lines_are_drawn_where_none_were_found() {
    let dir = TestDir::new().with("a.png", blank_png());
    assert_eq!(squares(&dir, "a.png --dot 50,40 --dot 110,42 --dot 52,104 --dot 106,98"), [1]);
    let sides = "--add 50,40,120,41 --add 121,40,120,110 --add 119,111,50,110 --add 51,109,49,40";
    assert_eq!(squares(&dir, &format!("a.png {sides}")), [1]);
    let lined = TestDir::new().with("a.png", png(2, 2)).run("a.png --dot 90,90");
    assert!(lined.code == 2 && lined.err.contains("takes no dots"), "{}", lined.err);
}

#[test]
fn a_board_with_glare_is_asked_about_as_a_whole_until_that_is_answered() {
    let glare = |side: u32, level: u8| {
        let mut board = grid(8, 8);
        // One side is all but gone, and the corner beside it is gone.
        for (x, y, pixel) in board.enumerate_pixels_mut() {
            let floor = if x < 2 * CELL - 2 && y < 2 * CELL - 2 {
                255
            } else if x.abs_diff(side) < 3 && (302..358).contains(&y) {
                level
            } else {
                0
            };
            pixel.0 = pixel.0.map(|own| own.max(floor));
        }
        gridcount::answer(&saved(&board, ImageFormat::Png), &Default::default()).unwrap()
    };
    let mut answer =
        (200..255).step_by(4).map(|level| glare(300, level)).find(|answer| !answer.is_sure()).unwrap();
    let is_whole = |concern: &gridcount::Concern| concern.kind == gridcount::DoubtKind::FullGrid;
    while let Some(other) = answer.concerns().iter().find(|concern| !is_whole(concern)) {
        answer = answer.mended(gridcount::Edit::Keep(other.number)).unwrap();
    }
    let number = answer.concerns()[0].number;
    let [whole, kept] = [gridcount::Edit::Flip(number), gridcount::Edit::Keep(number)]
        .map(|edit| answer.mended(edit).unwrap());
    assert!(whole.is_sure() && whole.summary().starts_with("204 squares"), "{}", whole.summary());
    assert!(kept.is_sure() && kept.summary() == answer.summary());
}

#[test]
fn a_dim_photo_is_brightened_in_the_key() {
    let mut dim = grid(3, 3);
    dim.pixels_mut().for_each(|pixel| pixel.0 = pixel.0.map(|level| 15 + level / 4));
    let dir = TestDir::new().with("a.png", saved(&dim, ImageFormat::Png));
    dir.run("a.png --each --report key.html");
    let key = text(&dir, "key.html");
    let data = key.split("image/jpeg;base64,").nth(1).unwrap().split('"').next().unwrap();
    let card = base64::Engine::decode(&base64::engine::general_purpose::STANDARD, data).unwrap();
    for picture in [card, dir.read("a.key.png")] {
        let levels = image::load_from_memory(&picture).unwrap().into_luma8().into_raw();
        assert!(levels.iter().filter(|&&level| level > 220).count() > levels.len() * 3 / 4);
    }
}
