//! Quantiles, means and sorting by a floating-point key, shared by all parts of gridcount.

use ordered_float::OrderedFloat;

/// Sorting a slice by a floating-point key.
pub trait SortByNumber<T> {
    /// A stable sort in ascending order of the key that `number` returns.
    fn sort_by_number<N: Into<f64>>(&mut self, number: impl FnMut(&T) -> N);
}

impl<T> SortByNumber<T> for [T] {
    // Only the numbers are sorted, so all callers share one compiled sort.
    fn sort_by_number<N: Into<f64>>(&mut self, mut number: impl FnMut(&T) -> N) {
        self.sort_by_cached_key(|item| OrderedFloat(number(item).into()));
    }
}

/// The quantile at `share` (0 to 1), without interpolation. Returns 0 if there are no values.
pub fn quantile<T: Copy + Default + Into<f64>>(values: impl IntoIterator<Item = T>, share: f32) -> T {
    fn of_vec<T: Copy + Default + Into<f64>>(mut values: Vec<T>, share: f32) -> T {
        let Some(last) = values.len().checked_sub(1) else { return T::default() };
        let index = (last as f32 * share).round() as usize;
        *values.select_nth_unstable_by(index, |&a, &b| a.into().total_cmp(&b.into())).1
    }
    // The inner function is compiled once per value type, not once per iterator type, to keep the binary small.
    of_vec(Vec::from_iter(values), share)
}

/// The middle value, or the greater of the middle two; 0 if there are none.
pub fn median<T: Copy + Default + Into<f64>>(values: impl IntoIterator<Item = T>) -> T {
    quantile(values, 0.5)
}

/// The quantile at `share` (0 to 1) of `(value, weight)` pairs. Returns 0 if there are none.
pub fn weighted_quantile(samples: impl IntoIterator<Item = (f64, f64)>, share: f64) -> f64 {
    fn of_vec(mut samples: Vec<(f64, f64)>, share: f64) -> f64 {
        samples.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut remaining = share * samples.iter().map(|s| s.1).sum::<f64>();
        let reached = samples.iter().find(|s| {
            remaining -= s.1;
            remaining <= 0.0
        });
        reached.or(samples.last()).map_or(0.0, |s| s.0)
    }
    of_vec(Vec::from_iter(samples), share)
}

/// The median of `(value, weight)` pairs.
pub fn weighted_median(samples: impl IntoIterator<Item = (f64, f64)>) -> f64 {
    weighted_quantile(samples, 0.5)
}

/// The arithmetic mean, or 0 if there are no values.
pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0_u32), |(sum, count), value| (sum + value, count + 1));
    sum / f64::from(count.max(1))
}

/// The larger of two positive numbers divided by the smaller.
pub fn ratio(a: f64, b: f64) -> f64 {
    a.max(b) / a.min(b).max(f64::MIN_POSITIVE)
}

/// The whole number nearest to `value`, if it is within `tolerance`. Lattices use it to tell whether a distance is a
/// whole number of steps.
pub fn whole_within(value: f64, tolerance: f64) -> Option<f64> {
    Some(value.round()).filter(|whole| (value - whole).abs() <= tolerance)
}
