//! What an answer is about.

use super::Question;
use crate::corrections::KeyEntry;
use crate::reading::Reading;
use gridcount_figure::Figure;
use gridcount_figure::geometry::Bounds;
use gridcount_picture::Picture;

/// What an answer is drawn on.
#[derive(Clone, Debug)]
pub(super) struct Scene {
    /// Places are in its pixels. Without one, they are in the figure's own unit.
    pub picture: Option<Picture>,
    pub reading: Reading,
    /// The figure's box when it was first read. None for one that is traced from nothing.
    pub home: Option<Bounds>,
    pub is_corrected: bool,
    pub entry: KeyEntry,
    /// The number of its exercise, if the page has that as text.
    pub printed_number: Option<String>,
}

impl Scene {
    pub fn new(picture: Option<Picture>, reading: Reading, question: &Question) -> Self {
        Self {
            is_corrected: picture.is_some() && question.reading.crop.is_some(),
            picture: reading.frame.clone().or(picture),
            home: Some(reading.bounds()),
            reading,
            entry: KeyEntry::default(),
            printed_number: None,
        }
    }

    /// The same, with another reading.
    pub fn with(&self, reading: Reading) -> Self {
        let (picture, entry, printed_number) =
            (self.picture.clone(), self.entry.clone(), self.printed_number.clone());
        Self { picture, reading, entry, printed_number, ..*self }
    }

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
