//! Typical values that a few wild ones do not move.

/// The value below which `share` of the values lie; 0 if there are none.
pub(super) fn quantile<T: Copy + Default + Into<f64>>(values: impl IntoIterator<Item = T>, share: f32) -> T {
    let mut values: Vec<_> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else { return T::default() };
    let place = (last as f32 * share).round() as usize;
    *values.select_nth_unstable_by(place, |&a, &b| a.into().total_cmp(&b.into())).1
}

/// The middle value, or the greater of the middle two; 0 if there are none.
pub(super) fn median<T: Copy + Default + Into<f64>>(values: impl IntoIterator<Item = T>) -> T {
    quantile(values, 0.5)
}
