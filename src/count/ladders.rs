//! Four-sided shapes, seen as ladders: two runs are the rails, the runs that cross both are the
//! rungs, and any two rungs close a shape.

use std::cmp::Ordering;
use std::ops::Range;

use super::polygon::{is_convex, same_length};
use super::search::{Finds, Found, Search, pairs};
use crate::figure::{Crossing, Figure};
use crate::geometry::Point;

/// Where a run crosses each of two rails.
type Rung = [Crossing; 2];

/// What a parallelogram must also be.
#[derive(Clone, Copy)]
pub(super) struct Regularity {
    pub right_angles: bool,
    pub equal_sides: bool,
}

/// Finds each parallelogram from the first of its four runs.
pub(super) struct Parallelograms(pub Figure, pub Regularity);

impl Parallelograms {
    /// The ladders on `rail` whose rails are parallel and whose rungs are too.
    fn ladders(&self, rail: usize) -> impl Iterator<Item = Ladder> {
        let Self(figure, wanted) = self;
        let own = figure.direction_of(rail);
        let crossed = figure.crossings_with(rail, own.runs.end..figure.runs().len());
        let direction = |crossing: &Crossing| figure.direction_of(crossing.run as usize);
        crossed
            .chunk_by(move |a, b| direction(a).runs.contains(&(b.run as usize)))
            .map(move |rungs| direction(&rungs[0]))
            .filter(move |other| !wanted.right_angles || own.is_perpendicular_to(other))
            .flat_map(move |other| ladders(figure, rail, rail + 1..own.runs.end, other.runs.clone()))
    }
}

impl Search for Parallelograms {
    fn starts(&self) -> usize {
        self.0.runs().len()
    }

    fn find(&self, rail: usize) -> Finds<'_> {
        let Self(figure, wanted) = self;
        let ladders = self.ladders(rail).map(|ladder| ladder.rungs(figure));
        let found = |(a, b)| Found::Quadrilateral(corners(figure, a, b));
        if wanted.equal_sides {
            Box::new(ladders.flat_map(|rungs| one_length_apart(figure, rungs)).map(found))
        } else {
            Box::new(ladders.flat_map(pairs).map(found))
        }
    }

    fn count(&self, rail: usize) -> u64 {
        if self.1.equal_sides {
            return self.find(rail).count() as u64;
        }
        self.ladders(rail).map(|ladder| ladder.steps * (ladder.steps - 1) / 2).sum()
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

/// Finds each convex quadrilateral that is no parallelogram, from the first of its four runs.
pub(super) struct Irregulars(pub Figure);

impl Search for Irregulars {
    fn starts(&self) -> usize {
        // With only two directions, everything four-sided is a parallelogram.
        if self.0.directions().len() > 2 { self.0.runs().len() } else { 0 }
    }

    fn find(&self, rail: usize) -> Finds<'_> {
        let figure = &self.0;
        let later = rail + 1..figure.runs().len();
        let outlines = ladders(figure, rail, later.clone(), later).flat_map(move |ladder| {
            let parallel_rails = figure.direction_of(rail).runs.contains(&ladder.rails[1]);
            let rungs = ladder.rungs(figure);
            // Between parallel rails, a rung's partners start at the next direction.
            let first_partners: Vec<_> = (rungs.iter().map(|rung| rung[0].run as usize))
                .map(|run| if parallel_rails { figure.direction_of(run).runs.end } else { run + 1 })
                .map(|first| rungs.partition_point(|rung| (rung[0].run as usize) < first))
                .collect();
            let count = rungs.len();
            (first_partners.into_iter().enumerate())
                .flat_map(move |(i, first)| (first..count).map(move |j| (i, j)))
                .map(move |(i, j)| corners(figure, rungs[i], rungs[j]))
        });
        Box::new(outlines.filter(|&c| is_convex(c, figure.tolerance())).map(Found::Quadrilateral))
    }
}

/// Two rails, and how many of a range of runs cross both.
struct Ladder {
    rails: [usize; 2],
    among: Range<usize>,
    steps: u64,
}

impl Ladder {
    fn rungs(self, figure: &Figure) -> Vec<Rung> {
        shared(figure, self.rails, self.among).collect()
    }
}

/// Each ladder of two or more steps that `rail` makes with one of `partners` and some of `rungs`.
fn ladders(
    figure: &Figure,
    rail: usize,
    partners: Range<usize>,
    rungs: Range<usize>,
) -> impl Iterator<Item = Ladder> + use<> {
    let reached: Vec<_> = (figure.crossings_with(rail, rungs.clone()).iter())
        .map(|rung| figure.crossings_with(rung.run as usize, partners.clone()))
        .collect();
    let last = reached.iter().filter_map(|crossed| crossed.last()).map(|c| c.run as usize).max();
    let mut steps = vec![0_u32; last.map_or(0, |last| last + 1 - partners.start)];
    for crossed in reached {
        for crossing in crossed {
            steps[crossing.run as usize - partners.start] += 1;
        }
    }
    partners.zip(steps).filter(|&(_, steps)| steps >= 2).map(move |(partner, steps)| Ladder {
        rails: [rail, partner],
        among: rungs.clone(),
        steps: steps.into(),
    })
}

/// Where each of the runs `among` that crosses both rails does so.
pub(super) fn shared(figure: &Figure, rails: [usize; 2], among: Range<usize>) -> impl Iterator<Item = Rung> {
    let [mut left, mut right] = rails.map(|rail| figure.crossings_with(rail, among.clone()));
    std::iter::from_fn(move || {
        loop {
            let (&a, &b) = (left.first()?, right.first()?);
            let order = a.run.cmp(&b.run);
            left = &left[usize::from(order.is_le())..];
            right = &right[usize::from(order.is_ge())..];
            if order == Ordering::Equal {
                return Some([a, b]);
            }
        }
    })
}

fn corners(figure: &Figure, [a, d]: Rung, [b, c]: Rung) -> [Point; 4] {
    [a, b, c, d].map(|crossing| figure.corner(crossing))
}
