//! The value of an expression that overflows on the way, as `x^y - y^x` does. It is slow, and so the second try.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Atom, Function, Sum};
use crate::error::{PuzzleError, Result, exact};

/// The most bits in a number, which is about 20,000 digits. More take milliseconds for each candidate.
const MAX_BITS: u64 = 1 << 16;

/// A fraction with a positive divisor. It is not reduced, which would take longer than all the rest.
pub(super) struct Large(BigInt, BigInt);

impl Large {
    /// None if it has no value. The work that it takes is added to `steps`.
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

    /// `None` for a fraction. Pays for finding its digits or its root, which is what it is wanted for.
    pub fn as_whole(&self, steps: &mut u64) -> Option<BigInt> {
        *steps += self.bits() + self.bits().pow(2) / 512;
        let (whole, rest) = self.0.div_rem(&self.1);
        rest.is_zero().then_some(whole)
    }

    fn of_call(
        function: Function,
        arguments: &[Sum],
        values: &[i128],
        steps: &mut u64,
    ) -> Result<Option<Self>> {
        let all: Option<Vec<_>> =
            arguments.iter().map(|sum| Self::of(sum, values, steps)).collect::<Result<_>>()?;
        let Some(all) = all else { return Ok(None) };
        // A common multiple may be as long as all of them together.
        let grown = |value: &Self| if function == Function::Lcm { value.bits() } else { value.1.bits() };
        if all.iter().map(grown).sum::<u64>() > MAX_BITS {
            return Err(PuzzleError::Overflow);
        }
        let (above, below): (Option<Vec<_>>, BigInt) = if function.takes_fractions() {
            let below = all.iter().map(|value| &value.1).product();
            (all.iter().map(|value| Some(&value.0 * (&below / &value.1))).collect(), below)
        } else {
            (all.iter().map(|value| value.as_whole(steps)).collect(), BigInt::one())
        };
        let value = above.map(|above| function.apply(&above)).transpose()?.flatten();
        value.map(|above| Self(above, below).paid(steps)).transpose()
    }

    fn of_atom(atom: &Atom, values: &[i128], steps: &mut u64) -> Result<Option<Self>> {
        let pair = match atom {
            Atom::Unknown(index) => return Ok(Some(Self::whole(values[*index]))),
            Atom::Call(function, arguments) => return Self::of_call(*function, arguments, values, steps),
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
