//! Colour as brightness and two differences, so that ink as bright as its ground still shows.

use std::ops::{Add, Mul, Sub};

/// How much a level of colour difference counts beside a level of brightness. More lets in the
/// colour fringes of cameras and JPEG; less loses yellow on white.
const CHROMA_WEIGHT: f32 = 0.45;

/// Brightness, blueness and redness, in levels out of 255; also a difference of two colours.
#[derive(Clone, Copy, Debug, Default)]
pub struct Colour(pub [f32; 3]);

impl Colour {
    pub fn from_rgb(rgb: [u8; 3]) -> Self {
        let (red, green, blue) = (f32::from(rgb[0]), f32::from(rgb[1]), f32::from(rgb[2]));
        let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
        Self([luma, CHROMA_WEIGHT * (blue - luma), CHROMA_WEIGHT * (red - luma)])
    }

    pub fn luma(self) -> f32 {
        self.0[0]
    }

    pub fn dot(self, other: Self) -> f32 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// The cosine of the angle between two differences: 1 if they go the same way.
    pub fn likeness(self, other: Self) -> f32 {
        self.dot(other) / (self.dot(self) * other.dot(other)).sqrt().max(f32::MIN_POSITIVE)
    }
}

impl Add for Colour {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl Sub for Colour {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Colour {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
