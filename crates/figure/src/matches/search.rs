//! Finds a matchstick puzzle's solutions by backtracking.
//!
//! Each branch decides whether one slot changes. The slot is taken from the shape that is nearest to being settled,
//! meaning certain to be complete or certain to be broken. Once every shape is settled the remaining slots cannot
//! matter, so their combinations are counted without being searched.

use std::ops::ControlFlow;

use super::Task;
use super::board::Board;
use super::collector::{Choice, Collector, KeptSolution};
use super::slots::SlotSet;
use gridcount_solver::Extent;

/// The steps of work that a branch takes apart from its shapes, for each word of a [`SlotSet`].
const BRANCH_STEPS: usize = 12;

/// The numbers of matches that are still to be removed and to be added.
#[derive(Clone, Copy)]
pub(super) struct Moves {
    pub removals: usize,
    pub additions: usize,
}

/// The state of the search on one board.
pub(super) struct MatchSearch<'a> {
    board: &'a Board,
    /// The number of shapes that a solution must leave.
    leave: usize,
    /// Whether every remaining match must be part of a shape.
    forbids_loose_matches: bool,
    collector: Collector,
    steps_left: u64,
    is_cut_short: bool,
    /// The slots that were changed on the way to the current branch.
    changed: Vec<usize>,
    /// Temporary sets, kept here to avoid allocating them.
    scratch: [SlotSet; 2],
    /// Finished branches, for reuse. Allocating new ones would take most of the time.
    branch_pool: Vec<Branch<'a>>,
}

/// The decisions made on the way to one node of the search tree.
#[derive(Clone)]
struct Branch<'a> {
    moves: Moves,
    /// The slots that start with a match, and are not yet decided.
    undecided_matches: SlotSet,
    /// The slots that start empty, and are not yet decided.
    undecided_gaps: SlotSet,
    /// The slots that are certain to hold a match.
    filled: SlotSet,
    /// The slots that are certain to be empty.
    empty: SlotSet,
    /// The number of shapes that are certain to be complete.
    complete_shapes: usize,
    /// The slots of those shapes.
    used: SlotSet,
    /// The shapes that could still be either complete or broken, the smallest first.
    unsettled: Vec<&'a SlotSet>,
}

impl<'a> MatchSearch<'a> {
    pub fn new(board: &'a Board, task: Task, collector: Collector, steps_left: u64) -> Self {
        let (forbids_loose_matches, scratch) =
            (!task.loose && task.leave > 0, std::array::from_fn(|_| board.set([])));
        Self {
            board,
            leave: task.leave,
            forbids_loose_matches,
            collector,
            steps_left,
            is_cut_short: false,
            changed: Vec::new(),
            scratch,
            branch_pool: Vec::new(),
        }
    }

    /// Collects the solutions that make exactly these `moves`. Returns false if there are proved to be none.
    pub fn run(&mut self, moves: Moves) -> bool {
        let board = self.board;
        let mut root = Branch {
            moves,
            undecided_matches: board.set(0..board.match_count()),
            undecided_gaps: board.set(board.match_count()..board.size()),
            filled: board.set([]),
            empty: board.set([]),
            complete_shapes: 0,
            used: board.set([]),
            unsettled: board.shapes.iter().map(|shape| &shape.slots).collect(),
        };
        self.is_cut_short = self.explore(&mut root).is_break();
        self.is_cut_short || !self.collector.is_empty()
    }

    /// Returns the number of solutions, the number of distinct ones, and those that were kept.
    pub fn finish(self) -> (Extent, Option<u64>, Vec<KeptSolution>) {
        self.collector.finish(self.is_cut_short)
    }

    /// Searches below `branch`, and breaks if the steps run out. It recurses only where a slot changes, so the depth is
    /// at most the number of moves.
    fn explore(&mut self, branch: &mut Branch<'a>) -> ControlFlow<()> {
        let depth = self.changed.len();
        loop {
            self.spend(BRANCH_STEPS + branch.unsettled.len());
            if self.steps_left == 0 {
                return ControlFlow::Break(());
            }
            let next = branch.settle_shapes();
            if !self.is_possible(branch) {
                break;
            } else if self.forbids_loose_matches {
                self.spend(BRANCH_STEPS + branch.unsettled.len());
                match self.remove_unusable_matches(branch) {
                    None => break,
                    Some(0) => {}
                    Some(_) => continue,
                }
            }
            let Some(slot) = next else {
                self.count(branch)?;
                break;
            };
            if self.needs_more_removals(branch) {
                break;
            }
            let mut changed = self.branch_pool.pop().unwrap_or_else(|| branch.clone());
            changed.copy_from(branch);
            changed.change(slot);
            self.changed.push(slot);
            self.explore(&mut changed)?;
            self.branch_pool.push(changed);
            self.changed.pop();
            branch.keep(slot);
        }
        self.changed.truncate(depth);
        ControlFlow::Continue(())
    }

    /// Records the work of `passes` passes over a [`SlotSet`].
    fn spend(&mut self, passes: usize) {
        self.steps_left = self.steps_left.saturating_sub((passes * self.scratch[0].words()) as u64);
    }

    /// Whether the wanted number of shapes is still within reach, and enough slots remain for the moves.
    fn is_possible(&self, branch: &Branch) -> bool {
        (branch.complete_shapes..=branch.complete_shapes + branch.unsettled.len()).contains(&self.leave)
            && branch.moves.removals <= branch.undecided_matches.len()
            && branch.moves.additions <= branch.undecided_gaps.len()
    }

    /// Removes the matches that cannot be part of any shape, and returns their number. Returns `None` if the branch
    /// must leave a loose match.
    fn remove_unusable_matches(&mut self, branch: &mut Branch) -> Option<usize> {
        let (shapes_needed, usable) = (self.leave - branch.complete_shapes, &mut self.scratch[0]);
        usable.copy_from(&branch.used);
        let mut max_new_matches = 0;
        for shape in branch.unsettled.iter().filter(|_| shapes_needed > 0) {
            usable.union_with(shape);
            max_new_matches = max_new_matches.max(shape.len() - shape.intersection_len(&branch.used));
        }
        let Moves { removals, additions } = branch.moves;
        let final_match_count = branch.filled.len() + branch.undecided_matches.len() - removals + additions;
        let unusable = branch.undecided_matches.len() - branch.undecided_matches.intersection_len(usable);
        let can_be_used = branch.filled.is_subset(usable)
            && final_match_count <= branch.used.len() + shapes_needed * max_new_matches;
        if !can_be_used || unusable > removals || additions > branch.undecided_gaps.intersection_len(usable) {
            return None;
        }
        if unusable > 0 {
            let first = self.changed.len();
            self.changed.extend(branch.undecided_matches.iter().filter(|&slot| !usable.contains(slot)));
            self.changed[first..].iter().for_each(|&slot| branch.change(slot));
        }
        Some(unusable)
    }

    /// Whether too many shapes will stay complete, whichever matches are removed.
    ///
    /// Shapes are picked so that no undecided match is in more than two of them. One removal then breaks at most two.
    fn needs_more_removals(&mut self, branch: &Branch) -> bool {
        let (may_survive, breakable) = (self.leave - branch.complete_shapes, 2 * branch.moves.removals);
        if 2 * branch.unsettled.len() <= breakable + 2 * may_survive {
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
                if !shape.intersects(twice) && !shape.intersects(&branch.undecided_gaps) {
                    twice.union_with_intersection(shape, once);
                    once.union_with_intersection(shape, &branch.undecided_matches);
                    picked += 1;
                }
            }
            picked > breakable + round * may_survive
        })
    }

    /// Collects the solutions of a branch in which every shape is settled.
    fn count(&mut self, branch: &Branch) -> ControlFlow<()> {
        let Moves { removals, additions } = branch.moves;
        self.spend(removals + additions);
        let choices = [
            Choice { among: &branch.undecided_matches, count: removals },
            Choice { among: &branch.undecided_gaps, count: additions },
        ];
        self.collector.add(&self.changed, choices)
    }
}

impl Branch<'_> {
    fn copy_from(&mut self, other: &Self) {
        (self.moves, self.complete_shapes) = (other.moves, other.complete_shapes);
        self.undecided_matches.copy_from(&other.undecided_matches);
        self.undecided_gaps.copy_from(&other.undecided_gaps);
        self.filled.copy_from(&other.filled);
        self.empty.copy_from(&other.empty);
        self.used.copy_from(&other.used);
        self.unsettled.clone_from(&other.unsettled);
    }

    /// Drops the shapes that are now complete or broken from `unsettled`, and returns the slot to decide next.
    fn settle_shapes(&mut self) -> Option<usize> {
        if self.moves.removals == 0 {
            self.filled.union_with(&self.undecided_matches);
            self.undecided_matches.clear();
        }
        let mut nearest = None;
        self.unsettled.retain(|&shape| {
            if shape.intersects(&self.empty) {
                return false;
            }
            let (gaps, matches) = (
                shape.intersection_len(&self.undecided_gaps),
                shape.intersection_len(&self.undecided_matches),
            );
            if gaps + matches == 0 {
                self.complete_shapes += 1;
                self.used.union_with(shape);
            }
            let is_unsettled = gaps + matches > 0 && gaps <= self.moves.additions;
            // Shapes that the figure has go first, since they are what limits the removals.
            let distance = (gaps > 0, gaps + matches);
            if is_unsettled && nearest.is_none_or(|(nearest_distance, _)| distance < nearest_distance) {
                nearest = Some((distance, shape));
            }
            is_unsettled
        });
        nearest?
            .1
            .iter()
            .find(|&slot| self.undecided_matches.contains(slot) || self.undecided_gaps.contains(slot))
    }

    /// Removes the match from an undecided slot, or adds one if it is empty.
    fn change(&mut self, slot: usize) {
        if self.undecided_matches.contains(slot) {
            self.moves.removals -= 1;
            self.settle(slot, false);
        } else {
            self.moves.additions -= 1;
            self.settle(slot, true);
        }
    }

    /// Decides that a slot stays as it started.
    fn keep(&mut self, slot: usize) {
        self.settle(slot, self.undecided_matches.contains(slot));
    }

    fn settle(&mut self, slot: usize, is_filled: bool) {
        self.undecided_matches.remove(slot);
        self.undecided_gaps.remove(slot);
        (if is_filled { &mut self.filled } else { &mut self.empty }).insert(slot);
    }
}
