//! Rules and their solver.

use gridcount::numbers::{Extent, Limits, PuzzleError, Solutions, solve};
use num_rational::Ratio;
use num_traits::{CheckedDiv, Zero};
use proptest::prelude::*;

use crate::seeded;

fn within(steps: u64, rules: &[&str]) -> Solutions {
    let mut limits = Limits::default();
    (limits.steps, limits.listed) = (steps, 1000);
    solve(rules, limits).unwrap_or_else(|error| panic!("{rules:?}: {error}"))
}

/// All the solutions, which must be found with little effort.
#[track_caller]
fn listed(rules: &[&str]) -> Vec<Vec<i64>> {
    let solutions = within(5_000_000, rules);
    assert_eq!(solutions.extent, Extent::Exactly(solutions.listed.len() as u64));
    solutions.listed
}

fn error(rules: &[&str]) -> String {
    solve(rules, Limits::default()).unwrap_err().to_string()
}

#[test]
fn a_square_cut_from_a_rectangle() {
    let rules = ["s, w, l in 10..99", "w <= l", "l = 2*s", "s*s = 38% * w*l"];
    assert_eq!(listed(&rules), [[19, 25, 38], [38, 50, 76]]);
}

#[test]
fn wide_ranges_are_not_tried_pair_by_pair() {
    assert_eq!(within(10_000_000, &["x, y in 1..1000000", "3*x = 7*y"]).extent, Extent::Exactly(142_857));
    assert_eq!(listed(&["x, y in 2..1000000000", "x < y", "x*y = 9973 * 10007"]), [[9973, 10_007]]);
    assert_eq!(listed(&["x in 0..1000000000", "2^x = 1024"]), [[10]]);
}

#[test]
fn ranges_are_needed_only_where_the_rules_give_none() {
    assert_eq!(listed(&["heads + tails = 10", "heads - tails = 2"]), [[6, 4]]);
    assert_eq!(listed(&["x in 1..3", "y = x^2"]), [[1, 1], [2, 4], [3, 9]]);
    assert_eq!(listed(&["x*x = 49"]), [[-7], [7]]);
    assert!(listed(&["2*x + 4*y = 7"]).is_empty());
}

#[test]
fn arithmetic_is_exact_and_binds_as_usual() {
    for (rule, value) in [
        ("x = (0.1 + 0.2) * 10", 3),
        ("x = -2^2", -4),
        ("x = 2^3^2", 512),
        ("x = 8 * 2^-2", 2),
        ("x = 12 / 2 / 3 - 1 - 1", 0),
        ("x/3 + x/6 = 12.5% × 40", 10),
        ("x = 9007199254740993", 9_007_199_254_740_993),
        ("3 < x ≤ 4  # a comment", 4),
    ] {
        assert_eq!(listed(&[rule]), [[value]], "{rule}");
    }
    assert_eq!(listed(&["x in -1..1", "0 * (1/x) = 0"]), [[-1], [1]]);
}

#[test]
fn a_number_before_a_name_or_a_bracket_multiplies_it() {
    assert_eq!(listed(&["2s = 14"]), [[7]]);
    assert_eq!(listed(&["x = 3", "y = -2x^2 + 4*5x - 3(x + 1) + 0.5abs(x - 7)"]), [[3, 32]]);
    assert_eq!(listed(&["x in 1..3", "x = 1or x = 5mod 3"]), [[1], [2]]);
    for ambiguous in
        ["y = 1/2x", "y = 6/2(1 + 2)", "y = 2^3x", "y = 7 mod 2x", "y = 1e5", "y = 3x4", "y = 1_000"]
    {
        assert!(error(&["x = 1", ambiguous]).ends_with("expected a sign, as in 2*x"), "{ambiguous}");
    }
}

#[test]
fn send_more_money() {
    let sum = "1000*(s + m) + 100*(e + o) + 10*(n + r) + d + e = 10000*m + 1000*o + 100*n + 10*e + y";
    let rules = ["s, e, n, d, m, o, r, y in 0..9", "s > 0; m > 0", "distinct(s, e, n, d, m, o, r, y)", sum];
    assert_eq!(listed(&rules), [[9, 5, 6, 7, 1, 0, 8, 2]]);
}

#[test]
fn endless_solutions_come_as_formulas() {
    let solutions = within(10_000, &["3*x = 7*y + 1", "z*z = 4", "z > 0"]);
    assert_eq!(solutions.fixed, [None, None, Some(2)]);
    assert_eq!(solutions.extent.formulas().unwrap().values, ["7*t1 + 5", "3*t1 + 2", "2"]);
}

#[test]
fn a_search_that_is_cut_short_claims_no_total_and_nothing_fixed() {
    let solutions = within(1_000, &["x, y in 1..1000000"]);
    assert!(matches!(solutions.extent, Extent::AtLeast(1..1_000)), "{:?}", solutions.extent);
    assert_eq!(solutions.fixed, [None, None]);
}

#[test]
fn mistakes_say_where_and_what_to_change() {
    assert_eq!(error(&["x in 1..9", "x + * 2 = 1"]), "rule 2, column 5: expected a number, a name or (");
    assert_eq!(error(&["x 2 = 4"]), "rule 1, column 3: expected a sign, as in 2*x");
    assert_eq!(error(&["(x = 4"]), "rule 1, column 4: expected a closing )");
    assert_eq!(error(&["x = 1/0"]), "rule 1, column 6: this divides by zero");
    assert!(error(&["x % 2 = 0"]).contains("not a remainder"));
    assert!(error(&["x = 2^0.5"]).starts_with("rule 1, column 6: an exponent is not a whole number"));
    assert!(
        error(&["side in 1..9", "side < sdie"])
            .starts_with("rule 2, column 8: unknown name sdie: use one of side")
    );
    assert_eq!(error(&["x > 0"]), "the search for x has no end: give it a range, such as 'x in 1..100'");
    assert!(error(&["# nothing"]).contains("nothing to solve"));
}

#[test]
fn overflow_is_an_error() {
    assert!(error(&["x = 10^40"]).contains("overflow"));
    for rules in
        [["x = 2^63", "x > 0"], ["x in 100..101", "x^40000 = x^40001 / x"], ["x in 99..99", "y = x^99"]]
    {
        assert_eq!(solve(&rules, Limits::default()), Err(PuzzleError::Overflow), "{rules:?}");
    }
}

#[test]
fn nesting_and_length_are_limited() {
    assert!(error(&[&format!("x = {}1{}", "(".repeat(99), ")".repeat(99))]).contains("more than 64 deep"));
    assert!(error(&[&format!("x = 1{}", "+1".repeat(999))]).contains("split this one"));
    assert_eq!(listed(&["x in 1..1", &format!("1 = x{}", "*x".repeat(490))]), [[1]]);
}

/// `None` stands for a division by zero.
type Value = Option<Ratio<i128>>;
/// An expression as text, and its value at each of [`points`].
type Expression = (String, Vec<Value>);

fn points() -> impl Iterator<Item = [i64; 3]> {
    (-4..=4).flat_map(|x| (-3..=30).flat_map(move |y| (0..=2).map(move |z| [x, y, z])))
}

fn expression() -> impl Strategy<Value = Expression> {
    let name = (0..3_usize).prop_map(|i| {
        (["x", "y", "z"][i].to_owned(), points().map(|p| Some(i128::from(p[i]).into())).collect())
    });
    let number = (-6..=12_i128, prop::sample::select(vec![1, 1, 1, 2])).prop_map(|(top, bottom)| {
        (format!("({top}/{bottom})"), points().map(|_| Some(Ratio::new(top, bottom))).collect())
    });
    let exponent = prop::sample::select(vec!["2", "3", "0", "-1", "z", "(z-1)"]);
    let power = (name.clone(), exponent).prop_map(|((base, values), exponent): (Expression, _)| {
        let raise = |(base, [.., z]): (Value, [i64; 3])| {
            let times = exponent.parse().unwrap_or(z - i64::from(exponent != "z"));
            base.filter(|base| times >= 0 || !base.is_zero()).map(|base| base.pow(times as i32))
        };
        (format!("{base}^{exponent}"), values.into_iter().zip(points()).map(raise).collect())
    });
    prop_oneof![3 => name, 2 => number, 1 => power].prop_recursive(2, 4, 2, |inner| {
        (inner.clone(), prop::sample::select(vec!['+', '-', '*', '*', '/']), inner).prop_map(
            |(a, sign, b)| {
                let apply = |(a, b): (Value, Value)| match sign {
                    '+' => Some(a? + b?),
                    '-' => Some(a? - b?),
                    '*' => Some(a? * b?),
                    _ => a?.checked_div(&b?),
                };
                (format!("({} {sign} {})", a.0, b.0), a.1.into_iter().zip(b.1).map(apply).collect())
            },
        )
    })
}

/// A rule as text, and whether it holds at each of [`points`].
fn rule() -> impl Strategy<Value = (String, Vec<bool>)> {
    let signs = prop::sample::select(vec!["=", "=", "!=", "<", "<=", ">", ">=", "distinct"]);
    (expression(), signs, expression()).prop_map(|(a, sign, b)| {
        let holds = |((a, b), [x, ..]): ((Value, Value), [i64; 3])| {
            a.zip(b).is_some_and(|(a, b)| match sign {
                "=" => a == b,
                "!=" => a != b,
                "<" => a < b,
                "<=" => a <= b,
                ">" => a > b,
                ">=" => a >= b,
                _ => a != b && ![a, b].contains(&i128::from(x).into()),
            })
        };
        let text = if sign == "distinct" {
            format!("distinct(x, {}, {})", a.0, b.0)
        } else {
            format!("{} {sign} {}", a.0, b.0)
        };
        (text, a.1.into_iter().zip(b.1).zip(points()).map(holds).collect())
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_solver_agrees_with_brute_force(rules in prop::collection::vec(rule(), 1..3)) {
        let expected: Vec<_> = (points().enumerate())
            .filter(|&(i, _)| rules.iter().all(|rule| rule.1[i]))
            .map(|(_, point)| point.to_vec())
            .collect();
        let texts: Vec<_> = std::iter::once("x in -4..4; y in -3..30; z in 0..2").chain(rules.iter().map(|rule| &*rule.0)).collect();
        let mut limits = Limits::default();
        limits.listed = usize::MAX;
        match solve(&texts, limits) {
            Ok(solutions) => assert_eq!(solutions.listed, expected, "{texts:?}"),
            Err(error) => assert!(error.to_string().ends_with("divides by zero") && expected.is_empty(), "{texts:?}: {error}"),
        }
    }

    #[test]
    fn linear_systems_agree_with_brute_force(rows in prop::collection::vec(prop::array::uniform4(-9..=9_i64), 1..3)) {
        let texts = rows.iter().map(|[a, b, c, d]| format!("{a}*x + {b}*y + {c}*z = {d}"));
        let rules = format!("x in -4..4; y in -3..30; z in 0..2; {}", Vec::from_iter(texts).join("; "));
        let holds = |[x, y, z]: &[i64; 3]| rows.iter().all(|[a, b, c, d]| a * x + b * y + c * z == *d);
        prop_assert_eq!(listed(&[&rules]), Vec::from_iter(points().filter(holds).map(Vec::from)));
    }

    #[test]
    fn any_text_is_solved_or_refused(
        text in "(x|y|-?[0-9]|9{18}|9{38}|2\\^126|\\(x-y\\))([-+*/^](x|y|-?[0-9]|9{18}|\\(x\\+y\\))){0,3}(=|<|!=| in 0..|[(,.%é])(x|y|-?9{1,38})",
        range in "(x, y in -9{1,38}\\.\\.9{1,38})?",
    ) {
        let mut limits = Limits::default();
        limits.steps = 5_000;
        if let Err(PuzzleError::Rule { rule: 1, column, .. }) = solve(&[&range, &text], limits) {
            prop_assert!((1..=text.chars().count() + 1).contains(&column));
        }
    }
}

#[test]
fn small_answers_survive_large_numbers_on_the_way() {
    let found = |rules: &[&str]| solve(rules, Limits::default()).unwrap();
    assert_eq!(found(&["x, y in 1..100", "x^y = y^x"]).extent, Extent::Exactly(102));
    assert_eq!(found(&["x in 1..500", "2^x = 4^150"]).listed, [[300]]);
    assert_eq!(found(&["x in 100..101", "x^40 = x^41 / x", "distinct(x^-50, 1 / 100^50)"]).listed, [[101]]);
}

#[test]
fn dense_linear_equations_are_solved_up_to_the_limit_on_unknowns() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (unknowns, equations, has_ranges) in
        [(13, 13, true), (16, 13, true), (43, 40, true), (200, 200, true), (40, 40, false)]
    {
        let values: Vec<_> = (0..unknowns).map(|_| rng.i64(1..=9)).collect();
        let names: Vec<_> = (0..unknowns).map(|k| format!("x{k}")).collect();
        let equation = |_| {
            let factors: Vec<_> = names.iter().map(|_| rng.i64(1..=9)).collect();
            let terms: Vec<_> =
                factors.iter().zip(&names).map(|(factor, name)| format!("{factor}*{name}")).collect();
            format!(
                "{} = {}",
                terms.join(" + "),
                factors.iter().zip(&values).map(|(a, b)| a * b).sum::<i64>()
            )
        };
        let mut rules: Vec<_> = (0..equations).map(equation).collect();
        rules.extend(has_ranges.then(|| format!("{} in 1..9", names.join(", "))));
        let solutions = solve(&rules, Limits::default()).unwrap();
        assert_eq!((solutions.extent, solutions.listed), (Extent::Exactly(1), vec![values]), "{unknowns}");
        rules[0] += " + 1";
        let spoilt = solve(&rules, Limits::default()).map(|solutions| solutions.extent);
        assert_eq!(spoilt, if has_ranges { Ok(Extent::Exactly(0)) } else { Err(PuzzleError::Overflow) });
    }
}

#[test]
fn no_limit_lists_more_than_memory_holds() {
    let mut limits = Limits::default();
    limits.listed = usize::MAX;
    let pins = (0..98).map(|k| format!("p{k} = 0"));
    let solutions = solve(&Vec::from_iter(pins.chain(["x, y in 1..200".to_owned()])), limits).unwrap();
    assert_eq!((solutions.extent, solutions.listed.len()), (Extent::Exactly(40_000), 30_000));
}
