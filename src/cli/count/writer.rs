//! Writes the output files of one input: answer pictures, animations, figure files and debug stages.

use std::path::{Path, PathBuf};

use crate::{Answer, Card, Point, Segment, Stage};

use super::job::Job;
use super::record::Record;
use crate::cli::answer_files::InputIdentity;
use crate::cli::inputs::Input;
use crate::cli::names::OutputKind;
use crate::cli::text;

/// How far an end of `--paths` may be from a corner, as a share of the figure's longer side. A lower value refuses
/// rough guesses; a higher one takes the middle of a cell for a corner.
const MAX_PATH_END_DISTANCE: f64 = 0.15;

/// Makes the bytes of one kind of file.
type Render<'a> = &'a dyn Fn(&Answer) -> Vec<u8>;

pub struct Writer<'a> {
    pub job: &'a Job<'a>,
    pub input: Input,
    identity: InputIdentity,
}

impl<'a> Writer<'a> {
    pub fn new(job: &'a Job, input: &Input, checksum: u32) -> Self {
        Self { job, input: input.clone(), identity: InputIdentity::new(&input.path, Some(checksum)) }
    }

    pub fn new_record(&self, page: Option<usize>) -> Record {
        let mut record = Record::new(text::path_name(&self.input.path), self.job.args.timings);
        record.result.page = page;
        record
    }

    /// Writes the pictures of `--debug`. `page_suffix` tells the pages of a document apart in the file names.
    pub fn write_stages(
        &self,
        stages: &[Stage],
        record: &mut Record,
        page_suffix: Option<&str>,
    ) -> Result<(), String> {
        let base = with_suffix(&self.input.base(self.job.args.debug.as_deref()), page_suffix);
        for (number, stage) in (1..).zip(stages) {
            let word = format!("{number:02}-{}", stage.name());
            let png = stage.picture().to_png();
            let stored =
                self.job.answer_files.store(&self.identity, &base, OutputKind::stage(&word), &png)?;
            record.warnings.extend(stored.warning);
        }
        Ok(())
    }

    /// Writes the files of `answer`, and completes its `record`. Figures from a picture have their number in their files' names.
    pub fn write_answer(&self, answer: &Answer, mut record: Record, is_of_picture: bool) -> Record {
        let args = self.job.args;
        if let Err(cause) = args.paths.map_or(Ok(()), |ends| check_path_ends(answer, ends)) {
            return self.job.record_failure(record, cause.into());
        }
        record.fill_from(answer, args);
        let number = record.result.number.filter(|_| is_of_picture).map(|number| number.to_string());
        let base = &with_suffix(&self.input.base(args.out.as_deref()), number.as_deref());
        let outputs: [(bool, OutputKind, Render); 4] = [
            (!args.no_image, OutputKind::ANSWER, &Answer::overlay),
            (args.sheet, OutputKind::SHEET, &Answer::sheet),
            (args.gif, OutputKind::GIF, &|answer| answer.animated(args.animation())),
            (args.save_figure, OutputKind::FIGURE, &|answer| answer.figure().to_json().into_bytes()),
        ];
        for (_, kind, render) in outputs.into_iter().filter(|&(wanted, ..)| wanted) {
            if let Err(cause) = self.store(&mut record, base, kind, || render(answer)) {
                return self.job.record_failure(record, cause.into());
            }
        }
        if args.report.is_some() && !answer.entry().is_skipped {
            let name = record.title_in_key();
            record.card = Some(record.timed("report", || Card::answered(&name, answer)));
        }
        record
    }

    /// Renders and writes one file, and notes its path in the `record`.
    pub fn store(
        &self,
        record: &mut Record,
        base: &Path,
        kind: OutputKind,
        render: impl FnOnce() -> Vec<u8>,
    ) -> Result<(), String> {
        // A page's key shows all its figures.
        let figure = (kind != OutputKind::KEY).then(|| record.result.number.unwrap_or(1));
        let identity = self.identity.with_corrections(&self.job.args.corrections.unsaved(figure));
        let stored =
            record.timed(kind.key, || self.job.answer_files.store(&identity, base, kind, &render()))?;
        record.written.push((kind.key, stored.path));
        record.warnings.extend(stored.warning);
        Ok(())
    }
}

/// Refuses an end of `--paths` that is near no corner or loose end.
fn check_path_ends(answer: &Answer, ends: Segment) -> Result<(), String> {
    let (figure, size) = (answer.figure(), answer.place().to - answer.place().from);
    let loose_ends = figure.runs().iter().flat_map(|run| [run.from, run.to]);
    let stops: Vec<_> =
        figure.corners().iter().copied().chain(loose_ends).map(|p| answer.locate(p)).collect();
    for end in [ends.from, ends.to] {
        let distance = |stop: &Point| (stop.x - end.x).hypot(stop.y - end.y);
        let nearest = stops.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(corner) =
            nearest.filter(|corner| distance(corner) > MAX_PATH_END_DISTANCE * size.x.max(size.y))
        {
            // Adding zero turns -0 into 0.
            let [x, y] = [corner.x, corner.y].map(|value| (value * 10.0).round() / 10.0 + 0.0);
            return Err(format!(
                "--paths: there is no corner near {},{}; the nearest is {x},{y}",
                end.x, end.y
            ));
        }
    }
    Ok(())
}

/// Adds a page's or a figure's suffix to a path, as in `exam.page-2`.
pub fn with_suffix(base: &Path, suffix: Option<&str>) -> PathBuf {
    suffix.map_or_else(|| base.to_owned(), |suffix| base.with_added_extension(suffix))
}
