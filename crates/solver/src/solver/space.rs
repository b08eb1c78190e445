//! All the whole-number solutions of some linear equations, as one solution and the steps that
//! lead from it to the others.

use std::collections::HashSet;

use crate::error::{Result, exact};
use crate::rules::{Atom, Sum};

/// A value for each unknown.
pub(super) type Vector = Vec<i128>;

/// The solutions are `origin` plus any whole multiples of the `steps`, each in just one way.
#[derive(Clone)]
pub(super) struct Space {
    pub origin: Vector,
    pub steps: Vec<Vector>,
    /// For each of the leading steps, an unknown that it raises and that no later step moves.
    pub pivots: Vec<usize>,
}

impl Space {
    /// The solutions of `sum = 0` for each of the `equations`, if there are any.
    pub fn solving<'a>(
        unknowns: usize,
        equations: impl IntoIterator<Item = &'a Sum>,
    ) -> Result<Option<Self>> {
        // An unknown that is simply given needs no step.
        let (mut given, mut others) = (vec![None; unknowns], Vec::new());
        for equation in equations {
            match equation.terms[..] {
                [(1, Atom::Unknown(index))] if given[index].is_none() => {
                    given[index] = Some(-equation.constant)
                }
                _ => others.push(equation),
            }
        }
        let unit = |unknown| (0..unknowns).map(|other| i128::from(other == unknown)).collect();
        let steps = (0..unknowns).filter(|&unknown| given[unknown].is_none()).map(unit).collect();
        let origin = given.into_iter().map(Option::unwrap_or_default).collect();
        let mut space = Self { origin, steps, pivots: Vec::new() };
        for equation in others {
            let excess = exact(linear_part(equation, &space.origin)?.checked_add(equation.constant))?;
            match space.isolate(|step| linear_part(equation, step))? {
                None if excess == 0 => {}
                Some(rate) if excess % rate == 0 => {
                    subtract(&mut space.origin, excess / rate, &space.steps.swap_remove(0))?;
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(space))
    }

    /// The steps that have no pivot yet.
    pub fn loose_steps(&self) -> &[Vector] {
        &self.steps[self.pivots.len()..]
    }

    /// For each unknown, whether it can still move once the pivots have their values.
    pub fn loose_unknowns(&self) -> Vec<bool> {
        let mut loose = vec![false; self.origin.len()];
        for step in self.loose_steps() {
            loose.iter_mut().zip(step).for_each(|(loose, &moves)| *loose |= moves != 0);
        }
        loose
    }

    /// Whether two of the `sums` are lone unknowns that are equal in every solution.
    pub fn ties(&self, sums: &[Sum]) -> bool {
        let course = |unknown: usize| {
            Vec::from_iter(self.steps.iter().chain([&self.origin]).map(|step| step[unknown]))
        };
        let mut courses = HashSet::new();
        sums.iter().filter_map(Sum::as_unknown).any(|unknown| !courses.insert(course(unknown)))
    }

    /// Makes a loose unknown the next pivot.
    pub fn pivot_on(&mut self, unknown: usize) -> Result<()> {
        let Some(rate) = self.isolate(|step| Ok(step[unknown]))? else { return Ok(()) };
        // With a rate of 1, this leaves the unknown equal to the number of steps taken.
        let (earlier, rest) = self.steps.split_at_mut(self.pivots.len());
        for vector in earlier.iter_mut().chain([&mut self.origin]) {
            let times = vector[unknown].div_euclid(rate);
            subtract(vector, times, &rest[0])?;
        }
        self.pivots.push(unknown);
        Ok(())
    }

    /// Recombines the loose steps, by Euclid's method, until only the first changes `measure`.
    /// Gives the positive rate at which it does, or `None` if no step changes it.
    fn isolate(&mut self, measure: impl Fn(&Vector) -> Result<i128>) -> Result<Option<i128>> {
        let steps = &mut self.steps[self.pivots.len()..];
        let mut rates = steps.iter().map(measure).collect::<Result<Vec<_>>>()?;
        loop {
            let moving = (0..rates.len()).filter(|&i| rates[i] != 0);
            let Some(slowest) = moving.min_by_key(|&i| rates[i].unsigned_abs()) else { return Ok(None) };
            steps.swap(0, slowest);
            rates.swap(0, slowest);
            let (first, others) = steps.split_at_mut(1);
            if rates[0] < 0 {
                for value in first[0].iter_mut().chain([&mut rates[0]]) {
                    *value = exact(value.checked_neg())?;
                }
            }
            let rate = rates[0];
            for (step, other_rate) in others.iter_mut().zip(&mut rates[1..]) {
                subtract(step, *other_rate / rate, &first[0])?;
                *other_rate %= rate;
            }
            if rates[1..].iter().all(|&other| other == 0) {
                return Ok(Some(rate));
            }
        }
    }
}

/// Takes `times` the `step` away from `vector`.
pub(super) fn subtract(vector: &mut [i128], times: i128, step: &[i128]) -> Result<()> {
    if times != 0 {
        for (value, &part) in vector.iter_mut().zip(step).filter(|(_, part)| **part != 0) {
            *value = exact(part.checked_mul(times).and_then(|change| value.checked_sub(change)))?;
        }
    }
    Ok(())
}

fn linear_part(equation: &Sum, vector: &[i128]) -> Result<i128> {
    exact(equation.terms.iter().try_fold(0_i128, |total, (coefficient, atom)| match atom {
        Atom::Unknown(index) => total.checked_add(coefficient.checked_mul(vector[*index])?),
        _ => unreachable!("only linear equations are eliminated"),
    }))
}
