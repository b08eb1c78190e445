//! The three commands, run as a user would.

use std::fs;

use serde_json::{Value, json};

const BIRTHDAY_RULE: &str = "100*a3 + a4 + sum = 2007";

/// The exit status, standard output and standard error.
fn run(args: &[&str], input: &str) -> (i32, String, String) {
    let output = assert_cmd::Command::new(env!("CARGO_BIN_EXE_gridcount"))
        .args(args)
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run_json(args: &[&str], input: &str) -> (i32, Value) {
    let (status, line, _) = run(&[args, &["--json"]].concat(), input);
    (status, serde_json::from_str(&line).unwrap())
}

#[test]
fn the_birthday_square_from_text_and_from_a_photo() {
    let folder = tempfile::tempdir().unwrap();
    for sample in ["samples/birthday-square.txt", "samples/birthday-square.jpg"] {
        let (status, line) =
            run_json(&["magic", sample, "--where", BIRTHDAY_RULE, "-o", folder.path().to_str().unwrap()], "");
        assert_eq!(
            (status, &line["status"], &line["solution_count"]),
            (0, &json!("sure"), &json!(1)),
            "{line}"
        );
        assert_eq!(line["cells"][1], json!([39, null, 1, 6]));
        assert_eq!(line["solutions"][0]["cells"][0], json!([1, 3, 19, 42]));
        assert_eq!(line["solutions"][0]["sum"], 65);
    }
}

#[test]
fn the_answer_picture_reads_back_as_the_solution() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let (_, solved) =
        run_json(&["magic", "samples/birthday-square.jpg", "--where", BIRTHDAY_RULE, "-o", out], "");
    let (_, read) = run_json(&["numbers", solved["answer"].as_str().unwrap()], "");
    assert_eq!(read["cells"], solved["solutions"][0]["cells"]);
}

#[test]
fn magic_tells_none_from_endless() {
    let (status, line) = run_json(&["magic", "samples/birthday-square.txt"], "");
    assert_eq!((status, &line["outcome"], &line["solution_count"]), (0, &json!("endless"), &Value::Null));
    let (status, printed, _) = run(&["magic", "-", "--sum", "-3"], ". . .\n. 5 .\n. . .");
    assert_eq!(status, 1);
    assert!(printed.ends_with("no solution\nthese clues conflict: b2 = 5; sum = -3\n"), "{printed}");
}

#[test]
fn numbers_goes_on_past_a_bad_input() {
    let (status, printed, complaint) =
        run(&["numbers", "--json", "missing.png", "samples/birthday-square.jpg"], "");
    let statuses = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["status"].take());
    assert_eq!((status, Vec::from_iter(statuses)), (2, vec![json!("error"), json!("sure")]));
    assert!(complaint.contains("missing.png"));
}

#[test]
fn a_crop_that_misses_and_a_second_standard_input_are_errors_as_in_counting() {
    for command in ["numbers", "magic"] {
        let (status, line) = run_json(&[command, "samples/birthday-square.jpg", "--crop", "9999,0,9,9"], "");
        assert_eq!((status, &line["status"]), (2, &json!("error")), "{command}");
        assert!(line["error"].as_str().unwrap().contains("outside the picture"), "{line}");
    }
    let (status, printed, complaint) = run(&["numbers", "-", "-"], "");
    assert!(status == 2 && printed.is_empty() && complaint.contains("only once"), "{complaint}");
}

#[test]
fn solve_prints_a_row_for_each_solution() {
    let args = ["solve", "s, w, l in 10..99", "w <= l", "l = 2*s", "s*s = 38% * w*l"];
    assert_eq!(run(&args, "").1, "2 solutions\n   s   w   l\n  19  25  38\n  38  50  76\n");
    assert_eq!(
        run_json(&args, "").1["solutions"],
        json!([{"s": 19, "w": 25, "l": 38}, {"s": 38, "w": 50, "l": 76}])
    );
    assert_eq!(run(&["solve", "2*x = 1"], ""), (1, "no solution\n".into(), String::new()));
    assert_eq!(run_json(&["solve", "-x = 3"], "").1["solutions"], json!([{"x": -3}]));
}

#[test]
fn solve_says_when_it_was_cut_short() {
    let (_, line) = run_json(&["solve", "x, y in 1..1000000", "--effort", "1", "--limit", "2"], "");
    assert_eq!((&line["outcome"], &line["solution_count"]), (&json!("cut_short"), &Value::Null));
    assert_eq!(line["solutions"].as_array().unwrap().len(), 2);
}

#[test]
fn a_mistake_in_a_file_of_rules_is_pointed_at_and_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.txt");
    fs::write(&path, "\u{feff}# sides\r\nx in 1..9\r\n\r\nx = \u{1b}[2J\r\n").unwrap();
    let (status, _, complaint) = run(&["solve", "-f", path.to_str().unwrap()], "");
    assert_eq!(status, 2);
    assert!(
        complaint
            .ends_with("line 4, column 5: '\\u{1b}' has no meaning in a rule\n  x = \\u{1b}[2J\n      ^\n"),
        "{complaint}"
    );
}
