//! Lists the ladders that two families of runs make. Any two rungs of a ladder close a parallelogram with its rails.

use std::collections::BTreeMap;

use super::arrangement::{Family, LineArrangement};
use gridcount_figure::stats::SortByNumber;

/// Two runs of one family, and the runs of another that meet both.
pub struct Ladder {
    pub rails: [usize; 2],
    /// In order along the rails: each rung's run, and its corners on the first and on the second rail.
    pub rungs: Vec<(usize, usize, usize)>,
}

/// The ladders whose rails are in the first of the `families`. They are found through the corners, since most pairs of
/// runs in a maze have no rung in common.
pub fn all(arrangement: &LineArrangement, families: [&Family; 2]) -> impl Iterator<Item = Ladder> {
    let [rails, rungs] = families.map(|family| {
        let mut runs = family.runs.clone();
        runs.sort_by_number(|&run| family.along.cross(arrangement.fitted_runs[run].axis.origin));
        runs
    });
    let raw = arrangement.raw;
    // For each corner, the position in `runs` of the one that passes through it.
    let positions_at_corners = |runs: &[usize]| {
        let mut positions = vec![None; raw.corners.len()];
        for (position, &run) in runs.iter().enumerate() {
            raw.runs[run].iter().for_each(|&corner| positions[corner] = Some(position));
        }
        positions
    };
    let (rail_at, rung_at) = (positions_at_corners(&rails), positions_at_corners(&rungs));
    (0..rails.len()).flat_map(move |second| {
        let mut by_first_rail: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (rung, end) in crossings(&raw.runs[rails[second]], &rung_at) {
            for (first, start) in crossings(&raw.runs[rungs[rung]], &rail_at) {
                if first < second {
                    by_first_rail.entry(first).or_default().push((rungs[rung], start, end));
                }
            }
        }
        let ladder = |(first, rungs): (usize, _)| Ladder { rails: [rails[first], rails[second]], rungs };
        by_first_rail.into_iter().map(ladder).collect::<Vec<_>>()
    })
}

/// The runs that cross a run with these `corners`, in order: each one's position in its family, and the corner.
fn crossings(corners: &[usize], position_at: &[Option<usize>]) -> BTreeMap<usize, usize> {
    corners.iter().filter_map(|&corner| Some((position_at[corner]?, corner))).collect()
}
