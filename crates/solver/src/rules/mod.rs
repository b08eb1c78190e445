//! The language of rules, such as `s*s = 38% * w*l`.

mod function;
mod goal;
mod large;
mod parser;
mod property;
mod sum;
mod tokens;
mod verdict;

pub(super) use function::Function;
pub use goal::Goal;
pub(super) use goal::Objective;
pub(super) use parser::{Mention, Role};
pub(super) use property::Property;
pub(super) use sum::{Atom, Fraction, Sum};

use std::cmp::Ordering;

use super::error::{PuzzleError, Result};

/// Rules, counting each end of a range, each link of a chain and each member of a set. Every one is applied at each
/// step.
const MAX_RULES: usize = 10_000;

/// The rules in each of the `texts`. `resolve` is told the place of the text that a name stands in.
pub(super) fn parse_all<'a>(
    texts: &[&'a str],
    words: bool,
    mut resolve: impl FnMut(usize, Mention<'a>) -> std::result::Result<usize, String>,
) -> Result<Vec<Vec<Rule>>> {
    let mut count = 0;
    let parse = |(place, text): (usize, &&'a str)| {
        let rules = parser::parse(text, place, words, &mut |mention| resolve(place, mention))?;
        count += rules.iter().map(Rule::conditions).sum::<usize>();
        if count > MAX_RULES {
            Err(PuzzleError::TooLarge { part: "rules", limit: MAX_RULES })
        } else {
            Ok(rules)
        }
    };
    texts.iter().enumerate().map(parse).collect()
}

/// One thing that a solution must satisfy.
#[derive(Clone, Debug)]
pub(super) enum Rule {
    /// How a sum compares with zero.
    Compare(Sum, Relation),
    Distinct(Vec<Sum>),
    Is(Property, Sum),
    /// The opposite of one of the two above.
    Not(Box<Rule>),
    All(Vec<Rule>),
    Any(Vec<Rule>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
}

impl Rule {
    pub fn compare(left: &Sum, relation: Relation, right: &Sum) -> Result<Self> {
        Ok(Self::Compare(left.clone().minus(right.clone())?.numerator(), relation))
    }

    /// The rule that an unknown has just this value.
    pub fn pin(unknown: usize, value: i64) -> Result<Self> {
        Self::compare(&Sum::unknown(unknown), Relation::Equal, &value.into())
    }

    pub fn range(low: &Sum, value: &Sum, high: &Sum) -> Result<[Self; 2]> {
        Ok([Self::compare(low, Relation::AtMost, value)?, Self::compare(value, Relation::AtMost, high)?])
    }

    /// The sum that must be zero, if this is a linear equation.
    pub fn as_equation(&self) -> Option<&Sum> {
        match self {
            Self::Compare(sum, Relation::Equal) if sum.is_linear() => Some(sum),
            _ => None,
        }
    }

    /// The unknowns in the rule, as often as they occur.
    pub fn unknowns(&self) -> Vec<usize> {
        match self {
            Self::Compare(sum, _) | Self::Is(_, sum) => sum.unknowns(),
            Self::Distinct(sums) => sums.iter().flat_map(Sum::unknowns).collect(),
            Self::Not(rule) => rule.unknowns(),
            Self::All(rules) | Self::Any(rules) => rules.iter().flat_map(Self::unknowns).collect(),
        }
    }

    /// How many plain conditions it is made of.
    pub fn conditions(&self) -> usize {
        match self {
            Self::All(rules) | Self::Any(rules) => rules.iter().map(Self::conditions).sum(),
            _ => 1,
        }
    }

    fn all(rules: impl IntoIterator<Item = Self>) -> Self {
        let parts = Vec::from_iter(rules.into_iter().flat_map(Self::into_parts));
        <[Self; 1]>::try_from(parts).map_or_else(Self::All, |[only]| only)
    }

    fn any(rules: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(rules).map_or_else(Self::Any, |[only]| only)
    }

    /// Rules that say the same when all of them hold. Standing alone, an equation can be eliminated.
    fn into_parts(self) -> Vec<Self> {
        if let Self::All(rules) = self { rules } else { vec![self] }
    }

    /// The opposite, with the negation moved inwards so that it can still narrow ranges.
    fn negated(self) -> Result<Self> {
        let each = |rules: Vec<Self>| rules.into_iter().map(Self::negated).collect::<Result<Vec<_>>>();
        match self {
            Self::Compare(sum, Relation::Equal) => Ok(Self::Compare(sum, Relation::Unequal)),
            Self::Compare(sum, Relation::Unequal) => Ok(Self::Compare(sum, Relation::Equal)),
            Self::Compare(sum, Relation::Less) => Self::compare(&0.into(), Relation::AtMost, &sum),
            Self::Compare(sum, Relation::AtMost) => Self::compare(&0.into(), Relation::Less, &sum),
            Self::Distinct(_) | Self::Is(..) => Ok(Self::Not(Box::new(self))),
            Self::Not(rule) => Ok(*rule),
            Self::All(rules) => each(rules).map(Self::any),
            Self::Any(rules) => each(rules).map(Self::all),
        }
    }
}

impl Relation {
    fn admits(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
        }
    }
}
