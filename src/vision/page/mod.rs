//! Reads a page of several figures.
//!
//! `segmentation` finds where each figure lies, each is then read by itself, and `order` sorts the readings as a
//! person would read the page.

mod order;
mod segmentation;
mod small;

use rayon::prelude::*;

use super::debug_images::StageRecorder;
use super::{ReadContext, Scope};
use crate::reading::Reading;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::SortByNumber;
use gridcount_picture::Picture;
use segmentation::PageSegmentation;

/// Margin that is read around a figure, as a fraction of its size. A higher value takes in captions; a lower one
/// cuts off what segmentation missed.
const READ_PADDING: f64 = 0.09;
/// Margin that is read if the figure's lines run out of [`READ_PADDING`], as a fraction of its size. A higher value
/// takes in more of the page; a lower one still cuts the figure.
const READ_PADDING_IF_CUT: f64 = 0.6;
/// Margin that an answer shows around a figure, as a fraction of its size. A higher value shows the neighbours; a
/// lower one cuts off the figure's labels.
const SHOWN_PADDING: f64 = 0.25;
/// Smallest overlap of two readings of one figure, as a fraction of the larger box. A higher value reads a figure
/// twice because of a loose end; a lower one takes a merged page for one of its figures.
const MIN_SAME_FIGURE_OVERLAP: f64 = 0.8;

/// Reads every figure on the page, in reading order.
pub fn read_each(picture: &Picture, context: ReadContext, recorder: &StageRecorder) -> Vec<Reading> {
    let PageSegmentation { places, rectification, ink } = PageSegmentation::find(picture, context, recorder);
    let read = |place: &Bounds, places: &[Bounds]| {
        let within = |margin: f64| {
            let limits = padded(*place, margin, places).intersection(context.limits);
            recorder
                .read(
                    Some(limits),
                    picture,
                    ReadContext { limits, scope: Scope::Figure(rectification), ..context },
                )
                .ok()
        };
        let reading = within(READ_PADDING)?;
        let is_whole =
            |wider: &Reading| !wider.is_cut && wider.figure.region_count() > reading.figure.region_count();
        let reading =
            reading.is_cut.then(|| within(READ_PADDING_IF_CUT).filter(is_whole)).flatten().unwrap_or(reading);
        let place = Bounds::around([*place, reading.bounds()].iter().flat_map(|bounds| bounds.corners()));
        let shown = place.grown(SHOWN_PADDING * place.longer_side()).intersection(context.limits);
        // Rules and brackets enclose nothing.
        let figure = &reading.figure;
        let encloses_something = figure.region_count() + figure.circles().len() > 0;
        let is_open_figure = context.open_lines && figure.runs().len() > 2;
        (encloses_something || is_open_figure).then_some(Reading { visible_bounds: shown, ..reading })
    };
    // A closer pass may split what segmentation took for one figure.
    let split = |reading: Reading| {
        if reading.others.is_empty() {
            return vec![reading];
        }
        let parts: Vec<_> = reading.others.iter().chain([&reading]).map(Reading::bounds).collect();
        let around = [&parts[..], &places].concat();
        parts.par_iter().filter_map(|part| read(part, &around)).collect()
    };
    // Split twice: the parts may lie so close that only a still closer pass tells them apart.
    let readings = places.par_iter().filter_map(|place| read(place, &places)).flat_map(split).flat_map(split);
    // Rough parts may overlap, and so lead to one figure twice.
    let mut distinct: Vec<Reading> = Vec::new();
    for mut reading in readings.collect::<Vec<_>>() {
        if !distinct.iter().any(|other| are_same_figure(other.bounds(), reading.bounds())) {
            reading.set_others(Vec::new());
            distinct.push(reading);
        }
    }
    order::in_reading_order(distinct, Reading::bounds, &ink)
}

/// Whether two readings with these bounds are of one figure.
fn are_same_figure(a: Bounds, b: Bounds) -> bool {
    a.intersection(b).area() > MIN_SAME_FIGURE_OVERLAP * a.area().max(b.area())
}

/// Returns `main` with a full reading of each other figure, and a doubt about any that is nearly as prominent.
pub fn with_others(picture: &Picture, mut main: Reading, context: ReadContext) -> Reading {
    let place = main.bounds();
    let mut others = read_each(picture, context, &StageRecorder::default());
    let shared = |other: &Reading| other.bounds().intersection(place).area();
    let most_of = |k: &usize| shared(&others[*k]) > 0.5 * others[*k].bounds().area().min(place.area());
    let own = (0..others.len())
        .filter(most_of)
        .max_by(|&a, &b| others[a].prominence().total_cmp(&others[b].prominence()));
    // Switch to the page's own reading of the main figure only if that is subdivided. Scattered shapes stay one
    // figure.
    if let Some(own) =
        own.filter(|&k| !are_same_figure(place, others[k].bounds()) && others[k].figure.is_subdivided())
    {
        main = Reading { visible_bounds: main.visible_bounds, ..others.remove(own) };
    }
    let place = main.bounds();
    others.retain(|other| {
        place.depth(other.bounds().centre()) < 0.0 && other.bounds().depth(place.centre()) < 0.0
    });
    if others.is_empty() {
        return main;
    }
    others.sort_by_number(|other| -other.prominence());
    main.set_others(others);
    main
}

/// Grows `place` by a `margin`, as a fraction of its size, but stops half way to any of the `others`.
fn padded(place: Bounds, margin: f64, others: &[Bounds]) -> Bounds {
    let mut room = place.grown(margin * place.longer_side());
    for other in others {
        let before = place.min - other.max;
        let after = other.min - place.max;
        let widest = before.x.max(before.y).max(after.x).max(after.y);
        if widest > 0.0 && room.intersects(other.grown(widest / 2.0)) {
            let reach = |gap: Point| {
                let [x, y] = [gap.x, gap.y].map(|gap| if gap == widest { gap / 2.0 } else { f64::INFINITY });
                Point::new(x, y)
            };
            room =
                room.intersection(Bounds { min: place.min - reach(before), max: place.max + reach(after) });
        }
    }
    room
}
