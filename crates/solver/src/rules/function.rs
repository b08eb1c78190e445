//! The built-in functions that rules can call, such as `gcd(a, b)`, and their values on integers.

use num_integer::Integer;
use num_traits::{CheckedAdd, CheckedMul, Signed};

use crate::error::{Result, or_overflow};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    /// The remainder, which has the sign of the divisor.
    Mod,
    Abs,
    Min,
    Max,
    Gcd,
    Lcm,
    /// The sum of the decimal digits, ignoring the sign.
    DigitSum,
    /// The decimal digits backwards, with the same sign.
    Reverse,
}

impl Function {
    pub const BY_NAME: [(&str, Self); 8] = [
        ("mod", Self::Mod),
        ("abs", Self::Abs),
        ("min", Self::Min),
        ("max", Self::Max),
        ("gcd", Self::Gcd),
        ("lcm", Self::Lcm),
        ("digitsum", Self::DigitSum),
        ("reverse", Self::Reverse),
    ];

    /// The number of arguments, or `None` if any number is allowed.
    pub fn arity(self) -> Option<usize> {
        match self {
            Self::Abs | Self::DigitSum | Self::Reverse => Some(1),
            Self::Mod => Some(2),
            Self::Min | Self::Max | Self::Gcd | Self::Lcm => None,
        }
    }

    /// Whether the function is defined for fractions. Scaling the arguments of such a function by a positive factor
    /// scales its value alike, so it can be evaluated over a common denominator.
    pub fn accepts_fractions(self) -> bool {
        matches!(self, Self::Mod | Self::Abs | Self::Min | Self::Max)
    }

    /// Evaluates the function on integers. Returns `None` for a division by zero, and an error for an overflow.
    pub fn apply<Int>(self, arguments: &[Int]) -> Result<Option<Int>>
    where
        Int: Integer + Signed + CheckedAdd + CheckedMul + From<u8> + Clone,
    {
        let (first, ten) = (&arguments[0], Int::from(10));
        // The decimal digits of the first argument, from the units upwards. Only `DigitSum` and `Reverse` read them.
        let mut unread = first.abs();
        let mut digits = std::iter::from_fn(|| {
            let (higher_digits, digit) = (!unread.is_zero()).then(|| unread.div_rem(&ten))?;
            unread = higher_digits;
            Some(digit)
        });
        let value_if_it_fits = match self {
            Self::Mod if arguments[1].is_zero() => return Ok(None),
            Self::Mod => Some(first.mod_floor(&arguments[1])),
            Self::Abs => Some(first.abs()),
            Self::Min => arguments.iter().min().cloned(),
            Self::Max => arguments.iter().max().cloned(),
            Self::Gcd => Some(arguments.iter().fold(Int::zero(), |result, next| result.gcd(next))),
            Self::Lcm => arguments.iter().try_fold(Int::one(), |result, next| {
                // The gcd of two zeros is zero, which cannot be divided by.
                let common = result.gcd(next).max(Int::one());
                (result / common).checked_mul(&next.abs())
            }),
            Self::DigitSum => Some(digits.fold(Int::zero(), |sum, digit| sum + digit)),
            Self::Reverse => digits
                .try_fold(Int::zero(), |reversed, digit| reversed.checked_mul(&ten)?.checked_add(&digit))
                .map(|reversed| reversed * first.signum()),
        };
        or_overflow(value_if_it_fits).map(Some)
    }
}
