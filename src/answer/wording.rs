//! Counts in words, the same in every kind of answer.

use crate::count::{Counts, Size, Tally};
use crate::geometry::Segment;

/// `1296`, but `1,999,998`.
pub(super) fn number(value: u64) -> String {
    match value {
        ..10_000 => value.to_string(),
        _ => in_threes(value),
    }
}

fn in_threes(value: u64) -> String {
    match value / 1000 {
        0 => value.to_string(),
        thousands => format!("{},{:03}", in_threes(thousands), value % 1000),
    }
}

/// `square` or `squares`, to follow `count`.
pub(super) fn noun(tally: &Tally, count: u64) -> &'static str {
    match (tally.shape(), count) {
        (Some(shape), 1) => shape.singular(),
        (Some(shape), _) => shape.name(),
        (None, 1) => "copy",
        (None, _) => "copies",
    }
}

/// `40 squares`
pub(super) fn total(tally: &Tally) -> String {
    format!("{} {}", number(tally.total()), noun(tally, tally.total()))
}

/// `40 squares, 118 rectangles`
pub(super) fn totals(counts: &Counts) -> String {
    counts.tallies().iter().map(total).collect::<Vec<_>>().join(", ")
}

/// `16 of 1×1`
pub(super) fn size(size: &Size) -> String {
    format!("{} of {}", number(size.count), size.label)
}

/// `212 of 31 other sizes`
pub(super) fn other_sizes(count: u64, sizes: usize) -> String {
    format!("{} of {sizes} other {}", number(count), if sizes == 1 { "size" } else { "sizes" })
}

/// At most `most` phrases like `16 of 1×1` that add up to the total: the last may stand for many sizes.
pub(super) fn sizes(tally: &Tally, most: usize) -> Vec<String> {
    let all = tally.sizes();
    let (listed, rest) = all.split_at(if all.len() > most { most.saturating_sub(1) } else { all.len() });
    let lump = (!rest.is_empty()).then(|| other_sizes(rest.iter().map(|size| size.count).sum(), rest.len()));
    listed.iter().map(size).chain(lump).collect()
}

/// `30 upright, 20 tilted`, if there are both.
pub(super) fn tilts(tally: &Tally) -> Option<String> {
    let tilted: u64 = tally.sizes().iter().filter(|size| size.tilted).map(|size| size.count).sum();
    let upright = tally.total() - tilted;
    (upright > 0 && tilted > 0).then(|| format!("{} upright, {} tilted", number(upright), number(tilted)))
}

/// The middle of a place in a picture: `412,230`.
pub(super) fn place(place: Segment) -> String {
    let middle = place.from.towards(place.to, 0.5);
    format!("{},{}", middle.x.round() as i64, middle.y.round() as i64)
}

impl Tally {
    /// The sizes in words, such as `4 of 1×1, 1 of 2×2`. Of more than `most`, the last are summed as one.
    pub fn sizes_in_words(&self, most: usize) -> String {
        let sizes = sizes(self, most);
        // Some labels have commas of their own.
        let sizes = sizes.join(if sizes.iter().any(|size| size.contains(", ")) { "; " } else { ", " });
        tilts(self).map(|tilts| format!("{tilts}: ")).unwrap_or_default() + &sizes
    }
}
