//! How exact a figure's numbers are, judged from the way they are written.

use crate::geometry::{Circle, Point, Segment};

/// The least tolerance, as a share of the figure's extent. Any less, and numbers that passed
/// through an `f32` fall apart; much more, and the closest crossings of a 30-gon's diagonals merge.
const FLOAT_NOISE: f64 = 2e-7;
/// The noise of `f64` arithmetic on a figure far from the origin, as a share of its coordinates.
const DISTANT_NOISE: f64 = 1e-14;
/// Rounding moves a point up to 0.71 of the last digit, and the line it should lie on as far again.
pub(super) const LAST_DIGITS: f64 = 1.5;
/// The coarsest rounding believed, as a share of the extent. It admits a unit triangle that is
/// `0.866` high; any coarser, and sides of 1.2 and 1.21 would count as equal.
const COARSEST: f64 = 1.0 / 600.0;
/// Numbers with more decimals than this were not rounded by anyone.
const MAX_DECIMALS: i32 = 9;
/// Halves, quarters and so on are meant exactly, down to one part in this many. With fewer, the
/// sixteenths of an inch look rounded; with more, rounded numbers pass as exact by chance.
const FINEST_FRACTION: f64 = 64.0;
/// A number is whole within this share of itself. Less trips over decimals that an `f64` cannot hold
/// exactly; more overlooks the last of many decimals.
const WHOLE_NOISE: f64 = 1e-13;
/// The extent counts as at most this many of the usual part, so that one far stray does not blur the rest. Fewer
/// split a vast figure that passed through an `f32`; more let the stray join lines that are close.
const MOST_PARTS: f64 = 2000.0;
/// Rounding to this many decimals is a person's. Fewer are meant to the letter; more are a program's.
const BY_HAND: std::ops::RangeInclusive<i32> = 2..=5;

/// The distance within which two points of the figure are meant to be the same.
pub(super) fn tolerance(segments: &[Segment], circles: &[Circle], dots: &[Point]) -> f64 {
    let points = segments
        .iter()
        .flat_map(|segment| [segment.from, segment.to])
        .chain(circles.iter().map(|circle| circle.centre))
        .chain(dots.iter().copied());
    let radii = circles.iter().map(|circle| circle.radius);
    let extent = radii.clone().fold(extent(points.clone()), |most, r| most.max(2.0 * r));
    let extent = extent.min(MOST_PARTS * usual_part(segments, circles, dots).unwrap_or(extent));
    let numbers = points.flat_map(|point| [point.x.abs(), point.y.abs()]).chain(radii);

    let farthest = numbers.clone().fold(0.0, f64::max);
    let farthest = farthest.min(extent + MOST_PARTS * quantile(numbers.clone(), 0.75).unwrap_or(0.0));
    let noise = (FLOAT_NOISE * extent).max(DISTANT_NOISE * farthest);
    let rounding = LAST_DIGITS * last_digit(numbers);
    if rounding <= COARSEST * extent { rounding.max(noise) } else { noise }
}

/// How far rounding by hand may have moved `point`, whatever the figure's other numbers are.
pub(super) fn own_rounding(point: Point) -> f64 {
    let decimals = [point.x, point.y].into_iter().filter_map(|number| rounded_decimals(number.abs()));
    decimals.filter(|decimals| BY_HAND.contains(decimals)).min().map_or(0.0, |decimals| 10f64.powi(-decimals))
}

/// The median length of the segments, the circles' diameters, and the steps from each dot to the nearest.
fn usual_part(segments: &[Segment], circles: &[Circle], dots: &[Point]) -> Option<f64> {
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
    let place = (values.len() as f64 * share) as usize;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(place, f64::total_cmp).1)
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

/// The worth of the last digit kept, whether numbers were cut to so many decimals or to so many
/// significant digits. It is zero if none of them looks rounded.
fn last_digit(numbers: impl Iterator<Item = f64>) -> f64 {
    let (mut most_decimals, mut most_digits, mut most_whole_digits) = (0, 0, i32::MIN);
    for number in numbers {
        let Some(decimals) = rounded_decimals(number) else { continue };
        let whole_digits = libm::log10(number).floor() as i32 + 1;
        most_decimals = most_decimals.max(decimals);
        most_digits = most_digits.max(whole_digits + decimals);
        most_whole_digits = most_whole_digits.max(whole_digits);
    }
    if !(2..=MAX_DECIMALS).contains(&most_decimals) {
        return 0.0;
    }
    10f64.powi(-most_decimals.min(most_digits - most_whole_digits))
}

/// How many decimals a number has, unless it looks meant to the letter: halves, quarters and so
/// on, or a deliberate near miss such as `1.001`.
fn rounded_decimals(number: f64) -> Option<i32> {
    let is_whole = |value: f64| (value - value.round()).abs() <= WHOLE_NOISE * value.max(1.0);
    if is_whole(number * FINEST_FRACTION) {
        return None;
    }
    let shifted = |decimals| number * 10f64.powi(decimals);
    let Some(decimals) = (1..=MAX_DECIMALS).find(|&decimals| is_whole(shifted(decimals))) else {
        return Some(MAX_DECIMALS + 1);
    };
    let near_miss = matches!(shifted(decimals).round() as u64 % 100, 1 | 99);
    (!near_miss).then_some(decimals)
}
