//! The options that several commands share.

pub mod coordinates;
pub mod corrections;
pub mod crop;
pub mod edits;
pub mod pages;

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, RangedU64ValueParser, TypedValueParser};

use super::files::is_standard_input;

/// The largest value of `--jobs`. A higher limit would let a typing mistake exhaust the system's threads.
const MAX_THREADS: u64 = 1024;

/// The unit of `--effort`, in steps.
pub const MILLION: u64 = 1_000_000;

/// Parses the name of a folder to write in.
pub fn folder() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match is_standard_input(&path) {
        true => Err("pictures cannot go to standard output: name a folder, such as . for this one"),
        false => Ok(path),
    })
}

pub fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS)
}
