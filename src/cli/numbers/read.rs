//! `gridcount numbers`: the cells of each grid.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::args::NumbersArgs;
use super::grid_input::GridInput;
use super::grid_report::GridReport;
use crate::cli::batch::READING_MEMORY;
use crate::cli::skipped::Skipped;
use crate::cli::status::Exit;
use crate::cli::terminal::{finish, print, print_json};
use crate::cli::{batch, files, inputs, terminal, text};

pub fn run(args: &NumbersArgs) -> Result<Exit, String> {
    files::check_standard_input(&args.inputs)?;
    batch::use_threads(args.jobs)?;
    let fail = |input: &inputs::Input, cause| GridReport::failed(text::path_name(&input.path), cause);
    let (mut exit, mut printed) = (Exit::Answered, Ok(()));
    let skipped = Skipped::default();
    let is_batch = args.inputs.len() > 1 || args.inputs.iter().any(|path| inputs::is_folder(path));
    batch::run(
        inputs::find(&args.inputs, &skipped, false),
        READING_MEMORY,
        |input, bytes| {
            std::iter::once(match GridInput::read(&bytes, args.crop) {
                Ok(grid_input) => GridReport::of(text::path_name(&input.path), &grid_input),
                Err(cause) => fail(input, cause),
            })
        },
        fail,
        |grid_report| {
            exit = exit.max(grid_report.status.exit());
            if args.json {
                printed = print_json(&grid_report);
            } else if args.csv {
                printed = grid_report.csv(is_batch).and_then(|rows| io::stdout().write_all(&rows));
                grid_report
                    .remarks()
                    .for_each(|remark| terminal::inform(&format!("{}: {remark}", grid_report.file)));
            } else if grid_report.error.is_none() {
                printed = print(&grid_report.lines());
            }
            grid_report
                .error
                .iter()
                .for_each(|cause| terminal::warn(&format!("{}: {cause}", grid_report.file)));
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    skipped.report("name it to have it read").iter().for_each(|words| terminal::inform(words));
    finish(printed, exit)
}
