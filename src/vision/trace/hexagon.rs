//! Fits a hexagon to an outline, to test whether four sides are enough for it.
//!
//! Two more corners hardly help with a box that is rounded or bowed. They fit a cut corner, a notch or a pointed end
//! far better.

use super::quadrilateral::Quadrilateral;
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::stats::SortByNumber;

const CORNER_COUNT: usize = 6;

/// The largest distance of any of `points` from a hexagon through six of them. It starts from the `quadrilateral` that fits
/// them, and splits its worst sides as Douglas and Peucker do.
pub fn max_error(mut points: Vec<Point>, quadrilateral: Quadrilateral) -> f64 {
    let centre = Bounds::around(points.iter().copied()).centre();
    points.sort_by_number(|&p| (p - centre).angle());
    let nearest = |corner: Point| {
        let distance = |index: &usize| points[*index].distance(corner);
        (0..points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let mut corners: Vec<_> = quadrilateral.corners().into_iter().filter_map(nearest).collect();
    corners.sort_unstable();
    while corners.len() < CORNER_COUNT {
        corners.push(worst_point(&points, &corners).0);
        corners.sort_unstable();
    }
    // A rounded or missing corner was a poor start, so each moves to where it is needed most.
    for k in 0..CORNER_COUNT {
        let neighbours = [CORNER_COUNT - 1, 1].map(|step| corners[(k + step) % CORNER_COUNT]);
        corners[k] = farthest_between(&points, neighbours).0;
    }
    worst_point(&points, &corners).1
}

/// The index of the point that is farthest from its side of the polygon with these `corners`, and that distance.
fn worst_point(points: &[Point], corners: &[usize]) -> (usize, f64) {
    let sides = (0..corners.len()).map(|k| [corners[k], corners[(k + 1) % corners.len()]]);
    sides.map(|ends| farthest_between(points, ends)).fold((0, 0.0), farther)
}

/// Of the ring of `points` between two indices, the index of the one that is farthest from their chord, and that distance.
fn farthest_between(points: &[Point], [from, to]: [usize; 2]) -> (usize, f64) {
    let chord = Segment::new(points[from], points[to]);
    let between = (from..).map(|index| index % points.len()).take_while(|&index| index != to);
    between.map(|index| (index, chord.distance(points[index]))).fold((from, 0.0), farther)
}

fn farther(a: (usize, f64), b: (usize, f64)) -> (usize, f64) {
    if b.1 > a.1 { b } else { a }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridcount_figure::geometry::polygon;

    fn error(corners: &[(f64, f64)]) -> f64 {
        let corners: Vec<_> = corners.iter().map(|&(x, y)| Point::new(x, y)).collect();
        let sides = polygon::sides(&corners).flat_map(|[from, to]| Segment::new(from, to).polyline());
        let points: Vec<_> = sides.collect();
        max_error(points.clone(), Quadrilateral::fit(&points).unwrap())
    }

    #[test]
    fn it_fits_two_cut_corners_but_not_three() {
        let two_cut = [(0.0, 30.0), (30.0, 0.0), (170.0, 0.0), (200.0, 30.0)];
        assert!(error(&[&two_cut[..], &[(200.0, 150.0), (0.0, 150.0)]].concat()) < 1.0);
        assert!(error(&[&two_cut[..], &[(200.0, 120.0), (170.0, 150.0), (0.0, 150.0)]].concat()) > 10.0);
    }
}
