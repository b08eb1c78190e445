//! Limits on the work of rendering a PDF page or an SVG.
//!
//! Neither renderer can be interrupted, so a dry run charges its work to these budgets first. Exceeding one gives an
//! error that names the limit.

use super::PictureError;

/// A limit on some quantity in a drawing, and the amount used so far.
pub(super) struct Budget {
    /// What is counted, in words for the error message.
    part: &'static str,
    limit: u64,
    spent: f64,
}

impl Budget {
    pub const fn new(limit: u64, part: &'static str) -> Self {
        Self { part, limit, spent: 0.0 }
    }

    /// Adds `amount` to what is used, and fails if that exceeds the limit.
    pub fn spend(&mut self, amount: f64) -> Result<(), PictureError> {
        // `max` turns NaN into 0: renderers skip such shapes.
        self.spent += amount.max(0.0);
        self.check_room(0.0)
    }

    /// Fails if `amount` more would exceed the limit. Spends nothing.
    pub fn check_room(&self, amount: f64) -> Result<(), PictureError> {
        let Self { part, limit, spent } = *self;
        if spent + amount > limit as f64 { Err(PictureError::TooComplex { part, limit }) } else { Ok(()) }
    }
}

/// Fails if the nesting `depth` of the things named by `part` exceeds `limit`.
pub(super) fn check_depth(depth: usize, limit: usize, part: &'static str) -> Result<(), PictureError> {
    if depth > limit { Err(PictureError::TooDeep { part, limit }) } else { Ok(()) }
}

/// Largest number of path segments and dashes. A higher value allows slower drawings; a lower one refuses real ones: a
/// page of small print has 100,000, and a street map a million.
const MAX_SEGMENTS: u64 = 3_000_000;
/// Largest total length of all outlines, in pixels. A higher value allows slower drawings; a lower one refuses dense
/// line work: an A4 sheet of millimetre paper has a million.
const MAX_OUTLINE_LENGTH_PX: u64 = 20_000_000;
/// Largest painting cost, in pixels of flat colour, which take about a nanosecond each. This is an A4 page 1,500 times
/// over. A higher value allows slower drawings; a lower one refuses those with many layers or filters.
const MAX_PAINTED_PIXELS: u64 = 6_000_000_000;
/// Largest number of pixels in layers held at one time, at four bytes each. This is an A4 page 30 times over. A higher
/// value takes more memory; a lower one refuses nested transparency.
const MAX_LAYER_PIXELS: u64 = 128_000_000;

/// Cost of one pixel of a pattern, picture or layer, in pixels of flat colour. A higher value refuses drawings that are
/// quick enough; a lower one lets slow ones through.
pub(super) const BLENDED_PIXEL_COST: f64 = 16.0;

/// The budgets that PDF and SVG rendering have in common.
pub(super) struct RenderBudget {
    /// Straight or curved path segments, and their dashes.
    pub strokes: Budget,
    /// Length of all outlines, in pixels.
    pub length: Budget,
    /// Painting cost, in pixels of flat colour.
    pub painted_pixels: Budget,
    /// Pixels in layers that are held at one time.
    pub layer_pixels: Budget,
}

impl RenderBudget {
    pub const fn new() -> Self {
        Self {
            strokes: Budget::new(MAX_SEGMENTS, "strokes and dashes"),
            length: Budget::new(MAX_OUTLINE_LENGTH_PX, "pixels of line"),
            painted_pixels: Budget::new(MAX_PAINTED_PIXELS, "pixels to paint"),
            layer_pixels: Budget::new(MAX_LAYER_PIXELS, "pixels in layers over each other"),
        }
    }

    /// Charges for an outline, given the length of each segment in pixels, and returns the length that is drawn. No
    /// segment counts as longer than `diagonal`, the picture's diagonal.
    pub fn charge_outline(
        &mut self,
        segment_lengths: impl Iterator<Item = f64>,
        diagonal: f64,
        dashes_per_px: f64,
    ) -> Result<f64, PictureError> {
        let (strokes, length) = segment_lengths.fold((0.0, 0.0), |(strokes, length), segment| {
            (strokes + 1.0 + segment * dashes_per_px, length + segment.min(diagonal))
        });
        self.strokes.spend(strokes)?;
        self.length.spend(length).map(|()| length)
    }
}

/// Returns the number of dashes per pixel for a dash array at the given scale.
pub(super) fn dashes_per_pixel(pattern: &[f32], scale: f64) -> f64 {
    let period = f64::from(pattern.iter().sum::<f32>()) * scale;
    if period > 0.0 { pattern.len() as f64 / 2.0 / period } else { 0.0 }
}
