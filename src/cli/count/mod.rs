//! The main command: count the shapes in every input.
//!
//! [`batch`] runs the inputs in parallel. [`pages`] answers one input, and [`writer`] writes its files. Each figure
//! gives a [`Record`], and [`output`] prints those in order.

mod args;
mod corrections_file;
mod job;
mod other_questions;
mod output;
mod pages;
mod record;
mod report;
mod writer;

use std::ops::ControlFlow;
use std::path::Path;

use crate::results::RequestError;
use crate::{Example, PuzzleFile, Question};
pub use args::CountArgs;
use args::Grouping;
use job::Job;
use output::Output;
use pages::OpenInput;
use record::Record;
use report::ReportFile;
use writer::Writer;

use super::answer_files::AnswerFiles;
use super::batch::{self, READING_MEMORY};
use super::exit::Exit;
use super::inputs::{self, Input};
use super::options::MILLION;
use super::skipped::Skipped;
use super::{avif_check, files, terminal, text};

/// Peak memory for drawing the picture of `--sheet`, in bytes.
const SHEET_MEMORY: u64 = 200 << 20;

pub fn run(args: &CountArgs) -> Result<Exit, String> {
    match args.ask.as_ref().map(|query| (query, query.puzzle())) {
        Some((query, _)) if query.is_empty() => return other_questions::refuse(args, query),
        Some((query, Some(puzzle))) if query.is_understood() => return other_questions::solve(args, puzzle),
        _ => {}
    }
    let named_files = || args.inputs.iter().chain(&args.like);
    files::check_standard_input(named_files())?;
    batch::use_threads(args.jobs)?;
    // Decoding the first picture leaves a thread idle for longer than this takes.
    rayon::spawn(crate::vision::preload_network);
    let job = Job { args, question: question(args)?, answer_files: AnswerFiles::new("count", named_files()) };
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
            if let Some(report) = &mut report {
                report.add(&record);
            }
            printed = output.print(&record);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    match printed {
        Ok(()) => output.summarise(&skipped),
        Err(error) => return terminal::ignore_closed_pipe(error).map(|()| output.exit()),
    }
    report.map(ReportFile::finish).transpose()?;
    Ok(output.exit())
}

/// The records of one input. Those of a document are made page by page, as they are asked for.
fn answer<'a>(job: &'a Job, input: &Input, bytes: Vec<u8>) -> Box<dyn Iterator<Item = Record> + Send + 'a> {
    let opened = avif_check::check(&bytes).and_then(|()| {
        let file = PuzzleFile::open(bytes).map_err(|error| error.to_string())?;
        OpenInput::new(Writer::new(job, input, file.checksum()), file)
    });
    match opened {
        Ok(opened) => Box::new(opened.into_records()),
        Err(cause) => Box::new(std::iter::once(job.fail(input, cause))),
    }
}

/// The question that the options ask of every input.
fn question(args: &CountArgs) -> Result<Question, String> {
    let example = |path: &Path| {
        let example = files::read(path).and_then(|bytes| {
            avif_check::check(&bytes)?;
            Example::decode(&bytes).map_err(|error| error.to_string())
        });
        example.map_err(|cause| format!("--like {}: {cause}", text::path_name(path)))
    };
    let mut question = args.request().question().map_err(|error| match error {
        RequestError::NoShape => format!("--only {error}, as in --shapes squares --only 2x2"),
        error => format!("--only {error}"),
    })?;
    question.like = args.like.as_deref().map(example).transpose()?;
    question.effort = Some(args.effort.saturating_mul(MILLION));
    question.containing.clone_from(&args.containing);
    question.avoiding.clone_from(&args.avoiding);
    question.by_pieces = args.by == Grouping::Pieces;
    question.lettered = args.list || !args.label.is_empty();
    question.labels.clone_from(&args.label);
    question.reading.crop = args.crop;
    question.reading.exact = args.exact;
    Ok(question)
}
