//! Magic squares.

use gridcount::numbers::{Completions, Extent, Limits, MagicRules, NumberGrid, PuzzleError, complete_magic};

use crate::grid;

const BIRTHDAY: &str = ". . 19 . / 39 . 1 6 / 5 2 . . / . . . 2";

fn complete(rows: &str, set: impl FnOnce(&mut MagicRules)) -> Result<Completions, PuzzleError> {
    let mut wanted = MagicRules::default();
    set(&mut wanted);
    complete_magic(&grid(rows), &wanted, Limits::default())
}

fn empty(order: usize) -> String {
    vec![". ".repeat(order); order].join("/")
}

fn conflict(rows: &str, set: impl FnOnce(&mut MagicRules)) -> String {
    let completions = complete(rows, set).unwrap();
    assert_eq!(completions.solutions.extent, Extent::Exactly(0));
    Vec::from_iter(completions.conflict.iter().map(ToString::to_string)).join("; ")
}

#[test]
fn the_birthday_square_needs_no_bounds() {
    let solutions = complete(BIRTHDAY, |wanted| wanted.rules = vec!["100*a3 + a4 + sum = 2007".into()])
        .unwrap()
        .solutions;
    assert_eq!(solutions.extent, Extent::Exactly(1));
    assert_eq!((&solutions.listed[0][..4], solutions.listed[0][16]), (&[1, 3, 19, 42][..], 65));
}

#[test]
fn normal_squares_number_as_published() {
    for (order, count) in [(1, 1), (2, 0), (3, 8), (4, 7040)] {
        let solutions = complete(&empty(order), |wanted| wanted.normal = true).unwrap().solutions;
        assert_eq!(solutions.extent, Extent::Exactly(count));
    }
    let semimagic =
        complete(&empty(3), |wanted| (wanted.normal, wanted.diagonals) = (true, false)).unwrap().solutions;
    assert_eq!((semimagic.extent, semimagic.fixed[4]), (Extent::Exactly(72), None));
}

#[test]
fn a_larger_normal_square_is_completed() {
    let rows = "17 . 1 . 15 / . 5 . 14 . / 4 . . . 22 / . 12 . 21 . / 11 . 25 . .";
    let solutions = complete(rows, |wanted| wanted.normal = true).unwrap().solutions;
    let siamese =
        [17, 24, 1, 8, 15, 23, 5, 7, 14, 16, 4, 6, 13, 20, 22, 10, 12, 19, 21, 3, 11, 18, 25, 2, 9, 65];
    assert!(solutions.listed.contains(&siamese.to_vec()), "{solutions:?}");
}

#[test]
fn endless_squares_have_fixed_cells_and_formulas() {
    let solutions = complete(". . . / . . 47 / . 63 .", |_| {}).unwrap().solutions;
    assert_eq!(solutions.fixed[..2], [Some(55), None]);
    let formulas = solutions.extent.formulas().unwrap();
    assert_eq!(formulas.free.len(), 1);

    // Read back as rules, with any value for the free cell, they must leave just one square.
    let mut rules: Vec<_> = solutions
        .names
        .iter()
        .zip(&formulas.values)
        .map(|(name, value)| format!("{name} = {value}"))
        .collect();
    rules.push(format!("{} = -17", formulas.free[0]));
    let pinned = complete(". . . / . . 47 / . 63 .", |wanted| wanted.rules = rules).unwrap();
    assert_eq!(pinned.solutions.extent, Extent::Exactly(1));
}

#[test]
fn an_impossible_square_names_the_clues_at_fault() {
    // At order 4, two opposite corners must add up to the middle of the other diagonal.
    assert_eq!(conflict("1 2 . 4 / . 9 . . / . . 7 . / 5 . . .", |_| {}), "a4 = 4; b2 = 9; c3 = 7; d1 = 5");
    assert_eq!(conflict("8 . . / . 5 . / . . .", |wanted| wanted.sum = Some(18)), "b2 = 5; sum = 18");
    assert_eq!(conflict("8 . . / . . . / . . .", |wanted| wanted.sum = Some(16)), "sum = 16");
    assert_eq!(conflict("1 . . / . 5 . / . . .", |wanted| wanted.normal = true), "a1 = 1");
    assert_eq!(conflict("1 . / . .", |wanted| wanted.normal = true), "");
}

#[test]
fn bad_requests_say_what_to_change() {
    let error =
        |rows, rule: &str| complete(rows, |wanted| wanted.rules = vec![rule.into()]).unwrap_err().to_string();
    assert!(error("1 2 3 / 4 5 6", "").contains("has 2 by 3"));
    assert!(
        error(BIRTHDAY, "A1 < e1")
            .starts_with("rule 1, column 6: unknown name e1: use sum, or a cell from a1 to d4")
    );
    assert!(error(BIRTHDAY, "a2 > 0").contains("give it a range"));
    assert!(error(&empty(33), "").contains("more than 32 rows"));
}

#[test]
fn a_large_normal_square_is_found_though_they_cannot_be_counted() {
    for order in [7, 10, 16] {
        let mut rows = vec![vec![None; order]; order];
        rows[1][2] = Some(17);
        let (mut wanted, mut limits) = (MagicRules::default(), Limits::default());
        (wanted.normal, limits.steps) = (true, 20_000_000);
        let solutions = complete_magic(&NumberGrid::new(rows).unwrap(), &wanted, limits).unwrap().solutions;
        let cells = &solutions.listed[0][..order * order];
        let sum = |first: usize, step: usize| (0..order).map(|k| cells[first + k * step]).sum::<i64>();
        let sums = (0..order).flat_map(|k| [sum(k * order, 1), sum(k, order), sum(order - 1, order - 1)]);
        assert!(matches!(solutions.extent, Extent::AtLeast(1..)) && cells[order + 2] == 17);
        assert!(sums.into_iter().all(|line| line == sum(0, order + 1)));
        assert!((1..=cells.len() as i64).all(|value| cells.contains(&value)));
    }
}

#[test]
fn the_conflict_in_the_largest_square_is_narrowed_within_the_effort() {
    let mut rows = vec![vec![Some(1); 32]; 32];
    rows[20][9] = Some(2);
    let completions =
        complete_magic(&NumberGrid::new(rows).unwrap(), &MagicRules::default(), Limits::default()).unwrap();
    assert!((64..=128).contains(&completions.conflict.len()), "{}", completions.conflict.len());
}

#[test]
fn distinct_cells_agree_with_sifting_the_others() {
    let bounded = |distinct| {
        let mut wanted = MagicRules::default();
        (wanted.distinct, wanted.rules) = (distinct, vec!["a1, a2 in 0..9".into()]);
        complete_magic(&grid(". . . / . 5 . / . . ."), &wanted, Limits::default()).unwrap().solutions.listed
    };
    let mut expected = bounded(false);
    expected.retain(|cells| (1..9).all(|i| !cells[..i].contains(&cells[i])));
    assert!(!expected.is_empty() && bounded(true) == expected);

    let endless = complete(". . . / . 5 . / . . .", |wanted| wanted.distinct = true).unwrap().solutions;
    assert!(endless.extent.formulas().unwrap().restricted);
    assert_eq!(conflict("5 . . / . 5 . / . . .", |wanted| wanted.distinct = true), "a1 = 5; b2 = 5");
}

#[test]
fn a_letter_stands_for_one_value_only_when_asked() {
    let rows = "x x . / . 5 . / . . .";
    let lettered = complete(rows, |wanted| (wanted.letters, wanted.rules) = (true, vec!["x = 7".into()]));
    assert_eq!(lettered.unwrap().solutions.listed, [[7, 7, 1, -1, 5, 11, 9, 3, 3, 15]]);
    let plain = complete(rows, |wanted| wanted.rules = vec!["a1 = 7".into()]).unwrap();
    assert_eq!(plain.solutions.fixed[1], None);
    assert_eq!(conflict(rows, |wanted| (wanted.letters, wanted.normal) = (true, true)), "a1 = a2");
}
