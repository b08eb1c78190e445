//! Interval arithmetic for the built-in functions: bounds on a value from its arguments, and on an argument from the
//! value.

use super::interval::Interval;
use crate::rules::Function;

/// An interval that contains every value of the function. `is_integer` says that the value is known to be an integer.
pub(super) fn of_value(function: Function, arguments: &[Interval], is_integer: bool) -> Interval {
    let points: Option<Vec<_>> = arguments.iter().map(|argument| argument.as_point()).collect();
    if let Some(Ok(Some(value))) = points.map(|points| function.apply(&points)) {
        return Interval::point(value);
    }
    let (first, all) = (arguments[0], arguments.iter().copied());
    let digits = i128::from(first.abs().high.checked_ilog10().unwrap_or(0) + 1);
    match function {
        Function::Mod => remainder(first, arguments[1], is_integer),
        Function::Abs => first.abs(),
        Function::Min => all.fold(first, |a, b| Interval::new(a.low.min(b.low), a.high.min(b.high))),
        Function::Max => all.fold(first, |a, b| Interval::new(a.low.max(b.low), a.high.max(b.high))),
        Function::Gcd => {
            // It is no larger than any argument but zero.
            let sizes = all.map(Interval::abs);
            let min_size = sizes.clone().filter(|size| size.low > 0).map(|size| size.high).min();
            min_size.map_or_else(
                || sizes.fold(Interval::point(0), Interval::hull),
                |max_value| Interval::new(1, max_value),
            )
        }
        Function::Lcm => all.fold(Interval::point(1), |a, b| a * b.abs()).hull(Interval::point(0)),
        Function::DigitSum if first.is_bounded() => Interval::new(0, 9 * digits),
        Function::DigitSum => Interval::at_least(0),
        Function::Reverse => {
            let max_value =
                if first.is_bounded() { 10_i128.saturating_pow(digits as u32) } else { i128::MAX };
            Interval::new(
                if first.low < 0 { -max_value } else { 0 },
                if first.high > 0 { max_value } else { 0 },
            )
        }
    }
}

fn remainder(value: Interval, divisor: Interval, is_integer: bool) -> Interval {
    match divisor.as_point() {
        Some(divisor @ 1..)
            if value.is_bounded() && value.low.div_euclid(divisor) == value.high.div_euclid(divisor) =>
        {
            Interval::new(value.low.rem_euclid(divisor), value.high.rem_euclid(divisor))
        }
        Some(divisor @ 1..) if is_integer => Interval::new(0, divisor - 1),
        _ => divisor.hull(Interval::point(0)),
    }
}

/// An interval that contains the argument at `index` whenever the function's value is in `target`. It may be
/// empty.
pub(super) fn of_argument(
    function: Function,
    arguments: &[Interval],
    index: usize,
    target: Interval,
    is_integer: bool,
) -> Interval {
    match function {
        Function::Abs => Interval::new(-target.high, target.high),
        Function::Lcm if target.low > 0 => Interval::new(-target.high, target.high),
        Function::Min => Interval::at_least(target.low),
        Function::Max => Interval::at_most(target.high),
        Function::Mod
            if let (0, true, Some(divisor @ 1..)) = (index, is_integer, arguments[1].as_point()) =>
        {
            with_remainder(arguments[0], divisor, target)
        }
        _ => Interval::ALL,
    }
}

/// Moves each end inwards to the nearest whole number whose remainder is in `target`.
fn with_remainder(value: Interval, divisor: i128, target: Interval) -> Interval {
    let Some(target) = target.intersect(Interval::new(0, divisor - 1)).filter(|_| value.is_bounded()) else {
        return value;
    };
    let [low, high] = [value.low, value.high].map(|end| end.rem_euclid(divisor));
    let up = if target.contains(low) { 0 } else { (target.low - low).rem_euclid(divisor) };
    let down = if target.contains(high) { 0 } else { (high - target.high).rem_euclid(divisor) };
    Interval::new(value.low.saturating_add(up), value.high.saturating_sub(down))
}
