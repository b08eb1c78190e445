//! A file is replaced only if gridcount made it from the same input, by the same subcommand.

use std::fs;

use crate::support::{Run, TestDir, grid_file, png, sample};

fn answer(dir: &TestDir, arguments: &str) -> String {
    dir.run(&format!("{arguments} --json")).column("answer").remove(0)
}

#[test]
fn a_saved_figure_counts_the_same_and_its_corrections_are_kept() {
    let dir = TestDir::new().with("a.png", png(4, 3));
    let read = dir.run("a.png --json --save-figure").json();
    assert_eq!(dir.run("a.figure.json --json").json()["counts"], read["counts"]);

    let edited = String::from_utf8(dir.read("a.figure.json")).unwrap().replacen("[0, 0,", "[1, 0,", 1);
    for (file, dir) in [(edited, dir), (grid_file(7), TestDir::new().with("a.png", png(4, 3)))] {
        let dir = dir.with("a.figure.json", &file);
        for _ in 0..2 {
            let again = dir.run("a.png --json --save-figure");
            assert_eq!(again.json()["figure"], "a.figure-2.json");
            assert!(again.code == 0 && again.err.contains("a.figure.json is yours"), "{}", again.err);
        }
        assert_eq!(dir.read("a.figure.json"), file.as_bytes());
    }
}

#[test]
fn the_users_own_pictures_are_not_overwritten() {
    let dir = TestDir::new().with("a.png", png(2, 2));
    dir.run("a.png --no-image --debug .");
    let stage = dir.list("").remove(0);
    let dir = dir.with("a.answer.png", png(3, 3)).with(&stage, png(3, 3));
    assert_eq!(answer(&dir, "a.png --debug ."), "a.answer-2.png");
    assert!(dir.read("a.answer.png") == png(3, 3) && dir.read(&stage) == png(3, 3));
}

#[test]
fn an_earlier_answer_stays_while_it_is_an_input_or_read_only() {
    let dir = TestDir::new().with("a.png", png(2, 2));
    dir.run("a.png --shapes squares");
    let earlier = dir.read("a.answer.png");
    assert_eq!(answer(&dir, "a.png ./a.answer.png"), "a.answer-2.png");
    let mut permissions = fs::metadata(dir.path("a.answer.png")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(dir.path("a.answer.png"), permissions).unwrap();
    assert_eq!(answer(&dir, "a.png"), "a.answer-2.png");
    assert!(dir.read("a.answer.png") == earlier);
}

#[test]
fn other_inputs_of_one_name_and_other_commands_keep_their_answers() {
    let dir = TestDir::new().with("x/a.png", png(2, 2)).with("y/a.png", png(2, 1));
    let dir = dir.with("m.jpg", sample("birthday-square.jpg"));
    for _ in 0..2 {
        let answers =
            ["x/a.png -o out", "y/a.png -o out", "magic m.jpg", "m.jpg"].map(|run| answer(&dir, run));
        assert_eq!(answers, ["out/a.answer.png", "out/a.answer-2.png", "m.answer.png", "m.answer-2.png"]);
    }
}

#[test]
fn an_input_that_was_edited_or_moved_replaces_its_own_files() {
    let run = |dir: &TestDir, folder| dir.run(&format!("{folder}/a.png -o out --gif --save-figure")).err;
    let dir = TestDir::new().with("x/a.png", png(2, 2));
    run(&dir, "x");
    let dir = dir.with("x/a.png", png(3, 2));
    assert_eq!(run(&dir, "x"), "");
    fs::rename(dir.path("x"), dir.path("y")).unwrap();
    assert_eq!(run(&dir, "y"), "");
    assert_eq!(dir.list("out"), ["a.answer.gif", "a.answer.png", "a.figure.json"]);
}

#[test]
fn an_answer_without_a_stamp_stays() {
    // The web page saves such files.
    let unstamped = gridcount::answer(&png(1, 1), &Default::default()).unwrap();
    let dir = TestDir::new().with("a.png", png(2, 2)).with("a.answer.png", unstamped.overlay());
    let dir = dir.with("a.answer.gif", unstamped.gif());
    let line = dir.run("a.png --gif --json").json();
    assert_eq!([&line["answer"], &line["gif"]], ["a.answer-2.png", "a.answer-2.gif"]);
    assert!(dir.read("a.answer.png") == unstamped.overlay() && dir.read("a.answer.gif") == unstamped.gif());
}

#[test]
fn each_picture_on_standard_input_keeps_its_own_files() {
    let dir = TestDir::new();
    let figures = [2, 3, 2].map(|side| {
        let line = Run::of(dir.command("- --json --save-figure"), &png(side, 2)).json();
        format!("{} {}", line["answer"], line["figure"]).replace('"', "")
    });
    let first = "stdin.answer.png stdin.figure.json";
    assert_eq!(figures, [first, "stdin.answer-2.png stdin.figure-2.json", first]);
}

#[test]
fn a_mended_figure_is_never_replaced() {
    let dir = TestDir::new().with("a.png", png(2, 2));
    let figure = |edit| dir.run(&format!("a.png --json --save-figure {edit}")).column("figure").remove(0);
    let names = ["", "--drop 120,90", "--drop 120,90", "", "--drop 90,120", ""].map(figure);
    assert_eq!(names, ["", "", "", "-2", "-2", "-3"].map(|number| format!("a.figure{number}.json")));
    assert_eq!(dir.run("a.figure.json --json").json()["counts"]["squares"], 3);
}

#[test]
fn a_dash_names_no_folder_and_an_address_no_file() {
    let dir = TestDir::new().with("a.png", png(2, 2));
    for arguments in
        ["a.png -o -", "a.png --debug -", "make -o -", "magic a.png -o -", "matches a.png --fewest -o -"]
    {
        let run = dir.run(arguments);
        assert!(run.code == 2 && run.err.contains("cannot go to standard output"), "{}", run.err);
    }
    assert!(dir.run("https://example.com/a.png").err.contains("| gridcount -"));
    assert_eq!(dir.list(""), ["a.png"]);
}

#[test]
fn a_report_replaces_only_an_earlier_report_on_its_inputs() {
    let dir = TestDir::new()
        .with("a.png", png(2, 2))
        .with("b.png", png(2, 1))
        .with("index.html", "<!doctype html>");
    for name in ["a.png", "index.html", "b.answer.png"] {
        let slip = dir.run(&format!("--report {name} b.png"));
        assert!(slip.code == 2 && slip.err.contains(&format!("would replace {name}")), "{}", slip.err);
    }
    assert!(dir.read("a.png") == png(2, 2) && dir.read("index.html") == b"<!doctype html>");
    for inputs in ["b.png", "a.png b.png"] {
        assert!(!dir.run(&format!("{inputs} --no-image --report key.html")).err.contains("left as it is"));
    }
    assert!(dir.run("b.png --no-image --report key.html").err.contains("key-2.html was written"));
}

#[test]
fn corrected_answers_are_replaced_only_by_ones_with_the_same_corrections() {
    let dir = TestDir::new().with("a.png", png(2, 2));
    let run = |flags: &str| dir.run(&format!("a.png --sheet --gif --report key.html {flags}"));
    let contents = || ["a.answer.png", "a.sheet.png", "a.answer.gif", "key.html"].map(|name| dir.read(name));
    run("");
    assert!([(); 2].iter().all(|()| run("--drop 120,90").err.is_empty()));
    let corrected = contents();
    for flags in ["", "--drop 90,120"] {
        let again = run(flags);
        assert!(again.code == 0 && again.err.contains("key.html has other corrections"), "{}", again.err);
        assert!(contents() == corrected);
    }
    assert_eq!(dir.run(". --json --no-image").column("file"), ["./a.png"]);
}

#[test]
fn a_pages_key_and_a_match_answer_keep_their_corrections() {
    for (command, name) in [("a.png --each", "a.key.png"), ("matches a.png --fewest", "a.answer.png")] {
        let dir = TestDir::new().with("a.png", png(2, 2));
        dir.run(&format!("{command} --drop 120,90"));
        let corrected = dir.read(name);
        assert!(dir.run(command).err.contains("has other corrections") && dir.read(name) == corrected);
    }
}

#[test]
fn a_report_takes_no_name_that_promises_another_format() {
    let dir = TestDir::new().with("a.png", png(2, 2));
    let run = dir.run("a.png --report key.PDF");
    assert!(run.code == 2 && run.err.contains("key.html") && run.err.contains("print"), "{}", run.err);
    assert_eq!(dir.list(""), ["a.png"]);
}
