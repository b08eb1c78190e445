//! Parallelograms, seen as ladders: two parallel runs are the rails, and any two parallel rungs close a shape.

use std::ops::Range;

use super::effort::Effort;
use super::polygon::same_length;
use super::rails::{Rung, shared};
use super::search::{Finds, Found, Search, pairs};
use crate::figure::{Crossing, Figure};
use crate::geometry::Point;

/// What a parallelogram must also be.
#[derive(Clone, Copy)]
pub(super) struct Regularity {
    pub right_angles: bool,
    pub equal_sides: bool,
}

/// Finds each parallelogram from the first of its four runs.
pub(super) struct Parallelograms(pub Figure, pub Regularity);

/// A rail's crossings with the runs of one direction, a parallel rail, and how many of those runs cross that too.
struct Ladder<'a> {
    feet: &'a [Crossing],
    partner: usize,
    steps: u64,
}

impl Parallelograms {
    /// The ladders on `rail` that have two or more steps.
    fn ladders(&self, rail: usize) -> impl Iterator<Item = Ladder<'_>> {
        let Self(figure, wanted) = self;
        let own = figure.direction_of(rail);
        let later = figure.crossings_with(rail, own.runs.end..figure.runs().len());
        let direction = |crossing: &Crossing| figure.direction_of(crossing.run as usize);
        later
            .chunk_by(move |a, b| direction(a).runs.contains(&(b.run as usize)))
            .filter(move |feet| {
                feet.len() > 1 && (!wanted.right_angles || own.is_perpendicular_to(direction(&feet[0])))
            })
            .flat_map(move |feet| {
                let partners = crossed(figure, feet, rail + 1..own.runs.end).filter(|&(_, steps)| steps > 1);
                partners.map(move |(partner, steps)| Ladder { feet, partner, steps })
            })
    }

    fn rungs(&self, ladder: &Ladder) -> Vec<Rung> {
        shared(ladder.feet, self.0.crossings(ladder.partner)).collect()
    }
}

impl Search for Parallelograms {
    fn starts(&self) -> usize {
        self.0.runs().len()
    }

    fn find(&self, rail: usize) -> Finds<'_> {
        let Self(figure, wanted) = self;
        let ladders = self.ladders(rail).map(|ladder| self.rungs(&ladder));
        let found = |(a, b)| Found::Quadrilateral(corners(figure, a, b));
        if wanted.equal_sides {
            Box::new(ladders.flat_map(|rungs| one_length_apart(figure, rungs)).map(found))
        } else {
            Box::new(ladders.flat_map(pairs).map(found))
        }
    }

    fn count(&self, rail: usize, effort: &Effort) -> Option<u64> {
        let (rungs, pairs) = (self.ladders(rail)).fold((0, 0), |(rungs, pairs), Ladder { steps, .. }| {
            (rungs + steps, pairs + steps * (steps - 1) / 2)
        });
        if self.1.equal_sides {
            effort.spend(rungs).map(|()| self.find(rail).count() as u64)
        } else {
            effort.spend(rungs / 16).map(|()| pairs)
        }
    }
}

/// The pairs of parallel rungs that are as far apart as they are long.
fn one_length_apart(figure: &Figure, rungs: Vec<Rung>) -> impl Iterator<Item = (Rung, Rung)> {
    let mut far = 0;
    (0..rungs.len()).filter_map(move |near| {
        let [foot, head] = rungs[near].map(|crossing| figure.corner(crossing));
        let length = foot.distance(head);
        far = far.max(near + 1);
        loop {
            let gap = foot.distance(figure.corner(rungs.get(far)?[0]));
            if same_length(gap, length, figure.tolerance()) {
                return Some((rungs[near], rungs[far]));
            } else if gap > length {
                return None;
            }
            far += 1;
        }
    })
}

/// The first of `partners`, up to the last that any of the runs at `feet` crosses, each with how many do.
pub(super) fn crossed(
    figure: &Figure,
    feet: &[Crossing],
    partners: Range<usize>,
) -> impl Iterator<Item = (usize, u64)> + use<> {
    let reached: Vec<_> =
        feet.iter().map(|foot| figure.crossings_with(foot.run as usize, partners.clone())).collect();
    let last = reached.iter().filter_map(|crossed| crossed.last()).map(|c| c.run as usize).max();
    let mut steps = vec![0_u32; last.map_or(0, |last| last + 1 - partners.start)];
    for crossed in reached {
        for crossing in crossed {
            steps[crossing.run as usize - partners.start] += 1;
        }
    }
    partners.zip(steps.into_iter().map(u64::from))
}

pub(super) fn corners(figure: &Figure, [a, d]: Rung, [b, c]: Rung) -> [Point; 4] {
    [a, b, c, d].map(|crossing| figure.corner(crossing))
}
