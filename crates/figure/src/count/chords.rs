//! Shapes with parallel sides in a figure of dots. A chord joins any two dots.
//!
//! Two parallel chords that are not in line make a parallelogram if they are equal, and else a trapezoid. So the
//! chords are sorted by direction, and no set of dots is tried in vain.

use std::rc::Rc;

use rayon::prelude::*;

use super::effort::Effort;
use super::ladders::Regularity;
use super::polygon::same_length;
use super::search::{Finds, Found, Search};
use crate::figure::{Figure, parallel_families};
use crate::geometry::{Point, Segment};
use crate::stats::SortByNumber;

/// Of a parallelogram's two directions, it is found from the one that is nearer to this. No lattice is symmetric
/// about it, so there is no tie.
const PREFERRED: Point = Point::new(1.0, 0.123_456_789);

/// Finds each shape from the direction of its parallel sides.
pub(super) struct Chords {
    /// The families that have two or more chords.
    families: Vec<(Point, Vec<Segment>)>,
    tolerance: f64,
    /// None for trapezoids.
    parallelogram: Option<Regularity>,
}

#[derive(Clone, Copy)]
struct Chord {
    ends: Segment,
    /// Which of its family's lines it lies on, and which of its family's lengths it has.
    line: usize,
    length: usize,
}

impl Chords {
    pub fn new(figure: &Figure, parallelogram: Option<Regularity>) -> Self {
        let (dots, tolerance) = (figure.dots(), figure.tolerance());
        let chords = (1..dots.len()).flat_map(|b| dots[..b].iter().map(move |&a| Segment::new(a, dots[b])));
        let families = parallel_families(chords.collect(), tolerance).filter(|family| family.1.len() > 1);
        Self { families: families.collect(), tolerance, parallelogram }
    }

    /// A family's chords, by length and then by line.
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

    /// Groups of equal chords, among which are all the pairs that make a parallelogram.
    fn groups(&self, family: usize, wanted: Regularity) -> Vec<Vec<Chord>> {
        let (along, mut chords) = (self.families[family].0, self.chords(family));
        let start = |chord: &Chord| if wanted.right_angles { along.dot(chord.ends.from) } else { 0.0 };
        chords.sort_by(|a, b| a.length.cmp(&b.length).then(start(a).total_cmp(&start(b))));
        let groups =
            chords.chunk_by(|a, b| a.length == b.length && same_length(start(a), start(b), self.tolerance));
        groups.filter(|group| group.len() > 1).map(Vec::from).collect()
    }

    fn is_parallelogram(&self, a: &Chord, b: &Chord, wanted: Regularity) -> bool {
        let ([p, q], [s, r]) = ([a.ends.from, a.ends.to], [b.ends.from, b.ends.to]);
        let (own, other) = ((q - p) + (r - s), (s - p) + (r - q));
        a.line != b.line
            && (!wanted.equal_sides || same_length(own.length() / 2.0, other.length() / 2.0, self.tolerance))
            && own.dot(PREFERRED).powi(2) * other.dot(other) > other.dot(PREFERRED).powi(2) * own.dot(own)
    }
}

/// The shapes that those pairs of `chords` make which pass `test`.
fn shapes<'a>(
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

/// How many pairs of `chords` are on different lines. They are sorted by line.
fn pairs_apart(chords: &[Chord]) -> u64 {
    let pairs = |chords: &[Chord]| (chords.len() * chords.len().saturating_sub(1) / 2) as u64;
    pairs(chords) - chords.chunk_by(|a, b| a.line == b.line).map(pairs).sum::<u64>()
}

/// How many pairs of `chords` are equal and on different lines. They are sorted by length and then by line.
fn equal_pairs(chords: &[Chord]) -> u64 {
    chords.chunk_by(|a, b| a.length == b.length).map(pairs_apart).sum()
}

impl Search for Chords {
    fn starts(&self) -> usize {
        self.families.len()
    }

    fn find(&self, family: usize) -> Finds<'_> {
        let Some(wanted) = self.parallelogram else {
            let chords = self.chords(family);
            let is_barren = chords.iter().all(|chord| chord.line == 0);
            let chords = if is_barren { Vec::new() } else { chords };
            return Box::new(shapes(chords, |a, b| a.line != b.line && a.length != b.length));
        };
        let test = move |a: &Chord, b: &Chord| self.is_parallelogram(a, b, wanted);
        Box::new(self.groups(family, wanted).into_iter().flat_map(move |group| shapes(group, test)))
    }

    fn count(&self, family: usize, effort: &Effort) -> Option<u64> {
        let Some(wanted) = self.parallelogram else {
            let mut chords = self.chords(family);
            let equal = equal_pairs(&chords);
            chords.sort_by_cached_key(|chord| chord.line);
            return Some(pairs_apart(&chords) - equal);
        };
        let count = |group: &Vec<Chord>| {
            effort.spend((group.len() * group.len() / 6) as u64)?;
            let with_earlier =
                |(k, b)| group[..k].iter().filter(|a| self.is_parallelogram(a, b, wanted)).count();
            Some(group.iter().enumerate().map(with_earlier).sum::<usize>() as u64)
        };
        self.groups(family, wanted).iter().map(count).sum()
    }

    fn total(&self, effort: &Effort) -> Option<u64> {
        let families = (0..self.starts()).into_par_iter();
        match self.parallelogram {
            // Each is met from both its directions.
            Some(Regularity { right_angles: false, equal_sides: false }) => {
                Some(families.map(|family| equal_pairs(&self.chords(family))).sum::<u64>() / 2)
            }
            _ => families.map(|family| self.count(family, effort)).sum(),
        }
    }
}
