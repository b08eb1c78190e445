//! A part of a picture.

use super::{Picture, Pixels};

/// A part of a picture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crop {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

impl Crop {
    /// The box of `width` by `height` pixels whose top left corner is at `x`, `y`.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Whether this lies wholly outside `picture`.
    pub fn misses(self, picture: &Picture) -> bool {
        self.x >= picture.width() || self.y >= picture.height()
    }
}

impl Picture {
    /// The part of the picture that lies within `crop`, if any does.
    pub fn cropped(&self, crop: Crop) -> Option<Self> {
        let part = image::imageops::crop_imm(self.rgb(), crop.x, crop.y, crop.width, crop.height).to_image();
        (!part.is_empty()).then(|| Self::new(Pixels::Full(part)))
    }
}
