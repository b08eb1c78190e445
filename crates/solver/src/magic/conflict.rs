//! Narrows clues that cannot all hold down to the few that are to blame.

use crate::solver::{Effort, Problem};

/// One attempt may use this fraction of the effort. With most clues gone a search can be very long,
/// and must not starve the attempts that follow.
const ATTEMPTS: u64 = 50;

/// Drops clues for as long as the rest stay impossible: in large blocks first, then one by one.
pub(super) fn smallest<Clue: Copy>(
    mut clues: Vec<Clue>,
    problem: impl Fn(&[Clue]) -> Problem,
    steps: u64,
) -> Vec<Clue> {
    let mut left = steps;
    let blocks =
        std::iter::successors(Some(clues.len().max(1)), |&block| (block > 1).then(|| block.div_ceil(2)));
    for block in blocks {
        // From the back, so that the clues which remain are the first ones in reading order.
        let mut end = clues.len();
        while end > 0 && left > 0 {
            let start = end.saturating_sub(block);
            let others = [&clues[..start], &clues[end..]].concat();
            let allowed = left.min(steps.div_ceil(ATTEMPTS));
            let mut effort = Effort(allowed);
            if problem(&others).is_impossible(&mut effort) {
                clues = others;
            }
            left -= allowed - effort.0;
            end = start;
        }
    }
    clues
}
