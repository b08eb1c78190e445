//! Reads a grid of numbers for `numbers` and `magic`, and prints it as text or CSV.

use std::error::Error;
use std::io;

use super::columns;
use crate::cli::options::crop;
use crate::cli::{avif_check, text};
use crate::results::{GridInput, GridResult};
use crate::{Crop, ReadOptions};

pub fn read(bytes: &[u8], crop: Option<Crop>) -> Result<GridInput, String> {
    avif_check::check(bytes)?;
    let options = ReadOptions { crop, ..ReadOptions::default() };
    let input = GridInput::decode(bytes, &options, |picture| Ok(crop::check(crop, picture)?));
    input.map_err(|error: Box<dyn Error>| error.to_string())
}

/// A line of CSV for each row of the grid. In a batch, each starts with the file, the status and the row's number,
/// and an input without a grid has a line too.
pub fn csv(result: &GridResult, is_batch: bool) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let heading = [text::csv_cell(&result.file), result.status.key().to_owned()];
    if is_batch && result.cells.is_none() {
        writer.write_record(&heading)?;
    }
    for (number, row) in (1_usize..).zip(result.cells.iter().flatten()) {
        let start = heading.iter().cloned().chain([number.to_string()]).filter(|_| is_batch);
        let cells = row.iter().map(|cell| cell.map(|number| number.to_string()).unwrap_or_default());
        writer.write_record(start.chain(cells))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// The doubts and the notes.
pub fn remarks(result: &GridResult) -> impl Iterator<Item = String> {
    let doubts = result.doubts.iter().map(|doubt| format!("doubt: {doubt}"));
    doubts.chain(result.notes.iter().map(|note| format!("note: {note}")))
}

/// The grid, with a question mark after each doubtful cell, and then the doubts and notes.
pub fn lines(result: &GridResult) -> Vec<String> {
    let mut cells = columns::cell_texts(result.cells.as_deref().unwrap_or_default());
    if !result.doubtful_cells.is_empty() {
        cells.iter_mut().flatten().for_each(|cell| cell.push(' '));
    }
    for &[row, column] in &result.doubtful_cells {
        cells[row][column] = cells[row][column].replace(' ', "?");
    }
    let heading = format!("{}: {}", result.file, result.status.words());
    std::iter::once(heading).chain(columns::align(&cells)).chain(remarks(result)).collect()
}
