//! Answers one input page by page: reads each page, applies corrections, writes its files and makes its records.

use crate::{Answer, Figures, PageAnswers, PageReadings, Picture, Puzzle, PuzzleFile, SavedFigure};
use rayon::prelude::*;

use super::args::CountArgs;
use super::corrections_file::CorrectionsFile;
use super::job::Failure;
use super::record::Record;
use super::writer::{Writer, with_suffix};
use crate::cli::names::OutputKind;
use crate::cli::options::crop;
use crate::results::CountResult;

/// The work on one input. A plain picture is an input with one page.
pub struct OpenInput<'a> {
    args: &'a CountArgs,
    writer: Writer<'a>,
    file: PuzzleFile,
    corrections: CorrectionsFile,
    /// Whether only the main figure is answered, or each one.
    scope: Figures,
    /// The number of figures found so far, on all pages.
    figure_count: usize,
    /// How many of those are in the answer key.
    key_length: usize,
}

/// The page that is being answered.
struct Page<'p> {
    /// Its number, from 1.
    number: usize,
    /// What tells its files from those of other pages, such as `page-2`.
    file_suffix: Option<String>,
    /// `None` for a figure file.
    picture: Option<&'p Picture>,
    /// Its figures that were corrected and saved in an earlier run.
    saved: &'p [SavedFigure],
    /// The number that its first figure has within the input, from 1.
    first_figure: usize,
}

impl<'a> OpenInput<'a> {
    pub fn new(writer: Writer<'a>, file: PuzzleFile) -> Result<Self, String> {
        let args = writer.job.args;
        if let Some(wanted) = &args.pages {
            wanted.check(file.pages())?;
        }
        let corrections = match args.corrections.no_corrections {
            true => CorrectionsFile::default(),
            false => CorrectionsFile::beside(&writer.input.path)?,
        };
        let scope = if file.is_pdf() || args.is_each() { Figures::Each } else { Figures::Main };
        Ok(Self { args, writer, file, corrections, scope, figure_count: 0, key_length: 0 })
    }

    /// The input's records. A page is only read when its records are needed, which keeps a long PDF out of memory.
    pub fn into_records(mut self) -> impl Iterator<Item = Record> + Send + 'a {
        let args = self.args;
        let last = if self.scope == Figures::Each { self.file.pages() } else { 1 };
        let wanted =
            (1..=last).filter(|&page| args.pages.as_ref().is_none_or(|wanted| wanted.contains(page)));
        let mut first_blank_page = None;
        let mut has_records = false;
        // `None` stands for the end of the input.
        wanted.map(Some).chain([None]).flat_map(move |page| {
            let Some(page) = page else {
                // A blank page is only mentioned if there is nothing else to say about the input.
                let blank = first_blank_page.take().filter(|_| !has_records);
                return blank.or_else(|| self.missing_figure_error()).into_iter().collect();
            };
            let mut records = self.page_records(page);
            if matches!(&records[..], [only] if only.result.is_blank_page()) {
                let record = records.pop();
                first_blank_page = first_blank_page.take().or(record);
            }
            has_records |= !records.is_empty();
            records
        })
    }

    /// The error for a correction to a figure beyond the last. It is only known once every page has been read.
    fn missing_figure_error(&self) -> Option<Record> {
        let cause = self.args.corrections.check_figures_exist(self.figure_count).err()?;
        (self.figure_count > 0).then(|| self.writer.job.fail(&self.writer.input, cause))
    }

    /// A record for each figure of a page, or one that says why it has none.
    fn page_records(&mut self, number: usize) -> Vec<Record> {
        // Collects the files, notes and timings that belong to the whole page.
        let mut page_record = self.writer.new_record((self.scope == Figures::Each).then_some(number));
        let mut records = match self.answer_page(number, &mut page_record) {
            Ok(mut records) => {
                for record in &mut records {
                    record.written.extend(page_record.written.iter().cloned());
                }
                records[0].merge_page(page_record);
                records
            }
            Err(failure) => vec![self.writer.job.record_failure(page_record, failure)],
        };
        if self.scope == Figures::Main {
            records[0].result.hint_at_other_figures(self.file.pages());
        }
        records
    }

    fn answer_page(&mut self, number: usize, page_record: &mut Record) -> Result<Vec<Record>, Failure> {
        let saved = self.corrections.on_page(number);
        let puzzle = page_record.timed("decode", || self.file.page(number))?;
        let page = Page {
            number,
            file_suffix: self.has_several_pages().then(|| format!("page-{number}")),
            picture: if let Puzzle::Picture(picture) = &puzzle { Some(picture) } else { None },
            saved: &saved,
            first_figure: self.figure_count + 1,
        };

        let answers = self.read_and_count(&puzzle, &page, page_record)?;
        self.figure_count += answers.len();
        self.args.corrections.check_figures_are_named(self.figure_count)?;
        let corrected: Vec<_> = answers
            .into_par_iter()
            .enumerate()
            .map(|(index, answer)| self.correct(answer, page.first_figure + index, &page))
            .collect();
        let key_numbers = self.assign_key_numbers(&corrected);

        // If any correction failed, nothing is saved and no key is written: a key that lacked it would look right.
        let all_corrected: Option<Vec<_>> = corrected.iter().map(|answer| answer.as_ref().ok()).collect();
        if let Some(answers) = all_corrected {
            let stored = self.save_corrections(&answers, &page, page_record);
            page_record.result.error =
                stored.and_then(|()| self.write_key(&answers, &key_numbers, &page, page_record)).err();
        }
        page_record.key_title = self.corrections.title().map(str::to_owned);

        let figure_record = |(index, answer): (usize, &Result<Answer, String>)| {
            let mut record = self.writer.new_record(page_record.result.page);
            if self.scope == Figures::Each {
                record.result.number = Some(page.first_figure + index);
                record.number_in_key = Some(key_numbers[index]);
            }
            self.finish_figure(record, answer, &page)
        };
        Ok(corrected.par_iter().enumerate().map(figure_record).collect())
    }

    /// Finds and counts the figures of a page, with their saved corrections. There is at least one.
    fn read_and_count(
        &self,
        puzzle: &Puzzle,
        page: &Page,
        record: &mut Record,
    ) -> Result<Vec<Answer>, Failure> {
        if let Some(picture) = page.picture {
            crop::check(self.args.crop, picture)?;
        }
        let question = &self.writer.job.question;
        let saved: Vec<_> = page.saved.iter().collect();
        let mut stages = self.args.debug.as_ref().map(|_| Vec::new());
        let readings = record.timed("read", || {
            PageReadings::read(puzzle, question, self.scope, &saved, self.file.checksum(), stages.as_mut())
        });
        self.writer.write_stages(&stages.unwrap_or_default(), record, page.file_suffix.as_deref())?;
        let readings = readings?;
        let PageAnswers { mut answers, lapsed, .. } = record.timed("count", || readings.count(question));

        let mut not_applied: Vec<String> = lapsed.into_iter().map(|(_, reason)| reason).collect();
        if self.figure_count == 0 {
            not_applied.extend(self.corrections.missing_pages_note(self.file.pages()));
        }
        for reason in not_applied {
            record.result.add_corrections_note(&reason);
            record.warnings.push(reason);
        }

        let draws_from_scratch =
            answers.is_empty() && self.scope == Figures::Main && self.args.corrections.draws();
        if draws_from_scratch && let Some(picture) = page.picture {
            answers.push(Answer::blank(picture.clone(), question));
        }
        if answers.is_empty() { Err(self.nothing_found(page.picture)) } else { Ok(answers) }
    }

    fn has_several_pages(&self) -> bool {
        self.scope == Figures::Each && self.file.pages() > 1
    }

    fn nothing_found(&self, picture: Option<&Picture>) -> Failure {
        let is_document = self.file.is_pdf() || self.has_several_pages();
        match picture.filter(|_| is_document).and_then(CountResult::damaged_page_error) {
            Some(cause) => Failure::Error(cause),
            None => Failure::NoFigure(picture.cloned()),
        }
    }

    /// Applies the command line's corrections to a figure. Those that the last run saved are already in the answer.
    fn correct(&self, answer: Answer, figure: usize, page: &Page) -> Result<Answer, String> {
        let already_applied = page.saved_figure_of(&answer).map_or(&[][..], |saved| &saved.last_options);
        self.args.corrections.apply(answer, figure, already_applied)
    }

    /// Numbers the figures for the answer key. One that is left out takes no number of its own.
    fn assign_key_numbers(&mut self, answers: &[Result<Answer, String>]) -> Vec<usize> {
        let mut numbers = Vec::new();
        for answer in answers {
            let is_skipped = answer.as_ref().is_ok_and(|answer| answer.entry().is_skipped);
            self.key_length += usize::from(!is_skipped);
            numbers.push(self.key_length);
        }
        numbers
    }

    /// With `--save-corrections`, stores the figures that this run has corrected or cropped.
    fn save_corrections(
        &mut self,
        answers: &[&Answer],
        page: &Page,
        record: &mut Record,
    ) -> Result<(), String> {
        let options = &self.args.corrections;
        if !options.save_corrections {
            return Ok(());
        }
        let mut replaced_places = Vec::new();
        let mut new_figures = Vec::new();
        for (figure, answer) in (page.first_figure..).zip(answers) {
            if options.describe(Some(figure)).is_empty() && self.args.crop.is_none() {
                continue;
            }
            replaced_places.extend(page.saved_at_place_of(answer).map(|old| old.place));
            if let Some(mut saved) = answer.saved(page.number, self.scope, self.file.checksum()) {
                saved.last_options = options.typed_edits(figure);
                new_figures.push(saved);
            }
        }
        if let Some(path) = self.corrections.replace(page.number, &replaced_places, new_figures)? {
            record.written.push(("corrections", path));
        }
        Ok(())
    }

    /// Writes the picture of a whole page, with each figure's number and answer on it.
    fn write_key(
        &self,
        answers: &[&Answer],
        key_numbers: &[usize],
        page: &Page,
        record: &mut Record,
    ) -> Result<(), String> {
        let wants_key = self.scope == Figures::Each && !self.args.no_image;
        let Some(picture) = page.picture.filter(|_| wants_key) else { return Ok(()) };
        let numbered: Vec<_> = key_numbers.iter().copied().zip(answers.iter().copied()).collect();
        let base =
            with_suffix(&self.writer.input.base(self.args.out.as_deref()), page.file_suffix.as_deref());
        let draw = || crate::answer_key(picture, self.args.crop, &numbered);
        self.writer.store(record, &base, OutputKind::KEY, draw)
    }

    /// Writes one figure's files and completes its record.
    fn finish_figure(&self, record: Record, answer: &Result<Answer, String>, page: &Page) -> Record {
        let answer = match answer {
            Ok(answer) => answer,
            Err(cause) => return self.writer.job.record_failure(record, cause.clone().into()),
        };
        let mut record = self.writer.write_answer(answer, record, page.picture.is_some());
        if page.saved_figure_of(answer).is_some_and(SavedFigure::is_redrawn) {
            record.result.add_corrections_note(CountResult::SAVED_CORRECTIONS_NOTE);
        }
        record
    }
}

impl Page<'_> {
    /// The saved figures that were first found where this answer's figure was.
    fn saved_at_place_of(&self, answer: &Answer) -> impl Iterator<Item = &SavedFigure> {
        self.saved.iter().filter(|saved| answer.is_at_place_of(saved))
    }

    /// The saved figure that this answer was restored from, if it was.
    fn saved_figure_of(&self, answer: &Answer) -> Option<&SavedFigure> {
        let has_user_changes = answer.is_corrected() || *answer.entry() != Default::default();
        self.saved_at_place_of(answer).next().filter(|_| has_user_changes)
    }
}
