//! The input of an answer: a figure's reading, the picture that it lies in, and what the user has set for it.

use super::Question;
use crate::corrections::KeyEntry;
use crate::reading::Reading;
use gridcount_figure::Figure;
use gridcount_figure::geometry::Bounds;
use gridcount_picture::Picture;

/// Everything that an answer is worked out from and drawn on, apart from the question.
#[derive(Clone, Debug)]
pub(super) struct AnswerInput {
    /// The picture, whose pixels are the unit of places. A figure file has none, and its places are in its own unit.
    pub picture: Option<Picture>,
    pub reading: Reading,
    /// The figure's box when it was first read. It is `None` for a figure that the user traced from nothing.
    pub home: Option<Bounds>,
    /// Whether the user has changed the lines, answered a doubt or cropped the picture.
    pub is_corrected: bool,
    pub entry: KeyEntry,
    /// The number of its exercise, if the page has that as text.
    pub printed_number: Option<String>,
}

impl AnswerInput {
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

    /// Returns a copy with another reading.
    pub fn with_reading(&self, reading: Reading) -> Self {
        let (picture, entry, printed_number) =
            (self.picture.clone(), self.entry.clone(), self.printed_number.clone());
        Self { picture, reading, entry, printed_number, ..*self }
    }

    pub fn figure(&self) -> &Figure {
        self.reading.figure()
    }

    /// The number of decimals that a place needs in a message.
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
