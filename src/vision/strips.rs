//! A few rows and columns of the picture at full size. They show the fine lines and the grain that a small copy
//! blurs away.

use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{median, weighted_quantile};
use gridcount_picture::Picture;

/// The rows, and the columns, that are sampled.
const STRIPS: usize = 7;
/// The most pixels along a strip. Fewer lose fine lines in a large picture; more decode all of a large JPEG.
const LONGEST: f64 = 2000.0;
/// The fewest even steps in a row.
const FEWEST_STEPS: usize = 12;
/// Steps are even within this share and one pixel.
const EVEN: f64 = 0.15;
/// An edge is at least so many levels high, and this share of the height at the quantile `HIGHEST`.
const EDGE_LEVELS: f64 = 6.0;
const EDGE_SHARE: f64 = 0.4;
const HIGHEST: f64 = 0.97;

/// The share of a drawing that is flat colour, at least. Lower takes smooth photos for drawings;
/// higher takes drawings in heavy JPEG for photos.
const FLAT_SHARE: f64 = 0.45;
/// A camera seldom exposes paper this bright, in levels; a drawing's paper mostly is.
const PAPER_WHITE: f64 = 248.0;

/// What the strips show.
#[derive(Clone, Copy)]
pub struct Texture {
    /// The step between any regular lines that cross the rows, and the columns, in picture pixels.
    pub steps: [Option<f64>; 2],
    /// Whether it is a real surface, with noise and uneven light, and not flat colours.
    pub is_grainy: bool,
}

impl Texture {
    pub fn of(picture: &Picture, region: Bounds) -> Self {
        let scale = (LONGEST / region.longer_side()).min(1.0);
        let strips = [Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|along| {
            let across = Point::new(along.y, along.x);
            let strip = |k: usize| {
                // Shares that fall into step with no grid.
                let share = (0.5 + k as f64 * 0.618).fract() * 0.9 + 0.05;
                let min = region.min + across * (across.dot(region.size()) * share).floor();
                let window = Bounds { min, max: min + along * along.dot(region.size()) + across / scale };
                let pixels = picture.scaled(window, scale)?;
                Some(
                    pixels.pixels().map(|p| p.0.map(f64::from).iter().sum::<f64>() / 3.0).collect::<Vec<_>>(),
                )
            };
            (0..STRIPS).filter_map(strip).collect::<Vec<_>>()
        });
        let pairs =
            strips.iter().flatten().flat_map(|levels| levels.iter().zip(&levels[levels.len() / 70..]));
        let flat = pairs.clone().filter(|&(a, b)| (a - b).abs() < 0.5 || *a >= PAPER_WHITE).count();
        let is_grainy = (flat as f64) < FLAT_SHARE * pairs.count() as f64;
        let steps = strips.map(|strips| {
            let steps: Vec<_> = strips.iter().filter_map(|levels| step(levels)).collect();
            (steps.len() > 1).then(|| median(steps) / scale)
        });
        Self { steps, is_grainy }
    }
}

/// The step of the longest even run of rising edges in `levels`.
fn step(levels: &[f64]) -> Option<f64> {
    let rises: Vec<_> = levels.windows(3).map(|three| three[2] - three[0]).collect();
    let least =
        EDGE_LEVELS.max(EDGE_SHARE * weighted_quantile(rises.iter().map(|&rise| (rise, 1.0)), HIGHEST));
    let edges: Vec<_> = (1..rises.len()).filter(|&x| rises[x] > least && rises[x - 1] <= least).collect();
    let steps: Vec<_> = edges.windows(2).map(|pair| (pair[1] - pair[0]) as f64).collect();
    let even = steps.chunk_by(|a, b| (a - b).abs() <= EVEN * a + 1.0).max_by_key(|run| run.len())?;
    (even.len() >= FEWEST_STEPS).then(|| even.iter().sum::<f64>() / even.len() as f64)
}
