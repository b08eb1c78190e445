//! Picks the numbers for a multiple-choice question. The wrong ones are mistakes that pupils really make.

use fastrand::Rng;

use crate::answer::Answer;
use gridcount_figure::count::Shape;

/// Returns `count` different numbers in random order, one of which is the count of `shape` in `answer`.
pub(super) fn pick(answer: &Answer, shape: Shape, count: usize, rng: &mut Rng) -> Vec<u64> {
    let Some(tally) = answer.counts().get(shape).filter(|tally| tally.total() > 0 && tally.share().is_none())
    else {
        return Vec::new();
    };
    let (total, sizes) = (tally.total(), tally.sizes().iter().map(|size| size.count).collect::<Vec<_>>());
    let (smallest, largest) = (sizes[0], sizes[sizes.len() - 1]);
    let squares = answer.counts().total(Shape::Square).filter(|_| shape == Shape::Rectangle).unwrap_or(0);
    // Some wrong choices must be too high, or the largest choice would always be right.
    let too_few =
        [smallest, total - largest, total - squares, smallest + 1, answer.figure().region_count() as u64];
    let too_many = [total + sizes[sizes.len() / 2], total + 1, total + 2];
    // The count of the smallest shapes is always offered, so it is not shuffled in with the rest.
    let mut mistakes: Vec<_> = too_few[1..].iter().chain(&too_many).copied().collect();
    mistakes.sort_by_cached_key(|_| rng.u32(..));

    let near_misses = (1..).flat_map(|by| [total.saturating_sub(by), total + by]);
    let mut choices = Vec::new();
    for choice in [total, smallest].into_iter().chain(mistakes).chain(near_misses) {
        if choices.len() == count {
            break;
        }
        choices.extend((choice > 0 && !choices.contains(&choice)).then_some(choice));
    }
    choices.sort_by_cached_key(|_| rng.u32(..));
    choices
}
