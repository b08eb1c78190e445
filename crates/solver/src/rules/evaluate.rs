//! Decides exactly whether a rule holds for given values of the unknowns.
//!
//! It computes in `i128` fractions first, and again in arbitrary precision if those overflow.

use std::cmp::Ordering;

use super::big_fraction::BigFraction;
use super::expression::Fraction;
use super::{Expression, Property, Rule};
use crate::error::{PuzzleError, Result};

impl Rule {
    /// Whether the rule holds exactly. The cost of large numbers and primality tests is added to `steps`.
    ///
    /// A condition on something that has no value, such as `1/0`, does not hold, and neither does its opposite.
    pub fn holds(&self, values: &[i128], steps: &mut u64) -> Result<bool> {
        match self {
            Self::All(rules) => Self::all_hold(rules, values, steps),
            Self::Any(rules) => some_rule_is(true, rules, values, steps),
            Self::Not(rule) => Ok(rule.truth_value(values, steps)? == Some(false)),
            _ => Ok(self.truth_value(values, steps)? == Some(true)),
        }
    }

    pub fn all_hold<'a>(
        rules: impl IntoIterator<Item = &'a Self>,
        values: &[i128],
        steps: &mut u64,
    ) -> Result<bool> {
        some_rule_is(false, rules, values, steps).map(|fails| !fails)
    }

    /// The rule's truth value, or `None` if something in it is undefined.
    fn truth_value(&self, values: &[i128], steps: &mut u64) -> Result<Option<bool>> {
        match self.truth_value_in::<Fraction>(values, steps) {
            Err(PuzzleError::Overflow) => self.truth_value_in::<BigFraction>(values, steps),
            truth_value => truth_value,
        }
    }

    fn truth_value_in<N: Number>(&self, values: &[i128], steps: &mut u64) -> Result<Option<bool>> {
        match self {
            Self::Compare(expression, relation) => {
                Ok(N::evaluate(expression, values, steps)?.map(|value| relation.holds_for(value.sign())))
            }
            Self::Distinct(expressions) => {
                let all: Option<Vec<_>> = expressions
                    .iter()
                    .map(|expression| N::evaluate(expression, values, steps))
                    .collect::<Result<_>>()?;
                Ok(all.map(|mut all| {
                    all.sort_unstable_by(N::compare);
                    all.windows(2).all(|pair| pair[0].compare(&pair[1]).is_ne())
                }))
            }
            Self::HasProperty(property, expression) => N::evaluate(expression, values, steps)?
                .map(|value| value.has_property(*property, steps))
                .transpose(),
            Self::All(_) | Self::Any(_) | Self::Not(_) => self.holds(values, steps).map(Some),
        }
    }
}

/// Whether any of the rules has the truth value `wanted`. If one does, errors in the others are ignored.
fn some_rule_is<'a>(
    wanted: bool,
    rules: impl IntoIterator<Item = &'a Rule>,
    values: &[i128],
    steps: &mut u64,
) -> Result<bool> {
    let mut otherwise = Ok(false);
    for rule in rules {
        match rule.holds(values, steps) {
            Ok(holds) if holds == wanted => return Ok(true),
            Ok(_) => {}
            error => otherwise = error,
        }
    }
    otherwise
}

/// A type of fraction in which expressions can be evaluated.
pub(super) trait Number: Sized {
    /// Evaluates `expression`, or returns `None` if it is undefined. The cost of large numbers is added to `steps`.
    fn evaluate(expression: &Expression, values: &[i128], steps: &mut u64) -> Result<Option<Self>>;
    fn sign(&self) -> Ordering;
    fn compare(&self, other: &Self) -> Ordering;
    fn has_property(&self, property: Property, steps: &mut u64) -> Result<bool>;
}

impl Number for Fraction {
    fn evaluate(expression: &Expression, values: &[i128], _: &mut u64) -> Result<Option<Self>> {
        expression.value(values)
    }

    fn sign(&self) -> Ordering {
        self.numer().cmp(&0)
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.cmp(other)
    }

    fn has_property(&self, property: Property, steps: &mut u64) -> Result<bool> {
        Ok(self.is_integer() && property.holds_for(self.numer(), steps)?)
    }
}

impl Number for BigFraction {
    fn evaluate(expression: &Expression, values: &[i128], steps: &mut u64) -> Result<Option<Self>> {
        Self::evaluate(expression, values, steps)
    }

    fn sign(&self) -> Ordering {
        self.compare(&Self::from_integer(0))
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.compare(other)
    }

    fn has_property(&self, property: Property, steps: &mut u64) -> Result<bool> {
        self.to_integer(steps).map_or(Ok(false), |whole| property.holds_for(&whole, steps))
    }
}
