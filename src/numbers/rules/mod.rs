//! The language of rules, such as `s*s = 38% * w*l`.

mod parser;
mod sum;
mod tokens;

pub(super) use parser::{Mention, parse};
pub(super) use sum::{Atom, Sum};

use super::error::Result;

/// One thing that a solution must satisfy.
#[derive(Clone, Debug)]
pub(super) enum Rule {
    /// How a sum compares with zero.
    Compare(Sum, Relation),
    Distinct(Vec<Sum>),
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
            Self::Compare(sum, _) => sum.unknowns(),
            Self::Distinct(sums) => sums.iter().flat_map(Sum::unknowns).collect(),
        }
    }

    /// Whether the rule holds exactly. It does not where it divides by zero.
    pub fn holds(&self, values: &[i128]) -> Result<bool> {
        match self {
            Self::Compare(sum, relation) => Ok(sum.value(values)?.is_some_and(|value| match relation {
                Relation::Equal => *value.numer() == 0,
                Relation::Unequal => *value.numer() != 0,
                Relation::Less => *value.numer() < 0,
                Relation::AtMost => *value.numer() <= 0,
            })),
            Self::Distinct(sums) => {
                let all: Option<Vec<_>> = sums.iter().map(|sum| sum.value(values)).collect::<Result<_>>()?;
                Ok(all.is_some_and(|mut all| {
                    all.sort_unstable();
                    all.windows(2).all(|pair| pair[0] != pair[1])
                }))
            }
        }
    }
}
