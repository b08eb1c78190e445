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
    let count = pixels.len() as f64;
    let mut variance = 0.0;
    let colours: [Vec<f32>; 3] = std::array::from_fn(|c| {
        let levels: Vec<_> = pixels.iter().map(|pixel| pixel[c]).collect();
        let total = |term: fn(u32) -> u32| {
            levels.iter().map(|&level| u64::from(term(level.into()))).sum::<u64>() as f64
        };
        let mean = total(|level| level) / count;
        variance += (total(|level| level * level) / count - mean * mean) / 3.0;
        levels.iter().map(|&level| f32::from(level) - mean as f32).collect()
    });
    let gain = 1.0 / (2.0 * variance.max(0.0).sqrt() as f32 + 4.0);

    let [red, green, blue] = &colours;
    let grey = red.iter().zip(green).zip(blue).map(|((red, green), blue)| (red + green + blue) / 3.0);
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
        for (pixel, i) in row[canvas.inset[0]..].iter_mut().zip(y * size[0]..(y + 1) * size[0]) {
            *pixel = [red[i] * gain, green[i] * gain, blue[i] * gain, detail.values[i], 1.0];
        }
        if canvas.view.mirrored {
            row.reverse();
        }
    }
    features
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
