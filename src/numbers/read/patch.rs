//! Cuts one cell out of the picture as a patch, undoes the perspective, and subtracts the paper so that only ink is
//! left.

use image::RgbImage;

use super::float_image::{FloatImage, bilinear, image_from_fn, square_filter, supersample};
use super::table::Cell;
use gridcount_figure::stats::quantile;

/// The length of a cell's shorter side in its patch, in pixels.
pub(super) const CELL_SIDE_PX: u32 = 64;
/// The margin that is kept around the cell, in patch pixels. A higher value takes in more of the neighbours; a lower
/// one loses sight of a border that was located a little off.
pub(super) const MARGIN_PX: u32 = 9;
/// Largest ratio of a patch's longer side to its shorter. A higher value makes the patches of long cells slow; a lower
/// one squeezes their writing.
const MAX_ASPECT: f64 = 5.0;
/// Half the width of the widest dark stroke, in patch pixels. A higher value turns the edge of a shadow into a stroke;
/// a lower one hollows out bold or blurred digits.
const MAX_INK_RADIUS_PX: usize = 12;
/// Grey levels that are added to the paper's brightness before dividing by it. A higher value weakens the ink in a dim
/// photo; a lower one turns noise in a black area into contrast.
const PAPER_LEVEL_OFFSET: f32 = 12.0;
/// The multiple of a cell's lower quartile of ink that is subtracted as grain. A higher value thins the strokes in a
/// blurred, crowded cell; a lower one leaves a noisy blank looking like faint writing.
const GRAIN_FACTOR: f32 = 2.0;
/// Smallest number of grey levels by which light ink, such as chalk, exceeds its background. A higher value misses
/// faint chalk; with a lower one, glare inverts a cell.
const MIN_LIGHT_INK_CONTRAST: f32 = 50.0;
/// Half the width of the widest light stroke, in patch pixels. A higher value takes a strip of sunlight for a stroke; a
/// lower one misses bold white digits.
const MAX_LIGHT_INK_RADIUS_PX: usize = 5;
/// The share of a cell's pixels that is ignored at each end when finding its darkest and lightest. A higher value
/// overlooks thin strokes; a lower one lets specks decide.
const OUTLIER_SHARE: f32 = 0.01;
/// Largest number of samples along each axis that are averaged into one patch pixel. A higher value is slower; a lower
/// one breaks up thin strokes in a large cell.
const MAX_SUPERSAMPLING: f64 = 4.0;
/// The share of a cell along each side that [`has_contrast`] ignores. A higher value overlooks a digit that is written
/// in a corner; a lower one sees the blur of a small cell's borders.
const BORDER_SHARE: f64 = 0.22;

/// A quick test for ink: whether the middle of the cell varies by more than `min_contrast`, as a share of the paper's
/// brightness.
pub(super) fn has_contrast(picture: &RgbImage, [a, b, c, d]: Cell, min_contrast: f32) -> bool {
    let count = a.distance(c).min(CELL_SIDE_PX.into()) as u32 + 1;
    let shares =
        || (0..=count).map(|k| BORDER_SHARE + (1.0 - 2.0 * BORDER_SHARE) * f64::from(k) / f64::from(count));
    let places = shares().flat_map(|u| shares().map(move |v| a.towards(b, u).towards(d.towards(c, u), v)));
    let (mut darkest, mut lightest) = ([u8::MAX; 3], [0; 3]);
    for pixel in places.filter_map(|at| picture.get_pixel_checked(at.x as u32, at.y as u32)) {
        (0..3)
            .for_each(|c| (darkest[c], lightest[c]) = (darkest[c].min(pixel[c]), lightest[c].max(pixel[c])));
    }
    (0..3).any(|c| {
        f32::from(lightest[c].saturating_sub(darkest[c]))
            > min_contrast * (f32::from(lightest[c]) + PAPER_LEVEL_OFFSET)
    })
}

/// Returns the ink of a cell and its margin: the share of the paper's brightness that is missing at each pixel.
pub(super) fn ink(picture: &RgbImage, cell: Cell) -> FloatImage {
    let mut channels = flattened(picture, cell);
    let (width, height) = channels[0].dimensions();
    let grey = image_from_fn(width, height, |x, y| {
        channels.iter().map(|channel| channel[(x, y)][0]).sum::<f32>() / 3.0
    });
    if has_light_ink(&grey) {
        channels.iter_mut().flat_map(|channel| channel.iter_mut()).for_each(|level| *level = 255.0 - *level);
    }

    // Estimate the paper by a morphological closing, for each channel: a red or blue pen hardly shows in its own.
    let papers = channels.each_ref().map(|channel| {
        square_filter(&square_filter(channel, MAX_INK_RADIUS_PX, f32::max), MAX_INK_RADIUS_PX, f32::min)
    });
    let mut ink = image_from_fn(width, height, |x, y| {
        let missing = channels.iter().zip(&papers).map(|(channel, paper)| {
            (paper[(x, y)][0] - channel[(x, y)][0]) / (paper[(x, y)][0] + PAPER_LEVEL_OFFSET)
        });
        (missing.map(|share| share * share).sum::<f32>() / 3.0).sqrt()
    });
    let grain = GRAIN_FACTOR * quantile(middle(&ink), 0.25);
    ink.iter_mut().for_each(|level| *level = (*level - grain).max(0.0));
    ink
}

/// Whether the cell holds thin strokes that are lighter than their ground, as chalk is.
fn has_light_ink(grey: &FloatImage) -> bool {
    let [darkest, usual, lightest] =
        [OUTLIER_SHARE, 0.5, 1.0 - OUTLIER_SHARE].map(|share| quantile(middle(grey), share));
    if lightest - usual < MIN_LIGHT_INK_CONTRAST.max(2.0 * (usual - darkest)) {
        return false;
    }
    // The lit side of a shadow is light too, but it is broad.
    let broad = square_filter(
        &square_filter(grey, MAX_LIGHT_INK_RADIUS_PX, f32::min),
        MAX_LIGHT_INK_RADIUS_PX,
        f32::max,
    );
    quantile(middle(&broad), 1.0 - OUTLIER_SHARE) < usual.midpoint(lightest)
}

/// The pixels that are well clear of the cell's borders.
fn middle(patch: &FloatImage) -> impl Iterator<Item = f32> {
    let inside = |place, size: u32| (2 * MARGIN_PX..size - 2 * MARGIN_PX).contains(&place);
    let pixels = patch
        .enumerate_pixels()
        .filter(move |&(x, y, _)| inside(x, patch.width()) && inside(y, patch.height()));
    pixels.map(|(.., pixel)| pixel[0])
}

/// Resamples a cell and its margin as an upright rectangle, with one image for each colour channel.
fn flattened(picture: &RgbImage, [a, b, c, d]: Cell) -> [FloatImage; 3] {
    let (across, down) = (a.distance(b).midpoint(d.distance(c)), a.distance(d).midpoint(b.distance(c)));
    let shorter = across.min(down).max(1.0);
    let [width, height] = [across, down]
        .map(|side| (f64::from(CELL_SIDE_PX) * (side / shorter).clamp(1.0, MAX_ASPECT)).round());
    let samples_per_axis = (shorter / f64::from(CELL_SIDE_PX)).ceil().min(MAX_SUPERSAMPLING) as u32;
    let pixel = |x: i64, y: i64| {
        let within = |place: i64, size: u32| place.clamp(0, i64::from(size) - 1) as u32;
        picture[(within(x, picture.width()), within(y, picture.height()))].0.map(f32::from)
    };
    let sample = |x: f64, y: f64| {
        let (u, v) = ((x - f64::from(MARGIN_PX)) / width, (y - f64::from(MARGIN_PX)) / height);
        let at = a.towards(b, u).towards(d.towards(c, u), v);
        bilinear(at.x, at.y, pixel)
    };
    let (width, height) = (width as u32 + 2 * MARGIN_PX, height as u32 + 2 * MARGIN_PX);
    let colours: Vec<_> =
        (0..width * height).map(|i| supersample(i % width, i / width, samples_per_axis, sample)).collect();
    [0, 1, 2].map(|channel| image_from_fn(width, height, |x, y| colours[(y * width + x) as usize][channel]))
}
