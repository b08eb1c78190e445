//! A convolution, computed directly: a few pixels' sums stay in registers while the weights stream past.

use std::array;

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::Tensor;

/// Output channels are computed so many at a time, which fills the widest vector.
const BLOCK: usize = 16;
/// The pixels whose sums are in registers together. Fewer leave the processor waiting for each sum; more do not fit.
const TILE: usize = 8;
/// The output rows in one thread's share. Fewer copy the rows between shares more often; more outgrow the cache.
const BAND: usize = 8;

type Block = [f32; BLOCK];

/// Each pair is across, then down.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub size: [usize; 2],
    pub stride: [usize; 2],
    pub padding: [usize; 2],
}

pub struct Convolution {
    window: Window,
    /// By block, row, column and input channel.
    weights: Vec<Block>,
    biases: Vec<Block>,
    /// Results are raised to this. Nought makes it a rectifier as well.
    pub least: f32,
}

impl Convolution {
    /// `weights` are by output channel, input channel, row and column.
    pub fn new(window: Window, weights: &[f32], biases: &[f32]) -> Self {
        let (area, taps) = (window.size[0] * window.size[1], weights.len() / biases.len());
        let blocks = biases.len().div_ceil(BLOCK);
        let mut packed = Self {
            window,
            weights: vec![[0.0; BLOCK]; blocks * taps],
            biases: vec![[0.0; BLOCK]; blocks],
            least: f32::MIN,
        };
        packed.biases.as_flattened_mut()[..biases.len()].copy_from_slice(biases);
        for (output, weights) in weights.chunks_exact(taps).enumerate() {
            let block = &mut packed.weights[output / BLOCK * taps..];
            for (input, weights) in weights.chunks_exact(area).enumerate() {
                for (place, &weight) in weights.iter().enumerate() {
                    block[place * (taps / area) + input][output % BLOCK] = weight;
                }
            }
        }
        packed
    }

    /// The result's channels are filled up to a whole block, with noughts.
    pub fn of(&self, input: &Tensor) -> Tensor {
        let Window { size, stride, padding } = self.window;
        assert_eq!(self.weights.len(), self.biases.len() * size[0] * size[1] * input.channels);
        let [width, height] = [0, 1].map(|k| (input.size[k] + 2 * padding[k] - size[k]) / stride[k] + 1);
        let mut output = Tensor::blank([width, height], self.biases.len() * BLOCK);
        let row = width * output.channels;
        output.values.par_chunks_mut(BAND * row).enumerate().for_each(|(band, output)| {
            let rows = (output.len() / row - 1) * stride[1] + size[1];
            let input = padded(input, padding, band * BAND * stride[1], rows);
            Band { convolution: self, input, width, output: output.as_chunks_mut().0 }.dispatch();
        });
        output
    }
}

/// So many `rows` from the `first`, of `input` with noughts around it.
fn padded(input: &Tensor, [across, down]: [usize; 2], first: usize, rows: usize) -> Tensor {
    let mut part = Tensor::blank([input.size[0] + 2 * across, rows], input.channels);
    for y in first.max(down)..(first + rows).min(down + input.size[1]) {
        let row = input.row(y - down);
        part.row_mut(y - first)[across * input.channels..][..row.len()].copy_from_slice(row);
    }
    part
}

/// Some rows of the output, and the padded input that they need.
struct Band<'a> {
    convolution: &'a Convolution,
    input: Tensor,
    width: usize,
    output: &'a mut [Block],
}

impl SimdOp for Band<'_> {
    type Output = ();

    // What is not inlined is compiled without the vector instructions, so there are no closures around them.
    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let Self { convolution: Convolution { window, weights, biases, least }, input, width, output } = self;
        let (ops, row) = (isa.f32(), input.size[0] * input.channels);
        let (pixels, taps) = (output.len() / biases.len(), window.size[0] * input.channels);
        let start = |x: usize, y: usize| y * window.stride[1] * row + x * window.stride[0] * input.channels;
        let mut starts: Vec<_> =
            (0..pixels / width).flat_map(|y| (0..width).map(move |x| start(x, y))).collect();
        starts.resize(pixels.next_multiple_of(TILE), 0);

        for (block, (bias, weights)) in
            biases.iter().zip(weights.chunks_exact(taps * window.size[1])).enumerate()
        {
            for (starts, output) in
                starts.as_chunks::<TILE>().0.iter().zip(output.chunks_mut(TILE * biases.len()))
            {
                for lane in (0..BLOCK).step_by(ops.len()) {
                    let mut sums = [ops.load(&bias[lane..]); TILE];
                    for (y, weights) in weights.chunks_exact(taps).enumerate() {
                        // Within one row of the window, a pixel's inputs lie in the order of their weights.
                        let inputs: [_; TILE] =
                            array::from_fn(|k| &input.values[starts[k] + y * row..][..weights.len()]);
                        for (tap, weights) in weights.iter().enumerate() {
                            let weights = ops.load(&weights[lane..]);
                            for (sum, inputs) in sums.iter_mut().zip(inputs) {
                                *sum = ops.mul_add(ops.splat(inputs[tap]), weights, *sum);
                            }
                        }
                    }
                    for (sum, pixel) in sums.into_iter().zip(output.chunks_exact_mut(biases.len())) {
                        ops.store(ops.max(sum, ops.splat(*least)), &mut pixel[block][lane..]);
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_definition_for_any_window() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..60 {
            let mut pair = |low: usize, high: usize| [dice.usize(low..=high), dice.usize(low..=high)];
            let window = Window { size: pair(1, 4), stride: pair(1, 2), padding: pair(0, 2) };
            let (size, [channels, outputs]) = (pair(4, 21), pair(1, 19));
            // Small whole numbers add up exactly, in any order.
            let mut numbers = |count: usize| Vec::from_iter((0..count).map(|_| f32::from(dice.i8(-4..=4))));
            let input = Tensor { size, channels, values: numbers(size[0] * size[1] * channels) };
            let [across, down] = window.size;
            let (weights, biases) = (numbers(outputs * channels * down * across), numbers(outputs));
            let result = Convolution::new(window, &weights, &biases).of(&input);
            for (index, pixel) in result.pixels().enumerate() {
                let place = [index % result.size[0], index / result.size[0]];
                let value = |tap: usize| {
                    let offset = [tap % across, tap / across % down];
                    let [x, y] = [0, 1]
                        .map(|k| (place[k] * window.stride[k] + offset[k]).wrapping_sub(window.padding[k]));
                    if x < size[0] && y < size[1] {
                        input.row(y)[x * channels + tap / (across * down)]
                    } else {
                        0.0
                    }
                };
                let sums = weights.chunks(weights.len() / outputs).zip(&biases).map(|(weights, bias)| {
                    bias + weights.iter().enumerate().map(|(tap, weight)| weight * value(tap)).sum::<f32>()
                });
                assert_eq!(pixel[..outputs], sums.collect::<Vec<_>>(), "{window:?} at {place:?}");
            }
        }
    }
}
