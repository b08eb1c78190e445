//! Whether a rule holds for given values, exactly.

use std::cmp::Ordering;

use super::large::Large;
use super::sum::Fraction;
use super::{Property, Rule, Sum};
use crate::error::{PuzzleError, Result};

impl Rule {
    /// Whether the rule holds exactly. Unusual work is added to `steps`.
    ///
    /// A condition on something that has no value, such as `1/0`, does not hold, and neither does its opposite.
    pub fn holds(&self, values: &[i128], steps: &mut u64) -> Result<bool> {
        match self {
            Self::All(rules) => Self::all_hold(rules, values, steps),
            Self::Any(rules) => some_rule_is(true, rules, values, steps),
            Self::Not(rule) => Ok(rule.verdict(values, steps)? == Some(false)),
            _ => Ok(self.verdict(values, steps)? == Some(true)),
        }
    }

    pub fn all_hold<'a>(
        rules: impl IntoIterator<Item = &'a Self>,
        values: &[i128],
        steps: &mut u64,
    ) -> Result<bool> {
        some_rule_is(false, rules, values, steps).map(|fails| !fails)
    }

    /// `None` if something in it has no value.
    fn verdict(&self, values: &[i128], steps: &mut u64) -> Result<Option<bool>> {
        match self.verdict_in::<Fraction>(values, steps) {
            Err(PuzzleError::Overflow) => self.verdict_in::<Large>(values, steps),
            verdict => verdict,
        }
    }

    fn verdict_in<N: Number>(&self, values: &[i128], steps: &mut u64) -> Result<Option<bool>> {
        match self {
            Self::Compare(sum, relation) => {
                Ok(N::of(sum, values, steps)?.map(|value| relation.admits(value.sign())))
            }
            Self::Distinct(sums) => {
                let all: Option<Vec<_>> =
                    sums.iter().map(|sum| N::of(sum, values, steps)).collect::<Result<_>>()?;
                Ok(all.map(|mut all| {
                    all.sort_unstable_by(N::compare);
                    all.windows(2).all(|pair| pair[0].compare(&pair[1]).is_ne())
                }))
            }
            Self::Is(property, sum) => {
                N::of(sum, values, steps)?.map(|value| value.is(*property, steps)).transpose()
            }
            Self::All(_) | Self::Any(_) | Self::Not(_) => self.holds(values, steps).map(Some),
        }
    }
}

/// One rule with that `verdict` settles the matter, even if another overflows.
fn some_rule_is<'a>(
    verdict: bool,
    rules: impl IntoIterator<Item = &'a Rule>,
    values: &[i128],
    steps: &mut u64,
) -> Result<bool> {
    let mut otherwise = Ok(false);
    for rule in rules {
        match rule.holds(values, steps) {
            Ok(own) if own == verdict => return Ok(true),
            Ok(_) => {}
            error => otherwise = error,
        }
    }
    otherwise
}

/// A kind of fraction that expressions are worked out in.
pub(super) trait Number: Sized {
    /// `None` if the sum has no value. Unusual work is added to `steps`.
    fn of(sum: &Sum, values: &[i128], steps: &mut u64) -> Result<Option<Self>>;
    fn sign(&self) -> Ordering;
    fn compare(&self, other: &Self) -> Ordering;
    fn is(&self, property: Property, steps: &mut u64) -> Result<bool>;
}

impl Number for Fraction {
    fn of(sum: &Sum, values: &[i128], _: &mut u64) -> Result<Option<Self>> {
        sum.value(values)
    }

    fn sign(&self) -> Ordering {
        self.numer().cmp(&0)
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }

    fn is(&self, property: Property, steps: &mut u64) -> Result<bool> {
        Ok(self.is_integer() && property.is_of(self.numer(), steps)?)
    }
}

impl Number for Large {
    fn of(sum: &Sum, values: &[i128], steps: &mut u64) -> Result<Option<Self>> {
        Self::of(sum, values, steps)
    }

    fn sign(&self) -> Ordering {
        self.compare(&Self::whole(0))
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.compare(other)
    }

    fn is(&self, property: Property, steps: &mut u64) -> Result<bool> {
        self.as_whole(steps).map_or(Ok(false), |whole| property.is_of(&whole, steps))
    }
}
