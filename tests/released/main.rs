//! What a release promised still holds. The files in each folder are as that release wrote them.

mod api;

use std::fs;
use std::process::Command;

use serde_json::Value;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn written(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/tests/released/0.1.0/{name}")).unwrap()
}

/// Later releases may add keys.
fn assert_holds(old: &Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter().for_each(|(key, old)| assert_holds(old, &new[key]))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_holds(old, new));
        }
        _ => assert_eq!(old, new),
    }
}

#[test]
fn each_command_prints_the_keys_and_values_that_it_did() {
    let dir = tempfile::tempdir().unwrap();
    for name in ["photo.jpg", "birthday-square.txt"] {
        fs::copy(format!("{ROOT}/samples/{name}"), dir.path().join(name)).unwrap();
    }
    let runs: [(&str, &[&str]); 4] = [
        ("count", &["photo.jpg", "--save-figure", "--sheet", "--gif", "--shapes", "squares,triangles"]),
        ("numbers", &["numbers", "birthday-square.txt"]),
        ("magic", &["magic", "birthday-square.txt", "--where", "100*a3 + a4 + sum = 2007"]),
        ("solve", &["solve", "x, y in 1..3", "x + y = 5"]),
    ];
    for (name, arguments) in runs {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
        let output = command.current_dir(&dir).args(arguments).arg("--json").output().unwrap();
        assert!(output.status.success(), "{name}");
        let old = serde_json::from_str(&written(&format!("{name}.json"))).unwrap();
        assert_holds(&old, &serde_json::from_slice(&output.stdout).unwrap());
    }
}

#[test]
fn a_saved_figure_opens_whole() {
    let file = written("photo.figure.json");
    let answer = gridcount::answer(file.as_bytes(), &Default::default()).unwrap();
    assert!(answer.is_sure() && answer.summary() == "40 squares, 118 rectangles, 0 triangles");
    assert!(answer.figure().to_json().lines().eq(file.lines()));
}

#[test]
fn a_grid_with_missing_sides_keeps_its_rows_and_columns() {
    const CELL: u32 = 60;
    let mut rng = fastrand::Rng::with_seed(1);
    for (columns, rows, share) in
        [(8, 6, 0.65), (8, 6, 0.7), (4, 4, 0.75), (6, 9, 0.7), (5, 3, 0.8), (7, 7, 0.65)]
    {
        let mut page = image::GrayImage::from_pixel((columns + 2) * CELL, (rows + 2) * CELL, [255].into());
        let level = (0..=rows).flat_map(|y| (0..columns).map(move |x| (x, y, CELL + 3, 3)));
        let plumb = (0..=columns).flat_map(|x| (0..rows).map(move |y| (x, y, 3, CELL + 3)));
        for (x, y, width, height) in level.chain(plumb).filter(|_| rng.f64() < share) {
            let [x, y] = [x, y].map(|place| i64::from((place + 1) * CELL));
            image::imageops::replace(&mut page, &image::GrayImage::new(width, height), x, y);
        }
        let page = image::DynamicImage::from(page).into_rgb8();
        let picture = gridcount::Picture::from_rgb(page.width(), page.height(), page.into_raw()).unwrap();
        let reading = gridcount::read(&picture, &Default::default()).unwrap();
        let numbers = gridcount::numbers::read_numbers(&picture, &reading).unwrap();
        assert_eq!(numbers.grid().rows(), vec![vec![None; columns as usize]; rows as usize]);
    }
}
