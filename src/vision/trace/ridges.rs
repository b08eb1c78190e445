//! Ridge detection: finds the centre of each line in a heatmap, to a fraction of a pixel, with its direction.
//!
//! The Hessian of the smoothed heatmap gives the direction across the line, and one Newton step in that direction
//! gives the centre. Captions, shadows and grain have no ridges, because the network leaves them out of the
//! heatmap.

use crate::vision::heatmaps::Heatmap;
use crate::vision::pixel_index::PixelIndex;
use gridcount_figure::geometry::{Axis, Point};

/// Smallest probability at which a line is followed, to be classified later. A higher value never considers a faint
/// side; a lower one follows the network's every guess.
pub const MIN_RIDGE_PROBABILITY: f64 = 0.12;
/// Distance to the side of a ridge at which an isolated line's response has died away, in canvas pixels. A higher
/// value samples neighbouring lines; a lower one samples the line itself, and takes it for crowded.
const FLANK_DISTANCE_PX: f64 = 2.6;

/// Cap on how much a response beside the ridge adds to its crowding, from 0 to 1. A higher value loses lines that a
/// coarser pass has blurred; a lower one trusts points where lines run together.
const MAX_FLANK_CROWDING: f64 = 0.45;

/// A point on the centre of a line in a heatmap.
#[derive(Clone, Copy, Debug)]
pub struct RidgePoint {
    pub at: Point,
    /// The unit direction of the line.
    pub along: Point,
    /// From 0 to 1: how far `at` can be trusted. It is low where lines cross or run together.
    pub weight: f64,
}

impl RidgePoint {
    pub fn axis(&self) -> Axis {
        Axis { origin: self.at, along: self.along }
    }
}

/// Ridge points that can be looked up by pixel.
pub type RidgePoints = PixelIndex<RidgePoint>;

/// Finds the ridge points of `map`, at most one on each pixel.
pub fn find(map: &Heatmap) -> RidgePoints {
    let mut ridge_points = RidgePoints::new(map.size);
    if map.indices_above(MIN_RIDGE_PROBABILITY as f32).next().is_none() {
        return ridge_points;
    }
    let smooth = map.smoothed();
    let [width, height] = map.size;
    let inner = 2 * width..(height - 2) * width;
    let is_inside = |i: &usize| inner.contains(i) && (1..width - 1).contains(&(i % width));
    for i in smooth.indices_above(MIN_RIDGE_PROBABILITY as f32).filter(is_inside) {
        let value =
            |dx: isize, dy: isize| f64::from(smooth.values[i.wrapping_add_signed(dy * width as isize + dx)]);
        let gradient = Point::new(value(1, 0) - value(-1, 0), value(0, 1) - value(0, -1)) / 2.0;
        let xx = value(1, 0) + value(-1, 0) - 2.0 * value(0, 0);
        let yy = value(0, 1) + value(0, -1) - 2.0 * value(0, 0);
        let xy = (value(1, 1) + value(-1, -1) - value(1, -1) - value(-1, 1)) / 4.0;
        // The Hessian's eigenvalues, negated: the heatmap falls away fastest across the line, and hardly at all
        // along it.
        let anisotropy = Point::new((xx - yy) / 2.0, xy);
        let curvature_across = anisotropy.length() - (xx + yy) / 2.0;
        let curvature_along = -anisotropy.length() - (xx + yy) / 2.0;
        if curvature_across <= 0.0 || anisotropy.length() == 0.0 {
            continue;
        }
        // The eigenvector along the line has half the angle of `anisotropy`. This finds it without trigonometry.
        let along = if anisotropy.x > 0.0 {
            Point::new(anisotropy.length() + anisotropy.x, anisotropy.y)
        } else {
            Point::new(anisotropy.y, anisotropy.length() - anisotropy.x)
        }
        .unit();
        let shift = along.perpendicular() * (gradient.dot(along.perpendicular()) / curvature_across);
        // Keep the point only if the ridge's centre lies on about this pixel.
        if shift.x.abs().max(shift.y.abs()) < 0.6 {
            let pixel = Point::new((i % width) as f64, (i / width) as f64);
            let at = pixel + shift;
            let flank = map
                .at(at + along.perpendicular() * FLANK_DISTANCE_PX)
                .max(map.at(at - along.perpendicular() * FLANK_DISTANCE_PX));
            let crowding = ((flank / value(0, 0)).min(MAX_FLANK_CROWDING)
                + (curvature_along / curvature_across).abs())
            .min(0.9);
            ridge_points
                .insert(pixel, RidgePoint { at, along, weight: value(0, 0) * (1.0 - crowding).powi(3) });
        }
    }
    ridge_points
}
