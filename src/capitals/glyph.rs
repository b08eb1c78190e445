//! The glyphs around a figure, and which capital each is.

use std::sync::LazyLock;

use image::imageops::{self, FilterType};
use image::{GrayImage, Luma};
use imageproc::contrast::{ThresholdType, threshold};
use imageproc::region_labelling::{Connectivity, connected_components};

use crate::inference::{Network, Tensor};
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::stats::quantile;

/// The side of the network's patch, and of the glyph within it, as it was trained.
const SIDE: u32 = 24;
const GLYPH: f64 = 20.0;
/// Ink begins at this share of the lines' contrast. Lower joins letters to the grain; higher breaks their hairlines.
const INK: f64 = 0.25;
/// Ink that is longer than this share of the image is the figure, with whatever touches it.
const LONGEST: f64 = 0.2;
/// A line's ink is sought within so many pixels of it, and reaches so many beyond half its mean width.
const NEAR_A_LINE: f64 = 7.0;
const FRINGE: f64 = 1.5;
/// A part of no more pixels is a speck.
const SPECK: usize = 6;
/// More parts than this are grain. It bounds the time.
const MOST_PARTS: usize = 3000;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::load(include_bytes!("../../models/letters.onnx")).expect("the embedded model is valid")
});

pub struct Glyph {
    /// Their centres.
    pixels: Vec<Point>,
    pub bounds: Bounds,
}

/// What is left of the ink in a map of `contrast` once the figure's `lines` are taken away.
pub fn find(contrast: &GrayImage, lines: &[Segment]) -> Vec<Glyph> {
    let along = lines.iter().flat_map(|line| (1..8).map(|k| line.from.towards(line.to, f64::from(k) / 8.0)));
    let darkest = |p: Point| {
        let around = (-2..=2).flat_map(|y| (-2..=2).map(move |x| p + Point::new(x.into(), y.into())));
        around.map(|p| level(contrast, p)).fold(0.0, f64::max)
    };
    let mut ink = threshold(contrast, (INK * quantile(along.map(darkest), 0.5)) as u8, ThresholdType::Binary);
    let longest = LONGEST * f64::from(ink.width().max(ink.height()));
    let (figure, glyphs): (Vec<_>, Vec<_>) =
        parts(&ink).into_iter().partition(|part| part.bounds.longer_side() > longest);

    let aside = |p: &Point| (*p, lines.iter().map(|line| line.distance(*p)).fold(f64::MAX, f64::min));
    let pixels = Vec::from_iter(figure.iter().flat_map(|part| &part.pixels).map(aside));
    let pen = pixels.iter().filter(|pixel| pixel.1 < NEAR_A_LINE).count() as f64
        / lines.iter().map(Segment::length).sum::<f64>();
    let band = pen / 2.0 + FRINGE;
    ink.fill(0);
    pixels.iter().filter(|pixel| pixel.1 > band).for_each(|(p, _)| ink[(p.x as u32, p.y as u32)] = Luma([1]));
    let touching =
        parts(&ink).into_iter().filter(|part| (band..longest).contains(&part.bounds.longer_side()));
    // A letter may be in parts by its design, or because a line has cut it.
    joined(
        joined(touching, 2.0 * band + 1.0)
            .into_iter()
            .chain(glyphs.into_iter().filter(|part| part.pixels.len() > SPECK)),
        FRINGE,
    )
}

/// With those made one whose boxes are within `reach`.
fn joined(parts: impl Iterator<Item = Glyph>, reach: f64) -> Vec<Glyph> {
    let mut glyphs: Vec<Glyph> = Vec::new();
    for part in parts.take(MOST_PARTS) {
        let near = glyphs.extract_if(.., |other| other.bounds.grown(reach).meets(part.bounds));
        let pixels = near.flat_map(|other| other.pixels).chain(part.pixels.iter().copied()).collect();
        glyphs.push(Glyph::new(pixels));
    }
    glyphs
}

fn parts(ink: &GrayImage) -> Vec<Glyph> {
    let labels = connected_components(ink, Connectivity::Eight, Luma([0]));
    let mut parts = vec![Vec::new(); labels.iter().max().map_or(0, |&most| most as usize)];
    for (x, y, label) in labels.enumerate_pixels().filter(|pixel| pixel.2[0] > 0) {
        parts[label[0] as usize - 1].push(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
    }
    parts.into_iter().map(Glyph::new).collect()
}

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

    /// The likeliest capital and its probability; none if it is likelier to be something else.
    pub fn capital(&self, contrast: &GrayImage) -> Option<(char, f64)> {
        let side = (self.bounds.longer_side() * f64::from(SIDE) / GLYPH).ceil();
        let (corner, mut patch) =
            (self.bounds.centre() - Point::new(side, side) / 2.0, GrayImage::new(side as u32, side as u32));
        let darkest = quantile(self.pixels.iter().map(|&p| level(contrast, p)), 0.9).max(1.0);
        for &p in &self.pixels {
            patch[((p - corner).x as u32, (p - corner).y as u32)] =
                Luma([(255.0 * level(contrast, p) / darkest) as u8]);
        }
        let values = imageops::resize(&patch, SIDE, SIDE, FilterType::Triangle)
            .iter()
            .map(|&level| f32::from(level) / 255.0)
            .collect();
        let scores = NETWORK.run(Tensor { size: [SIDE as usize; 2], channels: 1, values });
        let odds = Vec::from_iter(
            scores
                .pixels()
                .next()?
                .iter()
                .take(('A'..='Z').count() + 1)
                .map(|&score| libm::exp(f64::from(score))),
        );
        let (class, best) = odds.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?;
        Some((('A'..='Z').nth(class)?, best / odds.iter().sum::<f64>()))
    }
}
