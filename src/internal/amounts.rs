//! Numbers and sizes in words, the same on a terminal as in a picture.

use crate::count::{Size, Tally};

/// `1296`, but `1,999,998`.
pub fn number(value: u64) -> String {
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

/// `16 of 1×1`
pub fn size(size: &Size) -> String {
    format!("{} of {}", number(size.count), size.label)
}

/// `212 of 31 other sizes`
pub fn other_sizes(count: u64, sizes: usize) -> String {
    format!("{} of {sizes} other {}", number(count), if sizes == 1 { "size" } else { "sizes" })
}

/// At most `most` phrases like `16 of 1×1` that add up to the total: the last may stand for many sizes.
pub fn sizes(tally: &Tally, most: usize) -> Vec<String> {
    let all = tally.sizes();
    let (listed, rest) = all.split_at(if all.len() > most { most.saturating_sub(1) } else { all.len() });
    let lump = (!rest.is_empty()).then(|| other_sizes(rest.iter().map(|size| size.count).sum(), rest.len()));
    listed.iter().map(size).chain(lump).collect()
}

/// `30 upright, 20 tilted`, if there are both.
pub fn tilts(tally: &Tally) -> Option<String> {
    let tilted: u64 = tally.sizes().iter().filter(|size| size.tilted).map(|size| size.count).sum();
    let upright = tally.total() - tilted;
    (upright > 0 && tilted > 0).then(|| format!("{} upright, {} tilted", number(upright), number(tilted)))
}
