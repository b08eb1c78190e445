//! Shapes in a figure of dots alone, where any two dots make a side.
//!
//! Each shape is found from the first of its dots.

use super::ladders::Regularity;
use super::polygon::{is_convex, parallel, parallel_pairs, same_length};
use super::search::{Finds, Found, Search};
use super::sites::Sites;
use crate::figure::Figure;
use crate::geometry::Point;

/// Every two dots after the `first`, and the place of the later one.
fn later_pairs(dots: &[Point], first: usize) -> impl Iterator<Item = (Point, Point, usize)> {
    let end = dots.len();
    (first + 1..end).flat_map(move |b| (b + 1..end).map(move |c| (dots[b], dots[c], c)))
}

/// Any three dots that are not in line.
pub(super) struct Triangles(pub Figure);

impl Triangles {
    fn corners(&self, first: usize) -> impl Iterator<Item = [Point; 3]> {
        let (a, tolerance) = (self.0.dots()[first], self.0.tolerance());
        later_pairs(self.0.dots(), first)
            .filter(move |&(b, c, _)| !parallel(b - a, c - a, tolerance))
            .map(move |(b, c, _)| [a, b, c])
    }
}

impl Search for Triangles {
    fn starts(&self) -> usize {
        self.0.dots().len()
    }

    fn find(&self, first: usize) -> Finds<'_> {
        Box::new(self.corners(first).map(Found::Triangle))
    }

    fn count(&self, first: usize) -> u64 {
        self.corners(first).count() as u64
    }
}

/// A dot and its two neighbours fix the fourth corner.
pub(super) struct Parallelograms {
    figure: Figure,
    wanted: Regularity,
    sites: Sites,
}

impl Parallelograms {
    pub fn new(figure: &Figure, wanted: Regularity) -> Self {
        Self { figure: figure.clone(), wanted, sites: Sites::new(figure) }
    }
}

impl Search for Parallelograms {
    fn starts(&self) -> usize {
        self.figure.dots().len()
    }

    fn find(&self, first: usize) -> Finds<'_> {
        let (dots, tolerance) = (self.figure.dots(), self.figure.tolerance());
        let (a, Regularity { right_angles, equal_sides }) = (dots[first], self.wanted);
        let fits = move |u: Point, v: Point| {
            (!right_angles || parallel(u.turned(), v, tolerance))
                && (!equal_sides || same_length(u.length(), v.length(), tolerance))
                && !parallel(u, v, tolerance)
        };
        let neighbours = later_pairs(dots, first).filter(move |&(b, d, _)| fits(b - a, d - a));
        Box::new(neighbours.filter_map(move |(b, d, _)| {
            let c = self.sites.point_near(b + d - a, 2.0 * tolerance).filter(|&c| c > first)?;
            Some(Found::Quadrilateral([a, b, dots[c], d]))
        }))
    }
}

/// Any four dots that make a convex shape, other than a parallelogram.
pub(super) struct Irregulars(pub Figure);

impl Search for Irregulars {
    fn starts(&self) -> usize {
        self.0.dots().len()
    }

    fn find(&self, first: usize) -> Finds<'_> {
        let (dots, tolerance) = (self.0.dots(), self.0.tolerance());
        let a = dots[first];
        let outlines = later_pairs(dots, first).flat_map(move |(b, c, third)| {
            dots[third + 1..].iter().filter_map(move |&d| {
                let orders = [[a, b, c, d], [a, b, d, c], [a, c, b, d]];
                orders.into_iter().find(|&corners| is_convex(corners, tolerance))
            })
        });
        let irregular = outlines.filter(move |&corners| parallel_pairs(corners, tolerance) < 2);
        Box::new(irregular.map(Found::Quadrilateral))
    }
}
