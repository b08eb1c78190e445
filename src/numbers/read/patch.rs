//! Lifts one cell out of the picture, flat and with its paper taken away, so that only ink is left.

use image::RgbImage;

use super::plane::{Plane, average, bilinear, plane, spread};
use super::table::Cell;
use gridcount_figure::stats::quantile;

/// A cell's shorter side in its patch, in pixels.
pub(super) const SIDE: u32 = 64;
/// Pixels kept around the cell, so that its borders are in view even if they were placed a little off.
pub(super) const MARGIN: u32 = 9;
/// The most that a patch's longer side exceeds its shorter, as a factor.
const MAX_ASPECT: f64 = 5.0;
/// Anything dark that is wider than twice this, in pixels, is shade and not ink. Less hollows out
/// bold or blurred digits; more turns the edge of a shadow into a stroke.
const INK_REACH: usize = 12;
/// Added to the paper's level, of 255, so that noise in a black area is no contrast.
const DARKNESS: f32 = 12.0;
/// So many times the lower quartile of a cell's ink is taken off as grain. Less leaves a noisy blank
/// looking like faint writing; more thins the strokes in a blurred, crowded cell.
const GRAIN: f32 = 2.0;
/// Ink is lighter than its paper if it rises this many levels above it, and twice as far as
/// anything falls below. At less, glare flips a cell.
const LIGHT_INK: f32 = 50.0;
/// A light stroke is at most twice this wide, in pixels. Less misses bold white digits; more takes
/// a strip of sunlight for one.
const LIGHT_INK_REACH: usize = 5;
/// The share of a cell's pixels that is passed over in finding its darkest and lightest.
const OUTLIERS: f32 = 0.01;
/// The most samples each way that make one pixel of a patch.
const MAX_TAPS: f64 = 4.0;
/// The share of a cell along each side that a glance at it leaves out. Less sees the blur of a small cell's borders;
/// more overlooks a digit that is written in a corner.
const BORDER_ROOM: f64 = 0.22;

/// Whether anything in the middle of the cell differs from the rest by this share of the paper's light.
pub(super) fn has_contrast(picture: &RgbImage, [a, b, c, d]: Cell, least: f32) -> bool {
    let count = a.distance(c).min(SIDE.into()) as u32 + 1;
    let shares =
        || (0..=count).map(|k| BORDER_ROOM + (1.0 - 2.0 * BORDER_ROOM) * f64::from(k) / f64::from(count));
    let places = shares().flat_map(|u| shares().map(move |v| a.towards(b, u).towards(d.towards(c, u), v)));
    let (mut darkest, mut lightest) = ([u8::MAX; 3], [0; 3]);
    for pixel in places.filter_map(|at| picture.get_pixel_checked(at.x as u32, at.y as u32)) {
        (0..3)
            .for_each(|c| (darkest[c], lightest[c]) = (darkest[c].min(pixel[c]), lightest[c].max(pixel[c])));
    }
    (0..3).any(|c| {
        f32::from(lightest[c].saturating_sub(darkest[c])) > least * (f32::from(lightest[c]) + DARKNESS)
    })
}

/// How much of the paper's light is missing at each pixel of the cell and its margin, from 0 to 1.
pub(super) fn ink(picture: &RgbImage, cell: Cell) -> Plane {
    let mut channels = flattened(picture, cell);
    let (width, height) = channels[0].dimensions();
    let grey =
        plane(width, height, |x, y| channels.iter().map(|channel| channel[(x, y)][0]).sum::<f32>() / 3.0);
    if has_light_ink(&grey) {
        channels.iter_mut().flat_map(|channel| channel.iter_mut()).for_each(|level| *level = 255.0 - *level);
    }

    // Channel by channel, because a red or blue pen hardly shows in its own colour.
    let papers =
        channels.each_ref().map(|channel| spread(&spread(channel, INK_REACH, f32::max), INK_REACH, f32::min));
    let mut ink = plane(width, height, |x, y| {
        let missing = channels
            .iter()
            .zip(&papers)
            .map(|(channel, paper)| (paper[(x, y)][0] - channel[(x, y)][0]) / (paper[(x, y)][0] + DARKNESS));
        (missing.map(|share| share * share).sum::<f32>() / 3.0).sqrt()
    });
    let grain = GRAIN * quantile(middle(&ink), 0.25);
    ink.iter_mut().for_each(|level| *level = (*level - grain).max(0.0));
    ink
}

/// Whether the cell holds thin strokes that are lighter than their ground, as chalk is.
fn has_light_ink(grey: &Plane) -> bool {
    let [darkest, usual, lightest] =
        [OUTLIERS, 0.5, 1.0 - OUTLIERS].map(|share| quantile(middle(grey), share));
    if lightest - usual < LIGHT_INK.max(2.0 * (usual - darkest)) {
        return false;
    }
    // The lit side of a shadow is light too, but it is broad.
    let broad = spread(&spread(grey, LIGHT_INK_REACH, f32::min), LIGHT_INK_REACH, f32::max);
    quantile(middle(&broad), 1.0 - OUTLIERS) < usual.midpoint(lightest)
}

/// The pixels that are well clear of the cell's borders.
fn middle(patch: &Plane) -> impl Iterator<Item = f32> {
    let inside = |place, size: u32| (2 * MARGIN..size - 2 * MARGIN).contains(&place);
    let pixels = patch
        .enumerate_pixels()
        .filter(move |&(x, y, _)| inside(x, patch.width()) && inside(y, patch.height()));
    pixels.map(|(.., pixel)| pixel[0])
}

fn flattened(picture: &RgbImage, [a, b, c, d]: Cell) -> [Plane; 3] {
    let (across, down) = (a.distance(b).midpoint(d.distance(c)), a.distance(d).midpoint(b.distance(c)));
    let shorter = across.min(down).max(1.0);
    let [width, height] =
        [across, down].map(|side| (f64::from(SIDE) * (side / shorter).clamp(1.0, MAX_ASPECT)).round());
    let taps = (shorter / f64::from(SIDE)).ceil().min(MAX_TAPS) as u32;
    let pixel = |x: i64, y: i64| {
        let within = |place: i64, size: u32| place.clamp(0, i64::from(size) - 1) as u32;
        picture[(within(x, picture.width()), within(y, picture.height()))].0.map(f32::from)
    };
    let sample = |x: f64, y: f64| {
        let (u, v) = ((x - f64::from(MARGIN)) / width, (y - f64::from(MARGIN)) / height);
        let at = a.towards(b, u).towards(d.towards(c, u), v);
        bilinear(at.x, at.y, pixel)
    };
    let (width, height) = (width as u32 + 2 * MARGIN, height as u32 + 2 * MARGIN);
    let colours: Vec<_> = (0..width * height).map(|i| average(i % width, i / width, taps, sample)).collect();
    [0, 1, 2].map(|channel| plane(width, height, |x, y| colours[(y * width + x) as usize][channel]))
}
