//! Finds the runs that cross both of two given runs. By analogy with a ladder, those two are the rails and the runs
//! that cross them are the rungs.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::figure::{Crossing, Figure};

/// Fewest later runs that must cross a run at one corner for that corner to be its hub. A lower value stores hubs that
/// save little time; a higher one leaves fans slow. The shapes found are the same.
const MIN_HUB_RUNS: usize = 8;

/// Where a run crosses each of two rails.
pub(super) type Rung = [Crossing; 2];

/// The runs that appear in the crossings of both rails. Both lists must be sorted by run.
pub(super) fn common_rungs<'a>(
    mut left: &'a [Crossing],
    mut right: &'a [Crossing],
) -> impl Iterator<Item = Rung> + 'a {
    let skip_to = |crossings: &'a [Crossing], run: u32| match crossings {
        [_, next, ..] if next.run < run => &crossings[crossings.partition_point(|c| c.run < run)..],
        _ => &crossings[1..],
    };
    std::iter::from_fn(move || {
        loop {
            let (&a, &b) = (left.first()?, right.first()?);
            match a.run.cmp(&b.run) {
                Ordering::Less => left = skip_to(left, b.run),
                Ordering::Greater => right = skip_to(right, a.run),
                Ordering::Equal => {
                    (left, right) = (&left[1..], &right[1..]);
                    return Some([a, b]);
                }
            }
        }
    })
}

/// A figure, with the hub of each run that has one.
///
/// Three runs through one point enclose nothing, and a large fan has billions of such triples. Knowing the hubs lets a
/// search skip them.
pub(super) struct Rails {
    pub figure: Figure,
    hubs: Vec<Option<Hub>>,
}

/// The corner of a rail at which most later runs cross it.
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
            let corner = busiest.filter(|same| same.len() >= MIN_HUB_RUNS)?[0];
            Some(Hub { corner, elsewhere: later.iter().copied().filter(|c| c.corner != corner).collect() })
        };
        let rails = if figure.directions().len() > MIN_HUB_RUNS { figure.runs().len() } else { 0 };
        Self { figure: figure.clone(), hubs: (0..rails).into_par_iter().map(hub).collect() }
    }

    /// The crossings of `rail` with runs of a higher index.
    pub fn later_crossings(&self, rail: usize) -> &[Crossing] {
        self.figure.crossings_with(rail, rail..self.figure.runs().len())
    }

    /// The later crossings of `rail` that are not at its hub, or `None` if it has no hub.
    pub fn away_from_hub(&self, rail: usize) -> Option<&[Crossing]> {
        Some(&self.hubs.get(rail)?.as_ref()?.elsewhere)
    }

    /// The later crossings of `rail` that may be rungs to another rail, which crosses it at `meeting` if at all.
    pub fn possible_rungs(&self, rail: usize, meeting: Option<Crossing>) -> &[Crossing] {
        match (self.hubs.get(rail), meeting) {
            (Some(Some(hub)), Some(meeting)) if hub.corner == meeting.corner => &hub.elsewhere,
            _ => self.later_crossings(rail),
        }
    }
}
