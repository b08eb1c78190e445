//! A smooth transform that is fitted to pairs of points. It models how a bent page differs from a flat one.

use nalgebra::Matrix3;

use gridcount_figure::geometry::{Bounds, Point};

/// Roughly the largest number of pairs that are kept. A higher value makes every point slower to map; a lower one
/// follows the bends of a page less closely.
const MAX_PAIRS: usize = 150;
/// Largest distance from one line at which points count as collinear, as a share of the distance from the first to the
/// last. A higher value ignores real evidence from beside the line; a lower one fits the transform to noise.
const MAX_COLLINEAR_OFFSET: f64 = 0.02;

/// Maps each point by the affine map that best fits the pairs near it (moving least squares).
/// With no pairs it moves nothing.
#[derive(Clone, Debug)]
pub struct Warp {
    /// Each source point with the point that it should map to.
    pairs: Vec<(Point, Point)>,
    /// The longer side of the box around the source points, which scales the weights.
    size: f64,
}

impl Warp {
    /// Fits a warp to `pairs`, each of which is a source point and its target.
    pub fn through(mut pairs: Vec<(Point, Point)>) -> Self {
        // Collinear points leave the transform open across their line. One more pair makes it keep shapes there.
        if let [(a, to_a), .., (b, to_b)] = pairs[..]
            && pairs
                .iter()
                .all(|&(p, _)| (p - a).cross(b - a).abs() <= MAX_COLLINEAR_OFFSET * (b - a).dot(b - a))
        {
            pairs.push((a + (b - a).perpendicular(), to_a + (to_b - to_a).perpendicular()));
        }
        let size = Bounds::around(pairs.iter().map(|pair| pair.0)).longer_side().max(1e-9);
        let stride = pairs.len().div_ceil(MAX_PAIRS).max(1);
        // Choose by a hash of the index, because every nth corner of a grid could lie on one line.
        let kept = pairs.into_iter().enumerate().filter(|(k, _)| {
            (((*k as u32).wrapping_mul(2_654_435_761) >> 16) as usize).is_multiple_of(stride)
        });
        Self { pairs: kept.map(|(_, pair)| pair).collect(), size }
    }

    pub fn pairs(&self) -> &[(Point, Point)] {
        &self.pairs
    }

    pub fn apply(&self, p: Point) -> Point {
        // The normal equations: weighted sums of 1, x and y, times each of 1, x, y and the target's x and y.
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
