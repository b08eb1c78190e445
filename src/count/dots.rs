//! Shapes in a figure of dots alone, where any two dots make a side.
//!
//! Each shape is found from the first of its dots.

use num_integer::binomial;
use rayon::prelude::*;

use super::ladders::Regularity;
use super::polygon::{is_convex, parallel, same_length};
use super::search::{Finds, Found, Search, pairs};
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

/// A dot and its neighbour fix one of the parallel sides; any two dots level with it make the other.
pub(super) struct Trapezoids(pub Figure);

impl Search for Trapezoids {
    fn starts(&self) -> usize {
        self.0.dots().len()
    }

    fn find(&self, first: usize) -> Finds<'_> {
        let (a, later, tolerance) = (self.0.dots()[first], &self.0.dots()[first + 1..], self.0.tolerance());
        Box::new(later.iter().flat_map(move |&b| {
            let side = b - a;
            let mut others: Vec<_> =
                later.iter().copied().filter(|&dot| !parallel(side, dot - a, tolerance)).collect();
            others.sort_unstable_by(|&p, &q| side.cross(p).total_cmp(&side.cross(q)));
            let rows = others.chunk_by(|&p, &q| parallel(side, q - p, tolerance)).filter(|row| row.len() > 1);
            let opposites = rows.map(<[Point]>::to_vec).collect::<Vec<_>>().into_iter().flat_map(pairs);
            opposites.filter(move |&(c, d)| !same_length(c.distance(d), side.length(), tolerance)).map(
                move |(c, d)| {
                    Found::Quadrilateral(if side.dot(d - c) < 0.0 { [a, b, c, d] } else { [a, b, d, c] })
                },
            )
        }))
    }
}

/// Any four dots that make a convex shape.
pub(super) struct Quadrilaterals(pub Figure);

impl Search for Quadrilaterals {
    fn starts(&self) -> usize {
        self.0.dots().len()
    }

    fn find(&self, first: usize) -> Finds<'_> {
        let (dots, tolerance) = (self.0.dots(), self.0.tolerance());
        let a = dots[first];
        Box::new(later_pairs(dots, first).flat_map(move |(b, c, third)| {
            dots[third + 1..].iter().filter_map(move |&d| {
                let orders = [[a, b, c, d], [a, b, d, c], [a, c, b, d]];
                orders.into_iter().find(|&corners| is_convex(corners, tolerance)).map(Found::Quadrilateral)
            })
        }))
    }

    /// Counts in cubic time. Each pair of dots gives marks to sets of four that it is in, so that
    /// a convex set gets two marks in all and any other set three.
    fn total(&self) -> u64 {
        let (dots, tolerance) = (self.0.dots(), self.0.tolerance());
        let marks = |a: Point, b: Point| {
            let (mut left, mut right, mut between) = (0, 0, 0);
            for &dot in dots {
                if parallel(b - a, dot - a, tolerance) {
                    between += u64::from((dot - a).dot(dot - b) < 0.0);
                } else if (b - a).cross(dot - a) < 0.0 {
                    left += 1;
                } else {
                    right += 1;
                }
            }
            // Sets that the pair splits, sets with three in line, and sets with all four in line.
            left * right + 2 * between * (left + right) + 3 * binomial(between, 2)
        };
        let from_each =
            dots.par_iter().enumerate().map(|(i, &a)| dots[..i].iter().map(|&b| marks(a, b)).sum::<u64>());
        (3 * binomial(dots.len() as u64, 4)).saturating_sub(from_each.sum())
    }
}
