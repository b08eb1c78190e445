//! What the ranges of a function's arguments say about its value, and the other way round.

use super::interval::Interval;
use crate::rules::Function;

/// A range that holds every value of the function. `is_whole` says that the value is sure to be.
pub(super) fn of_value(function: Function, arguments: &[Interval], is_whole: bool) -> Interval {
    let points: Option<Vec<_>> = arguments.iter().map(|argument| argument.as_point()).collect();
    if let Some(Ok(Some(value))) = points.map(|points| function.apply(&points)) {
        return Interval::point(value);
    }
    let (first, all) = (arguments[0], arguments.iter().copied());
    let digits = i128::from(first.magnitude().high.checked_ilog10().unwrap_or(0) + 1);
    match function {
        Function::Mod => remainder(first, arguments[1], is_whole),
        Function::Abs => first.magnitude(),
        Function::Min => all.fold(first, |a, b| Interval::new(a.low.min(b.low), a.high.min(b.high))),
        Function::Max => all.fold(first, |a, b| Interval::new(a.low.max(b.low), a.high.max(b.high))),
        Function::Gcd => {
            // It is no larger than any argument but zero.
            let sizes = all.map(Interval::magnitude);
            let least = sizes.clone().filter(|size| size.low > 0).map(|size| size.high).min();
            least
                .map_or_else(|| sizes.fold(Interval::point(0), Interval::hull), |most| Interval::new(1, most))
        }
        Function::Lcm => all.fold(Interval::point(1), |a, b| a * b.magnitude()).hull(Interval::point(0)),
        Function::DigitSum if first.is_bounded() => Interval::new(0, 9 * digits),
        Function::DigitSum => Interval::at_least(0),
        Function::Reverse => {
            let most = if first.is_bounded() { 10_i128.saturating_pow(digits as u32) } else { i128::MAX };
            Interval::new(if first.low < 0 { -most } else { 0 }, if first.high > 0 { most } else { 0 })
        }
    }
}

fn remainder(value: Interval, divisor: Interval, is_whole: bool) -> Interval {
    match divisor.as_point() {
        Some(divisor @ 1..)
            if value.is_bounded() && value.low.div_euclid(divisor) == value.high.div_euclid(divisor) =>
        {
            Interval::new(value.low.rem_euclid(divisor), value.high.rem_euclid(divisor))
        }
        Some(divisor @ 1..) if is_whole => Interval::new(0, divisor - 1),
        _ => divisor.hull(Interval::point(0)),
    }
}

/// A range that holds argument number `place`, if the function's value is to be in `target`. Its ends may cross.
pub(super) fn of_argument(
    function: Function,
    arguments: &[Interval],
    place: usize,
    target: Interval,
    is_whole: bool,
) -> Interval {
    match function {
        Function::Abs => Interval::new(-target.high, target.high),
        Function::Lcm if target.low > 0 => Interval::new(-target.high, target.high),
        Function::Min => Interval::at_least(target.low),
        Function::Max => Interval::at_most(target.high),
        Function::Mod if let (0, true, Some(divisor @ 1..)) = (place, is_whole, arguments[1].as_point()) => {
            with_remainder(arguments[0], divisor, target)
        }
        _ => Interval::ALL,
    }
}

/// Moves each end inwards to the nearest whole number whose remainder is in `target`.
fn with_remainder(value: Interval, divisor: i128, target: Interval) -> Interval {
    let Some(target) = target.meet(Interval::new(0, divisor - 1)).filter(|_| value.is_bounded()) else {
        return value;
    };
    let [low, high] = [value.low, value.high].map(|end| end.rem_euclid(divisor));
    let up = if target.contains(low) { 0 } else { (target.low - low).rem_euclid(divisor) };
    let down = if target.contains(high) { 0 } else { (high - target.high).rem_euclid(divisor) };
    Interval::new(value.low.saturating_add(up), value.high.saturating_sub(down))
}
