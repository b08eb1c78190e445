//! Figure files, as people write and mangle them.

use gridcount::{Circle, Figure, FigureError, Segment, Shape};
use proptest::prelude::*;

use crate::figures::*;
use crate::{seeded, total, totals};

const VERSION_1: &str = include_str!("fixtures/version-1.figure.json");
const TYPED: &str = "\
+---+---+---+
|   |   |   |
+---+---+---+
|       |   |
+---+---+---+
";

fn squares_and_rectangles(text: &str) -> (u64, u64) {
    let figure = Figure::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    (total(&figure, Shape::Square), total(&figure, Shape::Rectangle))
}

fn error(text: &str) -> String {
    Figure::parse(text).unwrap_err().to_string()
}

#[test]
fn version_1_is_read_and_written() {
    let figure = Figure::parse(VERSION_1).unwrap();
    assert_eq!([Shape::Square, Shape::Triangle, Shape::Circle].map(|shape| total(&figure, shape)), [1, 2, 1]);
    assert!(figure.to_json().lines().eq(VERSION_1.lines()), "{}", figure.to_json());
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let changes: [fn(&str) -> String; 7] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| format!("Try this:\n```\n{text}```\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.replace('\n', " \t \n"),
        |text| format!("\n{}", text.replace('\n', "\n\n")),
        |text| text.lines().flat_map(|line| ["\t", line, "\n"]).collect(),
    ];
    for change in changes {
        assert_eq!(squares_and_rectangles(&change(TYPED)), (5, 12));
        assert_eq!(squares_and_rectangles(&change(VERSION_1)), (1, 1));
    }
}

#[test]
fn typed_grids_come_in_many_styles() {
    for text in [
        &format!("Puzzle 3 - squares | rectangles (2+2 marks)\n----------\n{TYPED}Answer below."),
        &TYPED.replace("|       |", "|\t|"),
        &TYPED.replace("---", " - "),
        &TYPED.replace("|   |   |", "| A | 7 |"),
        "┌─┬─┬─┐\n├─┴─┼─┤\n└───┴─┘",
        "╔══╤══╤══╗\n║  │  │  ║\n╟──┴──┼──╢\n║     │  ║\n╚═════╧══╝",
    ] {
        assert_eq!(squares_and_rectangles(text), (5, 12), "{text}");
    }
    assert_eq!(squares_and_rectangles("  | |\n--+-+--\n  | |\n--+-+--\n  | |"), (1, 1));
}

#[test]
fn corners_may_be_dots_and_lines_underscores_and_cells_hashes() {
    for text in [
        &TYPED.replace('+', "o"),
        &TYPED.replace('+', ".").replace("---", " - "),
        &format!("Two-by-two, or so - o - no\n{}", TYPED.replace('+', "*")),
        ".--.--.--.\n|  |  |  |\n+--+--+--+\n|     |  |\n'--'--'--'",
        " _ _ _\n|_|_|_|\n|_ _|_|",
        "Count them\n__________\n_______\n|_|_|_|\n|___|_|\nThanks",
        "._._._.\n|_|_|_|\n|_._|_|",
        " ___ ___ ___\n|   | A |   |\n|___|___|___|\n|       |   |\n|_______|___|",
    ] {
        assert_eq!(squares_and_rectangles(text), (5, 12), "{text}");
    }
    assert_eq!(squares_and_rectangles(" _\n|_|_\n|_|_|"), (3, 5));
    for text in ["##.\n###", "# Puzzle\n# # .\n# # #\n", "■■□\n■■■"] {
        assert_eq!(squares_and_rectangles(text), (6, 12), "{text}");
    }
    assert_eq!(squares_and_rectangles("o o o\no o o\no o o"), (6, 10));
    assert!(error("##\n#x\n##").starts_with("line 2, column 2: 'x' is not a cell"));
    assert!(error(" __ ___\n|__|___|").starts_with("line 2, column 8: '|' is out of line with the grid"));
}

fn triangles(text: &str) -> u64 {
    total(&Figure::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}")), Shape::Triangle)
}

#[test]
fn slashes_in_cells_are_diagonals() {
    let cases = [
        ("+--+\n|/ |\n+--+", 2),
        ("+---+\n| ╳ |\n+---+", 8),
        ("+---+---+\n| / | \\ |\n+---+---+\n| \\ | / |\n+---+---+", 12),
        ("┌──┐\n│╲╱│\n│╱╲│\n└──┘", 8),
        ("+---+\n|\\ /|\n| X |\n|/ \\|\n+---+", 8),
        ("+\n|\\\n| \\\n+--+", 1),
        ("+-+-+\n|\\  |\n+ \\ +\n|  \\|\n+-+-+", 2),
        ("Mark it 1/2\n+-+\n|\\|\n+-+", 2),
    ];
    cases.into_iter().for_each(|(text, wanted)| assert_eq!(triangles(text), wanted, "{text}"));
    for text in [
        "+--+\n|/\\|\n|\\/|\n+--+",
        " /\\\n+--+\n|  |\n+--+",
        "  +\n / \\\n+---+",
        "+-+-+\n|\\  |\n+   +\n|   |\n+-+-+",
    ] {
        assert!(error(text).contains("is not on a cell's diagonal"), "{text}");
    }
    assert!(error("+---+\n|1/2|\n+---+").contains("may be a label"));
    let crossed = gridcount::answer(b"+---+\n| X |\n+---+", &Default::default()).unwrap();
    assert!(crossed.counts().total(Shape::Triangle) == Some(0) && crossed.notes()[0].contains('╳'));
}

#[test]
fn points_may_be_named_and_joined() {
    const NAMED: &str = "A 0 0\nB 4 0\nC 2 3\nD 2 0\nAB BC CA\nCD\n";
    for text in [
        NAMED,
        &format!("How many triangles are in ABC?\n```\n{}```\nGood luck", NAMED.replace('\n', "\r\n")),
        "A(0, 0), B(4, 0)\nC = (2, −3.5) # the top\nD: 2; 0\nLines: AB, BC, CA and CD.",
        "name,x,y\nP1,0,0\nP2,4,0\nP3,2,3\nP',2,0\nP1-P2-P3-P1\nP3P'",
        "- a\t0\t0\n- b\t4\t0\n- c\t2\t3\n- d\t2\t0\nabca cd",
        &NAMED.replace("CD", "C D"),
    ] {
        assert_eq!(triangles(text), 3, "{text}");
    }
    let slips = [
        ("CD", "CE", "line 6, column 1: \"CE\" needs a point E"),
        ("CD", "cd", "line 6, column 1: \"cd\" needs a point c"),
        ("CD", "ACD", "may be open or closed"),
        ("CD", "CD is dashed", "line 6, column 4:"),
        ("C 2 3", "C 2 3,5", "line 3, column 1: \"C\" needs two numbers"),
        ("D 2 0", "D 1/2 0", "line 4, column 1: \"D\" needs two plain numbers"),
        ("D 2 0", "A 2 0", "is named twice"),
    ];
    for (sound, slip, words) in slips {
        let error = error(&NAMED.replace(sound, slip));
        assert!(error.contains(words), "{error}");
    }

    let mut question = gridcount::Question::default();
    (question.shapes, question.lettered) = (vec![Shape::Triangle], true);
    let answer = gridcount::answer(NAMED.as_bytes(), &question).unwrap();
    let names = answer.named(&answer.counts().tallies()[0]).unwrap().into_iter().map(|shape| shape.name);
    assert_eq!(Vec::from_iter(names), ["ADC", "BCD", "ABC"]);
}

#[test]
fn a_saved_figure_keeps_the_length_of_its_matches() {
    let long = "+-+-+\n|   |\n+   +\n|   |\n+-+-+";
    let saved = Figure::parse(long).unwrap().to_json();
    assert!(saved.lines().eq(include_str!("fixtures/match-length.figure.json").lines()), "{saved}");
    let fewest = |text: &str| {
        let task = gridcount::matches::Task::new(gridcount::matches::Change::Remove(1), 0);
        gridcount::matches::solve(&Figure::parse(text).unwrap(), task, Default::default()).unwrap().extent
    };
    assert_eq!([fewest(long), fewest(&saved)], [8, 8].map(gridcount::numbers::Extent::Exactly));
}

#[test]
fn json_may_be_typed_loosely() {
    let text = "// see [1]\n{ /* a square */ version: '1', \"segments\": [ # by hand\n\
                [0, 0, \"1\", 0], [1, 0, 1, \" 1.0\"], [1, 1, 0, 1,], [0, 1, 0, 0], // last\n],}";
    assert_eq!(squares_and_rectangles(text), (1, 1));
    assert!(error(&text.replace("1.0", "one")).starts_with("line 3,"));
    assert!(error(&format!("{{/**/ a: {}", "[".repeat(100_000))).starts_with("line 1,"));
}

#[test]
fn a_far_stray_changes_no_count() {
    for far in [1e7, 1e20] {
        for stray in [Segment::new(point(far, 0), point(far, 10)), Segment::new(point(5, 0), point(far, 0))] {
            assert_eq!(total(&lines(&[&grid(3, 3)[..], &[stray]].concat()), Shape::Square), 14);
        }
        assert_eq!(
            total(&dots(cells(3, 3).map(|(x, y)| point(x, y)).chain([point(far, 1)])), Shape::Square),
            6
        );
    }
}

#[test]
fn a_line_that_misses_by_rounding_is_a_doubt() {
    let unit = 3.983_193_3;
    let frame = moved(&rectangle(0.0, 0.0, 4.0, 4.0), |at| at * unit);
    let answer = |x: f64, end: f64| {
        let added = [(x, 0.0, x, 4.0 * unit), (0.0, 2.0 * unit, end, 2.0 * unit)];
        let added = added.map(|(x1, y1, x2, y2)| Segment::new(point(x1, y1), point(x2, y2)));
        gridcount::Answer::from_figure(lines(&[&frame[..], &added].concat()), &Default::default())
    };
    assert!(answer(2.0 * unit, 4.0 * unit).is_sure() && answer(7.0, 15.0).is_sure());
    for answer in [answer(7.97, 4.0 * unit), answer(2.0 * unit, 15.93), answer(2.0 * unit, 15.9)] {
        assert_eq!(answer.concerns()[0].otherwise.as_ref().unwrap().total(Shape::Square), Some(5));
    }
}

#[test]
fn a_malformed_file_gets_its_line_and_column() {
    assert_eq!(
        error("Title\n\n+--+\n|   |\n+--+"),
        "line 4, column 5: '|' meets no corner: line it up with a +"
    );
    assert!(error("+--+\n|  |\n+-x+").starts_with("line 3, column 3: 'x' is in the way"));
    assert!(error("+--+\n|/\\|\n+--+").starts_with("line 2, column 3: '\\\\' is not on a cell's diagonal"));
    assert!(
        error("+--+---+\n|  |   |\n+--+---+")
            .starts_with("line 1, column 8: '+' is out of line with the grid")
    );
    assert!(error("{\"segments\": [\n[0, 0, 1]]}").starts_with("line 2, column 9: invalid length 3"));
    assert!(error("{\"dots\": [\n[NaN, 0]]}").starts_with("line 2, column 2:"));
    assert!(error(r#"{"segmets": []}"#).contains("needs a list"));
    assert_eq!(Figure::parse("1 + 2 - 3").unwrap_err(), FigureError::NotAFigure);
    assert_eq!(
        Figure::parse(r#"{"version": 2, "dots": {}}"#).unwrap_err(),
        FigureError::UnknownVersion("2".into())
    );
}

#[test]
fn hand_rounded_numbers_are_understood() {
    let round = |value: f64| (value * 1000.0).round() / 1000.0;
    let typed = |segments: &[Segment]| lines(&moved(segments, |at| point(round(at.x), round(at.y))));
    assert_eq!(totals(&typed(&triangular_grid(12))), totals(&lines(&triangular_grid(12))));
    assert_eq!(total(&typed(&moved(&grid(3, 3), |at| at / 3.0)), Shape::Square), 14);
    assert_eq!(total(&typed(&polygon(8, 1..=4)), Shape::Triangle), 632);
}

#[test]
fn repeats_overlaps_and_points_are_absorbed() {
    let extras = [(0.5, 0, 0.5, 0), (2.0, 0, 0.0, 0), (0.5, 1, 1.5, 1)];
    let extras = extras.map(|(x1, y1, x2, y2)| Segment::new(point(x1, y1), point(x2, y2)));
    let figure = lines(&[&grid(2, 2)[..], &grid(2, 2), &extras].concat());
    assert_eq!((figure.runs().len(), figure.corners().len(), total(&figure, Shape::Square)), (6, 9, 5));
}

#[test]
fn unusable_numbers_and_huge_figures_are_refused() {
    let refusal = |segments: &[Segment], circles: &[Circle]| {
        Figure::new(segments, circles, &[]).unwrap_err().to_string()
    };
    for bad in [f64::NAN, f64::INFINITY, 1e300] {
        assert!(refusal(&rectangle(0.0, 0.0, 1.0, bad), &[]).starts_with("segment 2 has"));
    }
    assert!(refusal(&[], &[Circle::new(point(0, 0), -1.0)]).starts_with("circle 1 has a negative radius"));
    let line = |i| [Segment::new(point(0, i), point(9999, i)), Segment::new(point(i, 0), point(i, 9999))];
    assert!(
        refusal(&(0..9999).flat_map(line).collect::<Vec<_>>(), &[]).ends_with("more than 5000000 crossings")
    );
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_damaged_file_is_read_or_refused_at_a_real_line(
        original in prop::sample::select(vec![TYPED, VERSION_1]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[-+| \t\n┼┘é09e.,\\[\\]{\"\u{1b}]{0,2}"), 1..6),
    ) {
        let mut pieces: Vec<_> = original.chars().map(String::from).collect();
        for (place, replacement) in edits {
            *place.get_mut(&mut pieces) = replacement;
        }
        let text = pieces.concat();
        match Figure::parse(&text) {
            Ok(figure) => prop_assert_eq!(totals(&Figure::parse(&figure.to_json()).unwrap()), totals(&figure)),
            Err(FigureError::Malformed { line, column, problem, .. }) => {
                prop_assert!((1..=text.split('\n').count()).contains(&line) && column >= 1);
                prop_assert!(!problem.contains(char::is_control));
            }
            Err(_) => {}
        }
    }
}
