//! Reads and counts the figures on one page. A figure that the user has corrected replaces the one that is read in its
//! place.

use rayon::prelude::*;

use super::input::AnswerInput;
use super::{Answer, Error, Puzzle, Question, page_text};
use crate::corrections::SavedFigure;
use crate::reading::{Doubt, DoubtKind, Reading};
use crate::vision::{self, ReadError, Stage};
use gridcount_figure::geometry::Bounds;
use gridcount_picture::Picture;

/// Two boxes are of one figure if they share this much of the smaller. A lower value lets a corrected figure replace
/// its neighbour; a higher one answers a figure twice.
const MIN_SHARED_AREA: f64 = 0.5;

/// Which figures of a page are answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figures {
    /// The main one, as [`read`](crate::read) finds it.
    Main,
    /// All of them, as [`read_each`](crate::read_each) finds them.
    Each,
}

/// The result for one page.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PageAnswers {
    /// The answers, in reading order. There are none if the page has no figure.
    pub answers: Vec<Answer>,
    /// The saved figures that no longer apply, each with the reason in a sentence. Show those to the user.
    pub lapsed: Vec<(SavedFigure, String)>,
}

/// The figures of a page that have been read but not yet counted. Use it in place of [`Puzzle::answers`] to time the two
/// steps apart, or to see the stages of reading.
pub struct PageReadings<'a> {
    picture: Option<&'a Picture>,
    /// Each figure's reading, with the user's saved changes to it, if any.
    slots: Vec<(Reading, Option<&'a SavedFigure>)>,
    lapsed: Vec<(SavedFigure, String)>,
}

impl Puzzle {
    /// The answer for the main figure.
    ///
    /// # Errors
    ///
    /// There is no figure, or it is too large to count.
    pub fn answer(&self, question: &Question) -> Result<Answer, Error> {
        self.answers(question, Figures::Main, [], 0)?.answers.pop().ok_or(Error::NoFigure)
    }

    /// The answers for some `figures`, with what was `saved` for this page. `checksum` is
    /// [that of its file](crate::PuzzleFile::checksum).
    ///
    /// # Errors
    ///
    /// The figure is too large to count, or the reading was cancelled.
    pub fn answers<'a>(
        &'a self,
        question: &Question,
        figures: Figures,
        saved: impl IntoIterator<Item = &'a SavedFigure>,
        checksum: u32,
    ) -> Result<PageAnswers, Error> {
        let saved: Vec<_> = saved.into_iter().collect();
        Ok(PageReadings::read(self, question, figures, &saved, checksum, None)?.count(question))
    }
}

impl<'a> PageReadings<'a> {
    /// Reads a page, as the first half of [`Puzzle::answers`]. If `stages` is given, it gets a picture of each stage of
    /// the reading, even one that fails.
    ///
    /// # Errors
    ///
    /// As for [`Puzzle::answers`].
    pub fn read(
        puzzle: &'a Puzzle,
        question: &Question,
        figures: Figures,
        saved: &[&'a SavedFigure],
        checksum: u32,
        stages: Option<&mut Vec<Stage>>,
    ) -> Result<Self, Error> {
        let (picture, found) = match puzzle {
            Puzzle::Figure(figure) => (None, Ok(vec![Reading::from_figure_file(figure.clone())])),
            Puzzle::Picture(picture) => (Some(picture), read_picture(picture, question, figures, stages)),
        };
        let found = match found {
            Err(ReadError::NoFigure) => Vec::new(),
            Err(ReadError::Figure(_)) if saved.iter().any(|figure| figure.is_redrawn()) => Vec::new(),
            found => found?,
        };
        let slots = found.into_iter().map(|reading| (reading, None)).collect();
        let mut page = Self { picture, slots, lapsed: Vec::new() };
        let crop = question.reading.crop.filter(|_| picture.is_some()).map(crate::pixels::crop_bounds);
        let is_in_crop = |figure: &SavedFigure| crop.is_none_or(|crop| is_same_place(crop, figure.bounds()));
        for &figure in saved.iter().filter(|figure| is_in_crop(figure)) {
            if let Err(reason) = page.restore(figure, figures, checksum) {
                let [x, y, ..] = figure.place;
                let words = format!("your changes to the figure at {x:.0},{y:.0} were not applied: {reason}");
                page.lapsed.push((figure.clone(), words));
            }
        }
        Ok(page)
    }

    /// Applies a saved figure to the page, or says why it no longer fits.
    fn restore(&mut self, saved: &'a SavedFigure, figures: Figures, checksum: u32) -> Result<(), String> {
        let is_match = |(reading, applied): &(Reading, Option<_>)| {
            applied.is_none() && (self.picture.is_none() || is_same_place(reading.bounds(), saved.bounds()))
        };
        let matching = self.slots.iter().position(is_match);
        if figures == Figures::Main && matching.is_none() && !saved.is_main {
            // It is another figure of the page.
            return Ok(());
        }
        let Some(stored) = &saved.reading else {
            self.slots[matching.ok_or("no figure is found there now")?].1 = Some(saved);
            return Ok(());
        };
        let has_changed = saved.checksum != checksum;
        let size = self.picture.map(|picture| [picture.width(), picture.height()]);
        // After a change, a correction still applies only in a picture that has a figure in the same place.
        let is_lost = has_changed && (matching.is_none() || size.is_none());
        if is_lost || size != stored.picture_size {
            return Err("the file has changed".to_owned());
        }
        let mut reading = stored.reading(self.picture).map_err(|error| error.to_string())?;
        if has_changed && reading.doubts.iter().all(|doubt| doubt.kind != DoubtKind::FileChanged) {
            reading.doubts.push(Doubt::about_whole_figure(reading.bounds(), DoubtKind::FileChanged));
        }
        reading.frame = self.slots.first().and_then(|slot| slot.0.frame.clone());

        let places = [saved.bounds(), reading.bounds()];
        let is_replaced = |other: &Reading| places.iter().any(|&place| is_same_place(other.bounds(), place));
        if figures == Figures::Main || self.picture.is_none() {
            let found = self.slots.drain(..).flat_map(|(mut main, _)| {
                let others = std::mem::take(&mut main.others);
                std::iter::once(main).chain(others)
            });
            reading.others = found.filter(|other| size.is_some() && !is_replaced(other)).collect();
        }
        self.slots.retain(|(other, applied)| applied.is_some() || !is_replaced(other));
        self.slots.insert(matching.unwrap_or(usize::MAX).min(self.slots.len()), (reading, Some(saved)));
        Ok(())
    }

    /// Counts the figures, as the second half of [`Puzzle::answers`].
    pub fn count(self, question: &Question) -> PageAnswers {
        let places: Vec<_> = self.slots.iter().map(|slot| slot.0.bounds()).collect();
        let numbers = self.picture.map(|picture| page_text::numbers(picture, &places)).unwrap_or_default();
        let count = |(index, (reading, saved)): (usize, (Reading, Option<&SavedFigure>))| {
            let mut input = AnswerInput::new(self.picture.cloned(), reading, question);
            input.printed_number = numbers.get(index).cloned().flatten();
            let Some(saved) = saved else { return Answer::of_figure_with_shapes(input, question) };
            (input.home, input.entry) = (Some(saved.bounds()), saved.entry.clone());
            input.is_corrected |= saved.is_redrawn();
            Answer::new(input, &question.for_entry(&saved.entry))
        };
        PageAnswers {
            answers: self.slots.into_par_iter().enumerate().map(count).collect(),
            lapsed: self.lapsed,
        }
    }
}

fn read_picture(
    picture: &Picture,
    question: &Question,
    figures: Figures,
    stages: Option<&mut Vec<Stage>>,
) -> Result<Vec<Reading>, ReadError> {
    let options = question.read_options();
    let (readings, recorded) = match figures {
        Figures::Main => {
            let (main, recorded) = vision::main_figure(picture, &options, stages.is_some());
            (main.map(|main| vec![main]), recorded)
        }
        Figures::Each => vision::each_figure(picture, &options, stages.is_some()),
    };
    if let Some(stages) = stages {
        stages.extend(recorded);
    }
    readings
}

/// Whether two boxes overlap enough to be those of one figure.
fn is_same_place(a: Bounds, b: Bounds) -> bool {
    a.intersects(b) && a.intersection(b).area() >= MIN_SHARED_AREA * a.area().min(b.area())
}
