//! Folders, names and order.

use std::process::Stdio;

use image::ImageFormat;

use crate::support::{TYPED, TestDir, grid, png, saved};

#[test]
fn a_folder_is_walked_and_mirrored_without_its_clutter() {
    let dir = TestDir::new()
        .with("in/b.png", png(2, 2))
        .with("in/a/no-extension", png(2, 1))
        .with("in/broken.JPG", "not a picture")
        .with("in/.hidden.png", png(2, 2))
        .with("in/.cache/c.png", png(2, 2))
        .with("in/old.answer.png", png(2, 2))
        .with("in/notes.txt", "buy milk");
    let run = dir.run("in --json --out out");
    assert_eq!(run.column("file"), ["in/b.png", "in/broken.JPG", "in/a/no-extension"]);
    assert_eq!(run.column("status"), ["sure", "error", "sure"]);
    assert_eq!(dir.list("out"), ["a/no-extension.answer.png", "b.answer.png"]);
    assert!(run.err.ends_with("2 sure, 1 failed, 4 files skipped\n"), "{}", run.err);
}

#[test]
fn a_second_run_ignores_and_replaces_the_first_runs_answers() {
    let dir = TestDir::new().with("in/a.png", png(2, 2));
    let arguments = "in --json --sheet --gif --save-figure --report in/report.html";
    let (first, files) = (dir.run(arguments), dir.list(""));
    assert_eq!(files.len(), 6);
    assert_eq!((dir.run(arguments).out, dir.list("")), (first.out, files));
}

#[test]
fn a_folder_with_no_pictures_is_an_error() {
    let run = TestDir::new().with("in/notes.txt", "buy milk").run("in");
    assert!(run.code == 2 && run.err.contains("in: this folder holds no pictures"), "{}", run.err);
}

#[test]
fn namesakes_get_different_answers_even_in_separate_runs() {
    let dir = TestDir::new().with("a.png", png(2, 2)).with("a.jpg", saved(&grid(2, 1), ImageFormat::Jpeg));
    let dir = dir.with("a.jpg.png", png(2, 2)).with("b.png", png(2, 2)).with("b.txt", TYPED);
    let answers = ["a.png", "a.jpg", "a.jpg.png", "b.png", "b.txt"]
        .map(|name| dir.run(&format!("{name} --json")).column("answer").remove(0));
    assert_eq!(
        answers,
        ["a.png", "a.jpg", "a.jpg.png", "b", "b.txt"].map(|base| format!("{base}.answer.png"))
    );
}

#[test]
fn namesakes_from_different_folders_stay_apart() {
    let dir = TestDir::new().with("x/in/a.png", png(2, 2)).with("y/in/a.png", png(2, 1));
    dir.run("x/in/a.png y/in/a.png x/in y/in --out out");
    assert_eq!(dir.list("out"), ["a-2.answer.png", "a.answer.png", "in/a.answer.png", "in-2/a.answer.png"]);
}

#[test]
fn results_and_answers_are_the_same_for_any_number_of_threads() {
    // The slowest come first, so that later ones finish before them.
    let dir = (0..8)
        .fold(TestDir::new(), |dir, index| dir.with(format!("in/{index}.png"), png(9 - index, 9 - index)));
    let run = |jobs| {
        let run = dir.run(&format!("in --json --out out --jobs {jobs}"));
        (run.lines(), Vec::from_iter(run.column("answer").iter().map(|name| dir.read(name))))
    };
    let alone = run(1);
    assert!(
        alone.0.iter().map(|line| &line["counts"]["squares"]).eq([285, 204, 140, 91, 55, 30, 14, 5].iter())
    );
    assert!(run(5) == alone);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let dir = TestDir::new().with("a.txt", TYPED);
    let output = dir
        .command("--no-image")
        .args(["a.txt"; 500])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_round_in_circles() {
    let dir = TestDir::new().with("in/a.png", png(2, 2)).with("elsewhere/b.png", png(2, 2));
    for (target, link) in [
        ("../in", "elsewhere/back"),
        ("../elsewhere", "in/more"),
        (".", "in/loop"),
        ("self", "in/self"),
        ("gone", "in/dead.png"),
    ] {
        std::os::unix::fs::symlink(target, dir.path(link)).unwrap();
    }
    let mut files = dir.run("in --json --no-image").column("file");
    files.sort();
    assert_eq!(files, ["in/a.png", "in/dead.png", "in/more/b.png"]);
}

#[cfg(target_os = "linux")]
#[test]
fn strange_names_work_and_stay_text() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let hostile = "in/<img src=x>\x1b[2J\u{9b}\u{202e}\n.png";
    let dir = TestDir::new().with(hostile, png(2, 2)).with(OsStr::from_bytes(b"in/caf\xe9.png"), png(2, 2));
    let dir = dir.with("in/z\x1b[2J.png", "");
    for format in ["", "--csv", "--json"] {
        let run = dir.run(&format!("in --report report.html {format}"));
        assert!(!(run.out.clone() + &run.err).contains(['\x1b', '\u{9b}', '\u{202e}']), "{format}");
        assert_eq!(run.out.lines().count(), if format == "--json" { 3 } else { 4 }, "{format}");
    }
    assert_eq!(dir.run("in --json").column("file")[..2], [hostile, r"in/caf\xe9.png"]);
    assert!(dir.path(OsStr::from_bytes(b"in/caf\xe9.answer.png")).is_file());
    let report = String::from_utf8(dir.read("report.html")).unwrap();
    assert!(report.contains("&#60;img src=x&#62;") && !report.contains("<img src=x>"));
}

#[test]
fn a_folders_summary_says_which_files_were_skipped_and_why() {
    let dir = TestDir::new().with("in/a.png", png(2, 2)).with("in/b.pdf", "%PDF-1.7").with("in/c.DOCX", "PK");
    let run = (0..7).fold(dir, |dir, n| dir.with(format!("in/{n}.txt"), "milk")).run("in --no-image");
    for words in
        ["in/b.pdf (PDF; add --each", "in/c.DOCX (office document; save it as PDF", "in/4.txt and 2 more"]
    {
        assert!(run.err.contains(words), "{}", run.err);
    }
}
