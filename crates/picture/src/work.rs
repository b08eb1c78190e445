//! The limits on drawing a PDF page or an SVG. Neither renderer can be stopped, so the work is added up beforehand.

use super::PictureError;

/// How much of something a drawing may have, and how much it has so far.
pub(super) struct Allowance {
    part: &'static str,
    limit: u64,
    spent: f64,
}

impl Allowance {
    pub const fn new(limit: u64, part: &'static str) -> Self {
        Self { part, limit, spent: 0.0 }
    }

    pub fn spend(&mut self, amount: f64) -> Result<(), PictureError> {
        // Renderers skip what is not a number.
        self.spent += amount.max(0.0);
        self.admits(0.0)
    }

    /// Whether there would be room for so much more.
    pub fn admits(&self, amount: f64) -> Result<(), PictureError> {
        let Self { part, limit, spent } = *self;
        if spent + amount > limit as f64 { Err(PictureError::TooComplex { part, limit }) } else { Ok(()) }
    }
}

pub(super) fn check_depth(depth: usize, limit: usize, part: &'static str) -> Result<(), PictureError> {
    if depth > limit { Err(PictureError::TooDeep { part, limit }) } else { Ok(()) }
}

/// A page of small print has 100,000 strokes, and a street map a million.
const MOST_STROKES: u64 = 3_000_000;
/// In pixels. An A4 sheet of millimetre paper has a million.
const MOST_LENGTH: u64 = 20_000_000;
/// A pixel of flat colour counts as one, and takes about a nanosecond. This is an A4 page 1,500 times over.
const MOST_PAINTED: u64 = 6_000_000_000;
/// Layers that are held at one time take four bytes a pixel. This is an A4 page 30 times over.
const MOST_HELD: u64 = 128_000_000;

/// A pixel of a pattern, a picture or a layer takes as long as so many of flat colour.
pub(super) const BLENDED: f64 = 16.0;

/// All that a renderer would do.
pub(super) struct Work {
    /// Straight or curved legs of outlines, and their dashes.
    pub strokes: Allowance,
    pub length: Allowance,
    pub painted: Allowance,
    pub held: Allowance,
}

impl Work {
    pub const fn new() -> Self {
        Self {
            strokes: Allowance::new(MOST_STROKES, "strokes and dashes"),
            length: Allowance::new(MOST_LENGTH, "pixels of line"),
            painted: Allowance::new(MOST_PAINTED, "pixels to paint"),
            held: Allowance::new(MOST_HELD, "pixels in layers over each other"),
        }
    }

    /// An outline, by the length in pixels of each leg. `reach` is the longest line that fits on the picture, and
    /// `dashes` is how many there are to a pixel. Gives the length that is drawn.
    pub fn outline(
        &mut self,
        legs: impl Iterator<Item = f64>,
        reach: f64,
        dashes: f64,
    ) -> Result<f64, PictureError> {
        let (strokes, length) = legs.fold((0.0, 0.0), |(strokes, length), leg| {
            (strokes + 1.0 + leg * dashes, length + leg.min(reach))
        });
        self.strokes.spend(strokes)?;
        self.length.spend(length).map(|()| length)
    }
}

/// How many dashes there are to a pixel, if the dashes and gaps have these lengths at this scale.
pub(super) fn dashes(pattern: &[f32], scale: f64) -> f64 {
    let period = f64::from(pattern.iter().sum::<f32>()) * scale;
    if period > 0.0 { pattern.len() as f64 / 2.0 / period } else { 0.0 }
}
