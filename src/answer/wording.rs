//! Counts in words, the same in every kind of answer.

use crate::count::{Counts, Tally};
use crate::figure::decimal;
use crate::geometry::Segment;
pub(super) use crate::working::amounts::{noun, number, other_sizes};

/// `40 squares`
pub(super) fn total(tally: &Tally) -> String {
    format!(
        "{} {}",
        tally.amount(),
        if tally.share().is_some() { "shaded" } else { noun(tally.shape(), tally.total()) }
    )
}

/// `40 squares, 118 rectangles`
pub(super) fn totals(counts: &Counts) -> String {
    totals_of(counts.tallies(), counts)
}

/// [`totals`], with the tallies in another order.
pub(super) fn totals_of<'a>(tallies: impl IntoIterator<Item = &'a Tally>, counts: &Counts) -> String {
    let cut_short = counts
        .cut_short()
        .iter()
        .copied()
        .chain(counts.unsuited().iter().copied().map(Some))
        .map(|kind| format!("{} not counted", noun(kind, 2)));
    tallies.into_iter().map(total).chain(cut_short).collect::<Vec<_>>().join(", ")
}

/// The middle of a place in a picture: `412,230`.
pub(super) fn place(place: Segment, decimals: usize) -> String {
    let middle = place.from.towards(place.to, 0.5);
    format!("{},{}", decimal(middle.x, decimals), decimal(middle.y, decimals))
}
