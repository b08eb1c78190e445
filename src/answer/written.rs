//! The question that a PDF or SVG puts beside a figure. A figure takes only the one that is its own.

use crate::ask::Query;
use crate::geometry::Bounds;
use crate::picture::Picture;

/// A question to one side counts as this many times farther off, since it may belong to the next column.
const SIDEWAYS: f64 = 2.0;
/// A question that is not understood belongs to a figure within this share of the figure's size. A higher value makes
/// every table in an article unsure; a lower one answers a figure as if nothing had been asked of it.
const MAX_DISTANCE: f64 = 0.5;

/// The nearest question above or beside a `figure`, or failing that the nearest below. One that is understood may head a
/// whole page of figures, but only until the next exercise begins.
pub(super) fn question(picture: &Picture, figure: Bounds) -> Option<Query> {
    let is_below = |phrase: Bounds| phrase.min.y > figure.max.y;
    let distance = |phrase: Bounds| {
        let apart = |low: f64, high: f64| low.max(high).max(0.0);
        let across = apart(phrase.min.x - figure.max.x, figure.min.x - phrase.max.x);
        let down = apart(phrase.min.y - figure.max.y, figure.min.y - phrase.max.y);
        libm::hypot(SIDEWAYS * across, down)
    };
    let mut phrases: Vec<_> = picture.writing.phrases.iter().collect();
    phrases.sort_by_key(|phrase| (is_below(phrase.0), distance(phrase.0) as u64));
    let is_near = |phrase: Bounds| distance(phrase) < MAX_DISTANCE * figure.longer_side();
    for (place, text) in phrases {
        if let Some(query) = Query::found_in(text) {
            let is_own = is_near(*place) || query.is_understood() && !is_below(*place);
            return is_own.then_some(query);
        }
        if begins_an_exercise(text) && !is_below(*place) {
            return None;
        }
    }
    None
}

/// Whether it is a number and then a sentence, as in "3. Colour the shape".
fn begins_an_exercise(text: &str) -> bool {
    let sentence = text
        .trim_start()
        .strip_prefix(char::is_numeric)
        .map(|rest| rest.trim_start_matches(char::is_numeric));
    sentence
        .and_then(|rest| rest.strip_prefix(['.', ')']))
        .is_some_and(|rest| rest.split_whitespace().count() > 2)
}
