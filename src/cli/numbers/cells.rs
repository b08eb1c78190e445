//! `gridcount numbers`: the cells of each grid.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::args::NumbersArgs;
use super::source::{Source, Transcript};
use crate::cli::batch::READING_MEMORY;
use crate::cli::skipped::Skipped;
use crate::cli::status::Exit;
use crate::cli::terminal::{finish, print, print_json};
use crate::cli::{batch, files, inputs, terminal, text};

pub fn run(args: &NumbersArgs) -> Result<Exit, String> {
    files::check_standard_input(&args.inputs)?;
    batch::use_threads(args.jobs)?;
    let fail = |input: &inputs::Input, cause| Transcript::failed(text::name(&input.path), cause);
    let (mut exit, mut printed) = (Exit::Answered, Ok(()));
    let skipped = Skipped::default();
    let is_batch = args.inputs.len() > 1 || args.inputs.iter().any(|path| inputs::is_folder(path));
    batch::run(
        inputs::find(&args.inputs, &skipped, false),
        READING_MEMORY,
        |input, bytes| {
            std::iter::once(match Source::read(&bytes, args.crop) {
                Ok(source) => Transcript::of(text::name(&input.path), &source),
                Err(cause) => fail(input, cause),
            })
        },
        fail,
        |transcript| {
            exit = exit.max(transcript.status.exit());
            if args.json {
                printed = print_json(&transcript);
            } else if args.csv {
                printed = transcript.csv(is_batch).and_then(|rows| io::stdout().write_all(&rows));
                transcript
                    .remarks()
                    .for_each(|remark| terminal::say(&format!("{}: {remark}", transcript.file)));
            } else if transcript.error.is_none() {
                printed = print(&transcript.lines());
            }
            transcript
                .error
                .iter()
                .for_each(|cause| terminal::complain(&format!("{}: {cause}", transcript.file)));
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    skipped.report("name it to have it read").iter().for_each(|words| terminal::say(words));
    finish(printed, exit)
}
