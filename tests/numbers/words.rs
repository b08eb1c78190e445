//! The words of the language of rules, each against brute force.

use gridcount::numbers::{Extent, Goal, Limits, PuzzleError, Solutions, SolveOptions, solve, solve_with};
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{CheckedDiv, Signed, Zero};
use proptest::prelude::*;
use proptest::sample::select;

use crate::seeded;

const RANGES: &str = "x in -6..6; y in -3..60";

/// `None` where there is no value.
type Value = Option<Ratio<i128>>;
/// Some text, and what it comes to at each of [`points`].
type Tabled<T> = (String, Vec<Option<T>>);

fn points() -> impl Iterator<Item = [i64; 2]> {
    (-6..=6).flat_map(|x| (-3..=60).map(move |y| [x, y]))
}

fn solved(rules: &[&str], words: bool, goal: Option<Goal>) -> Result<Solutions, PuzzleError> {
    let (mut options, mut limits) = (SolveOptions::default(), Limits::default());
    (options.words, options.goal, limits.listed) = (words, goal, usize::MAX);
    solve_with(rules, &options, limits)
}

#[track_caller]
fn listed(rules: &[&str]) -> Vec<Vec<i64>> {
    solved(rules, false, None).unwrap().listed
}

fn apply(name: &str, a: Value, b: Value) -> Value {
    let whole = |value: Value| value.filter(Ratio::is_integer).map(|value| value.to_integer());
    let digits = || whole(a).map(|a| a.abs().to_string());
    Some(match name {
        "abs" => a?.abs(),
        "digitsum" => digits()?.bytes().map(|digit| i128::from(digit - b'0')).sum::<i128>().into(),
        "reverse" => a?.signum() * String::from_iter(digits()?.chars().rev()).parse::<i128>().unwrap(),
        "min" => a?.min(b?),
        "max" => a?.max(b?),
        "gcd" => whole(a)?.gcd(&whole(b)?).into(),
        "lcm" => whole(a)?.lcm(&whole(b)?).into(),
        "mod" => a? - b? * a?.checked_div(&b?)?.floor(),
        "+" => a? + b?,
        "-" => a? - b?,
        "*" => a? * b?,
        _ => a?.checked_div(&b?)?,
    })
}

fn value() -> impl Strategy<Value = Tabled<Ratio<i128>>> + Clone {
    let name = (0..2_usize)
        .prop_map(|i| (["x", "y"][i].to_owned(), points().map(|p| Some(i128::from(p[i]).into())).collect()));
    let number = (-4..=13_i128, select(vec![1, 1, 1, 1, 2])).prop_map(|(top, bottom)| {
        (format!("({top}/{bottom})"), points().map(|_| Some(Ratio::new(top, bottom))).collect())
    });
    let names =
        vec!["abs", "digitsum", "reverse", "min", "max", "gcd", "lcm", "mod", "mod", "+", "-", "*", "/"];
    prop_oneof![3 => name, 2 => number].prop_recursive(3, 6, 2, move |inner| {
        (select(names.clone()), inner.clone(), inner).prop_map(|(name, a, b): (_, Tabled<_>, Tabled<_>)| {
            let text = match name {
                "abs" | "digitsum" | "reverse" => format!("{name}({})", a.0),
                "min" | "max" | "gcd" | "lcm" => format!("{name}({}, {})", a.0, b.0),
                _ => format!("({} {name} {})", a.0, b.0),
            };
            (text, a.1.into_iter().zip(b.1).map(|(a, b)| apply(name, a, b)).collect())
        })
    })
}

fn test(name: &str, a: Value, b: Value) -> Option<bool> {
    let whole = |is: fn(i128) -> bool| a.map(|a| a.is_integer() && is(a.to_integer()));
    match name {
        "prime" => whole(|n| n > 1 && (2..).take_while(|d| d * d <= n).all(|d| n % d != 0)),
        "square" => whole(|n| n >= 0 && n.isqrt().pow(2) == n),
        "cube" => whole(|n| ((n as f64).cbrt().round() as i128).pow(3) == n),
        "in" => a.map(|a| [2, 30].map(Ratio::from).contains(&a) || (Ratio::from(5)..=7.into()).contains(&a)),
        "=" => Some(a? == b?),
        "<" => Some(a? < b?),
        ">=" => Some(a? >= b?),
        _ => Some(a? != b?),
    }
}

/// Where a condition has no value, `or` and `and` go by the other one if that settles it.
fn condition() -> impl Strategy<Value = Tabled<bool>> {
    let names = select(vec!["prime", "square", "cube", "in", "=", "=", "<", ">=", "distinct"]);
    let plain = (names, value(), value()).prop_map(|(name, a, b)| {
        let text = match name {
            "prime" | "square" | "cube" => format!("{name}({})", a.0),
            "in" => format!("{} in {{2, 5..7, 30}}", a.0),
            "distinct" => format!("distinct({}, {})", a.0, b.0),
            _ => format!("{} {name} {}", a.0, b.0),
        };
        (text, a.1.into_iter().zip(b.1).map(|(a, b)| test(name, a, b)).collect())
    });
    plain.prop_recursive(2, 4, 2, |inner| {
        (select(vec!["not", "and", "or"]), inner.clone(), inner).prop_map(
            |(name, a, b): (_, Tabled<_>, Tabled<_>)| {
                let settles = Some(name == "or");
                let join = |(a, b): (Option<bool>, Option<bool>)| match name {
                    "not" => a.map(|a| !a),
                    _ if a == settles || b == settles => settles,
                    _ => a.and(b),
                };
                let text = if name == "not" {
                    format!("not ({})", a.0)
                } else {
                    format!("({}) {name} ({})", a.0, b.0)
                };
                (text, a.1.into_iter().zip(b.1).map(join).collect())
            },
        )
    })
}

/// The solutions, unless a rule was refused for a plain division by zero.
fn unless_divided_by_zero(solved: Result<Solutions, PuzzleError>) -> Option<Solutions> {
    solved.inspect_err(|error| assert!(error.to_string().ends_with("divides by zero"), "{error}")).ok()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn conditions_agree_with_brute_force((text, verdicts) in condition()) {
        let expected = points().zip(verdicts).filter(|(_, verdict)| *verdict == Some(true));
        if let Some(solutions) = unless_divided_by_zero(solved(&[RANGES, &text], false, None)) {
            prop_assert_eq!(solutions.listed, Vec::from_iter(expected.map(|(point, _)| point.to_vec())), "{}", text);
        }
    }

    #[test]
    fn goals_agree_with_brute_force((rule, verdicts) in condition(), (goal, values) in value(), is_least: bool) {
        let allowed = points().zip(verdicts).zip(values).filter(|((_, verdict), _)| *verdict == Some(true));
        let scored = Vec::from_iter(allowed.filter_map(|((point, _), value)| Some((value?, point.to_vec()))));
        let scores = scored.iter().map(|(score, _)| *score);
        let (best, goal) = if is_least { (scores.min(), Goal::Minimize(goal)) } else { (scores.max(), Goal::Maximize(goal)) };
        if let Some(solutions) = unless_divided_by_zero(solved(&[RANGES, &rule], false, Some(goal))) {
            let expected = scored.into_iter().filter(|(score, _)| Some(*score) == best);
            prop_assert_eq!(solutions.listed, Vec::from_iter(expected.map(|(_, point)| point)));
            prop_assert_eq!(solutions.best.map(|best| (best.to_string(), best.is_proved)), best.map(|best| (best.to_string(), true)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn sums_of_words_agree_with_brute_force(words in ["[A-D]{1,3}", "[A-D]{1,2}", "[A-D]{1,3}"], is_product: bool) {
        let rule = format!("{} {} {} = {}", words[0], if is_product { '*' } else { '+' }, words[1], words[2]);
        let solutions = solved(&[&rule], true, None).unwrap();
        let letters = solutions.names.concat();
        let choices = (0..10_i64.pow(letters.len() as u32))
            .map(|choice| Vec::from_iter((0..letters.len() as u32).rev().map(|place| choice / 10_i64.pow(place) % 10)));
        let holds = |digits: &Vec<i64>| {
            let spelled = words.clone().map(|word| Vec::from_iter(word.chars().map(|c| digits[letters.find(c).unwrap()])));
            let [a, b, c] = spelled.clone().map(|word| word.iter().fold(0, |number, digit| 10 * number + digit));
            (1..digits.len()).all(|i| !digits[..i].contains(&digits[i]))
                && spelled.iter().all(|word| word.len() == 1 || !word[0].is_zero())
                && c == if is_product { a * b } else { a + b }
        };
        prop_assert_eq!(solutions.listed, Vec::from_iter(choices.filter(holds)), "{}", rule);
    }
}

#[test]
fn send_more_money_as_it_is_worded() {
    let solutions = solved(&["SEND + MORE = MONEY"], true, None).unwrap();
    assert_eq!(
        (solutions.names.concat(), solutions.listed),
        ("SENDMORY".into(), vec![vec![9, 5, 6, 7, 1, 0, 8, 2]])
    );
    assert_eq!(solved(&["A1B = 9*n", "B = 3"], true, None).unwrap().listed, [[5, 3, 57]]);
}

#[test]
fn the_words_are_still_names() {
    for name in ["mod", "min", "max", "abs", "gcd", "prime", "square", "reverse", "and", "or", "not"] {
        let rules = format!("{name} in 1..9; {name} - 1 = 2*x; ({name}) > 6; x*{name} < 30");
        assert_eq!(listed(&[&rules]), [[7, 3]], "{name}");
    }
    assert_eq!(listed(&["mod, prime in 1..5", "mod mod 4 = 0 and prime(prime) and prime > mod"]), [[4, 5]]);
}

#[test]
fn the_words_bind_as_usual() {
    assert_eq!(listed(&["x = 1 + 2 * 7 mod 4"]), [[3]]);
    assert_eq!(listed(&["x = -7 mod 3"]), [[2]]);
    assert_eq!(listed(&["x in 1..9", "x = 1 or not x < 8 and x not in {9}"]), [[1], [8]]);
    assert_eq!(listed(&["x, y in {3, 1000000000000}", "x < y"]), [[3, 1_000_000_000_000]]);
    assert_eq!(listed(&["abs(x - 4) = 1"]), [[3], [5]]);
}

#[test]
fn an_equation_gives_a_name_its_value() {
    assert_eq!(listed(&["n in 1..20", "n = 7*k + 3"]), [[3, 0], [10, 1], [17, 2]]);
    for typed in ["sdie", "Side", "sid", "sides"] {
        let slip =
            solve(&["side, area in 1..9", &format!("area = 2*{typed}")], Limits::default()).unwrap_err();
        assert!(slip.to_string().contains(&format!("unknown name {typed}")), "{slip}");
    }
}

#[test]
fn large_numbers_have_digits_and_factors() {
    assert_eq!(
        listed(&["x = 1000", "digitsum(2^x) = 1366", "2^x mod 1001 = 562", "square(2^x) and not cube(2^x)"]),
        [[1000]]
    );
    assert_eq!(listed(&["n in 1..81", "prime(2^n - 1)"]).concat(), [2, 3, 5, 7, 13, 17, 19, 31, 61]);
    // These get past the first few witnesses.
    assert!(listed(&["x in {2047, 3215031751, 4759123141, 3825123056546413051}", "prime(x)"]).is_empty());
    assert_eq!(solved(&["n = 89", "prime(2^n - 1)"], false, None), Err(PuzzleError::UnprovedPrime));
    assert_eq!(listed(&["n in 1..100000", "prime(n)"]).len(), 9592);
}

#[test]
fn a_goal_can_end_a_search_and_skips_most_of_a_wide_one() {
    let best = |rules: &[&str], goal| solved(rules, false, Some(goal)).map(|solutions| solutions.listed);
    let remainders = ["n > 0", "n mod 3 = 2", "n mod 5 = 3", "n mod 7 = 2"];
    assert_eq!(best(&remainders, Goal::Minimize("n".into())).unwrap(), [[23]]);
    assert!(matches!(best(&remainders, Goal::Maximize("n".into())), Err(PuzzleError::Unbounded { .. })));
    assert_eq!(
        best(&["n in 1..10^15", "prime(n)"], Goal::Maximize("n".into())).unwrap(),
        [[999_999_999_999_989]]
    );
}

#[test]
fn a_best_that_is_not_proved_says_so() {
    let (mut options, mut limits) = (SolveOptions::default(), Limits::default());
    (options.goal, limits.steps) = (Some(Goal::Maximize("digitsum(n^2)".into())), 100_000);
    let solutions = solve_with(&["n in 1..10^9"], &options, limits).unwrap();
    assert_eq!(
        (solutions.extent, solutions.best.map(|best| best.is_proved)),
        (Extent::AtLeast(1), Some(false))
    );
}

#[test]
fn mistakes_with_words_say_what_to_change() {
    let error = |rule: &str| solved(&[rule], false, None).unwrap_err().to_string();
    assert!(error("y = square(x)").ends_with("for the power, write x^2"));
    assert!(error("y = sqrt(x)").contains("unknown function sqrt: use mod, abs"));
    assert_eq!(error("abs(x, y) = 1"), "rule 1, column 1: abs takes one value");
    assert_eq!(error("x in {1, 2"), "rule 1, column 11: expected a comma or }");
    assert_eq!(error("x mod 0 = 1"), "rule 1, column 3: this divides by zero");
    assert!(error(&format!("{}x = 1", "not ".repeat(99))).contains("more than 64 deep"));
    assert!(
        error(&format!("{}x in {{{}1}}", "x, ".repeat(200), "1, ".repeat(200)))
            .contains("more than 10000 rules")
    );
}
