//! Figures, their files and the counter, with no picture involved.

mod conditions;
mod figures;
mod files;
mod like;
mod matches;
mod plain;
mod properties;
mod published;
mod questions;
mod school;
mod sizes;
mod wordings;
mod working;

use gridcount::{Figure, Shape, count};
use proptest::test_runner::{Config, RngSeed};

fn total(figure: &Figure, shape: Shape) -> u64 {
    count(figure, &[shape]).tallies()[0].total()
}

fn totals(figure: &Figure) -> Vec<u64> {
    count(figure, Shape::ALL).tallies().iter().map(|tally| tally.total()).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
