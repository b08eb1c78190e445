//! Sorts the figures of a page into reading order: column by column if a rule or a gutter divides the page, and
//! otherwise row by row.

use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::SortByNumber;

/// Smallest vertical overlap of two figures in one row, as a fraction of the shorter one's height. A higher value
/// parts a short figure from a tall neighbour; a lower one joins rows that nearly touch on a skewed page.
const MIN_ROW_OVERLAP: f64 = 0.3;
/// Smallest height of a rule between columns, as a fraction of the height of all the figures. A higher value misses
/// a short rule; a lower one takes a mark in the margin for one.
const MIN_RULE_HEIGHT: f64 = 0.7;
/// Largest width of a rule, as a fraction of its length. A higher value takes in a table's lines; a lower one
/// misses a rule on a skewed scan.
const MAX_RULE_WIDTH: f64 = 0.05;
/// Smallest number of blobs of ink on each side of a gutter. A higher value misses columns with little text; a
/// lower one takes scattered figures with their letters for columns.
const MIN_COLUMN_BLOBS: usize = 10;

/// Sorts `items` into reading order. `place` gives an item's box, and `ink` has the points of each blob on the
/// page.
pub fn in_reading_order<T>(
    mut items: Vec<T>,
    place: impl Fn(&T) -> Bounds + Copy,
    ink: &[Vec<Point>],
) -> Vec<T> {
    items.sort_by_number(|item| place(item).min.x);
    let places: Vec<_> = items.iter().map(place).collect();
    match (1..places.len()).find(|&first| are_columns(&places[..first], &places[first..], ink)) {
        Some(first) => {
            let right = in_reading_order(items.split_off(first), place, ink);
            rows_first(items, place).into_iter().chain(right).collect()
        }
        None => rows_first(items, place),
    }
}

/// Whether the two groups are columns: a rule divides them, or a gutter that no text crosses does and their figures
/// form no rows.
fn are_columns(left: &[Bounds], right: &[Bounds], ink: &[Vec<Point>]) -> bool {
    let around = |places: &[Bounds]| Bounds::around(places.iter().flat_map(|place| [place.min, place.max]));
    let whole = around(&[left, right].concat());
    let gutter = around(left).max.x..around(right).min.x;
    if gutter.is_empty() {
        return false;
    }
    let is_among = |p: &Point| {
        let is_outside = |place: &Bounds| place.grown(MAX_RULE_WIDTH * place.longer_side()).depth(*p) < 0.0;
        whole.depth(*p) > 0.0 && left.iter().chain(right).all(is_outside)
    };
    let is_rule = |blob: &Vec<Point>| {
        let part = Bounds::around(blob.iter().copied().filter(is_among));
        gutter.contains(&part.centre().x)
            && part.size().y > MIN_RULE_HEIGHT * whole.size().y
            && part.size().x < MAX_RULE_WIDTH * part.size().y
    };
    if ink.iter().any(is_rule) {
        return true;
    }

    let is_level_with = |a: &Bounds, b: &Bounds| (a.min.y..a.max.y).contains(&b.centre().y);
    let has_unaligned_figure = |own: &[Bounds], others: &[Bounds]| {
        let is_unaligned = |figure: &Bounds| {
            others.iter().all(|other| !is_level_with(figure, other) && !is_level_with(other, figure))
        };
        own.len() > 1 && own.iter().any(is_unaligned)
    };
    let is_word =
        |blob: &Bounds| is_level_with(&whole, blob) && blob.size().y < MIN_RULE_HEIGHT * whole.size().y;
    let blobs = ink.iter().map(|blob| Bounds::around(blob.iter().copied()));
    let mut words: Vec<_> = blobs.filter(is_word).collect();
    words.sort_by_number(|word| word.min.x);
    // The gutter is wider than the space between two words, which is under a line's height.
    let space = gridcount_figure::stats::median(words.iter().map(|word| word.size().y));
    let mut reach = f64::NEG_INFINITY;
    let is_parted = words.iter().enumerate().any(|(before, word)| {
        let gap = reach..word.min.x;
        reach = reach.max(word.max.x);
        let is_wide = gap.end - gap.start > space;
        let is_in_gutter = gap.start < gutter.end && gap.end > gutter.start;
        let has_text_on_both_sides = before.min(words.len() - before) >= MIN_COLUMN_BLOBS;
        is_wide && is_in_gutter && has_text_on_both_sides
    });
    is_parted && has_unaligned_figure(left, right) && has_unaligned_figure(right, left)
}

/// Sorts `items` row by row from the top, and each row from the left.
fn rows_first<T>(mut items: Vec<T>, place: impl Fn(&T) -> Bounds) -> Vec<T> {
    items.sort_by_number(|item| place(item).min.y);
    let mut rows: Vec<Vec<T>> = Vec::new();
    for item in items {
        let own = place(&item);
        let is_in_same_row = |other: &T| {
            let other = place(other);
            own.intersection(other).size().y > MIN_ROW_OVERLAP * own.size().y.min(other.size().y)
        };
        match rows
            .last_mut()
            .filter(|row| is_in_same_row(&row[0]) || row.iter().rev().take(1).all(is_in_same_row))
        {
            Some(row) => row.push(item),
            None => rows.push(vec![item]),
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by_number(|item| place(item).min.x));
    rows.into_iter().flatten().collect()
}
