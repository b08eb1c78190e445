//! The language of rules, such as `s*s = 38% * w*l`: from text to [`Rule`] trees, and from those to true or false.
//!
//! [`tokens`] and [`parser`] read the text. [`expression`] holds the arithmetic, with [`function`] and [`property`] for
//! the built-in names. [`evaluate`] checks a rule against values, using [`big_fraction`] after an overflow.

mod big_fraction;
mod evaluate;
mod expression;
mod function;
mod goal;
mod parser;
mod property;
mod tokens;

pub(super) use expression::{Atom, Expression, Fraction};
pub(super) use function::Function;
pub use goal::Goal;
pub(super) use goal::Objective;
pub(super) use parser::{NameUse, Role};
pub(super) use property::Property;

use std::cmp::Ordering;

use super::error::{PuzzleError, Result};

/// Largest number of conditions, where `x in 1..9`, `a < b < c` and `x in {2, 3}` each count as two. All are applied at
/// every node of the search, so a higher value is slower; a lower one refuses large sets.
const MAX_CONDITIONS: usize = 10_000;

/// Parses each text into rules. `resolve` is given the text's index and a name, and returns the unknown's index.
///
/// With `words`, a name in capitals is a number whose digits are its letters, as in `SEND + MORE = MONEY`.
pub(super) fn parse_all<'a>(
    texts: &[&'a str],
    words: bool,
    mut resolve: impl FnMut(usize, NameUse<'a>) -> std::result::Result<usize, String>,
) -> Result<Vec<Vec<Rule>>> {
    let mut count = 0;
    let parse = |(index, text): (usize, &&'a str)| {
        let rules = parser::parse(text, index, words, &mut |name_use| resolve(index, name_use))?;
        count += rules.iter().map(Rule::condition_count).sum::<usize>();
        if count > MAX_CONDITIONS {
            Err(PuzzleError::TooLarge { part: "rules", limit: MAX_CONDITIONS })
        } else {
            Ok(rules)
        }
    };
    texts.iter().enumerate().map(parse).collect()
}

/// One thing that a solution must satisfy.
#[derive(Clone, Debug)]
pub(super) enum Rule {
    /// A comparison of an expression with zero.
    Compare(Expression, Relation),
    /// The expressions all have different values.
    Distinct(Vec<Expression>),
    HasProperty(Property, Expression),
    /// The negation of a `Distinct` or a `HasProperty`. Other rules are negated by rewriting them.
    Not(Box<Rule>),
    All(Vec<Rule>),
    Any(Vec<Rule>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
}

impl Rule {
    pub fn compare(left: &Expression, relation: Relation, right: &Expression) -> Result<Self> {
        // The denominator is positive, so the numerator alone has the sign of the difference.
        Ok(Self::Compare(left.clone().minus(right.clone())?.numerator(), relation))
    }

    /// The rule that an unknown equals `value`.
    pub fn fix_value(unknown: usize, value: i64) -> Result<Self> {
        Self::compare(&Expression::unknown(unknown), Relation::Equal, &value.into())
    }

    /// The two rules for `low <= value <= high`.
    pub fn range(low: &Expression, value: &Expression, high: &Expression) -> Result<[Self; 2]> {
        Ok([
            Self::compare(low, Relation::LessOrEqual, value)?,
            Self::compare(value, Relation::LessOrEqual, high)?,
        ])
    }

    /// The expression that must be zero, if this is a linear equation.
    pub fn as_equation(&self) -> Option<&Expression> {
        match self {
            Self::Compare(expression, Relation::Equal) if expression.is_linear() => Some(expression),
            _ => None,
        }
    }

    /// The unknowns in the rule, as often as they occur.
    pub fn unknowns(&self) -> Vec<usize> {
        match self {
            Self::Compare(expression, _) | Self::HasProperty(_, expression) => expression.unknowns(),
            Self::Distinct(expressions) => expressions.iter().flat_map(Expression::unknowns).collect(),
            Self::Not(rule) => rule.unknowns(),
            Self::All(rules) | Self::Any(rules) => rules.iter().flat_map(Self::unknowns).collect(),
        }
    }

    /// The number of conditions at the leaves of the rule.
    pub fn condition_count(&self) -> usize {
        match self {
            Self::All(rules) | Self::Any(rules) => rules.iter().map(Self::condition_count).sum(),
            _ => 1,
        }
    }

    /// The conjunction of `rules`. A single rule is not wrapped.
    fn all(rules: impl IntoIterator<Item = Self>) -> Self {
        let parts: Vec<_> = rules.into_iter().flat_map(Self::into_parts).collect();
        <[Self; 1]>::try_from(parts).map_or_else(Self::All, |[only]| only)
    }

    /// The disjunction of `rules`. A single rule is not wrapped.
    fn any(rules: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(rules).map_or_else(Self::Any, |[only]| only)
    }

    /// Splits a conjunction into its rules, so that the equations among them can be eliminated.
    fn into_parts(self) -> Vec<Self> {
        if let Self::All(rules) = self { rules } else { vec![self] }
    }

    /// The negation, pushed down to the leaves so that it can still narrow domains.
    fn negated(self) -> Result<Self> {
        let negate_each = |rules: Vec<Self>| rules.into_iter().map(Self::negated).collect::<Result<Vec<_>>>();
        match self {
            Self::Compare(expression, Relation::Equal) => Ok(Self::Compare(expression, Relation::NotEqual)),
            Self::Compare(expression, Relation::NotEqual) => Ok(Self::Compare(expression, Relation::Equal)),
            Self::Compare(expression, Relation::Less) => {
                Self::compare(&0.into(), Relation::LessOrEqual, &expression)
            }
            Self::Compare(expression, Relation::LessOrEqual) => {
                Self::compare(&0.into(), Relation::Less, &expression)
            }
            Self::Distinct(_) | Self::HasProperty(..) => Ok(Self::Not(Box::new(self))),
            Self::Not(rule) => Ok(*rule),
            Self::All(rules) => negate_each(rules).map(Self::any),
            Self::Any(rules) => negate_each(rules).map(Self::all),
        }
    }
}

impl Relation {
    fn holds_for(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
        }
    }
}
