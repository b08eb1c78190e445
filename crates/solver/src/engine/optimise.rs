//! Finds the solutions that minimise an objective, by bisection: each probe asks for any solution within a bound.

use std::fmt;
use std::ops::ControlFlow;

use super::propagate::{Domains, Propagator};
use super::search::{MAX_INITIAL_PASSES, SearchEnd};
use super::{Problem, Solutions, StepBudget};
use crate::error::{PuzzleError, Result, or_overflow};
use crate::extent::Extent;
use crate::rules::{Expression, Fraction, Objective, Relation, Rule};

/// The best value of a [`Goal`](crate::Goal). It displays as `42` or `7/2`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// The numerator of the value, in lowest terms.
    pub numerator: i128,
    /// The denominator of the value: positive, and 1 for a whole number.
    pub denominator: i128,
    /// Whether the value is proved to be the best. If not, the search was cut short and it is the best so far.
    pub is_proved: bool,
}

impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fraction::new_raw(self.numerator, self.denominator).fmt(f)
    }
}

/// The result of searching for one solution.
enum Probe {
    Found(Candidate),
    Nothing,
    CutShort,
}

/// A solution and its cost.
struct Candidate {
    cost: Fraction,
    values: Vec<i128>,
}

impl Problem {
    /// Returns the solutions of least cost. Those in which the cost is undefined do not count.
    pub(super) fn optimal_solutions(
        &self,
        objective: &Objective,
        listed: usize,
        budget: &mut StepBudget,
    ) -> Result<Solutions> {
        let cost = &objective.cost;
        let (found, is_proved) = self.minimise(cost, budget)?;
        let mut solutions = Solutions::none(&self.names);
        let Some(found) = found else {
            return Ok(if is_proved {
                solutions
            } else {
                Solutions { extent: Extent::AtLeast(0), ..solutions }
            });
        };
        if is_proved {
            let equals_minimum = Rule::compare(cost, Relation::Equal, &found.cost.into())?;
            solutions = self.with_rule(equals_minimum).all_solutions(listed, budget)?;
        }
        if matches!(solutions.extent, Extent::Exactly(0) | Extent::AtLeast(0)) {
            let values = or_overflow(found.values.iter().map(|&value| value.try_into().ok()).collect())?;
            (solutions.extent, solutions.listed) =
                (Extent::AtLeast(1), Vec::from_iter((listed > 0).then_some(values)));
        }
        let (numerator, denominator) = if objective.is_negated { -found.cost } else { found.cost }.into();
        Ok(Solutions { best: Some(Best { numerator, denominator, is_proved }), ..solutions })
    }

    /// Returns the cheapest solution found, and whether it is proved that none is cheaper.
    fn minimise(&self, cost: &Expression, budget: &mut StepBudget) -> Result<(Option<Candidate>, bool)> {
        let mut domains = Domains::unbounded(self.names.len());
        let propagator = Propagator::new(self.rules.iter().collect());
        if propagator.propagate(&mut domains, MAX_INITIAL_PASSES, budget).is_none() {
            return Ok((None, true));
        }
        // Every cost is above the floor.
        let lowest_cost = domains.bounds_of(cost).low;
        let mut floor = (lowest_cost >= i64::MIN.into()).then(|| lowest_cost - 1);
        let (mut best, mut unbounded_error) = (None, None);
        match self.probe(cost, Relation::Equal, cost, budget) {
            Ok(Probe::Found(found)) => best = Some(found),
            Ok(probe) => return Ok((None, matches!(probe, Probe::Nothing))),
            // A bound on the cost may make the search finite.
            Err(error @ PuzzleError::Unbounded { .. }) if floor.is_some() => unbounded_error = Some(error),
            Err(error) => return Err(error),
        }
        let mut stride = 1_i128;
        loop {
            // Strides double until the least cost is bracketed, and then the bracket is halved.
            let ceiling = best.as_ref().map(|best: &Candidate| best.cost.ceil().to_integer());
            let bound = match (floor, ceiling) {
                (Some(floor), Some(ceiling)) => {
                    Some(floor.midpoint(ceiling)).filter(|&b| floor < b && b < ceiling)
                }
                (Some(floor), None) if stride <= i64::MAX.into() => Some(floor + stride),
                (None, Some(ceiling)) => {
                    Some(or_overflow(ceiling.checked_sub(stride).filter(|&b| b > i128::MIN))?)
                }
                (_, None) => return Err(unbounded_error.unwrap_or(PuzzleError::Overflow)),
            };
            stride = stride.saturating_mul(2);
            let probe = match (bound, &best) {
                // Only fractions are left between the floor and the best.
                (None, Some(best)) => self.probe(cost, Relation::Less, &best.cost.into(), budget)?,
                _ => self.probe(
                    cost,
                    Relation::LessOrEqual,
                    &Fraction::from(or_overflow(bound)?).into(),
                    budget,
                )?,
            };
            match probe {
                Probe::Found(found) => best = Some(found),
                Probe::Nothing if bound.is_some() => floor = bound,
                Probe::Nothing => return Ok((best, true)),
                Probe::CutShort => return Ok((best, false)),
            }
        }
    }

    /// Searches for one solution whose `cost` has the given relation to `bound`.
    fn probe(
        &self,
        cost: &Expression,
        relation: Relation,
        bound: &Expression,
        budget: &mut StepBudget,
    ) -> Result<Probe> {
        if budget.is_exhausted() {
            return Ok(Probe::CutShort);
        }
        let mut first = None;
        let end = self.with_rule(Rule::compare(cost, relation, bound)?).visit(budget, |values| {
            first = cost.value(values)?.map(|cost| Candidate { cost, values: values.to_vec() });
            Ok(ControlFlow::Break(()))
        })?;
        Ok(match first {
            Some(found) => Probe::Found(found),
            None if end == SearchEnd::Finished => Probe::Nothing,
            None => Probe::CutShort,
        })
    }

    /// A copy of the problem with one more rule.
    fn with_rule(&self, rule: Rule) -> Self {
        Self { names: self.names.clone(), rules: self.rules.iter().cloned().chain([rule]).collect() }
    }
}
