//! Bad files are named, and a write that fails leaves no trace.

use std::fs;

use image::ImageFormat;

use crate::support::{TYPED, TestDir, grid, png, saved};

#[test]
fn a_bad_file_gets_one_line_with_its_cause() {
    let (jpeg, png) = (saved(&grid(3, 3), ImageFormat::Jpeg), png(3, 3));
    let cases: [(&[u8], &str); 8] = [
        (b"", "empty"),
        (&jpeg[..jpeg.len() / 2], "truncated"),
        (&png[..png.len() / 2], "truncated"),
        (b"%PDF-1.7", "PDF"),
        (b"<svg><g></svg>", "damaged"),
        (b"\x7fELF\x02\x01\x01\0", "not a JPEG"),
        (b"Dear diary", "no figure in this text"),
        (b"{\"version\": 1,\n \"segments\": [[0, 0, 1,]]}", "line 2, column"),
    ];
    for (bytes, cause) in cases {
        let dir = TestDir::new().with("file.png", bytes);
        let run = dir.run("file.png --json");
        let error = run.column("error").remove(0);
        assert!(run.code == 2 && run.json()["status"] == "error" && error.contains(cause), "{error}");
        assert_eq!(run.err, format!("gridcount: file.png: {error}\n"));
        assert_eq!(dir.list(""), ["file.png"]);
    }
}

#[cfg(unix)]
#[test]
fn a_huge_file_is_refused_unread() {
    let dir = TestDir::new();
    // A sparse file takes no room.
    fs::File::create(dir.path("huge.png")).unwrap().set_len(5 << 30).unwrap();
    assert!(dir.run("huge.png").err.contains("the limit is 800 MB"));
}

#[test]
fn an_answer_that_cannot_be_written_is_an_error_that_keeps_its_counts() {
    let dir = TestDir::new().with("a.txt", TYPED).with("out", "a file").with("a.answer.png/keep", "");
    for arguments in ["a.txt --json --out out", "a.txt --json"] {
        let run = dir.run(arguments);
        assert_eq!((run.code, run.column("status")), (2, vec!["error".into()]));
        assert!(run.json()["counts"]["squares"] == 5 && run.err.contains("cannot write"), "{}", run.err);
    }
    assert_eq!(dir.list(""), ["a.answer.png/keep", "a.txt", "out"]);
}

/// A limit on the size of files stands in for a full disk: both fail a write midway.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_earlier_answer_whole() {
    let dir = TestDir::new().with("a.txt", TYPED);
    dir.run("a.txt");
    let earlier = dir.read("a.answer.png");
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(dir.path("")).args([
        "-c",
        r#"trap '' XFSZ; ulimit -f 2; exec "$0" a.txt"#,
        crate::support::PROGRAM,
    ]);
    let run = crate::support::Run::of(shell, b"");
    assert!(run.code == 2 && run.err.contains("cannot write a.answer.png"), "{}", run.err);
    assert!(dir.read("a.answer.png") == earlier);
    assert_eq!(dir.list(""), ["a.answer.png", "a.txt"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_only_whole_files() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let dir = TestDir::new().with("a.txt", TYPED);
    // Standard input stays open, so the run cannot end by itself.
    let mut command = dir.command("--json --out out");
    let mut child =
        command.args(["a.txt"; 60]).arg("-").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (_open_input, mut results) = (child.stdin.take(), BufReader::new(child.stdout.take().unwrap()));
    results.read_line(&mut String::new()).unwrap();
    // Not SIGINT, which a test run in the background inherits as ignored; both have one handler.
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    let whole = dir.read("out/a.answer.png");
    assert!(
        dir.list("out")
            .iter()
            .all(|name| name.ends_with(".answer.png") && dir.read(&format!("out/{name}")) == whole)
    );
}
