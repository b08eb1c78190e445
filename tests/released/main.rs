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
    let desk = tempfile::tempdir().unwrap();
    for name in ["photo.jpg", "birthday-square.txt"] {
        fs::copy(format!("{ROOT}/samples/{name}"), desk.path().join(name)).unwrap();
    }
    let runs: [(&str, &[&str]); 4] = [
        ("count", &["photo.jpg", "--save-figure", "--sheet", "--gif", "--shapes", "squares,triangles"]),
        ("numbers", &["numbers", "birthday-square.txt"]),
        ("magic", &["magic", "birthday-square.txt", "--where", "100*a3 + a4 + sum = 2007"]),
        ("solve", &["solve", "x, y in 1..3", "x + y = 5"]),
    ];
    for (name, arguments) in runs {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridcount"));
        let output = command.current_dir(&desk).args(arguments).arg("--json").output().unwrap();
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
