//! The language of rules, such as `s*s = 38% * w*l`.

mod large;
mod parser;
mod sum;
mod tokens;

pub(super) use parser::{Mention, parse};
pub(super) use sum::{Atom, Sum};

use std::cmp::Ordering;

use super::error::{PuzzleError, Result};
use large::Large;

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

    /// Whether the rule holds exactly. It does not where it divides by zero. Unusual work is added to `steps`.
    pub fn holds(&self, values: &[i128], steps: &mut u64) -> Result<bool> {
        match self.holds_by(|sum| sum.value(values), Ord::cmp, 0.into()) {
            Err(PuzzleError::Overflow) => {
                self.holds_by(|sum| Large::of(sum, values, steps), Large::compare, Large::whole(0))
            }
            verdict => verdict,
        }
    }

    fn holds_by<Number>(
        &self,
        mut value: impl FnMut(&Sum) -> Result<Option<Number>>,
        compare: impl Fn(&Number, &Number) -> Ordering,
        zero: Number,
    ) -> Result<bool> {
        match self {
            Self::Compare(sum, relation) => {
                Ok(value(sum)?.is_some_and(|value| relation.admits(compare(&value, &zero))))
            }
            Self::Distinct(sums) => {
                let all: Option<Vec<_>> = sums.iter().map(value).collect::<Result<_>>()?;
                Ok(all.is_some_and(|mut all| {
                    all.sort_unstable_by(&compare);
                    all.windows(2).all(|pair| compare(&pair[0], &pair[1]).is_ne())
                }))
            }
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
