//! A number for each pixel of a canvas.

use crate::geometry::Point;

/// Pixel centres have whole coordinates.
#[derive(Clone)]
pub struct Map {
    pub values: Vec<f32>,
    pub size: [usize; 2],
}

impl Map {
    pub fn blank(size: [usize; 2]) -> Self {
        Self { values: vec![0.0; size[0] * size[1]], size }
    }

    /// The value at `p`, interpolated; 0 beyond the map.
    #[inline]
    pub fn at(&self, p: Point) -> f64 {
        let [width, height] = self.size;
        // Casts to and from 32 bits are single instructions.
        let (column, row) = (p.x as u32, p.y as u32);
        let (x, y) = (column as usize, row as usize);
        if !(p.x >= 0.0 && p.y >= 0.0 && x < width - 1 && y < height - 1) {
            return 0.0;
        }
        let (right, down) = ((p.x - f64::from(column)) as f32, (p.y - f64::from(row)) as f32);
        let across = |i: usize| self.values[i] + (self.values[i + 1] - self.values[i]) * right;
        let (above, below) = (across(y * width + x), across((y + 1) * width + x));
        f64::from(above + (below - above) * down)
    }

    /// Adds `weight` times another map. Each of these `columns` and `rows` comes with its place on that one.
    pub fn add(&mut self, other: &Self, columns: &[(usize, f64)], rows: &[(usize, f64)], weight: f32) {
        let [width, height] = other.size;
        let split = |at: f64, len: usize| ((at as usize).min(len - 2), at.max(0.0).fract() as f32);
        let columns = Vec::from_iter(columns.iter().map(|&(x, at)| (x, split(at, width))));
        let mut between = vec![0.0; width];
        for &(y, at) in rows {
            let (above, down) = split(at, height);
            let pairs = other.values[above * width..].iter().zip(&other.values[(above + 1) * width..]);
            between.iter_mut().zip(pairs).for_each(|(value, (a, b))| *value = weight * (a + (b - a) * down));
            let row = &mut self.values[y * self.size[0]..];
            for &(x, (left, right)) in &columns {
                row[x] += between[left] + (between[left + 1] - between[left]) * right;
            }
        }
    }

    /// The pixels above `least` that no neighbour exceeds.
    pub fn peaks(&self, least: f32) -> impl Iterator<Item = Point> {
        let (width, values) = (self.size[0], &self.values);
        let around =
            move |i: usize| [i - width, i, i + width].into_iter().flat_map(|i| &values[i - 1..=i + 1]);
        (width + 1..values.len() - width - 1)
            .filter(move |&i| values[i] > least && around(i).all(|&other| other <= values[i]))
            .map(move |i| Point::new((i % width) as f64, (i / width) as f64))
    }

    /// Smoothed by 1 2 1 both ways.
    pub fn smoothed(&self) -> Self {
        let pass = |values: &[f32], step: usize| {
            let mut smooth = vec![0.0; values.len()];
            let neighbours = values.iter().zip(&values[step..]).zip(&values[2 * step..]);
            for (smooth, ((before, here), after)) in smooth[step..].iter_mut().zip(neighbours) {
                *smooth = 0.25 * (before + after) + 0.5 * here;
            }
            smooth
        };
        Self { values: pass(&pass(&self.values, 1), self.size[0]), size: self.size }
    }

    /// The mean of the pixels within `radius` rows and columns of each, however few there are at the edge.
    pub fn local_mean(&self, radius: usize) -> Self {
        let [width, height] = self.size;
        let window = |at: usize, len: usize| (at.saturating_sub(radius), (at + radius + 1).min(len));
        let mut mean = Self::blank(self.size);
        let (mut columns, mut sums, mut summed) = (vec![0.0; width], vec![0.0; width + 1], (0, 0));
        for (y, row) in mean.values.chunks_exact_mut(width).enumerate() {
            let (top, bottom) = window(y, height);
            for (rows, sign) in [(summed.1..bottom, 1.0), (summed.0..top, -1.0)] {
                for row in self.values[rows.start * width..rows.end * width].chunks_exact(width) {
                    columns.iter_mut().zip(row).for_each(|(sum, &value)| *sum += sign * f64::from(value));
                }
            }
            summed = (top, bottom);
            (0..width).for_each(|x| sums[x + 1] = sums[x] + columns[x]);
            for (x, mean) in row.iter_mut().enumerate() {
                let (left, right) = window(x, width);
                *mean = (sums[right] - sums[left]) as f32 / ((right - left) * (bottom - top)) as f32;
            }
        }
        mean
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_local_mean_takes_only_the_pixels_that_there_are() {
        let map = Map { values: (0..12).map(|k| k as f32).collect(), size: [4, 3] };
        assert_eq!(map.local_mean(1).values, [2.5, 3.0, 4.0, 4.5, 4.5, 5.0, 6.0, 6.5, 6.5, 7.0, 8.0, 8.5]);
    }
}
