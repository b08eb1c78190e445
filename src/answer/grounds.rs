//! What an answer rests on, for the web page, which keeps answers and not their readings.

use super::Answer;
use crate::count::{Counts, Tally};
use crate::geometry::{Bounds, Point};
use crate::numbers::{NumberReading, read_numbers};
use crate::picture::Picture;

/// The picture that was read: of an animation, the frame that was chosen.
pub fn picture_of(answer: &Answer) -> Option<&Picture> {
    answer.scene.picture.as_ref()
}

/// The numbers in the cells of the figure as it has been mended, and the middle of each cell, row by row.
pub fn numbers_in(answer: &Answer) -> Option<(NumberReading, Vec<Point>)> {
    let numbers = read_numbers(picture_of(answer)?, &answer.scene.reading)?;
    let middles = numbers.cells().iter().map(|&corners| Bounds::around(corners).centre()).collect();
    Some((numbers, middles))
}

/// The count that a query's conditions leave, if it has any.
pub fn narrowed(counts: &Counts) -> Option<&Tally> {
    counts.narrowed()
}
