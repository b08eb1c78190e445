//! Puzzles that are nothing but rules, whose unknowns are the names that the rules use.

use super::error::{PuzzleError, Result};
use super::rules::{Goal, Mention, Role, Rule, Sum, parse_all};
use super::solver::{Problem, Solutions};
use crate::extent::Limits;

/// The search keeps every range at every depth, so memory grows with the square of this.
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

/// Finds every whole-number solution of some rules. Blank rules and `#` comments are passed over.
///
/// A rule is a range (`x, y in 1..9`, both ends included), a set (`x in {2, 3, 5}`), a chain of comparisons
/// (`= != < <= > >=`), `distinct(a, b, c)`, `prime(x)`, `square(x)` or `cube(x)`, or several of these joined by `and`,
/// `or` and `not`. Expressions have `+ - * / ^ mod`, brackets, decimals, percentages, `abs`, `min`, `max`, `gcd`, `lcm`,
/// `digitsum` and `reverse`, and are worked out in exact fractions.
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
    let texts = Vec::from_iter(rules.iter().map(AsRef::as_ref));
    let mut parsed =
        parse_all(&texts, options.words, |rule, mention| note(&mut unknowns, rule, mention))?.concat();
    if unknowns.is_empty() {
        let wanted = "rules with an unknown in them, such as 'x in 1..9' 'x*x = 49'";
        return Err(PuzzleError::Empty { wanted });
    }
    let names: Vec<_> = unknowns.iter().map(|unknown| unknown.first.name.to_owned()).collect();
    let mut resolve = |mention: Mention| {
        let index = names.iter().position(|name| name == mention.name);
        let index =
            index.ok_or_else(|| format!("unknown name {}: use one of {}", mention.name, names.join(", ")))?;
        unknowns[index].roles.push(mention.role);
        Ok(index)
    };
    let objective =
        options.goal.as_ref().map(|goal| goal.parse(rules.len(), options.words, &mut resolve)).transpose()?;
    check_for_slips(&unknowns)?;
    parsed.extend(laws_of_words(&unknowns)?);
    Problem { names, rules: parsed }.solve(objective.as_ref(), limits)
}

/// A name, where it was first used, and what each use does with it.
struct Unknown<'a> {
    rule: usize,
    first: Mention<'a>,
    roles: Vec<Role>,
}

impl Unknown<'_> {
    fn is_digit(&self) -> bool {
        matches!(self.first.role, Role::Digit { .. })
    }
}

fn note<'a>(
    unknowns: &mut Vec<Unknown<'a>>,
    rule: usize,
    mention: Mention<'a>,
) -> std::result::Result<usize, String> {
    let index = unknowns.iter().position(|unknown| unknown.first.name == mention.name).unwrap_or_else(|| {
        unknowns.push(Unknown { rule, first: mention, roles: Vec::new() });
        unknowns.len() - 1
    });
    unknowns[index].roles.push(mention.role);
    if index < MAX_UNKNOWNS { Ok(index) } else { Err(format!("a puzzle may have {MAX_UNKNOWNS} unknowns")) }
}

fn laws_of_words(unknowns: &[Unknown]) -> Result<Vec<Rule>> {
    let (mut laws, mut digits) = (Vec::new(), Vec::new());
    for (index, letter) in unknowns.iter().enumerate().filter(|(_, unknown)| unknown.is_digit()) {
        let least = i64::from(letter.roles.contains(&Role::Digit { leads: true }));
        laws.extend(Rule::range(&least.into(), &Sum::unknown(index), &9.into())?);
        digits.push(Sum::unknown(index));
    }
    laws.extend((digits.len() > 1).then_some(Rule::Distinct(digits)));
    Ok(laws)
}

/// Where names are given ranges, one that has none and is used only once is most likely a slip.
/// Taken as an unknown, it would quietly switch its rule off.
///
/// An equation can give a name its value, so there it is a slip only if it is nearly a name that has a range: in
/// another order or case, or a letter longer or shorter.
fn check_for_slips(unknowns: &[Unknown]) -> Result<()> {
    let is_ranged = |unknown: &&Unknown| unknown.is_digit() || unknown.roles.contains(&Role::Ranged);
    let ranged: Vec<_> = unknowns.iter().filter(is_ranged).map(|unknown| unknown.first.name).collect();
    let letters = |name: &str| {
        let mut letters = Vec::from_iter(name.to_lowercase().chars());
        letters.sort_unstable();
        letters
    };
    let is_slip_for = |name: &str, typed: &str| {
        let is_clipped = |long: &str, short: &str| {
            short.len() > 1
                && long.len() == short.len() + 1
                && long.starts_with(short)
                && long.ends_with(char::is_alphabetic)
        };
        letters(name) == letters(typed) || is_clipped(name, typed) || is_clipped(typed, name)
    };
    let stray = unknowns.iter().find(|unknown| match unknown.roles[..] {
        [Role::Other] => !ranged.is_empty(),
        [Role::Equated] => ranged.iter().any(|name| is_slip_for(name, unknown.first.name)),
        _ => false,
    });
    stray.map_or(Ok(()), |&Unknown { rule, first: Mention { name, column, .. }, .. }| {
        let known = ranged.join(", ");
        let problem =
            format!("unknown name {name}: use one of {known}, or add a range such as '{name} in 1..100'");
        Err(PuzzleError::Rule { rule, column, problem })
    })
}
