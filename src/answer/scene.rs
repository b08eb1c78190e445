//! What an answer is about.

use crate::figure::Figure;
use crate::geometry::Bounds;
use crate::picture::Picture;
use crate::reading::Reading;

/// What an answer is drawn on.
#[derive(Clone, Debug)]
pub(super) struct Scene {
    /// Places are in its pixels. Without one, they are in the figure's own unit.
    pub picture: Option<Picture>,
    pub reading: Reading,
}

impl Scene {
    pub fn figure(&self) -> &Figure {
        self.reading.figure()
    }

    /// The decimals that tell its places apart.
    pub fn decimals(&self) -> usize {
        if self.picture.is_some() {
            0
        } else {
            (3.0 - libm::log10(self.bounds().longer_side())).clamp(0.0, 50.0) as usize
        }
    }

    /// The box around the figure.
    pub fn bounds(&self) -> Bounds {
        self.reading.bounds()
    }
}
