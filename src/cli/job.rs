//! All the work on one input: decode, read, count, and write what was asked for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridcount::internal::DAMAGED;
use gridcount::{Answer, Card, Document, Error, Picture, Puzzle, Question, ReadError, Reading};
use rayon::prelude::*;

use super::answer_files::{AnswerFiles, Source};
use super::args::CountArgs;
use super::inputs::Input;
use super::names::Product;
use super::record::{Record, Status};
use super::{crop, text, trial};

const PICTURE_HINT: &str =
    "no figure found: if there is one, try a sharper picture, or point to it with --crop X,Y,W,H";
const FILE_HINT: &str = "no figure found: this figure file has no segments, circles or dots";

/// What is the same for every input of a run.
pub struct Job<'a> {
    pub args: &'a CountArgs,
    pub question: Question,
    pub answer_files: AnswerFiles,
}

/// The records of one input. Those of a document are made page by page, as they are asked for.
pub type Records<'a> = Box<dyn Iterator<Item = Record> + Send + 'a>;

/// Why a figure got no answer.
enum Setback {
    /// With the picture, if it was one.
    NoFigure(Option<Picture>),
    Failure(String),
}

/// Makes the bytes of one kind of file.
type Maker<'a> = &'a dyn Fn(&Answer) -> Vec<u8>;

impl From<String> for Setback {
    fn from(cause: String) -> Self {
        Self::Failure(cause)
    }
}

impl Setback {
    fn of(error: ReadError, picture: &Picture) -> Self {
        match error {
            ReadError::NoFigure => Self::NoFigure(Some(picture.clone())),
            error => Self::Failure(error.to_string()),
        }
    }
}

impl<'a> Job<'a> {
    pub fn answer(&'a self, input: &Input, bytes: Vec<u8>) -> Records<'a> {
        let task = Task { job: self, input: input.clone(), source: Source::new(&input.path, Some(&bytes)) };
        if let Err(cause) = trial::check(&bytes) {
            return Box::new(std::iter::once(self.fail(input, cause)));
        }
        let bytes = Arc::new(bytes);
        match Document::open(bytes.clone()) {
            Ok(document) if document.is_pdf() || self.args.is_each() && document.pages() > 1 => {
                task.pages(document)
            }
            document => {
                let pages = document.map_or(1, |document| document.pages());
                Box::new(task.single(Arc::unwrap_or_clone(bytes), pages).into_iter())
            }
        }
    }

    pub fn fail(&self, input: &Input, cause: String) -> Record {
        self.with_setback(Record::new(text::name(&input.path), false), cause.into())
    }

    fn with_setback(&self, mut record: Record, setback: Setback) -> Record {
        let card_name = self.args.report.is_some().then(|| record.title());
        match setback {
            Setback::NoFigure(picture) => {
                let hint = if picture.is_some() { PICTURE_HINT } else { FILE_HINT };
                let flaw = picture.as_ref().and_then(Picture::flaw);
                flaw.into_iter().for_each(|flaw| record.hint(format!("a figure may be missing: {flaw}")));
                let shown =
                    |whole: Picture| self.args.crop.map_or(Some(whole.clone()), |crop| whole.cropped(crop));
                record.card =
                    card_name.map(|name| Card::without_figure(&name, picture.and_then(shown).as_ref(), hint));
                record.status = Status::NoFigure;
                record.hint(hint);
            }
            Setback::Failure(cause) => {
                record.card = card_name.map(|name| Card::failed(&name, &cause));
                record.status = Status::Error;
                record.error = Some(cause);
            }
        }
        record
    }
}

/// The job, for one input.
struct Task<'a> {
    job: &'a Job<'a>,
    input: Input,
    source: Source,
}

impl<'a> Task<'a> {
    /// A figure file, or the first of a picture's `pages`.
    fn single(&self, bytes: Vec<u8>, pages: usize) -> Vec<Record> {
        let (job, mut record) = (self.job, self.record(None));
        let answer = match record.timed("decode", move || Puzzle::decode(&bytes)) {
            _ if let Some(cause) = job.args.pages.as_ref().and_then(|wanted| wanted.check(pages).err()) => {
                Err(cause.into())
            }
            Ok(Puzzle::Picture(picture)) if job.args.is_each() => {
                record.page = Some(1);
                return match self.each(&picture, record, 0, false) {
                    Ok(records) => {
                        let unmended = self.unmended(records.len());
                        records.into_iter().chain(unmended).collect()
                    }
                    Err(record) => vec![*record],
                };
            }
            Ok(Puzzle::Picture(picture)) => {
                self.read(&picture, &mut record, None, gridcount::try_read).map(|reading| {
                    record.timed("count", || Answer::from_reading(picture, reading, &job.question))
                })
            }
            Ok(Puzzle::Figure(figure)) => {
                (record.page, record.number) =
                    (job.args.is_each().then_some(1), job.args.is_each().then_some(1));
                Ok(record.timed("count", || Answer::from_figure(figure, &job.question)))
            }
            Ok(_) => Err("this kind of puzzle cannot be counted".to_owned().into()),
            Err(Error::NoFigure) => Err(Setback::NoFigure(None)),
            Err(error) => Err(error.to_string().into()),
        };
        let answer = answer.and_then(|answer| Ok(job.args.mending.applied(answer, 1)?));
        let answer = answer.and_then(|answer| Ok(job.args.mending.check(1).map(|()| answer)?));
        let mut record = match answer {
            Ok(answer) => self.finish(&answer, record, &self.input.base(job.args.out.as_deref())),
            Err(setback) => job.with_setback(record, setback),
        };
        if pages > 1 {
            record.hint(format!("this is the first of {pages} pages; --each answers them all"));
        } else if !record.others.is_empty() {
            record.hint(format!(
                "this picture has {} figures; --each answers them all",
                record.others.len() + 1
            ));
        }
        vec![record]
    }

    fn pages(self, document: Document) -> Records<'a> {
        let (job, count) = (self.job, document.pages());
        if let Some(Err(cause)) = job.args.pages.as_ref().map(|wanted| wanted.check(count)) {
            return Box::new(std::iter::once(job.fail(&self.input, cause)));
        }
        let wanted =
            (1..=count).filter(|&page| job.args.pages.as_ref().is_none_or(|wanted| wanted.contains(page)));
        // A page with no figure is worth a line only if no other page gets one, or if it may have lost its figure.
        let (mut figures, mut blank, mut is_silent) = (0, None, true);
        Box::new(wanted.map(Some).chain([None]).flat_map(move |page| {
            let Some(page) = page else {
                return Vec::from_iter(blank.take().filter(|_| is_silent).or_else(|| self.unmended(figures)));
            };
            let mut record = self.record(Some(page));
            let picture = record.timed("decode", || document.page(page));
            let flaw = picture.as_ref().ok().and_then(Picture::flaw);
            let records = match &picture {
                Ok(picture) => self.each(picture, record, figures, count > 1),
                Err(error) => Err(job.with_setback(record, error.to_string().into()).into()),
            };
            let records = records.unwrap_or_else(|record| {
                if let Some(damage) =
                    flaw.filter(|flaw| record.status == Status::NoFigure && flaw.starts_with(DAMAGED))
                {
                    return vec![job.with_setback(
                        self.record(Some(page)),
                        format!("no figure is left: {damage}").into(),
                    )];
                } else if record.status != Status::NoFigure || flaw.is_some() {
                    return vec![*record];
                }
                blank.get_or_insert(*record);
                Vec::new()
            });
            figures += records.iter().filter(|record| record.number.is_some()).count();
            is_silent &= records.is_empty();
            records
        }))
    }

    /// A record of failure, if a correction names none of the input's so many `figures`.
    fn unmended(&self, figures: usize) -> Option<Record> {
        self.job.args.mending.check(figures).err().map(|cause| self.job.fail(&self.input, cause))
    }

    /// Answers each figure of a page, numbered on from those `before`. Else gives the `page`'s record of why not.
    fn each(
        &self,
        picture: &Picture,
        mut page: Record,
        before: usize,
        is_one_of_many: bool,
    ) -> Result<Vec<Record>, Box<Record>> {
        let (job, name) = (self.job, page.page.filter(|_| is_one_of_many).map(|page| format!("page-{page}")));
        let readings = match self.read(picture, &mut page, name.as_deref(), gridcount::read_each) {
            Ok(readings) => readings,
            Err(setback) => return Err(job.with_setback(page, setback).into()),
        };
        if let Err(cause) = job.args.mending.check_named(before + readings.len()) {
            return Err(job.with_setback(page, cause.into()).into());
        }
        let base = self.input.base(job.args.out.as_deref());
        let answer = |(index, reading): (usize, Reading)| {
            let (mut record, number) = (self.record(page.page), before + index + 1);
            record.number = Some(number);
            let answer =
                record.timed("count", || Answer::from_reading(picture.clone(), reading, &job.question));
            match job.args.mending.applied(answer, number) {
                Ok(answer) => (
                    self.finish(&answer, record, &base.with_added_extension(number.to_string())),
                    Some(answer),
                ),
                Err(cause) => (job.with_setback(record, cause.into()), None),
            }
        };
        let (mut records, answers): (Vec<_>, Vec<_>) =
            readings.into_par_iter().enumerate().map(answer).unzip();
        // A key that lacked a correction would be taken for right.
        if let Some(answers) = Option::<Vec<_>>::from_iter(answers).filter(|_| !job.args.no_image) {
            let key = || {
                gridcount::answer_key(picture, job.args.crop, &Vec::from_iter((before + 1..).zip(&answers)))
            };
            if let Err(cause) = self.store(&mut page, &named(&base, name.as_deref()), Product::KEY, key) {
                (page.status, page.error) = (Status::Error, Some(cause));
            }
        }
        records.iter_mut().for_each(|record| record.written.extend(page.written.iter().cloned()));
        records[0].take_on(page);
        Ok(records)
    }

    fn record(&self, page: Option<usize>) -> Record {
        Record { page, ..Record::new(text::name(&self.input.path), self.job.args.timings) }
    }

    /// Reads `picture` with `reader`, and writes its stages if they are wanted.
    fn read<T>(
        &self,
        picture: &Picture,
        record: &mut Record,
        page: Option<&str>,
        reader: fn(&Picture, &gridcount::ReadOptions) -> Result<T, ReadError>,
    ) -> Result<T, Setback> {
        let Job { args, question, answer_files } = self.job;
        crop::check(args.crop, picture)?;
        if let Some(folder) = &args.debug {
            let base = named(&self.input.base(Some(folder)), page);
            let stages = match record.page {
                Some(_) => gridcount::read_each_with_stages(picture, &question.reading).1,
                None => gridcount::read_with_stages(picture, &question.reading).1,
            };
            for (number, stage) in (1..).zip(stages) {
                let word = format!("{number:02}-{}", stage.name());
                let stored = answer_files.store(
                    &self.source,
                    &base,
                    Product::stage(&word),
                    &stage.picture().to_png(),
                )?;
                record.warnings.extend(stored.warning);
            }
        }
        record
            .timed("read", || reader(picture, &question.reading))
            .map_err(|error| Setback::of(error, picture))
    }

    /// Writes the files of `answer`, whose names start with `base`, and completes its `record`.
    fn finish(&self, answer: &Answer, mut record: Record, base: &Path) -> Record {
        let args = self.job.args;
        record.take_in(answer);
        let products: [(bool, Product, Maker); 4] = [
            (!args.no_image, Product::ANSWER, &Answer::overlay),
            (args.sheet, Product::SHEET, &Answer::sheet),
            (args.gif, Product::GIF, &|answer| answer.animated(args.animation())),
            (args.save_figure, Product::FIGURE, &|answer| answer.figure().to_json().into_bytes()),
        ];
        for (_, product, make) in products.into_iter().filter(|&(wanted, ..)| wanted) {
            if let Err(cause) = self.store(&mut record, base, product, || make(answer)) {
                return self.job.with_setback(record, cause.into());
            }
        }
        if args.report.is_some() {
            let name = record.title();
            record.card = Some(record.timed("report", || Card::answered(&name, answer)));
        }
        record
    }

    fn store(
        &self,
        record: &mut Record,
        base: &Path,
        product: Product,
        make: impl FnOnce() -> Vec<u8>,
    ) -> Result<(), String> {
        let source = self
            .source
            .mended(product == Product::FIGURE && self.job.args.mending.changes(record.number.unwrap_or(1)));
        let stored =
            record.timed(product.key, || self.job.answer_files.store(&source, base, product, &make()))?;
        record.written.push((product.key, stored.path));
        record.warnings.extend(stored.warning);
        Ok(())
    }
}

/// The base of the names of a page's own files.
fn named(base: &Path, page: Option<&str>) -> PathBuf {
    page.map_or_else(|| base.to_owned(), |page| base.with_added_extension(page))
}
