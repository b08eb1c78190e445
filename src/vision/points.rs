//! The points that a picture marks on its figure's lines, by a dot or a tick.

use image::GrayImage;

use super::blobs::contrast;
use crate::pixels::Pixels;
use crate::reading::Reading;
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::median;
use gridcount_picture::Picture;

/// The figure's longer side while it is searched, in pixels.
const SIDE: f64 = 600.0;
/// Nobody marks points in a figure of more lines.
const MOST_RUNS: usize = 30;
/// A line that is shorter than this share of the longest, and meets only one other, is a tick.
const TICK: f64 = 0.13;
/// The same for a line between the rays of a fan that is the mark in an angle.
const ARC: f64 = 0.22;
/// A point is marked where the ink is so many times as wide as the line, and so many pixels wider.
const SWELLING: f64 = 1.7;
const WIDER: f64 = 3.5;
/// Ink is followed so many pixels to each side. A mark is no longer than that, and no nearer to a corner.
const REACH: i32 = 14;

/// `reading`, with each tick or dot on a line as a dot of its figure.
pub fn marked(picture: &Picture, mut reading: Reading) -> Reading {
    for rival in reading.doubts.iter_mut().filter_map(|doubt| doubt.rival.as_mut()) {
        **rival = marked(picture, Reading { shown: reading.shown, ..(**rival).clone() });
    }
    let figure = reading.figure.clone();
    if !(1..=MOST_RUNS).contains(&figure.runs().len()) {
        return reading;
    }
    let longest = figure.runs().iter().map(Segment::length).fold(0.0, f64::max);
    let is_ray = |line: &Segment| line.length() > ARC * longest;
    let rays = Vec::from_iter(figure.runs().iter().copied().filter(is_ray));
    let is_apex = |corner: &Point| {
        rays.iter()
            .all(|ray| ray.from.distance(*corner).min(ray.to.distance(*corner)) <= 2.0 * figure.tolerance())
    };
    // The short lines of a fan are the marks in its angles.
    let figure = match rays.len() > 1 && figure.corners().iter().any(is_apex) {
        true => Figure::new(&rays, figure.circles(), &[]).unwrap_or(figure),
        false => figure,
    };
    let is_tick =
        |run: usize| figure.runs()[run].length() < TICK * longest && figure.crossings(run).len() == 1;
    let (ticks, lines): (Vec<_>, Vec<_>) = (0..figure.runs().len()).partition(|&run| is_tick(run));
    let (lines, mut dots) = (
        Vec::from_iter(lines.iter().map(|&run| figure.runs()[run])),
        Vec::from_iter(ticks.iter().map(|&run| figure.corner(figure.crossings(run)[0]))),
    );

    let size = reading.bounds().longer_side();
    let (window, scale) = (reading.bounds().grown(0.05 * size).within(reading.shown), SIDE / size);
    let Some(ink) = picture.scaled(window, scale).map(|image| contrast(&image)) else { return reading };
    let shown = |point: Point| (reading.locate(point) - window.min) * scale;
    for side in figure
        .sides()
        .iter()
        .filter(|side| lines.iter().any(|line| line.distance(side.middle()) <= figure.tolerance()))
    {
        let seen = Segment::new(shown(side.from), shown(side.to));
        let is_clear = |share: &f64| {
            let others = figure.runs().iter().filter(|run| run.distance(side.middle()) > figure.tolerance());
            let at = seen.from.towards(seen.to, *share);
            others
                .map(|run| Segment::new(shown(run.from), shown(run.to)))
                .all(|run| run.distance(at) > REACH.into())
        };
        let shares = swellings(&ink, seen, lines.len() == 1).into_iter().filter(is_clear);
        dots.extend(shares.map(|share| side.from.towards(side.to, share)));
    }
    reading.figure =
        Figure::new(&lines, figure.circles(), &[figure.dots(), &dots].concat()).unwrap_or(figure);
    reading
}

/// The shares of a `side` at which its ink swells. Unless it `is_alone`, that must be to both sides, since a letter or
/// the mark in an angle may touch it.
fn swellings(ink: &GrayImage, side: Segment, is_alone: bool) -> Vec<f64> {
    let (steps, across) = (side.length() as i32, (side.to - side.from).unit().turned());
    let level =
        |p: Point| ink.get_pixel_checked(p.x as u32, p.y as u32).map_or(0.0, |pixel| f64::from(pixel[0]));
    let at = |step: i32| side.from.towards(side.to, f64::from(step) / f64::from(steps));
    let crest = |step: i32| {
        (-3..=3)
            .map(|k| at(step) + across * f64::from(k))
            .max_by(|a, b| level(*a).total_cmp(&level(*b)))
            .unwrap_or_default()
    };
    let least = median((0..steps).map(|step| level(crest(step)))) / 2.0;
    let reaches = |step: i32| {
        let middle = if level(at(step)) > least { at(step) } else { crest(step) };
        [1.0, -1.0].map(|way| {
            (1..=REACH).take_while(|&k| level(middle + across * (way * f64::from(k))) > least).count() as f64
        })
    };
    let reaches = Vec::from_iter((0..steps).map(reaches));
    let usual = [0, 1].map(|way| median(reaches.iter().map(|reach| reach[way])));
    let pen = usual[0] + usual[1] + 1.0;
    let is_swollen = |&step: &i32| {
        let [a, b] = reaches[step as usize];
        a + b + 1.0 > (SWELLING * pen).max(pen + WIDER) && (is_alone || a > usual[0] && b > usual[1])
    };
    let swollen = Vec::from_iter((REACH..steps - REACH).filter(is_swollen));
    let marks = swollen.chunk_by(|a, b| b - a <= 3).filter(|mark| {
        mark.len() as i32 <= 2 * REACH && mark[0] > REACH && mark[mark.len() - 1] < steps - REACH - 1
    });
    marks.map(|mark| f64::from(mark[mark.len() / 2]) / f64::from(steps)).collect()
}
