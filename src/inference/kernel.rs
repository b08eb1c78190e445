//! The inner loop of both convolutions: the sums of a few pixels stay in registers while the weights stream past.
//!
//! What is not inlined is compiled without the vector instructions, so there are no closures around them, here or in
//! its callers.

use std::array;

use rten_simd::ops::NumOps;

/// The pixels that are summed together. With two vectors of sums each, they fill the 16 registers of AVX2.
pub const GROUP: usize = 6;

/// Vectors of consecutive output channels, for each pixel of a group.
pub struct Sums<O: NumOps<f32>, const VECTORS: usize> {
    ops: O,
    /// The first of the channels.
    channel: usize,
    sums: [[O::Simd; VECTORS]; GROUP],
}

impl<O: NumOps<f32>, const VECTORS: usize> Sums<O, VECTORS> {
    #[inline(always)]
    pub fn new(ops: O, channel: usize) -> Self {
        Self { ops, channel, sums: [[ops.zero(); VECTORS]; GROUP] }
    }

    /// Each pixel's so many `inputs` lie in `values` from its start. Each input has a row of so many `outputs` in
    /// `weights`.
    #[inline(always)]
    pub fn add(
        &mut self,
        weights: &[f32],
        [inputs, outputs]: [usize; 2],
        values: &[f32],
        starts: [usize; GROUP],
    ) {
        let (ops, values): (_, [_; GROUP]) = (self.ops, array::from_fn(|k| &values[starts[k]..][..inputs]));
        for input in 0..inputs {
            let weights = self.load(&weights[input * outputs..][..outputs]);
            for (sums, values) in self.sums.iter_mut().zip(values) {
                let value = ops.splat(values[input]);
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    // Not fused: WebAssembly cannot, and the last bit now and then decides a close call.
                    *sum = ops.add(*sum, ops.mul(value, weights));
                }
            }
        }
    }

    #[inline(always)]
    pub fn finish(&mut self, biases: &[f32], least: f32) {
        let (ops, biases) = (self.ops, self.load(biases));
        for sums in &mut self.sums {
            for (sum, bias) in sums.iter_mut().zip(biases) {
                *sum = ops.max(ops.add(*sum, bias), ops.splat(least));
            }
        }
    }

    #[inline(always)]
    fn load(&self, channels: &[f32]) -> [O::Simd; VECTORS] {
        let mut vectors = [self.ops.zero(); VECTORS];
        for (k, vector) in vectors.iter_mut().enumerate() {
            *vector = self.ops.load(&channels[self.channel + k * self.ops.len()..]);
        }
        vectors
    }

    /// Into as many `pixels` as there are, of so many `outputs` each.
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
