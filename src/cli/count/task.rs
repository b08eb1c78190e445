//! The steps of the work on one input: reading a picture, and writing an answer's files.

use std::path::{Path, PathBuf};

use gridcount::{Answer, Card, Picture, ReadError};

use super::job::{Job, Setback};
use super::record::Record;
use crate::cli::answer_files::Source;
use crate::cli::inputs::Input;
use crate::cli::names::Product;
use crate::cli::options::crop;
use crate::cli::text;

/// Makes the bytes of one kind of file.
type Maker<'a> = &'a dyn Fn(&Answer) -> Vec<u8>;

pub struct Task<'a> {
    pub job: &'a Job<'a>,
    pub input: Input,
    source: Source,
}

impl<'a> Task<'a> {
    pub fn new(job: &'a Job, input: &Input, bytes: &[u8]) -> Self {
        Self { job, input: input.clone(), source: Source::new(&input.path, Some(bytes)) }
    }

    pub fn record(&self, page: Option<usize>) -> Record {
        Record { page, ..Record::new(text::name(&self.input.path), self.job.args.timings) }
    }

    /// Reads `picture` with `reader`, and writes its stages if they are wanted.
    pub fn read<T>(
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
    pub fn finish(&self, answer: &Answer, mut record: Record, base: &Path) -> Record {
        let args = self.job.args;
        record.take_in(answer, args);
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

    pub fn store(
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
pub fn named(base: &Path, page: Option<&str>) -> PathBuf {
    page.map_or_else(|| base.to_owned(), |page| base.with_added_extension(page))
}
