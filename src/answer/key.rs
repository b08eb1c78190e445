//! The answer key of a page: the page itself, with each figure's answer beside it.

use super::badge::badge;
use super::paint::colours::{DOUBT, FIGURE, INK, PAPER};
use super::paint::{Canvas, Lettering};
use super::viewport::resized;
use super::{Answer, wording};
use crate::geometry::{Bounds, Point};
use crate::picture::{Crop, Picture};

/// The limits on the page's longer side, in pixels. Smaller is blurred in print; larger is slow to write.
const SHORTEST: f64 = 1000.0;
const LONGEST: f64 = 2000.0;
/// The size of a label's lettering, as a share of that side, and the least that it shrinks to among close figures.
const LETTERING: f64 = 0.013;
const SMALLEST: f64 = 11.0;
/// Around a label's text, in pixels.
const PADDING: f64 = 5.0;
/// Paper that is added to each side of the page, as a share of its longer side, for labels that have no other room.
const MARGIN: f64 = 0.03;

/// A PNG file of `page`, or of the part within `crop`, with the counts of each answer beside its figure.
///
/// The answers are of figures that were [read](crate::read_each) in that page, and each comes with its number.
pub fn answer_key(page: &Picture, crop: Option<Crop>, answers: &[(usize, &Answer)]) -> Vec<u8> {
    let page = answers.first().and_then(|(_, answer)| answer.scene.reading.frame.as_ref()).unwrap_or(page);
    let whole = page.bounds();
    let window = crop.map_or(whole, |crop| crop.bounds().within(whole));
    let side = window.longer_side().clamp(SHORTEST, LONGEST);
    let (scale, margin) = (side / window.longer_side(), (MARGIN * side).round());
    let fringe = if window == whole { 0.0 } else { 1.0 + 1.0 / scale };
    let mut canvas = resized(page, window.grown(-fringe), scale).padded(margin + fringe * scale);

    let show = |p: Point| (p - window.min) * scale + Point::new(margin, margin);
    let figures = answers.iter().map(|(_, answer)| answer.scene.bounds());
    let mut taken: Vec<_> =
        figures.map(|b| Bounds { min: show(b.min), max: show(b.max) }.grown(3.0)).collect();
    let bare = canvas.clone();
    for (index, &(number, answer)) in answers.iter().enumerate() {
        let labels = [1.0, 0.8, 0.62]
            .map(|share| (label(answer, (share * LETTERING * side).max(SMALLEST)), 1.0 - share));
        let tries = labels.iter().flat_map(|(label, shrink)| {
            let size = Point::new(label.width(), label.height());
            let places = places(taken[index], size).map(move |min| Bounds { min, max: min + size });
            places.zip(0..).map(move |(place, rank)| (label, place, shrink + 0.02 * f64::from(rank)))
        });
        let costed = tries.map(|(label, place, cost)| (cost + hidden(place, &taken, &bare), label, place));
        if let Some((_, label, place)) = costed.min_by(|a, b| a.0.total_cmp(&b.0)) {
            canvas.paste(label, place.min);
            taken.push(place.grown(2.0));
            let colour = if answer.is_sure() { FIGURE } else { DOUBT };
            badge(&mut canvas, taken[index].min, number as u64, colour);
            badge(&mut canvas, Point::new(place.min.x, place.centre().y), number as u64, colour);
        }
    }
    canvas.into_picture().to_compact_png()
}

/// A line for each kind of shape that there is, with room on the left for half a badge.
fn label(answer: &Answer, size: f64) -> Canvas {
    let tallies = answer.counts.tallies();
    let is_shown = |total: u64| total > 0 || tallies.iter().all(|tally| tally.total() == 0);
    let totals =
        tallies.iter().filter(|tally| is_shown(tally.total())).map(|tally| (wording::total(tally), INK));
    let lines = totals.chain((!answer.is_sure()).then(|| ("unsure".to_owned(), DOUBT)));
    let lines: Vec<_> =
        lines.map(|(text, colour)| Canvas::text(&text, Lettering::bold(size, colour), f64::MAX)).collect();
    let parts = [Canvas::new(2.0 * PADDING, 1.0, PAPER), Canvas::stack(&lines, 0.0)];
    let mut label = Canvas::flow(&parts, f64::MAX, Point::default()).padded(PADDING);
    label.frame(if answer.is_sure() { FIGURE } else { DOUBT });
    label
}

/// Where the top left corner of a label may go, best first: right of the figure, below, left, above, and on it.
fn places(figure: Bounds, size: Point) -> impl Iterator<Item = Point> {
    let (Bounds { min, max }, middle) = (figure.grown(3.0 * PADDING), figure.centre() - size / 2.0);
    let (left, above) = (min.x - size.x, min.y - size.y);
    let (right, low) = (figure.max.x - size.x, figure.max.y - size.y);
    let beside = [(max.x, middle.y), (max.x, figure.min.y), (max.x, low), (middle.x, max.y), (right, max.y)];
    let others = [(figure.min.x, max.y), (left, middle.y), (middle.x, above), (right, above)];
    let upon = [(middle.x, middle.y), (middle.x, figure.min.y), (middle.x, low)];
    beside.into_iter().chain(others).chain(upon).map(|(x, y)| Point::new(x, y))
}

/// How bad it is to cover `place`: for lying off the page, on a figure or label, or on print.
fn hidden(place: Bounds, taken: &[Bounds], page: &Canvas) -> f64 {
    let whole = Bounds { min: Point::default(), max: Point::new(page.width(), page.height()) };
    if !whole.holds(place.grown(3.0 * PADDING)) {
        return f64::INFINITY;
    }
    let row =
        |y: usize| &page.pixels()[y * page.width() as usize..][place.min.x as usize..place.max.x as usize];
    let rows = (place.min.y as usize..place.max.y as usize).map(row);
    let edges =
        rows.flat_map(|row| row.windows(3)).filter(|three| three[0][1].abs_diff(three[2][1]) > 40).count();
    let covered: f64 = taken.iter().map(|other| other.within(place).area()).sum();
    (4.0 * covered + 20.0 * edges as f64) / place.area()
}
