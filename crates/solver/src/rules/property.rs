//! Tests whether an integer is prime, a square or a cube.

use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{Signed, ToPrimitive};

use crate::error::{PuzzleError, Result};

/// The bases of the Miller–Rabin test. No composite number below [`PROVED_BELOW`] passes for all of them.
const WITNESSES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
/// The bound below which the test with [`WITNESSES`] proves a number prime.
const PROVED_BELOW: u128 = 3_317_044_064_679_887_385_961_981;
/// Bases that are enough for any 32-bit number.
const WITNESSES_FOR_U32: [u8; 3] = [2, 7, 61];
/// Largest size, in bits, of a number given the Miller–Rabin test. Larger ones would take a tenth of a second each;
/// with a lower value, more composite numbers are refused as possibly prime.
const MAX_TESTED_BITS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    Prime,
    /// An integer raised to this exponent.
    Power(u32),
}

impl Property {
    pub const BY_NAME: [(&str, Self); 3] =
        [("prime", Self::Prime), ("square", Self::Power(2)), ("cube", Self::Power(3))];

    /// Whether `value` has the property. The cost of a primality test is added to `steps`.
    pub fn holds_for<Int>(self, value: &Int, steps: &mut u64) -> Result<bool>
    where
        Int: Roots + Signed + ToPrimitive + From<u8> + Into<BigInt> + Clone,
    {
        match self {
            Self::Power(exponent) if value.is_negative() && exponent.is_even() => Ok(false),
            Self::Power(exponent) => {
                Ok(num_traits::pow(value.nth_root(exponent), exponent as usize) == *value)
            }
            Self::Prime if *value <= Int::one() => Ok(false),
            // Each is tested in the narrowest type that holds its square.
            Self::Prime if let Some(small) = value.to_u32() => {
                Ok(passes_miller_rabin(&u64::from(small), &WITNESSES_FOR_U32, 1, steps))
            }
            Self::Prime if let Some(medium) = value.to_u64() => {
                Ok(passes_miller_rabin(&u128::from(medium), &WITNESSES, 2, steps))
            }
            Self::Prime => is_large_prime(&value.clone().into(), steps),
        }
    }
}

fn is_large_prime(value: &BigInt, steps: &mut u64) -> Result<bool> {
    let may_be_prime = match value.bits() {
        bits @ ..=MAX_TESTED_BITS => passes_miller_rabin(value, &WITNESSES, 40 + bits / 4, steps),
        _ => small_factor(value).is_none(),
    };
    if may_be_prime && *value >= PROVED_BELOW.into() {
        Err(PuzzleError::UnprovedPrime)
    } else {
        Ok(may_be_prime)
    }
}

fn small_factor<Int: Integer + From<u8>>(value: &Int) -> Option<Int> {
    WITNESSES.into_iter().map(Int::from).find(|prime| value.is_multiple_of(prime))
}

/// The Miller–Rabin test: whether no witness shows `value` to be composite. Each squaring adds `cost` to `steps`.
fn passes_miller_rabin<Int>(value: &Int, witnesses: &[u8], cost: u64, steps: &mut u64) -> bool
where
    Int: Integer + From<u8> + Clone,
{
    if let Some(factor) = small_factor(value) {
        return factor == *value;
    }
    let multiply_mod = |a: &Int, b: &Int| a.clone() * b.clone() % value.clone();
    let minus_one = value.clone() - Int::one();
    let halves = std::iter::successors(Some(minus_one.clone()), |rest| Some(rest.clone() / Int::from(2)));
    let bits: Vec<_> = halves.take_while(|rest| !rest.is_zero()).map(|rest| rest.is_odd()).collect();
    let (trailing_zeros, odd_part) = bits.split_at(bits.iter().take_while(|&&bit| !bit).count());
    witnesses.iter().map(|&witness| Int::from(witness)).filter(|witness| witness < value).all(|witness| {
        *steps += cost * bits.len() as u64;
        let power = odd_part.iter().rev().fold(Int::one(), |power, &bit| {
            let square = multiply_mod(&power, &power);
            if bit { multiply_mod(&square, &witness) } else { square }
        });
        let squares = std::iter::successors(Some(power.clone()), |power| Some(multiply_mod(power, power)));
        power.is_one() || squares.take(trailing_zeros.len()).any(|square| square == minus_one)
    })
}
