//! Solves puzzles that are given as rules in text. The unknowns are the names that the rules use.

use super::engine::{Problem, Solutions};
use super::error::{PuzzleError, Result};
use super::rules::{Expression, Goal, NameUse, Role, Rule, parse_all};
use crate::extent::Limits;

/// Largest number of unknowns. The search keeps every domain at every depth, so memory grows with the square of this; a
/// lower value refuses larger puzzles.
const MAX_UNKNOWNS: usize = 200;

/// How rules are to be read, and which of their solutions are wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Whether a word in capitals is a number with a digit for each letter. Different letters are then different
    /// digits, and no word of several starts with 0.
    pub words: bool,
    /// Keeps the best solutions only. An error in it is reported as in a rule that follows the last.
    pub goal: Option<Goal>,
}

/// Finds every whole-number solution of some rules. Blank rules and `#` comments are skipped.
///
/// A rule is a range (`x, y in 1..9`, both ends included), a set (`x in {2, 3, 5}`), a chain of comparisons
/// (`= != < <= > >=`), `distinct(a, b, c)`, `prime(x)`, `square(x)` or `cube(x)`, or several of these joined by `and`,
/// `or` and `not`. Expressions have `+ - * / ^ mod`, brackets, decimals, percentages, `abs`, `min`, `max`, `gcd`,
/// `lcm`, `digitsum` and `reverse`, and are worked out in exact fractions.
///
/// ```
/// use gridcount_solver::{Limits, solve};
///
/// let rules = ["s, w, l in 10..99", "w <= l", "l = 2*s", "s*s = 38% * w*l"];
/// assert_eq!(solve(&rules, Limits::default())?.listed, [[19, 25, 38], [38, 50, 76]]);
/// # Ok::<(), gridcount_solver::PuzzleError>(())
/// ```
///
/// # Errors
///
/// A rule is malformed, a number overflows, or the search would have no end.
pub fn solve(rules: &[impl AsRef<str>], limits: Limits) -> Result<Solutions> {
    solve_with(rules, &SolveOptions::default(), limits)
}

/// [`solve`], for rules with words in them or for the best solutions only.
///
/// ```
/// use gridcount_solver::{Goal, Limits, SolveOptions, solve_with};
///
/// let mut options = SolveOptions::default();
/// (options.words, options.goal) = (true, Some(Goal::Maximize("FOUR".into())));
/// let solutions = solve_with(&["TWO + TWO = FOUR"], &options, Limits::default())?;
/// assert_eq!(solutions.best.map(|best| best.numerator), Some(1876));
/// # Ok::<(), gridcount_solver::PuzzleError>(())
/// ```
///
/// # Errors
///
/// As for [`solve`].
pub fn solve_with(rules: &[impl AsRef<str>], options: &SolveOptions, limits: Limits) -> Result<Solutions> {
    let mut unknowns = Vec::<Unknown>::new();
    let texts: Vec<_> = rules.iter().map(AsRef::as_ref).collect();
    let mut parsed =
        parse_all(&texts, options.words, |rule, name_use| record_use(&mut unknowns, rule, name_use))?
            .concat();
    if unknowns.is_empty() {
        let wanted = "rules with an unknown in them, such as 'x in 1..9' 'x*x = 49'";
        return Err(PuzzleError::Empty { wanted });
    }
    let names: Vec<_> = unknowns.iter().map(|unknown| unknown.first.name.to_owned()).collect();
    let mut resolve = |name_use: NameUse| {
        let index = names.iter().position(|name| name == name_use.name);
        let index = index
            .ok_or_else(|| format!("unknown name {}: use one of {}", name_use.name, names.join(", ")))?;
        unknowns[index].roles.push(name_use.role);
        Ok(index)
    };
    let objective =
        options.goal.as_ref().map(|goal| goal.parse(rules.len(), options.words, &mut resolve)).transpose()?;
    check_for_typos(&unknowns)?;
    parsed.extend(digit_rules(&unknowns)?);
    Problem { names, rules: parsed }.solve(objective.as_ref(), limits)
}

/// A name, where it was first used, and what each use does with it.
struct Unknown<'a> {
    rule: usize,
    first: NameUse<'a>,
    roles: Vec<Role>,
}

impl Unknown<'_> {
    fn is_digit(&self) -> bool {
        matches!(self.first.role, Role::Digit { .. })
    }
}

/// Records a use of a name, and returns the index of its unknown, which is added if it is new.
fn record_use<'a>(
    unknowns: &mut Vec<Unknown<'a>>,
    rule: usize,
    name_use: NameUse<'a>,
) -> std::result::Result<usize, String> {
    let index =
        unknowns.iter().position(|unknown| unknown.first.name == name_use.name).unwrap_or_else(|| {
            unknowns.push(Unknown { rule, first: name_use, roles: Vec::new() });
            unknowns.len() - 1
        });
    unknowns[index].roles.push(name_use.role);
    if index < MAX_UNKNOWNS { Ok(index) } else { Err(format!("a puzzle may have {MAX_UNKNOWNS} unknowns")) }
}

/// The rules of a word puzzle: letters are distinct digits, and a leading letter is not 0.
fn digit_rules(unknowns: &[Unknown]) -> Result<Vec<Rule>> {
    let (mut rules, mut digits) = (Vec::new(), Vec::new());
    for (index, letter) in unknowns.iter().enumerate().filter(|(_, unknown)| unknown.is_digit()) {
        let min_digit = i64::from(letter.roles.contains(&Role::Digit { is_leading: true }));
        rules.extend(Rule::range(&min_digit.into(), &Expression::unknown(index), &9.into())?);
        digits.push(Expression::unknown(index));
    }
    rules.extend((digits.len() > 1).then_some(Rule::Distinct(digits)));
    Ok(rules)
}

/// Reports a name that is probably a typo. Taken as a new unknown, it would silently make its rule always hold.
///
/// A name is suspect if it is used once and has no range, while others have one. An equation may define a name, so
/// there it must also resemble one with a range: the same letters in another order or case, or one more or fewer at the
/// end.
fn check_for_typos(unknowns: &[Unknown]) -> Result<()> {
    let is_ranged = |unknown: &&Unknown| unknown.is_digit() || unknown.roles.contains(&Role::Ranged);
    let ranged: Vec<_> = unknowns.iter().filter(is_ranged).map(|unknown| unknown.first.name).collect();
    let sorted_letters = |name: &str| {
        let mut sorted_letters: Vec<_> = name.to_lowercase().chars().collect();
        sorted_letters.sort_unstable();
        sorted_letters
    };
    let is_typo_of = |name: &str, typed: &str| {
        let lacks_last_letter = |long: &str, short: &str| {
            short.len() > 1
                && long.len() == short.len() + 1
                && long.starts_with(short)
                && long.ends_with(char::is_alphabetic)
        };
        sorted_letters(name) == sorted_letters(typed)
            || lacks_last_letter(name, typed)
            || lacks_last_letter(typed, name)
    };
    let suspect = unknowns.iter().find(|unknown| match unknown.roles[..] {
        [Role::Other] => !ranged.is_empty(),
        [Role::Equated] => ranged.iter().any(|name| is_typo_of(name, unknown.first.name)),
        _ => false,
    });
    suspect.map_or(Ok(()), |&Unknown { rule, first: NameUse { name, column, .. }, .. }| {
        let known = ranged.join(", ");
        let problem =
            format!("unknown name {name}: use one of {known}, or add a range such as '{name} in 1..100'");
        Err(PuzzleError::Rule { rule, column, problem })
    })
}
