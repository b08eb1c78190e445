//! Finds triangles and quadrilaterals in a figure of dots, where any two dots make a side.
//!
//! Each shape is found from its dot with the lowest index.

use num_integer::binomial;
use rayon::prelude::*;

use super::budget::WorkBudget;
use super::polygon::{are_parallel, is_convex};
use super::search::{Found, FoundShapes, Search};
use crate::figure::Figure;
use crate::geometry::Point;

/// Every pair of dots that come after the dot `first`, with the index of the pair's later dot.
fn later_pairs(dots: &[Point], first: usize) -> impl Iterator<Item = (Point, Point, usize)> {
    let end = dots.len();
    (first + 1..end).flat_map(move |b| (b + 1..end).map(move |c| (dots[b], dots[c], c)))
}

/// Finds every three dots that are not collinear.
pub(super) struct Triangles(pub Figure);

impl Triangles {
    fn corners(&self, first: usize) -> impl Iterator<Item = [Point; 3]> {
        let (a, tolerance) = (self.0.dots()[first], self.0.tolerance());
        later_pairs(self.0.dots(), first)
            .filter(move |&(b, c, _)| !are_parallel(b - a, c - a, tolerance))
            .map(move |(b, c, _)| [a, b, c])
    }
}

impl Search for Triangles {
    fn start_count(&self) -> usize {
        self.0.dots().len()
    }

    fn find(&self, first: usize) -> FoundShapes<'_> {
        Box::new(self.corners(first).map(Found::Triangle))
    }

    fn count(&self, first: usize, budget: &WorkBudget) -> Option<u64> {
        budget.spend(binomial((self.start_count() - first) as u64, 2) / 4)?;
        Some(self.corners(first).count() as u64)
    }
}

/// Finds every four dots that make a convex quadrilateral.
pub(super) struct Quadrilaterals(pub Figure);

impl Search for Quadrilaterals {
    fn start_count(&self) -> usize {
        self.0.dots().len()
    }

    fn find(&self, first: usize) -> FoundShapes<'_> {
        let (dots, tolerance) = (self.0.dots(), self.0.tolerance());
        let a = dots[first];
        let triangles =
            later_pairs(dots, first).filter(move |&(b, c, _)| !are_parallel(b - a, c - a, tolerance));
        Box::new(triangles.flat_map(move |(b, c, third)| {
            dots[third + 1..].iter().filter_map(move |&d| {
                let orders = [[a, b, c, d], [a, b, d, c], [a, c, b, d]];
                orders.into_iter().find(|&corners| is_convex(corners, tolerance)).map(Found::Quadrilateral)
            })
        }))
    }

    fn count(&self, first: usize, budget: &WorkBudget) -> Option<u64> {
        budget
            .spend(binomial((self.start_count() - first) as u64, 3))
            .map(|()| self.find(first).count() as u64)
    }

    /// Counts in cubic time. Each pair of dots gives votes to sets of four that it is in, so that
    /// a convex set gets two votes in all and any other set three.
    fn total(&self, budget: &WorkBudget) -> Option<u64> {
        let (dots, tolerance) = (self.0.dots(), self.0.tolerance());
        budget.spend(binomial(dots.len() as u64, 3))?;
        let votes = |a: Point, b: Point| {
            let (mut left, mut right, mut between) = (0, 0, 0);
            for &dot in dots {
                if are_parallel(b - a, dot - a, tolerance) {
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
            dots.par_iter().enumerate().map(|(i, &a)| dots[..i].iter().map(|&b| votes(a, b)).sum::<u64>());
        Some((3 * binomial(dots.len() as u64, 4)).saturating_sub(from_each.sum()))
    }
}
