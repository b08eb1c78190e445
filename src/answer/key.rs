//! The answer key of a page: the page itself, with each figure's answer beside it.

use super::viewport::{Viewport, resized};
use super::{Answer, wording};
use crate::paint::badge::{BADGE_RADIUS_PX, draw_badge};
use crate::paint::colours::{DOUBT, FIGURE, INK, PAPER};
use crate::paint::{Canvas, Colour, TextStyle};
use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::working::Working;
use gridcount_picture::{Crop, Picture};

/// The limits on the page's longer side, in pixels.
const SHORTEST: f64 = 1000.0;
const LONGEST: f64 = 2000.0;
/// The size of a label's lettering, as a share of that side, and the least that it shrinks to among close figures.
const LETTERING: f64 = 0.013;
const SMALLEST: f64 = 11.0;
/// A sum is broken into lines of so many times that size.
const SUM_WIDTH: f64 = 10.0;
/// Around a label's text, in pixels.
const PADDING: f64 = 5.0;
/// Paper that is added to each side of the page, as a share of its longer side, for labels that have no other room.
const MARGIN: f64 = 0.03;

/// A PNG file of `page`, or of the part within `crop`, with the counts of each answer beside its figure.
///
/// The answers are of figures that were [read](crate::read_each) in that page, and each comes with its number.
/// An answer's own [label](Answer::label) takes the place of that, and one that is [skipped](crate::KeyEntry) is left out.
pub fn answer_key(page: &Picture, crop: Option<Crop>, answers: &[(usize, &Answer)]) -> Vec<u8> {
    let page = answers.first().and_then(|(_, answer)| answer.scene.reading.frame.as_ref()).unwrap_or(page);
    let whole = page.bounds();
    let window = crop.map_or(whole, |crop| crate::pixels::crop_bounds(crop).within(whole));
    let side = window.longer_side().clamp(SHORTEST, LONGEST);
    let (scale, margin) = (side / window.longer_side(), (MARGIN * side).round());
    let fringe = if window == whole { 0.0 } else { 1.0 + 1.0 / scale };
    let mut canvas = resized(page, window.grown(-fringe), scale);
    let is_on_paper = |answer: &Answer| {
        let viewport = Viewport::close_up(&answer.scene, SHORTEST / 2.0);
        viewport.has_dark_ink(&viewport.backdrop())
    };
    if answers.first().is_some_and(|(_, answer)| is_on_paper(answer)) {
        canvas.brighten();
    }
    let mut canvas = canvas.padded(margin + fringe * scale);
    let answers: Vec<_> = answers.iter().filter(|(_, answer)| !answer.entry().is_skipped).collect();

    let show = |p: Point| (p - window.min) * scale + Point::new(margin, margin);
    let figures = answers.iter().map(|(_, answer)| answer.scene.bounds());
    let mut taken: Vec<_> =
        figures.map(|b| Bounds { min: show(b.min), max: show(b.max) }.grown(3.0)).collect();
    let bare = canvas.clone();
    // No label covers another, or the number of a figure.
    let mut written =
        Vec::from_iter(taken.iter().map(|figure| Bounds::around([figure.min]).grown(BADGE_RADIUS_PX + 2.0)));
    for (index, &&(number, answer)) in answers.iter().enumerate() {
        // Each with what it costs to use it: the smaller, and those without the working, only for want of room.
        let labels = [(1.0, true, 0.0), (0.8, true, 0.2), (0.8, false, 0.6), (0.62, false, 0.8)].map(
            |(share, is_worked, cost)| {
                (label(answer, (share * LETTERING * side).max(SMALLEST), is_worked), cost)
            },
        );
        let tries = labels.iter().flat_map(|(label, cost)| {
            let size = Point::new(label.width(), label.height());
            let places = places(taken[index], size).map(move |min| Bounds { min, max: min + size });
            places.zip(0..).map(move |(place, rank)| (label, place, cost + 0.02 * f64::from(rank)))
        });
        let is_free = |place: Bounds| written.iter().all(|label| !label.meets(with_badge(place)));
        let costed = tries.filter(|attempt| is_free(attempt.1));
        let costed = costed.map(|(label, place, cost)| (cost + hidden(place, &taken, &bare), label, place));
        let beside = costed.filter(|attempt| attempt.0.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0));
        let smallest = &labels[labels.len() - 1].0;
        let anywhere = || {
            nearest_free(&bare, smallest, taken[index].centre(), is_free).map(|place| (0.0, smallest, place))
        };
        if let Some((_, label, place)) = beside.or_else(anywhere) {
            canvas.paste(label, place.min);
            taken.push(with_badge(place));
            written.push(with_badge(place));
            let own = answer.label().filter(|label| TextStyle::can_write(label));
            let (number, colour) = (own.map_or_else(|| number.to_string(), str::to_owned), colour(answer));
            draw_badge(&mut canvas, taken[index].min, &number, colour);
            draw_badge(&mut canvas, Point::new(place.min.x, place.centre().y), &number, colour);
        }
    }
    canvas.into_picture().to_compact_png()
}

/// All that a label at `place` covers.
fn with_badge(place: Bounds) -> Bounds {
    let badge = Bounds::around([Point::new(place.min.x, place.centre().y)]).grown(BADGE_RADIUS_PX + 2.0);
    Bounds::around([place.grown(2.0), badge].into_iter().flat_map(Bounds::corners))
}

/// The place for `label` on the `page` that `is_free` and nearest to a figure's `centre`.
fn nearest_free(
    page: &Canvas,
    label: &Canvas,
    centre: Point,
    is_free: impl Fn(Bounds) -> bool,
) -> Option<Bounds> {
    let size = Point::new(label.width(), label.height());
    let steps =
        |room: f64| (BADGE_RADIUS_PX as u32..room as u32).step_by(BADGE_RADIUS_PX as usize).map(f64::from);
    let corners = steps(page.height() - size.y)
        .flat_map(|y| steps(page.width() - size.x).map(move |x| Point::new(x, y)));
    let free = corners.map(|min| Bounds { min, max: min + size }).filter(|&place| is_free(place));
    free.min_by(|a, b| a.centre().distance(centre).total_cmp(&b.centre().distance(centre)))
}

/// The leading counts, with room on the left for half a badge. If the label `is_worked`, each has its sum below, and the
/// user's question stands above. The page's own is there already.
fn label(answer: &Answer, size: f64, is_worked: bool) -> Canvas {
    let lines = match &answer.entry().answer {
        Some(own) => vec![
            Canvas::text(&wording::own_answer(own), TextStyle::bold(size, INK), 1.5 * SUM_WIDTH * size),
            Canvas::text(wording::BY_HAND, TextStyle::regular(0.85 * size, INK), f64::MAX),
        ],
        None => counted(answer, size, is_worked),
    };
    let parts = [Canvas::new(2.0 * PADDING, 1.0, PAPER), Canvas::stack(&lines, 0.0)];
    let mut label = Canvas::flow(&parts, f64::MAX, Point::default()).padded(PADDING);
    label.frame(colour(answer));
    label
}

fn colour(answer: &Answer) -> Colour {
    if answer.is_sure() || answer.entry().answer.is_some() { FIGURE } else { DOUBT }
}

fn counted(answer: &Answer, size: f64, is_worked: bool) -> Vec<Canvas> {
    let mut lines = Vec::new();
    let quote = wording::quote(answer).filter(|_| is_worked && answer.question.query.is_some());
    lines.extend(
        quote.map(|quote| Canvas::text(&quote, TextStyle::regular(0.85 * size, INK), 1.5 * SUM_WIDTH * size)),
    );
    for tally in answer.lead_first().filter(|tally| answer.shows(tally)) {
        lines.push(Canvas::text(&wording::total(tally), TextStyle::bold(size, INK), 1.5 * SUM_WIDTH * size));
        let working = is_worked.then(|| answer.working(tally)).filter(Working::has_terms);
        lines.extend(working.map(|sum| {
            Canvas::text(&sum.to_string(), TextStyle::regular(0.85 * size, INK), SUM_WIDTH * size)
        }));
    }
    let caveat =
        if answer.query().is_some() && answer.reply().is_none() { "question not answered" } else { "unsure" };
    lines.extend((!answer.is_sure()).then(|| Canvas::text(caveat, TextStyle::bold(size, DOUBT), f64::MAX)));
    lines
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
