//! Large jobs end: with the count where the mathematics allows, and else with a word on what stopped them.

use image::{ImageFormat, Rgb, RgbImage};
use serde_json::{Value, json};

use crate::support::{TestDir, grid_file, saved};

fn counted(figure: &Value, options: &str) -> Value {
    let dir = TestDir::new().with("a.json", figure.to_string());
    dir.run(&format!("a.json --json --no-image {options}")).json()
}

#[test]
fn every_shape_on_the_largest_pegboard_is_counted() {
    let line = counted(&json!({"dots": Vec::from_iter((0..1024).map(|k| [k % 32, k / 32]))}), "--shapes all");
    // n²(n² − 1) / 12 squares.
    assert_eq!((&line["status"], &line["counts"]["squares"]), (&json!("sure"), &json!(1024 * 1023 / 12)));
}

#[test]
fn a_fan_of_two_thousand_lines_is_counted() {
    let rays = (0..2000).map(|k| [0, 0, 2 * k - 2000, 1000]);
    let floors = [[-2000, 1000, 2000, 1000], [-1000, 500, 1000, 500]];
    let counts = &counted(&json!({"segments": Vec::from_iter(rays.chain(floors))}), "--shapes all")["counts"];
    let pairs = 2000 * 1999 / 2;
    assert_eq!(
        [&counts["triangles"], &counts["trapezoids"], &counts["quadrilaterals"]],
        [2 * pairs, pairs, pairs]
    );
}

#[test]
fn copies_are_counted_in_a_large_grid_and_among_many_circles() {
    let circles: Vec<_> = (0..5000).map(|k| [k % 100 * 2, k / 100 * 3, 1]).collect();
    let dir = TestDir::new()
        .with("grid.json", grid_file(100))
        .with("ell.json", r#"{"segments": [[0, 0, 0, 2], [0, 2, 1, 2]]}"#)
        .with("circles.json", json!({"circles": circles}).to_string())
        .with("pair.json", r#"{"circles": [[0, 0, 1], [2, 0, 1]]}"#);
    let copies = |files| {
        dir.run(&format!("{files} --json --no-image --shapes circles")).json()["counts"]["like"].clone()
    };
    assert_eq!(
        copies("grid.json --like ell.json"),
        (1..=50).map(|s| 8 * (101 - s) * (101 - 2 * s)).sum::<u64>()
    );
    assert_eq!(copies("circles.json --like pair.json"), 50 * 99);
}

#[test]
fn a_count_that_is_cut_short_is_named_and_has_no_total() {
    let lines: Vec<_> = (0..120).map(|k| [0, k * k, 10_000, 14_400 - k * 120]).collect();
    let figure = json!({"segments": lines});
    let line = counted(&figure, "--shapes quadrilaterals,triangles --effort 1");
    assert_eq!([&line["status"], &line["cut_short"]], [&json!("unsure"), &json!(["quadrilaterals"])]);
    assert!(line["counts"]["quadrilaterals"].is_null() && line["counts"]["triangles"].as_u64() > Some(0));
    assert!(counted(&figure, "--shapes quadrilaterals")["counts"]["quadrilaterals"].as_u64() > Some(0));

    let dir = TestDir::new().with("a.json", figure.to_string());
    let csv = dir.run("a.json --csv --gif --sheet --shapes quadrilaterals,circles --effort 1").out;
    assert!(csv.contains("a.json,unsure,,0,the count of quadrilaterals was cut short"), "{csv}");
}

#[test]
fn a_picture_of_too_many_dots_names_the_limit() {
    for (side, step) in [(33, 24), (60, 16)] {
        let is_dot = |x: u32, y: u32| {
            let [dx, dy] = [x, y].map(|at| (at % step).abs_diff(step / 2));
            dx * dx + dy * dy < 9
        };
        let board =
            RgbImage::from_fn(side * step, side * step, |x, y| Rgb([if is_dot(x, y) { 0 } else { 255 }; 3]));
        let run = TestDir::new().with("a.png", saved(&board, ImageFormat::Png)).run("a.png");
        assert!(run.code == 2 && run.err.contains("more than 1024 dots"), "{side}: {}{}", run.out, run.err);
    }
}

#[test]
fn the_cells_of_a_large_empty_grid_are_blank() {
    let is_ink = |x: u32, y: u32| x.max(y) < 1412 && x.min(y) >= 10 && (x % 14 == 10 || y % 14 == 10);
    let grid = RgbImage::from_fn(1422, 1422, |x, y| Rgb([if is_ink(x, y) { 0 } else { 255 }; 3]));
    let line =
        TestDir::new().with("a.png", saved(&grid, ImageFormat::Png)).run("numbers a.png --json").json();
    assert_eq!(
        [&line["status"], &line["cells"]],
        [&json!("sure"), &json!(vec![vec![Value::Null; 100]; 100])]
    );
}

#[test]
fn shapes_of_too_many_sizes_are_counted_as_one_group() {
    let rays = (0..2000).map(|k| [0, 0, k, 2000]).chain([[0, 2000, 2000, 2000]]);
    let line = counted(&json!({"segments": Vec::from_iter(rays)}), "");
    assert_eq!(
        line["sizes"]["triangles"],
        json!([{"size": "any size", "count": 1_999_000, "tilted": false}])
    );
}
