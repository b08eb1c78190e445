//! Puts counts, places and questions into words, so that every kind of output words them alike.

use super::Answer;
use crate::paint::TextStyle;
use gridcount_figure::count::{Counts, Tally};
use gridcount_figure::decimal;
use gridcount_figure::geometry::Segment;
pub(super) use gridcount_figure::working::amounts::{name, noun, number, other_sizes};

/// What a key says under an answer that the user has typed over the count.
pub(super) const BY_HAND: &str = "entered by hand";
/// Largest number of characters of the user's text that a picture quotes. A higher value crowds out the answer; a lower
/// one cuts ordinary questions short.
const MAX_QUOTED_CHARS: usize = 140;

/// The question in quotes, for a picture. Returns `None` if there is none in words, or if the font cannot draw it.
pub(super) fn quote(answer: &Answer) -> Option<String> {
    let is_drawable =
        |character: &char| character.is_alphanumeric() || TextStyle::can_write(&character.to_string());
    let text: String = answer.query()?.text()?.chars().filter(is_drawable).collect();
    let end = text.char_indices().nth(MAX_QUOTED_CHARS).map(|(end, _)| text[..end].rfind(' ').unwrap_or(end));
    let quoted = end.map_or_else(|| format!("“{}”", text.trim()), |end| format!("“{}…”", &text[..end]));
    TextStyle::can_write(&quoted).then_some(quoted)
}

/// The user's own answer, for a picture. The report has it in full, in any script.
pub(super) fn own_answer(text: &str) -> String {
    let fits = text.chars().count() <= MAX_QUOTED_CHARS && TextStyle::can_write(text);
    if fits { text } else { "see the report" }.to_owned()
}

/// One count with its unit, such as `40 squares`.
pub(super) fn total(tally: &Tally) -> String {
    format!("{} {}", tally.amount(), tally.unit())
}

/// All the counts, such as `40 squares, 118 rectangles`.
pub(super) fn totals(counts: &Counts) -> String {
    totals_of(counts.tallies(), counts)
}

/// Like [`totals`], but for the given tallies. The kinds that `counts` could not count still follow.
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
