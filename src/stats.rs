//! Small statistics that several stages share.

/// The value below which `share` of the values lie; 0 if there are none.
pub fn quantile<T: Copy + Default + Into<f64>>(values: impl IntoIterator<Item = T>, share: f32) -> T {
    let mut values: Vec<_> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return T::default() };
    let place = (last as f32 * share).round() as usize;
    *values.select_nth_unstable_by(place, |&a, &b| a.into().total_cmp(&b.into())).1
}

/// The middle value, or the greater of the middle two; 0 if there are none.
pub fn median<T: Copy + Default + Into<f64>>(values: impl IntoIterator<Item = T>) -> T {
    quantile(values, 0.5)
}

/// The value below which `share` of the weight lies; 0 if there is none.
pub fn weighted_quantile(samples: impl IntoIterator<Item = (f64, f64)>, share: f64) -> f64 {
    let mut samples: Vec<_> = samples.into_iter().collect();
    samples.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = share * samples.iter().map(|s| s.1).sum::<f64>();
    let reached = samples.iter().find(|s| {
        left -= s.1;
        left <= 0.0
    });
    reached.or(samples.last()).map_or(0.0, |s| s.0)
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
