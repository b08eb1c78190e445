//! Which kind of shape a question asks for, in the user's own words.

mod words;

use std::ops::Range;

use crate::count::Shape;
use words::{KINDS, LANGUAGES};

impl Shape {
    /// The kind that a question asks for, in any of some twenty languages; none if it names no kind.
    ///
    /// ```
    /// use gridcount::Shape;
    ///
    /// assert_eq!(Shape::asked_in("How many triangles are in this square?"), Some(Shape::Triangle));
    /// assert_eq!(Shape::asked_in("この正方形の中に三角形はいくつありますか"), Some(Shape::Triangle));
    /// assert_eq!(Shape::asked_in("What is the time?"), None);
    /// ```
    pub fn asked_in(question: &str) -> Option<Self> {
        Self::named_in(question).map(|named| named.0)
    }

    /// The same for any text on a page, which must also have words such as "how many".
    pub(crate) fn counted_in(text: &str) -> Option<Self> {
        Self::named_in(text).filter(|named| named.1).map(|named| named.0)
    }

    /// The kind, and whether there are such words.
    fn named_in(question: &str) -> Option<(Self, bool)> {
        let text = tidied(question);
        let stems =
            LANGUAGES.iter().flat_map(|language| language.shapes.iter().chain(&language.others).zip(KINDS));
        let all = Vec::from_iter(
            stems.flat_map(|(stems, kind)| found(&text, stems).map(move |place| (place, kind))),
        );
        // The word for a rectangle may hold that for a square.
        let is_whole = |(own, _): &&(Range<usize>, Self)| {
            !all.iter()
                .any(|(other, _)| other.start <= own.start && own.end <= other.end && other.len() > own.len())
        };
        let mut named = Vec::from_iter(all.iter().filter(is_whole));
        // "What fraction of the square is shaded?" is no question about squares.
        if named.iter().any(|named| named.1 == Self::Shaded) {
            return Some((Self::Shaded, true));
        }
        named.sort_by_cached_key(|(place, _)| place.start);

        // Of several kinds, that is asked for which stands nearest to words such as "how many", on their proper side
        // or else on the other.
        let leading = Vec::from_iter(LANGUAGES.iter().flat_map(|language| found(&text, language.before)));
        let trailing = Vec::from_iter(LANGUAGES.iter().flat_map(|language| found(&text, language.after)));
        let distance = |place: &Range<usize>| {
            let ahead = leading.iter().filter_map(|words| place.start.checked_sub(words.end));
            let behind = |all: &[Range<usize>]| {
                all.iter().filter_map(|words| words.start.checked_sub(place.end)).min()
            };
            [ahead.chain(behind(&trailing)).min(), behind(&leading)]
                .map(|distance| distance.unwrap_or(usize::MAX))
        };
        named
            .into_iter()
            .min_by_key(|named| distance(&named.0))
            .map(|named| (named.1, !(leading.is_empty() && trailing.is_empty())))
    }
}

/// In small letters, with single spaces, and without accents or vowel marks that were typed as signs of their own.
fn tidied(text: &str) -> String {
    let is_mark = |c: char| matches!(c, '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{65f}');
    Vec::from_iter(text.to_lowercase().replace(is_mark, "").split_whitespace()).join(" ")
}

/// Where any of the `stems`, which have commas between them, stands in `text`.
fn found<'a>(text: &'a str, stems: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    // The Latin, Greek and Cyrillic scripts end here. The others join small words to the next, or have no spaces.
    let is_spaced = |c: char| c < '\u{590}';
    let starts_a_word = move |&(at, stem): &(usize, &str)| {
        !stem.starts_with(is_spaced) || !text[..at].ends_with(|c: char| c.is_alphabetic() && is_spaced(c))
    };
    let places = stems.split(", ").filter(|stem| !stem.is_empty()).flat_map(|stem| text.match_indices(stem));
    places.filter(starts_a_word).map(|(at, stem)| at..at + stem.len())
}
