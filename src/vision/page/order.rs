//! The order in which a person reads the figures of a page.

use crate::geometry::Bounds;

/// A figure is in a row if it shares this much of its height, or of the row's first figure's, with that one. Less
/// joins rows that nearly touch on a skewed page; more parts a short figure from a tall neighbour.
const ABREAST: f64 = 0.3;

/// Row by row from the top, and each row from the left.
pub fn rows_first<T>(mut items: Vec<T>, place: impl Fn(&T) -> Bounds) -> Vec<T> {
    items.sort_by(|a, b| place(a).min.y.total_cmp(&place(b).min.y));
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
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| place(a).min.x.total_cmp(&place(b).min.x)));
    rows.into_iter().flatten().collect()
}
