//! Counts in words, the same in every kind of answer.

pub(super) use crate::conventions::amounts::{number, other_sizes, size, sizes, tilts};
use crate::count::{Counts, Tally};
use crate::geometry::Segment;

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

/// The middle of a place in a picture: `412,230`.
pub(super) fn place(place: Segment) -> String {
    let middle = place.from.towards(place.to, 0.5);
    format!("{},{}", middle.x.round() as i64, middle.y.round() as i64)
}
