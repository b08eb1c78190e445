//! Finds the least value of an objective, by asking again and again for any solution below some bound.

use std::fmt;
use std::ops::ControlFlow;

use super::prune::{Pruner, Ranges};
use super::search::{End, FIRST_PASSES};
use super::{Effort, Problem, Solutions};
use crate::error::{PuzzleError, Result, exact};
use crate::extent::Extent;
use crate::rules::{Fraction, Objective, Relation, Rule, Sum};

/// The best value of a [`Goal`](crate::Goal). It displays as `42` or `7/2`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Best {
    /// The value is this over the denominator, in lowest terms.
    pub numerator: i128,
    /// It is 1 for a whole number, and never below.
    pub denominator: i128,
    /// If not, the search was cut short, and this is only the best so far.
    pub is_proved: bool,
}

impl fmt::Display for Best {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Fraction::new_raw(self.numerator, self.denominator).fmt(f)
    }
}

/// What came of asking for one solution.
enum Probe {
    Found(Found),
    Nothing,
    CutShort,
}

struct Found {
    cost: Fraction,
    values: Vec<i128>,
}

impl Problem {
    /// The solutions whose cost is least. Those in which it has no value do not count.
    pub(super) fn best(
        &self,
        objective: &Objective,
        listed: usize,
        effort: &mut Effort,
    ) -> Result<Solutions> {
        let cost = &objective.cost;
        let (found, is_proved) = self.least(cost, effort)?;
        let mut solutions = Solutions::none(&self.names);
        let Some(found) = found else {
            return Ok(if is_proved {
                solutions
            } else {
                Solutions { extent: Extent::AtLeast(0), ..solutions }
            });
        };
        if is_proved {
            let tie = Rule::compare(cost, Relation::Equal, &found.cost.into())?;
            solutions = self.and(tie).all(listed, effort)?;
        }
        if matches!(solutions.extent, Extent::Exactly(0) | Extent::AtLeast(0)) {
            let values = exact(found.values.iter().map(|&value| value.try_into().ok()).collect())?;
            (solutions.extent, solutions.listed) =
                (Extent::AtLeast(1), Vec::from_iter((listed > 0).then_some(values)));
        }
        let (numerator, denominator) = if objective.is_negated { -found.cost } else { found.cost }.into();
        Ok(Solutions { best: Some(Best { numerator, denominator, is_proved }), ..solutions })
    }

    /// The cheapest solution that was found, and whether there is proved to be none cheaper.
    fn least(&self, cost: &Sum, effort: &mut Effort) -> Result<(Option<Found>, bool)> {
        let mut ranges = Ranges::open(self.names.len());
        if Pruner::new(self.rules.iter().collect()).prune(&mut ranges, FIRST_PASSES, effort).is_none() {
            return Ok((None, true));
        }
        // Every cost is above the floor.
        let mut floor = Some(ranges.span(cost).low).filter(|&low| low >= i64::MIN.into()).map(|low| low - 1);
        let (mut best, mut endless) = (None, None);
        match self.probe(cost, Relation::Equal, cost, effort) {
            Ok(Probe::Found(found)) => best = Some(found),
            Ok(probe) => return Ok((None, matches!(probe, Probe::Nothing))),
            // A bound on the cost may give the search an end.
            Err(error @ PuzzleError::Unbounded { .. }) if floor.is_some() => endless = Some(error),
            Err(error) => return Err(error),
        }
        let mut stride = 1_i128;
        loop {
            // Strides double until the least cost is bracketed, and then the bracket is halved.
            let ceiling = best.as_ref().map(|best: &Found| best.cost.ceil().to_integer());
            let bound = match (floor, ceiling) {
                (Some(floor), Some(ceiling)) => {
                    Some(floor.midpoint(ceiling)).filter(|&b| floor < b && b < ceiling)
                }
                (Some(floor), None) if stride <= i64::MAX.into() => Some(floor + stride),
                (None, Some(ceiling)) => Some(exact(ceiling.checked_sub(stride).filter(|&b| b > i128::MIN))?),
                (_, None) => return Err(endless.unwrap_or(PuzzleError::Overflow)),
            };
            stride = stride.saturating_mul(2);
            let probe = match (bound, &best) {
                // Only fractions are left between the floor and the best.
                (None, Some(best)) => self.probe(cost, Relation::Less, &best.cost.into(), effort)?,
                _ => self.probe(cost, Relation::AtMost, &Fraction::from(exact(bound)?).into(), effort)?,
            };
            match probe {
                Probe::Found(found) => best = Some(found),
                Probe::Nothing if bound.is_some() => floor = bound,
                Probe::Nothing => return Ok((best, true)),
                Probe::CutShort => return Ok((best, false)),
            }
        }
    }

    /// Seeks one solution whose `cost` stands in this relation to `bound`.
    fn probe(&self, cost: &Sum, relation: Relation, bound: &Sum, effort: &mut Effort) -> Result<Probe> {
        if effort.is_spent() {
            return Ok(Probe::CutShort);
        }
        let mut first = None;
        let end = self.and(Rule::compare(cost, relation, bound)?).visit(effort, |values| {
            first = cost.value(values)?.map(|cost| Found { cost, values: values.to_vec() });
            Ok(ControlFlow::Break(()))
        })?;
        Ok(first.map_or(if end == End::Finished { Probe::Nothing } else { Probe::CutShort }, Probe::Found))
    }

    fn and(&self, rule: Rule) -> Self {
        Self { names: self.names.clone(), rules: self.rules.iter().cloned().chain([rule]).collect() }
    }
}
