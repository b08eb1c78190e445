//! The commands for number puzzles: `numbers`, `magic` and `solve`.

mod args;
mod cells;
mod layout;
mod magic;
pub mod outcome;
mod solve;
mod source;
mod words;

use std::io::{self, Write};

use serde::Serialize;

pub use args::{PuzzleCommand, with_rules_shielded};

use super::{Exit, output, text};

pub fn run(command: &PuzzleCommand) -> Result<Exit, String> {
    match command {
        PuzzleCommand::Numbers(args) => cells::run(args),
        PuzzleCommand::Magic(args) => magic::run(args),
        PuzzleCommand::Solve(args) => solve::run(args),
    }
}

/// Prints lines that may hold the user's text.
pub fn print(lines: &[String]) -> io::Result<()> {
    let lines: String = lines.iter().map(|line| text::printable(line.trim_end()) + "\n").collect();
    io::stdout().write_all(lines.as_bytes())
}

pub fn print_json(value: &impl Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", text::printable_json(&serde_json::to_string(value)?))
}

/// Ends a command with `exit`, unless its answer could not be printed.
pub fn finish(printed: io::Result<()>, exit: Exit) -> Result<Exit, String> {
    printed.or_else(output::unless_closed).map(|()| exit)
}
