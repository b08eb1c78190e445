//! Snaps a tap to the dot that was meant: the nearest node that continues the pattern of the dots around it.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};

use gridcount_figure::Figure;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::SortByNumber;

/// Number of nearest dots from which the lattice is continued. A higher value offers nodes of a finer lattice; a
/// lower one may see only one row.
const NEIGHBOUR_COUNT: usize = 6;
/// Largest distance from a tap to its node, as a fraction of the dots' spacing. A higher value cannot place a dot
/// off the lattice; a lower one needs a steady finger.
const MAX_SNAP_DISTANCE: f64 = 0.3;

/// The node near `at` that continues the dots' pattern, or else `at` itself. None if there is a dot already.
pub(super) fn snapped(figure: &Figure, at: Point) -> Option<Point> {
    let mut near = figure.dots().to_vec();
    near.sort_by_number(|dot| dot.distance(at));
    near.truncate(NEIGHBOUR_COUNT);
    let steps: Vec<_> =
        near.iter().flat_map(|&a| near.iter().filter(move |&&b| b != a).map(move |&b| b - a)).collect();
    let Some(spacing) = steps.iter().map(|step| step.length()).reduce(f64::min) else {
        return (near.first() != Some(&at)).then_some(at);
    };
    let node = |turns: &[f64]| {
        let turned = turns.iter().map(|&turn| Point::from_angle(turn));
        let steps = turned.flat_map(|direction| {
            steps.iter().map(move |&step| step * direction.x + step.perpendicular() * direction.y)
        });
        let nodes = steps.flat_map(|step| near.iter().map(move |&dot| dot + step));
        nodes
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
            .filter(|node| node.distance(at) < MAX_SNAP_DISTANCE * spacing)
    };
    // A row of dots starts a square or a triangular lattice.
    let dot = node(&[0.0]).or_else(|| node(&[FRAC_PI_2, FRAC_PI_3, -FRAC_PI_3])).unwrap_or(at);
    (dot.distance(near[0]) > MAX_SNAP_DISTANCE * spacing).then_some(dot)
}
