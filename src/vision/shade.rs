//! Which regions of a figure in a picture are shaded: grey, coloured or hatched.

use super::spots::{Colour, apart, middle, sampled};
use crate::reading::Reading;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{mean, quantile};
use gridcount_picture::Picture;

/// A region is shaded if it differs from bare paper by so many levels, and in doubt within this factor of that.
const SHADED: f64 = 15.0;
const CLOSE: f64 = 1.45;
/// Hatching and stippling ink at least this share of a region. A label or a mark in it inks less.
const HATCHED: f32 = 0.16;

/// A region is shaded in part if both parts have this share of it. A lower value takes a label for shading.
const MIN_PART: f32 = 0.12;
/// And if the centres of the parts are this share of its width apart. Those of hatching and its paper coincide.
const MIN_PART_DISTANCE: f64 = 0.3;

/// A page darker than this many levels is in dark mode, where shading is lighter than the paper.
const DARK_PAGE: f64 = 100.0;

/// The colour of a bare region, given those of all the `regions` and of the page `outside` the figure.
fn paper(regions: &[Colour], outside: Colour) -> Colour {
    let brightness = |colour: &Colour| mean(*colour);
    let is_like_page = |colour: &Colour| apart(*colour, outside) <= 2.0 * SHADED;
    let by_brightness = |a: &Colour, b: &Colour| brightness(a).total_cmp(&brightness(b));
    let darkest_like_page = regions.iter().copied().filter(is_like_page).min_by(by_brightness);
    if let Some(bare) = darkest_like_page.filter(|_| brightness(&outside) < DARK_PAGE) {
        return bare;
    }
    // A figure may have white cells on a tinted page. Where all are darker than the page, all are shaded.
    let lightest = regions.iter().copied().max_by(by_brightness);
    lightest.filter(|own| is_like_page(own) || brightness(own) > brightness(&outside)).unwrap_or(outside)
}

/// Whether the `samples` of one region that are least like the `page` lie to one side, and those most like it to the other.
fn is_partly_shaded(samples: &[(Point, Colour)], page: Colour) -> bool {
    let level = |sample: &(Point, Colour)| apart(sample.1, page);
    let [low, high] = [MIN_PART, 1.0 - MIN_PART].map(|share| quantile(samples.iter().map(level), share));
    let centre = |is_high: bool| {
        let own = || samples.iter().filter(|sample| (level(sample) > low.midpoint(high)) == is_high);
        own().fold(Point::default(), |sum, sample| sum + sample.0) / own().count() as f64
    };
    let width = Bounds::around(samples.iter().map(|sample| sample.0)).area().sqrt();
    high - low > SHADED * CLOSE && centre(true).distance(centre(false)) > MIN_PART_DISTANCE * width
}

pub(crate) struct Shades {
    /// For each of the figure's regions, how far it is from bare paper, where 1 is just shaded.
    levels: Vec<f64>,
    /// Whether shading ends within a region, along a curve or an edge that was not read.
    pub has_partly_shaded: bool,
}

impl Shades {
    /// None if there are too many regions.
    pub fn of(picture: &Picture, reading: &Reading) -> Option<Self> {
        let (samples, outside) = sampled(picture, reading)?;
        let colours = |region: usize| samples[region].iter().map(|sample| sample.1);
        let grounds = (0..samples.len()).filter(|&region| !samples[region].is_empty());
        let paper = paper(&grounds.map(|region| middle(colours(region))).collect::<Vec<_>>(), outside);
        let shade = |region: usize| {
            let levels = || colours(region).map(|colour| apart(colour, paper));
            quantile(levels(), 1.0 - HATCHED).min(mean(levels())) / SHADED
        };
        let has_partly_shaded = samples.iter().any(|own| is_partly_shaded(own, outside));
        Some(Self { levels: (0..samples.len()).map(shade).collect(), has_partly_shaded })
    }

    pub fn are_shaded(&self) -> Vec<bool> {
        self.levels.iter().map(|&shade| shade > 1.0).collect()
    }

    /// Whether a region is too pale to tell.
    pub fn has_pale(&self) -> bool {
        self.levels.iter().any(|level| (CLOSE.recip()..CLOSE).contains(level))
    }
}
