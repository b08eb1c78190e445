//! A corner: a point where two or more lines meet.
//!
//! This file has the type, the least-squares fit of a corner to its lines, and the tolerances that the rest of
//! `graph` shares.

use nalgebra::{Matrix2, Vector2};

use crate::vision::heatmaps::LINE_WIDTH_PX;
use crate::vision::trace::Line;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::SortByNumber;

/// Distance within which a line touches a point or another line, in canvas pixels. Many later tolerances are
/// multiples of it. A higher value closes real gaps; a lower one leaves lines short of corners that they reach.
pub const TOUCH_PX: f64 = 2.0 * LINE_WIDTH_PX;
/// Total ridge weight from which a line counts in full towards the corner spacing and a corner's position. A higher
/// value discounts short, clear sides; a lower one lets stray lines shift both.
pub const FULL_LINE_WEIGHT: f64 = 30.0;
/// Sine of the largest angle at which two lines are parallel, and so share no corner if they lie apart. A higher
/// value splits the apex of a narrow fan; a lower one merges the corners of double lines.
pub const MAX_PARALLEL_SINE: f64 = 0.06;
/// Position error of the best-traced line, in canvas pixels. A higher value trusts wobbly lines as much as ruled
/// ones; a lower one lets one ruled line place a corner alone.
const MIN_POSITION_ERROR_PX: f64 = LINE_WIDTH_PX / 4.0;
/// Position error that a line gains for each canvas pixel that it is extrapolated. A higher value lets extended
/// lines join corners that they miss; a lower one lets them pull corners out of place.
const EXTRAPOLATION_ERROR: f64 = 0.04;

/// A point where lines meet, in canvas pixels.
#[derive(Clone, Debug)]
pub struct Corner {
    pub at: Point,
    /// The indices of its lines, sorted.
    pub lines: Vec<usize>,
    /// The crossings of pairs of lines that were merged into it.
    pub crossings: Vec<Point>,
}

impl Corner {
    /// The corner where two `lines` cross.
    pub fn new(at: Point, lines: [usize; 2]) -> Self {
        Self { at, lines: lines.into(), crossings: vec![at] }
    }

    /// Merges two corners into one at the weighted least-squares intersection of all their lines. Returns `None` if
    /// that would bring together two lines that run side by side.
    pub fn merged_with(&self, other: &Self, lines: &[Line]) -> Option<Self> {
        let mut through = [&self.lines[..], &other.lines].concat();
        through.sort_unstable();
        through.dedup();
        let middle = self.at.towards(other.at, 0.5);
        let mut pairs = through.iter().flat_map(|&a| through.iter().map(move |&b| (&lines[a], &lines[b])));
        // Two lines meet only once, so corners that share two are one whatever else passes through them.
        let share_two_lines = self.lines.len() + other.lines.len() >= through.len() + 2;
        if !share_two_lines && pairs.any(|(a, b)| are_side_by_side(a, b, middle)) {
            return None;
        }
        let mut normal = Matrix2::zeros();
        let mut target = Vector2::zeros();
        for line in through.iter().map(|&l| &lines[l]) {
            let tangent = line.tangent(line.position(middle));
            // A slight line, such as the stem of a letter, must not pull the corner off the clear ones.
            let trust = (line.weight / FULL_LINE_WEIGHT).min(1.0) / position_error(line, middle);
            let across = Vector2::new(-tangent.along.y, tangent.along.x) * trust;
            normal += across * across.transpose();
            target += across * across.dot(&Vector2::new(tangent.origin.x, tangent.origin.y));
        }
        let at = normal.try_inverse()? * target;
        let crossings = [&self.crossings[..], &other.crossings].concat();
        Some(Self { at: Point::new(at.x, at.y), lines: through, crossings })
    }

    /// The largest distance from the corner to one of its lines.
    pub fn miss(&self, lines: &[Line]) -> f64 {
        self.lines.iter().map(|&l| lines[l].distance(self.at)).fold(0.0, f64::max)
    }
}

/// Whether two lines run parallel from `p` with a space between them. Lines that follow one another with a sideways
/// step do not.
fn are_side_by_side(a: &Line, b: &Line, p: Point) -> bool {
    let [first, second] = [a, b].map(|line| line.tangent(line.position(p)));
    let overlap = |step: f64| [a, b].iter().all(|line| line.shortfall(p + first.along * step).0 < 0.0);
    let are_parallel = first.along.cross(second.along).abs() < MAX_PARALLEL_SINE;
    let are_apart = first.local(second.origin).y.abs() > 1.5 * LINE_WIDTH_PX;
    are_parallel && are_apart && (overlap(2.0 * TOUCH_PX) || overlap(-2.0 * TOUCH_PX))
}

/// How far from its true place `line` may be at `p`, in canvas pixels.
pub fn position_error(line: &Line, p: Point) -> f64 {
    MIN_POSITION_ERROR_PX
        + line.wobble.min(LINE_WIDTH_PX)
        + EXTRAPOLATION_ERROR * line.distance_beyond_ridge(p)
}

/// For each line, its corners in order along it. Each is a *stop*: a position on the line and a corner's index.
pub fn corners_by_line(lines: &[Line], corners: &[Corner]) -> Vec<Vec<(f64, usize)>> {
    let mut along = vec![Vec::new(); lines.len()];
    for (index, corner) in corners.iter().enumerate() {
        corner.lines.iter().for_each(|&l| along[l].push((lines[l].position(corner.at), index)));
    }
    along.iter_mut().for_each(|stops| stops.sort_by_number(|stop| stop.0));
    along
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::test_scenes::segments;

    #[test]
    fn lines_that_run_side_by_side_keep_corners_apart_unless_those_share_two_others() {
        let (cross, double) =
            ([[0.0, 50.0, 100.0, 50.0], [0.0, 0.0, 100.0, 100.0]], [48.0, 52.0].map(|x| [x, 0.0, x, 100.0]));
        let lines: Vec<_> = segments(&[cross, double].concat())
            .iter()
            .map(|line| Line::straight(&mut Vec::new(), [line.from, line.to], 1.0))
            .collect();
        let corner = |through: &[usize]| Corner {
            lines: through.into(),
            ..Corner::new(Point::new(50.0, 50.0), [0, 1])
        };
        assert!(corner(&[0, 2]).merged_with(&corner(&[0, 3]), &lines).is_none());
        assert!(corner(&[0, 1, 2]).merged_with(&corner(&[0, 1, 3]), &lines).is_some());
    }
}
