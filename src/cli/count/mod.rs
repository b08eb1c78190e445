//! The main command: count the shapes in every input.
//!
//! [`batch`] makes a [`Task`] of each input, which is answered as a [`single`] figure or as [`pages`] of them. [`output`]
//! prints the [`record`]s in order.

mod args;
mod job;
mod output;
mod pages;
mod record;
mod report;
mod single;
mod solvers;
mod task;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

pub use args::CountArgs;
use args::Grouping;
use gridcount::{Document, Example, PictureError, Question};
use job::Job;
use output::Output;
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
            report.iter_mut().zip(&record.card).for_each(|(report, card)| report.add(card));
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
    if let Err(cause) = trial::check(&bytes) {
        return Box::new(std::iter::once(job.fail(input, cause)));
    }
    let (task, bytes) = (Task::new(job, input, &bytes), Arc::new(bytes));
    let document = match Document::open(bytes.clone()) {
        Ok(document) => Some(document),
        // It may be a figure file.
        Err(PictureError::Unknown) => None,
        Err(error) => return Box::new(std::iter::once(job.fail(input, error.to_string()))),
    };
    let count = document.as_ref().map_or(1, Document::pages);
    match document.filter(|document| document.is_pdf() || job.args.is_each() && count > 1) {
        Some(document) => pages::of_document(task, document),
        None => Box::new(single::answer(&task, Arc::unwrap_or_clone(bytes), count).into_iter()),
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
