//! The inner loop of both convolutions: the sums of a few pixels stay in registers while the weights stream past.
//!
//! Code that is not inlined is compiled without the vector instructions, so no closure may use them, here or in the
//! callers.

use std::array;

use rten_simd::ops::NumOps;

/// Number of pixels that are summed together. With two vectors of sums each, they fill the 16 registers of AVX2. A
/// higher value spills registers; a lower one loads each weight more often.
pub const PIXEL_GROUP: usize = 6;

/// The running sums of a group of pixels: for each, `VECTORS` vectors of consecutive output channels.
pub struct Sums<O: NumOps<f32>, const VECTORS: usize> {
    ops: O,
    /// The first of the channels.
    channel: usize,
    sums: [[O::Simd; VECTORS]; PIXEL_GROUP],
}

impl<O: NumOps<f32>, const VECTORS: usize> Sums<O, VECTORS> {
    #[inline(always)]
    pub fn new(ops: O, channel: usize) -> Self {
        Self { ops, channel, sums: [[ops.zero(); VECTORS]; PIXEL_GROUP] }
    }

    /// Accumulates a matrix product. Each pixel has `inputs` values from its start in `values`, and `weights` has a
    /// row of `outputs` for each input.
    #[inline(always)]
    pub fn add(
        &mut self,
        weights: &[f32],
        [inputs, outputs]: [usize; 2],
        values: &[f32],
        starts: [usize; PIXEL_GROUP],
    ) {
        let (ops, values): (_, [_; PIXEL_GROUP]) =
            (self.ops, array::from_fn(|k| &values[starts[k]..][..inputs]));
        for input in 0..inputs {
            let weights = self.load(&weights[input * outputs..][..outputs]);
            for (sums, values) in self.sums.iter_mut().zip(values) {
                let value = ops.splat(values[input]);
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    // No fused multiply-add: WebAssembly has none, and a different last bit could change a close
                    // choice.
                    *sum = ops.add(*sum, ops.mul(value, weights));
                }
            }
        }
    }

    /// Adds `biases`, and raises each sum to at least `min_output`.
    #[inline(always)]
    pub fn finish(&mut self, biases: &[f32], min_output: f32) {
        let (ops, biases) = (self.ops, self.load(biases));
        for sums in &mut self.sums {
            for (sum, bias) in sums.iter_mut().zip(biases) {
                *sum = ops.max(ops.add(*sum, bias), ops.splat(min_output));
            }
        }
    }

    /// Loads this group's channels from a row of all the output channels.
    #[inline(always)]
    fn load(&self, channels: &[f32]) -> [O::Simd; VECTORS] {
        let mut vectors = [self.ops.zero(); VECTORS];
        for (k, vector) in vectors.iter_mut().enumerate() {
            *vector = self.ops.load(&channels[self.channel + k * self.ops.len()..]);
        }
        vectors
    }

    /// Writes the sums to `pixels`, which have `outputs` channels each and may be fewer than a whole group.
    #[inline(always)]
    pub fn store(self, pixels: &mut [f32], outputs: usize) {
        for (pixel, sums) in self.sums.into_iter().enumerate() {
            let Some(pixel) = pixels.get_mut(pixel * outputs..(pixel + 1) * outputs) else { return };
            for (k, sum) in sums.into_iter().enumerate() {
                self.ops.store(sum, &mut pixel[self.channel + k * self.ops.len()..]);
            }
        }
    }
}
