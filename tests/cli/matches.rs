//! `gridcount matches`.

use serde_json::json;

use crate::support::{CELL, TYPED, TestDir, blank_png, doubtful_png, grid_file, png};

#[test]
fn a_typed_grid_gives_each_solution_in_its_own_unit() {
    let dir = TestDir::new().with("grid.txt", TYPED);
    let line = dir.run("matches grid.txt --remove 2 --squares 2 --json").json();
    assert_eq!(
        (&line["outcome"], &line["solution_count"], &line["distinct_count"]),
        (&json!("several"), &json!(4), &json!(1))
    );
    let removed =
        Vec::from_iter(line["solutions"].as_array().unwrap().iter().map(|solution| &solution["removed"]));
    assert!(removed.contains(&&json!([[0.0, 1.0, 1.0, 1.0], [1.0, 0.0, 1.0, 1.0]])), "{line}");
    assert_eq!(line["answer"], "grid.answer.png");

    let run = dir.run("matches grid.txt --fewest --no-image");
    assert!(
        run.out.contains("Remove the fewest matches to leave no squares\nthe fewest is 3 matches: "),
        "{}",
        run.out
    );
}

#[test]
fn a_picture_has_its_solution_drawn_on_it() {
    let dir = TestDir::new().with("grid.png", png(2, 2));
    let line = dir.run("matches grid.png --move 3 --squares 3 --json").json();
    assert_eq!((&line["status"], &line["matches"]), (&json!("sure"), &json!(12)));
    for side in ["removed", "added"].iter().flat_map(|key| line["solutions"][0][key].as_array().unwrap()) {
        let cells = side.as_array().unwrap().iter().map(|pixels| pixels.as_f64().unwrap() / f64::from(CELL));
        assert!(cells.into_iter().all(|cells| (cells - cells.round()).abs() < 0.05), "{side}");
    }
    let bright = |name| dir.picture(name).pixels().filter(|pixel| pixel[0] < 60 && pixel[2] > 240).count();
    assert!(bright("grid.answer.png") > 1000);
    dir.run("matches grid.png --remove 2 --squares 2");
    assert_eq!(bright("grid.answer.png"), 0);
}

#[test]
fn a_doubt_about_a_match_is_raised_and_can_be_settled() {
    let dir = TestDir::new().with("grid.png", doubtful_png());
    let run = |flags: &str| dir.run(&format!("matches grid.png --fewest --no-image --json {flags}")).json();
    let (read, flipped) = (run(""), run("--flip 1"));
    assert_eq!((&read["status"], &flipped["status"]), (&json!("unsure"), &json!("sure")));
    assert_eq!(read["matches"].as_u64().unwrap() + flipped["matches"].as_u64().unwrap(), 23 + 24);
}

#[test]
fn no_solution_is_told_from_a_search_that_was_cut_short() {
    let dir = TestDir::new().with("grid.txt", TYPED).with("large.json", grid_file(9));
    let none = dir.run("matches grid.txt --remove 1 --squares 4 --json");
    assert_eq!((none.code, &none.json()["outcome"]), (1, &json!("none")));
    assert_eq!(
        dir.run("matches grid.txt --remove 1 --squares 3 --loose --json").json()["solution_count"],
        12
    );
    let open = dir.run("matches large.json --fewest --effort 1 --json");
    assert_eq!(
        (open.code, &open.json()["outcome"], &open.json()["fewest"]),
        (2, &json!("cut_short"), &json!(null))
    );
    assert!(open.json()["fewest_at_least"].as_u64() >= Some(41));
}

#[test]
fn what_cannot_be_solved_says_why() {
    let dir = TestDir::new()
        .with("grid.txt", TYPED)
        .with("large.json", grid_file(30))
        .with("blank.png", blank_png());
    for (arguments, code, words) in [
        ("grid.txt --remove 13 --squares 0", 2, "cannot be taken from a figure of 12"),
        ("grid.txt --move 1 --triangles 2", 2, "lattice of squares, so they make no triangles"),
        ("grid.txt --remove 2", 2, "--squares"),
        ("grid.txt --add 18446744073709551615 --squares 2", 1, "no solution"),
        ("grid.txt --fewest --split 18446744073709551615", 2, "too large"),
        ("large.json --fewest", 2, "more than 1000 matches"),
        ("blank.png --fewest", 1, "no figure"),
        (". --fewest", 2, "is a folder"),
    ] {
        let run = dir.run(&format!("matches {arguments}"));
        assert!(run.code == code && (run.out + &run.err).contains(words), "{arguments}: {}", run.err);
    }
}

#[test]
fn a_solution_is_worded_by_letters_and_no_solution_points_to_a_loose_one() {
    let dir = TestDir::new().with("two.txt", "+-+-+\n| | |\n+-+-+");
    let loose = dir.run("matches two.txt --remove 1 --squares 1 --loose").out;
    assert!(loose.contains("take the match between") && !loose.contains(",0"), "{loose}");
    assert!(dir.run("matches two.txt --remove 1 --squares 0").out.contains("take the match between B and E"));
    let points_to_loose = |task: &str| {
        let run = dir.run(&format!("matches two.txt {task}"));
        assert!(run.code == 1 && run.out.contains("no solution"), "{}", run.out);
        run.out.contains("--loose")
    };
    assert!(points_to_loose("--remove 1 --squares 1") && !points_to_loose("--remove 1 --squares 2"));
}
