//! What a whole number may be: prime, a square or a cube.

use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{Signed, ToPrimitive};

use crate::error::{PuzzleError, Result};

/// The witnesses of the Miller–Rabin test. No composite number below [`PROVED_BELOW`] gets past them all.
const WITNESSES: [u8; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
const PROVED_BELOW: u128 = 3_317_044_064_679_887_385_961_981;
/// These few are enough for a number of 32 bits.
const FEW_WITNESSES: [u8; 3] = [2, 7, 61];
/// The most bits in a number that is tested. More take a tenth of a second each; fewer refuse what is plainly composite.
const MOST_BITS: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    Prime,
    /// Some whole number to this power.
    Power(u32),
}

impl Property {
    pub const NAMED: [(&str, Self); 3] =
        [("prime", Self::Prime), ("square", Self::Power(2)), ("cube", Self::Power(3))];

    /// Whether `value` has it. Unusual work is added to `steps`.
    pub fn is_of<Whole>(self, value: &Whole, steps: &mut u64) -> Result<bool>
    where
        Whole: Roots + Signed + ToPrimitive + From<u8> + Into<BigInt> + Clone,
    {
        match self {
            Self::Power(times) if value.is_negative() && times.is_even() => Ok(false),
            Self::Power(times) => Ok(num_traits::pow(value.nth_root(times), times as usize) == *value),
            Self::Prime if *value <= Whole::one() => Ok(false),
            // Each is tested in the narrowest type that holds its square.
            Self::Prime if let Some(small) = value.to_u32() => {
                Ok(gets_past(&u64::from(small), &FEW_WITNESSES, 1, steps))
            }
            Self::Prime if let Some(medium) = value.to_u64() => {
                Ok(gets_past(&u128::from(medium), &WITNESSES, 2, steps))
            }
            Self::Prime => is_large_prime(&value.clone().into(), steps),
        }
    }
}

fn is_large_prime(value: &BigInt, steps: &mut u64) -> Result<bool> {
    let may_be_prime = match value.bits() {
        bits @ ..=MOST_BITS => gets_past(value, &WITNESSES, 40 + bits / 4, steps),
        _ => small_factor(value).is_none(),
    };
    if may_be_prime && *value >= PROVED_BELOW.into() {
        Err(PuzzleError::UnprovedPrime)
    } else {
        Ok(may_be_prime)
    }
}

fn small_factor<Whole: Integer + From<u8>>(value: &Whole) -> Option<Whole> {
    WITNESSES.into_iter().map(Whole::from).find(|prime| value.is_multiple_of(prime))
}

/// Whether none of the `witnesses` shows that `value` is composite. Each squaring adds `cost` to the `steps`.
fn gets_past<Whole>(value: &Whole, witnesses: &[u8], cost: u64, steps: &mut u64) -> bool
where
    Whole: Integer + From<u8> + Clone,
{
    if let Some(factor) = small_factor(value) {
        return factor == *value;
    }
    let times = |a: &Whole, b: &Whole| a.clone() * b.clone() % value.clone();
    let minus_one = value.clone() - Whole::one();
    let halves = std::iter::successors(Some(minus_one.clone()), |rest| Some(rest.clone() / Whole::from(2)));
    let bits: Vec<_> = halves.take_while(|rest| !rest.is_zero()).map(|rest| rest.is_odd()).collect();
    let (twos, odd_part) = bits.split_at(bits.iter().take_while(|&&bit| !bit).count());
    witnesses.iter().map(|&witness| Whole::from(witness)).filter(|witness| witness < value).all(|witness| {
        *steps += cost * bits.len() as u64;
        let power = odd_part.iter().rev().fold(Whole::one(), |power, &bit| {
            let square = times(&power, &power);
            if bit { times(&square, &witness) } else { square }
        });
        let squares = std::iter::successors(Some(power.clone()), |power| Some(times(power, power)));
        power.is_one() || squares.take(twos.len()).any(|square| square == minus_one)
    })
}
