//! The value of an expression that overflows on the way, as `x^y - y^x` does. It is slow, and so the second try.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Atom, Sum};
use crate::numbers::error::{PuzzleError, Result, exact};

/// The most bits in a number, which is about 20,000 digits. More take milliseconds for each candidate.
const MAX_BITS: u64 = 1 << 16;

/// A fraction with a positive divisor. It is not reduced, which would take longer than all the rest.
pub(super) struct Large(BigInt, BigInt);

impl Large {
    /// None if it divides by zero. The work that it takes is added to `steps`.
    pub fn of(sum: &Sum, values: &[i128], steps: &mut u64) -> Result<Option<Self>> {
        let mut total = Self::whole(sum.constant);
        for (coefficient, atom) in &sum.terms {
            let Some(Self(above, below)) = Self::of_atom(atom, values, steps)? else { return Ok(None) };
            total = Self(total.0 * &below + above * coefficient * &total.1, total.1 * below).paid(steps)?;
        }
        Ok(Some(Self(total.0, total.1 * sum.divisor)))
    }

    pub fn whole(value: i128) -> Self {
        Self(value.into(), BigInt::one())
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        (&self.0 * &other.1).cmp(&(&other.0 * &self.1))
    }

    fn of_atom(atom: &Atom, values: &[i128], steps: &mut u64) -> Result<Option<Self>> {
        let pair = match atom {
            Atom::Unknown(index) => return Ok(Some(Self::whole(values[*index]))),
            Atom::Product(pair) | Atom::Quotient(pair) | Atom::Power(pair) => pair,
        };
        let (Some(a), Some(b)) = (Self::of(&pair[0], values, steps)?, Self::of(&pair[1], values, steps)?)
        else {
            return Ok(None);
        };
        let value = match atom {
            Atom::Power(_) => a.raised_to(&b)?,
            Atom::Quotient(_) => b.inverse().map(|b| Self(a.0 * b.0, a.1 * b.1)),
            _ => Some(Self(a.0 * b.0, a.1 * b.1)),
        };
        value.map(|value| value.paid(steps)).transpose()
    }

    fn inverse(self) -> Option<Self> {
        (!self.0.is_zero()).then(|| Self(self.1 * self.0.signum(), self.0.abs()))
    }

    fn raised_to(self, exponent: &Self) -> Result<Option<Self>> {
        let (times, rest) = exponent.0.div_rem(&exponent.1);
        if !rest.is_zero() {
            return Err(PuzzleError::FractionalPower);
        }
        let Some(base) = (if times.is_negative() { self.inverse() } else { Some(self) }) else {
            return Ok(None);
        };
        let times =
            exact(times.abs().to_u32().filter(|&times| u64::from(times) * (base.bits() - 1) <= MAX_BITS))?;
        Ok(Some(Self(base.0.pow(times), base.1.pow(times))))
    }

    fn bits(&self) -> u64 {
        self.0.bits().max(self.1.bits())
    }

    fn paid(self, steps: &mut u64) -> Result<Self> {
        let words = self.bits() / 64;
        *steps += 10 + words + words * words / 64;
        exact((self.bits() <= MAX_BITS).then_some(self))
    }
}
