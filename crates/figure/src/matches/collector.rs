//! Counts the solutions, keeps the first of them, and tells which only repeat another.

use std::ops::ControlFlow;

use super::board::Board;
use super::places::Places;
use gridcount_solver::Extent;

/// The most solutions that are looked at one by one, which takes under a second. The rest are only counted.
const MOST_VISITED: u64 = 1_000_000;
/// The most changed places in all of those. It holds that time where each has hundreds.
const MOST_VISITED_PLACES: usize = 12_000_000;
/// The most changed places in all the solutions that are kept. Printing this many takes about 200 MB.
const MOST_KEPT_PLACES: usize = 750_000;

/// The places that a solution changes, in order, and whether it repeats another.
pub(super) type Found = (Vec<usize>, bool);

/// Any `count` of some places.
pub(super) struct Choice<'a> {
    pub among: &'a Places,
    pub count: usize,
}

pub(super) struct Collector {
    symmetries: Vec<Vec<Option<usize>>>,
    most_listed: usize,
    count: u64,
    visited: u64,
    /// How many of those that were visited come before all their images.
    distinct: u64,
    /// The ones that do, and the repeats.
    kept: [Vec<Vec<usize>>; 2],
}

impl Collector {
    pub fn new(board: &Board, most_listed: usize) -> Self {
        Self {
            symmetries: board.symmetries(),
            most_listed,
            count: 0,
            visited: 0,
            distinct: 0,
            kept: Default::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Adds a solution for each way to make the `choices` besides the `changed` places. Breaks if the count overflows.
    pub fn add(&mut self, changed: &[usize], choices: [Choice; 2]) -> ControlFlow<()> {
        let size = changed.len() + choices[0].count + choices[1].count;
        if self.wants_more(size) {
            let [first, second] = choices.each_ref().map(|choice| Vec::from_iter(choice.among.iter()));
            let _ = each_way(&first, choices[0].count, &mut changed.to_vec(), &mut |changed| {
                each_way(&second, choices[1].count, changed, &mut |changed| {
                    self.visit(changed);
                    if self.wants_more(size) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
            });
        }
        let ways = choices.iter().try_fold(1_u64, |ways, choice| ways.checked_mul(choice.ways()?));
        let count = ways.and_then(|ways| ways.checked_add(self.count));
        self.count = count.unwrap_or(u64::MAX);
        count.map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
    }

    pub fn finish(self, is_cut_short: bool) -> (Extent, Option<u64>, Vec<Found>) {
        let distinct = match self.symmetries.len() {
            _ if is_cut_short => None,
            0 => Some(self.count),
            _ => (self.visited == self.count).then_some(self.distinct),
        };
        let [firsts, repeats] = self.kept.map(|mut kept| {
            kept.sort_unstable();
            kept.into_iter()
        });
        let found = firsts.map(|first| (first, false)).chain(repeats.map(|repeat| (repeat, true)));
        let extent = if is_cut_short { Extent::AtLeast(self.count) } else { Extent::Exactly(self.count) };
        (extent, distinct, found.take(self.most_listed).collect())
    }

    /// Whether to look at another solution that changes so many places.
    fn wants_more(&self, size: usize) -> bool {
        let is_of_use = !self.symmetries.is_empty() || self.kept[0].len() < self.most_listed;
        is_of_use && self.visited < MOST_VISITED.min((MOST_VISITED_PLACES / size.max(1)) as u64)
    }

    fn visit(&mut self, changed: &[usize]) {
        let mut changed = changed.to_vec();
        changed.sort_unstable();
        let is_repeat = self.symmetries.iter().any(|symmetry| {
            let image: Option<Vec<_>> = changed.iter().map(|&place| symmetry[place]).collect();
            image.is_some_and(|mut image| {
                image.sort_unstable();
                image < changed
            })
        });
        self.visited += 1;
        self.distinct += u64::from(!is_repeat);
        let kept = &mut self.kept[usize::from(is_repeat)];
        if kept.len() < self.most_listed.min(MOST_KEPT_PLACES / 2 / changed.len().max(1)) {
            kept.push(changed);
        }
    }
}

impl Choice<'_> {
    /// `None` if there are too many to count.
    fn ways(&self) -> Option<u64> {
        let (all, count) = (self.among.len() as u128, self.count as u128);
        (0..count.min(all - count))
            .try_fold(1, |ways, taken| (u128::from(ways) * (all - taken) / (taken + 1)).try_into().ok())
    }
}

/// Calls `visit` with each way to add `count` of the `places` to those that are `chosen`.
fn each_way(
    places: &[usize],
    count: usize,
    chosen: &mut Vec<usize>,
    visit: &mut dyn FnMut(&mut Vec<usize>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if count == 0 {
        return visit(chosen);
    }
    (0..=places.len() - count).try_for_each(|first| {
        chosen.push(places[first]);
        let flow = each_way(&places[first + 1..], count - 1, chosen, visit);
        chosen.pop();
        flow
    })
}
