//! Counts a matchstick puzzle's solutions, keeps the first ones, and detects those that are rotations or reflections of
//! another.

use std::ops::ControlFlow;

use super::board::Board;
use super::slots::SlotSet;
use gridcount_solver::Extent;

/// Most solutions that are examined one by one, which takes under a second. The rest are only counted. A higher value
/// is slower; a lower one more often leaves the number of distinct solutions unknown.
const MAX_VISITED: u64 = 1_000_000;
/// Most changed slots in all the examined solutions together, which bounds the time where each has hundreds. A higher
/// value is slower; a lower one examines fewer solutions.
const MAX_VISITED_SLOTS: usize = 12_000_000;
/// Most changed slots in all the kept solutions together. Printing this many takes about 200 MB, so a higher value
/// needs more memory; a lower one lists fewer solutions than were asked for.
const MAX_KEPT_SLOTS: usize = 750_000;

/// The slots that a solution changes, in ascending order, and whether it is a rotation or reflection of another.
pub(super) type KeptSolution = (Vec<usize>, bool);

/// A free choice of `count` slots from a set.
pub(super) struct Choice<'a> {
    pub among: &'a SlotSet,
    pub count: usize,
}

/// The solutions that have been found so far.
pub(super) struct Collector {
    symmetries: Vec<Vec<Option<usize>>>,
    max_listed: usize,
    /// The number of solutions.
    /// The number of solutions.
    count: u64,
    /// The number of solutions that were examined one by one.
    visited: u64,
    /// The number of visited solutions that sort before all their symmetric images.
    distinct: u64,
    /// The distinct solutions that were kept, and the repeats that were kept.
    kept: [Vec<Vec<usize>>; 2],
}

impl Collector {
    pub fn new(board: &Board, max_listed: usize) -> Self {
        Self {
            symmetries: board.symmetries(),
            max_listed,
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
            let [first, second] = choices.each_ref().map(|choice| choice.among.iter().collect::<Vec<_>>());
            let _ = for_each_combination(&first, choices[0].count, &mut changed.to_vec(), &mut |changed| {
                for_each_combination(&second, choices[1].count, changed, &mut |changed| {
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

    /// Returns the number of solutions, the number of distinct ones if it is known, and those that were kept.
    pub fn finish(self, is_cut_short: bool) -> (Extent, Option<u64>, Vec<KeptSolution>) {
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
        (extent, distinct, found.take(self.max_listed).collect())
    }

    /// Whether to examine another solution that changes `size` slots.
    fn wants_more(&self, size: usize) -> bool {
        let is_useful = !self.symmetries.is_empty() || self.kept[0].len() < self.max_listed;
        is_useful && self.visited < MAX_VISITED.min((MAX_VISITED_SLOTS / size.max(1)) as u64)
    }

    fn visit(&mut self, changed: &[usize]) {
        let mut changed = changed.to_vec();
        changed.sort_unstable();
        let is_repeat = self.symmetries.iter().any(|symmetry| {
            let image: Option<Vec<_>> = changed.iter().map(|&slot| symmetry[slot]).collect();
            image.is_some_and(|mut image| {
                image.sort_unstable();
                image < changed
            })
        });
        self.visited += 1;
        self.distinct += u64::from(!is_repeat);
        let kept = &mut self.kept[usize::from(is_repeat)];
        if kept.len() < self.max_listed.min(MAX_KEPT_SLOTS / 2 / changed.len().max(1)) {
            kept.push(changed);
        }
    }
}

impl Choice<'_> {
    /// The number of ways to choose, or `None` if it overflows.
    fn ways(&self) -> Option<u64> {
        let (all, count) = (self.among.len() as u128, self.count as u128);
        (0..count.min(all - count))
            .try_fold(1, |ways, taken| (u128::from(ways) * (all - taken) / (taken + 1)).try_into().ok())
    }
}

/// Calls `visit` with each way to add `count` of the `slots` to those that are `chosen`.
fn for_each_combination(
    slots: &[usize],
    count: usize,
    chosen: &mut Vec<usize>,
    visit: &mut dyn FnMut(&mut Vec<usize>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if count == 0 {
        return visit(chosen);
    }
    (0..=slots.len() - count).try_for_each(|first| {
        chosen.push(slots[first]);
        let flow = for_each_combination(&slots[first + 1..], count - 1, chosen, visit);
        chosen.pop();
        flow
    })
}
