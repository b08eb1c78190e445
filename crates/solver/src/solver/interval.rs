//! Ranges with whole ends, for ruling values out.
//!
//! Every operation gives a range that holds all the true results, fractions included. A bound that
//! would overflow is loosened, so a range may be too wide but is never too narrow.

use std::ops::{Add, Mul, Neg, Sub};

use num_integer::{Integer, Roots};

/// As an upper bound this means no bound, as does its negative as a lower one.
const ENDLESS: i128 = i128::MAX;
/// No lower bound is above this, and no upper bound below its negative, so that only the open end
/// of a range is ever [`ENDLESS`].
const HUGE: i128 = ENDLESS / 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self { low: -ENDLESS, high: ENDLESS };

    pub fn new(low: i128, high: i128) -> Self {
        Self { low: low.clamp(-ENDLESS, HUGE), high: high.max(-HUGE) }
    }

    pub fn point(value: i128) -> Self {
        Self::new(value, value)
    }

    pub fn at_most(high: i128) -> Self {
        Self::new(-ENDLESS, high)
    }

    pub fn at_least(low: i128) -> Self {
        Self::new(low, ENDLESS)
    }

    pub fn as_point(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn is_bounded(self) -> bool {
        self.low > -ENDLESS && self.high < ENDLESS
    }

    pub fn width(self) -> u128 {
        self.high.abs_diff(self.low)
    }

    /// The part that lies in both, if any.
    pub fn meet(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then_some(Self { low, high })
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The range of the absolute value.
    pub fn magnitude(self) -> Self {
        Self::new(self.low.max(-self.high).max(0), self.high.max(-self.low))
    }

    /// The range of the quotient. If that is known to be `whole`, its ends are rounded inwards,
    /// and may then cross.
    pub fn over(self, divisor: Self, whole: bool) -> Self {
        if divisor.high < 0 {
            return (-self).over(-divisor, whole);
        } else if divisor.low <= 0 {
            return Self::ALL;
        } else if divisor.high == 1 {
            return self;
        }
        let upper = |top: i128| {
            let bottom = if top < 0 { divisor.high } else { divisor.low };
            match top {
                ENDLESS => ENDLESS,
                _ if whole => Integer::div_floor(&top, &bottom),
                _ => Integer::div_ceil(&top, &bottom),
            }
        };
        Self::new(-upper(-self.low), upper(self.high))
    }

    pub fn power(self, exponent: Self) -> Self {
        // Any base of 2 or more has overflowed long before the cap, which keeps parity.
        let raise = |base: i128, times: i128| base.saturating_pow(times.min(256 + times % 2) as u32);
        match exponent.as_point() {
            Some(times @ 0..) => {
                let base = if times.is_even() { self.magnitude() } else { self };
                Self::new(raise(base.low, times), raise(base.high, times))
            }
            _ if self.low >= 1 => {
                let low = if exponent.low >= 0 { raise(self.low, exponent.low) } else { 0 };
                Self::new(low, raise(self.high, exponent.high.max(0)))
            }
            _ if exponent.low >= 0 => {
                let most = raise(self.magnitude().high, exponent.high).max(1);
                Self::new(if self.low >= 0 { 0 } else { -most }, most)
            }
            _ => Self::ALL,
        }
    }

    /// The whole numbers whose power lies in this range; for an even power, those not below zero.
    pub fn root(self, times: u32) -> Self {
        let floor = |value: i128| match value {
            ENDLESS => ENDLESS,
            0.. => value.nth_root(times),
            _ => -((-value - 1).nth_root(times) + 1),
        };
        let low = if times.is_even() { self.low.max(0) } else { self.low };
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
        let upper = |a: i128, b: i128| if a.max(b) == ENDLESS { ENDLESS } else { a.saturating_add(b) };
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
