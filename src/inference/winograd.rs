//! A 3×3 convolution by Winograd's method (Lavin and Gray 2015, F(4×4, 3×3)): a tile of 16 pixels takes 36 products
//! for each pair of channels, where the direct way takes 144.

use std::array;

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::Tensor;
use super::kernel::{PIXEL_GROUP, Sums};

/// Side of a tile of the output, in pixels.
const TILE: usize = 4;
/// Side of the patch of input that one tile needs, in pixels.
const PATCH: usize = TILE + 2;
/// Number of values in a transformed patch.
const TERMS: usize = PATCH * PATCH;
/// Smallest number of tiles in one parallel task. A higher value leaves threads idle on small layers; a lower one
/// wastes more on each task's last, partly filled group.
const MIN_TILES_PER_TASK: usize = 4 * PIXEL_GROUP;

/// The weights of a 3×3 convolution, transformed for Winograd's method.
pub struct Winograd {
    /// The transformed weights, indexed by term, input channel and output channel.
    weights: Vec<f32>,
}

impl Winograd {
    /// Transforms `kernels`, which are indexed by row, column, input channel and output channel.
    pub fn new(kernels: &[f32]) -> Self {
        // The paper's G, in 24ths.
        const G: [[f32; 3]; PATCH] =
            [[6., 0., 0.], [-4., -4., -4.], [-4., 4., -4.], [1., 2., 4.], [1., -2., 4.], [0., 0., 24.]];
        let widen = |three: &[f32], six: &mut Vec<f32>| {
            let (a, rest) = three.split_at(three.len() / 3);
            let (b, c) = rest.split_at(a.len());
            for [p, q, r] in G.map(|row| row.map(|factor| factor / 24.0)) {
                six.extend(a.iter().zip(b).zip(c).map(|((a, b), c)| p * a + q * b + r * c));
            }
        };
        let [mut rows, mut weights] = [2, 4].map(|times| Vec::with_capacity(times * kernels.len()));
        kernels.chunks(kernels.len() / 3).for_each(|row| widen(row, &mut rows));
        widen(&rows, &mut weights);
        Self { weights }
    }

    /// Convolves `input`, adds `biases`, and raises each output to at least `min_output`.
    pub fn apply(&self, input: &Tensor, biases: &[f32], min_output: f32) -> Tensor {
        assert_eq!(self.weights.len(), TERMS * biases.len() * input.channels);
        let mut output = Tensor::zeros(input.size, biases.len());
        let rows = TILE * MIN_TILES_PER_TASK.div_ceil(input.size[0].div_ceil(TILE));
        let bands = output.values.par_chunks_mut(rows * input.size[0] * biases.len());
        let scratch = || vec![0.0; TERMS * PIXEL_GROUP * (input.channels + biases.len())];
        bands.enumerate().for_each_init(scratch, |scratch, (band, output)| {
            Band { weights: &self.weights, biases, min_output, input, scratch, top: band * rows, output }
                .dispatch();
        });
        output
    }
}

/// One parallel task: some rows of the output, starting at row `top`.
struct Band<'a> {
    weights: &'a [f32],
    biases: &'a [f32],
    min_output: f32,
    input: &'a Tensor,
    /// Space for a group's transformed inputs and then its products, both indexed by term, tile and channel.
    scratch: &'a mut [f32],
    top: usize,
    output: &'a mut [f32],
}

impl SimdOp for Band<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        let ops = isa.f32();
        let width = self.input.size[0];
        let inputs = self.input.channels;
        let outputs = self.biases.len();
        let (factors, products) =
            std::mem::take(&mut self.scratch).split_at_mut(TERMS * PIXEL_GROUP * inputs);
        let rows = (0..self.output.len() / outputs / width).step_by(TILE);
        let corners: Vec<_> = rows.flat_map(|y| (0..width).step_by(TILE).map(move |x| [x, y])).collect();
        for corners in corners.chunks(PIXEL_GROUP) {
            for (tile, &corner) in corners.iter().enumerate() {
                self.transform_input(ops, corner, &mut factors[tile * inputs..]);
            }
            for channel in (0..outputs).step_by(2 * ops.len()) {
                if channel + ops.len() < outputs {
                    self.multiply::<_, 2>(ops, channel, factors, products);
                } else {
                    self.multiply::<_, 1>(ops, channel, factors, products);
                }
            }
            for (tile, &corner) in corners.iter().enumerate() {
                self.transform_output(ops, corner, &products[tile * outputs..]);
            }
        }
    }
}

impl Band<'_> {
    /// Turns the patch around the tile at `corner` into its terms.
    #[inline(always)]
    fn transform_input<O: NumOps<f32>>(&self, ops: O, corner: [usize; 2], factors: &mut [f32]) {
        let Tensor { size: [width, height], channels, ref values } = *self.input;
        for channel in (0..channels).step_by(ops.len()) {
            let mut columns = [[ops.zero(); PATCH]; PATCH];
            for down in 0..PATCH {
                let (y, mut row) = ((self.top + corner[1] + down).wrapping_sub(1), [ops.zero(); PATCH]);
                for (across, value) in row.iter_mut().enumerate() {
                    let x = (corner[0] + across).wrapping_sub(1);
                    if x < width && y < height {
                        *value = ops.load(&values[(y * width + x) * channels + channel..][..ops.len()]);
                    }
                }
                for (column, term) in columns.iter_mut().zip(input_transform(ops, row)) {
                    column[down] = term;
                }
            }
            for (x, &column) in columns.iter().enumerate() {
                for (y, &term) in input_transform(ops, column).iter().enumerate() {
                    ops.store(
                        term,
                        &mut factors[(y * PATCH + x) * PIXEL_GROUP * channels + channel..][..ops.len()],
                    );
                }
            }
        }
    }

    /// Multiplies a group's transformed inputs by the weights, for `VECTORS` vectors of output channels from
    /// `channel` on.
    #[inline(always)]
    fn multiply<O: NumOps<f32>, const VECTORS: usize>(
        &self,
        ops: O,
        channel: usize,
        factors: &[f32],
        products: &mut [f32],
    ) {
        let inputs = self.input.channels;
        let outputs = self.biases.len();
        for term in 0..TERMS {
            let (mut sums, starts) = (
                Sums::<O, VECTORS>::new(ops, channel),
                array::from_fn(|tile| (term * PIXEL_GROUP + tile) * inputs),
            );
            sums.add(&self.weights[term * inputs * outputs..], [inputs, outputs], factors, starts);
            sums.store(&mut products[term * PIXEL_GROUP * outputs..], outputs);
        }
    }

    /// Turns the products of the tile at `corner` into its pixels.
    #[inline(always)]
    fn transform_output<O: NumOps<f32>>(&mut self, ops: O, corner: [usize; 2], products: &[f32]) {
        let width = self.input.size[0];
        let channels = self.biases.len();
        for channel in (0..channels).step_by(ops.len()) {
            let (mut rows, bias) = ([[ops.zero(); PATCH]; TILE], ops.load(&self.biases[channel..]));
            for x in 0..PATCH {
                let mut column = [ops.zero(); PATCH];
                for (y, term) in column.iter_mut().enumerate() {
                    *term = ops
                        .load(&products[(y * PATCH + x) * PIXEL_GROUP * channels + channel..][..ops.len()]);
                }
                for (row, sum) in rows.iter_mut().zip(output_transform(ops, column)) {
                    row[x] = sum;
                }
            }
            for (y, &row) in (corner[1]..).zip(&rows) {
                for (x, &sum) in (corner[0]..).zip(&output_transform(ops, row)) {
                    let at = (y * width + x) * channels + channel;
                    if x < width
                        && let Some(pixel) = self.output.get_mut(at..at + ops.len())
                    {
                        ops.store(ops.max(ops.add(sum, bias), ops.splat(self.min_output)), pixel);
                    }
                }
            }
        }
    }
}

/// `factor` times `a`, plus `b`. The factor is a power of two, so it makes no difference whether they are fused.
#[inline(always)]
fn mul_add<O: NumOps<f32>>(ops: O, factor: f32, a: O::Simd, b: O::Simd) -> O::Simd {
    ops.mul_add(ops.splat(factor), a, b)
}

/// The paper's Bᵀ, along one side of a patch.
#[inline(always)]
fn input_transform<O: NumOps<f32>>(ops: O, [a, b, c, d, e, f]: [O::Simd; PATCH]) -> [O::Simd; PATCH] {
    let even = [mul_add(ops, -4.0, c, e), ops.sub(e, c)];
    let odd = [mul_add(ops, -4.0, b, d), ops.sub(d, b)];
    [
        mul_add(ops, 4.0, a, ops.add(ops.mul(ops.splat(-5.0), c), e)),
        ops.add(even[0], odd[0]),
        ops.sub(even[0], odd[0]),
        mul_add(ops, 2.0, odd[1], even[1]),
        mul_add(ops, -2.0, odd[1], even[1]),
        mul_add(ops, 4.0, b, ops.add(ops.mul(ops.splat(-5.0), d), f)),
    ]
}

/// The paper's Aᵀ.
#[inline(always)]
fn output_transform<O: NumOps<f32>>(ops: O, [a, b, c, d, e, f]: [O::Simd; PATCH]) -> [O::Simd; TILE] {
    let sums = [ops.add(b, c), ops.add(d, e)];
    let steps = [ops.sub(b, c), ops.sub(d, e)];
    [
        ops.add(a, ops.add(sums[0], sums[1])),
        mul_add(ops, 2.0, steps[1], steps[0]),
        mul_add(ops, 4.0, sums[1], sums[0]),
        ops.add(f, mul_add(ops, 8.0, steps[1], steps[0])),
    ]
}
