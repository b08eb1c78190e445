//! The methods of [`Answer`] for its entry in an answer key, and for saving its corrections.

use super::{Answer, Figures};
use crate::corrections::{KeyEntry, SavedFigure, StoredReading};
use gridcount_figure::geometry::Segment;

impl Answer {
    /// The number, question and answer that the user has set for this figure.
    pub fn entry(&self) -> &KeyEntry {
        &self.input.entry
    }

    /// Returns the answer with another entry. If the entry has a question, that one is answered.
    #[must_use]
    pub fn with_entry(&self, entry: KeyEntry) -> Self {
        let question = self.question.for_entry(&entry);
        let mut input = self.input.clone();
        input.entry = entry;
        let mut answer = Self::new(input, &question);
        answer.shown_doubt_numbers.extend(&self.shown_doubt_numbers);
        answer
    }

    /// Its number in the key: the user's, or the one that a PDF or SVG prints beside it.
    pub fn label(&self) -> Option<&str> {
        self.entry().number.as_deref().or(self.input.printed_number.as_deref())
    }

    /// Its [place](Answer::place) when it was first read. Corrections do not move that.
    pub fn home(&self) -> Segment {
        self.input.home.map_or(self.place(), |home| Segment::new(home.min, home.max))
    }

    /// Whether the user has changed its lines, answered a doubt or cropped it.
    pub fn is_corrected(&self) -> bool {
        self.input.is_corrected
    }

    /// Whether `saved` is for this figure: it has the top left corner at which this one was first read.
    pub fn is_at_place_of(&self, saved: &SavedFigure) -> bool {
        let top_left = self.home().from;
        saved.place[..2] == [top_left.x, top_left.y]
    }

    /// Returns all that the user has changed, for [`Corrections`](crate::Corrections), or `None` if nothing has
    /// changed. `page` and `figures` say how this answer was found, and `checksum` is [its
    /// file's](crate::PuzzleFile::checksum).
    pub fn saved(&self, page: usize, figures: Figures, checksum: u32) -> Option<SavedFigure> {
        let input = &self.input;
        (input.is_corrected || input.entry != KeyEntry::default()).then(|| SavedFigure {
            entry: input.entry.clone(),
            reading: input.is_corrected.then(|| StoredReading::of(&input.reading, input.picture.as_ref())),
            ..SavedFigure::new(page, figures == Figures::Main, input.home.unwrap_or(input.bounds()), checksum)
        })
    }
}
