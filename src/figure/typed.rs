//! Grids typed with `+ - |` or box-drawing characters.
//!
//! Characters are taller than wide and people space their corners as they like, so the lattice is
//! taken from the corners: their common spacing, across and down, is one unit.

use num_integer::Integer;

use super::FigureError;
use crate::geometry::{Point, Segment};

/// Editors disagree about tabs, so each of these widths is tried until the drawing lines up.
const TAB_WIDTHS: [usize; 4] = [8, 4, 2, 1];

/// Characters in the text, with tabs at their widest. Each takes 12 bytes while it is read.
const MAX_CHARACTERS: usize = 40_000_000;

const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const UP: u8 = 4;
const DOWN: u8 = 8;
const ACROSS: u8 = LEFT | RIGHT;
const UPRIGHT: u8 = UP | DOWN;

/// The sides of its box that a character's strokes reach.
fn arms(symbol: char) -> u8 {
    match symbol {
        '-' | '=' | '–' | '—' | '−' | '─' | '━' | '═' | '┄' | '┈' | '╌' => ACROSS,
        '|' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' => UPRIGHT,
        '┌'..='┏' | '╒'..='╔' | '╭' => RIGHT | DOWN,
        '┐'..='┓' | '╕'..='╗' | '╮' => LEFT | DOWN,
        '└'..='┗' | '╘'..='╚' | '╰' => RIGHT | UP,
        '┘'..='┛' | '╛'..='╝' | '╯' => LEFT | UP,
        '├'..='┣' | '╞'..='╠' => UPRIGHT | RIGHT,
        '┤'..='┫' | '╡'..='╣' => UPRIGHT | LEFT,
        '┬'..='┳' | '╤'..='╦' => ACROSS | DOWN,
        '┴'..='┻' | '╧'..='╩' => ACROSS | UP,
        '+' | '┼'..='╋' | '╪'..='╬' => ACROSS | UPRIGHT,
        '╴' | '╸' => LEFT,
        '╵' | '╹' => UP,
        '╶' | '╺' => RIGHT,
        '╷' | '╻' => DOWN,
        _ => 0,
    }
}

/// One character, and where the user will find it in the file.
#[derive(Clone, Copy)]
struct Glyph {
    symbol: char,
    line: u32,
    column: u32,
}

impl Glyph {
    fn is_corner(self) -> bool {
        !matches!(arms(self.symbol), 0 | ACROSS | UPRIGHT)
    }

    fn error(self, problem: &str) -> FigureError {
        let problem = format!("{:?} {problem}", self.symbol);
        FigureError::Malformed { line: self.line as usize, column: self.column as usize, problem }
    }
}

/// A character's column and row in the drawing.
type Place = [usize; 2];

#[derive(Clone, Copy)]
enum Axis {
    Across,
    Down,
}

/// An unbroken straight line of characters.
struct Stroke {
    from: Place,
    to: Place,
    /// How many characters lie from each of its corners to the next, and where that next one is.
    spans: Vec<(usize, Glyph)>,
}

pub(super) fn read(text: &str) -> Result<Vec<Segment>, FigureError> {
    if text.chars().count() + (TAB_WIDTHS[0] - 1) * text.matches('\t').count() > MAX_CHARACTERS {
        return Err(FigureError::TooLarge { part: "character", limit: MAX_CHARACTERS });
    }
    let attempt = |tab_width| Drawing::new(text, tab_width).segments();
    attempt(TAB_WIDTHS[0]).or_else(|error| {
        let others = if text.contains('\t') { &TAB_WIDTHS[1..] } else { &[] };
        others.iter().find_map(|&width| attempt(width).ok()).ok_or(error)
    })
}

struct Drawing {
    rows: Vec<Vec<Glyph>>,
}

impl Drawing {
    /// The lines from the first drawn one to the last, without titles and blank lines.
    fn new(text: &str, tab_width: usize) -> Self {
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let mut rows: Vec<_> = (text.split(line_end).zip(1..))
            .map(|(text, line)| row(text.trim_end(), line, tab_width))
            .filter(|row| !row.is_empty())
            .collect();
        rows.truncate(rows.iter().rposition(|row| is_drawn(row)).map_or(0, |last| last + 1));
        rows.drain(..rows.iter().position(|row| is_drawn(row)).unwrap_or(0));
        Self { rows }
    }

    fn segments(&self) -> Result<Vec<Segment>, FigureError> {
        if !self.glyphs().any(|(_, glyph)| glyph.is_corner()) {
            return Err(FigureError::NotAFigure);
        }
        self.check_labels()?;
        let (across, down) = (self.strokes(Axis::Across)?, self.strokes(Axis::Down)?);
        let [width, height] = cell_size([&across, &down])?.map(|size| size as f64);
        let point = |[x, y]: Place| Point::new(x as f64 / width, y as f64 / height);
        Ok(across.iter().chain(&down).map(|s| Segment::new(point(s.from), point(s.to))).collect())
    }

    fn glyphs(&self) -> impl Iterator<Item = (Place, Glyph)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &glyph)| ([x, y], glyph)))
    }

    fn at(&self, [x, y]: Place) -> Option<Glyph> {
        self.rows.get(y)?.get(x).copied()
    }

    /// Cells may hold labels, but a stray character where a line could be is a mistake.
    fn check_labels(&self) -> Result<(), FigureError> {
        for ([x, y], glyph) in self.glyphs() {
            if matches!(glyph.symbol, '/' | '\\' | '╱' | '╲' | '╳') {
                return Err(glyph.error("cannot be read: slanted lines need a JSON figure file"));
            }
            let reaches = |place, arm| self.at(place).is_some_and(|g| arms(g.symbol) & arm != 0);
            let in_line = reaches([x.wrapping_sub(1), y], RIGHT)
                || reaches([x + 1, y], LEFT)
                || reaches([x, y.wrapping_sub(1)], DOWN)
                || reaches([x, y + 1], UP);
            if in_line && arms(glyph.symbol) == 0 && glyph.symbol != ' ' {
                return Err(glyph.error("is in the way of a line: use + - | or a space"));
            }
        }
        Ok(())
    }

    /// The next character along `axis`, if a line leads to it.
    fn follow(&self, [x, y]: Place, axis: Axis) -> Option<(Place, Glyph)> {
        let (next, out, back) = match axis {
            Axis::Across => ([x + 1, y], RIGHT, LEFT),
            Axis::Down => ([x, y + 1], DOWN, UP),
        };
        let (here, there) = (self.at([x, y])?, self.at(next)?);
        // A plus only marks a corner, so two side by side have no line between them.
        let bare = here.symbol == '+' && there.symbol == '+';
        let joined = arms(here.symbol) & out != 0 && arms(there.symbol) & back != 0;
        (joined && !bare).then_some((next, there))
    }

    fn strokes(&self, axis: Axis) -> Result<Vec<Stroke>, FigureError> {
        let (index, straight) = match axis {
            Axis::Across => (0, ACROSS),
            Axis::Down => (1, UPRIGHT),
        };
        let mut strokes = Vec::new();
        for (from, first) in self.glyphs() {
            let mut before = from;
            before[index] = from[index].wrapping_sub(1);
            if from[index] > 0 && self.follow(before, axis).is_some() {
                continue;
            }
            let path = std::iter::successors(Some((from, first)), |&(at, _)| self.follow(at, axis));
            let corners: Vec<_> = path.clone().filter(|(_, glyph)| glyph.is_corner()).collect();
            if corners.is_empty() && arms(first.symbol) == straight {
                return Err(first.error("meets no corner: line it up with a +"));
            }
            if let Some((to, _)) = path.skip(1).last() {
                let spans = corners.windows(2).map(|w| (w[1].0[index] - w[0].0[index], w[1].1));
                strokes.push(Stroke { from, to, spans: spans.collect() });
            }
        }
        Ok(strokes)
    }
}

/// One line of text with its tabs expanded, and with `+ - +` closed up to `+---+`.
fn row(text: &str, line: u32, tab_width: usize) -> Vec<Glyph> {
    let mut row = Vec::new();
    for (symbol, column) in text.chars().zip(1..) {
        let width = if symbol == '\t' { tab_width - row.len() % tab_width } else { 1 };
        let symbol = if symbol.is_whitespace() { ' ' } else { symbol };
        row.extend(std::iter::repeat_n(Glyph { symbol, line, column }, width));
    }
    for x in 4..row.len() {
        if row[x - 4..=x].iter().map(|glyph| glyph.symbol).eq("+ - +".chars()) {
            (row[x - 3].symbol, row[x - 1].symbol) = ('-', '-');
        }
    }
    row
}

/// Whether a line belongs to the drawing, as opposed to a title, its underline or a caption.
fn is_drawn(row: &[Glyph]) -> bool {
    let has_joint = row.windows(2).any(|pair| {
        let [a, b] = [pair[0], pair[1]];
        let joined = arms(a.symbol) & RIGHT != 0 && arms(b.symbol) & LEFT != 0;
        joined && (a.is_corner() || b.is_corner()) && (a.symbol, b.symbol) != ('+', '+')
    });
    let only_uprights = row.iter().all(|g| g.symbol == ' ' || arms(g.symbol) & UPRIGHT != 0);
    has_joint || only_uprights
}

/// The characters to one unit, across and down.
fn cell_size(strokes: [&[Stroke]; 2]) -> Result<[usize; 2], FigureError> {
    let spans = strokes.map(|strokes| strokes.iter().flat_map(|stroke| &stroke.spans));
    let units = spans.clone().map(|spans| spans.fold(0, |unit, (span, _)| span.gcd(&unit)).max(1));
    // The first corner on each axis that is not a whole number of the shortest spans along.
    let misfits = spans.map(|mut spans| {
        let shortest = spans.clone().map(|&(span, _)| span).min()?;
        spans.find(|&(span, _)| span % shortest != 0).map(|&(_, corner)| corner)
    });
    // Spans of 3 and 4 characters on one axis alone are a slip, not cells of 3 and 4 units.
    match misfits {
        [Some(corner), None] if units[0] == 1 => Err(corner),
        [None, Some(corner)] if units[1] == 1 => Err(corner),
        _ => Ok(units),
    }
    .map_err(|corner| corner.error("is off the lattice: space the corners evenly"))
}
