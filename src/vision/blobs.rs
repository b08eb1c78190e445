//! The patches of ink that hang together, found without the network.

use image::{GrayImage, Luma, RgbImage};
use imageproc::contrast::{ThresholdType, threshold};
use imageproc::region_labelling::{Connectivity, connected_components};

use super::evidence::Canvas;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::weighted_quantile;

/// Ink begins at this share of the darkest ink's contrast, and at no fewer levels than this.
const INK_SHARE: f64 = 0.35;
const INK_LEVELS: f64 = 14.0;
/// The quantile of the ink's contrast that stands for the darkest.
const DARKEST: f64 = 0.9;
/// A blob of up to this many canvas pixels is a speck.
const SPECK: f64 = 3.0;
/// A hole of fewer canvas pixels is the eye of a letter, and no cell. More lose the cells of a fine grid.
const SMALLEST_HOLE: usize = 40;

/// Canvas pixels between the samples of the ground colour, and the radius in samples of the median that gives it. Less
/// takes a fat dot for ground; more blurs the edge of the sheet.
const GROUND_STEP: u32 = 16;
const GROUND_RADIUS: u32 = 3;
/// Levels added to the brightness that contrast is measured against.
const DARK_LEVELS: u32 = 60;

/// In canvas pixels.
#[derive(Default)]
pub struct Blob {
    pub pixels: Vec<Point>,
    /// The regions that it encloses.
    pub holes: usize,
}

impl Blob {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.pixels.iter().copied())
    }
}

pub fn find(canvas: &Canvas) -> Vec<Blob> {
    let contrast = contrast(&canvas.image);
    let levels =
        contrast.iter().step_by(3).map(|&level| f64::from(level)).filter(|&level| level > INK_LEVELS);
    let darkest = weighted_quantile(levels.map(|level| (level, 1.0)), DARKEST);
    let ink = threshold(&contrast, (INK_SHARE * darkest).max(INK_LEVELS) as u8, ThresholdType::Binary);
    let labels = connected_components(&ink, Connectivity::Eight, Luma([0]));
    let mut blobs = Vec::new();
    blobs.resize_with(labels.iter().max().map_or(0, |&most| most as usize) + 1, Blob::default);
    for (x, y, label) in labels.enumerate_pixels().filter(|pixel| pixel.2[0] > 0) {
        let pixel = canvas.bounds().min + Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        blobs[label[0] as usize].pixels.push(pixel);
    }

    // Above the first pixel of a hole lies the blob around it.
    let mut holes = Vec::new();
    for (x, y, label) in connected_components(&ink, Connectivity::Four, Luma([u8::MAX])).enumerate_pixels() {
        let label = label[0] as usize;
        holes.resize(holes.len().max(label + 1), None);
        let above = || y.checked_sub(1).map_or(0, |y| labels[(x, y)][0] as usize);
        holes[label].get_or_insert_with(|| (above(), 0)).1 += usize::from(label > 0);
    }
    for (blob, area) in holes.into_iter().flatten() {
        blobs[blob].holes += usize::from(area >= SMALLEST_HOLE);
    }
    blobs.retain(|blob| blob.pixels.len() as f64 > SPECK);
    blobs
}

/// How far each pixel is from the ground around it, as it would be in full light.
pub fn contrast(image: &RgbImage) -> GrayImage {
    let (step, (width, height)) = (GROUND_STEP, image.dimensions());
    let samples = RgbImage::from_fn(width.div_ceil(step), height.div_ceil(step), |x, y| {
        *image.get_pixel((x * step + step / 2).min(width - 1), (y * step + step / 2).min(height - 1))
    });
    let ground = imageproc::filter::median_filter(&samples, GROUND_RADIUS, GROUND_RADIUS);
    GrayImage::from_fn(width, height, |x, y| {
        let (own, ground) = (image.get_pixel(x, y).0, ground.get_pixel(x / step, y / step).0);
        let apart = (0..3).map(|c| u32::from(own[c].abs_diff(ground[c]))).sum::<u32>() / 3;
        let light = own.into_iter().chain(ground).max().map_or(0, u32::from);
        Luma([(apart * (255 + DARK_LEVELS) / (light + DARK_LEVELS)) as u8])
    })
}
