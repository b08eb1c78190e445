//! The functions that give a value, such as `gcd(a, b)`.

use num_integer::Integer;
use num_traits::{CheckedAdd, CheckedMul, Signed};

use crate::error::{Result, exact};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    /// The remainder, which has the sign of the divisor.
    Mod,
    Abs,
    Min,
    Max,
    Gcd,
    Lcm,
    /// Of the decimal digits, whatever the sign.
    DigitSum,
    /// The decimal digits backwards, with the same sign.
    Reverse,
}

impl Function {
    pub const NAMED: [(&str, Self); 8] = [
        ("mod", Self::Mod),
        ("abs", Self::Abs),
        ("min", Self::Min),
        ("max", Self::Max),
        ("gcd", Self::Gcd),
        ("lcm", Self::Lcm),
        ("digitsum", Self::DigitSum),
        ("reverse", Self::Reverse),
    ];

    /// How many arguments it takes, unless any number will do.
    pub fn arity(self) -> Option<usize> {
        match self {
            Self::Abs | Self::DigitSum | Self::Reverse => Some(1),
            Self::Mod => Some(2),
            Self::Min | Self::Max | Self::Gcd | Self::Lcm => None,
        }
    }

    /// Whether it has a value at fractions. Those that do are scaled by whatever scales their arguments.
    pub fn takes_fractions(self) -> bool {
        matches!(self, Self::Mod | Self::Abs | Self::Min | Self::Max)
    }

    /// Its value at whole numbers, or `None` if it divides by zero.
    pub fn apply<Whole>(self, arguments: &[Whole]) -> Result<Option<Whole>>
    where
        Whole: Integer + Signed + CheckedAdd + CheckedMul + From<u8> + Clone,
    {
        let (first, ten) = (&arguments[0], Whole::from(10));
        let mut rest = first.abs();
        let mut digits = std::iter::from_fn(|| {
            let (higher, digit) = (!rest.is_zero()).then(|| rest.div_rem(&ten))?;
            rest = higher;
            Some(digit)
        });
        let value = match self {
            Self::Mod if arguments[1].is_zero() => return Ok(None),
            Self::Mod => Some(first.mod_floor(&arguments[1])),
            Self::Abs => Some(first.abs()),
            Self::Min => arguments.iter().min().cloned(),
            Self::Max => arguments.iter().max().cloned(),
            Self::Gcd => Some(arguments.iter().fold(Whole::zero(), |all, next| all.gcd(next))),
            Self::Lcm => arguments.iter().try_fold(Whole::one(), |all, next| {
                let common = all.gcd(next).max(Whole::one());
                (all / common).checked_mul(&next.abs())
            }),
            Self::DigitSum => Some(digits.fold(Whole::zero(), |sum, digit| sum + digit)),
            Self::Reverse => digits
                .try_fold(Whole::zero(), |sofar, digit| sofar.checked_mul(&ten)?.checked_add(&digit))
                .map(|reversed| reversed * first.signum()),
        };
        exact(value).map(Some)
    }
}
