//! For the web page, which keeps answers and not their readings.

use super::Answer;
use crate::geometry::{Bounds, Point};
use crate::numbers::{NumberReading, read_numbers};

/// The numbers in the cells of the figure as it has been mended, and the middle of each cell, row by row.
pub fn numbers_in(answer: &Answer) -> Option<(NumberReading, Vec<Point>)> {
    let numbers = read_numbers(answer.scene.picture.as_ref()?, &answer.scene.reading)?;
    let middles = numbers.cells().iter().map(|&corners| Bounds::around(corners).centre()).collect();
    Some((numbers, middles))
}
