//! A page of several figures. A `survey` finds where each lies, and each is then read by itself.

mod order;
mod small;
mod survey;

use rayon::prelude::*;

use super::stages::Album;
use super::{Scope, Setting};
use crate::reading::Reading;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;
use survey::Survey;

use gridcount_figure::stats::SortByNumber;

/// The margin that is read around a figure, as a share of its size. Less cuts off what the survey missed; more takes
/// in captions.
const MARGIN: f64 = 0.09;
/// The same where its lines run out of that. The survey has then seen only a part of it.
const MARGIN_IF_CUT: f64 = 0.6;
/// The same for what an answer shows.
const SHOWN: f64 = 0.25;
/// Two readings are of one figure if their boxes share this much of the larger. Less takes a merged page for one of
/// its figures; more reads a figure twice for a loose end.
const SAME_PLACE: f64 = 0.8;

/// Every figure, in reading order.
pub fn read_each(picture: &Picture, setting: Setting, album: &Album) -> Vec<Reading> {
    let Survey { places, untilt, ink } = Survey::of(picture, setting, album);
    let read = |place: &Bounds, places: &[Bounds]| {
        let within = |margin: f64| {
            let limits = clear_of(*place, margin, places).within(setting.limits);
            album
                .read(Some(limits), picture, Setting { limits, scope: Scope::Figure(untilt), ..setting })
                .ok()
        };
        let reading = within(MARGIN)?;
        let is_whole = |wider: &Reading| !wider.is_cut && wider.figure.cells() > reading.figure.cells();
        let reading =
            reading.is_cut.then(|| within(MARGIN_IF_CUT).filter(is_whole)).flatten().unwrap_or(reading);
        let place = Bounds::around([*place, reading.bounds()].iter().flat_map(|bounds| bounds.corners()));
        let shown = place.grown(SHOWN * place.longer_side()).within(setting.limits);
        // Rules and brackets enclose nothing.
        (reading.figure.cells() + reading.figure.circles().len() > 0
            || setting.open_lines && reading.figure.runs().len() > 2)
            .then_some(Reading { shown, ..reading })
    };
    // A closer look may part what the survey took for one figure.
    let parted = |reading: Reading| {
        if reading.others.is_empty() {
            return vec![reading];
        }
        let parts = Vec::from_iter(reading.others.iter().chain([&reading]).map(Reading::bounds));
        let around = [&parts[..], &places].concat();
        parts.par_iter().filter_map(|part| read(part, &around)).collect()
    };
    // The parts may lie so close that only a still closer look tells those apart.
    let readings =
        places.par_iter().filter_map(|place| read(place, &places)).flat_map(parted).flat_map(parted);
    let alone = |mut reading: Reading| {
        reading.set_others(Vec::new());
        reading
    };
    order::as_read(readings.map(alone).collect(), Reading::bounds, &ink)
}

/// `main`, with a full reading of each other figure and a doubt about any that rivals it.
pub fn with_others(picture: &Picture, mut main: Reading, setting: Setting) -> Reading {
    let (place, mut others) = (main.bounds(), read_each(picture, setting, &Album::default()));
    let shared = |other: &Reading| other.bounds().within(place).area();
    let is_same = |other: &Reading| shared(other) > SAME_PLACE * place.area().max(other.bounds().area());
    let most_of = |k: &usize| shared(&others[*k]) > 0.5 * others[*k].bounds().area().min(place.area());
    let own = (0..others.len())
        .filter(most_of)
        .max_by(|&a, &b| others[a].prominence().total_cmp(&others[b].prominence()));
    // Scattered shapes are one figure, however many the page reader finds.
    if let Some(own) = own.filter(|&k| !is_same(&others[k]) && others[k].figure.is_subdivided()) {
        main = Reading { shown: main.shown, ..others.remove(own) };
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

/// `place` with a `margin`, which stops half way to any of the `others`.
fn clear_of(place: Bounds, margin: f64, others: &[Bounds]) -> Bounds {
    let mut room = place.grown(margin * place.longer_side());
    for other in others {
        let (before, after) = (place.min - other.max, other.min - place.max);
        let widest = before.x.max(before.y).max(after.x).max(after.y);
        if widest > 0.0 && room.meets(other.grown(widest / 2.0)) {
            let reach = |gap: Point| {
                let [x, y] = [gap.x, gap.y].map(|gap| if gap == widest { gap / 2.0 } else { f64::INFINITY });
                Point::new(x, y)
            };
            room = room.within(Bounds { min: place.min - reach(before), max: place.max + reach(after) });
        }
    }
    room
}
