//! The main command: count the shapes in every input.

use std::fs::File;
use std::io::{self, BufWriter};
use std::ops::ControlFlow;
use std::path::Path;

use gridcount::{Card, Example, Question, Report};

use super::args::CountArgs;
use super::job::Job;
use super::output::Output;
use super::shelf::Shelf;
use super::{Exit, batch, files, inputs, output, text};

/// What reading a picture and drawing a sheet take at their peaks, in bytes, whatever the picture's
/// size. Too low lets many threads overrun the batch's budget; too high leaves some of them idle.
pub const READING_MEMORY: u64 = 40 << 20;
const SHEET_MEMORY: u64 = 200 << 20;

pub fn run(args: &CountArgs) -> Result<Exit, String> {
    let named = || args.inputs.iter().chain(&args.like);
    files::check_standard_input(named())?;
    batch::use_threads(args.jobs)?;
    let job = Job { args, question: question(args)?, shelf: Shelf::new(args.out.as_deref(), named()) };
    let mut report = args.report.as_deref().map(|path| ReportFile::start(path, &job.shelf)).transpose()?;
    if args.writes_files() || args.report.is_some() || args.debug.is_some() {
        files::finish_writes_on_interrupt();
    }

    let (mut output, mut printed) = (Output::start(args), Ok(()));
    batch::run(
        inputs::find(&args.inputs),
        READING_MEMORY + if args.sheet { SHEET_MEMORY } else { 0 },
        |input, bytes| job.answer(input, bytes),
        |input, cause| job.fail(input, cause),
        |record| {
            report.iter_mut().zip(&record.card).for_each(|(report, card)| report.add(card));
            printed = output.print(&record);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    match printed {
        Ok(()) => output.summarise(),
        Err(error) => return output::unless_closed(error).map(|()| output.exit()),
    }
    report.map(ReportFile::finish).transpose()?;
    Ok(output.exit())
}

fn question(args: &CountArgs) -> Result<Question, String> {
    let example = |path: &Path| {
        let example =
            files::read(path).and_then(|bytes| Example::decode(&bytes).map_err(|error| error.to_string()));
        example.map_err(|cause| format!("--like {}: {cause}", text::name(path)))
    };
    let mut question = Question::default();
    question.shapes = args.shapes();
    question.like = args.like.as_deref().map(example).transpose()?;
    question.reading.crop = args.crop;
    question.reading.exact = args.exact;
    Ok(question)
}

/// A report on its way to a file. Once its spool fails it takes no more cards, and the run goes on.
struct ReportFile<'a> {
    path: &'a Path,
    report: io::Result<Report<File>>,
}

impl<'a> ReportFile<'a> {
    /// Fails now, not after an hour's work, if the report could not be written.
    fn start(path: &'a Path, shelf: &Shelf) -> Result<Self, String> {
        if files::is_standard_input(path) {
            return Err("--report cannot go to standard output: give it a name such as report.html".into());
        }
        let is_page = path.extension().is_some_and(|extension| {
            ["html", "htm"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        });
        let is_replaceable = |old: std::fs::Metadata| {
            old.is_file() && (is_page || old.len() == 0 || files::is_marked(&files::head(path)))
        };
        // `--report *.png` must not cost the first picture.
        if shelf.is_input(path) || !path.metadata().map_or(true, is_replaceable) {
            return Err(format!(
                "--report would replace {}: give it a name such as report.html",
                text::name(path)
            ));
        }
        Ok(Self { path, report: Ok(Report::new(files::spool_beside(path)?)) })
    }

    fn add(&mut self, card: &Card) {
        if let Ok(Err(error)) = self.report.as_mut().map(|report| report.add(card)) {
            self.report = Err(error);
        }
    }

    fn finish(self) -> Result<(), String> {
        files::write_with(self.path, |file| self.report?.write(BufWriter::new(file)))
    }
}
