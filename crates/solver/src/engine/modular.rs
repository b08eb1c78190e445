//! Gaussian elimination modulo a prime, for linear equations whose exact elimination overflows.
//!
//! The resulting lattice contains every solution, and other points that are nearly all far out of range. So the search
//! works as usual, but must check the equations too.

use super::lattice::{Lattice, Vector};
use crate::rules::{Atom, Expression};

/// The largest prime below 2⁶⁴, so that products of residues fit in a `u128`.
const PRIME: u128 = (1 << 64) - 59;

/// The coefficients of an equation, and then its constant.
type Row = Vec<u128>;

/// Returns a lattice in which every unknown is a pivot, and the number of free unknowns. `None` means no solution.
///
/// Unknowns are eliminated in the order of `unknowns`, so those left free are late in it.
pub(super) fn lattice<'a>(
    unknowns: &[usize],
    equations: impl Iterator<Item = &'a Expression>,
) -> Option<(Lattice, usize)> {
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

    let column_vector = |column: usize| {
        let mut vector: Vector = (0..count).map(|unknown| (unknown == column).into()).collect();
        solved.iter().for_each(|(pivot, row)| vector[*pivot] = -(row[column] as i128));
        vector
    };
    let modulus_vector =
        |pivot: usize| (0..count).map(|unknown| i128::from(unknown == pivot) * PRIME as i128).collect();
    let eliminated = || solved.iter().map(|(pivot, _)| *pivot);
    let free: Vec<_> = (0..count).filter(|&unknown| eliminated().all(|pivot| pivot != unknown)).collect();
    let lattice = Lattice {
        origin: column_vector(count),
        basis: free
            .iter()
            .map(|&unknown| column_vector(unknown))
            .chain(eliminated().map(modulus_vector))
            .collect(),
        pivots: free.iter().copied().chain(eliminated()).collect(),
    };
    Some((lattice, free.len()))
}

fn residues(equation: &Expression, unknowns: usize) -> Row {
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
        let multiplier = PRIME - row[column];
        row.iter_mut().zip(other).for_each(|(value, other)| *value = (*value + multiplier * other) % PRIME);
    }
}

/// The multiplicative inverse modulo the prime, by Fermat's little theorem.
fn inverse(value: u128) -> u128 {
    let square_and_multiply = |power: u128, bit: u32| {
        power * power % PRIME * if (PRIME - 2) >> bit & 1 == 1 { value } else { 1 } % PRIME
    };
    (0..64).rev().fold(1, square_and_multiply)
}
