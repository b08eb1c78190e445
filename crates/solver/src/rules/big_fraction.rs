//! Evaluates an expression in arbitrary precision.
//!
//! This is the slow fallback for when `i128` overflows in an intermediate result, as it does in `x^y - y^x`.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::{Atom, Expression, Function};
use crate::error::{PuzzleError, Result, or_overflow};

/// Largest size of a number in bits, which is about 20,000 digits. With a higher value, each candidate takes
/// milliseconds; a lower one reports an overflow for more puzzles.
const MAX_BITS: u64 = 1 << 16;

/// A fraction with a positive denominator. It is never reduced, which would take longer than all the rest.
pub(super) struct BigFraction {
    numerator: BigInt,
    denominator: BigInt,
}

impl BigFraction {
    fn new(numerator: BigInt, denominator: BigInt) -> Self {
        Self { numerator, denominator }
    }

    /// Evaluates `expression` at the unknowns' `values`, adding the cost to `steps`. Returns `None` if it is undefined.
    pub fn evaluate(expression: &Expression, values: &[i128], steps: &mut u64) -> Result<Option<Self>> {
        let mut total = Self::from_integer(expression.constant);
        for (coefficient, atom) in &expression.terms {
            let Some(Self { numerator, denominator }) = Self::evaluate_atom(atom, values, steps)? else {
                return Ok(None);
            };
            total = Self::new(
                total.numerator * &denominator + numerator * coefficient * &total.denominator,
                total.denominator * denominator,
            )
            .charged(steps)?;
        }
        Ok(Some(Self::new(total.numerator, total.denominator * expression.divisor)))
    }

    pub fn from_integer(value: i128) -> Self {
        Self::new(value.into(), BigInt::one())
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }

    /// Returns the value if it is an integer. Also charges for taking its digits or its root, which the caller does
    /// next.
    pub fn to_integer(&self, steps: &mut u64) -> Option<BigInt> {
        *steps += self.bits() + self.bits().pow(2) / 512;
        let (whole, remainder) = self.numerator.div_rem(&self.denominator);
        remainder.is_zero().then_some(whole)
    }

    fn evaluate_call(
        function: Function,
        arguments: &[Expression],
        values: &[i128],
        steps: &mut u64,
    ) -> Result<Option<Self>> {
        let evaluated: Option<Vec<_>> = arguments
            .iter()
            .map(|expression| Self::evaluate(expression, values, steps))
            .collect::<Result<_>>()?;
        let Some(evaluated) = evaluated else { return Ok(None) };
        // A common multiple may have as many bits as all its arguments together.
        let added_bits =
            |value: &Self| if function == Function::Lcm { value.bits() } else { value.denominator.bits() };
        if evaluated.iter().map(added_bits).sum::<u64>() > MAX_BITS {
            return Err(PuzzleError::Overflow);
        }
        let (numerator, denominator): (Option<Vec<_>>, BigInt) = if function.accepts_fractions() {
            let denominator = evaluated.iter().map(|value| &value.denominator).product();
            (
                evaluated
                    .iter()
                    .map(|value| Some(&value.numerator * (&denominator / &value.denominator)))
                    .collect(),
                denominator,
            )
        } else {
            (evaluated.iter().map(|value| value.to_integer(steps)).collect(), BigInt::one())
        };
        let value = numerator.map(|numerator| function.apply(&numerator)).transpose()?.flatten();
        value.map(|numerator| Self::new(numerator, denominator).charged(steps)).transpose()
    }

    fn evaluate_atom(atom: &Atom, values: &[i128], steps: &mut u64) -> Result<Option<Self>> {
        let pair = match atom {
            Atom::Unknown(index) => return Ok(Some(Self::from_integer(values[*index]))),
            Atom::Call(function, arguments) => {
                return Self::evaluate_call(*function, arguments, values, steps);
            }
            Atom::Product(pair) | Atom::Quotient(pair) | Atom::Power(pair) => pair,
        };
        let (Some(a), Some(b)) =
            (Self::evaluate(&pair[0], values, steps)?, Self::evaluate(&pair[1], values, steps)?)
        else {
            return Ok(None);
        };
        let value = match atom {
            Atom::Power(_) => a.pow(&b)?,
            Atom::Quotient(_) => {
                b.reciprocal().map(|b| Self::new(a.numerator * b.numerator, a.denominator * b.denominator))
            }
            _ => Some(Self::new(a.numerator * b.numerator, a.denominator * b.denominator)),
        };
        value.map(|value| value.charged(steps)).transpose()
    }

    fn reciprocal(self) -> Option<Self> {
        (!self.numerator.is_zero())
            .then(|| Self::new(self.denominator * self.numerator.signum(), self.numerator.abs()))
    }

    fn pow(self, exponent: &Self) -> Result<Option<Self>> {
        let (power, remainder) = exponent.numerator.div_rem(&exponent.denominator);
        if !remainder.is_zero() {
            return Err(PuzzleError::FractionalPower);
        }
        let Some(base) = (if power.is_negative() { self.reciprocal() } else { Some(self) }) else {
            return Ok(None);
        };
        let power = or_overflow(
            power.abs().to_u32().filter(|&power| u64::from(power) * (base.bits() - 1) <= MAX_BITS),
        )?;
        Ok(Some(Self::new(base.numerator.pow(power), base.denominator.pow(power))))
    }

    fn bits(&self) -> u64 {
        self.numerator.bits().max(self.denominator.bits())
    }

    /// Adds the cost of computing this number to `steps`, and fails if it is too large.
    fn charged(self, steps: &mut u64) -> Result<Self> {
        let words = self.bits() / 64;
        *steps += 10 + words + words * words / 64;
        or_overflow((self.bits() <= MAX_BITS).then_some(self))
    }
}
