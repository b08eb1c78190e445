//! Direct convolution, for any window. The output is split into bands of rows, which are computed in parallel with
//! vector instructions.

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::Tensor;
use super::kernel::{Block, CHANNEL_BLOCK, PIXEL_GROUP, Sums};

/// Number of output rows in one parallel task. A higher value makes its input outgrow the cache; a lower one copies
/// more overlapping rows.
const BAND_ROWS: usize = PIXEL_GROUP;

/// The geometry of a convolution. Each pair is horizontal, then vertical.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub size: [usize; 2],
    pub stride: [usize; 2],
    pub padding: [usize; 2],
}

/// The weights and the window of a direct convolution.
pub struct Direct {
    pub window: Window,
    /// The weights, indexed by block of output channels, row, column and input channel.
    pub weights: Vec<Block>,
}

impl Direct {
    /// Convolves `input`, adds `biases`, and raises each output to at least `min_output`.
    pub fn apply(&self, input: &Tensor, biases: &[f32], min_output: f32) -> Tensor {
        let Window { size, stride, padding } = self.window;
        assert_eq!(self.weights.len() * CHANNEL_BLOCK, biases.len() * size[0] * size[1] * input.channels);
        let [width, height] = [0, 1].map(|k| (input.size[k] + 2 * padding[k] - size[k]) / stride[k] + 1);
        let mut output = Tensor::zeros([width, height], biases.len());
        let row = width * output.channels;
        output.values.par_chunks_mut(BAND_ROWS * row).enumerate().for_each(|(band, output)| {
            let rows = (output.len() / row - 1) * stride[1] + size[1];
            let input = padded(input, padding, band * BAND_ROWS * stride[1], rows);
            Band { direct: self, biases, min_output, input, width, output }.dispatch();
        });
        output
    }
}

/// Copies `rows` rows, from row `first` on, of `input` padded with zeros.
fn padded(input: &Tensor, [across, down]: [usize; 2], first: usize, rows: usize) -> Tensor {
    let mut part = Tensor::zeros([input.size[0] + 2 * across, rows], input.channels);
    for y in first.max(down)..(first + rows).min(down + input.size[1]) {
        let row = input.row(y - down);
        part.row_mut(y - first)[across * input.channels..][..row.len()].copy_from_slice(row);
    }
    part
}

/// One parallel task: some rows of the output, and the padded input that they need.
struct Band<'a> {
    direct: &'a Direct,
    biases: &'a [f32],
    min_output: f32,
    input: Tensor,
    width: usize,
    output: &'a mut [f32],
}

impl SimdOp for Band<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        let ops = isa.f32();
        let outputs = self.biases.len();
        let width = self.width;
        let [across, down] = self.direct.window.stride;
        let pixels = self.output.len() / outputs;
        let start = |x: usize, y: usize| (y * down * self.input.size[0] + x * across) * self.input.channels;
        let mut starts: Vec<_> =
            (0..pixels / width).flat_map(|y| (0..width).map(move |x| start(x, y))).collect();
        starts.resize(pixels.next_multiple_of(PIXEL_GROUP), 0);
        for block in 0..outputs / CHANNEL_BLOCK {
            if ops.len() == CHANNEL_BLOCK {
                self.fill::<_, 1>(ops, block, starts.as_chunks().0);
            } else {
                self.fill::<_, 2>(ops, block, starts.as_chunks().0);
            }
        }
    }
}

impl Band<'_> {
    /// Computes one `block` of output channels, `VECTORS` vectors at a time, for the pixels whose windows begin at
    /// `starts`.
    #[inline(always)]
    fn fill<O: NumOps<f32>, const VECTORS: usize>(
        &mut self,
        ops: O,
        block: usize,
        starts: &[[usize; PIXEL_GROUP]],
    ) {
        let Direct { window, weights } = self.direct;
        let Tensor { size, channels, values } = &self.input;
        // Within one row of the window, a pixel's inputs lie in the order of their weights.
        let inputs = window.size[0] * channels;
        let weights = &weights[block * window.size[1] * inputs..];
        let biases = self.biases.as_chunks().0;
        for (starts, pixels) in
            starts.iter().zip(self.output.as_chunks_mut().0.chunks_mut(PIXEL_GROUP * biases.len()))
        {
            for channel in (0..CHANNEL_BLOCK).step_by(VECTORS * ops.len()) {
                let mut sums = Sums::<O, VECTORS>::new(ops, channel);
                for y in 0..window.size[1] {
                    let values = &values[y * size[0] * channels..];
                    sums.add(&weights[y * inputs..][..inputs], |pixel| &values[starts[pixel]..]);
                }
                sums.finish(&biases[block], self.min_output);
                for pixel in 0..PIXEL_GROUP {
                    if let Some(output) = pixels.get_mut(pixel * biases.len() + block) {
                        sums.store(pixel, output);
                    }
                }
            }
        }
    }
}
