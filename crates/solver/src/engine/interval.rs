//! Interval arithmetic with integer ends, for ruling values out.
//!
//! Every operation gives an interval that contains all true results, fractions included. A bound that would overflow is
//! loosened, so an interval may be too wide but is never too narrow.

use std::ops::{Add, Mul, Neg, Sub};

use num_integer::{Integer, Roots};

/// Stands for infinity as an upper bound, and its negative for minus infinity as a lower one.
const INFINITY: i128 = i128::MAX;
/// The largest lower bound, and negated, the smallest upper bound. It keeps finite ends from being taken for
/// [`INFINITY`].
const MAX_LOWER_BOUND: i128 = INFINITY / 2;

/// The numbers from `low` to `high` inclusive. It is empty if `low` is greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self { low: -INFINITY, high: INFINITY };

    pub fn new(low: i128, high: i128) -> Self {
        Self { low: low.clamp(-INFINITY, MAX_LOWER_BOUND), high: high.max(-MAX_LOWER_BOUND) }
    }

    pub fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn at_most(high: i128) -> Self {
        Self::new(-INFINITY, high)
    }

    pub fn at_least(low: i128) -> Self {
        Self::new(low, INFINITY)
    }

    pub fn as_point(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn is_bounded(self) -> bool {
        self.low > -INFINITY && self.high < INFINITY
    }

    pub fn width(self) -> u128 {
        self.high.abs_diff(self.low)
    }

    /// The part that lies in both, if any.
    pub fn intersect(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then_some(Self { low, high })
    }

    /// The smallest interval that contains both.
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The range of the absolute value.
    pub fn abs(self) -> Self {
        Self::new(self.low.max(-self.high).max(0), self.high.max(-self.low))
    }

    /// The interval of the quotient. If that is known to be an integer, the ends are rounded inwards, which may leave
    /// it empty.
    pub fn divided_by(self, divisor: Self, is_integer: bool) -> Self {
        if divisor.high < 0 {
            return (-self).divided_by(-divisor, is_integer);
        } else if divisor.low <= 0 {
            return Self::ALL;
        } else if divisor.high == 1 {
            return self;
        }
        let upper = |dividend: i128| {
            let divisor_end = if dividend < 0 { divisor.high } else { divisor.low };
            match dividend {
                INFINITY => INFINITY,
                _ if is_integer => Integer::div_floor(&dividend, &divisor_end),
                _ => Integer::div_ceil(&dividend, &divisor_end),
            }
        };
        Self::new(-upper(-self.low), upper(self.high))
    }

    pub fn power(self, exponent: Self) -> Self {
        // Cap the exponent, keeping its parity. Any base of 2 or more saturates long before the cap.
        let raise = |base: i128, power: i128| base.saturating_pow(power.min(256 + power % 2) as u32);
        match exponent.as_point() {
            Some(power @ 0..) => {
                let base = if power.is_even() { self.abs() } else { self };
                Self::new(raise(base.low, power), raise(base.high, power))
            }
            _ if self.low >= 1 => {
                let low = if exponent.low >= 0 { raise(self.low, exponent.low) } else { 0 };
                Self::new(low, raise(self.high, exponent.high.max(0)))
            }
            _ if exponent.low >= 0 => {
                let max_abs = raise(self.abs().high, exponent.high).max(1);
                Self::new(if self.low >= 0 { 0 } else { -max_abs }, max_abs)
            }
            _ => Self::ALL,
        }
    }

    /// The whole numbers whose power lies in this range; for an even power, those not below zero.
    pub fn root(self, degree: u32) -> Self {
        let floor = |value: i128| match value {
            INFINITY => INFINITY,
            0.. => value.nth_root(degree),
            _ => -((-value - 1).nth_root(degree) + 1),
        };
        let low = if degree.is_even() { self.low.max(0) } else { self.low };
        Self::new(-floor(-low), floor(self.high))
    }
}

impl Neg for Interval {
    type Output = Self;
    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

impl Add for Interval {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let upper = |a: i128, b: i128| if a.max(b) == INFINITY { INFINITY } else { a.saturating_add(b) };
        Self::new(-upper(-self.low, -other.low), upper(self.high, other.high))
    }
}

impl Sub for Interval {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Interval {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        match other.as_point() {
            Some(1) => self,
            Some(-1) => -self,
            _ => {
                let [a, b] = [self.low, self.high].map(|end| end.saturating_mul(other.low));
                let [c, d] = [self.low, self.high].map(|end| end.saturating_mul(other.high));
                Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
            }
        }
    }
}
