//! Reads a grid of numbers from a picture or a text file, and says how that went.

use gridcount_picture::as_text;
use serde::Serialize;

use super::Status;
use crate::numbers::{NumberGrid, NumberReading, PuzzleError, read_numbers};
use crate::{Picture, PictureError, ReadOptions};

const NO_GRID_HINT: &str =
    "no grid found: if there is one, try a sharper picture, or point to it with --crop X,Y,W,H";

/// What an input turned out to hold.
#[derive(Debug)]
pub enum GridInput {
    /// A typed grid.
    Text(NumberGrid),
    /// A grid that was read from a picture.
    Picture(NumberReading),
    /// A picture in which no grid was found.
    NoGrid,
}

/// Why an input is neither a picture nor a typed grid.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// It cannot be decoded.
    #[error(transparent)]
    Picture(#[from] PictureError),
    /// It is text, but not a grid of numbers.
    #[error(transparent)]
    Text(#[from] PuzzleError),
}

impl GridInput {
    /// Reads a file's bytes. If they are a picture, `check` may refuse it before it is read.
    ///
    /// # Errors
    ///
    /// The bytes are neither a picture nor a typed grid, or `check` fails.
    pub fn decode<E: From<GridError>>(
        bytes: &[u8],
        options: &ReadOptions,
        check: impl FnOnce(&Picture) -> Result<(), E>,
    ) -> Result<Self, E> {
        match Picture::decode(bytes) {
            Ok(picture) => check(&picture).map(|()| Self::read(&picture, options)),
            Err(PictureError::Unknown) if let Some(text) = as_text(bytes) => {
                Ok(Self::Text(NumberGrid::parse(&text).map_err(GridError::from)?))
            }
            Err(error) => Err(GridError::from(error).into()),
        }
    }

    /// Finds the grid in a picture, and reads its numbers.
    pub fn read(picture: &Picture, options: &ReadOptions) -> Self {
        let numbers = crate::read(picture, options).and_then(|reading| read_numbers(picture, &reading));
        numbers.map_or(Self::NoGrid, Self::Picture)
    }

    /// The grid, if there is one.
    pub fn grid(&self) -> Option<&NumberGrid> {
        match self {
            Self::Text(grid) => Some(grid),
            Self::Picture(numbers) => Some(numbers.grid()),
            Self::NoGrid => None,
        }
    }
}

/// The numbers that were read from one input.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct GridResult {
    /// The input's name.
    pub file: String,
    /// How far the numbers can be trusted.
    pub status: Status,
    /// The rows of the grid, with `None` for an empty cell.
    pub cells: Option<Vec<Vec<Option<i64>>>>,
    /// Each doubt in a sentence.
    pub doubts: Vec<String>,
    /// The row and column of each cell in doubt, from 0.
    pub doubtful_cells: Vec<[usize; 2]>,
    /// What was assumed, and what else to try.
    pub notes: Vec<String>,
    /// What went wrong, if anything did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl GridResult {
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

    /// The result for an input that could not be read.
    pub fn failed(file: String, cause: String) -> Self {
        Self { error: Some(cause), ..Self::new(file, Status::Error) }
    }

    /// The result for an input that has been read.
    pub fn of(file: String, grid_input: &GridInput) -> Self {
        let Some(grid) = grid_input.grid() else {
            return Self { notes: vec![NO_GRID_HINT.to_owned()], ..Self::new(file, Status::NoFigure) };
        };
        let mut result = Self { cells: Some(grid.rows().to_vec()), ..Self::new(file, Status::Sure) };
        if let GridInput::Picture(numbers) = grid_input {
            result.doubts = numbers.doubts().iter().map(ToString::to_string).collect();
            result.doubtful_cells = numbers.doubts().iter().filter_map(|doubt| doubt.cell).collect();
            if !numbers.doubts().is_empty() {
                result.status = Status::Unsure;
            }
            let orientations =
                [None, Some("on its right side"), Some("upside down"), Some("on its left side")];
            let note = |orientation| format!("the grid lay {orientation}, and was turned upright");
            result.notes.extend(orientations[numbers.quarter_turns()].map(note));
        }
        result
    }
}
