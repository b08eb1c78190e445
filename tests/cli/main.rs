//! The command as its users meet it, on pictures that the tests draw.

mod answer_files;
mod answers;
mod batches;
mod corrections;
mod damage;
mod files;
mod limits;
mod make;
mod matches;
mod mending;
mod pages;
mod questions;
mod results;
mod support;
