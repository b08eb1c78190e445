//! A single-channel floating-point image the size of a canvas, with the sampling and filtering that the later
//! stages need. It mostly holds probabilities.

use std::ops::Range;

use gridcount_figure::geometry::{Point, Segment};

/// Number of pixels that are tested at once for being below a threshold. It affects only the speed.
const CHUNK_LEN: usize = 16;

/// One value for each pixel of a canvas, row by row. Pixel centres have whole coordinates.
#[derive(Clone)]
pub struct Heatmap {
    pub values: Vec<f32>,
    pub size: [usize; 2],
}

impl Heatmap {
    pub fn zeros(size: [usize; 2]) -> Self {
        Self { values: vec![0.0; size[0] * size[1]], size }
    }

    /// The value at `p` by bilinear interpolation, or 0 outside the heatmap.
    #[inline(always)]
    pub fn at(&self, p: Point) -> f64 {
        let [width, height] = self.size;
        let (x, right) = split_coordinate(p.x);
        let (y, down) = split_coordinate(p.y);
        if x >= width - 1 || y >= height - 1 {
            return 0.0;
        }
        let four = &self.values[y * width + x..][..width + 2];
        let across = |i: usize| four[i] + (four[i + 1] - four[i]) * right;
        let (above, below) = (across(0), across(width));
        f64::from(above + (below - above) * down)
    }

    /// Adds `weight` times a heatmap of another canvas, by bilinear interpolation. Each entry of `columns` and
    /// `rows` is an index in this heatmap with the matching coordinate in the other.
    pub fn add_resampled(
        &mut self,
        other: &Self,
        columns: &[(usize, f64)],
        rows: &[(usize, f64)],
        weight: f32,
    ) {
        let [width, height] = other.size;
        let place = |at: f64, len: usize| ((at as usize).min(len - 2), at.max(0.0).fract() as f32);
        let columns: Vec<_> = columns.iter().map(|&(x, at)| (x, place(at, width))).collect();
        let mut between = vec![0.0; width];
        for &(y, at) in rows {
            let (above, down) = place(at, height);
            let pairs = other.values[above * width..].iter().zip(&other.values[(above + 1) * width..]);
            between.iter_mut().zip(pairs).for_each(|(value, (a, b))| *value = weight * (a + (b - a) * down));
            if are_all_at_most(&between, f32::MIN_POSITIVE) {
                continue;
            }
            let row = &mut self.values[y * self.size[0]..];
            for &(x, (left, right)) in &columns {
                row[x] += between[left] + (between[left + 1] - between[left]) * right;
            }
        }
    }

    /// Adds `weight` times a heatmap of the same canvas, within these `columns` and `rows`.
    pub fn add_aligned(&mut self, other: &Self, columns: Range<usize>, rows: Range<usize>, weight: f32) {
        for start in rows.map(|y| y * self.size[0]) {
            let pairs =
                self.values[start..][columns.clone()].iter_mut().zip(&other.values[start + columns.start..]);
            pairs.for_each(|(sum, value)| *sum += weight * value);
        }
    }

    /// Applies `update` to each pixel within `radius` of `segment`. A pixel may be updated more than once.
    pub fn update_near(&mut self, segment: Segment, radius: f64, update: impl Fn(f32) -> f32) {
        let steps = segment.length().ceil().max(1.0);
        for step in 0..=steps as u32 {
            self.update_around(segment.from.towards(segment.to, f64::from(step) / steps), radius, &update);
        }
    }

    /// Applies `update` to each pixel within `radius` columns and rows of `p`.
    pub fn update_around(&mut self, p: Point, radius: f64, update: impl Fn(f32) -> f32) {
        let [width, height] = self.size;
        let around = |at: f64, len: usize| {
            ((at - radius).ceil() as usize).min(len)..((at + radius + 1.0) as usize).min(len)
        };
        let columns = around(p.x, width);
        for y in around(p.y, height) {
            self.values[y * width..][columns.clone()].iter_mut().for_each(|value| *value = update(*value));
        }
    }

    /// The index of each pixel above `threshold`. Most of a heatmap is zero, and is skipped a chunk at a time.
    pub fn indices_above(&self, threshold: f32) -> impl Iterator<Item = usize> {
        let chunks = self
            .values
            .chunks(CHUNK_LEN)
            .enumerate()
            .filter(move |(_, values)| !are_all_at_most(values, threshold));
        chunks
            .flat_map(move |(k, values)| {
                (k * CHUNK_LEN..).zip(values).filter(move |(_, value)| **value > threshold)
            })
            .map(|(i, _)| i)
    }

    /// The local maxima above `threshold`, in 3×3 neighbourhoods.
    pub fn peaks(&self, threshold: f32) -> impl Iterator<Item = Point> {
        let (width, values) = (self.size[0], &self.values);
        let around =
            move |i: usize| [i - width, i, i + width].into_iter().flat_map(|i| &values[i - 1..=i + 1]);
        let inner = width + 1..values.len() - width - 1;
        self.indices_above(threshold)
            .filter(move |&i| inner.contains(&i) && around(i).all(|&other| other <= values[i]))
            .map(move |i| Point::new((i % width) as f64, (i / width) as f64))
    }

    /// Blurs with the binomial kernel [1, 2, 1] / 4 along both axes.
    pub fn smoothed(&self) -> Self {
        let convolve = |values: &[f32], step: usize| {
            let mut smooth = vec![0.0; values.len()];
            let neighbours = values.iter().zip(&values[step..]).zip(&values[2 * step..]);
            for (smooth, ((before, here), after)) in smooth[step..].iter_mut().zip(neighbours) {
                *smooth = 0.25 * (before + after) + 0.5 * here;
            }
            smooth
        };
        Self { values: convolve(&convolve(&self.values, 1), self.size[0]), size: self.size }
    }

    /// A box filter: the mean of the pixels within `radius` rows and columns of each. The box is clipped at the
    /// edges.
    pub fn local_mean(&self, radius: usize) -> Self {
        let [width, height] = self.size;
        let window = |at: usize, len: usize| (at.saturating_sub(radius), (at + radius + 1).min(len));
        let mut mean = Self::zeros(self.size);
        let mut summed = (0, 0);
        let counts: Vec<_> =
            (0..width).map(|x| window(x, width)).map(|(left, right)| (right - left) as f32).collect();
        // There are blank columns on both sides, so that every window is whole.
        let (mut columns, mut sums) = (vec![0.0; width + 2 * radius], vec![0.0; width + 2 * radius + 1]);
        for (y, row) in mean.values.chunks_exact_mut(width).enumerate() {
            let (top, bottom) = window(y, height);
            for (rows, sign) in [(summed.1..bottom, 1.0), (summed.0..top, -1.0)] {
                for row in self.values[rows.start * width..rows.end * width].chunks_exact(width) {
                    columns[radius..]
                        .iter_mut()
                        .zip(row)
                        .for_each(|(sum, &value)| *sum += sign * f64::from(value));
                }
            }
            summed = (top, bottom);
            let mut sum = 0.0;
            for (slot, column) in sums[1..].iter_mut().zip(&columns) {
                sum += column;
                *slot = sum;
            }
            let windows = sums.iter().zip(&sums[2 * radius + 1..]).zip(&counts);
            for (mean, ((left, right), count)) in row.iter_mut().zip(windows) {
                *mean = (right - left) as f32 / (count * (bottom - top) as f32);
            }
        }
        mean
    }
}

/// Splits a coordinate into its whole and fractional parts. The whole part of a negative coordinate is huge, so it
/// fails any bounds check. This takes fewer instructions than a cast, which has to saturate.
#[inline]
fn split_coordinate(coordinate: f64) -> (usize, f32) {
    // In the sum, the lowest 24 bits are the fraction and the next 28 the whole part.
    const OFFSET: f64 = (1 << 28) as f64;
    let fixed = (coordinate + OFFSET).to_bits().wrapping_sub(OFFSET.to_bits());
    ((fixed >> 24).try_into().unwrap_or(usize::MAX), (fixed as i32 & 0xff_ffff) as f32 / (1 << 24) as f32)
}

/// Whether no value exceeds `limit`. It has no early exit, so that it compiles to vector instructions.
#[inline]
pub fn are_all_at_most(values: &[f32], limit: f32) -> bool {
    values.iter().fold(true, |are_all, &value| are_all & (value <= limit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_mean_takes_only_the_pixels_that_there_are() {
        let map = Heatmap { values: (0..12).map(|k| k as f32).collect(), size: [4, 3] };
        assert_eq!(map.local_mean(1).values, [2.5, 3.0, 4.0, 4.5, 4.5, 5.0, 6.0, 6.5, 6.5, 7.0, 8.0, 8.5]);
    }
}
