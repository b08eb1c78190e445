//! The runs that cross both of two others. Those two are the rails, and these the rungs.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::figure::{Crossing, Figure};

/// A corner where so many later runs cross one is its hub.
const SPOKES: usize = 8;

/// Where a run crosses each of two rails.
pub(super) type Rung = [Crossing; 2];

/// The rungs among the crossings of two rails.
pub(super) fn shared<'a>(
    mut left: &'a [Crossing],
    mut right: &'a [Crossing],
) -> impl Iterator<Item = Rung> + 'a {
    let from = |crossings: &'a [Crossing], run: u32| match crossings {
        [_, next, ..] if next.run < run => &crossings[crossings.partition_point(|c| c.run < run)..],
        _ => &crossings[1..],
    };
    std::iter::from_fn(move || {
        loop {
            let (&a, &b) = (left.first()?, right.first()?);
            match a.run.cmp(&b.run) {
                Ordering::Less => left = from(left, b.run),
                Ordering::Greater => right = from(right, a.run),
                Ordering::Equal => {
                    (left, right) = (&left[1..], &right[1..]);
                    return Some([a, b]);
                }
            }
        }
    })
}

/// A figure that knows the hubs of its fans. Three runs through one point enclose nothing, and a fan has billions
/// of such threes.
pub(super) struct Rails {
    pub figure: Figure,
    hubs: Vec<Option<Hub>>,
}

struct Hub {
    corner: u32,
    /// Where later runs cross the rail anywhere else.
    elsewhere: Vec<Crossing>,
}

impl Rails {
    pub fn new(figure: &Figure) -> Self {
        let hub = |rail: usize| {
            let later = figure.crossings_with(rail, rail..figure.runs().len());
            let mut corners: Vec<_> = later.iter().map(|crossing| crossing.corner).collect();
            corners.sort_unstable();
            let busiest = corners.chunk_by(|a, b| a == b).max_by_key(|same| same.len());
            let corner = busiest.filter(|same| same.len() >= SPOKES)?[0];
            Some(Hub { corner, elsewhere: later.iter().copied().filter(|c| c.corner != corner).collect() })
        };
        let rails = if figure.directions().len() > SPOKES { figure.runs().len() } else { 0 };
        Self { figure: figure.clone(), hubs: (0..rails).into_par_iter().map(hub).collect() }
    }

    /// Where later runs cross `rail`.
    pub fn later(&self, rail: usize) -> &[Crossing] {
        self.figure.crossings_with(rail, rail..self.figure.runs().len())
    }

    /// Those of them that are not at its hub, if it has one.
    pub fn off_hub(&self, rail: usize) -> Option<&[Crossing]> {
        Some(&self.hubs.get(rail)?.as_ref()?.elsewhere)
    }

    /// Those of them that may be rungs to a partner that has this `meeting` with `rail`.
    pub fn apart_from(&self, rail: usize, meeting: Option<Crossing>) -> &[Crossing] {
        match (self.hubs.get(rail), meeting) {
            (Some(Some(hub)), Some(meeting)) if hub.corner == meeting.corner => &hub.elsewhere,
            _ => self.later(rail),
        }
    }
}
