//! What is printed, and the exit status.

use image::ImageFormat;
use serde_json::json;

use crate::support::{CELL, Run, TYPED, TestDir, blank_png, doubtful_png, grid, grid_file, png, saved};

#[test]
fn a_picture_gets_its_line_of_json_and_an_answer_beside_it() {
    let dir = TestDir::new().with("photo.png", png(4, 3));
    let run = dir.run("photo.png --json");
    let line = run.json();
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    assert_eq!(line["counts"], json!({"squares": 20, "rectangles": 60, "triangles": 0}));
    assert_eq!([&line["file"], &line["status"], &line["answer"]], ["photo.png", "sure", "photo.answer.png"]);
    assert_eq!([&line["doubts"], &line["notes"]], [&json!([]); 2]);
    assert_eq!(line["sizes"]["squares"][1], json!({"size": "2×2", "count": 6, "tilted": false}));
    assert_eq!(dir.list(""), ["photo.answer.png", "photo.png"]);
}

#[test]
fn the_table_gives_totals_and_sizes() {
    let dir = TestDir::new().with("grid.txt", TYPED);
    let expected = "\
grid.txt: sure
  squares     5  4 of 1×1, 1 of 2×2
  rectangles  9  4 of 1×1, 4 of 1×2, 1 of 2×2
  triangles   0
";
    assert_eq!(dir.run("grid.txt --no-image").out, expected);
    assert_eq!(dir.list(""), ["grid.txt"]);
}

#[test]
fn digits_are_grouped_for_people_and_not_for_programs() {
    let dir = TestDir::new().with("a.json", grid_file(100));
    let printed = |more| dir.run(&format!("a.json --no-image --shapes squares {more}")).out;
    for (more, words) in [
        ("", "squares  338,350  10,000 of 1×1, 9801 of 2×2"),
        ("a.json", "\n338,350  sure"),
        ("--csv", "a.json,sure,338350,"),
    ] {
        assert!(printed(more).contains(words), "{}", printed(more));
    }
}

#[test]
fn the_worst_input_sets_the_exit_status_and_the_others_go_on() {
    let dir = TestDir::new().with("good.txt", TYPED).with("blank.png", blank_png());
    let blank = dir.run("blank.png good.txt --json");
    assert_eq!((blank.code, blank.column("status")), (1, vec!["no_figure".into(), "sure".into()]));
    assert!(blank.lines()[0]["notes"][0].as_str().unwrap().contains("--crop"));

    let missing = dir.run("gone.png blank.png good.txt --json");
    assert_eq!(missing.code, 2);
    assert_eq!(missing.column("status"), ["error", "no_figure", "sure"]);
    assert!(missing.err.starts_with("gridcount: gone.png: "), "{}", missing.err);
    assert!(missing.err.ends_with(" s: 1 sure, 1 no figure, 1 failed\n"), "{}", missing.err);
}

#[test]
fn bad_usage_is_named_and_does_no_work() {
    let dir = TestDir::new().with("a.txt", TYPED);
    for (arguments, words) in [
        ("", "Examples:"),
        ("a.txt --shapes stars", "hexagons"),
        ("a.txt --json --csv", "cannot be used with"),
        ("a.txt --crop 1,2,3", "four whole numbers"),
        ("a.txt --crop 1,2,0,4", "above 0"),
        ("a.txt --jobs 0", "--jobs"),
        ("a.txt --like gone.png", "--like gone.png"),
        ("a.txt --report -", "standard output"),
        ("- -", "only once"),
    ] {
        let run = dir.run(arguments);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(words), "{arguments}: {}", run.err);
    }
    assert_eq!(dir.list(""), ["a.txt"]);
}

#[test]
fn shapes_are_counted_as_listed() {
    let dir = TestDir::new().with("a.txt", TYPED);
    let counts =
        |shapes| dir.run(&format!("a.txt --json --no-image --shapes {shapes}")).json()["counts"].to_string();
    assert_eq!(counts("Rhombus,squares,rhombuses"), r#"{"rhombuses":5,"squares":5}"#);
    assert_eq!(counts("circles"), r#"{"circles":0}"#);
    assert_eq!(counts("all").matches(':').count(), gridcount::Shape::ALL.len());
}

#[test]
fn like_takes_a_figure_file_or_a_picture() {
    let domino = r#"{"version": 1, "segments": [[0,0,2,0], [2,0,2,1], [2,1,0,1], [0,1,0,0]]}"#;
    let dir =
        TestDir::new().with("grid.png", png(3, 2)).with("domino.json", domino).with("domino.png", png(2, 1));
    // Seven pairs of cells, with or without the line between them.
    for example in ["domino.json", "domino.png"] {
        let counts = &dir.run(&format!("grid.png --json --like {example}")).json()["counts"];
        assert_eq!([&counts["like"], &counts["squares"]], [7, 8], "{example}");
    }
}

#[test]
fn a_doubt_counts_only_if_it_could_change_what_was_asked() {
    let dir = TestDir::new().with("faint.png", doubtful_png());
    let run = dir.run("faint.png --json");
    let (line, doubt) = (run.json(), run.json()["doubts"][0].to_string());
    assert_eq!((run.code, &line["status"]), (0, &json!("unsure")));
    let mut both = [&line["counts"], &line["doubt_details"][0]["otherwise"]]
        .map(|counts| counts["squares"].as_u64().unwrap());
    let [counted, other] =
        if line["doubt_details"][0]["is_yes"] == true { ["Yes", "No"] } else { ["No", "Yes"] };
    assert!(
        doubt.contains(&format!(
            "Is there a line here? {counted}: {} squares. {other}: {} ",
            both[0], both[1]
        )),
        "{doubt}"
    );
    both.sort_unstable();
    assert_eq!(both, [10, 14]);
    assert_eq!(dir.run("faint.png --json --shapes triangles").json()["status"], "sure");
}

#[test]
fn other_figures_are_reported_and_crop_chooses_one() {
    let mut page = image::RgbImage::from_pixel(12 * CELL, 6 * CELL, image::Rgb([255; 3]));
    image::imageops::replace(&mut page, &grid(4, 4), 0, 0);
    image::imageops::replace(&mut page, &grid(2, 2), (8 * CELL).into(), 0);
    let dir = TestDir::new().with("page.png", saved(&page, ImageFormat::Png));

    let whole = dir.run("page.png --json").json();
    assert_eq!([&whole["counts"]["squares"], &whole["others"][0]["counts"]["squares"]], [30, 5]);
    assert!(whole["others"][0]["box"][0].as_u64().unwrap().abs_diff((9 * CELL).into()) <= 2);
    assert_eq!(dir.run("page.png --json --crop 480,0,9999,9999").json()["counts"]["squares"], 5);
    let outside = dir.run("page.png --crop 720,0,10,10");
    assert!(outside.code == 2 && outside.err.contains("720×360"), "{}", outside.err);
}

#[test]
fn standard_input_takes_pictures_and_text_in_any_encoding() {
    let utf16: Vec<u8> = format!("\u{feff}{TYPED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [png(2, 2), TYPED.into(), utf16, [b"Carr\xe9s\n", TYPED.as_bytes()].concat()] {
        let dir = TestDir::new();
        let line = Run::of(dir.command("- --json"), &bytes).json();
        assert_eq!([&line["file"], &line["answer"]], ["-", "stdin.answer.png"]);
        assert_eq!(line["counts"]["squares"], 5);
    }
}

#[test]
fn csv_has_a_heading_and_no_formulas() {
    let dir = TestDir::new().with("=1+1,x.txt", TYPED).with("empty.png", "");
    let expected = "\
file,status,squares,doubts,notes,answer,error,lead,lead_count
\"'=1+1,x.txt\",sure,5,,,\"'=1+1,x.answer.png\",,squares,5
empty.png,error,,,,,the file is empty,,
";
    assert_eq!(dir.run("=1+1,x.txt empty.png --csv --shapes squares").out, expected);
}

#[test]
fn colour_comes_when_forced_and_goes_with_no_color() {
    let dir = TestDir::new().with("a.txt", TYPED);
    let is_coloured = |variables: &[&str]| {
        let mut command = dir.command("a.txt --no-image");
        command.envs(variables.iter().map(|name| (name, "1")));
        Run::of(command, b"").out.contains('\x1b')
    };
    assert_eq!(
        [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(is_coloured),
        [false, true, false]
    );
}

#[test]
fn timings_and_stage_pictures_come_on_request() {
    let dir = TestDir::new().with("a.png", png(2, 2));
    let run = dir.run("a.png --json --timings --debug stages");
    let line = run.json();
    assert_eq!(
        Vec::from_iter(line["timings"].as_object().unwrap().keys()),
        ["decode", "read", "count", "answer"]
    );
    assert_eq!(run.err.matches(" ms\n").count(), 4);
    let stages = dir.list("stages");
    assert!(stages.len() >= 3 && stages[0].starts_with("a.01-"), "{stages:?}");
    assert_eq!(dir.run(". --json --no-image").column("file"), ["./a.png"]);
}

#[test]
fn an_animation_is_answered_at_the_frame_with_the_whole_figure() {
    let frame = |part: &image::RgbImage| {
        let mut canvas = image::RgbImage::from_pixel(5 * CELL, 5 * CELL, image::Rgb([255; 3]));
        image::imageops::replace(&mut canvas, part, 0, 0);
        image::Frame::new(image::DynamicImage::from(canvas).into_rgba8())
    };
    // The title card has the most ink, and no figure.
    let mut rng = fastrand::Rng::with_seed(1);
    let title = image::RgbImage::from_fn(5 * CELL, 5 * CELL, |_, _| image::Rgb([rng.u8(..4) * 80; 3]));
    let mut gif = Vec::new();
    let frames = [title, grid(1, 1), grid(3, 2), grid(3, 3)];
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames(frames.iter().map(frame)).unwrap();
    let line = TestDir::new().with("a.gif", gif).run("a.gif --json").json();
    assert_eq!(
        [&line["counts"]["squares"], &line["notes"][0]],
        [&json!(14), &json!("this is frame 4 of an animation of 4")]
    );
}

#[test]
fn completions_know_the_shapes() {
    assert!(TestDir::new().run("completions bash").out.contains("trapezoids"));
}

#[test]
fn routes_shading_and_cubes_are_asked_for_by_their_flags() {
    let dir = TestDir::new().with("grid.txt", TYPED).with("a.png", png(2, 2));
    let line = dir
        .run("grid.txt --json --sheet --gif --report a.html --list --paths 0,0,2,2 --shapes angles,cubes")
        .json();
    assert_eq!(
        [&line["counts"], &line["lead"]],
        [&json!({"angles": 16, "paths": 6, "cubes": null}), &json!(["paths"])]
    );
    assert!(
        line["doubts"][0].as_str().unwrap().contains("not a stack of equal cubes")
            && line["shapes"]["angles"][0]["name"] == "ABE"
    );
    assert!(dir.run("a.png --csv --sheet --gif --shapes regions --shaded").out.contains("a.png,sure,4,0,"));
    assert_eq!(dir.run("grid.txt --json --shaded").json()["shaded"], json!(null));
}
