//! Explains why a magic square has no solution, by reducing its clues to a few that still contradict each other.

use crate::engine::{Problem, StepBudget};

/// Divisor of the step budget that gives one attempt's share. With most clues gone a search can be very long, so with a
/// lower value it starves later attempts; with a higher one, attempts give up and needless clues stay.
const ATTEMPT_BUDGET_DIVISOR: u64 = 50;

/// Removes clues while the rest stay unsatisfiable: in large blocks first, then one by one. The result is minimal
/// unless an attempt runs out of steps, but need not be the smallest such set.
pub(super) fn minimise<Clue: Copy>(
    mut clues: Vec<Clue>,
    problem: impl Fn(&[Clue]) -> Problem,
    steps: u64,
) -> Vec<Clue> {
    let mut steps_left = steps;
    let block_sizes = std::iter::successors(Some(clues.len().max(1)), |&block_size| {
        (block_size > 1).then(|| block_size.div_ceil(2))
    });
    for block_size in block_sizes {
        // From the back, so that the clues which remain are the first ones in reading order.
        let mut end = clues.len();
        while end > 0 && steps_left > 0 {
            let start = end.saturating_sub(block_size);
            let others = [&clues[..start], &clues[end..]].concat();
            let allowed = steps_left.min(steps.div_ceil(ATTEMPT_BUDGET_DIVISOR));
            let mut budget = StepBudget(allowed);
            if problem(&others).is_impossible(&mut budget) {
                clues = others;
            }
            steps_left -= allowed - budget.0;
            end = start;
        }
    }
    clues
}
