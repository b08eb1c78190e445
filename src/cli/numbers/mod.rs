//! The commands for number puzzles: `numbers`, `magic` and `solve`.

mod args;
mod columns;
mod grid;
mod magic;
mod read;
mod solve;
mod words;

pub use args::{PuzzleCommand, escape_leading_minus};

use super::exit::Exit;

pub fn run(command: &PuzzleCommand) -> Result<Exit, String> {
    match command {
        PuzzleCommand::Numbers(args) => read::run(args),
        PuzzleCommand::Magic(args) => magic::run(args),
        PuzzleCommand::Solve(args) => solve::run(args),
    }
}
