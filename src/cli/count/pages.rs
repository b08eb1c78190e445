//! The records of one input, made page by page as they are asked for.

use gridcount::PageReadings;
use gridcount::{Answer, Error, Figures, PageAnswers, Picture, Puzzle, PuzzleFile, SavedFigure};
use rayon::prelude::*;

use super::hints;
use super::job::Setback;
use super::record::{CORRECTIONS, Record};
use super::saved::Saved;
use super::task::{Task, named};
use crate::cli::names::Product;
use crate::cli::options::crop;
use crate::cli::status::Status;

pub struct Pages<'a> {
    task: Task<'a>,
    file: PuzzleFile,
    saved: Saved,
    scope: Figures,
    /// How many figures the earlier pages had, and how many of those are in the key.
    figures: usize,
    in_key: usize,
}

impl<'a> Pages<'a> {
    pub fn new(task: Task<'a>, file: PuzzleFile) -> Result<Self, String> {
        let args = task.job.args;
        args.pages.as_ref().map_or(Ok(()), |wanted| wanted.check(file.pages()))?;
        let saved =
            if args.mending.no_corrections { Saved::default() } else { Saved::beside(&task.input.path)? };
        let scope = if file.is_pdf() || args.is_each() { Figures::Each } else { Figures::Main };
        Ok(Self { task, file, saved, scope, figures: 0, in_key: 0 })
    }

    pub fn records(mut self) -> impl Iterator<Item = Record> + Send + 'a {
        let args = self.task.job.args;
        let last = if self.scope == Figures::Each { self.file.pages() } else { 1 };
        let wanted =
            (1..=last).filter(|&page| args.pages.as_ref().is_none_or(|wanted| wanted.contains(page)));
        // A page with no figure is worth a line only if no other page gets one, or if there is more to say of it.
        let (mut blank, mut is_silent) = (None, true);
        wanted.map(Some).chain([None]).flat_map(move |page| {
            let Some(page) = page else {
                let unmended = args.mending.check(self.figures).err().filter(|_| self.figures > 0);
                let unmended = unmended.map(|cause| self.task.job.fail(&self.task.input, cause));
                return blank.take().filter(|_| is_silent).or(unmended).into_iter().collect();
            };
            let mut records = self.page(page);
            if let [only] = &records[..]
                && (only.status, only.notes.len()) == (Status::NoFigure, 1)
            {
                blank = blank.take().or(records.pop());
            }
            is_silent &= records.is_empty();
            records
        })
    }

    /// A record for each figure of a page, or one that says why it has none.
    fn page(&mut self, number: usize) -> Vec<Record> {
        let job = self.task.job;
        let mut page = self.task.record((self.scope == Figures::Each).then_some(number));
        let mut records = match self.answered(number, &mut page) {
            Ok(mut records) => {
                records.iter_mut().for_each(|record| record.written.extend(page.written.iter().cloned()));
                records[0].take_on(page);
                records
            }
            Err(setback) => vec![job.with_setback(page, setback)],
        };
        if self.scope == Figures::Main {
            hints::about_the_rest(&mut records[0], self.file.pages());
        }
        records
    }

    fn answered(&mut self, number: usize, page: &mut Record) -> Result<Vec<Record>, Setback> {
        let (job, saved) = (self.task.job, self.saved.on_page(number));
        let puzzle = page.timed("decode", || self.file.page(number))?;
        let picture = if let Puzzle::Picture(picture) = &puzzle { Some(picture) } else { None };
        let name = page.page.filter(|_| self.file.pages() > 1).map(|number| format!("page-{number}"));
        picture.map_or(Ok(()), |picture| crop::check(job.args.crop, picture))?;

        let (question, own): (_, Vec<_>) = (&job.question, saved.iter().collect());
        let mut stages = job.args.debug.as_ref().map(|_| Vec::new());
        let readings = page.timed("read", || {
            PageReadings::read(&puzzle, question, self.scope, &own, self.file.checksum(), stages.as_mut())
        });
        self.task.write_stages(&stages.unwrap_or_default(), page, name.as_deref())?;
        let readings = readings?;
        let PageAnswers { mut answers, lapsed, .. } = page.timed("count", || readings.count(question));
        let is_short = self.figures == 0 && self.saved.has_other_pages(self.file.pages());
        let missing =
            is_short.then(|| "some saved corrections are for pages that this file does not have".to_owned());
        for reason in lapsed.into_iter().map(|(_, reason)| reason).chain(missing) {
            page.notes.push((CORRECTIONS, reason.clone()));
            page.warnings.push(reason);
        }
        if answers.is_empty() && self.scope == Figures::Main && job.args.mending.draws() {
            answers.extend(picture.map(|picture| Answer::blank(picture.clone(), question)));
        }
        if answers.is_empty() {
            return Err(self.nothing_found(picture));
        }
        let before = self.figures;
        self.figures += answers.len();
        job.args.mending.check_named(self.figures)?;

        let corrected: Vec<_> = answers
            .into_par_iter()
            .enumerate()
            .map(|(index, answer)| self.corrected(answer, before + index + 1, &saved))
            .collect();
        // A key that lacked a correction would be taken for right, and half of a command's corrections are no use.
        let sound: Option<Vec<_>> = corrected.iter().map(|answer| answer.as_ref().ok()).collect();
        let is_in_key =
            |answer: &Result<Answer, String>| !answer.as_ref().is_ok_and(|answer| answer.entry().is_skipped);
        let places: Vec<_> = (corrected.iter())
            .map(|answer| {
                self.in_key += usize::from(is_in_key(answer));
                self.in_key
            })
            .collect();
        if let Some(answers) = &sound
            && let Err(cause) = self
                .save(answers, (number, before), &saved, page)
                .and_then(|()| self.write_key(picture, answers, &places, page, name.as_deref()))
        {
            page.error = Some(cause);
        }
        page.key_title = self.saved.title().map(str::to_owned);
        let record = |(index, answer): (usize, &Result<Answer, String>)| {
            let mut record = self.task.record(page.page);
            (record.number, record.place_in_key) =
                page.page.map(|_| (before + index + 1, places[index])).unzip();
            match answer {
                Ok(answer) => {
                    let mut record = self.task.finish(answer, record, picture.is_some());
                    let is_restored = self.origin(answer, &saved).is_some_and(SavedFigure::is_redrawn);
                    record
                        .notes
                        .extend(is_restored.then(|| (CORRECTIONS, "with your saved corrections".to_owned())));
                    record
                }
                Err(cause) => job.with_setback(record, cause.clone().into()),
            }
        };
        Ok(corrected.par_iter().enumerate().map(record).collect())
    }

    fn nothing_found(&self, picture: Option<&Picture>) -> Setback {
        let is_document = self.scope == Figures::Each && (self.file.is_pdf() || self.file.pages() > 1);
        match picture.filter(|picture| is_document && picture.is_damaged()).and_then(Picture::flaw) {
            Some(damage) => Setback::Failure(format!("no figure is left: {damage}")),
            None => Setback::NoFigure(picture.cloned()),
        }
    }

    /// The figure of that `number` with the command's corrections, but for those that were `saved` by its last run.
    fn corrected(&self, answer: Answer, number: usize, saved: &[SavedFigure]) -> Result<Answer, String> {
        let made_already = self.origin(&answer, saved).map_or(&[][..], |old| &old.last_options);
        self.task.job.args.mending.applied(answer, number, made_already)
    }

    /// The one of the `saved` figures that an answer came from.
    fn origin<'b>(&self, answer: &Answer, saved: &'b [SavedFigure]) -> Option<&'b SavedFigure> {
        let home = answer.home().from;
        let is_restored = answer.is_corrected() || *answer.entry() != Default::default();
        saved.iter().find(|old| is_restored && old.place[..2] == [home.x, home.y])
    }

    /// Saves the `answers` of a page, if that is wanted. They come after so many figures on earlier pages.
    fn save(
        &mut self,
        answers: &[&Answer],
        (number, before): (usize, usize),
        saved: &[SavedFigure],
        page: &mut Record,
    ) -> Result<(), String> {
        let mending = &self.task.job.args.mending;
        if !mending.save_corrections {
            return Ok(());
        }
        let (mut places, mut figures) = (Vec::new(), Vec::new());
        for (figure, answer) in (before + 1..).zip(answers) {
            if mending.described(Some(figure)).is_empty() && self.task.job.args.crop.is_none() {
                continue;
            }
            let home = answer.home().from;
            places.extend(saved.iter().map(|old| old.place).filter(|place| place[..2] == [home.x, home.y]));
            figures.extend(answer.saved(number, self.scope, self.file.checksum()).map(|mut new| {
                new.last_options = mending.edits_of(figure);
                new
            }));
        }
        page.written.extend(self.saved.replace(number, &places, figures)?.map(|path| ("corrections", path)));
        Ok(())
    }

    /// Writes the page with its `answers`, which have those `places` in the key.
    fn write_key(
        &self,
        picture: Option<&Picture>,
        answers: &[&Answer],
        places: &[usize],
        page: &mut Record,
        name: Option<&str>,
    ) -> Result<(), String> {
        let args = self.task.job.args;
        let Some(picture) = picture.filter(|_| self.scope == Figures::Each && !args.no_image) else {
            return Ok(());
        };
        let numbered: Vec<_> = places.iter().copied().zip(answers.iter().copied()).collect();
        let base = named(&self.task.input.base(args.out.as_deref()), name);
        self.task.store(page, &base, Product::KEY, || gridcount::answer_key(picture, args.crop, &numbered))
    }
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        if error == Error::NoFigure { Self::NoFigure(None) } else { Self::Failure(error.to_string()) }
    }
}
