//! Solves linear equations over the integers. The result is a lattice: one solution, and basis vectors that lead to all
//! others.

use std::collections::HashSet;

use crate::error::{Result, or_overflow};
use crate::rules::{Atom, Expression};

/// A value for each unknown.
pub(super) type Vector = Vec<i128>;

/// The points `origin` plus any integer multiples of the `basis` vectors. Each point arises in exactly one way.
#[derive(Clone)]
pub(super) struct Lattice {
    pub origin: Vector,
    pub basis: Vec<Vector>,
    /// For each leading basis vector, an unknown that it increases and that no later vector changes.
    pub pivots: Vec<usize>,
}

impl Lattice {
    /// Solves `expression = 0` for all the `equations`. Returns `None` if there is no integer solution.
    pub fn from_equations<'a>(
        unknowns: usize,
        equations: impl IntoIterator<Item = &'a Expression>,
    ) -> Result<Option<Self>> {
        // An unknown whose value is given directly needs no basis vector.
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
        let basis = (0..unknowns).filter(|&unknown| given[unknown].is_none()).map(unit).collect();
        let origin = given.into_iter().map(Option::unwrap_or_default).collect();
        let mut lattice = Self { origin, basis, pivots: Vec::new() };
        for equation in others {
            let residual =
                or_overflow(linear_part(equation, &lattice.origin)?.checked_add(equation.constant))?;
            match lattice.isolate(|direction| linear_part(equation, direction))? {
                None if residual == 0 => {}
                Some(rate) if residual % rate == 0 => {
                    subtract_multiple(&mut lattice.origin, residual / rate, &lattice.basis.swap_remove(0))?;
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(lattice))
    }

    /// The basis vectors that have no pivot yet.
    pub fn free_basis(&self) -> &[Vector] {
        &self.basis[self.pivots.len()..]
    }

    /// For each unknown, whether it can still move once the pivots have their values.
    pub fn free_unknowns(&self) -> Vec<bool> {
        let mut is_free = vec![false; self.origin.len()];
        for direction in self.free_basis() {
            is_free.iter_mut().zip(direction).for_each(|(is_free, &moves)| *is_free |= moves != 0);
        }
        is_free
    }

    /// Whether two of the expressions are single unknowns that are equal in every solution.
    pub fn forces_equal(&self, expressions: &[Expression]) -> bool {
        let coordinates = |unknown: usize| {
            self.basis.iter().chain([&self.origin]).map(|direction| direction[unknown]).collect::<Vec<_>>()
        };
        let mut seen = HashSet::new();
        expressions
            .iter()
            .filter_map(Expression::as_unknown)
            .any(|unknown| !seen.insert(coordinates(unknown)))
    }

    /// Makes a free unknown the next pivot.
    pub fn pivot_on(&mut self, unknown: usize) -> Result<()> {
        let Some(rate) = self.isolate(|direction| Ok(direction[unknown]))? else { return Ok(()) };
        // With a rate of 1, this makes the unknown equal to the multiple of the new pivot's vector.
        let (earlier, rest) = self.basis.split_at_mut(self.pivots.len());
        for vector in earlier.iter_mut().chain([&mut self.origin]) {
            let multiple = vector[unknown].div_euclid(rate);
            subtract_multiple(vector, multiple, &rest[0])?;
        }
        self.pivots.push(unknown);
        Ok(())
    }

    /// Recombines the free basis vectors by Euclid's algorithm until only the first changes the linear function
    /// `measure`. Returns the positive rate at which it does, or `None` if no vector changes it.
    fn isolate(&mut self, measure: impl Fn(&Vector) -> Result<i128>) -> Result<Option<i128>> {
        let basis = &mut self.basis[self.pivots.len()..];
        let mut rates = basis.iter().map(measure).collect::<Result<Vec<_>>>()?;
        loop {
            let moving = (0..rates.len()).filter(|&i| rates[i] != 0);
            let Some(smallest) = moving.min_by_key(|&i| rates[i].unsigned_abs()) else { return Ok(None) };
            basis.swap(0, smallest);
            rates.swap(0, smallest);
            let (first, others) = basis.split_at_mut(1);
            if rates[0] < 0 {
                for value in first[0].iter_mut().chain([&mut rates[0]]) {
                    *value = or_overflow(value.checked_neg())?;
                }
            }
            let rate = rates[0];
            for (direction, other_rate) in others.iter_mut().zip(&mut rates[1..]) {
                subtract_multiple(direction, *other_rate / rate, &first[0])?;
                *other_rate %= rate;
            }
            if rates[1..].iter().all(|&other| other == 0) {
                return Ok(Some(rate));
            }
        }
    }
}

/// Subtracts `multiple` × `direction` from `vector`.
pub(super) fn subtract_multiple(vector: &mut [i128], multiple: i128, direction: &[i128]) -> Result<()> {
    if multiple != 0 {
        for (value, &part) in vector.iter_mut().zip(direction).filter(|(_, part)| **part != 0) {
            *value = or_overflow(part.checked_mul(multiple).and_then(|change| value.checked_sub(change)))?;
        }
    }
    Ok(())
}

/// Evaluates an equation at `vector`, without its constant.
fn linear_part(equation: &Expression, vector: &[i128]) -> Result<i128> {
    or_overflow(equation.terms.iter().try_fold(0_i128, |total, (coefficient, atom)| match atom {
        Atom::Unknown(index) => total.checked_add(coefficient.checked_mul(vector[*index])?),
        _ => unreachable!("only linear equations are eliminated"),
    }))
}
