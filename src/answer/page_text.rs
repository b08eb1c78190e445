//! Finds each figure's question and exercise number in the text of a PDF or SVG.

use gridcount_figure::ask::Query;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::SortByNumber;
use gridcount_picture::Picture;

/// The factor on a question's horizontal distance from a figure. A higher value passes over a question that stands
/// beside the figure; a lower one takes the question of the next column.
const SIDEWAYS_WEIGHT: f64 = 2.0;
/// A question that is not understood belongs to a figure within this share of the figure's size. A higher value makes
/// every table in an article unsure; a lower one answers a figure as if nothing had been asked of it.
const MAX_DISTANCE: f64 = 0.5;

/// A number in the margin counts as this share of its distance to the side. A higher value takes a number from above for
/// a centred figure; a lower one takes that of the next column.
const MARGIN_WEIGHT: f64 = 0.4;

/// Finds the nearest question above or beside a `figure`, or else the nearest below. A question that is understood
/// applies to all the figures beneath it, until the next exercise begins.
pub(super) fn question(picture: &Picture, figure: Bounds) -> Option<Query> {
    let is_below = |phrase: Bounds| phrase.min.y > figure.max.y;
    let distance = |phrase: Bounds| {
        let apart = |low: f64, high: f64| low.max(high).max(0.0);
        let across = apart(phrase.min.x - figure.max.x, figure.min.x - phrase.max.x);
        let down = apart(phrase.min.y - figure.max.y, figure.min.y - phrase.max.y);
        libm::hypot(SIDEWAYS_WEIGHT * across, down)
    };
    let mut phrases: Vec<_> = phrases(picture).collect();
    phrases.sort_by_number(|phrase| distance(phrase.0).floor());
    phrases.sort_by_number(|phrase| is_below(phrase.0));
    let is_near = |phrase: Bounds| distance(phrase) < MAX_DISTANCE * figure.longer_side();
    for (place, text) in phrases {
        if let Some(query) = Query::found_in(text) {
            let stands_over_figure = query.is_understood() && !is_below(place);
            let is_own = is_near(place) || stands_over_figure;
            return is_own.then_some(query);
        }
        if begins_an_exercise(text) && !is_below(place) {
            return None;
        }
    }
    None
}

/// Finds the exercise number of each of a page's `figures`. Figures that share a number get letters after it.
pub(super) fn numbers(picture: &Picture, figures: &[Bounds]) -> Vec<Option<String>> {
    let is_outside_figures = |place: Bounds| figures.iter().all(|figure| figure.depth(place.centre()) < 0.0);
    let printed: Vec<_> = phrases(picture)
        .filter_map(|(place, text)| {
            Some((place, exercise_number(text).filter(|_| is_outside_figures(place))?))
        })
        .collect();
    let nearest = |figure: &Bounds| {
        let distance = |place: Bounds| {
            (figure.min.y - place.max.y).abs() + MARGIN_WEIGHT * (figure.min.x - place.min.x).abs()
        };
        let before = (0..printed.len())
            .filter(|&k| printed[k].0.min.x < figure.max.x && printed[k].0.min.y < figure.centre().y);
        before.min_by(|&a, &b| distance(printed[a].0).total_cmp(&distance(printed[b].0)))
    };
    let owners: Vec<_> = figures.iter().map(nearest).collect();
    let label = |(index, owner): (usize, &Option<usize>)| {
        let sharing = |owners: &[Option<usize>]| owners.iter().filter(|&other| other == owner).count();
        let letter = ('a'..='z').nth(sharing(&owners[..index])).filter(|_| sharing(&owners) > 1);
        Some(printed[(*owner)?].1.chars().chain(letter).collect())
    };
    owners.iter().enumerate().map(label).collect()
}

/// The number that a phrase starts with, as in "14. How many", "14)", "Q14" or "Question 14:".
fn exercise_number(text: &str) -> Option<&str> {
    let text = text.trim_start().trim_start_matches('(');
    let words = ["Question", "Problem", "Exercise", "Puzzle", "Q.", "Q"];
    let after_word = words.iter().find_map(|word| text.strip_prefix(word)).map(str::trim_start);
    let text = after_word.unwrap_or(text);
    let (number, rest) =
        text.split_at(text.find(|symbol: char| !symbol.is_ascii_digit()).unwrap_or(text.len()));
    let has_punctuation =
        rest.strip_prefix(['.', ')', '、']).is_some_and(|rest| !rest.starts_with(char::is_numeric));
    ((1..=3).contains(&number.len()) && (has_punctuation || after_word.is_some())).then_some(number)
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

/// The phrases that are printed on the page, each with its box.
fn phrases(picture: &Picture) -> impl Iterator<Item = (Bounds, &str)> {
    let to_bounds = |[left, top, right, bottom]: [f64; 4]| Bounds {
        min: Point::new(left, top),
        max: Point::new(right, bottom),
    };
    picture.phrases().map(move |(place, text)| (to_bounds(place), text))
}
