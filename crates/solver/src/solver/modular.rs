//! Elimination modulo a prime, for equations whose exact elimination overflows.
//!
//! The space that it gives holds every solution, and other points that are nearly all far out of range. So the
//! search goes on as before, but has to check the equations.

use super::space::{Space, Vector};
use crate::rules::{Atom, Sum};

/// The largest below 2⁶⁴, so that products fit and a value that is in range has one residue of its own.
const PRIME: u128 = (1 << 64) - 59;

/// The coefficients of an equation, and then its constant.
type Row = Vec<u128>;

/// A space in which every unknown is a pivot, and how many of them are free. None if there is no solution.
///
/// Unknowns are eliminated in the order of `unknowns`, so those that are left free are late in it.
pub(super) fn space<'a>(
    unknowns: &[usize],
    equations: impl Iterator<Item = &'a Sum>,
) -> Option<(Space, usize)> {
    let count = unknowns.len();
    let mut solved = Vec::<(usize, Row)>::new();
    for equation in equations {
        let mut row = residues(equation, count);
        solved.iter().for_each(|(pivot, other)| eliminate(&mut row, *pivot, other));
        match unknowns.iter().find(|&&unknown| row[unknown] != 0) {
            Some(&pivot) => {
                let factor = inverse(row[pivot]);
                row.iter_mut().for_each(|value| *value = *value * factor % PRIME);
                solved.iter_mut().for_each(|(_, other)| eliminate(other, pivot, &row));
                solved.push((pivot, row));
            }
            None if row[count] != 0 => return None,
            None => {}
        }
    }

    let moved_by = |column: usize| {
        let mut step: Vector = (0..count).map(|unknown| (unknown == column).into()).collect();
        solved.iter().for_each(|(pivot, row)| step[*pivot] = -(row[column] as i128));
        step
    };
    let wrapping =
        |pivot: usize| (0..count).map(|unknown| i128::from(unknown == pivot) * PRIME as i128).collect();
    let bound = || solved.iter().map(|(pivot, _)| *pivot);
    let free: Vec<_> = (0..count).filter(|&unknown| bound().all(|pivot| pivot != unknown)).collect();
    let space = Space {
        origin: moved_by(count),
        steps: free.iter().map(|&unknown| moved_by(unknown)).chain(bound().map(wrapping)).collect(),
        pivots: free.iter().copied().chain(bound()).collect(),
    };
    Some((space, free.len()))
}

fn residues(equation: &Sum, unknowns: usize) -> Row {
    let residue = |number: i128| number.rem_euclid(PRIME as i128) as u128;
    let mut row = vec![0; unknowns];
    for (coefficient, atom) in &equation.terms {
        if let Atom::Unknown(index) = atom {
            row[*index] = residue(*coefficient);
        }
    }
    row.push(residue(equation.constant));
    row
}

/// Clears a column of `row` with `other`, which has 1 there.
fn eliminate(row: &mut Row, column: usize, other: &Row) {
    if row[column] != 0 {
        let times = PRIME - row[column];
        row.iter_mut().zip(other).for_each(|(value, other)| *value = (*value + times * other) % PRIME);
    }
}

/// By Fermat's little theorem.
fn inverse(value: u128) -> u128 {
    let times_bit = |power: u128, bit: u32| {
        power * power % PRIME * if (PRIME - 2) >> bit & 1 == 1 { value } else { 1 } % PRIME
    };
    (0..64).rev().fold(1, times_bit)
}
