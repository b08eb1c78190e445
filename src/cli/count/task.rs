//! The steps of the work on one input that write files.

use std::path::{Path, PathBuf};

use gridcount::{Answer, Card, Point, Segment, Stage};

use super::hints;
use super::job::Job;
use super::record::Record;
use crate::cli::answer_files::Source;
use crate::cli::inputs::Input;
use crate::cli::names::Product;
use crate::cli::text;

/// How far an end of `--paths` may be from a corner, as a share of the figure's longer side. A lower value refuses
/// rough guesses; a higher one takes the middle of a cell for a corner.
const MAX_END_MISS: f64 = 0.15;

/// Makes the bytes of one kind of file.
type Maker<'a> = &'a dyn Fn(&Answer) -> Vec<u8>;

pub struct Task<'a> {
    pub job: &'a Job<'a>,
    pub input: Input,
    source: Source,
}

impl<'a> Task<'a> {
    pub fn new(job: &'a Job, input: &Input, checksum: u32) -> Self {
        Self { job, input: input.clone(), source: Source::new(&input.path, Some(checksum)) }
    }

    pub fn record(&self, page: Option<usize>) -> Record {
        Record { page, ..Record::new(text::name(&self.input.path), self.job.args.timings) }
    }

    /// Writes the pictures of `--debug`. `page` is the word that tells the pages of a document apart in file names.
    pub fn write_stages(
        &self,
        stages: &[Stage],
        record: &mut Record,
        page: Option<&str>,
    ) -> Result<(), String> {
        let base = named(&self.input.base(self.job.args.debug.as_deref()), page);
        for (number, stage) in (1..).zip(stages) {
            let word = format!("{number:02}-{}", stage.name());
            let png = stage.picture().to_png();
            let stored = self.job.answer_files.store(&self.source, &base, Product::stage(&word), &png)?;
            record.warnings.extend(stored.warning);
        }
        Ok(())
    }

    /// Writes the files of `answer`, and completes its `record`. The figures of a picture each have files of their own.
    pub fn finish(&self, answer: &Answer, mut record: Record, is_of_picture: bool) -> Record {
        let args = self.job.args;
        if let Err(cause) = args.paths.map_or(Ok(()), |ends| check_ends(answer, ends)) {
            return self.job.with_setback(record, cause.into());
        }
        record.take_in(answer, args);
        if record.page.is_none() {
            hints::about_numbers(&mut record, answer);
        }
        let number = record.number.filter(|_| is_of_picture).map(|number| number.to_string());
        let base = &named(&self.input.base(args.out.as_deref()), number.as_deref());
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
        if args.report.is_some() && !answer.entry().is_skipped {
            let name = record.title_in_key();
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
        // A page's key shows all its figures.
        let figure = (product != Product::KEY).then(|| record.number.unwrap_or(1));
        let source = self.source.corrected(&self.job.args.mending.unsaved(figure));
        let stored =
            record.timed(product.key, || self.job.answer_files.store(&source, base, product, &make()))?;
        record.written.push((product.key, stored.path));
        record.warnings.extend(stored.warning);
        Ok(())
    }
}

/// Refuses an end of `--paths` that is near no corner or loose end.
fn check_ends(answer: &Answer, ends: Segment) -> Result<(), String> {
    let (figure, size) = (answer.figure(), answer.place().to - answer.place().from);
    let loose_ends = figure.runs().iter().flat_map(|run| [run.from, run.to]);
    let stops: Vec<_> =
        figure.corners().iter().copied().chain(loose_ends).map(|p| answer.locate(p)).collect();
    for end in [ends.from, ends.to] {
        let miss = |stop: &Point| (stop.x - end.x).hypot(stop.y - end.y);
        let nearest = stops.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)));
        if let Some(corner) = nearest.filter(|corner| miss(corner) > MAX_END_MISS * size.x.max(size.y)) {
            let [x, y] = [corner.x, corner.y].map(|value| (value * 10.0).round() / 10.0 + 0.0);
            return Err(format!(
                "--paths: there is no corner near {},{}; the nearest is {x},{y}",
                end.x, end.y
            ));
        }
    }
    Ok(())
}

/// The base of the names of a page's own files.
pub fn named(base: &Path, page: Option<&str>) -> PathBuf {
    page.map_or_else(|| base.to_owned(), |page| base.with_added_extension(page))
}
