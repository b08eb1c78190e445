//! Builds the line network's input tensor from a canvas.
//!
//! The formulas and numbers are those of `features` in `models/training/lines/network.py`. The network was trained
//! on them, so the two must change together.

use super::canvas::Canvas;
use super::heatmap::Heatmap;
use crate::inference::Tensor;

/// Number of input channels.
const CHANNELS: usize = 5;

/// Computes the five input channels: contrast-normalised red, green and blue; a high-pass of the grey levels,
/// normalised by its local energy; and a mask that is 1 on the picture and 0 on the padding. All are mirrored if
/// the view is.
pub fn input_tensor(canvas: &Canvas) -> Tensor {
    let size = [canvas.image.width() as usize, canvas.image.height() as usize];
    let (pixels, _) = canvas.image.as_chunks::<3>();
    let (means, variance) = means_and_variance(pixels);
    let gain = 1.0 / (2.0 * variance.max(0.0).sqrt() as f32 + 4.0);
    let centred = |&[red, green, blue]: &[u8; 3]| {
        [f32::from(red) - means[0], f32::from(green) - means[1], f32::from(blue) - means[2]]
    };

    let grey = pixels.iter().map(centred).map(|[red, green, blue]| (red + green + blue) / 3.0);
    let mut detail = Heatmap { values: grey.collect(), size };
    let background = detail.local_mean(7);
    detail.values.iter_mut().zip(background.values).for_each(|(grey, background)| *grey -= background);
    let energy = Heatmap { values: detail.values.iter().map(|d| d * d).collect(), size }.local_mean(15);
    for (value, energy) in detail.values.iter_mut().zip(energy.values) {
        *value /= 2.0 * energy.max(0.0).sqrt() + 3.0;
    }

    let mut features = Tensor::zeros(canvas.size, CHANNELS);
    for y in 0..size[1] {
        let row = features.row_mut(canvas.inset[1] + y).as_chunks_mut::<CHANNELS>().0;
        let sources = pixels[y * size[0]..][..size[0]].iter().map(centred).zip(&detail.values[y * size[0]..]);
        for (pixel, ([red, green, blue], &detail)) in row[canvas.inset[0]..].iter_mut().zip(sources) {
            *pixel = [red * gain, green * gain, blue * gain, detail, 1.0];
        }
        if canvas.view.mirrored {
            row.reverse();
        }
    }
    features
}

/// The mean of each colour channel, and the mean of the channels' variances.
fn means_and_variance(pixels: &[[u8; 3]]) -> ([f32; 3], f64) {
    let (mut sums, mut sums_of_squares) = ([0_u64; 3], [0_u64; 3]);
    for pixel in pixels {
        for c in 0..3 {
            sums[c] += u64::from(pixel[c]);
            sums_of_squares[c] += u64::from(pixel[c]).pow(2);
        }
    }
    let count = pixels.len() as f64;
    let means = sums.map(|sum| sum as f64 / count);
    let variance = (0..3).map(|c| (sums_of_squares[c] as f64 / count - means[c] * means[c]) / 3.0).sum();
    (means.map(|mean| mean as f32), variance)
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;
    use crate::pixels::Pixels;
    use crate::vision::heatmaps::View;
    use gridcount_picture::Picture;

    #[test]
    fn they_are_what_the_network_was_trained_on() {
        let image = RgbImage::from_fn(50, 40, |x, y| {
            Rgb([x * 5 + y * 3, x * y, 255 * u32::from(x == 20)].map(|c| c as u8))
        });
        let picture = Picture::from_rgb(50, 40, image.into_raw()).unwrap();
        let view = View { region: picture.bounds(), scale: 1.0, mirrored: false };
        let canvas = Canvas::new(&picture, view, picture.bounds()).unwrap();
        let features = input_tensor(&canvas);
        let at = |x: usize, y: usize| features.row(y)[x * CHANNELS..][..CHANNELS].iter();
        // From `features` in the training code.
        let expected = [
            (0, 0, [-0.9726, -0.8358, -0.0385, -0.5472, 1.0]),
            (20, 17, [0.1667, -0.202, 1.8856, 1.1009, 1.0]),
        ];
        for (x, y, values) in expected {
            assert!(
                at(canvas.inset[0] + x, canvas.inset[1] + y).zip(values).all(|(a, b)| (a - b).abs() < 1e-3)
            );
        }
        assert!(at(0, 0).all(|&beyond| beyond == 0.0));
    }
}
