//! A convolution layer with its bias and optional ReLU. It rearranges the weights once, and picks the direct or the
//! Winograd method by the layer's shape.

use super::Tensor;
use super::direct::{Direct, Window};
use super::kernel::{Block, CHANNEL_BLOCK};
use super::winograd::Winograd;

/// The only window that Winograd's method handles.
const WINOGRAD_WINDOW: Window = Window { size: [3, 3], stride: [1, 1], padding: [1, 1] };
/// Largest number of input channels for Winograd's method, whose weights are four times as many. A higher value
/// costs memory and loading time for layers that have few pixels to save on; a lower one slows the large layers.
const MAX_WINOGRAD_CHANNELS: usize = 64;

/// A convolution layer, with its weights arranged for one of the two methods.
pub struct Convolution {
    method: Method,
    biases: Vec<f32>,
    /// Lower bound on the outputs. Zero makes it a ReLU.
    pub min_output: f32,
}

enum Method {
    Direct(Direct),
    Winograd(Winograd),
}

impl Convolution {
    /// Prepares a layer whose `weights` are indexed by output channel, input channel, row and column.
    pub fn new(window: Window, weights: &[f32], biases: &[f32]) -> Self {
        let area = window.size[0] * window.size[1];
        let taps = weights.len() / biases.len();
        let inputs = taps / area;
        let outputs = biases.len().next_multiple_of(CHANNEL_BLOCK);
        // Indexed by block of output channels, row, column and input channel: the order in which they are used.
        let mut kernels = vec![Block::default(); taps * outputs / CHANNEL_BLOCK];
        for (kernel, weights) in kernels.chunks_exact_mut(taps).zip(weights.chunks(taps * CHANNEL_BLOCK)) {
            for (place, blocks) in kernel.chunks_exact_mut(inputs).enumerate() {
                for (input, block) in blocks.iter_mut().enumerate() {
                    for (slot, weights) in block.0.iter_mut().zip(weights.chunks_exact(taps)) {
                        *slot = weights[input * area + place];
                    }
                }
            }
        }
        let suits_winograd = window == WINOGRAD_WINDOW
            && inputs.is_multiple_of(CHANNEL_BLOCK)
            && inputs <= MAX_WINOGRAD_CHANNELS;
        let method = if suits_winograd {
            Method::Winograd(Winograd::new(&kernels, inputs))
        } else {
            Method::Direct(Direct { window, weights: kernels })
        };
        let mut biases = biases.to_vec();
        biases.resize(outputs, 0.0);
        Self { method, biases, min_output: f32::MIN }
    }

    /// Convolves `input`. The output's channels are padded with zeros to a multiple of [`CHANNEL_BLOCK`].
    pub fn apply(&self, input: &Tensor) -> Tensor {
        match &self.method {
            Method::Direct(direct) => direct.apply(input, &self.biases, self.min_output),
            Method::Winograd(winograd) => winograd.apply(input, &self.biases, self.min_output),
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// The greatest difference from the definition, on small whole numbers.
    fn error(rng: &mut Rng, window: Window, size: [usize; 2], [channels, outputs]: [usize; 2]) -> f32 {
        let mut numbers = |count: usize| (0..count).map(|_| f32::from(rng.i8(-4..=4))).collect::<Vec<_>>();
        let input = Tensor { size, channels, values: numbers(size[0] * size[1] * channels) };
        let [across, down] = window.size;
        let weights = numbers(outputs * channels * down * across);
        let biases = numbers(outputs);
        let result = Convolution::new(window, &weights, &biases).apply(&input);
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
        let mut rng = Rng::with_seed(1);
        for _ in 0..60 {
            let mut pair = |low: usize, high: usize| [rng.usize(low..=high), rng.usize(low..=high)];
            let window = Window { size: pair(1, 4), stride: pair(1, 2), padding: pair(0, 2) };
            let (size, channels) = (pair(4, 21), pair(1, 19));
            // Small whole numbers add up exactly, in any order.
            assert_eq!(error(&mut rng, window, size, channels), 0.0, "{window:?}");
        }
    }

    #[test]
    fn winograds_method_agrees_but_for_rounding_at_any_size() {
        let mut rng = Rng::with_seed(2);
        for size in [[1, 1], [4, 4], [5, 3], [2, 150], [37, 19], [131, 6]] {
            let channels = [CHANNEL_BLOCK * rng.usize(1..=3), rng.usize(1..40)];
            assert!(error(&mut rng, WINOGRAD_WINDOW, size, channels) < 0.01, "{size:?}");
        }
    }
}
