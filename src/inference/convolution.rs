//! A convolution, by whichever method is the quicker for its shape.

use super::Tensor;
use super::direct::{Direct, Window};
use super::winograd::Winograd;

/// Output channels come in multiples of this, which fills the widest vector.
const BLOCK: usize = 16;
/// The window that Winograd's method is for.
const USUAL: Window = Window { size: [3, 3], stride: [1, 1], padding: [1, 1] };
/// Its weights are four times as many. Layers of more channels work on few pixels, so there is little to save. A limit
/// of 48 is as fast.
const MOST_CHANNELS: usize = 64;

pub struct Convolution {
    method: Method,
    biases: Vec<f32>,
    /// Results are raised to this. Nought makes it a rectifier as well.
    pub least: f32,
}

enum Method {
    Direct(Direct),
    Winograd(Winograd),
}

impl Convolution {
    /// `weights` are by output channel, input channel, row and column.
    pub fn new(window: Window, weights: &[f32], biases: &[f32]) -> Self {
        let (area, taps) = (window.size[0] * window.size[1], weights.len() / biases.len());
        let (inputs, outputs) = (taps / area, biases.len().next_multiple_of(BLOCK));
        let mut kernels = vec![0.0; taps * outputs];
        for (row, kernel) in kernels.chunks_exact_mut(outputs).enumerate() {
            let column = weights[row % inputs * area + row / inputs..].iter().step_by(taps);
            kernel.iter_mut().zip(column).for_each(|(slot, &weight)| *slot = weight);
        }
        let method = match window == USUAL && inputs.is_multiple_of(BLOCK) && inputs <= MOST_CHANNELS {
            true => Method::Winograd(Winograd::new(&kernels)),
            false => Method::Direct(Direct { window, weights: kernels }),
        };
        let mut biases = biases.to_vec();
        biases.resize(outputs, 0.0);
        Self { method, biases, least: f32::MIN }
    }

    /// The result's channels are filled up to a whole block, with noughts.
    pub fn of(&self, input: &Tensor) -> Tensor {
        match &self.method {
            Method::Direct(direct) => direct.of(input, &self.biases, self.least),
            Method::Winograd(winograd) => winograd.of(input, &self.biases, self.least),
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The greatest difference from the definition, on small whole numbers.
    fn error(dice: &mut Rng, window: Window, size: [usize; 2], [channels, outputs]: [usize; 2]) -> f32 {
        let mut numbers = |count: usize| Vec::from_iter((0..count).map(|_| f32::from(dice.i8(-4..=4))));
        let input = Tensor { size, channels, values: numbers(size[0] * size[1] * channels) };
        let [across, down] = window.size;
        let (weights, biases) = (numbers(outputs * channels * down * across), numbers(outputs));
        let result = Convolution::new(window, &weights, &biases).of(&input);
        let mut errors = Vec::new();
        for (index, pixel) in result.pixels().enumerate() {
            let place = [index % result.size[0], index / result.size[0]];
            let value = |tap: usize| {
                let offset = [tap % across, tap / across % down];
                let [x, y] =
                    [0, 1].map(|k| (place[k] * window.stride[k] + offset[k]).wrapping_sub(window.padding[k]));
                if x < size[0] && y < size[1] {
                    input.row(y)[x * channels + tap / (across * down)]
                } else {
                    0.0
                }
            };
            let sums = weights.chunks(weights.len() / outputs).zip(&biases).map(|(weights, bias)| {
                bias + weights.iter().enumerate().map(|(tap, weight)| weight * value(tap)).sum::<f32>()
            });
            errors.extend(sums.zip(pixel).map(|(sum, found)| (sum - found).abs()));
        }
        errors.into_iter().max_by(f32::total_cmp).unwrap()
    }

    #[test]
    fn it_agrees_with_the_definition_for_any_window() {
        let mut dice = Rng::with_seed(1);
        for _ in 0..60 {
            let mut pair = |low: usize, high: usize| [dice.usize(low..=high), dice.usize(low..=high)];
            let window = Window { size: pair(1, 4), stride: pair(1, 2), padding: pair(0, 2) };
            let (size, channels) = (pair(4, 21), pair(1, 19));
            // Small whole numbers add up exactly, in any order.
            assert_eq!(error(&mut dice, window, size, channels), 0.0, "{window:?}");
        }
    }

    #[test]
    fn winograds_method_agrees_but_for_rounding_at_any_size() {
        let mut dice = Rng::with_seed(2);
        for size in [[1, 1], [4, 4], [5, 3], [2, 150], [37, 19], [131, 6]] {
            let channels = [BLOCK * dice.usize(1..=3), dice.usize(1..40)];
            assert!(error(&mut dice, USUAL, size, channels) < 0.01, "{size:?}");
        }
    }
}
