//! The main command: count the shapes in every input.
//!
//! [`batch`] makes a [`Task`] of each input, whose [`pages`] are answered with its [`saved`] corrections. [`output`] prints
//! the [`record`]s in order.

mod args;
mod hints;
mod job;
mod output;
mod pages;
mod record;
mod report;
mod saved;
mod solvers;
mod task;

use std::ops::ControlFlow;
use std::path::Path;

pub use args::CountArgs;
use args::Grouping;
use gridcount::{Example, PuzzleFile, Question};
use job::Job;
use output::Output;
use pages::Pages;
use record::Record;
use report::ReportFile;
use task::Task;

use super::answer_files::AnswerFiles;
use super::batch::{self, READING_MEMORY};
use super::inputs::{self, Input};
use super::options::MILLION;
use super::skipped::Skipped;
use super::status::Exit;
use super::{files, terminal, text, trial};

/// What drawing a sheet takes at its peak, in bytes.
const SHEET_MEMORY: u64 = 200 << 20;

pub fn run(args: &CountArgs) -> Result<Exit, String> {
    match args.ask.as_ref().map(|query| (query, query.puzzle())) {
        Some((query, _)) if query.is_empty() => return solvers::refuse(args, query),
        Some((query, Some(puzzle))) if query.is_understood() => return solvers::solve(args, puzzle),
        _ => {}
    }
    let named = || args.inputs.iter().chain(&args.like);
    files::check_standard_input(named())?;
    batch::use_threads(args.jobs)?;
    let job = Job { args, question: question(args)?, answer_files: AnswerFiles::new("count", named()) };
    let mut report =
        args.report.as_deref().map(|path| ReportFile::start(path, args, &job.answer_files)).transpose()?;
    if args.writes_files() || args.report.is_some() || args.debug.is_some() {
        files::finish_writes_on_interrupt();
    }

    let (mut output, mut printed) = (Output::start(args), Ok(()));
    let skipped = Skipped::default();
    batch::run(
        inputs::find(&args.inputs, &skipped, args.is_each()),
        READING_MEMORY + if args.sheet { SHEET_MEMORY } else { 0 },
        |input, bytes| {
            answer(&job, input, bytes).zip(0..).map(|(record, nth)| Record { is_first: nth == 0, ..record })
        },
        |input, cause| job.fail(input, cause),
        |record| {
            report.iter_mut().for_each(|report| report.add(&record));
            printed = output.print(&record);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    match printed {
        Ok(()) => output.summarise(&skipped),
        Err(error) => return terminal::unless_closed(error).map(|()| output.exit()),
    }
    report.map(ReportFile::finish).transpose()?;
    Ok(output.exit())
}

/// The records of one input. Those of a document are made page by page, as they are asked for.
fn answer<'a>(job: &'a Job, input: &Input, bytes: Vec<u8>) -> Box<dyn Iterator<Item = Record> + Send + 'a> {
    let pages = trial::check(&bytes).and_then(|()| {
        let file = PuzzleFile::open(bytes).map_err(|error| error.to_string())?;
        Pages::new(Task::new(job, input, file.checksum()), file)
    });
    match pages {
        Ok(pages) => Box::new(pages.records()),
        Err(cause) => Box::new(std::iter::once(job.fail(input, cause))),
    }
}

fn question(args: &CountArgs) -> Result<Question, String> {
    let example = |path: &Path| {
        let example = files::read(path).and_then(|bytes| {
            trial::check(&bytes)?;
            Example::decode(&bytes).map_err(|error| error.to_string())
        });
        example.map_err(|cause| format!("--like {}: {cause}", text::name(path)))
    };
    let mut question = Question::default();
    (question.shapes, question.lead) = (args.shapes(), args.lead());
    question.query = args.query()?;
    question.like = args.like.as_deref().map(example).transpose()?;
    question.effort = Some(args.effort.saturating_mul(MILLION));
    (question.containing, question.avoiding) = (args.containing.clone(), args.avoiding.clone());
    (question.by_pieces, question.lettered) =
        (args.by == Grouping::Pieces, args.list || !args.label.is_empty());
    question.labels.clone_from(&args.label);
    question.reading.crop = args.crop;
    question.reading.exact = args.exact;
    question.paths = args.paths.map(|ends| [ends.from, ends.to]);
    question.reading = question.read_options();
    Ok(question)
}
