//! `gridcount matches`: the solutions of one matchstick puzzle.

mod args;
mod report;

pub use args::MatchArgs;

use gridcount::{Error, Puzzle, Question};

use super::answer_files::{AnswerFiles, InputIdentity};
use super::inputs::{self, Input};
use super::names::OutputKind;
use super::options::{MILLION, crop, edits};
use super::status::Exit;
use super::terminal::{finish, print, print_solved};
use super::{avif_check, files, terminal, text};
use report::Report;

/// The steps that counting the figure may take. A figure that needs more is far too large to solve.
const COUNTING_EFFORT: u64 = 20 * MILLION;

pub fn run(args: &MatchArgs) -> Result<Exit, String> {
    let file = text::path_name(&args.input);
    let input = inputs::single_file(&args.input)
        .ok_or_else(|| format!("{file} is a folder: matches takes one picture or figure file"))?;
    let report = solve(args, &input).unwrap_or_else(|cause| Report::failed(&file, cause));
    report.error.iter().for_each(|cause| terminal::warn(&format!("{file}: {cause}")));
    finish(
        if args.json { print_solved(&report, args.asked.as_deref()) } else { print(&report.lines()) },
        report.exit(),
    )
}

fn solve(args: &MatchArgs, input: &Input) -> Result<Report, String> {
    let (file, bytes) = (text::path_name(&input.path), input.read()?);
    avif_check::check(&bytes)?;
    let mut question = Question::default();
    question.reading.crop = args.crop;
    question.effort = Some(COUNTING_EFFORT);
    let puzzle = Puzzle::decode(&bytes);
    let is_in_pixels = matches!(puzzle, Ok(Puzzle::Picture(_)));
    if let Ok(Puzzle::Picture(picture)) = &puzzle {
        crop::check(args.crop, picture)?;
    }
    let answer = match puzzle.and_then(|puzzle| puzzle.answer(&question)) {
        Err(Error::NoFigure) => return Ok(Report::without_figure(&file)),
        answer => edits::apply(answer.map_err(|error| error.to_string())?, args.edits())?,
    };
    let solved = answer.matches(args.task(), args.limits()).map_err(|error| error.to_string())?;
    let mut report = Report::of(&file, &answer, &solved, args.limit(), is_in_pixels);
    if !args.no_image {
        files::finish_writes_on_interrupt();
        let corrections: Vec<_> = args.edits().map(|edit| edit.to_string()).collect();
        let identity =
            InputIdentity::new(&input.path, Some(gridcount::checksum(&bytes))).with_corrections(&corrections);
        let base = input.base(args.out.as_deref());
        match AnswerFiles::new("matches", [&args.input]).store(
            &identity,
            &base,
            OutputKind::ANSWER,
            &solved.picture(),
        ) {
            Ok(stored) => {
                stored.warning.iter().for_each(|warning| terminal::warn(warning));
                report.answer = Some(stored.path);
            }
            Err(cause) => report.fail(cause),
        }
    }
    Ok(report)
}
