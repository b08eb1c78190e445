//! Number puzzles: the solver, magic squares, reading a grid, and their commands.

mod command;
mod magic;
mod reading;
mod solve;
mod typed;
mod words;

use gridcount::numbers::NumberGrid;
use proptest::test_runner::{Config, RngSeed};

/// A grid from rows parted by slashes.
fn grid(rows: &str) -> NumberGrid {
    NumberGrid::parse(&rows.replace('/', "\n")).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
