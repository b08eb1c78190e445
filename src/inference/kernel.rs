//! The inner loop of both convolutions: the sums of a few pixels stay in registers while the weights stream past.
//!
//! Code that is not inlined is compiled without the vector instructions, so no closure may use them, here or in the
//! callers.

use rten_simd::ops::NumOps;

/// Number of channels in a [`Block`]. It fills the widest vector.
pub const CHANNEL_BLOCK: usize = 16;
/// Number of pixels that are summed together. With two vectors of sums each, they fill the 16 registers of AVX2. A
/// higher value spills registers; a lower one loads each weight more often.
pub const PIXEL_GROUP: usize = 6;

/// A value for each of some consecutive channels. It is aligned, so that it lies in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Block(pub [f32; CHANNEL_BLOCK]);

/// The running sums of a group of pixels: for each, `VECTORS` vectors of consecutive channels of one block.
pub struct Sums<O: NumOps<f32>, const VECTORS: usize> {
    ops: O,
    /// The first of the channels, within the block.
    channel: usize,
    sums: [[O::Simd; VECTORS]; PIXEL_GROUP],
}

impl<O: NumOps<f32>, const VECTORS: usize> Sums<O, VECTORS> {
    #[inline(always)]
    pub fn new(ops: O, channel: usize) -> Self {
        Self { ops, channel, sums: [[ops.zero(); VECTORS]; PIXEL_GROUP] }
    }

    /// Accumulates a matrix product. Each pixel has a value for each block of `weights`, which `values` returns.
    #[inline(always)]
    pub fn add<'a>(&mut self, weights: &[Block], values: impl Fn(usize) -> &'a [f32]) {
        let ops = self.ops;
        // Equal lengths spare the loop its bounds checks.
        let mut pixels = [&[][..]; PIXEL_GROUP];
        for (k, pixel) in pixels.iter_mut().enumerate() {
            *pixel = &values(k)[..weights.len()];
        }
        for (input, weights) in weights.iter().enumerate() {
            let weights = self.load(&weights.0);
            for (sums, values) in self.sums.iter_mut().zip(pixels) {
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
    pub fn finish(&mut self, biases: &[f32; CHANNEL_BLOCK], min_output: f32) {
        let (ops, biases) = (self.ops, self.load(biases));
        for sums in &mut self.sums {
            for (sum, bias) in sums.iter_mut().zip(biases) {
                *sum = ops.max(ops.add(*sum, bias), ops.splat(min_output));
            }
        }
    }

    /// Loads this group's channels from a `block`.
    #[inline(always)]
    fn load(&self, block: &[f32; CHANNEL_BLOCK]) -> [O::Simd; VECTORS] {
        let mut vectors = [self.ops.zero(); VECTORS];
        for (k, vector) in vectors.iter_mut().enumerate() {
            *vector = self.ops.load(&block[self.channel + k * self.ops.len()..]);
        }
        vectors
    }

    /// Writes the sums of one `pixel` of the group to their channels of a `block`.
    #[inline(always)]
    pub fn store(&self, pixel: usize, block: &mut [f32; CHANNEL_BLOCK]) {
        for (k, &sum) in self.sums[pixel].iter().enumerate() {
            self.ops.store(sum, &mut block[self.channel + k * self.ops.len()..]);
        }
    }
}
