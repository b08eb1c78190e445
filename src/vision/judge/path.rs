//! The brightest way along a span on the network's map. A hand-drawn side may stray from the line that was fitted to it,
//! or run into a neighbour short of the corner, and is unbroken all the same.

use crate::vision::evidence::Map;
use gridcount_figure::geometry::Point;

/// The way may lie this many canvas pixels to either side. More lets it borrow a line that runs beside the span.
const MAX_DETOUR: usize = 4;
const LANES: usize = 2 * MAX_DETOUR + 1;
/// What a sideways step of one canvas pixel costs, in probability. With less, the way zigzags between crossing lines.
const STEP_COST: f64 = 0.3;

/// The values of `map` on the brightest way along a `course` of points about a canvas pixel apart. This is Viterbi's
/// algorithm.
pub fn brightest(map: &Map, course: &[Point]) -> Vec<f64> {
    let across = (course[course.len() - 1] - course[0]).unit().turned();
    let section = |&p: &Point| -> [f64; LANES] {
        std::array::from_fn(|lane| map.at(p + across * (lane as f64 - MAX_DETOUR as f64)))
    };
    let sections: Vec<_> = course.iter().map(section).collect();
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

fn best_of(lanes: std::ops::Range<usize>, score: impl Fn(usize) -> f64) -> usize {
    lanes.max_by(|&a, &b| score(a).total_cmp(&score(b))).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_way_follows_a_bend_and_does_not_close_a_gap() {
        let mut map = Map::blank([40, 20]);
        for x in (0..30).chain(33..40) {
            map.values[(10 + x.min(18) / 6) * 40 + x] = 1.0;
        }
        let course: Vec<_> = (1..38).map(|x| Point::new(x.into(), 10.0)).collect();
        let dark: Vec<_> = (1..).zip(brightest(&map, &course)).filter(|(_, value)| *value < 0.5).collect();
        assert_eq!(dark, [(30, 0.0), (31, 0.0), (32, 0.0)]);
    }
}
