//! The order in which a person reads the figures of a page.

use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::SortByNumber;

/// A figure is in a row if it shares this much of its height, or of the row's first figure's, with that one. Less
/// joins rows that nearly touch on a skewed page; more parts a short figure from a tall neighbour.
const ABREAST: f64 = 0.3;
/// A rule between columns runs along this share of the figures' height. Less takes a margin's mark for one.
const RULED: f64 = 0.7;
/// A rule is at most this wide, as a share of its length. Less misses one on a skewed scan; more takes in a table's lines.
const UPRIGHT: f64 = 0.05;
/// Columns of text have at least so many blobs of ink each, beside their figures. Fewer take scattered figures with
/// their letters for columns.
const TEXT: usize = 10;

/// Column by column if the page is set in columns, and else row by row. `ink` has points all over each of its blobs.
pub fn as_read<T>(mut items: Vec<T>, place: impl Fn(&T) -> Bounds + Copy, ink: &[Vec<Point>]) -> Vec<T> {
    items.sort_by_number(|item| place(item).min.x);
    let places = Vec::from_iter(items.iter().map(place));
    match (1..places.len()).find(|&first| are_columns(&places[..first], &places[first..], ink)) {
        Some(first) => {
            let right = as_read(items.split_off(first), place, ink);
            rows_first(items, place).into_iter().chain(right).collect()
        }
        None => rows_first(items, place),
    }
}

/// Whether a lone rule parts the two groups; or else a gutter that no text crosses, with figures that form no rows.
fn are_columns(left: &[Bounds], right: &[Bounds], ink: &[Vec<Point>]) -> bool {
    let around = |places: &[Bounds]| Bounds::around(places.iter().flat_map(|place| [place.min, place.max]));
    let (whole, gutter) = (around(&[left, right].concat()), around(left).max.x..around(right).min.x);
    if gutter.is_empty() {
        return false;
    }
    let is_among = |p: &Point| {
        whole.depth(*p) > 0.0
            && left
                .iter()
                .chain(right)
                .all(|place| place.grown(UPRIGHT * place.longer_side()).depth(*p) < 0.0)
    };
    let is_rule = |blob: &Vec<Point>| {
        let part = Bounds::around(blob.iter().copied().filter(is_among));
        gutter.contains(&part.centre().x)
            && part.size().y > RULED * whole.size().y
            && part.size().x < UPRIGHT * part.size().y
    };
    if ink.iter().any(is_rule) {
        return true;
    }

    let has_loner = |own: &[Bounds], others: &[Bounds]| {
        own.len() > 1
            && own.iter().any(|own| {
                others.iter().all(|other| {
                    !(own.min.y..own.max.y).contains(&other.centre().y)
                        && !(other.min.y..other.max.y).contains(&own.centre().y)
                })
            })
    };
    let blobs = ink.iter().map(|blob| Bounds::around(blob.iter().copied()));
    let mut words = Vec::from_iter(blobs.filter(|blob| {
        (whole.min.y..whole.max.y).contains(&blob.centre().y) && blob.size().y < RULED * whole.size().y
    }));
    words.sort_by_number(|word| word.min.x);
    // The gutter is wider than the space between two words, which is under a line's height.
    let space = gridcount_figure::stats::median(words.iter().map(|word| word.size().y));
    let mut reach = f64::NEG_INFINITY;
    let is_parted = words.iter().enumerate().any(|(before, word)| {
        let gap = reach..word.min.x;
        reach = reach.max(word.max.x);
        gap.end - gap.start > space
            && gap.start < gutter.end
            && gap.end > gutter.start
            && before.min(words.len() - before) >= TEXT
    });
    is_parted && has_loner(left, right) && has_loner(right, left)
}

/// Row by row from the top, and each row from the left.
fn rows_first<T>(mut items: Vec<T>, place: impl Fn(&T) -> Bounds) -> Vec<T> {
    items.sort_by_number(|item| place(item).min.y);
    let mut rows: Vec<Vec<T>> = Vec::new();
    for item in items {
        let own = place(&item);
        let is_abreast = |other: &T| {
            let other = place(other);
            own.within(other).size().y > ABREAST * own.size().y.min(other.size().y)
        };
        match rows.last_mut().filter(|row| is_abreast(&row[0]) || row.iter().rev().take(1).all(is_abreast)) {
            Some(row) => row.push(item),
            None => rows.push(vec![item]),
        }
    }
    rows.iter_mut().for_each(|row| row.sort_by_number(|item| place(item).min.x));
    rows.into_iter().flatten().collect()
}
