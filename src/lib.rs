//! Reads a picture of a "how many squares?" puzzle, counts its shapes, and draws the proof.
//!
//! ```
//! use gridcount::{Question, Shape};
//!
//! let bytes = std::fs::read("samples/photo.jpg")?;
//! let answer = gridcount::answer(&bytes, &Question::default())?;
//! assert_eq!(answer.counts().total(Shape::Square), Some(40));
//! assert_eq!(answer.summary(), "40 squares, 118 rectangles, 0 triangles");
//! for concern in answer.concerns() {
//!     println!("unsure: {concern}");
//! }
//! let png: Vec<u8> = answer.overlay();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The pipeline
//!
//! [`answer()`] does the whole job. Its stages can also be called one by one:
//!
//! | From | Call | To |
//! |---|---|---|
//! | the bytes of a picture | [`Picture::decode`] | a [`Picture`], upright and opaque |
//! | a picture | [`read`] | a [`Reading`]: the figure, where it lies, and what is in doubt |
//! | a file of pages | [`Document::page`], [`read_each`] | a reading of each figure, for an [`answer_key`] |
//! | text, or segments | [`Figure::parse`], [`Figure::new`] | a [`Figure`], which has no pixels |
//! | a figure | [`count()`], [`count_like`] | [`Counts`] by shape and size, and each [`Outline`] |
//! | a reading, or a figure | [`Answer::from_reading`], [`Answer::from_figure`] | an [`Answer`]: counts, concerns and pictures |
//! | a question in words | [`Query::parse`] | a [`Query`], which picks the count that [`Answer::reply`] gives |
//! | an answer and an [`Edit`] | [`Answer::mended`] | the corrected answer, still on its picture |
//! | an answer and a [`Tally`] | [`Answer::working`] | the [`Working`]: a short argument for that count |
//! | many answers | [`Card::answered`] | a [`Report`], which is one web page |
//!
//! The [`numbers`] module reads the numbers in a grid's cells, and solves magic squares and rules.
//! [`matches`](mod@matches) solves matchstick puzzles, and [`make`] makes new puzzles. [`results`] gives
//! answers in the form of the command's JSON.
//!
//! # Good to know
//!
//! - The library prints nothing and opens no files. The exception is the module `cli`, which is the command.
//!   `default-features = false` leaves out that module and its dependencies.
//! - A call uses as many threads as the current rayon pool has, and a [`Cancel`] stops it.
//! - An [`Answer`] can be serialised with serde.
//! - It builds for `wasm32-unknown-unknown`, where AVIF is not read.
//! - Options may gain fields, so start from their default and set what you need.
//! - Messages, notes and labels are for people, and a later version may word them differently.

// `clippy.toml` lists the maths functions whose results differ between systems. Only tests may call them.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod answer;
mod capitals;
#[cfg(feature = "cli")]
pub mod cli;
mod corrections;
mod html;
mod inference;
pub mod make;
pub mod matches;
mod mend;
pub mod numbers;
mod paint;
mod pixels;
mod reading;
pub mod results;
mod transform;
mod vision;

pub use gridcount_figure::ask::{OtherPuzzle, Query};
pub use gridcount_figure::count::{
    Condition, Counts, Outline, Part, Shape, Share, Size, Tally, UnknownCondition, count, count_like,
};
pub use gridcount_figure::geometry::{Circle, Point, Segment};
pub use gridcount_figure::working::Working;
pub use gridcount_figure::{Cancel, Figure, FigureError};
pub use gridcount_picture::{Crop, Document, Picture, PictureError};

pub use answer::{
    Animation, Answer, Card, Concern, Error, Example, Figures, Lead, MatchAnswer, Named, OtherFigure,
    PageAnswers, PageReadings, Puzzle, PuzzleFile, Question, Report, Spot, Step, answer, answer_key,
    checksum, steps,
};
pub use corrections::{Corrections, CorrectionsError, KeyEntry, SavedFigure};
pub use mend::{Edit, MendError};
pub use reading::{Doubt, DoubtKind, NoteKind, Reading};
// For `examples/training_samples.rs`, which exports data for the scripts that train the models.
pub use vision::training_samples;
pub use vision::{
    ReadError, ReadOptions, Stage, read, read_each, read_each_with_stages, read_with_stages, try_read,
};
