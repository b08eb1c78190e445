//! Words counts and sizes, so that the terminal and the pictures use the same phrases.

use super::plain_label;
use super::sizes::rank;
use crate::count::{Shape, Size, Tally, condition};
pub use crate::text::number;

/// The label of the size at `index`, such as `1×1`. A size with decimals gets its rank instead, such as `3rd smallest`.
pub fn size_label(tally: &Tally, index: usize) -> String {
    match &tally.sizes()[index] {
        size if size.is_mixed() => "all of them".to_owned(),
        size => plain_label(size).unwrap_or_else(|| rank(index, tally.sizes().len())),
    }
}

/// What a tally counts, with any conditions: `squares`, or `2×2 squares`.
pub fn name(tally: &Tally) -> String {
    match tally.shape() {
        Some(kind) if !tally.conditions().is_empty() => condition::title(kind, tally.conditions()),
        kind => noun(kind, 2).to_owned(),
    }
}

/// A count and its size, such as `16 of 1×1`. Returns `None` if the size has decimals.
fn size(size: &Size) -> Option<String> {
    Some(format!("{} of {}", number(size.count), plain_label(size)?))
}

/// A phrase for several sizes together, such as `212 of 31 other sizes`.
pub fn other_sizes(count: u64, sizes: usize) -> String {
    format!("{} of {sizes} other {}", number(count), if sizes == 1 { "size" } else { "sizes" })
}

/// At most `max_phrases` phrases like `16 of 1×1` that add up to the total. The last may stand for many sizes. Returns
/// `None` if a listed size has decimals.
pub fn sizes(tally: &Tally, max_phrases: usize) -> Option<Vec<String>> {
    let all = tally.sizes();
    let (listed, rest) =
        all.split_at(if all.len() > max_phrases { max_phrases.saturating_sub(1) } else { all.len() });
    let remainder =
        (!rest.is_empty()).then(|| other_sizes(rest.iter().map(|size| size.count).sum(), rest.len()));
    listed.iter().map(size).chain(remainder.map(Some)).collect()
}

/// A phrase such as `30 upright, 20 tilted`, if there are shapes of both sorts.
pub fn tilts(tally: &Tally) -> Option<String> {
    let tilted: u64 = tally.sizes().iter().filter(|size| size.tilted).map(|size| size.count).sum();
    let upright = tally.total() - tilted;
    (upright > 0 && tilted > 0).then(|| format!("{} upright, {} tilted", number(upright), number(tilted)))
}

/// The singular or plural noun that follows the number `count`. A `kind` of `None` stands for a pattern's copies.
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
