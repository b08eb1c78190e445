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

#[test]
fn words_are_hinted_at_and_shown_in_digits() {
    let (status, printed, _) = run(&["solve", "SEND + MORE = MONEY"], "");
    assert!(status == 0 && printed.ends_with("add --words\n"), "{printed}");
    assert!(run(&["solve", "AB * C = DE", "C > 1"], "").2.contains("add --words"));
    let (_, printed, _) = run(&["solve", "--words", "SEND + MORE = MONEY"], "");
    assert!(printed.ends_with("9  5  6  7  1  0  8  2  9567 + 1085 = 10652\n"), "{printed}");
}

#[test]
fn a_goal_gives_its_value_and_has_its_mistakes_pointed_at() {
    let (_, line) = run_json(&["solve", "x in -3..7", "--minimize", "-x/2"], "");
    assert_eq!((&line["best"], &line["solutions"]), (&json!("-7/2"), &json!([{"x": 7}])));
    let (status, _, complaint) = run(&["solve", "x in 1..9", "--maximize", "x + y"], "");
    assert!(
        status == 2
            && complaint.ends_with("--maximize, column 5: unknown name y: use one of x\n  x + y\n      ^\n")
    );

    let primes = "prime(a1, a2, a3, b1, b2, b3, c1, c2, c3)";
    let (_, line) = run_json(
        &["magic", "-", "--distinct", "--where", primes, "--minimize", "sum"],
        ". . .\n. . .\n. . .",
    );
    assert_eq!((&line["best"], &line["solution_count"]), (&json!(177), &json!(8)));
}

#[test]
fn magic_gives_the_values_of_letters() {
    let square = "x x .\n. 5 y\n. 3 .";
    assert_eq!(
        run_json(&["magic", "-", "--letters"], square).1["solutions"][0]["letters"],
        json!({"x": 7, "y": 11})
    );
    assert!(run(&["magic", "-"], square).1.contains("--letters gives them one value"));
    assert!(run(&["magic", "samples/birthday-square.jpg", "--letters"], "").2.contains("needs a typed grid"));
}

#[test]
fn numbers_as_csv_can_be_read_again() {
    let (_, rows, _) = run(&["numbers", "samples/birthday-square.jpg", "--csv"], "");
    assert_eq!(rows, ",,19,\n39,,1,6\n5,2,,\n,,,2\n");
    assert_eq!(run(&["numbers", "-", "--csv"], &rows).1, rows);
    let (status, rows, _) = run(&["numbers", "-", "=missing", "--csv"], "-1 .\n2 3");
    assert_eq!((status, &*rows), (2, "'-,sure,1,-1,\n'-,sure,2,2,3\n'=missing,error\n"));
}
