//! Questions in words and by `--only`, and the headline where nothing is asked.

use serde_json::{Value, json};

use crate::support::{TestDir, grid_file, png, sample};

/// A space in an argument is written as `_`, since the dir splits at spaces. It parts words just as well.
fn asked(dir: &TestDir, input: &str, question: &str) -> Value {
    dir.run(&format!("{input} --json --no-image --ask {}", question.replace(' ', "_"))).json()
}

#[test]
fn a_condition_is_answered_under_asked_and_the_counts_stay_plain() {
    let dir = TestDir::new().with("a.png", png(4, 3));
    let line = asked(&dir, "a.png", "How many 2x2 squares?");
    assert_eq!([&line["status"], &line["counts"]["squares"]], [&json!("sure"), &json!(20)]);
    assert_eq!([&line["asked"]["understood"], &line["asked"]["answer"]], [&json!("2×2 squares"), &json!(6)]);
    let only = dir.run("a.png --json --no-image --shapes squares --only 2x2").json();
    assert_eq!([&only["asked"]["question"], &only["asked"]["answer"]], [&Value::Null, &json!(6)]);
    for (options, words) in
        [("--only 2x2", "needs a kind"), ("--shapes circles --only right", "does not apply")]
    {
        let run = dir.run(&format!("a.png {options}"));
        assert!(run.code == 2 && run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn unknown_words_are_named_and_get_no_answer_even_when_checked() {
    let dir = TestDir::new().with("a.json", grid_file(3));
    for input in ["a.json", "a.json --checked"] {
        let line = asked(&dir, input, "How many squares will the tenth figure have?");
        assert_eq!([&line["status"], &line["doubt_details"][0]["kind"]], ["unsure", "question"]);
        assert_eq!(
            [&line["asked"]["answer"], &line["asked"]["unknown_words"]],
            [&Value::Null, &json!(["will", "tenth"])]
        );
        assert_eq!(line["counts"]["squares"], 14);
    }
}

#[test]
fn a_question_that_names_nothing_is_bad_usage_with_a_line_of_json() {
    let run = TestDir::new().with("a.json", grid_file(3)).run("a.json --json --ask pentagons?");
    assert_eq!(
        (run.code, &run.json()["status"], &run.json()["asked"]["answer"]),
        (2, &json!("error"), &Value::Null)
    );
}

#[test]
fn a_question_in_any_script_can_be_drawn_in_every_kind_of_answer() {
    let dir = TestDir::new().with("a.png", png(3, 2));
    for question in [
        "Сколько_квадратов_2х2?",
        "赤い三角形はいくつ🙂",
        "<b>perimeter</b>",
        "Find_the_area",
        "right_angles",
    ] {
        let run = dir.run(&format!("a.png --each --sheet --gif --report key.html --ask {question}"));
        assert_eq!(run.code, 0, "{question}: {}", run.err);
        let report = String::from_utf8(dir.read("key.html")).unwrap();
        assert!(report.contains("class=\"question\"") && !report.contains("<b>perimeter"), "{question}");
    }
}

#[test]
fn matchstick_and_magic_questions_go_to_their_solvers() {
    let dir = TestDir::new().with("a.json", grid_file(2)).with("b.txt", "8 . 6\n. 5 .\n. . 2\n");
    let direct = dir.run("matches a.json --remove 2 --squares 2 --json --no-image").json();
    let line = asked(&dir, "a.json", "Remove two matches to leave 2 squares");
    assert_eq!([&line["solutions"], &line["asked"]["answer"]], [&direct["solutions"], &json!(4)]);
    assert_eq!(asked(&dir, "b.txt", "Complete the magic square")["solutions"][0]["sum"], 15);
}

#[test]
fn the_headline_is_what_there_is_and_the_csv_and_the_table_keep_it() {
    let slanted = r#"{"segments": [[0,0,2,0], [1,2,3,2], [0,0,1,2], [1,0,2,2], [2,0,3,2]]}"#;
    let dir = TestDir::new()
        .with("a.json", slanted)
        .with("b.png", sample("mice.png"))
        .with("c.png", sample("cubes.png"));
    let csv = dir.run("a.json b.png c.png --csv --no-image").out;
    let endings: Vec<_> = csv.lines().map(|line| line.rsplit(',').take(2).collect::<Vec<_>>()).collect();
    assert_eq!(
        endings,
        [["lead_count", "lead"], ["3", "parallelograms"], ["17", "circles"], ["14", "cubes"]]
    );
    assert!(dir.run("a.json c.png --no-image").out.contains("c.png: 14 cubes"));
}

#[test]
fn numbers_with_gaps_get_a_hint_about_magic_and_a_bare_grid_none() {
    let dir = TestDir::new().with("a.jpg", sample("birthday-square.jpg")).with("b.png", png(4, 4));
    let hints = |name: &str| {
        dir.run(&format!("{name} --json --no-image")).json()["notes"].to_string().contains("gridcount magic")
    };
    assert!(hints("a.jpg") && !hints("b.png"));
}

#[test]
fn the_question_chooses_what_is_made_and_a_set_may_mix_shapes_or_grow_harder() {
    let made = |options: &str, key: &str| {
        TestDir::new().run(&format!("make --seed 1 -o quiz {options}")).column(key)
    };
    assert_eq!(made("--count 2 --question ¿Cuántos_triángulos_hay?", "shape"), ["triangles"; 2]);
    assert_eq!(
        made("--count 3 --squares 5..14 --triangles 5..14", "shape"),
        ["squares", "triangles", "squares"]
    );
    assert_eq!(made("--count 3 --squares 8..35 --graded", "kind"), ["matches", "grid", "offset"]);
}
