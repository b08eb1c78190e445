//! Small statistics that several stages share.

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

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    weighted_median(values.into_iter().map(|v| (v, 1.0)))
}

/// The larger of two positive numbers over the smaller.
pub fn ratio(a: f64, b: f64) -> f64 {
    a.max(b) / a.min(b).max(f64::MIN_POSITIVE)
}
