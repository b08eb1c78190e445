//! Reads a picture of a "how many squares?" puzzle and counts its shapes.
//!
//! [`answer()`] does the whole job, from the bytes of a file. Its stages can be called one by one:
//! [`Picture::decode`], then [`read`] to find the [`Figure`], then [`count()`] or, to weigh the
//! doubts and draw the proof too, [`Answer::from_reading`].

// Lets `conventions` name the library as the command does.
extern crate self as gridcount;

mod answer;
mod conventions;
mod count;
mod figure;
mod geometry;
pub mod numbers;
mod picture;
mod vision;

pub use answer::{Answer, Card, Concern, Error, Example, OtherFigure, Puzzle, Question, Report, answer};
pub use count::{Counts, Outline, Part, Shape, Size, Tally, count, count_like};
pub use figure::{Figure, FigureError};
pub use geometry::{Circle, Point, Segment};
pub use picture::{Picture, PictureError};
pub use vision::{Crop, Doubt, ReadOptions, Reading, Stage, read, read_with_stages};
