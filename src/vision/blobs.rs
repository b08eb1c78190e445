//! Finds blobs of ink without the network, by background subtraction, thresholding and connected components.
//!
//! A canvas goes in, and each blob's pixels and number of holes come out. Page segmentation uses them to find
//! letters, rules and small figures.

use image::{GrayImage, Luma, RgbImage};
use imageproc::contrast::{ThresholdType, threshold};
use imageproc::region_labelling::{Connectivity, connected_components};

use super::heatmaps::Canvas;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::weighted_quantile;

/// Threshold for ink, as a fraction of the darkest ink's contrast. A higher value breaks thin lines; a lower one
/// joins neighbouring blobs.
const INK_THRESHOLD_FRACTION: f64 = 0.35;
/// Floor on the threshold for ink, in levels out of 255. A higher value loses pale drawings; a lower one takes
/// grain for ink.
const MIN_INK_CONTRAST: f64 = 14.0;
/// Quantile of the ink's contrast that stands for the darkest. A higher value lets a few black pixels raise the
/// threshold; a lower one lets grain lower it.
const DARKEST_INK_QUANTILE: f64 = 0.9;
/// Area of the largest blob that is dropped as a speck, in canvas pixels. A higher value loses small letters; a
/// lower one keeps noise.
const MAX_SPECK_PIXELS: f64 = 3.0;
/// Area of the smallest hole that is counted, in canvas pixels. A higher value loses the cells of a fine grid; a
/// lower one counts the eyes of letters.
const MIN_HOLE_PIXELS: usize = 40;

/// Distance between the samples of the background colour, in pixels. A higher value follows uneven light less well;
/// a lower one costs time, and narrows the median's window.
const BACKGROUND_STEP_PX: u32 = 16;
/// Radius of the median filter that gives the background, in samples. A higher value blurs the edge of the sheet; a
/// lower one takes a fat dot for background.
const BACKGROUND_RADIUS: u32 = 3;
/// Levels added to the brightness that contrast is divided by. A higher value loses ink in shadow; a lower one
/// amplifies noise there.
const BRIGHTNESS_OFFSET: u32 = 60;

/// A connected patch of ink, in canvas pixels.
#[derive(Default)]
pub struct Blob {
    pub pixels: Vec<Point>,
    /// The number of regions that it encloses.
    pub holes: usize,
}

impl Blob {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.pixels.iter().copied())
    }
}

/// Finds the blobs on `canvas`.
pub fn find(canvas: &Canvas) -> Vec<Blob> {
    let contrast = contrast(&canvas.image);
    let levels =
        contrast.iter().step_by(3).map(|&level| f64::from(level)).filter(|&level| level > MIN_INK_CONTRAST);
    let darkest = weighted_quantile(levels.map(|level| (level, 1.0)), DARKEST_INK_QUANTILE);
    let ink = threshold(
        &contrast,
        (INK_THRESHOLD_FRACTION * darkest).max(MIN_INK_CONTRAST) as u8,
        ThresholdType::Binary,
    );
    let labels = connected_components(&ink, Connectivity::Eight, Luma([0]));
    let mut blobs = Vec::new();
    blobs.resize_with(labels.iter().max().map_or(0, |&most| most as usize) + 1, Blob::default);
    for (x, y, label) in labels.enumerate_pixels().filter(|pixel| pixel.2[0] > 0) {
        let pixel = canvas.bounds().min + Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        blobs[label[0] as usize].pixels.push(pixel);
    }

    // Label the background to find the holes. The pixel above a hole's first pixel belongs to the blob around it.
    let mut holes = Vec::new();
    for (x, y, label) in connected_components(&ink, Connectivity::Four, Luma([u8::MAX])).enumerate_pixels() {
        let label = label[0] as usize;
        holes.resize(holes.len().max(label + 1), None);
        let above = || y.checked_sub(1).map_or(0, |y| labels[(x, y)][0] as usize);
        holes[label].get_or_insert_with(|| (above(), 0)).1 += usize::from(label > 0);
    }
    for (blob, area) in holes.into_iter().flatten() {
        blobs[blob].holes += usize::from(area >= MIN_HOLE_PIXELS);
    }
    blobs.retain(|blob| blob.pixels.len() as f64 > MAX_SPECK_PIXELS);
    blobs
}

/// The difference of each pixel from its local background, scaled up in dim areas to what it would be in full
/// light.
pub fn contrast(image: &RgbImage) -> GrayImage {
    let step = BACKGROUND_STEP_PX;
    let (width, height) = image.dimensions();
    let samples = RgbImage::from_fn(width.div_ceil(step), height.div_ceil(step), |x, y| {
        *image.get_pixel((x * step + step / 2).min(width - 1), (y * step + step / 2).min(height - 1))
    });
    let background = imageproc::filter::median_filter(&samples, BACKGROUND_RADIUS, BACKGROUND_RADIUS);
    GrayImage::from_fn(width, height, |x, y| {
        let own = image.get_pixel(x, y).0;
        let background = background.get_pixel(x / step, y / step).0;
        let apart = (0..3).map(|c| u32::from(own[c].abs_diff(background[c]))).sum::<u32>() / 3;
        let light = own.into_iter().chain(background).max().map_or(0, u32::from);
        Luma([(apart * (255 + BRIGHTNESS_OFFSET) / (light + BRIGHTNESS_OFFSET)) as u8])
    })
}
