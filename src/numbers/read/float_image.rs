//! Small greyscale images of floats, with the filters and sampling that the number reader needs.

use image::{ImageBuffer, Luma};

/// An image with one float for each pixel.
pub(super) type FloatImage = ImageBuffer<Luma<f32>, Vec<f32>>;

/// Makes an image from a function of x and y.
pub(super) fn image_from_fn(width: u32, height: u32, value: impl Fn(u32, u32) -> f32) -> FloatImage {
    FloatImage::from_fn(width, height, |x, y| Luma([value(x, y)]))
}

/// Combines each pixel with all those in a square of the given `radius`. With `f32::max` this is a dilation, and with
/// `f32::min` an erosion.
pub(super) fn square_filter(
    image: &FloatImage,
    radius: usize,
    combine: impl Fn(f32, f32) -> f32,
) -> FloatImage {
    let width = image.width() as usize;
    let pass = |source: &[f32], target: &mut [f32], stride: usize| {
        for shift in (1..=radius).map(|pixels| pixels * stride).filter(|&shift| shift < source.len()) {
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

/// The mean of `sample` over the unit square around a pixel, from `samples_per_axis` × `samples_per_axis` points.
pub(super) fn supersample<const N: usize>(
    x: u32,
    y: u32,
    samples_per_axis: u32,
    sample: impl Fn(f64, f64) -> [f32; N],
) -> [f32; N] {
    let offset = |index: u32| (f64::from(index) + 0.5) / f64::from(samples_per_axis);
    let mut sum = [0.0; N];
    for index in 0..samples_per_axis * samples_per_axis {
        let values = sample(
            f64::from(x) + offset(index % samples_per_axis),
            f64::from(y) + offset(index / samples_per_axis),
        );
        sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
    }
    sum.map(|sum| sum / (samples_per_axis * samples_per_axis) as f32)
}

/// Interpolates between pixels. A pixel's centre is half a unit from its corner.
pub(super) fn bilinear<const N: usize>(x: f64, y: f64, pixel: impl Fn(i64, i64) -> [f32; N]) -> [f32; N] {
    let (x, y) = (x - 0.5, y - 0.5);
    let (left, top) = (x.floor() as i64, y.floor() as i64);
    let mix =
        |a: [f32; N], b: [f32; N], share: f64| std::array::from_fn(|i| a[i] + (b[i] - a[i]) * share as f32);
    let row = |y| mix(pixel(left, y), pixel(left + 1, y), x - left as f64);
    mix(row(top), row(top + 1), y - top as f64)
}
