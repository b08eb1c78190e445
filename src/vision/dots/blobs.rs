//! Finds the compact spots of ink that may be dots.

use std::collections::BTreeMap;

use image::{GrayImage, Luma, RgbImage};
use imageproc::region_labelling::{Connectivity, connected_components};

use crate::geometry::{Bounds, Point};
use crate::vision::evidence::Canvas;
use crate::vision::stats::{ratio, weighted_quantile};

/// Ink begins at this share of the darkest ink's contrast, and at no fewer levels than this. Lower
/// joins dots to the grain; higher loses pale ones.
const INK: (f64, f64) = (0.35, 14.0);
/// The quantile of the ink's contrast that stands for the darkest. Lower lets in grain; higher lets one
/// blot decide.
const DARKEST: f64 = 0.9;
/// A blob of up to this many canvas pixels is a speck. Fewer count grain; more lose fine dots.
const SPECK: f64 = 3.0;
/// A dot is at most this many times as long as wide, and fills at least this share of its box.
/// Looser takes letters for dots; tighter loses the dabs of a pen.
const COMPACT: (f64, f64) = (2.2, 0.5);
/// The most blobs that are kept. Fewer cut a captioned figure short; more cost time.
const MOST: usize = 2048;

/// Canvas pixels between the samples of the ground colour, and the radius in samples of the median that gives it.
/// Less takes a fat dot for ground; more blurs the edge of the sheet.
const GROUND: (u32, u32) = (16, 3);
/// Levels added to the brightness that contrast is measured against. Fewer make noise in the dark
/// look like ink; more make ink in a shadow look faint.
const DARK_LEVELS: u32 = 60;

/// A spot of ink, in canvas pixels.
#[derive(Clone, Copy)]
pub struct Blob {
    pub at: Point,
    pub width: f64,
}

/// The compact blobs of ink, and how many blobs there are of any shape.
pub fn find(canvas: &Canvas) -> (Vec<Blob>, usize) {
    let regions = regions(canvas);
    let compact = regions.iter().filter(|(bounds, _, area)| {
        let bounds = bounds.grown(0.5);
        ratio(bounds.size().x, bounds.size().y) < COMPACT.0 && *area > COMPACT.1 * bounds.area()
    });
    let blobs = compact.map(|&(_, sum, area)| Blob { at: sum / area, width: area.sqrt() });
    (blobs.take(MOST).collect(), regions.len())
}

/// The box around each blob of any shape.
pub fn all(canvas: &Canvas) -> impl Iterator<Item = Bounds> {
    regions(canvas).into_iter().map(|region| region.0)
}

/// The box, the sum of the pixels' places, and the area of each blob.
fn regions(canvas: &Canvas) -> Vec<(Bounds, Point, f64)> {
    let point = |x: u32, y: u32| canvas.bounds().min + Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
    let contrast = contrast(&canvas.image);
    let darkest = weighted_quantile(
        contrast.iter().step_by(3).map(|&c| f64::from(c)).filter(|&c| c > INK.1).map(|c| (c, 1.0)),
        DARKEST,
    );
    let ink = imageproc::contrast::threshold(
        &contrast,
        (INK.0 * darkest).max(INK.1) as u8,
        imageproc::contrast::ThresholdType::Binary,
    );
    let mut regions: BTreeMap<u32, (Bounds, Point, f64)> = BTreeMap::new();
    for (x, y, label) in connected_components(&ink, Connectivity::Eight, Luma([0]))
        .enumerate_pixels()
        .filter(|pixel| pixel.2[0] > 0)
    {
        let p = point(x, y);
        let (bounds, sum, area) =
            regions.entry(label[0]).or_insert((Bounds::around([p]), Point::default(), 0.0));
        (*bounds, *sum, *area) = (Bounds::around([bounds.min, bounds.max, p]), *sum + p, *area + 1.0);
    }
    regions.into_values().filter(|region| region.2 > SPECK).collect()
}

/// How far each pixel is from the ground around it, as it would be in full light.
fn contrast(image: &RgbImage) -> GrayImage {
    let (step, (width, height)) = (GROUND.0, image.dimensions());
    let samples = RgbImage::from_fn(width.div_ceil(step), height.div_ceil(step), |x, y| {
        *image.get_pixel((x * step + step / 2).min(width - 1), (y * step + step / 2).min(height - 1))
    });
    let ground = imageproc::filter::median_filter(&samples, GROUND.1, GROUND.1);
    GrayImage::from_fn(width, height, |x, y| {
        let (own, ground) = (image.get_pixel(x, y).0, ground.get_pixel(x / step, y / step).0);
        let apart = (0..3).map(|c| u32::from(own[c].abs_diff(ground[c]))).sum::<u32>() / 3;
        let light = own.into_iter().chain(ground).max().map_or(0, u32::from);
        Luma([(apart * (255 + DARK_LEVELS) / (light + DARK_LEVELS)) as u8])
    })
}
