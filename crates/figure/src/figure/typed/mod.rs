//! Parses a figure that was typed as plain text.
//!
//! The text is first tried as a list of named points. Otherwise it is laid out as rows of characters, and each of three
//! grid styles is tried in turn:
//!
//! ```text
//! corners   +--+--+    underscores   _ _     cells   ##.
//!           |  |  |                 |_|_|            .##
//!           +--+--+
//! ```

mod cell_grid;
mod corner_grid;
mod diagonals;
mod named_points;
mod underscore_grid;

use num_integer::Integer;

use super::{Figure, FigureError};

/// Tab widths to try, in order, until the grid lines up. Editors disagree about them.
const TAB_WIDTHS: [usize; 4] = [8, 4, 2, 1];

/// Most characters in the text, with tabs at their widest. Each takes 12 bytes while it is parsed, so a higher value
/// risks running out of memory; a lower one refuses large grids.
const MAX_CHARACTERS: usize = 40_000_000;

/// One character, and where the user will find it in the file.
#[derive(Clone, Copy)]
struct Glyph {
    symbol: char,
    line: u32,
    column: u32,
}

impl Glyph {
    fn error(self, problem: &str) -> FigureError {
        let problem = format!("{:?} {problem}", self.symbol);
        FigureError::Malformed { line: self.line as usize, column: self.column as usize, problem }
    }
}

/// The text as rows of characters, with tabs expanded.
type Rows = Vec<Vec<Glyph>>;

/// A character's column and row in the drawing.
type Position = [usize; 2];

/// Parses `text` in whichever style it is typed.
pub(super) fn read(text: &str) -> Result<Figure, FigureError> {
    if text.chars().count() + (TAB_WIDTHS[0] - 1) * text.matches('\t').count() > MAX_CHARACTERS {
        return Err(FigureError::TooLarge { part: "character", limit: MAX_CHARACTERS });
    }
    match named_points::read(text) {
        Err(FigureError::NotAFigure) => read_grid(text).map(|grid| grid.with_match_length(1.0)),
        named => named,
    }
}

fn read_grid(text: &str) -> Result<Figure, FigureError> {
    let attempt = |tab_width| {
        let styles = [corner_grid::read, underscore_grid::read, cell_grid::read];
        let mut results = styles.into_iter().map(|read| read(rows(text, tab_width)));
        let result = results.find(|result| !matches!(result, Err(FigureError::NotAFigure)));
        result.unwrap_or(Err(FigureError::NotAFigure))
    };
    attempt(TAB_WIDTHS[0]).or_else(|error| {
        let others = if text.contains('\t') { &TAB_WIDTHS[1..] } else { &[] };
        others.iter().find_map(|&width| attempt(width).ok()).ok_or(error)
    })
}

/// The lines that are not blank, with their tabs expanded.
fn rows(text: &str, tab_width: usize) -> Rows {
    let row = |(text, line): (&str, u32)| {
        let mut row = Vec::new();
        for (symbol, column) in text.trim_end().chars().zip(1..) {
            let width = if symbol == '\t' { tab_width - row.len() % tab_width } else { 1 };
            let symbol = if symbol.is_whitespace() { ' ' } else { symbol };
            row.extend(std::iter::repeat_n(Glyph { symbol, line, column }, width));
        }
        row
    };
    lines(text).map(row).filter(|row| !row.is_empty()).collect()
}

/// The lines of `text`, each with its number from 1.
fn lines(text: &str) -> impl Iterator<Item = (&str, u32)> {
    text.split(if text.contains('\n') { '\n' } else { '\r' }).zip(1..)
}

/// The rows from the first that `is_drawn` to the last, without titles and captions.
fn trimmed(mut rows: Rows, is_drawn: impl Fn(&[Glyph]) -> bool) -> Rows {
    rows.truncate(rows.iter().rposition(|row| is_drawn(row)).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(|row| is_drawn(row)).unwrap_or(0));
    rows
}

/// Each character, with its column and row in the drawing.
fn glyphs(rows: &Rows) -> impl Iterator<Item = (Position, Glyph)> + Clone {
    let rows = rows.iter().enumerate();
    rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &glyph)| ([x, y], glyph)))
}

/// The smallest of `places`, and the greatest common divisor of the distances from it to the others (at least 1).
fn spacing(places: impl Iterator<Item = usize> + Clone) -> (usize, usize) {
    let min = places.clone().min().unwrap_or(0);
    (min, places.fold(0, |step, place| (place - min).gcd(&step)).max(1))
}
