//! Finds which regions of a figure are shaded in the picture: grey, coloured or hatched.
//!
//! The colours sampled in each region are compared with the colour of bare paper.

use super::spots::{Colour, colour_distance, median_colour, sample_regions};
use crate::reading::Reading;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{mean, quantile};
use gridcount_picture::Picture;

/// Smallest difference of a shaded region from bare paper, in levels out of 255. A higher value misses pale tints;
/// a lower one takes uneven light for shading.
const MIN_SHADE_CONTRAST: f64 = 15.0;
/// Factor, either way, within which a region is so near [`MIN_SHADE_CONTRAST`] that it is in doubt. A higher value
/// doubts clear regions; a lower one decides close ones silently.
const DOUBTFUL_SHADE_FACTOR: f64 = 1.45;
/// Smallest fraction of a region that hatching or stippling inks. A higher value misses sparse hatching; a lower
/// one takes a label or a mark for shading.
const MIN_HATCHED_FRACTION: f32 = 0.16;

/// Smallest fraction of a partly shaded region that each part covers. A higher value overlooks a small shaded part;
/// a lower one takes a label for one.
const MIN_PART_FRACTION: f32 = 0.12;
/// Smallest distance between the centres of the shaded and the bare part, as a fraction of the region's width. A
/// higher value overlooks partial shading; a lower one takes hatching for it.
const MIN_PART_DISTANCE: f64 = 0.3;

/// Brightness, out of 255, below which a page is in dark mode, where shading is lighter than the paper. A higher
/// value inverts the shading of a dim photo; a lower one inverts that of a dark page.
const MAX_DARK_PAGE_LEVEL: f64 = 100.0;

/// The colour of bare paper, given the colours of all the `regions` and of the page `outside` the figure.
fn paper(regions: &[Colour], outside: Colour) -> Colour {
    let brightness = |colour: &Colour| mean(*colour);
    let is_like_page = |colour: &Colour| colour_distance(*colour, outside) <= 2.0 * MIN_SHADE_CONTRAST;
    let by_brightness = |a: &Colour, b: &Colour| brightness(a).total_cmp(&brightness(b));
    let darkest_like_page = regions.iter().copied().filter(is_like_page).min_by(by_brightness);
    if let Some(bare) = darkest_like_page.filter(|_| brightness(&outside) < MAX_DARK_PAGE_LEVEL) {
        return bare;
    }
    // A figure may have white cells on a tinted page. Where all are darker than the page, all are shaded.
    let lightest = regions.iter().copied().max_by(by_brightness);
    lightest.filter(|own| is_like_page(own) || brightness(own) > brightness(&outside)).unwrap_or(outside)
}

/// Whether the `samples` of one region that are least like the `page` lie to one side, and those most like it to
/// the other.
fn is_partly_shaded(samples: &[(Point, Colour)], page: Colour) -> bool {
    let level = |sample: &(Point, Colour)| colour_distance(sample.1, page);
    let [low, high] = [MIN_PART_FRACTION, 1.0 - MIN_PART_FRACTION]
        .map(|fraction| quantile(samples.iter().map(level), fraction));
    let centre = |is_high: bool| {
        let own = || samples.iter().filter(|sample| (level(sample) > low.midpoint(high)) == is_high);
        own().fold(Point::default(), |sum, sample| sum + sample.0) / own().count() as f64
    };
    let width = Bounds::around(samples.iter().map(|sample| sample.0)).area().sqrt();
    high - low > MIN_SHADE_CONTRAST * DOUBTFUL_SHADE_FACTOR
        && centre(true).distance(centre(false)) > MIN_PART_DISTANCE * width
}

/// How strongly each region of a figure is shaded.
pub(crate) struct Shades {
    /// For each of the figure's regions, how far it is from bare paper, where 1 is just shaded.
    levels: Vec<f64>,
    /// Whether shading ends within a region, along a curve or an edge that was not read.
    pub has_partly_shaded: bool,
}

impl Shades {
    /// Measures the regions of `reading` in `picture`. Returns `None` if there are too many.
    pub fn measure(picture: &Picture, reading: &Reading) -> Option<Self> {
        let (samples, outside) = sample_regions(picture, reading)?;
        let colours = |region: usize| samples[region].iter().map(|sample| sample.1);
        let backgrounds = (0..samples.len()).filter(|&region| !samples[region].is_empty());
        let paper =
            paper(&backgrounds.map(|region| median_colour(colours(region))).collect::<Vec<_>>(), outside);
        let shade = |region: usize| {
            let levels = || colours(region).map(|colour| colour_distance(colour, paper));
            quantile(levels(), 1.0 - MIN_HATCHED_FRACTION).min(mean(levels())) / MIN_SHADE_CONTRAST
        };
        let has_partly_shaded = samples.iter().any(|own| is_partly_shaded(own, outside));
        Some(Self { levels: (0..samples.len()).map(shade).collect(), has_partly_shaded })
    }

    /// For each region, whether it is shaded.
    pub fn are_shaded(&self) -> Vec<bool> {
        self.levels.iter().map(|&shade| shade > 1.0).collect()
    }

    /// Whether a region is too pale to tell.
    pub fn has_pale(&self) -> bool {
        self.levels.iter().any(|level| (DOUBTFUL_SHADE_FACTOR.recip()..DOUBTFUL_SHADE_FACTOR).contains(level))
    }
}
