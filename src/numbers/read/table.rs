//! Finds the rows and columns of a grid, and where each cell lies in the picture.

use rayon::prelude::*;

use super::{lattice, outer_cells};
use crate::reading::{Doubt, Reading};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::{SortByNumber, median};
use gridcount_picture::Picture;

/// Shortest line that divides rows or columns, as a share of the longest. A higher value loses a line that is half
/// hidden; a lower one takes the bar of a large 4 or 7 for a line.
const MIN_LINE_SHARE: f64 = 0.4;
/// Narrowest cell, as a share of the median one. A higher value loses a narrow column; a lower one takes the gap in a
/// double line for a column.
const MIN_CELL_SHARE: f64 = 0.3;
/// Shortest distance, in cells, by which lines must run past the last border to make another row, whose own border is
/// out of frame or was never drawn. A higher value loses a row that is cut in half; a lower one takes a pen's overshoot
/// for a row.
const MIN_OVERHANG_CELLS: f64 = 0.55;

/// A cell's corners in the picture, clockwise from its top left.
pub(crate) type Cell = [Point; 4];

/// A value for each cell of a grid, row by row.
#[derive(Clone, Debug)]
pub(super) struct Table<T> {
    pub columns: usize,
    pub cells: Vec<T>,
}

impl<T: Sync> Table<T> {
    /// Works on the cells in parallel.
    pub fn map<U: Send>(&self, change: impl Fn(&T) -> U + Send + Sync) -> Table<U> {
        Table { columns: self.columns, cells: self.cells.par_iter().map(change).collect() }
    }

    /// The table after a quarter turn anticlockwise, with each cell given that `turn` too.
    pub fn turned(&self, turn: impl Fn(&T) -> T) -> Self {
        let column = |first: usize| self.cells[first..].iter().step_by(self.columns);
        let cells = (0..self.columns).rev().flat_map(column).map(turn).collect();
        Self { columns: self.cells.len() / self.columns, cells }
    }
}

/// The cells of the grid in `reading`, if its figure is a grid.
pub(super) fn cells(picture: &Picture, reading: &Reading) -> Option<Table<Cell>> {
    let [xs, ys] = outer_cells::extend_borders(columns_and_rows(reading.figure())?, picture, reading);
    let cell = |x: &[f64], y: &[f64]| {
        [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])]
            .map(|(x, y)| reading.locate(Point::new(x, y)))
    };
    let cells = ys.windows(2).flat_map(|y| xs.windows(2).map(move |x| cell(x, y))).collect();
    Some(Table { columns: xs.len() - 1, cells })
}

/// Whether the other answer to any of the reading's doubts would give another number of rows or columns.
pub(super) fn is_in_doubt(reading: &Reading) -> bool {
    let shape = |figure| columns_and_rows(figure).map(|borders| borders.map(|borders| borders.len()));
    reading
        .doubts()
        .iter()
        .filter_map(Doubt::alternative)
        .any(|other| shape(other) != shape(reading.figure()))
}

/// Finds the borders from an even lattice if one fits, and otherwise from the long lines.
fn columns_and_rows(figure: &Figure) -> Option<lattice::Borders> {
    let is_horizontal = |run: &Segment| (run.from.y - run.to.y).abs() <= figure.tolerance();
    let transpose = |point: Point| Point::new(point.y, point.x);
    let across: Vec<_> = figure.runs().iter().copied().filter(is_horizontal).collect();
    // Mirrored in the diagonal, the runs that go down can be treated like those that go across.
    let down: Vec<_> = figure
        .runs()
        .iter()
        .map(|run| Segment::new(transpose(run.from), transpose(run.to)))
        .filter(is_horizontal)
        .collect();
    let long = borders(&down, &across, figure.tolerance())
        .zip(borders(&across, &down, figure.tolerance()))
        .map(Into::into);
    lattice::borders(&down, &across, long.as_ref()).or(long)
}

/// Finds the y of each border between rows, from the horizontal `runs`. The `crossing` runs have x and y swapped.
fn borders(runs: &[Segment], crossing: &[Segment], tolerance: f64) -> Option<Vec<f64>> {
    let mut borders: Vec<_> = lines_of(runs, tolerance).iter().map(|line| line.height).collect();
    let crossing_lines = lines_of(crossing, tolerance);
    if borders.len() < 2 || crossing_lines.is_empty() {
        return None;
    }
    let pitch = median(borders.windows(2).map(|pair| pair[1] - pair[0]));
    borders.dedup_by(|next, kept| *next - *kept < MIN_CELL_SHARE * pitch);

    // The grid reaches as far as most of the lines that cross it: a frame or a title bar is no row.
    let start = -median(crossing_lines.iter().map(|line| -line.start));
    let end = median(crossing_lines.iter().map(|line| line.end));
    let slack = MIN_CELL_SHARE * pitch;
    borders.retain(|border| (start - slack..=end + slack).contains(border));
    let (first, last) = (*borders.first()?, *borders.last()?);
    if first - start >= MIN_OVERHANG_CELLS * pitch {
        borders.insert(0, first - pitch);
    }
    if end - last >= MIN_OVERHANG_CELLS * pitch {
        borders.push(last + pitch);
    }
    (borders.len() > 1).then_some(borders)
}

/// All the horizontal runs at one height, taken together.
struct Line {
    height: f64,
    start: f64,
    end: f64,
    drawn_length: f64,
}

/// The lines that are long enough to be borders, from the top down.
fn lines_of(runs: &[Segment], tolerance: f64) -> Vec<Line> {
    let mut runs = runs.to_vec();
    runs.sort_by_number(|run| run.from.y);
    let line = |runs: &[Segment]| Line {
        height: runs[0].from.y,
        start: runs.iter().map(|run| run.from.x).fold(f64::INFINITY, f64::min),
        end: runs.iter().map(|run| run.to.x).fold(f64::NEG_INFINITY, f64::max),
        drawn_length: runs.iter().map(|run| run.from.distance(run.to)).sum(),
    };
    let mut lines: Vec<_> = runs.chunk_by(|a, b| b.from.y - a.from.y <= tolerance).map(line).collect();
    let longest = lines.iter().map(|line| line.drawn_length).fold(0.0, f64::max);
    lines.retain(|line| line.drawn_length >= MIN_LINE_SHARE * longest);
    lines
}
