//! An answer's place in a key, and what is saved of it.

use super::{Answer, Figures};
use crate::corrections::{KeyEntry, SavedFigure, StoredReading};
use gridcount_figure::geometry::Segment;

impl Answer {
    /// What the user has set for this figure.
    pub fn entry(&self) -> &KeyEntry {
        &self.scene.entry
    }

    /// The answer with another entry, and for that entry's question if it has one.
    #[must_use]
    pub fn with_entry(&self, entry: KeyEntry) -> Self {
        let question = self.question.for_entry(&entry);
        let mut scene = self.scene.clone();
        scene.entry = entry;
        let mut answer = Self::new(scene, &question);
        answer.raised.extend(&self.raised);
        answer
    }

    /// Its number in the key: the user's, or the one that a PDF or SVG prints beside it.
    pub fn label(&self) -> Option<&str> {
        self.entry().number.as_deref().or(self.scene.printed_number.as_deref())
    }

    /// Its [place](Answer::place) when it was first read. Corrections do not move that.
    pub fn home(&self) -> Segment {
        self.scene.home.map_or(self.place(), |home| Segment::new(home.min, home.max))
    }

    /// Whether the user has changed its lines, answered a doubt or cropped it.
    pub fn is_corrected(&self) -> bool {
        self.scene.is_corrected
    }

    /// All that the user has done to it, for [`Corrections`](crate::Corrections). None if that is nothing. It is one of
    /// some `figures` on that `page` of a file with that [`checksum`](crate::PuzzleFile::checksum).
    pub fn saved(&self, page: usize, figures: Figures, checksum: u32) -> Option<SavedFigure> {
        let scene = &self.scene;
        (scene.is_corrected || scene.entry != KeyEntry::default()).then(|| SavedFigure {
            entry: scene.entry.clone(),
            reading: scene.is_corrected.then(|| StoredReading::of(&scene.reading, scene.picture.as_ref())),
            ..SavedFigure::new(page, figures == Figures::Main, scene.home.unwrap_or(scene.bounds()), checksum)
        })
    }
}
