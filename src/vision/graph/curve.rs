//! A nearly straight course through scattered points, which also runs on beyond them.

use crate::geometry::{Axis, Point};

/// Canvas pixels between the stations at which the course is kept. Fewer cost time; more cut across a
/// bend.
const SPACING: f64 = 16.0;
/// The reach of the local fit, in canvas pixels. Shorter follows ragged ink and runs on badly;
/// longer cuts across the bend of a page.
const REACH: f64 = 55.0;
/// Points that stray less than this from a straight line (root mean square, in canvas pixels) are
/// one. Less lets noise bend a ruled line; more straightens a bent one.
const STRAIGHT: f64 = 0.3;

/// A course as an offset from an axis. A position on it is a distance along that axis.
#[derive(Clone, Debug)]
pub struct Curve {
    axis: Axis,
    start: f64,
    /// At least two, [`SPACING`] apart from `start` on.
    offsets: Vec<f64>,
}

impl Curve {
    pub fn through(points: &[Point]) -> Self {
        let axis = Axis::through(points);
        let local: Vec<_> = points.iter().map(|&p| axis.local(p)).collect();
        if local.iter().map(|p| p.y * p.y).sum::<f64>() < STRAIGHT.powi(2) * local.len() as f64 {
            return Self { axis, start: 0.0, offsets: vec![0.0; 2] };
        }
        let (start, end) =
            local.iter().fold((0.0_f64, 0.0_f64), |(low, high), p| (low.min(p.x), high.max(p.x)));
        let stations = ((end - start) / SPACING) as usize + 2;
        Self {
            axis,
            start,
            offsets: (0..stations).map(|k| local_fit(&local, start + k as f64 * SPACING)).collect(),
        }
    }

    /// The offset from the axis at `position`, and its slope.
    fn offset(&self, position: f64) -> (f64, f64) {
        let station = (position - self.start) / SPACING;
        let k = (station as usize).min(self.offsets.len() - 2);
        let rise = self.offsets[k + 1] - self.offsets[k];
        (self.offsets[k] + rise * (station - k as f64), rise / SPACING)
    }

    pub fn at(&self, position: f64) -> Point {
        self.axis.global(Point::new(position, self.offset(position).0))
    }

    pub fn direction(&self) -> Point {
        self.axis.along
    }

    pub fn tangent(&self, position: f64) -> Axis {
        let along = (self.axis.along + self.axis.along.turned() * self.offset(position).1).unit();
        Axis { origin: self.at(position), along }
    }

    /// The position beside `p`.
    pub fn position(&self, p: Point) -> f64 {
        self.axis.local(p).x
    }

    /// How far `p` lies to one side.
    pub fn beside(&self, p: Point) -> f64 {
        let p = self.axis.local(p);
        p.y - self.offset(p.x).0
    }

    pub fn crossing(&self, other: &Self) -> Option<Point> {
        (0..3).try_fold(self.axis.crossing(other.axis)?, |p, _| {
            self.tangent(self.position(p)).crossing(other.tangent(other.position(p)))
        })
    }
}

/// The height at `x` of the straight line that fits the points near `x`.
fn local_fit(points: &[Point], x: f64) -> f64 {
    let [mut total, mut sum_x, mut sum_xx, mut sum_y, mut sum_xy] = [0.0; 5];
    for p in points {
        let d = (p.x - x) / REACH;
        // Heavy tails, so that far points carry the course across a gap.
        let weight = (1.0 + d * d).powi(-3);
        total += weight;
        sum_x += weight * d;
        sum_xx += weight * d * d;
        sum_y += weight * p.y;
        sum_xy += weight * d * p.y;
    }
    // A little weight on no slope keeps a lone cluster of points from steering.
    let sum_xx = sum_xx + 0.01 * total;
    (sum_xx * sum_y - sum_x * sum_xy) / (total * sum_xx - sum_x * sum_x)
}
