//! Decides place by place which ones change, always within the shape that is nearest to being settled.
//!
//! Once every shape is whole or broken, the places that are left cannot matter, and are only counted.

use std::ops::ControlFlow;

use super::Task;
use super::board::Board;
use super::collector::{Choice, Collector, Found};
use super::places::Places;
use gridcount_solver::Extent;

/// The steps that a branch takes apart from its shapes, for each word of a set.
const BRANCH_COST: usize = 12;

/// How many matches are still to be taken, and to be placed.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub removals: usize,
    pub additions: usize,
}

pub(super) struct Branching<'a> {
    board: &'a Board,
    leave: usize,
    /// Whether every match that is left must be part of a shape.
    is_tight: bool,
    collector: Collector,
    steps: u64,
    is_cut_short: bool,
    /// The places that have changed on the way to the present branch.
    changed: Vec<usize>,
    /// Room for working, which no branch keeps.
    scratch: [Places; 2],
    /// Branches that are done with. Making new ones would take most of the time.
    spare: Vec<Branch<'a>>,
}

/// What has been decided so far.
#[derive(Clone)]
struct Branch<'a> {
    budget: Budget,
    /// The figure's matches, and the empty places, that are not yet decided.
    open_matches: Places,
    open_gaps: Places,
    /// The places that are sure to hold a match, and those that are sure not to.
    filled: Places,
    empty: Places,
    /// How many shapes are sure to be whole, and their places.
    whole: usize,
    used: Places,
    /// The shapes that could still go either way, the smallest first.
    unsettled: Vec<&'a Places>,
}

impl<'a> Branching<'a> {
    pub fn new(board: &'a Board, task: Task, collector: Collector, steps: u64) -> Self {
        let (is_tight, scratch) = (!task.loose && task.leave > 0, std::array::from_fn(|_| board.set([])));
        Self {
            board,
            leave: task.leave,
            is_tight,
            collector,
            steps,
            is_cut_short: false,
            changed: Vec::new(),
            scratch,
            spare: Vec::new(),
        }
    }

    /// Tallies the solutions that spend just this budget. False if there are proved to be none.
    pub fn run(&mut self, budget: Budget) -> bool {
        let board = self.board;
        let mut root = Branch {
            budget,
            open_matches: board.set(0..board.owned()),
            open_gaps: board.set(board.owned()..board.size()),
            filled: board.set([]),
            empty: board.set([]),
            whole: 0,
            used: board.set([]),
            unsettled: board.shapes.iter().map(|shape| &shape.places).collect(),
        };
        self.is_cut_short = self.explore(&mut root).is_break();
        self.is_cut_short || !self.collector.is_empty()
    }

    /// The number of solutions, the number that are distinct, and those that were kept.
    pub fn finish(self) -> (Extent, Option<u64>, Vec<Found>) {
        self.collector.finish(self.is_cut_short)
    }

    /// Breaks if the effort runs out. It recurses only where a place changes, so no deeper than the budget.
    fn explore(&mut self, branch: &mut Branch<'a>) -> ControlFlow<()> {
        let depth = self.changed.len();
        loop {
            self.spend(BRANCH_COST + branch.unsettled.len());
            if self.steps == 0 {
                return ControlFlow::Break(());
            }
            let next = branch.sift();
            if !self.is_possible(branch) {
                break;
            } else if self.is_tight {
                self.spend(BRANCH_COST + branch.unsettled.len());
                match self.drop_strays(branch) {
                    None => break,
                    Some(0) => {}
                    Some(_) => continue,
                }
            }
            let Some(place) = next else {
                self.count(branch)?;
                break;
            };
            if self.needs_more_removals(branch) {
                break;
            }
            let mut changed = self.spare.pop().unwrap_or_else(|| branch.clone());
            changed.copy_from(branch);
            changed.change(place);
            self.changed.push(place);
            self.explore(&mut changed)?;
            self.spare.push(changed);
            self.changed.pop();
            branch.keep(place);
        }
        self.changed.truncate(depth);
        ControlFlow::Continue(())
    }

    fn spend(&mut self, passes: usize) {
        self.steps = self.steps.saturating_sub((passes * self.scratch[0].words()) as u64);
    }

    fn is_possible(&self, branch: &Branch) -> bool {
        (branch.whole..=branch.whole + branch.unsettled.len()).contains(&self.leave)
            && branch.budget.removals <= branch.open_matches.len()
            && branch.budget.additions <= branch.open_gaps.len()
    }

    /// Removes the matches that can be part of no shape, and says how many. `None` if some must stay.
    fn drop_strays(&mut self, branch: &mut Branch) -> Option<usize> {
        let (to_come, reach) = (self.leave - branch.whole, &mut self.scratch[0]);
        reach.copy_from(&branch.used);
        let mut longest = 0;
        for shape in branch.unsettled.iter().filter(|_| to_come > 0) {
            reach.join(shape);
            longest = longest.max(shape.len() - shape.shared(&branch.used));
        }
        let Budget { removals, additions } = branch.budget;
        let left = branch.filled.len() + branch.open_matches.len() - removals + additions;
        let strays = branch.open_matches.len() - branch.open_matches.shared(reach);
        let can_be_used = branch.filled.is_within(reach) && left <= branch.used.len() + to_come * longest;
        if !can_be_used || strays > removals || additions > branch.open_gaps.shared(reach) {
            return None;
        }
        if strays > 0 {
            let first = self.changed.len();
            self.changed.extend(branch.open_matches.iter().filter(|&place| !reach.contains(place)));
            self.changed[first..].iter().for_each(|&place| branch.change(place));
        }
        Some(strays)
    }

    /// Whether too many shapes will stay whole, wherever the removals fall.
    ///
    /// Shapes are picked so that no open match is in more than two of them. One removal then breaks at most two.
    fn needs_more_removals(&mut self, branch: &Branch) -> bool {
        let (spared, breakable) = (self.leave - branch.whole, 2 * branch.budget.removals);
        if 2 * branch.unsettled.len() <= breakable + 2 * spared {
            return false;
        }
        self.spend(branch.unsettled.len());
        let [once, twice] = &mut self.scratch;
        once.clear();
        twice.clear();
        let mut picked = 0;
        // In the second round a shape may be picked again, and counts twice.
        (1..=2).any(|round| {
            for shape in &branch.unsettled {
                if !shape.meets(twice) && !shape.meets(&branch.open_gaps) {
                    twice.join_shared(shape, once);
                    once.join_shared(shape, &branch.open_matches);
                    picked += 1;
                }
            }
            picked > breakable + round * spared
        })
    }

    /// Tallies a branch in which every shape is settled.
    fn count(&mut self, branch: &Branch) -> ControlFlow<()> {
        let Budget { removals, additions } = branch.budget;
        self.spend(removals + additions);
        let choices = [
            Choice { among: &branch.open_matches, count: removals },
            Choice { among: &branch.open_gaps, count: additions },
        ];
        self.collector.add(&self.changed, choices)
    }
}

impl Branch<'_> {
    fn copy_from(&mut self, other: &Self) {
        (self.budget, self.whole) = (other.budget, other.whole);
        self.open_matches.copy_from(&other.open_matches);
        self.open_gaps.copy_from(&other.open_gaps);
        self.filled.copy_from(&other.filled);
        self.empty.copy_from(&other.empty);
        self.used.copy_from(&other.used);
        self.unsettled.clone_from(&other.unsettled);
    }

    /// Drops the shapes that are now whole or broken, and picks the place to decide next.
    fn sift(&mut self) -> Option<usize> {
        if self.budget.removals == 0 {
            self.filled.join(&self.open_matches);
            self.open_matches.clear();
        }
        let mut nearest = None;
        self.unsettled.retain(|&shape| {
            if shape.meets(&self.empty) {
                return false;
            }
            let (gaps, matches) = (shape.shared(&self.open_gaps), shape.shared(&self.open_matches));
            if gaps + matches == 0 {
                self.whole += 1;
                self.used.join(shape);
            }
            let is_unsettled = gaps + matches > 0 && gaps <= self.budget.additions;
            // Shapes that the figure has go first, since they are what limits the removals.
            let distance = (gaps > 0, gaps + matches);
            if is_unsettled && nearest.is_none_or(|(least, _)| distance < least) {
                nearest = Some((distance, shape));
            }
            is_unsettled
        });
        nearest?.1.iter().find(|&place| self.open_matches.contains(place) || self.open_gaps.contains(place))
    }

    /// Takes the match that is in an open place, or puts one there.
    fn change(&mut self, place: usize) {
        if self.open_matches.contains(place) {
            self.budget.removals -= 1;
            self.settle(place, false);
        } else {
            self.budget.additions -= 1;
            self.settle(place, true);
        }
    }

    /// Leaves an open place as it was.
    fn keep(&mut self, place: usize) {
        self.settle(place, self.open_matches.contains(place));
    }

    fn settle(&mut self, place: usize, is_filled: bool) {
        self.open_matches.remove(place);
        self.open_gaps.remove(place);
        (if is_filled { &mut self.filled } else { &mut self.empty }).insert(place);
    }
}
