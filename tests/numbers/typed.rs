//! Grids of numbers, as people type them.

use gridcount::numbers::NumberGrid;
use proptest::prelude::*;

use crate::seeded;

#[test]
fn every_way_of_typing_gives_the_same_grid() {
    let expected = [[None, Some(19), Some(-6)], [Some(1), None, None], [None, None, None]];
    for text in [
        ". 19 -6\n1 ? _\nx . .",
        "```\n,19,-6\n1,,\n,,\n```",
        "\u{feff};19;−6\r\n1;;\r\n;;\r\n",
        "\t19\t-6\n1\t\t\n\t\t\n",
        "\"\",\"19\",\"-6.0\"\n\"1\", ?, ?\n.,.,.",
        ",19,-6,\n1,,,\n,,,\n",
        "Puzzle 12, from Friday\n\n\t. 19 -6\t\n\n\t1 . .\n\t. . .\n# all mine\nGood luck!",
        "+---+----+----+\n|   | 19 | -6 |\n+---+----+----+\n| 1 |    |    |\n+---+----+----+\n|   |    |    |\n+---+----+----+",
        "┌─┬──┬──┐\n│?│19│-6│\n├─┼──┼──┤\n│1│  │  │\n│ │  │  │\n└─┴──┴──┘",
    ] {
        assert_eq!(
            NumberGrid::parse(text).unwrap_or_else(|error| panic!("{error}: {text:?}")).rows(),
            expected,
            "{text:?}"
        );
    }
}

#[test]
fn a_bad_grid_gets_its_line_and_column() {
    let error = |text| NumberGrid::parse(text).unwrap_err().to_string();
    assert!(
        error("1 2 3\n4 5\n7 8 9").starts_with("line 2, column 3: this row has 2 cells, but the first has 3")
    );
    assert!(error("1; 2,5\n3; 4").starts_with("line 1, column 4: \"2,5\" is not a whole number"));
    assert!(error("1 two 3\n4 5 6").starts_with("line 1, column 3: \"two\""));
    assert!(error("1 99999999999999999999").contains("up to 18 digits"));
    assert!(error("no grid here").contains("nothing to solve"));
}

#[test]
fn a_row_with_a_bad_cell_is_not_dropped_as_a_title_or_a_comment() {
    for (text, start) in [
        ("NaN,1,\n,5,-7\n4,,2", "line 1, column 1: \"NaN\""),
        ("8,1,\n#N/A,5,-7\n4,,2", "line 2, column 1: \"#N/A\""),
        ("8 1 .\n. 5 -7\n4 . ten", "line 3, column 5: \"ten\""),
    ] {
        let error = NumberGrid::parse(text).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
    assert_eq!(NumberGrid::parse("Magic square 3\n8 1 .\n. 5 -7\n# 4 9\n4 . 2").unwrap().rows().len(), 3);
}

#[test]
fn cells_are_named_by_row_letter_and_column_number() {
    assert_eq!(
        [(0, 2), (25, 0), (26, 11)].map(|(row, column)| NumberGrid::cell_name(row, column)),
        ["a3", "z1", "aa12"]
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_gives_a_rectangle_or_a_printable_error(text in "[-19 ,;\t\n\n.|+xé\r\u{1b}]{0,24}") {
        match NumberGrid::parse(&text) {
            Ok(grid) => prop_assert!(grid.rows().iter().all(|row| !row.is_empty() && row.len() == grid.rows()[0].len())),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
