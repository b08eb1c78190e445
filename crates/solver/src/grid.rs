//! Parses text into a [`NumberGrid`], a grid of whole numbers and blanks.
//!
//! It accepts rows that were typed, pasted from a spreadsheet or drawn as a box, and skips titles and comments.

use std::collections::BTreeMap;

use super::error::{PuzzleError, Result};

/// Longest text that is parsed, in bytes. It is far more than any solvable grid needs. A higher value spends time on
/// files that are not grids; a much lower one refuses grids with long comments.
const MAX_BYTES: usize = 1_000_000;

/// A rectangular grid in which each cell holds a whole number or is unknown.
///
/// Two grids are equal if their numbers are, however their unknowns were written.
#[derive(Clone, Debug, Eq)]
pub struct NumberGrid {
    rows: Vec<Vec<Option<i64>>>,
    letters: BTreeMap<char, Vec<[usize; 2]>>,
}

impl PartialEq for NumberGrid {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl NumberGrid {
    /// The grid with these rows, unless it has no cells or they differ in length.
    pub fn new(rows: Vec<Vec<Option<i64>>>) -> Option<Self> {
        let width = rows.first()?.len();
        (width > 0 && rows.iter().all(|row| row.len() == width))
            .then_some(Self { rows, letters: BTreeMap::new() })
    }

    /// Reads rows of numbers separated by spaces, commas, semicolons or tabs, or in a box drawn with
    /// `+ - |`. A cell is unknown if it is empty or holds `.`, `?`, `_` or a letter.
    ///
    /// # Errors
    ///
    /// A cell is not a whole number, the rows differ in length, or the text is over 1 MB.
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(PuzzleError::TooLarge { part: "bytes", limit: MAX_BYTES });
        }
        let (lines, skipped) = grid_lines(text.trim_start_matches('\u{feff}'));
        let separator = Separator::detect(&lines);
        let mut rows: Vec<_> = lines.iter().map(|line| separator.split(line)).collect();
        rows.retain(|row| !row.is_empty());
        check_for_lost_rows(&rows, skipped.iter().map(|line| separator.split(line)))?;
        trim_padding(&mut rows);

        let width = rows.first().map_or(0, Vec::len);
        let numbers =
            rows.iter().map(|row| row.iter().map(Field::number).collect()).collect::<Result<_>>()?;
        if let Some(row) = rows.iter().find(|row| row.len() != width) {
            let problem = format!(
                "this row has {} cells, but the first has {width}: mark each blank with a dot",
                row.len()
            );
            return Err(row[width.min(row.len() - 1)].error(problem));
        }
        let wanted = "rows of numbers, with a dot for each blank";
        let mut grid = Self::new(numbers).ok_or(PuzzleError::Empty { wanted })?;
        for (cell, field) in rows.iter().flatten().enumerate() {
            if let Some(letter) = field.letter() {
                grid.letters.entry(letter).or_default().push([cell / width, cell % width]);
            }
        }
        Ok(grid)
    }

    /// The cells, row by row. There is at least one.
    pub fn rows(&self) -> &[Vec<Option<i64>>] {
        &self.rows
    }

    /// Each letter that was typed for an unknown, with the row and column of each of its cells, from 0.
    pub fn letters(&self) -> impl Iterator<Item = (char, &[[usize; 2]])> {
        self.letters.iter().map(|(&letter, cells)| (letter, &cells[..]))
    }

    /// The name of a cell, such as `b3`, from its row and column counted from 0. After `z`, rows
    /// go on `aa`, `ab` and so on.
    pub fn cell_name(row: usize, column: usize) -> String {
        let places = std::iter::successors(Some(row), |rest| (rest / 26).checked_sub(1));
        let letters: Vec<_> = places.map(|place| char::from(b'a' + (place % 26) as u8)).collect();
        format!("{}{}", letters.iter().rev().collect::<String>(), column + 1)
    }
}

/// A line or a cell of the text, and the line and column where it starts, from 1.
#[derive(Clone, Copy)]
struct Field<'a> {
    text: &'a str,
    line: usize,
    column: usize,
}

impl Field<'_> {
    /// The text without the space and quotes around it.
    fn content(&self) -> &str {
        self.text.trim().trim_matches('"').trim()
    }

    fn letter(&self) -> Option<char> {
        self.content().parse().ok().filter(|letter: &char| letter.is_alphabetic())
    }

    /// Parses the cell. `None` is a blank or a letter.
    fn number(&self) -> Result<Option<i64>> {
        let text = self.content().replace(['−', '–'], "-");
        if self.letter().is_some() || text.chars().all(|c| ".?_*-·…".contains(c)) {
            return Ok(None);
        }
        // Spreadsheets write 7 as 7.0 or 7.00, but 7.000 may be seven thousand.
        let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
        whole.unwrap_or(&text).parse().map(Some).map_err(|_| {
            let shown: String = text.chars().take(24).collect();
            self.error(format!("{shown:?} is not a whole number of up to 18 digits: use a dot for a blank"))
        })
    }

    fn error(&self, problem: String) -> PuzzleError {
        let indent = self.text.chars().take_while(|c| c.is_whitespace()).count();
        PuzzleError::Grid { line: self.line, column: self.column + indent, problem }
    }
}

fn is_bar(character: char) -> bool {
    "|│┃║".contains(character)
}

/// Splits the text into the lines that hold cells and the rest: comments, code fences, borders, titles and captions.
fn grid_lines(text: &str) -> (Vec<Field<'_>>, Vec<Field<'_>>) {
    let is_border = |text: &str| {
        let is_drawing = |c: char| "+-=:| \t".contains(c) || ('─'..='╿').contains(&c);
        text.chars().all(is_drawing) && (text.contains(['+', '=', '─', '━', '═']) || text.contains("--"))
    };
    // A word is two letters together; a line with one is prose unless it starts like a row.
    let is_prose = |line: &Field| {
        let starts_like_a_row =
            line.text.trim_start().starts_with(|c: char| is_bar(c) || ".?_,;".contains(c));
        let words = line.text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1);
        words.count() > 0 && !starts_like_a_row && !is_mostly_numbers(line.text)
    };
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let (mut lines, mut others): (Vec<_>, Vec<_>) = (text.split(line_end).zip(1..))
        .map(|(text, line)| Field { text: text.trim_end_matches('\r'), line, column: 1 })
        .filter(|line| !line.text.trim_matches(' ').is_empty())
        .partition(|line| !line.text.trim_start().starts_with(['#', '`']) && !is_border(line.text));
    let title_lines = lines.iter().take_while(|line| is_prose(line)).count();
    others.extend(lines.drain(..title_lines));
    let caption_lines = lines.iter().rev().take_while(|line| is_prose(line)).count();
    others.extend(lines.drain(lines.len() - caption_lines..));
    (lines, others)
}

/// Reports a bad cell in a row that was mistaken for a title or a comment, such as one starting with `NaN` or `#N/A`.
/// Skipped lines count as rows if they hold a number and are exactly what the grid lacks to be square.
fn check_for_lost_rows<'a>(rows: &[Vec<Field>], others: impl Iterator<Item = Vec<Field<'a>>>) -> Result<()> {
    let width = rows.first().map_or(0, Vec::len);
    let is_number = |field: &Field| matches!(field.number(), Ok(Some(_)));
    let lost: Vec<_> = others.filter(|line| line.len() == width && line.iter().any(is_number)).collect();
    if rows.len() + lost.len() == width {
        lost.iter().flatten().try_for_each(|field| field.number().map(drop))?;
    }
    Ok(())
}

/// Whether most of a line's words are numbers. A word in such a line is a mistake to report, not a title to skip.
fn is_mostly_numbers(text: &str) -> bool {
    let parts = text.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|part| !part.is_empty());
    let (numbers, others): (Vec<_>, Vec<_>) = parts.partition(|part| part.parse::<i64>().is_ok());
    numbers.len() > others.len()
}

/// What separates the cells of a row.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Bar,
    Character(char),
    Spaces,
}

impl Separator {
    /// Guesses the separator from the characters that occur in the lines.
    fn detect(lines: &[Field]) -> Self {
        let has = |separator: char| lines.iter().any(|line| line.text.contains(separator));
        // Tabs beside spaces only indent or pad.
        let has_spaced_cells =
            lines.iter().flat_map(|line| line.text.split('\t')).any(|cell| cell.trim().contains(' '));
        let has_inner_tab = lines.iter().any(|line| line.text.trim().contains('\t'));
        let is_tab_separated = has('\t') && !has_spaced_cells && (has_inner_tab || !has(','));
        if lines.iter().any(|line| line.text.contains(is_bar)) {
            Self::Bar
        } else if has(';') {
            Self::Character(';')
        } else if is_tab_separated {
            Self::Character('\t')
        } else if has(',') {
            Self::Character(',')
        } else {
            Self::Spaces
        }
    }

    fn split<'a>(self, line: &Field<'a>) -> Vec<Field<'a>> {
        let is_separator = |c: char| match self {
            Self::Bar => is_bar(c),
            Self::Character(separator) => c == separator,
            Self::Spaces => c.is_whitespace(),
        };
        let mut column = 1;
        let field = |text: &'a str| {
            let field = Field { text, column, ..*line };
            column += text.chars().count() + 1;
            field
        };
        let mut fields: Vec<_> = line.text.split(is_separator).map(field).collect();
        let is_empty = |field: &Field| field.text.trim().is_empty();
        match (self, &fields[..]) {
            (Self::Spaces, _) => fields.retain(|field| !is_empty(field)),
            (Self::Bar, [first, inner @ .., last]) if is_empty(first) && is_empty(last) => {
                return inner.to_vec();
            }
            (_, [only]) if is_empty(only) => fields.clear(),
            _ => {}
        }
        fields
    }
}

/// Drops the empty rows or columns with which spreadsheets pad a grid, if it is clear which ones to drop to make it
/// square. Otherwise they stay, since they may be blanks of the puzzle.
fn trim_padding(rows: &mut Vec<Vec<Field>>) {
    let is_empty = |field: &Field| field.content().is_empty();
    let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
    if rows.iter().any(|row| row.len() != width) {
        return;
    }
    let line_is_empty = |index: usize| {
        if height > width {
            rows[index].iter().all(is_empty)
        } else {
            rows.iter().all(|row| is_empty(&row[index]))
        }
    };
    let (long, short) = (height.max(width), height.min(width));
    let leading = (0..long).take_while(|&index| line_is_empty(index)).count();
    let trailing = (0..long).rev().take_while(|&index| line_is_empty(index)).count();
    let kept = match (leading, trailing) {
        _ if leading + trailing == long - short => leading..leading + short,
        (0, _) if trailing >= long - short => 0..short,
        (_, 0) if leading >= long - short => long - short..long,
        _ => return,
    };
    if height > width {
        *rows = rows[kept].to_vec();
    } else {
        rows.iter_mut().for_each(|row| *row = row[kept.clone()].to_vec());
    }
}
