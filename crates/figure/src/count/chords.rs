//! Finds parallelograms and trapezoids in a figure of dots. A chord is the segment between any two dots.
//!
//! Two parallel chords on different lines make a parallelogram if they are equally long, and a trapezoid otherwise. The
//! chords are grouped by direction, so only parallel pairs are tried.

use std::rc::Rc;

use rayon::prelude::*;

use super::budget::WorkBudget;
use super::ladders::Regularity;
use super::polygon::same_length;
use super::search::{Found, FoundShapes, Search};
use crate::figure::{Figure, parallel_families};
use crate::geometry::{Point, Segment};
use crate::stats::SortByNumber;

/// A parallelogram has two directions, and is reported only from the one that is nearer to this vector. No lattice is
/// symmetric about it, so the two are never equally near.
const TIE_BREAK_DIRECTION: Point = Point::new(1.0, 0.123_456_789);

/// Finds each shape from the direction of its parallel sides.
pub(super) struct Chords {
    /// For each direction that has two or more chords, its unit vector and its chords, sorted by offset.
    families: Vec<(Point, Vec<Segment>)>,
    tolerance: f64,
    /// The kind of parallelogram to find, or `None` to find trapezoids.
    parallelogram: Option<Regularity>,
}

/// A chord, classified within its family of parallel chords.
#[derive(Clone, Copy)]
struct Chord {
    ends: Segment,
    /// The index of the line that it lies on. Collinear chords share it.
    line: usize,
    /// The rank of its length. Equally long chords share it.
    length: usize,
}

impl Chords {
    pub fn new(figure: &Figure, parallelogram: Option<Regularity>) -> Self {
        let (dots, tolerance) = (figure.dots(), figure.tolerance());
        let chords = (1..dots.len()).flat_map(|b| dots[..b].iter().map(move |&a| Segment::new(a, dots[b])));
        let families = parallel_families(chords.collect(), tolerance).filter(|family| family.1.len() > 1);
        Self { families: families.collect(), tolerance, parallelogram }
    }

    /// The chords of one family, sorted by length and then by line.
    fn chords(&self, family: usize) -> Vec<Chord> {
        let (along, members) = &self.families[family];
        let offset = |ends: &Segment| along.cross(ends.from.towards(ends.to, 0.5));
        let lines = members.chunk_by(|a, b| same_length(offset(a), offset(b), self.tolerance)).zip(0..);
        let mut chords: Vec<_> = lines
            .flat_map(|(same, line)| same.iter().map(move |&ends| Chord { ends, line, length: 0 }))
            .collect();
        let length = |chord: &Chord| along.dot(chord.ends.to - chord.ends.from);
        chords.sort_by_number(length);
        for (equal, rank) in
            chords.chunk_by_mut(|a, b| same_length(length(a), length(b), self.tolerance)).zip(0..)
        {
            equal.iter_mut().for_each(|chord| chord.length = rank);
            equal.sort_by_cached_key(|chord| chord.line);
        }
        chords
    }

    /// Splits a family into groups of equally long chords. Any two chords that make a wanted parallelogram are in the
    /// same group.
    fn candidate_groups(&self, family: usize, wanted: Regularity) -> Vec<Vec<Chord>> {
        let (along, mut chords) = (self.families[family].0, self.chords(family));
        let start = |chord: &Chord| if wanted.right_angles { along.dot(chord.ends.from) } else { 0.0 };
        chords.sort_by(|a, b| a.length.cmp(&b.length).then(start(a).total_cmp(&start(b))));
        let candidate_groups =
            chords.chunk_by(|a, b| a.length == b.length && same_length(start(a), start(b), self.tolerance));
        candidate_groups.filter(|group| group.len() > 1).map(Vec::from).collect()
    }

    /// Whether two chords of one group make a wanted parallelogram that is reported from their direction.
    fn is_parallelogram(&self, a: &Chord, b: &Chord, wanted: Regularity) -> bool {
        let ([p, q], [s, r]) = ([a.ends.from, a.ends.to], [b.ends.from, b.ends.to]);
        // Each is the sum of two opposite sides.
        let (along, across) = ((q - p) + (r - s), (s - p) + (r - q));
        let has_equal_sides = || same_length(along.length() / 2.0, across.length() / 2.0, self.tolerance);
        // This compares squared cosines without dividing.
        let is_reported_here = || {
            along.dot(TIE_BREAK_DIRECTION).powi(2) * across.dot(across)
                > across.dot(TIE_BREAK_DIRECTION).powi(2) * along.dot(along)
        };
        a.line != b.line && (!wanted.equal_sides || has_equal_sides()) && is_reported_here()
    }
}

/// The quadrilateral between each pair of `chords` that passes `test`.
fn quadrilaterals<'a>(
    chords: Vec<Chord>,
    test: impl Fn(&Chord, &Chord) -> bool + Copy + 'a,
) -> impl Iterator<Item = Found> + 'a {
    let chords = Rc::new(chords);
    (1..chords.len()).flat_map(move |later| {
        let (chords, b) = (chords.clone(), chords[later]);
        let partners = (0..later).map(move |earlier| chords[earlier]).filter(move |a| test(a, &b));
        partners.map(move |a| Found::Quadrilateral([a.ends.from, a.ends.to, b.ends.to, b.ends.from]))
    })
}

/// Counts the pairs of `chords` that lie on different lines. The chords must be sorted by line.
fn pairs_on_different_lines(chords: &[Chord]) -> u64 {
    let pairs = |chords: &[Chord]| (chords.len() * chords.len().saturating_sub(1) / 2) as u64;
    pairs(chords) - chords.chunk_by(|a, b| a.line == b.line).map(pairs).sum::<u64>()
}

/// Counts the equally long pairs of `chords` on different lines. The chords must be sorted by length and then by line.
fn equal_pairs(chords: &[Chord]) -> u64 {
    chords.chunk_by(|a, b| a.length == b.length).map(pairs_on_different_lines).sum()
}

impl Search for Chords {
    fn start_count(&self) -> usize {
        self.families.len()
    }

    fn find(&self, family: usize) -> FoundShapes<'_> {
        let Some(wanted) = self.parallelogram else {
            let chords = self.chords(family);
            let are_collinear = chords.iter().all(|chord| chord.line == 0);
            let chords = if are_collinear { Vec::new() } else { chords };
            return Box::new(quadrilaterals(chords, |a, b| a.line != b.line && a.length != b.length));
        };
        let test = move |a: &Chord, b: &Chord| self.is_parallelogram(a, b, wanted);
        Box::new(
            self.candidate_groups(family, wanted)
                .into_iter()
                .flat_map(move |group| quadrilaterals(group, test)),
        )
    }

    fn count(&self, family: usize, budget: &WorkBudget) -> Option<u64> {
        let Some(wanted) = self.parallelogram else {
            let mut chords = self.chords(family);
            let equal = equal_pairs(&chords);
            chords.sort_by_cached_key(|chord| chord.line);
            return Some(pairs_on_different_lines(&chords) - equal);
        };
        let count = |group: &Vec<Chord>| {
            budget.spend((group.len() * group.len() / 6) as u64)?;
            let with_earlier =
                |(k, b)| group[..k].iter().filter(|a| self.is_parallelogram(a, b, wanted)).count();
            Some(group.iter().enumerate().map(with_earlier).sum::<usize>() as u64)
        };
        self.candidate_groups(family, wanted).iter().map(count).sum()
    }

    fn total(&self, budget: &WorkBudget) -> Option<u64> {
        let families = (0..self.start_count()).into_par_iter();
        match self.parallelogram {
            // Each parallelogram is counted once from each of its two directions.
            Some(Regularity { right_angles: false, equal_sides: false }) => {
                Some(families.map(|family| equal_pairs(&self.chords(family))).sum::<u64>() / 2)
            }
            _ => families.map(|family| self.count(family, budget)).sum(),
        }
    }
}
