//! `gridcount make`.

use std::collections::{BTreeSet, HashMap};

use gridcount::{Figure, Point, count_like};
use serde_json::Value;

use crate::support::TestDir;

fn figure(dir: &TestDir, line: &Value) -> Figure {
    Figure::parse(&String::from_utf8(dir.read(line["figure"].as_str().unwrap())).unwrap()).unwrap()
}

#[test]
fn every_kind_is_read_back_with_the_answer_that_was_asked_for() {
    let dir = TestDir::new();
    for (kind, shape, answer) in [
        ("grid", "squares", 17),
        ("grid", "rectangles", 45),
        ("grid", "triangles", 20),
        ("offset", "squares", 40),
        ("triangles", "triangles", 18),
        ("matches", "squares", 9),
        ("matches", "triangles", 10),
    ] {
        let made = dir.run(&format!("make --kind {kind} --{shape} {answer} --seed 1 -o quiz")).json();
        assert_eq!(made["counts"][shape], answer);
        let files = ["question", "svg", "figure"].map(|key| made[key].as_str().unwrap());
        let read = dir.run(&format!("{} --json --no-image", files.join(" ")));
        assert_eq!(read.column("status"), ["sure"; 3], "{made}");
        assert!(read.lines().iter().all(|line| line["counts"] == made["counts"]), "{made}: {}", read.out);
        assert!(dir.picture(made["answer"].as_str().unwrap()).width() > 0);
    }
}

#[test]
fn a_set_has_no_loose_ends_no_two_alike_and_one_worksheet() {
    let dir = TestDir::new();
    let lines = dir.run("make --squares 14 --count 6 --seed 2 -o quiz").lines();
    let figures = Vec::from_iter(lines.iter().map(|line| figure(&dir, line)));
    assert_eq!(figures.len(), 6);
    for (place, figure) in figures.iter().enumerate() {
        let mut ends = HashMap::<_, u32>::new();
        for Point { x, y } in figure.sides().iter().flat_map(|side| [side.from, side.to]) {
            *ends.entry([x, y].map(|number| (number * 1e3).round() as i64)).or_default() += 1;
        }
        assert!(ends.values().all(|&sides| sides > 1));
        let holds = |whole, part| count_like(whole, part, 0.0).total() > 0;
        assert!(!figures[..place].iter().any(|other| holds(figure, other) && holds(other, figure)));
    }
    let page = String::from_utf8(dir.read("quiz/worksheet.html")).unwrap();
    let (questions, key) = page.split_once("<h1>Answers").unwrap();
    assert_eq!((questions.matches("How many squares?").count(), key.matches("14 squares").count()), (6, 6));
    assert!(!questions.contains("14 squares"));
    // The folder counts as its questions, once each.
    assert_eq!(dir.run("quiz --json --no-image").lines().len(), 6);
}

#[test]
fn a_graded_lesson_rises_over_its_range_with_choices_and_in_the_teachers_words() {
    let dir = TestDir::new();
    let words = "--title <b>%%key%% --question ¿Cuántos?";
    let lines = dir
        .run(&format!(
            "make --kind grid,matches --squares 5..25 --graded --count 4 --choices 4 --seed 3 {words} -o quiz"
        ))
        .lines();
    let answers = Vec::from_iter(lines.iter().map(|line| line["counts"]["squares"].as_u64().unwrap()));
    assert!(
        answers.is_sorted() && (5..8).contains(&answers[0]) && (22..=25).contains(&answers[3]),
        "{answers:?}"
    );
    assert_eq!(
        BTreeSet::from_iter(lines.iter().map(|line| line["kind"].as_str().unwrap())),
        ["grid", "matches"].into()
    );
    for (line, answer) in lines.iter().zip(&answers) {
        let choices =
            BTreeSet::from_iter(line["choices"].as_array().unwrap().iter().filter_map(Value::as_u64));
        let counts = gridcount::count(&figure(&dir, line), &[gridcount::Shape::Square]);
        assert!(
            choices.len() == 4
                && choices.contains(answer)
                && choices.contains(&counts.tallies()[0].sizes()[0].count)
        );
    }
    let page = String::from_utf8(dir.read("quiz/worksheet.html")).unwrap();
    assert_eq!((page.matches("¿Cuántos?").count(), page.matches("&#60;b&#62;%%key%%").count()), (4, 3));
    assert!(
        page.contains(&format!(" = {}</b>", answers[3]))
            && !["squares", "Name", "Answers"].iter().any(|word| page.contains(word))
    );
}

#[test]
fn a_grid_has_an_odd_number_of_triangles_and_a_hopeless_answer_names_its_neighbours() {
    let dir = TestDir::new();
    assert_eq!(dir.run("make --kind grid --triangles 9 --seed 1 -o quiz").json()["counts"]["triangles"], 9);
    let run = dir.run("make --kind grid --rectangles 2 --seed 1 -o quiz");
    assert!(run.code == 1 && run.err.contains("3, or another --kind"), "{}", run.err);
}

#[test]
fn every_school_question_is_set_and_read_back_with_its_key() {
    let dir = TestDir::new();
    for (shape, answer) in [
        ("lines", 8),
        ("segments", 18),
        ("angles", 24),
        ("corners", 12),
        ("regions", 9),
        ("paths", 12),
        ("cubes", 11),
        ("shaded", 3),
    ] {
        let made = dir.run(&format!("make --{shape} {answer} --seed 1 -o {shape}")).json();
        let flag = match shape {
            "paths" => "--shapes paths --only from-top-left".to_owned(),
            "shaded" => "--shaded".to_owned(),
            _ => format!("--shapes {shape}"),
        };
        let read =
            dir.run(&format!("{} --json --no-image {flag}", made["question"].as_str().unwrap())).json();
        assert_eq!(
            [&read["counts"][shape], &read["shaded"]],
            [&made["counts"][shape], &made["shaded"]],
            "{shape}"
        );
        assert!(made["counts"][shape] == answer || made["shaded"].as_str().unwrap().contains('/'), "{made}");
        assert!(dir.picture(made["answer"].as_str().unwrap()).width() > 0);
    }
}

#[test]
fn a_seed_gives_the_same_files_and_another_order_keeps_them() {
    let dir = TestDir::new().with("quiz/puzzle-01.svg", "mine");
    let contents = || Vec::from_iter(dir.list("quiz").iter().map(|name| dir.read(&format!("quiz/{name}"))));
    let (first, before) = (dir.run("make --seed 5 -o quiz").out, contents());
    assert_eq!((dir.run("make --seed 5 -o quiz").out, contents()), (first, before.clone()));
    assert_eq!(dir.read("quiz/puzzle-01.svg"), b"mine");

    assert_eq!(dir.run("make --seed 6 -o quiz").json()["question"], "quiz/puzzle2-01.png");
    let after = BTreeSet::from_iter(contents());
    assert!(before.iter().all(|file| after.contains(file)) && after.len() == before.len() + 5);
}

#[test]
fn an_order_that_cannot_be_met_says_why() {
    let dir = TestDir::new().with("file", "");
    for (arguments, code, words) in [
        ("--kind offset --triangles 9 -o quiz", 2, "cannot ask for triangles"),
        ("--squares 0 -o quiz", 2, "from 1 to 500"),
        ("--squares 9..5 -o quiz", 2, "rising range"),
        ("--squares 5..900 -o quiz", 2, "from 1 to 500"),
        ("--squares 5 --question ¿Cuántos-triángulos? -o quiz", 2, "asks for triangles, but"),
        ("--question 2x2-squares -o quiz", 2, "cannot ask for only some"),
        ("--kind offset --squares 1 -o quiz", 1, "no puzzle with that answer was found"),
        ("--seed 1 -o file", 2, "cannot write"),
    ] {
        let run = dir.run(&format!("make {arguments}"));
        assert!(
            run.code == code && run.out.is_empty() && run.err.contains(words),
            "{arguments}: {}",
            run.err
        );
    }
}
