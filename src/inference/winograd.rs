//! A 3×3 convolution by Winograd's method (Lavin and Gray 2015, F(4×4, 3×3)): a tile of 16 pixels takes 36 products
//! for each pair of channels, where the direct way takes 144.
//!
//! Tiles are multiplied in groups of [`PIXEL_GROUP`], with each tile in the place of one of the kernel's pixels. The
//! numbers of channels must be multiples of [`CHANNEL_BLOCK`].

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};

use super::Tensor;
use super::kernel::{Block, CHANNEL_BLOCK, PIXEL_GROUP, Sums};

/// Side of a tile of the output, in pixels.
const TILE: usize = 4;
/// Side of the patch of input that one tile needs, in pixels.
const PATCH: usize = TILE + 2;
/// Number of values in a transformed patch.
const TERMS: usize = PATCH * PATCH;
/// Smallest number of tiles in one parallel task. A higher value leaves threads idle on small layers; a lower one
/// wastes more on each task's last, partly filled group.
const MIN_TILES_PER_TASK: usize = 4 * PIXEL_GROUP;

/// One block of channels of a group of transformed patches, indexed by term and tile.
type Terms = [[Block; PIXEL_GROUP]; TERMS];

/// The weights of a 3×3 convolution, transformed for Winograd's method.
pub struct Winograd {
    /// The transformed weights, indexed by block of output channels, term and input channel.
    weights: Vec<Block>,
}

impl Winograd {
    /// Transforms `kernels`, which are indexed by block of output channels, row, column and one of the `inputs`.
    pub fn new(kernels: &[Block], inputs: usize) -> Self {
        // The paper's G, in 24ths.
        const G: [[f32; 3]; PATCH] =
            [[6., 0., 0.], [-4., -4., -4.], [-4., 4., -4.], [1., 2., 4.], [1., -2., 4.], [0., 0., 24.]];
        // Applies G along one axis, which turns three runs of blocks into six: first within rows, and then across them.
        let widen = |three: &[Block], six: &mut Vec<Block>| {
            let (a, rest) = three.split_at(three.len() / 3);
            let (b, c) = rest.split_at(a.len());
            for [p, q, r] in G.map(|row| row.map(|factor| factor / 24.0)) {
                let mix = |k: usize| {
                    let mut mixed = Block::default();
                    for i in 0..CHANNEL_BLOCK {
                        mixed.0[i] = p * a[k].0[i] + q * b[k].0[i] + r * c[k].0[i];
                    }
                    mixed
                };
                six.extend((0..a.len()).map(mix));
            }
        };
        let mut weights = Vec::with_capacity(4 * kernels.len());
        for kernel in kernels.chunks(9 * inputs) {
            let mut rows = Vec::with_capacity(2 * kernel.len());
            kernel.chunks(3 * inputs).for_each(|row| widen(row, &mut rows));
            widen(&rows, &mut weights);
        }
        Self { weights }
    }

    /// Convolves `input`, adds `biases`, and raises each output to at least `min_output`.
    pub fn apply(&self, input: &Tensor, biases: &[f32], min_output: f32) -> Tensor {
        assert_eq!(self.weights.len() * CHANNEL_BLOCK, TERMS * biases.len() * input.channels);
        let mut output = Tensor::zeros(input.size, biases.len());
        let rows = TILE * MIN_TILES_PER_TASK.div_ceil(input.size[0].div_ceil(TILE));
        let bands = output.values.par_chunks_mut(rows * input.size[0] * biases.len());
        let scratch = || vec![[[Block::default(); PIXEL_GROUP]; TERMS]; input.channels / CHANNEL_BLOCK + 1];
        bands.enumerate().for_each_init(scratch, |scratch, (band, output)| {
            Band { weights: &self.weights, biases, min_output, input, scratch, top: band * rows, output }
                .dispatch();
        });
        output
    }
}

/// One parallel task: some rows of the output, starting at row `top`.
struct Band<'a> {
    weights: &'a [Block],
    biases: &'a [f32],
    min_output: f32,
    input: &'a Tensor,
    /// Space for one block of a group's products, and then for each block of its transformed inputs.
    scratch: &'a mut [Terms],
    top: usize,
    output: &'a mut [f32],
}

impl SimdOp for Band<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(mut self, isa: I) {
        let ops = isa.f32();
        let width = self.input.size[0];
        let outputs = self.biases.len();
        let (products, input_terms) =
            std::mem::take(&mut self.scratch).split_first_mut().expect("it is not empty");
        let rows = (0..self.output.len() / outputs / width).step_by(TILE);
        let corners: Vec<_> = rows.flat_map(|y| (0..width).step_by(TILE).map(move |x| [x, y])).collect();
        let mut halfway = [[ops.zero(); PATCH]; PATCH];
        for corners in corners.chunks(PIXEL_GROUP) {
            for (tile, &corner) in corners.iter().enumerate() {
                for (block, input_terms) in input_terms.iter_mut().enumerate() {
                    self.transform_input(ops, Part { corner, tile, block }, &mut halfway, input_terms);
                }
            }
            for (block, weights) in self.weights.chunks_exact(TERMS * self.input.channels).enumerate() {
                if ops.len() == CHANNEL_BLOCK {
                    multiply::<_, 1>(ops, weights, input_terms, products);
                } else {
                    multiply::<_, 2>(ops, weights, input_terms, products);
                }
                for (tile, &corner) in corners.iter().enumerate() {
                    self.transform_output(ops, Part { corner, tile, block }, &mut halfway, products);
                }
            }
        }
    }
}

/// One block of channels of one tile.
struct Part {
    /// The tile's top left pixel in the band.
    corner: [usize; 2],
    /// The tile's index in its group.
    tile: usize,
    block: usize,
}

/// Space for a patch that has been transformed along one side only.
type Halfway<V> = [[V; PATCH]; PATCH];

impl Band<'_> {
    /// Turns the patch around a tile into its terms.
    #[inline(always)]
    fn transform_input<O: NumOps<f32>>(
        &self,
        ops: O,
        Part { corner, tile, block }: Part,
        columns: &mut Halfway<O::Simd>,
        input_terms: &mut Terms,
    ) {
        let Tensor { size: [width, height], channels, ref values } = *self.input;
        let (blocks, values) = (channels / CHANNEL_BLOCK, values.as_chunks::<CHANNEL_BLOCK>().0);
        let mut patch = [[&[0.0; CHANNEL_BLOCK]; PATCH]; PATCH];
        for (down, row) in patch.iter_mut().enumerate() {
            // Row or column -1 wraps round and fails the bounds test, which pads the input with zeros.
            let y = (self.top + corner[1] + down).wrapping_sub(1);
            for (across, pixel) in row.iter_mut().enumerate() {
                let x = (corner[0] + across).wrapping_sub(1);
                if x < width && y < height {
                    *pixel = &values[(y * width + x) * blocks + block];
                }
            }
        }
        for channel in (0..CHANNEL_BLOCK).step_by(ops.len()) {
            for (down, pixels) in patch.iter().enumerate() {
                let mut row = [ops.zero(); PATCH];
                for (value, pixel) in row.iter_mut().zip(pixels) {
                    *value = ops.load(&pixel[channel..]);
                }
                for (column, term) in columns.iter_mut().zip(input_transform(ops, row)) {
                    column[down] = term;
                }
            }
            for (x, &column) in columns.iter().enumerate() {
                for (y, &term) in input_transform(ops, column).iter().enumerate() {
                    ops.store(term, &mut input_terms[y * PATCH + x][tile].0[channel..]);
                }
            }
        }
    }

    /// Turns the products of a tile into its pixels.
    #[inline(always)]
    fn transform_output<O: NumOps<f32>>(
        &mut self,
        ops: O,
        Part { corner, tile, block }: Part,
        rows: &mut Halfway<O::Simd>,
        products: &Terms,
    ) {
        let width = self.input.size[0];
        let biases = self.biases.as_chunks::<CHANNEL_BLOCK>().0;
        let output = self.output.as_chunks_mut::<CHANNEL_BLOCK>().0;
        for channel in (0..CHANNEL_BLOCK).step_by(ops.len()) {
            let bias = ops.load(&biases[block][channel..]);
            for x in 0..PATCH {
                let mut column = [ops.zero(); PATCH];
                for (y, term) in column.iter_mut().enumerate() {
                    *term = ops.load(&products[y * PATCH + x][tile].0[channel..]);
                }
                for (row, sum) in rows.iter_mut().zip(output_transform(ops, column)) {
                    row[x] = sum;
                }
            }
            for (y, &row) in (corner[1]..).zip(&rows[..TILE]) {
                for (x, &sum) in (corner[0]..).zip(&output_transform(ops, row)) {
                    if x < width
                        && let Some(pixel) = output.get_mut((y * width + x) * biases.len() + block)
                    {
                        ops.store(
                            ops.max(ops.add(sum, bias), ops.splat(self.min_output)),
                            &mut pixel[channel..],
                        );
                    }
                }
            }
        }
    }
}

/// Multiplies a group's transformed inputs by the `weights` of one block of output channels, `VECTORS` vectors at a
/// time.
#[inline(always)]
fn multiply<O: NumOps<f32>, const VECTORS: usize>(
    ops: O,
    weights: &[Block],
    input_terms: &[Terms],
    products: &mut Terms,
) {
    let weights = weights.as_chunks::<CHANNEL_BLOCK>().0;
    for (term, products) in products.iter_mut().enumerate() {
        for channel in (0..CHANNEL_BLOCK).step_by(VECTORS * ops.len()) {
            let mut sums = Sums::<O, VECTORS>::new(ops, channel);
            for (weights, input_terms) in weights[term * input_terms.len()..].iter().zip(input_terms) {
                sums.add(weights, |tile| &input_terms[term][tile].0);
            }
            for (tile, product) in products.iter_mut().enumerate() {
                sums.store(tile, &mut product.0);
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
