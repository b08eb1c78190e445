//! Estimates a figure's tolerance: the distance within which two points are meant to be the same.
//!
//! The estimate comes from how the coordinates are written. If they look rounded, as `0.866` does, it follows from
//! their last decimal place. Otherwise it only allows for floating-point noise.

use crate::geometry::{Circle, Point, Segment};

/// Smallest tolerance, as a fraction of the figure's size. With a lower value, points that passed through an `f32` no
/// longer meet; with a much higher one, the closest crossings of a 30-gon's diagonals merge.
const MIN_RELATIVE_TOLERANCE: f64 = 2e-7;
/// Smallest tolerance, as a fraction of the largest coordinate. With a lower value, `f64` noise splits the corners of a
/// figure far from the origin; a higher one merges its distinct points.
const COORDINATE_NOISE: f64 = 1e-14;
/// Tolerance for rounded numbers, in units of their last decimal place. Rounding moves a point by up to 0.71, and the
/// line that it lies on by as much again. A lower value separates the two; a higher one merges distinct points.
pub(super) const TOLERANCE_PER_ROUNDING_ERROR: f64 = 1.5;
/// Largest tolerance that is put down to rounding, as a fraction of the figure's size. A lower value breaks a unit
/// triangle that is `0.866` high; with a higher one, sides of 1.2 and 1.21 count as equal.
const MAX_RELATIVE_ROUNDING: f64 = 1.0 / 600.0;
/// Most decimal places in a number that is treated as rounded. A lower value treats rounded numbers as exact; with a
/// higher one, the last digit cannot be told from floating-point noise.
const MAX_DECIMALS: i32 = 9;
/// Multiples of one over this number are treated as exact. With a lower value, sixteenths of an inch look rounded; with
/// a higher one, rounded numbers pass as exact by chance.
const MAX_EXACT_DENOMINATOR: f64 = 64.0;
/// Largest relative error of a number that counts as an integer. A lower value fails on decimals that an `f64` cannot
/// hold exactly; a higher one overlooks the last of many decimals.
const INTEGER_TOLERANCE: f64 = 1e-13;
/// Cap on the figure's size, in median part lengths, so that one distant outlier does not inflate the tolerance. A
/// lower value splits a huge figure that passed through an `f32`; a higher one lets the outlier merge close lines.
const MAX_EXTENT_IN_PARTS: f64 = 2000.0;
/// Numbers of decimal places that suggest rounding by a person. A number with fewer is meant exactly, and one with more
/// was written by a program.
const HAND_ROUNDED_DECIMALS: std::ops::RangeInclusive<i32> = 2..=5;

/// The distance within which two points of the figure are meant to be the same.
pub(super) fn estimate(segments: &[Segment], circles: &[Circle], dots: &[Point]) -> f64 {
    let points = segments
        .iter()
        .flat_map(|segment| [segment.from, segment.to])
        .chain(circles.iter().map(|circle| circle.centre))
        .chain(dots.iter().copied());
    let radii = circles.iter().map(|circle| circle.radius);
    let extent = radii.clone().fold(extent(points.clone()), |max, r| max.max(2.0 * r));
    let extent =
        extent.min(MAX_EXTENT_IN_PARTS * median_part_length(segments, circles, dots).unwrap_or(extent));
    let numbers = points.flat_map(|point| [point.x.abs(), point.y.abs()]).chain(radii);

    let farthest = numbers.clone().fold(0.0, f64::max);
    let farthest =
        farthest.min(extent + MAX_EXTENT_IN_PARTS * quantile(numbers.clone(), 0.75).unwrap_or(0.0));
    let noise = (MIN_RELATIVE_TOLERANCE * extent).max(COORDINATE_NOISE * farthest);
    let rounding = TOLERANCE_PER_ROUNDING_ERROR * last_digit_value(numbers);
    if rounding <= MAX_RELATIVE_ROUNDING * extent { rounding.max(noise) } else { noise }
}

/// How far rounding by hand may have moved `point`, whatever the figure's other numbers are.
pub(super) fn hand_rounding_error(point: Point) -> f64 {
    let decimals = [point.x, point.y].into_iter().filter_map(|number| rounded_decimals(number.abs()));
    decimals
        .filter(|decimals| HAND_ROUNDED_DECIMALS.contains(decimals))
        .min()
        .map_or(0.0, |decimals| 10f64.powi(-decimals))
}

/// The median of the segments' lengths, the circles' diameters, and each dot's distance to its nearest neighbour.
fn median_part_length(segments: &[Segment], circles: &[Circle], dots: &[Point]) -> Option<f64> {
    let to_nearest =
        |dot: &Point| dots.iter().map(|d| d.distance(*dot)).filter(|&gap| gap > 0.0).reduce(f64::min);
    let lengths = segments.iter().map(|segment| segment.from.distance(segment.to));
    let parts = lengths
        .chain(circles.iter().map(|circle| 2.0 * circle.radius))
        .chain(dots.iter().filter_map(to_nearest));
    quantile(parts.filter(|&length| length > 0.0), 0.5)
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    let index = (values.len() as f64 * share) as usize;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(index, f64::total_cmp).1)
}

/// The longer side of the box around some points.
fn extent(points: impl Iterator<Item = Point> + Clone) -> f64 {
    let spread = |axis: fn(Point) -> f64| {
        let (low, high) = (points.clone().map(axis))
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), v| (low.min(v), high.max(v)));
        high - low
    };
    spread(|point| point.x).max(spread(|point| point.y)).max(0.0)
}

/// The value of the last digit kept, such as 0.001, whether `numbers` were rounded to decimal places or to significant
/// digits. Zero if they do not look rounded.
fn last_digit_value(numbers: impl Iterator<Item = f64>) -> f64 {
    let (mut max_decimals, mut max_digits, mut max_whole_digits) = (0, 0, i32::MIN);
    for number in numbers {
        let Some(decimals) = rounded_decimals(number) else { continue };
        let whole_digits = libm::log10(number).floor() as i32 + 1;
        max_decimals = max_decimals.max(decimals);
        max_digits = max_digits.max(whole_digits + decimals);
        max_whole_digits = max_whole_digits.max(whole_digits);
    }
    if !(2..=MAX_DECIMALS).contains(&max_decimals) {
        return 0.0;
    }
    10f64.powi(-max_decimals.min(max_digits - max_whole_digits))
}

/// The number of decimal places in `number`. `None` if it looks exact: a half, a quarter and so on, or a deliberate
/// near miss such as `1.001`.
fn rounded_decimals(number: f64) -> Option<i32> {
    let is_whole = |value: f64| (value - value.round()).abs() <= INTEGER_TOLERANCE * value.max(1.0);
    if is_whole(number * MAX_EXACT_DENOMINATOR) {
        return None;
    }
    let shifted = |decimals| number * 10f64.powi(decimals);
    let Some(decimals) = (1..=MAX_DECIMALS).find(|&decimals| is_whole(shifted(decimals))) else {
        return Some(MAX_DECIMALS + 1);
    };
    let near_miss = matches!(shifted(decimals).round() as u64 % 100, 1 | 99);
    (!near_miss).then_some(decimals)
}
