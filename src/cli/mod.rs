//! The command: its arguments, its inputs and everything it prints or writes.
//!
//! [`count`] runs the main command: [`inputs`] lists the files, [`batch`] gives each to [`job`] in
//! parallel, and [`output`] prints the [`record`]s in order.

mod answer_files;
mod args;
mod batch;
mod count;
mod crop;
mod files;
mod inputs;
mod job;
mod make;
mod matches;
mod mending;
mod names;
mod numbers;
mod output;
mod pages;
mod record;
mod report;
mod stamp;
mod text;
mod trial;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};

/// How a run went. The worst of its inputs decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered = 0,
    /// There was no figure, or no solution.
    NothingFound = 1,
    Failed = 2,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

pub fn run() -> Exit {
    if std::env::args_os().skip(1).eq([trial::OPTION]) {
        return trial::run();
    }
    let cli = Cli::parse_from(numbers::with_rules_shielded(std::env::args_os().collect()));
    let exit = match cli.command {
        None => count::run(&cli.count),
        Some(Command::Puzzle(command)) => numbers::run(&command),
        Some(Command::Matches(args)) => matches::run(&args),
        Some(Command::Make(args)) => make::run(&args),
        Some(Command::Completions { shell }) => completions(shell),
    };
    exit.unwrap_or_else(|cause| {
        output::complain(&cause);
        Exit::Failed
    })
}

fn completions(shell: clap_complete::Shell) -> Result<Exit, String> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridcount", &mut script);
    io::stdout().write_all(&script).or_else(output::unless_closed)?;
    Ok(Exit::Answered)
}
