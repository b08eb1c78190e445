//! The tensor that passes from one layer to the next, and the layers that need no weights.

/// An image of any number of channels, stored row by row with each pixel's channels together.
#[derive(Clone)]
pub(crate) struct Tensor {
    pub size: [usize; 2],
    pub channels: usize,
    pub values: Vec<f32>,
}

impl Tensor {
    pub fn zeros(size: [usize; 2], channels: usize) -> Self {
        Self { size, channels, values: vec![0.0; size[0] * size[1] * channels] }
    }

    /// The channels of each pixel, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks_exact(self.channels)
    }

    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.size[0] * self.channels..][..self.size[0] * self.channels]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [f32] {
        &mut self.values[y * self.size[0] * self.channels..][..self.size[0] * self.channels]
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.values.iter_mut().zip(&other.values).for_each(|(sum, value)| *sum += value);
    }

    /// 2×2 max pooling. An odd last row or column is dropped.
    pub(super) fn max_pooled(&self) -> Self {
        let size = self.size.map(|side| side / 2);
        let channels = self.channels;
        let mut values = Vec::with_capacity(size[0] * size[1] * channels);
        for y in 0..size[1] {
            let [upper, lower] = [2 * y, 2 * y + 1].map(|y| self.row(y).chunks_exact(2 * channels));
            for (upper, lower) in upper.zip(lower) {
                let greater = |channel: usize| upper[channel].max(lower[channel]);
                values.extend((0..channels).map(|channel| greater(channel).max(greater(channels + channel))));
            }
        }
        Self { size, channels, values }
    }

    /// Adds a tensor of half the width and height, with nearest-neighbour upsampling.
    pub(super) fn add_upsampled(&mut self, half: &Self) {
        let channels = self.channels;
        for y in 0..self.size[1] {
            let pairs = self.row_mut(y).chunks_exact_mut(2 * channels);
            for (pair, pixel) in pairs.zip(half.row(y / 2).chunks_exact(channels)) {
                let (left, right) = pair.split_at_mut(channels);
                for ((left, right), value) in left.iter_mut().zip(right).zip(pixel) {
                    *left += value;
                    *right += value;
                }
            }
        }
    }
}
