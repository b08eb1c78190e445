//! Measures a picture's fine texture on a few rows and columns at full resolution, which the first pass is too
//! small to show.
//!
//! It tells whether the picture is a photo or a drawing, and the period of any fine grid or ruling.

use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{median, weighted_quantile};
use gridcount_picture::Picture;

/// Number of rows, and of columns, that are sampled. A higher value costs time; a lower one may miss a grid that
/// covers only a part of the picture.
const STRIP_COUNT: usize = 7;
/// Largest number of pixels along a strip. A higher value decodes all of a large JPEG; a lower one loses fine lines
/// in a large picture.
const MAX_STRIP_LENGTH_PX: f64 = 2000.0;
/// Smallest number of consecutive even steps that make a periodic pattern. A higher value misses small grids; a
/// lower one takes lettering for one.
const MIN_EVEN_STEPS: usize = 12;
/// Largest change between consecutive even steps, as a fraction of the step, plus one pixel. A higher value takes
/// lettering for a grid; a lower one misses a grid in perspective.
const MAX_STEP_CHANGE: f64 = 0.15;
/// Floor on an edge's contrast, in levels out of 255. A higher value misses pale ruling; a lower one finds edges in
/// grain.
const MIN_EDGE_CONTRAST: f64 = 6.0;
/// Smallest contrast of an edge, as a fraction of the strip's strong edges. A higher value misses a grid's thin
/// lines beside its bold ones; a lower one finds edges in ringing.
const MIN_EDGE_FRACTION: f64 = 0.4;
/// Quantile of a strip's gradient that stands for its strong edges. A higher value lets one bold edge hide the
/// rest; a lower one measures the grain.
const STRONG_EDGE_QUANTILE: f64 = 0.97;

/// Smallest fraction of a drawing that is flat colour. A higher value takes drawings in heavy JPEG for photos; a
/// lower one takes smooth photos for drawings.
const MIN_FLAT_FRACTION: f64 = 0.45;
/// Brightness, out of 255, from which a pixel counts as flat colour. A camera seldom exposes paper so brightly. A
/// higher value takes a drawing's off-white noise for grain; a lower one takes bright photos for drawings.
const MIN_PAPER_WHITE: f64 = 248.0;

/// The fine texture of a picture.
#[derive(Clone, Copy)]
pub struct Texture {
    /// The period of any regular lines that cross the rows, and the columns, in picture pixels.
    pub line_periods: [Option<f64>; 2],
    /// Whether it shows a real surface, with noise and uneven light, and not flat colours.
    pub is_photo: bool,
}

impl Texture {
    /// Measures the texture of a `region` of `picture`.
    pub fn measure(picture: &Picture, region: Bounds) -> Self {
        let scale = (MAX_STRIP_LENGTH_PX / region.longer_side()).min(1.0);
        let strips = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|along| {
            let across = Point::new(along.y, along.x);
            let strip = |k: usize| {
                // Golden-ratio spacing keeps the strips from all landing on the lines of a grid.
                let fraction = (0.5 + k as f64 * 0.618).fract() * 0.9 + 0.05;
                let min = region.min + across * (across.dot(region.size()) * fraction).floor();
                let window = Bounds { min, max: min + along * along.dot(region.size()) + across / scale };
                let pixels = picture.scaled(window, scale)?;
                Some(
                    pixels.pixels().map(|p| p.0.map(f64::from).iter().sum::<f64>() / 3.0).collect::<Vec<_>>(),
                )
            };
            (0..STRIP_COUNT).filter_map(strip).collect::<Vec<_>>()
        });
        let pairs =
            strips.iter().flatten().flat_map(|levels| levels.iter().zip(&levels[levels.len() / 70..]));
        let flat_count = pairs.clone().filter(|&(a, b)| (a - b).abs() < 0.5 || *a >= MIN_PAPER_WHITE).count();
        let is_photo = (flat_count as f64) < MIN_FLAT_FRACTION * pairs.count() as f64;
        let line_periods = strips.map(|strips| {
            let steps: Vec<_> = strips.iter().filter_map(|levels| period(levels)).collect();
            (steps.len() > 1).then(|| median(steps) / scale)
        });
        Self { line_periods, is_photo }
    }
}

/// The mean step of the longest evenly spaced series of rising edges in `levels`, if that is long enough.
fn period(levels: &[f64]) -> Option<f64> {
    let rises: Vec<_> = levels.windows(3).map(|three| three[2] - three[0]).collect();
    let threshold = MIN_EDGE_CONTRAST.max(
        MIN_EDGE_FRACTION * weighted_quantile(rises.iter().map(|&rise| (rise, 1.0)), STRONG_EDGE_QUANTILE),
    );
    let edges: Vec<_> =
        (1..rises.len()).filter(|&x| rises[x] > threshold && rises[x - 1] <= threshold).collect();
    let steps: Vec<_> = edges.windows(2).map(|pair| (pair[1] - pair[0]) as f64).collect();
    let even =
        steps.chunk_by(|a, b| (a - b).abs() <= MAX_STEP_CHANGE * a + 1.0).max_by_key(|run| run.len())?;
    (even.len() >= MIN_EVEN_STEPS).then(|| even.iter().sum::<f64>() / even.len() as f64)
}
