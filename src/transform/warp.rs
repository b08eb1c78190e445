//! A smooth map of the plane through given pairs of points: how a bent page differs from a flat one.

use nalgebra::Matrix3;

use gridcount_figure::geometry::{Bounds, Point};

/// The most pairs kept.
const MOST_PAIRS: usize = 150;
/// Points within this share of their extent from one line are a row.
const IN_A_ROW: f64 = 0.02;

/// Maps each point by the affine map that best fits the pairs near it (moving least squares).
/// With no pairs it moves nothing.
#[derive(Clone, Debug)]
pub struct Warp {
    pairs: Vec<(Point, Point)>,
    size: f64,
}

impl Warp {
    pub fn through(mut pairs: Vec<(Point, Point)>) -> Self {
        // Points in a row say nothing of what lies beside it, which is then taken to keep its shape.
        if let [(a, to_a), .., (b, to_b)] = pairs[..]
            && pairs.iter().all(|&(p, _)| (p - a).cross(b - a).abs() <= IN_A_ROW * (b - a).dot(b - a))
        {
            pairs.push((a + (b - a).turned(), to_a + (to_b - to_a).turned()));
        }
        let size = Bounds::around(pairs.iter().map(|pair| pair.0)).longer_side().max(1e-9);
        let stride = pairs.len().div_ceil(MOST_PAIRS).max(1);
        // Scattered, since every nth corner of a grid could lie on one line.
        let kept = pairs.into_iter().enumerate().filter(|(k, _)| {
            (((*k as u32).wrapping_mul(2_654_435_761) >> 16) as usize).is_multiple_of(stride)
        });
        Self { pairs: kept.map(|(_, pair)| pair).collect(), size }
    }

    pub fn pairs(&self) -> &[(Point, Point)] {
        &self.pairs
    }

    pub fn apply(&self, p: Point) -> Point {
        // The weighted sums of 1, x and y times each of 1, x, y and the target.
        let (mut sums, per_size) = ([[0.0; 5]; 3], self.size.recip());
        for &(from, to) in &self.pairs {
            let d = (from - p) * per_size;
            let weight = (d.dot(d) + 1e-3).powi(2).recip();
            for (sums, factor) in sums.iter_mut().zip([weight, weight * d.x, weight * d.y]) {
                sums.iter_mut()
                    .zip([1.0, d.x, d.y, to.x, to.y])
                    .for_each(|(sum, term)| *sum += factor * term);
            }
        }
        let Some(inverse) = Matrix3::from_fn(|row, column| sums[row][column]).try_inverse() else { return p };
        (0..3).fold(Point::default(), |at, k| at + Point::new(sums[k][3], sums[k][4]) * inverse[(0, k)])
    }
}
