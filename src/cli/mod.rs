//! The `gridcount` command, as a function that the binary and the Python package both call.
//!
//! This is the only module that prints anything or opens files. Its subcommands are the modules `count`, `numbers`,
//! `matches` and `make`, which share the other modules and never use one another.

// Only reading and counting must give the same digits on every system.
#![allow(clippy::disallowed_methods)]

mod answer_files;
mod avif_check;
mod batch;
mod count;
mod exit;
mod files;
mod inputs;
mod make;
mod matches;
mod names;
mod numbers;
mod options;
mod skipped;
mod solver_output;
mod stamp;
mod terminal;
mod text;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

pub use avif_check::{check as check_avif, set_child_command};
use count::CountArgs;
use exit::Exit;

const EXAMPLES: &str = "\
Examples:
  gridcount photo.jpg                               count, and write photo.answer.png
  gridcount photo.jpg --shapes squares --gif        show every square in an animation
  gridcount photo.jpg --ask 'How many 2x2 squares?' answer the question as it is worded
  gridcount scans -o keys --sheet --report all.html answer keys for a folder
  gridcount worksheet.pdf --report key.html         every figure on every page
  gridcount scans --csv --no-image > counts.csv     only the numbers
  gridcount photo.jpg --drop 412,230                remove a line that is not really there
  gridcount page.png --like ears.png                count copies of a shape
  gridcount --json - < grid.txt                     a grid typed with + - |

Exit status: 0 all answered; 1 some input had no figure; 2 bad usage, or some
input could not be read or its answer not written.";

/// Answers "how many squares?" from a picture of the puzzle, with proof.
#[derive(Parser)]
#[command(name = "gridcount", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    disable_help_subcommand = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    count: CountArgs,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    NumberPuzzle(numbers::PuzzleCommand),
    /// Solve a matchstick puzzle: remove, add or move matches to leave N squares or triangles
    Matches(matches::MatchArgs),
    /// Make new puzzles with the answer you choose, and a worksheet with its key
    Make(make::MakeArgs),
    /// Print a script that lets your shell complete gridcount's options
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

impl Cli {
    fn from_arguments(arguments: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let matches = Self::command().try_get_matches_from(arguments)?;
        let mut cli = Self::from_arg_matches(&matches)?;
        cli.count.corrections.order_edits(&matches);
        Ok(cli)
    }

    fn run(self) -> Result<Exit, String> {
        match self.command {
            None => count::run(&self.count),
            Some(Command::NumberPuzzle(command)) => numbers::run(&command),
            Some(Command::Matches(args)) => matches::run(&args),
            Some(Command::Make(args)) => make::run(&args),
            Some(Command::Completions { shell }) => completions(shell),
        }
    }
}

/// Runs the command, and returns its exit status. The first of the `arguments` is the program's name.
///
/// Call it once, as the last thing that a process does. It installs signal handlers and rayon's global thread pool, and
/// ends the process itself on a usage error or Ctrl-C.
pub fn run(arguments: Vec<OsString>) -> u8 {
    if arguments.get(1..).is_some_and(|options| options == [avif_check::OPTION]) {
        return avif_check::run() as u8;
    }
    let arguments = numbers::escape_leading_minus(arguments);
    let cli = Cli::from_arguments(arguments).unwrap_or_else(|error| escape_quoted_arguments(error).exit());
    let exit = cli.run().unwrap_or_else(|cause| {
        terminal::warn(&cause);
        Exit::Failed
    });
    exit as u8
}

/// Escapes the control characters in the arguments that a usage error quotes.
fn escape_quoted_arguments(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand] {
        if let Some(ContextValue::String(words)) = error.get(kind).cloned()
            && text::printable(&words) != words
        {
            error.insert(kind, ContextValue::String(text::printable(&words)));
            // clap's suggestion would quote the argument again, unescaped.
            error.remove(ContextKind::Suggested);
        }
    }
    error
}

fn completions(shell: clap_complete::Shell) -> Result<Exit, String> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridcount", &mut script);
    io::stdout().write_all(&script).or_else(terminal::ignore_closed_pipe)?;
    Ok(Exit::Answered)
}
