//! Finds the path of highest probability along a span on the line heatmap.
//!
//! A hand-drawn side may stray from the line that was fitted to it, or run into a neighbour short of the corner,
//! and is unbroken all the same. The values along this path show that.

use crate::vision::heatmaps::Heatmap;
use gridcount_figure::geometry::Point;

/// Largest distance of the path from the span, in canvas pixels. A higher value borrows a line that runs beside the
/// span; a lower one loses a side that strays.
const MAX_DETOUR_PX: usize = 4;
/// Number of sideways positions that the path may take.
const LANES: usize = 2 * MAX_DETOUR_PX + 1;
/// Cost of a sideways step of one canvas pixel, in probability. A higher value cannot follow a bend; a lower one
/// zigzags between crossing lines.
const STEP_COST: f64 = 0.3;

/// The values of `map` on the best path along a `polyline` of points about a canvas pixel apart, by Viterbi's
/// algorithm.
pub fn brightest(map: &Heatmap, polyline: &[Point]) -> Vec<f64> {
    let across = (polyline[polyline.len() - 1] - polyline[0]).unit().perpendicular();
    let section = |&p: &Point| -> [f64; LANES] {
        std::array::from_fn(|lane| map.at(p + across * (lane as f64 - MAX_DETOUR_PX as f64)))
    };
    let sections: Vec<_> = polyline.iter().map(section).collect();
    let (mut totals, mut steps) = ([0.0; LANES], Vec::with_capacity(sections.len()));
    for section in &sections {
        let from = |lane: usize, before: usize| totals[before] - STEP_COST * lane.abs_diff(before) as f64;
        let before: [usize; LANES] = std::array::from_fn(|lane| {
            best_of(lane.saturating_sub(1)..LANES.min(lane + 2), |before| from(lane, before))
        });
        totals = std::array::from_fn(|lane| from(lane, before[lane]) + section[lane]);
        steps.push(before);
    }
    let mut lane = best_of(0..LANES, |lane| totals[lane]);
    let mut values = vec![0.0; sections.len()];
    for k in (0..sections.len()).rev() {
        (values[k], lane) = (sections[k][lane], steps[k][lane]);
    }
    values
}

/// The lane with the highest `score`.
fn best_of(lanes: std::ops::Range<usize>, score: impl Fn(usize) -> f64) -> usize {
    lanes.max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_follows_a_bend_and_does_not_close_a_gap() {
        let mut map = Heatmap::zeros([40, 20]);
        for x in (0..30).chain(33..40) {
            map.values[(10 + x.min(18) / 6) * 40 + x] = 1.0;
        }
        let polyline: Vec<_> = (1..38).map(|x| Point::new(x.into(), 10.0)).collect();
        let dark: Vec<_> = (1..).zip(brightest(&map, &polyline)).filter(|(_, value)| *value < 0.5).collect();
        assert_eq!(dark, [(30, 0.0), (31, 0.0), (32, 0.0)]);
    }
}
