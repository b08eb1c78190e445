//! Numbers and sizes in words, the same on a terminal as in a picture.

use super::plain_label;
use super::sizes::rank;
use crate::count::{Shape, Size, Tally, condition};
pub use crate::text::number;

/// `1×1`, or `3rd smallest` for the size at that `place` if its own label has decimals.
pub fn size_label(tally: &Tally, place: usize) -> String {
    match &tally.sizes()[place] {
        size if size.is_mixed() => "all of them".to_owned(),
        size => plain_label(size).unwrap_or_else(|| rank(place, tally.sizes().len())),
    }
}

/// `squares`, or with its conditions `2×2 squares`.
pub fn name(tally: &Tally) -> String {
    match tally.shape() {
        Some(kind) if !tally.conditions().is_empty() => condition::title(kind, tally.conditions()),
        kind => noun(kind, 2).to_owned(),
    }
}

/// `16 of 1×1`
fn size(size: &Size) -> Option<String> {
    Some(format!("{} of {}", number(size.count), plain_label(size)?))
}

/// `212 of 31 other sizes`
pub fn other_sizes(count: u64, sizes: usize) -> String {
    format!("{} of {sizes} other {}", number(count), if sizes == 1 { "size" } else { "sizes" })
}

/// At most `most` phrases like `16 of 1×1` that add up to the total: the last may stand for many sizes. None if
/// they would have decimals in them.
pub fn sizes(tally: &Tally, most: usize) -> Option<Vec<String>> {
    let all = tally.sizes();
    let (listed, rest) = all.split_at(if all.len() > most { most.saturating_sub(1) } else { all.len() });
    let lump = (!rest.is_empty()).then(|| other_sizes(rest.iter().map(|size| size.count).sum(), rest.len()));
    listed.iter().map(size).chain(lump.map(Some)).collect()
}

/// `30 upright, 20 tilted`, if there are both.
pub fn tilts(tally: &Tally) -> Option<String> {
    let tilted: u64 = tally.sizes().iter().filter(|size| size.tilted).map(|size| size.count).sum();
    let upright = tally.total() - tilted;
    (upright > 0 && tilted > 0).then(|| format!("{} upright, {} tilted", number(upright), number(tilted)))
}

/// `square` or `squares`, to follow `count`.
pub fn noun(kind: Option<Shape>, count: u64) -> &'static str {
    match (kind, count) {
        (Some(Shape::Shaded), 1) => "shaded piece",
        (Some(Shape::Shaded), _) => "shaded pieces",
        (Some(shape), 1) => shape.singular(),
        (Some(shape), _) => shape.name(),
        (None, 1) => "copy",
        (None, _) => "copies",
    }
}
