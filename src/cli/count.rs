//! The main command: count the shapes in every input.

use std::ops::ControlFlow;
use std::path::Path;

use gridcount::{Example, Question};

use super::answer_files::AnswerFiles;
use super::args::{CountArgs, Grouping, MILLION};
use super::inputs::Skipped;
use super::job::Job;
use super::output::Output;
use super::record::Record;
use super::report::ReportFile;
use super::{Exit, batch, files, inputs, output, text, trial};

/// What reading a picture and drawing a sheet take at their peaks, in bytes, whatever the picture's
/// size. Too low lets many threads overrun the batch's budget; too high leaves some of them idle.
pub const READING_MEMORY: u64 = 40 << 20;
const SHEET_MEMORY: u64 = 200 << 20;

pub fn run(args: &CountArgs) -> Result<Exit, String> {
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
            job.answer(input, bytes).zip(0..).map(|(record, nth)| Record { is_first: nth == 0, ..record })
        },
        |input, cause| job.fail(input, cause),
        |record| {
            report.iter_mut().zip(&record.card).for_each(|(report, card)| report.add(card));
            printed = output.print(&record);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    match printed {
        Ok(()) => output.summarise(skipped.count()),
        Err(error) => return output::unless_closed(error).map(|()| output.exit()),
    }
    report.map(ReportFile::finish).transpose()?;
    Ok(output.exit())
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
