//! Small statistics that several stages share.

use ordered_float::OrderedFloat;

pub trait SortByNumber<T> {
    /// Sorts from the least number to the greatest, and keeps equal ones in their order.
    fn sort_by_number<N: Into<f64>>(&mut self, number: impl FnMut(&T) -> N);
}

impl<T> SortByNumber<T> for [T] {
    // Only the numbers are sorted, so all callers share one compiled sort.
    fn sort_by_number<N: Into<f64>>(&mut self, mut number: impl FnMut(&T) -> N) {
        self.sort_by_cached_key(|item| OrderedFloat(number(item).into()));
    }
}

/// The value below which `share` of the values lie; 0 if there are none.
pub fn quantile<T: Copy + Default + Into<f64>>(values: impl IntoIterator<Item = T>, share: f32) -> T {
    fn among<T: Copy + Default + Into<f64>>(mut values: Vec<T>, share: f32) -> T {
        let Some(last) = values.len().checked_sub(1) else { return T::default() };
        let place = (last as f32 * share).round() as usize;
        *values.select_nth_unstable_by(place, |&a, &b| a.into().total_cmp(&b.into())).1
    }
    // These inner functions are compiled once, and not for every iterator.
    among(Vec::from_iter(values), share)
}

/// The middle value, or the greater of the middle two; 0 if there are none.
pub fn median<T: Copy + Default + Into<f64>>(values: impl IntoIterator<Item = T>) -> T {
    quantile(values, 0.5)
}

/// The value below which `share` of the weight lies; 0 if there is none.
pub fn weighted_quantile(samples: impl IntoIterator<Item = (f64, f64)>, share: f64) -> f64 {
    fn among(mut samples: Vec<(f64, f64)>, share: f64) -> f64 {
        samples.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut left = share * samples.iter().map(|s| s.1).sum::<f64>();
        let reached = samples.iter().find(|s| {
            left -= s.1;
            left <= 0.0
        });
        reached.or(samples.last()).map_or(0.0, |s| s.0)
    }
    among(Vec::from_iter(samples), share)
}

/// The median of `(value, weight)` pairs.
pub fn weighted_median(samples: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    weighted_quantile(samples, 0.5)
}

/// 0 if there are no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    sum / f64::from(count.max(1))
}

/// The larger of two positive numbers over the smaller.
pub fn ratio(a: f64, b: f64) -> f64 {
    a.max(b) / a.min(b).max(f64::MIN_POSITIVE)
}

/// The whole number nearest to `value`, if it is within `tolerance`. Lattices use it to tell whether a distance is a
/// whole number of steps.
pub fn whole_within(value: f64, tolerance: f64) -> Option<f64> {
    Some(value.round()).filter(|whole| (value - whole).abs() <= tolerance)
}
