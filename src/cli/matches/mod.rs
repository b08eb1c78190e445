//! `gridcount matches`: the solutions of one matchstick puzzle.

mod args;

pub use args::MatchArgs;

use crate::{Error, Puzzle, Question};

use super::answer_files::{AnswerFiles, InputIdentity};
use super::exit::Exit;
use super::inputs::{self, Input};
use super::names::OutputKind;
use super::options::{crop, edits};
use super::terminal::{finish, print, print_solved};
use super::{avif_check, files, solver_output, terminal, text};
use crate::results::MatchResult;

/// The steps that counting the figure may take. A figure that needs more is far too large to solve.
const COUNTING_EFFORT: u64 = 20_000_000;

pub fn run(args: &MatchArgs) -> Result<Exit, String> {
    let file = text::path_name(&args.input);
    let input = inputs::single_file(&args.input)
        .ok_or_else(|| format!("{file} is a folder: matches takes one picture or figure file"))?;
    let result = solve(args, &input).unwrap_or_else(|cause| MatchResult::failed(&file, cause));
    result.error.iter().for_each(|cause| terminal::warn(&format!("{file}: {cause}")));
    finish(
        if args.json { print_solved(&result, args.asked.as_deref()) } else { print(&result.lines()) },
        Exit::from(result.status()).max(result.extent().map_or(Exit::Answered, solver_output::exit)),
    )
}

fn solve(args: &MatchArgs, input: &Input) -> Result<MatchResult, String> {
    let (file, bytes) = (text::path_name(&input.path), input.read()?);
    avif_check::check(&bytes)?;
    let mut question = Question::default();
    question.reading.crop = args.crop;
    question.effort = Some(COUNTING_EFFORT);
    let puzzle = Puzzle::decode(&bytes);
    if let Ok(Puzzle::Picture(picture)) = &puzzle {
        crop::check(args.crop, picture)?;
    }
    let answer = match puzzle.and_then(|puzzle| puzzle.answer(&question)) {
        Err(Error::NoFigure) => return Ok(MatchResult::without_figure(&file)),
        answer => edits::apply(answer.map_err(|error| error.to_string())?, args.edits())?,
    };
    let solved = answer.matches(args.task(), args.limits()).map_err(|error| error.to_string())?;
    let mut result = MatchResult::solved(&file, &answer, &solved, args.limit());
    if !args.no_image {
        files::finish_writes_on_interrupt();
        let corrections: Vec<_> = args.edits().map(|edit| edit.to_string()).collect();
        let identity =
            InputIdentity::new(&input.path, Some(crate::checksum(&bytes))).with_corrections(&corrections);
        let base = input.base(args.out.as_deref());
        match AnswerFiles::new("matches", [&args.input]).store(
            &identity,
            &base,
            OutputKind::ANSWER,
            &solved.picture(),
        ) {
            Ok(stored) => {
                stored.warning.iter().for_each(|warning| terminal::warn(warning));
                result.answer = Some(stored.path);
            }
            Err(cause) => result.set_error(cause),
        }
    }
    Ok(result)
}
