//! Puzzles that are nothing but rules, whose unknowns are the names that the rules use.

use super::error::{PuzzleError, Result};
use super::rules::{Mention, parse};
use super::solver::{Limits, Problem, Solutions};

/// The search keeps every range at every depth, so memory grows with the square of this.
const MAX_UNKNOWNS: usize = 200;
/// Rules, counting each end of a range and each link of a chain. Every one is applied at each step.
const MAX_RULES: usize = 10_000;

/// Finds every whole-number solution of some rules. Blank rules and `#` comments are passed over.
///
/// A rule is a range (`x, y in 1..9`, both ends included), a chain of comparisons (`= != < <= > >=`)
/// or `distinct(a, b, c)`. Expressions have `+ - * / ^`, brackets, decimals and percentages, and are
/// worked out in exact fractions.
///
/// ```
/// use gridcount::numbers::{Limits, solve};
///
/// let rules = ["s, w, l in 10..99", "w <= l", "l = 2*s", "s*s = 38% * w*l"];
/// assert_eq!(solve(&rules, Limits::default())?.listed, [[19, 25, 38], [38, 50, 76]]);
/// # Ok::<(), gridcount::numbers::PuzzleError>(())
/// ```
///
/// # Errors
///
/// A rule is malformed, a number overflows, or the search would have no end.
pub fn solve(rules: &[impl AsRef<str>], limits: Limits) -> Result<Solutions> {
    let mut unknowns = Vec::<Unknown>::new();
    let mut parsed = Vec::new();
    for (rule, text) in rules.iter().enumerate() {
        parsed.extend(parse(text.as_ref(), rule, |mention| note(&mut unknowns, rule, mention))?);
        if parsed.len() > MAX_RULES {
            return Err(PuzzleError::TooLarge { part: "rules", limit: MAX_RULES });
        }
    }
    if unknowns.is_empty() {
        let wanted = "rules with an unknown in them, such as 'x in 1..9' 'x*x = 49'";
        return Err(PuzzleError::Empty { wanted });
    }
    check_for_slips(&unknowns)?;
    let names = unknowns.iter().map(|unknown| unknown.first.name.to_owned()).collect();
    Problem { names, rules: parsed }.solve(limits)
}

/// A name, and where it was first used.
struct Unknown<'a> {
    rule: usize,
    first: Mention<'a>,
    ranged: bool,
    uses: usize,
}

fn note<'a>(
    unknowns: &mut Vec<Unknown<'a>>,
    rule: usize,
    mention: Mention<'a>,
) -> std::result::Result<usize, String> {
    let (name, ranged) = (mention.name, mention.ranged);
    let index = unknowns.iter().position(|unknown| unknown.first.name == name).unwrap_or_else(|| {
        unknowns.push(Unknown { rule, first: mention, ranged, uses: 0 });
        unknowns.len() - 1
    });
    unknowns[index].uses += 1;
    unknowns[index].ranged |= ranged;
    if index < MAX_UNKNOWNS { Ok(index) } else { Err(format!("a puzzle may have {MAX_UNKNOWNS} unknowns")) }
}

/// Where names are given ranges, one that has none and is used only once is most likely a slip.
/// Taken as an unknown, it would quietly switch its rule off.
fn check_for_slips(unknowns: &[Unknown]) -> Result<()> {
    let ranged: Vec<_> = unknowns.iter().filter(|unknown| unknown.ranged).map(|u| u.first.name).collect();
    let stray =
        unknowns.iter().find(|unknown| !unknown.ranged && unknown.uses == 1 && !unknown.first.defined);
    match stray {
        Some(&Unknown { rule, first: Mention { name, column, .. }, .. }) if !ranged.is_empty() => {
            let known = ranged.join(", ");
            let problem =
                format!("unknown name {name}: use one of {known}, or add a range such as '{name} in 1..100'");
            Err(PuzzleError::Rule { rule, column, problem })
        }
        _ => Ok(()),
    }
}
