//! Fits a quadrilateral to points that lie roughly on its sides.

use gridcount_figure::geometry::{Axis, Bounds, Hull, Point, Segment, polygon};

/// Fraction of each side, around its middle, that its line is fitted to. A higher value lets rounded corners tilt the
/// side; a lower one lets its wobble do so.
const FITTED_FRACTION: f64 = 0.84;

/// Four sides in order, each of which starts where the one before it ends.
#[derive(Clone, Copy)]
pub struct Quadrilateral {
    pub sides: [Segment; 4],
}

impl Quadrilateral {
    /// Starts from the smallest rectangle around `points`, and moves each side to the points nearest to it.
    pub fn fit(points: &[Point]) -> Option<Self> {
        (0..3).try_fold(Self::rectangle_around(points)?, |fitted, _| fitted.refitted(points))
    }

    fn new(corners: [Point; 4]) -> Self {
        Self { sides: std::array::from_fn(|k| Segment::new(corners[k], corners[(k + 1) % 4])) }
    }

    /// The rectangle of least area around `points`. One of its sides lies along their convex hull.
    fn rectangle_around(points: &[Point]) -> Option<Self> {
        let hull = Hull::around(points.iter().copied());
        let along_hull = polygon::sides(hull.corners()).map(|[from, to]| {
            let axis = Axis::of(&Segment::new(from, to));
            (axis, Bounds::around(hull.corners().iter().map(|&p| axis.local(p))))
        });
        let (axis, bounds) = along_hull.min_by(|a, b| a.1.area().total_cmp(&b.1.area()))?;
        Some(Self::new(bounds.corners().map(|corner| axis.global(corner))))
    }

    /// Fits each side again by least squares.
    fn refitted(self, points: &[Point]) -> Option<Self> {
        let mut nearest: [Vec<Point>; 4] = Default::default();
        for &p in points.iter().filter(|&&p| self.is_beside_middle(p, FITTED_FRACTION)) {
            nearest[self.nearest_side(p)].push(p);
        }
        let axes = nearest.map(|own| (own.len() > 1).then(|| Axis::through(&own)));
        let corner = |k: usize| axes[(k + 3) % 4]?.crossing(axes[k]?);
        Some(Self::new([corner(0)?, corner(1)?, corner(2)?, corner(3)?]))
    }

    pub fn corners(self) -> [Point; 4] {
        self.sides.map(|side| side.from)
    }

    /// The side of a square with the same area.
    pub fn size(self) -> f64 {
        polygon::signed_area(&self.corners()).abs().sqrt()
    }

    /// The cosine of the turn at its bluntest corner. It is 0 for a rectangle.
    pub fn max_turn_cosine(self) -> f64 {
        let directions = self.sides.map(|side| Axis::of(&side).along);
        (0..4).map(|k| directions[k].dot(directions[(k + 1) % 4])).fold(-1.0, f64::max)
    }

    /// The index of the side that is nearest to `p`.
    pub fn nearest_side(self, p: Point) -> usize {
        let distances = self.sides.map(|side| side.distance(p));
        (1..4).fold(0, |nearest, k| if distances[k] < distances[nearest] { k } else { nearest })
    }

    /// The distance from `p` to the nearest side.
    pub fn distance(self, p: Point) -> f64 {
        self.sides[self.nearest_side(p)].distance(p)
    }

    /// Whether `p` is beside the given `fraction` of its nearest side, around the middle.
    pub fn is_beside_middle(self, p: Point, fraction: f64) -> bool {
        let side = self.sides[self.nearest_side(p)];
        2.0 * side.nearest(p).distance(side.middle()) < fraction * side.length()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_is_found_though_no_point_is_near_it() {
        let corners =
            [(10.0, 20.0), (190.0, 5.0), (200.0, 130.0), (25.0, 120.0)].map(|(x, y)| Point::new(x, y));
        let points = Quadrilateral::new(corners).sides.into_iter().flat_map(|side| side.polyline());
        let points: Vec<_> = points.filter(|p| p.distance(corners[0]) > 25.0).collect();
        let fitted = Quadrilateral::fit(&points).unwrap().corners();
        assert!(corners.iter().all(|corner| fitted.iter().any(|p| p.distance(*corner) < 0.1)), "{fitted:?}");
    }

    #[test]
    fn points_on_one_line_have_none() {
        let points = Segment::new(Point::new(0.0, 0.0), Point::new(100.0, 0.0)).polyline();
        assert!(Quadrilateral::fit(&points).is_none());
    }
}
