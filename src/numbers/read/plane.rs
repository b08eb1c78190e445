//! Small one-channel images of floats.

use image::{ImageBuffer, Luma};

pub(super) type Plane = ImageBuffer<Luma<f32>, Vec<f32>>;

pub(super) fn plane(width: u32, height: u32, value: impl Fn(u32, u32) -> f32) -> Plane {
    Plane::from_fn(width, height, |x, y| Luma([value(x, y)]))
}

/// Combines each pixel with those within `reach` of it, across and then down.
pub(super) fn spread(image: &Plane, reach: usize, combine: impl Fn(f32, f32) -> f32) -> Plane {
    let width = image.width() as usize;
    let pass = |source: &[f32], target: &mut [f32], stride: usize| {
        for shift in (1..=reach).map(|pixels| pixels * stride).filter(|&shift| shift < source.len()) {
            target.iter_mut().zip(&source[shift..]).for_each(|(own, &other)| *own = combine(*own, other));
            target[shift..].iter_mut().zip(source).for_each(|(own, &other)| *own = combine(*own, other));
        }
    };
    let mut across = image.clone();
    image.chunks(width).zip(across.chunks_mut(width)).for_each(|(source, target)| pass(source, target, 1));
    let mut both = across.clone();
    pass(&across, &mut both, width);
    both
}

/// The mean of `sample` over the unit square around a pixel, from `taps` × `taps` points.
pub(super) fn average<const N: usize>(
    x: u32,
    y: u32,
    taps: u32,
    sample: impl Fn(f64, f64) -> [f32; N],
) -> [f32; N] {
    let offset = |tap: u32| (f64::from(tap) + 0.5) / f64::from(taps);
    let mut sum = [0.0; N];
    for tap in 0..taps * taps {
        let values = sample(f64::from(x) + offset(tap % taps), f64::from(y) + offset(tap / taps));
        sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
    }
    sum.map(|sum| sum / (taps * taps) as f32)
}

/// The value between pixels, where a pixel's centre is half a unit from its corner.
pub(super) fn bilinear<const N: usize>(x: f64, y: f64, pixel: impl Fn(i64, i64) -> [f32; N]) -> [f32; N] {
    let (x, y) = (x - 0.5, y - 0.5);
    let (left, top) = (x.floor() as i64, y.floor() as i64);
    let mix =
        |a: [f32; N], b: [f32; N], share: f64| std::array::from_fn(|i| a[i] + (b[i] - a[i]) * share as f32);
    let row = |y| mix(pixel(left, y), pixel(left + 1, y), x - left as f64);
    mix(row(top), row(top + 1), y - top as f64)
}
