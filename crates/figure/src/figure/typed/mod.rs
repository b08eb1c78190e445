//! Figures typed in characters: named `points`, or a grid in any of three styles.
//!
//! ```text
//! corners   +--+--+    underscores   _ _     cells   ##.
//!           |  |  |                 |_|_|            .##
//!           +--+--+
//! ```

mod cells;
mod corners;
mod diagonals;
mod points;
mod underscores;

use num_integer::Integer;

use super::{Figure, FigureError};

/// Editors disagree about tabs, so each of these widths is tried until the drawing lines up.
const TAB_WIDTHS: [usize; 4] = [8, 4, 2, 1];

/// Characters in the text, with tabs at their widest. Each takes 12 bytes while it is read.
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

type Rows = Vec<Vec<Glyph>>;

/// A character's column and row in the drawing.
type Place = [usize; 2];

pub(super) fn read(text: &str) -> Result<Figure, FigureError> {
    if text.chars().count() + (TAB_WIDTHS[0] - 1) * text.matches('\t').count() > MAX_CHARACTERS {
        return Err(FigureError::TooLarge { part: "character", limit: MAX_CHARACTERS });
    }
    match points::read(text) {
        Err(FigureError::NotAFigure) => read_grid(text).map(|grid| grid.in_sticks(1.0)),
        named => named,
    }
}

fn read_grid(text: &str) -> Result<Figure, FigureError> {
    let attempt = |tab_width| {
        let styles = [corners::read, underscores::read, cells::read];
        let mut readings = styles.into_iter().map(|read| read(rows(text, tab_width)));
        let reading = readings.find(|reading| !matches!(reading, Err(FigureError::NotAFigure)));
        reading.unwrap_or(Err(FigureError::NotAFigure))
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

/// Each with its number.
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
fn glyphs(rows: &Rows) -> impl Iterator<Item = (Place, Glyph)> + Clone {
    let rows = rows.iter().enumerate();
    rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &glyph)| ([x, y], glyph)))
}

/// The least of some places, and the longest step by which all the others are reached from it.
fn spacing(places: impl Iterator<Item = usize> + Clone) -> (usize, usize) {
    let least = places.clone().min().unwrap_or(0);
    (least, places.fold(0, |step, place| (place - least).gcd(&step)).max(1))
}
