//! Merges crossings into corners.
//!
//! Three lines through one point cross at three slightly different places. Neighbouring crossings are offered to
//! the caller in pairs, the nearest first, and merged if it agrees.

use super::MIN_LOOSE_END_PX;
use super::corner::{Corner, TOUCH_PX, corners_by_line, position_error};
use super::crossings::Crossings;
use crate::vision::trace::Line;
use gridcount_figure::stats::SortByNumber;
use gridcount_figure::union_find::UnionFind;

/// Largest distance by which a line may miss a merged corner, as a fraction of the corner spacing, where that is
/// more than [`TOUCH_PX`]. A higher value offers corners that are plainly separate; a lower one never merges those
/// of a rough sketch.
const MAX_MISS_SPACINGS: f64 = 0.2;
/// Largest distance along a line between two crossings that may be merged, in canvas pixels. A higher value costs
/// time; a lower one splits the apex of a narrow fan, whose rays cross far apart.
const MAX_MERGE_DISTANCE_PX: f64 = 45.0;
/// Largest distance that the extension of a line is moved aside to end at a corner, as a fraction of its length. A
/// higher value bends it to a corner that it misses; a lower one lets it cut a stub off a side, too short to be judged.
const MAX_EXTENSION_SWING: f64 = 0.2;
/// Distance that even a short extension may be moved aside, as a fraction of the corner spacing. A higher value joins a
/// line to a corner that it is meant to miss; a lower one leaves the corners of a large sketch open.
const MIN_SWING_SPACINGS: f64 = 0.05;

/// Two nearby corners that may be one, and the corner that merging them would give.
pub struct Meeting<'a> {
    pub parts: [&'a Corner; 2],
    pub whole: &'a Corner,
}

/// Returns the corners that the near `crossings` make when each pair of neighbours that `is_one` accepts is merged.
pub fn find(lines: &[Line], crossings: &Crossings, mut is_one: impl FnMut(&Meeting) -> bool) -> Vec<Corner> {
    let mut corners = crossings.near.clone();
    let mut sets = UnionFind::new(corners.len());
    for [a, b] in neighbours(lines, &corners) {
        let (a, b) = (sets.root(a), sets.root(b));
        if a != b
            && let Some(whole) = corners[a].merged_with(&corners[b], lines)
            && whole.miss(lines) < TOUCH_PX.max(MAX_MISS_SPACINGS * crossings.spacing)
            && is_one(&Meeting { parts: [&corners[a], &corners[b]], whole: &whole })
        {
            sets.join(a, b);
            corners[a] = whole;
        }
    }
    // Two lines meet only once. If a corner of more lines has both, their own crossing is a badly placed duplicate
    // of it.
    let roots: Vec<_> = (0..corners.len()).filter(|&c| sets.root(c) == c).map(|c| &corners[c]).collect();
    let mut large_on_line = vec![Vec::new(); lines.len()];
    for &corner in roots.iter().filter(|corner| corner.lines.len() > 2) {
        corner.lines.iter().for_each(|&line| large_on_line[line].push(corner));
    }
    let is_duplicate = |corner: &Corner| {
        let has_its_lines = |other: &&Corner| corner.lines.iter().all(|line| other.lines.contains(line));
        large_on_line[corner.lines[0]]
            .iter()
            .filter(|other| other.lines.len() > corner.lines.len())
            .any(has_its_lines)
    };
    roots.iter().filter(|corner| !is_duplicate(corner)).map(|&corner| corner.clone()).collect()
}

/// The pairs of `crossings` that follow one another closely on some line, the nearest first.
pub fn neighbours(lines: &[Line], crossings: &[Corner]) -> impl Iterator<Item = [usize; 2]> + use<> {
    let along = corners_by_line(lines, crossings);
    let pairs = along.iter().flat_map(|stops| stops.windows(2));
    let mut pairs: Vec<_> = pairs.map(|pair| (pair[1].0 - pair[0].0, [pair[0].1, pair[1].1])).collect();
    pairs.sort_by_number(|pair| pair.0);
    pairs.into_iter().take_while(|pair| pair.0 < MAX_MERGE_DISTANCE_PX).map(|pair| pair.1)
}

/// Adds the far `crossings`. They are only guesses, so each joins an existing corner without moving it, or else
/// becomes a new one.
pub fn add_far(corners: &mut Vec<Corner>, lines: &[Line], crossings: &Crossings) {
    let mut on_line = vec![Vec::new(); lines.len()];
    corners.iter().enumerate().for_each(|(c, corner)| corner.lines.iter().for_each(|&l| on_line[l].push(c)));
    for crossing in &crossings.far {
        let is_there = |&c: &usize| {
            let Corner { at, lines: through, .. } = &corners[c];
            crossing.lines.iter().all(|&l| {
                let line = &lines[l];
                let extension = line.shortfall(*at).0;
                let swing = if extension > 0.0 {
                    (MAX_EXTENSION_SWING * extension).max(MIN_SWING_SPACINGS * crossings.spacing)
                } else {
                    0.0
                };
                through.contains(&l)
                    || line.distance(*at)
                        < swing.min(MIN_LOOSE_END_PX).max(TOUCH_PX / 2.0 + position_error(line, *at))
            })
        };
        let existing = crossing.lines.iter().flat_map(|&l| &on_line[l]).copied().filter(is_there);
        let distance = |c: &usize| corners[*c].at.distance(crossing.at);
        let c = existing.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(corners.len());
        corners.resize(corners.len().max(c + 1), Corner { lines: Vec::new(), ..crossing.clone() });
        for &l in &crossing.lines {
            if let Err(place) = corners[c].lines.binary_search(&l) {
                corners[c].lines.insert(place, l);
                on_line[l].push(c);
            }
        }
    }
}
