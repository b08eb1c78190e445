//! The commands for number puzzles: `numbers`, `magic` and `solve`.

mod args;
mod cells;
mod layout;
mod magic;
mod solve;
mod source;
mod words;

pub use args::{PuzzleCommand, with_rules_shielded};

use super::status::Exit;

pub fn run(command: &PuzzleCommand) -> Result<Exit, String> {
    match command {
        PuzzleCommand::Numbers(args) => cells::run(args),
        PuzzleCommand::Magic(args) => magic::run(args),
        PuzzleCommand::Solve(args) => solve::run(args),
    }
}
