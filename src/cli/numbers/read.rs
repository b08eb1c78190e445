//! `gridcount numbers`: the cells of each grid.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::args::NumbersArgs;
use super::grid;
use crate::cli::batch::READING_MEMORY;
use crate::cli::exit::Exit;
use crate::cli::skipped::Skipped;
use crate::cli::terminal::{finish, print, print_json};
use crate::cli::{batch, files, inputs, terminal, text};
use crate::results::GridResult;

pub fn run(args: &NumbersArgs) -> Result<Exit, String> {
    files::check_standard_input(&args.inputs)?;
    batch::use_threads(args.jobs)?;
    let fail = |input: &inputs::Input, cause| GridResult::failed(text::path_name(&input.path), cause);
    let (mut exit, mut printed) = (Exit::Answered, Ok(()));
    let skipped = Skipped::default();
    let is_batch = args.inputs.len() > 1 || args.inputs.iter().any(|path| inputs::is_folder(path));
    batch::run(
        inputs::find(&args.inputs, &skipped, false),
        READING_MEMORY,
        |input, bytes| {
            std::iter::once(match grid::read(&bytes, args.crop) {
                Ok(grid_input) => GridResult::of(text::path_name(&input.path), &grid_input),
                Err(cause) => fail(input, cause),
            })
        },
        fail,
        |result| {
            exit = exit.max(Exit::from(result.status));
            if args.json {
                printed = print_json(&result);
            } else if args.csv {
                printed = grid::csv(&result, is_batch).and_then(|rows| io::stdout().write_all(&rows));
                grid::remarks(&result)
                    .for_each(|remark| terminal::inform(&format!("{}: {remark}", result.file)));
            } else if result.error.is_none() {
                printed = print(&grid::lines(&result));
            }
            result.error.iter().for_each(|cause| terminal::warn(&format!("{}: {cause}", result.file)));
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    skipped.report("name it to have it read").iter().for_each(|words| terminal::inform(words));
    finish(printed, exit)
}
