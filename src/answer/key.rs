//! Draws the answer key of a page: the page itself, with a label beside each figure that gives its answer.

use super::viewport::{Viewport, resized};
use super::{Answer, wording};
use crate::paint::badge::{BADGE_RADIUS_PX, draw_badge};
use crate::paint::colours::{DOUBT, FIGURE, INK, PAPER};
use crate::paint::{Canvas, Colour, TextStyle};
use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::working::Working;
use gridcount_picture::{Crop, Picture};

/// Smallest length of the page's longer side, in pixels. A higher value blurs a small page; a lower one leaves no room
/// for labels.
const MIN_PAGE_SIDE_PX: f64 = 1000.0;
/// Largest length of the page's longer side, in pixels. A higher value makes a large file; a lower one blurs the page's
/// print.
const MAX_PAGE_SIDE_PX: f64 = 2000.0;
/// The size of a label's text, as a share of the page's longer side.
const TEXT_SIZE_SHARE: f64 = 0.013;
/// Smallest size of a label's text, in pixels. A higher value makes labels cover close figures; a lower one is
/// unreadable.
const MIN_TEXT_SIZE_PX: f64 = 11.0;
/// The width at which a sum is wrapped, in multiples of the text size.
const SUM_WIDTH: f64 = 10.0;
/// The space around a label's text, in pixels.
const PADDING_PX: f64 = 5.0;
/// Paper that is added to each side of the page, as a share of its longer side, for labels that have no other room.
const MARGIN: f64 = 0.03;

/// The cost of each step down the order of [`places`]. A higher value covers print to stay on the right of the figure;
/// a lower one scatters the labels on all sides.
const PLACE_RANK_COST: f64 = 0.02;

/// One way to draw a label.
struct LabelForm {
    /// The size of its text, as a share of the full size.
    scale: f64,
    has_working: bool,
    /// The penalty for using it, on the scale of [`covering_cost`].
    cost: f64,
}

/// The forms of a label, largest first. The smaller ones are used only where there is little room.
const LABEL_FORMS: [LabelForm; 4] = [
    LabelForm { scale: 1.0, has_working: true, cost: 0.0 },
    LabelForm { scale: 0.8, has_working: true, cost: 0.2 },
    LabelForm { scale: 0.8, has_working: false, cost: 0.6 },
    LabelForm { scale: 0.62, has_working: false, cost: 0.8 },
];

/// Draws the answer key of a page as a PNG file: `page`, or the part within `crop`, with each answer beside its figure.
///
/// The answers are of figures that were [read](crate::read_each) in that page, and each comes with its number.
/// An answer's own [label](Answer::label) takes the place of that, and one that is [skipped](crate::KeyEntry) is left out.
pub fn answer_key(page: &Picture, crop: Option<Crop>, answers: &[(usize, &Answer)]) -> Vec<u8> {
    let page = answers.first().and_then(|(_, answer)| answer.input.reading.frame.as_ref()).unwrap_or(page);
    let whole = page.bounds();
    let window = crop.map_or(whole, |crop| crate::pixels::crop_bounds(crop).intersection(whole));
    let side = window.longer_side().clamp(MIN_PAGE_SIDE_PX, MAX_PAGE_SIDE_PX);
    let (scale, margin) = (side / window.longer_side(), (MARGIN * side).round());
    let crop_edge = if window == whole { 0.0 } else { 1.0 + 1.0 / scale };
    let mut canvas = resized(page, window.grown(-crop_edge), scale);
    let is_on_paper = |answer: &Answer| {
        let viewport = Viewport::close_up(&answer.input, MIN_PAGE_SIDE_PX / 2.0);
        viewport.has_dark_ink(&viewport.backdrop())
    };
    if answers.first().is_some_and(|(_, answer)| is_on_paper(answer)) {
        canvas.brighten();
    }
    let mut canvas = canvas.padded(margin + crop_edge * scale);
    let answers: Vec<_> = answers.iter().filter(|(_, answer)| !answer.entry().is_skipped).collect();

    let to_canvas = |p: Point| (p - window.min) * scale + Point::new(margin, margin);
    let figures = answers.iter().map(|(_, answer)| answer.input.bounds());
    let mut taken: Vec<_> =
        figures.map(|b| Bounds { min: to_canvas(b.min), max: to_canvas(b.max) }.grown(3.0)).collect();
    let unlabelled_page = canvas.clone();
    // No label covers another, or the number of a figure.
    let mut labelled: Vec<_> =
        taken.iter().map(|figure| Bounds::around([figure.min]).grown(BADGE_RADIUS_PX + 2.0)).collect();
    for (index, &&(number, answer)) in answers.iter().enumerate() {
        let labels = LABEL_FORMS.map(|form| {
            let text_size = (form.scale * TEXT_SIZE_SHARE * side).max(MIN_TEXT_SIZE_PX);
            (label(answer, text_size, form.has_working), form.cost)
        });
        let is_free = |place: Bounds| labelled.iter().all(|label| !label.intersects(with_badge(place)));
        let anywhere = || {
            let (smallest, _) = &labels[labels.len() - 1];
            nearest_free(&unlabelled_page, smallest, taken[index].centre(), is_free)
                .map(|place| (smallest, place))
        };
        if let Some((label, place)) =
            best_beside(&labels, taken[index], &taken, &unlabelled_page, is_free).or_else(anywhere)
        {
            canvas.paste(label, place.min);
            taken.push(with_badge(place));
            labelled.push(with_badge(place));
            let own = answer.label().filter(|label| TextStyle::can_write(label));
            let (number, colour) = (own.map_or_else(|| number.to_string(), str::to_owned), colour(answer));
            draw_badge(&mut canvas, taken[index].min, &number, colour);
            draw_badge(&mut canvas, Point::new(place.min.x, place.centre().y), &number, colour);
        }
    }
    canvas.into_picture().to_compact_png()
}

/// Chooses the cheapest of the `labels`, each of which comes with its own cost, and a free place for it by the `figure`.
fn best_beside<'a>(
    labels: &'a [(Canvas, f64)],
    figure: Bounds,
    taken: &[Bounds],
    page: &Canvas,
    is_free: impl Fn(Bounds) -> bool,
) -> Option<(&'a Canvas, Bounds)> {
    let mut candidates = Vec::new();
    for (label, form_cost) in labels {
        let size = Point::new(label.width(), label.height());
        for (min, rank) in places(figure, size).zip(0..) {
            let place = Bounds { min, max: min + size };
            if is_free(place) {
                let cost = form_cost + PLACE_RANK_COST * f64::from(rank) + covering_cost(place, taken, page);
                candidates.push((cost, label, place));
            }
        }
    }
    candidates.retain(|(cost, ..)| cost.is_finite());
    let (_, label, place) = candidates.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((label, place))
}

/// The box that a label at `place` covers, together with its badge.
fn with_badge(place: Bounds) -> Bounds {
    let badge = Bounds::around([Point::new(place.min.x, place.centre().y)]).grown(BADGE_RADIUS_PX + 2.0);
    Bounds::around([place.grown(2.0), badge].into_iter().flat_map(Bounds::corners))
}

/// Searches the whole `page` for the free place for `label` that is nearest to a figure's `centre`.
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

/// Draws a figure's label, with room on the left for half a badge. With `has_working`, each count has its sum below it,
/// and a question that the user asked stands above.
fn label(answer: &Answer, size: f64, has_working: bool) -> Canvas {
    let lines = match &answer.entry().answer {
        Some(own) => vec![
            Canvas::text(&wording::own_answer(own), TextStyle::bold(size, INK), 1.5 * SUM_WIDTH * size),
            Canvas::text(wording::BY_HAND, TextStyle::regular(0.85 * size, INK), f64::MAX),
        ],
        None => count_lines(answer, size, has_working),
    };
    let parts = [Canvas::new(2.0 * PADDING_PX, 1.0, PAPER), Canvas::stack(&lines, 0.0)];
    let mut label = Canvas::flow(&parts, f64::MAX, Point::default()).padded(PADDING_PX);
    label.frame(colour(answer));
    label
}

fn colour(answer: &Answer) -> Colour {
    if answer.is_sure() || answer.entry().answer.is_some() { FIGURE } else { DOUBT }
}

/// The lines of a label that gives gridcount's own counts.
fn count_lines(answer: &Answer, size: f64, has_working: bool) -> Vec<Canvas> {
    let mut lines = Vec::new();
    let quote = wording::quote(answer).filter(|_| has_working && answer.question.query.is_some());
    lines.extend(
        quote.map(|quote| Canvas::text(&quote, TextStyle::regular(0.85 * size, INK), 1.5 * SUM_WIDTH * size)),
    );
    for tally in answer.lead_first().filter(|tally| answer.shows(tally)) {
        lines.push(Canvas::text(&wording::total(tally), TextStyle::bold(size, INK), 1.5 * SUM_WIDTH * size));
        let working = has_working.then(|| answer.working(tally)).filter(Working::has_terms);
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
    let (Bounds { min, max }, middle) = (figure.grown(3.0 * PADDING_PX), figure.centre() - size / 2.0);
    let (left, above) = (min.x - size.x, min.y - size.y);
    let (right, low) = (figure.max.x - size.x, figure.max.y - size.y);
    let beside = [(max.x, middle.y), (max.x, figure.min.y), (max.x, low), (middle.x, max.y), (right, max.y)];
    let others = [(figure.min.x, max.y), (left, middle.y), (middle.x, above), (right, above)];
    let upon = [(middle.x, middle.y), (middle.x, figure.min.y), (middle.x, low)];
    beside.into_iter().chain(others).chain(upon).map(|(x, y)| Point::new(x, y))
}

/// The cost of putting a label at `place`. It rises with the figures, labels and print that it would cover, and is
/// infinite off the page.
fn covering_cost(place: Bounds, taken: &[Bounds], page: &Canvas) -> f64 {
    let whole = Bounds { min: Point::default(), max: Point::new(page.width(), page.height()) };
    if !whole.contains(place.grown(3.0 * PADDING_PX)) {
        return f64::INFINITY;
    }
    let row =
        |y: usize| &page.pixels()[y * page.width() as usize..][place.min.x as usize..place.max.x as usize];
    let rows = (place.min.y as usize..place.max.y as usize).map(row);
    let edges =
        rows.flat_map(|row| row.windows(3)).filter(|three| three[0][1].abs_diff(three[2][1]) > 40).count();
    let covered: f64 = taken.iter().map(|other| other.intersection(place).area()).sum();
    (4.0 * covered + 20.0 * edges as f64) / place.area()
}
