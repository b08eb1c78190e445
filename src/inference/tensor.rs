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

    /// Nearest-neighbour upsampling by 2.
    pub(super) fn upsampled(&self) -> Self {
        let mut values = Vec::with_capacity(4 * self.values.len());
        for y in 0..self.size[1] {
            let start = values.len();
            for pixel in self.row(y).chunks_exact(self.channels) {
                values.extend_from_slice(pixel);
                values.extend_from_slice(pixel);
            }
            values.extend_from_within(start..);
        }
        Self { size: self.size.map(|side| 2 * side), channels: self.channels, values }
    }
}
