//! Grids typed with `+ - |` or box-drawing characters.
//!
//! Characters are taller than wide and people space their corners as they like, so the lattice is
//! taken from the corners: their common spacing, across and down, is one unit.

use num_integer::Integer;

use super::diagonals::{self, is_slash};
use super::{Glyph, Place, Rows, glyphs, trimmed};
use crate::figure::{Figure, FigureError};
use crate::geometry::{Point, Segment};

/// These stand for a plus where a line reaches them.
const CORNER_MARKS: &str = ".·•●○oO*'`,";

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

impl Glyph {
    fn is_corner(self) -> bool {
        !matches!(arms(self.symbol), 0 | ACROSS | UPRIGHT)
    }
}

#[derive(Clone, Copy)]
enum Axis {
    Across,
    Down,
}

/// An unbroken straight line of characters.
struct TypedLine {
    from: Place,
    to: Place,
    /// How many characters lie from each of its corners to the next, and where that next one is.
    spans: Vec<(usize, Glyph)>,
}

pub(super) fn read(mut rows: Rows) -> Result<Figure, FigureError> {
    // Dots between underscores are of another style.
    if glyphs(&rows).any(|(_, glyph)| arms(glyph.symbol) == ACROSS) {
        mark_corners(&mut rows);
    }
    rows.iter_mut().for_each(|row| close_up(row));
    Drawing { rows: trimmed(rows, is_drawn) }.figure()
}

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
        let (across, down) = (self.strokes(Axis::Across)?, self.strokes(Axis::Down)?);
        let [width, height] = cell_size([&across, &down])?;
        let corner =
            glyphs(&self.rows).find(|(_, glyph)| glyph.is_corner()).map_or([0, 0], |(place, _)| place);
        let is_on_a_line = |place| self.at(place).is_some_and(|glyph| arms(glyph.symbol) != 0);
        let slanted = diagonals::find(&self.rows, corner, [width, height], is_on_a_line)?;

        let point = |[x, y]: Place| Point::new(x as f64 / width as f64, y as f64 / height as f64);
        let ends = across.iter().chain(&down).map(|line| [line.from, line.to]).chain(slanted);
        let segments = Vec::from_iter(ends.map(|[from, to]| Segment::new(point(from), point(to))));
        Ok(Figure::new(&segments, &[], &[])?.with(|figure| figure.note = diagonals::note(&self.rows)))
    }

    fn at(&self, [x, y]: Place) -> Option<Glyph> {
        self.rows.get(y)?.get(x).copied()
    }

    /// Cells may hold labels, but a stray character where a line could be is a mistake.
    fn check_labels(&self) -> Result<(), FigureError> {
        for ([x, y], glyph) in glyphs(&self.rows) {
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

    fn strokes(&self, axis: Axis) -> Result<Vec<TypedLine>, FigureError> {
        let (index, straight) = match axis {
            Axis::Across => (0, ACROSS),
            Axis::Down => (1, UPRIGHT),
        };
        let mut strokes = Vec::new();
        for (from, first) in glyphs(&self.rows) {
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
                strokes.push(TypedLine { from, to, spans: spans.collect() });
            }
        }
        Ok(strokes)
    }
}

/// Makes a plus of each dot or `o` that a line leads to, and that is no part of a word.
fn mark_corners(rows: &mut Rows) {
    let at = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)).map_or(' ', |glyph| glyph.symbol);
    let is_corner = |&([x, y], glyph): &(Place, Glyph)| {
        let beside = |by: isize| at(x.wrapping_add_signed(by), y);
        let leads = |way: isize| arms(beside(way)) == ACROSS || (beside(way), beside(2 * way)) == (' ', '-');
        CORNER_MARKS.contains(glyph.symbol)
            && !(beside(-1).is_alphanumeric() || beside(1).is_alphanumeric())
            && (leads(-1)
                || leads(1)
                || [y.wrapping_sub(1), y + 1].iter().any(|&y| arms(at(x, y)) == UPRIGHT))
    };
    let corners: Vec<_> = glyphs(rows).filter(is_corner).map(|(place, _)| place).collect();
    corners.into_iter().for_each(|[x, y]| rows[y][x].symbol = '+');
}

/// Closes `+ - +` and `+ -- +` up to one line.
fn close_up(row: &mut [Glyph]) {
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
        let joined = arms(a.symbol) & RIGHT != 0 && arms(b.symbol) & LEFT != 0;
        joined && (a.is_corner() || b.is_corner()) && (a.symbol, b.symbol) != ('+', '+')
    });
    let only_uprights =
        row.iter().all(|g| g.symbol == ' ' || arms(g.symbol) & UPRIGHT != 0 || is_slash(g.symbol));
    has_joint || only_uprights
}

/// The characters to one unit, across and down.
fn cell_size(strokes: [&[TypedLine]; 2]) -> Result<[usize; 2], FigureError> {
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
