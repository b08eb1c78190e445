//! From a tap to the dot that was meant.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};

use gridcount_figure::Figure;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::SortByNumber;

/// The dots around a tap from which the lattice is continued. More offer nodes of a finer lattice.
const NEIGHBOURS: usize = 6;
/// A tap goes to a node within this share of the spacing. A lower value needs a steady finger; a higher one cannot place
/// a dot off the lattice.
const REACH: f64 = 0.3;

/// The node near `at` that continues the dots' pattern, or else `at` itself. None if there is a dot already.
pub(super) fn snapped(figure: &Figure, at: Point) -> Option<Point> {
    let mut near = figure.dots().to_vec();
    near.sort_by_number(|dot| dot.distance(at));
    near.truncate(NEIGHBOURS);
    let steps: Vec<_> =
        near.iter().flat_map(|&a| near.iter().filter(move |&&b| b != a).map(move |&b| b - a)).collect();
    let Some(spacing) = steps.iter().map(|step| step.length()).reduce(f64::min) else {
        return (near.first() != Some(&at)).then_some(at);
    };
    let node = |turns: &[f64]| {
        let turned = turns.iter().map(|&turn| Point::heading(turn));
        let steps =
            turned.flat_map(|way| steps.iter().map(move |&step| step * way.x + step.turned() * way.y));
        let nodes = steps.flat_map(|step| near.iter().map(move |&dot| dot + step));
        nodes
            .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
            .filter(|node| node.distance(at) < REACH * spacing)
    };
    // A row of dots starts a square or a triangular lattice.
    let dot = node(&[0.0]).or_else(|| node(&[FRAC_PI_2, FRAC_PI_3, -FRAC_PI_3])).unwrap_or(at);
    (dot.distance(near[0]) > REACH * spacing).then_some(dot)
}
