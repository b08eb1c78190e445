//! Cuts out the glyphs around a figure, and classifies each as a capital letter or something else.
//!
//! The ink is thresholded, the figure's lines are erased from it, and the connected components that remain are the
//! glyphs. `models/letters.onnx` classifies them.

use std::sync::LazyLock;

use image::imageops::{self, FilterType};
use image::{GrayImage, Luma};
use imageproc::contrast::{ThresholdType, threshold};
use imageproc::region_labelling::{Connectivity, connected_components};

use crate::inference::{Network, Tensor};
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::stats::quantile;

/// Side of the network's input, in pixels. Training fixes it.
const PATCH_SIZE_PX: u32 = 24;
/// Longer side of a glyph within that input, in pixels. Training fixes it.
const GLYPH_SIZE_PX: f64 = 20.0;
/// Threshold for ink, as a fraction of the lines' contrast. A higher value breaks the letters' hairlines; a lower
/// one joins letters to the grain.
const INK_THRESHOLD_FRACTION: f64 = 0.25;
/// Length of the longest glyph, as a fraction of the image. Longer ink is the figure, with whatever touches it. A
/// higher value takes small parts of the figure for glyphs; a lower one loses large letters.
const MAX_GLYPH_FRACTION: f64 = 0.2;
/// Distance from a line within which ink counts towards its width, in working pixels. A higher value counts letters
/// as well; a lower one underestimates a bold pen.
const MAX_LINE_INK_DISTANCE_PX: f64 = 7.0;
/// Distance beyond a line's half width that is erased with it, and within which parts of a glyph are joined, in
/// working pixels. A higher value eats into letters that touch a line; a lower one leaves slivers of the line.
const FRINGE_PX: f64 = 1.5;
/// Area of the largest component that is dropped as a speck, in pixels. A higher value drops parts of letters; a
/// lower one joins noise to them.
const MAX_SPECK_PIXELS: usize = 6;
/// Largest number of components that are considered. A higher value costs time on grainy paper; a lower one misses
/// letters there.
const MAX_COMPONENTS: usize = 3000;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::load(include_bytes!("../../models/letters.onnx")).expect("the embedded model is valid")
});

/// A patch of ink that may be a letter.
pub struct Glyph {
    /// The centres of its pixels.
    pixels: Vec<Point>,
    pub bounds: Bounds,
}

/// Finds the glyphs: the ink that is left in a `contrast` image once the figure's `lines` are erased.
pub fn find(contrast: &GrayImage, lines: &[Segment]) -> Vec<Glyph> {
    let along = lines.iter().flat_map(|line| (1..8).map(|k| line.from.towards(line.to, f64::from(k) / 8.0)));
    let darkest = |p: Point| {
        let around = (-2..=2).flat_map(|y| (-2..=2).map(move |x| p + Point::new(x.into(), y.into())));
        around.map(|p| level(contrast, p)).fold(0.0, f64::max)
    };
    let mut ink = threshold(
        contrast,
        (INK_THRESHOLD_FRACTION * quantile(along.map(darkest), 0.5)) as u8,
        ThresholdType::Binary,
    );
    let longest = MAX_GLYPH_FRACTION * f64::from(ink.width().max(ink.height()));
    let (figure, glyphs): (Vec<_>, Vec<_>) =
        ink_components(&ink).into_iter().partition(|part| part.bounds.longer_side() > longest);

    let with_distance = |p: &Point| (*p, lines.iter().map(|line| line.distance(*p)).fold(f64::MAX, f64::min));
    let pixels: Vec<_> = figure.iter().flat_map(|part| &part.pixels).map(with_distance).collect();
    let pen = pixels.iter().filter(|pixel| pixel.1 < MAX_LINE_INK_DISTANCE_PX).count() as f64
        / lines.iter().map(Segment::length).sum::<f64>();
    let band = pen / 2.0 + FRINGE_PX;
    ink.fill(0);
    pixels.iter().filter(|pixel| pixel.1 > band).for_each(|(p, _)| ink[(p.x as u32, p.y as u32)] = Luma([1]));
    let touching =
        ink_components(&ink).into_iter().filter(|part| (band..longest).contains(&part.bounds.longer_side()));
    // A letter may be in parts by its design, or because a line has cut it.
    let mended = merge_nearby(touching, 2.0 * band + 1.0);
    let separate = glyphs.into_iter().filter(|part| part.pixels.len() > MAX_SPECK_PIXELS);
    merge_nearby(mended.into_iter().chain(separate), FRINGE_PX)
}

/// Merges the `parts` whose boxes are within `reach` of each other.
fn merge_nearby(parts: impl Iterator<Item = Glyph>, reach: f64) -> Vec<Glyph> {
    let mut glyphs: Vec<Glyph> = Vec::new();
    for part in parts.take(MAX_COMPONENTS) {
        let near = glyphs.extract_if(.., |other| other.bounds.grown(reach).intersects(part.bounds));
        let pixels = near.flat_map(|other| other.pixels).chain(part.pixels.iter().copied()).collect();
        glyphs.push(Glyph::new(pixels));
    }
    glyphs
}

/// The connected components of a binary image.
fn ink_components(ink: &GrayImage) -> Vec<Glyph> {
    let labels = connected_components(ink, Connectivity::Eight, Luma([0]));
    let mut parts = vec![Vec::new(); labels.iter().max().map_or(0, |&most| most as usize)];
    for (x, y, label) in labels.enumerate_pixels().filter(|pixel| pixel.2[0] > 0) {
        parts[label[0] as usize - 1].push(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
    }
    parts.into_iter().map(Glyph::new).collect()
}

/// The value of the pixel at `p`, or 0 outside the image.
fn level(image: &GrayImage, p: Point) -> f64 {
    image.get_pixel_checked(p.x as u32, p.y as u32).map_or(0.0, |pixel| pixel[0].into())
}

impl Glyph {
    fn new(pixels: Vec<Point>) -> Self {
        Self { bounds: Bounds::around(pixels.iter().copied()).grown(0.5), pixels }
    }

    pub fn height(&self) -> f64 {
        self.bounds.size().y
    }

    /// Classifies the glyph. Returns the likeliest capital and its probability, or `None` if it is more likely to
    /// be something else.
    pub fn capital(&self, contrast: &GrayImage) -> Option<(char, f64)> {
        let side = (self.bounds.longer_side() * f64::from(PATCH_SIZE_PX) / GLYPH_SIZE_PX).ceil();
        let corner = self.bounds.centre() - Point::new(side, side) / 2.0;
        let mut patch = GrayImage::new(side as u32, side as u32);
        let darkest = quantile(self.pixels.iter().map(|&p| level(contrast, p)), 0.9).max(1.0);
        for &p in &self.pixels {
            patch[((p - corner).x as u32, (p - corner).y as u32)] =
                Luma([(255.0 * level(contrast, p) / darkest) as u8]);
        }
        let values = imageops::resize(&patch, PATCH_SIZE_PX, PATCH_SIZE_PX, FilterType::Triangle)
            .iter()
            .map(|&level| f32::from(level) / 255.0)
            .collect();
        let scores = NETWORK.run(Tensor { size: [PATCH_SIZE_PX as usize; 2], channels: 1, values });
        // One class for each capital, and a last one for anything else.
        let class_scores = scores.pixels().next()?.iter().take(('A'..='Z').count() + 1);
        let likelihoods: Vec<_> = class_scores.map(|&score| libm::exp(f64::from(score))).collect();
        let (class, best) = likelihoods.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?;
        Some((('A'..='Z').nth(class)?, best / likelihoods.iter().sum::<f64>()))
    }
}
