//! What `numbers` and `magic` print about the grid that they read, as text, JSON or CSV.

use std::io;

use serde::Serialize;

use super::columns;
use super::grid_input::GridInput;
use crate::cli::status::Status;
use crate::cli::text;

const NO_GRID: &str =
    "no grid found: if there is one, try a sharper picture, or point to it with --crop X,Y,W,H";

/// The grid that was read from one input: the JSON line of `numbers`, and the start of that of `magic`.
#[derive(Serialize)]
pub struct GridReport {
    pub file: String,
    pub status: Status,
    cells: Option<Vec<Vec<Option<i64>>>>,
    doubts: Vec<String>,
    /// The row and column of each cell in doubt, from 0.
    doubtful_cells: Vec<[usize; 2]>,
    pub notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl GridReport {
    fn new(file: String, status: Status) -> Self {
        Self {
            file,
            status,
            cells: None,
            doubts: Vec::new(),
            doubtful_cells: Vec::new(),
            notes: Vec::new(),
            error: None,
        }
    }

    pub fn failed(file: String, cause: String) -> Self {
        Self { error: Some(cause), ..Self::new(file, Status::Error) }
    }

    pub fn of(file: String, grid_input: &GridInput) -> Self {
        let Some(grid) = grid_input.grid() else {
            return Self { notes: vec![NO_GRID.to_owned()], ..Self::new(file, Status::NoFigure) };
        };
        let mut grid_report = Self { cells: Some(grid.rows().to_vec()), ..Self::new(file, Status::Sure) };
        if let GridInput::Picture(numbers) = grid_input {
            grid_report.doubts = numbers.doubts().iter().map(ToString::to_string).collect();
            grid_report.doubtful_cells = numbers.doubts().iter().filter_map(|doubt| doubt.cell).collect();
            if !numbers.doubts().is_empty() {
                grid_report.status = Status::Unsure;
            }
            let orientations =
                [None, Some("on its right side"), Some("upside down"), Some("on its left side")];
            let note = |orientation| format!("the grid lay {orientation}, and was turned upright");
            grid_report.notes.extend(orientations[numbers.quarter_turns()].map(note));
        }
        grid_report
    }

    /// A line of CSV for each row of the grid. In a batch, each starts with the file, the status and the row's number,
    /// and an input without a grid has a line too.
    pub fn csv(&self, is_batch: bool) -> io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let heading = [text::csv_cell(&self.file), self.status.key().to_owned()];
        if is_batch && self.cells.is_none() {
            writer.write_record(&heading)?;
        }
        for (number, row) in (1_usize..).zip(self.cells.iter().flatten()) {
            let start = heading.iter().cloned().chain([number.to_string()]).filter(|_| is_batch);
            let cells = row.iter().map(|cell| cell.map(|number| number.to_string()).unwrap_or_default());
            writer.write_record(start.chain(cells))?;
        }
        writer.into_inner().map_err(|error| error.into_error())
    }

    /// The doubts and the notes.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let doubts = self.doubts.iter().map(|doubt| format!("doubt: {doubt}"));
        doubts.chain(self.notes.iter().map(|note| format!("note: {note}")))
    }

    /// The grid, with a question mark after each doubtful cell, and then the doubts and notes.
    pub fn lines(&self) -> Vec<String> {
        let mut cells = columns::cell_texts(self.cells.as_deref().unwrap_or_default());
        if !self.doubtful_cells.is_empty() {
            cells.iter_mut().flatten().for_each(|cell| cell.push(' '));
        }
        for &[row, column] in &self.doubtful_cells {
            cells[row][column] = cells[row][column].replace(' ', "?");
        }
        let heading = format!("{}: {}", self.file, self.status.words());
        std::iter::once(heading).chain(columns::align(&cells)).chain(self.remarks()).collect()
    }
}
