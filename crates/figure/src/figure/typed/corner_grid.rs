//! Parses a grid typed with `+ - |` or box-drawing characters into a [`Figure`].
//!
//! Each character connects to some of its four neighbours, and chains of connected characters become lines. Characters
//! are taller than wide and people space corners as they like, so one unit on each axis is the greatest common divisor
//! of the distances between corners.

use num_integer::Integer;

use super::diagonals::{self, is_slash};
use super::{Glyph, Position, Rows, glyphs, trimmed};
use crate::figure::{Figure, FigureError};
use crate::geometry::{Point, Segment};

/// Characters that are read as `+` when a line leads to them.
const CORNER_MARKS: &str = ".·•●○oO*'`,";

// Bit flags for the neighbours that a character connects to.
const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const UP: u8 = 4;
const DOWN: u8 = 8;
const HORIZONTAL: u8 = LEFT | RIGHT;
const VERTICAL: u8 = UP | DOWN;

/// The neighbours that `symbol` connects to, as bit flags.
fn connections(symbol: char) -> u8 {
    match symbol {
        '-' | '=' | '–' | '—' | '−' | '─' | '━' | '═' | '┄' | '┈' | '╌' => HORIZONTAL,
        '|' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎' => VERTICAL,
        '┌'..='┏' | '╒'..='╔' | '╭' => RIGHT | DOWN,
        '┐'..='┓' | '╕'..='╗' | '╮' => LEFT | DOWN,
        '└'..='┗' | '╘'..='╚' | '╰' => RIGHT | UP,
        '┘'..='┛' | '╛'..='╝' | '╯' => LEFT | UP,
        '├'..='┣' | '╞'..='╠' => VERTICAL | RIGHT,
        '┤'..='┫' | '╡'..='╣' => VERTICAL | LEFT,
        '┬'..='┳' | '╤'..='╦' => HORIZONTAL | DOWN,
        '┴'..='┻' | '╧'..='╩' => HORIZONTAL | UP,
        '+' | '┼'..='╋' | '╪'..='╬' => HORIZONTAL | VERTICAL,
        '╴' | '╸' => LEFT,
        '╵' | '╹' => UP,
        '╶' | '╺' => RIGHT,
        '╷' | '╻' => DOWN,
        _ => 0,
    }
}

impl Glyph {
    fn is_corner(self) -> bool {
        !matches!(connections(self.symbol), 0 | HORIZONTAL | VERTICAL)
    }
}

#[derive(Clone, Copy)]
enum Axis {
    Horizontal,
    Vertical,
}

/// An unbroken straight line of characters.
struct TypedLine {
    from: Position,
    to: Position,
    /// For each pair of consecutive corners, their distance in characters and the second corner.
    spans: Vec<(usize, Glyph)>,
}

/// Parses `rows`, or returns [`FigureError::NotAFigure`] if they are not in this style.
pub(super) fn read(mut rows: Rows) -> Result<Figure, FigureError> {
    // Without dashes, any dots belong to the underscore style.
    if glyphs(&rows).any(|(_, glyph)| connections(glyph.symbol) == HORIZONTAL) {
        mark_corners(&mut rows);
    }
    rows.iter_mut().for_each(|row| fill_spaced_dashes(row));
    Drawing { rows: trimmed(rows, is_drawn) }.figure()
}

/// The rows of the grid, without titles and captions.
struct Drawing {
    rows: Rows,
}

impl Drawing {
    fn figure(&self) -> Result<Figure, FigureError> {
        let has = |test: fn(Glyph) -> bool| glyphs(&self.rows).any(|(_, glyph)| test(glyph));
        if !has(Glyph::is_corner) || !has(|glyph| !matches!(glyph.symbol, '+' | ' ')) {
            return Err(FigureError::NotAFigure);
        }
        self.check_labels()?;
        let (across, down) = (self.lines(Axis::Horizontal)?, self.lines(Axis::Vertical)?);
        let [width, height] = cell_size([&across, &down])?;
        let corner =
            glyphs(&self.rows).find(|(_, glyph)| glyph.is_corner()).map_or([0, 0], |(place, _)| place);
        let is_on_a_line = |place| self.at(place).is_some_and(|glyph| connections(glyph.symbol) != 0);
        let slanted = diagonals::find(&self.rows, corner, [width, height], is_on_a_line)?;

        let point = |[x, y]: Position| Point::new(x as f64 / width as f64, y as f64 / height as f64);
        let ends = across.iter().chain(&down).map(|line| [line.from, line.to]).chain(slanted);
        let segments: Vec<_> = ends.map(|[from, to]| Segment::new(point(from), point(to))).collect();
        Ok(Figure::new(&segments, &[], &[])?.with(|figure| figure.note = diagonals::note(&self.rows)))
    }

    fn at(&self, [x, y]: Position) -> Option<Glyph> {
        self.rows.get(y)?.get(x).copied()
    }

    /// Refuses any other character at a position that a line leads into. Labels inside cells are allowed.
    fn check_labels(&self) -> Result<(), FigureError> {
        for ([x, y], glyph) in glyphs(&self.rows) {
            let reaches = |place, arm| self.at(place).is_some_and(|g| connections(g.symbol) & arm != 0);
            let in_line = reaches([x.wrapping_sub(1), y], RIGHT)
                || reaches([x + 1, y], LEFT)
                || reaches([x, y.wrapping_sub(1)], DOWN)
                || reaches([x, y + 1], UP);
            if in_line && connections(glyph.symbol) == 0 && glyph.symbol != ' ' {
                return Err(glyph.error("is in the way of a line: use + - | or a space"));
            }
        }
        Ok(())
    }

    /// The next character along `axis`, if a line leads to it.
    fn follow(&self, [x, y]: Position, axis: Axis) -> Option<(Position, Glyph)> {
        let (next, out, back) = match axis {
            Axis::Horizontal => ([x + 1, y], RIGHT, LEFT),
            Axis::Vertical => ([x, y + 1], DOWN, UP),
        };
        let (here, there) = (self.at([x, y])?, self.at(next)?);
        // A plus only marks a corner, so two side by side have no line between them.
        let are_both_pluses = here.symbol == '+' && there.symbol == '+';
        let joined = connections(here.symbol) & out != 0 && connections(there.symbol) & back != 0;
        (joined && !are_both_pluses).then_some((next, there))
    }

    /// All the unbroken lines along `axis`.
    fn lines(&self, axis: Axis) -> Result<Vec<TypedLine>, FigureError> {
        let (index, straight) = match axis {
            Axis::Horizontal => (0, HORIZONTAL),
            Axis::Vertical => (1, VERTICAL),
        };
        let mut lines = Vec::new();
        for (from, first) in glyphs(&self.rows) {
            let mut before = from;
            before[index] = from[index].wrapping_sub(1);
            if from[index] > 0 && self.follow(before, axis).is_some() {
                continue;
            }
            let path = std::iter::successors(Some((from, first)), |&(at, _)| self.follow(at, axis));
            let corners: Vec<_> = path.clone().filter(|(_, glyph)| glyph.is_corner()).collect();
            if corners.is_empty() && connections(first.symbol) == straight {
                return Err(first.error("meets no corner: line it up with a +"));
            }
            if let Some((to, _)) = path.skip(1).last() {
                let spans = corners.windows(2).map(|w| (w[1].0[index] - w[0].0[index], w[1].1));
                lines.push(TypedLine { from, to, spans: spans.collect() });
            }
        }
        Ok(lines)
    }
}

/// Replaces with `+` each of the [`CORNER_MARKS`] that a line leads to and that is not part of a word.
fn mark_corners(rows: &mut Rows) {
    let at = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)).map_or(' ', |glyph| glyph.symbol);
    let is_corner = |&([x, y], glyph): &(Position, Glyph)| {
        let beside = |by: isize| at(x.wrapping_add_signed(by), y);
        let leads = |way: isize| {
            connections(beside(way)) == HORIZONTAL || (beside(way), beside(2 * way)) == (' ', '-')
        };
        let is_in_word = beside(-1).is_alphanumeric() || beside(1).is_alphanumeric();
        let touches_vertical = [y.wrapping_sub(1), y + 1].iter().any(|&y| connections(at(x, y)) == VERTICAL);
        CORNER_MARKS.contains(glyph.symbol) && !is_in_word && (leads(-1) || leads(1) || touches_vertical)
    };
    let corners: Vec<_> = glyphs(rows).filter(is_corner).map(|(place, _)| place).collect();
    corners.into_iter().for_each(|[x, y]| rows[y][x].symbol = '+');
}

/// Turns the spaces in `+ - +` and `+ -- +` into dashes.
fn fill_spaced_dashes(row: &mut [Glyph]) {
    for x in 0..row.len() {
        if let [plus, space, rest @ ..] = &mut row[x..]
            && (plus.symbol, space.symbol) == ('+', ' ')
            && let dashes @ 1.. = rest.iter().take_while(|glyph| glyph.symbol == '-').count()
            && let [last, next, ..] = &mut rest[dashes..]
            && (last.symbol, next.symbol) == (' ', '+')
        {
            (space.symbol, last.symbol) = ('-', '-');
        }
    }
}

/// Whether a line belongs to the drawing, as opposed to a title, its underline or a caption.
fn is_drawn(row: &[Glyph]) -> bool {
    let has_joint = row.windows(2).any(|pair| {
        let [a, b] = [pair[0], pair[1]];
        let joined = connections(a.symbol) & RIGHT != 0 && connections(b.symbol) & LEFT != 0;
        joined && (a.is_corner() || b.is_corner()) && (a.symbol, b.symbol) != ('+', '+')
    });
    let only_uprights =
        row.iter().all(|g| g.symbol == ' ' || connections(g.symbol) & VERTICAL != 0 || is_slash(g.symbol));
    has_joint || only_uprights
}

/// The width and height of one cell, in characters.
fn cell_size(lines: [&[TypedLine]; 2]) -> Result<[usize; 2], FigureError> {
    let spans = lines.map(|lines| lines.iter().flat_map(|line| &line.spans));
    let units = spans.clone().map(|spans| spans.fold(0, |unit, (span, _)| span.gcd(&unit)).max(1));
    // On each axis, the first corner whose span is not a multiple of the shortest span.
    let first_uneven_corners = spans.map(|mut spans| {
        let shortest = spans.clone().map(|&(span, _)| span).min()?;
        spans.find(|&(span, _)| span % shortest != 0).map(|&(_, corner)| corner)
    });
    // Spans of 3 and 4 characters on only one axis are a typing mistake, not cells of 3 and 4 units.
    match first_uneven_corners {
        [Some(corner), None] if units[0] == 1 => Err(corner),
        [None, Some(corner)] if units[1] == 1 => Err(corner),
        _ => Ok(units),
    }
    .map_err(|corner| corner.error("is out of line with the grid: space the corners evenly"))
}
