//! Counts the squares on a lattice 64 at a time, with one bit for each lattice point.

use rayon::prelude::*;

use super::polygon::is_upright;
use super::sizes::Dimensions;
use crate::figure::{Direction, Figure};
use crate::geometry::{Point, Segment};

/// Most lattice points for each corner of the figure. A higher value scans lattices that are mostly empty, where
/// following the runs is quicker; a lower one sends more figures to that general search.
const MAX_POINTS_PER_CORNER: usize = 16;
/// Shortest unit that Euclid's method goes down to, in tolerances. With a lower value rounding errors pass for a unit;
/// a higher one misses fine lattices.
const MIN_UNIT_TOLERANCES: f64 = 50.0;
/// Fewest rows that are given to one thread. Fewer are counted sooner than a thread can be woken; more leave threads
/// idle.
const MIN_ROWS_PER_TASK: usize = 512;

/// Counts the squares of each size. Returns `None` unless every pair of perpendicular directions forms a lattice.
pub(super) fn squares(figure: &Figure) -> Option<Vec<(Dimensions, u64)>> {
    let directions = figure.directions();
    let mut sizes = Vec::new();
    for (index, across) in directions.iter().enumerate() {
        for down in directions[index + 1..].iter().filter(|d| across.is_perpendicular_to(d)) {
            let lattice = BitGrid::fit(figure, across, down)?;
            let side = figure.runs()[across.runs.start];
            let tilted = !is_upright(&[side.from, side.to], figure.tolerance());
            let counts = lattice.squares_by_side().into_iter().zip(1..).filter(|&(n, _)| n > 0);
            sizes.extend(counts.map(|(count, cells)| {
                let side = lattice.unit * f64::from(cells);
                (Dimensions { lengths: [side, side, 0.0], tilted }, count)
            }));
        }
    }
    Some(sizes)
}

/// The runs of two perpendicular directions, as the unit edges of a square lattice.
struct BitGrid {
    unit: f64,
    /// The points from which one unit of line leads across.
    across: Bitmap,
    /// The points from which one unit of line leads down.
    down: Bitmap,
}

impl BitGrid {
    /// Fits a lattice to the runs of two directions. Returns `None` if none fits, or if it would be mostly empty.
    fn fit(figure: &Figure, across: &Direction, down: &Direction) -> Option<Self> {
        let tolerance = figure.tolerance();
        let runs = |direction: &Direction| &figure.runs()[direction.runs.clone()];
        let (rows, columns) = (Ruler::new(across, runs(across)), Ruler::new(down, runs(down)));
        let gaps = rows.gaps().chain(columns.gaps()).filter(|&gap| gap > 2.0 * tolerance);
        let unit = common_unit(gaps, tolerance)?;
        let (height, width) = (rows.line_count(unit, tolerance)?, columns.line_count(unit, tolerance)?);
        if height.checked_mul(width)? > MAX_POINTS_PER_CORNER * figure.corners().len() {
            return None;
        }

        let mut lattice = Self { unit, across: Bitmap::new(width, height), down: Bitmap::new(width, height) };
        for (run, y) in runs(across).iter().zip(rows.indices(unit)) {
            columns.cells(run, unit, tolerance, width).for_each(|x| lattice.across.set(x, y));
        }
        for (run, x) in runs(down).iter().zip(columns.indices(unit)) {
            rows.cells(run, unit, tolerance, height).for_each(|y| lattice.down.set(x, y));
        }
        Some(lattice)
    }

    /// The number of squares of side 1, 2, and so on.
    fn squares_by_side(&self) -> Vec<u64> {
        let (mut across, mut down) = (self.across.clone(), self.down.clone());
        let mut counts = Vec::new();
        for side in 1..self.across.height {
            // Here `across` and `down` hold the points from which `side` units of line lead.
            let tops = self.across.height - side;
            let (count, has_larger) = (0..tops)
                .into_par_iter()
                .with_min_len(MIN_ROWS_PER_TASK)
                .map(|y| squares_in_row(across.row(y), across.row(y + side), down.row(y), side))
                .reduce(|| (0, false), |a, b| (a.0 + b.0, a.1 || b.1));
            if !has_larger {
                break;
            }
            counts.push(count);
            across.keep_where_next_across();
            down.keep_where_next_down(tops);
        }
        counts
    }
}

/// Counts the squares of one size whose top left corner is in a row, and says whether a larger square could start
/// there.
fn squares_in_row(top: &[u64], bottom: &[u64], down: &[u64], side: usize) -> (u64, bool) {
    let (mut count, mut top_left_corners) = (0, 0);
    let rights = down.get(side / 64..).unwrap_or_default().windows(2);
    for (((top, bottom), left), right) in top.iter().zip(bottom).zip(down).zip(rights) {
        let right = ((u128::from(right[1]) << 64 | u128::from(right[0])) >> (side % 64)) as u64;
        top_left_corners |= top & left;
        count += u64::from((top & left & bottom & right).count_ones());
    }
    (count, top_left_corners != 0)
}

/// The largest length that all the gaps are whole multiples of, by Euclid's method.
fn common_unit(gaps: impl Iterator<Item = f64>, tolerance: f64) -> Option<f64> {
    gaps.reduce(|mut a, mut b| {
        while b > MIN_UNIT_TOLERANCES * tolerance {
            (a, b) = (b, (a - b * (a / b).round()).abs());
        }
        a
    })
}

/// Measures the perpendicular offsets of one direction's runs, from the first of them.
struct Ruler<'a> {
    direction: &'a Direction,
    origin: f64,
    offsets: Vec<f64>,
}

impl<'a> Ruler<'a> {
    fn new(direction: &'a Direction, runs: &[Segment]) -> Self {
        let offset = |run: &Segment| direction.offset(run.from.towards(run.to, 0.5));
        let origin = offset(&runs[0]);
        Self { direction, origin, offsets: runs.iter().map(|run| offset(run) - origin).collect() }
    }

    fn gaps(&self) -> impl Iterator<Item = f64> {
        self.offsets.windows(2).map(|pair| pair[1] - pair[0])
    }

    fn indices(&self, unit: f64) -> impl Iterator<Item = usize> {
        self.offsets.iter().map(move |offset| (offset / unit).round() as usize)
    }

    /// The number of lattice lines that the runs span, or `None` if a run lies between two of them.
    fn line_count(&self, unit: f64, tolerance: f64) -> Option<usize> {
        let fits = |(index, offset): (usize, &f64)| (offset - index as f64 * unit).abs() <= tolerance / 2.0;
        self.indices(unit).zip(&self.offsets).all(fits).then_some(self.indices(unit).max()?.saturating_add(1))
    }

    /// The cells that `run`, which crosses this direction, spans completely.
    fn cells(&self, run: &Segment, unit: f64, tolerance: f64, line_count: usize) -> std::ops::Range<usize> {
        let read = |point: Point| self.direction.offset(point) - self.origin;
        let (a, b) = (read(run.from), read(run.to));
        let first = ((a.min(b) - tolerance) / unit).ceil() as usize;
        first..(((a.max(b) + tolerance) / unit) as usize).min(line_count - 1)
    }
}

/// One bit for each lattice point. Each row ends in an empty word, so shifts need no special case.
#[derive(Clone)]
struct Bitmap {
    words: Vec<u64>,
    stride: usize,
    height: usize,
}

impl Bitmap {
    fn new(width: usize, height: usize) -> Self {
        let stride = width.div_ceil(64) + 1;
        Self { words: vec![0; stride * height], stride, height }
    }

    fn set(&mut self, x: usize, y: usize) {
        self.words[y * self.stride + x / 64] |= 1 << (x % 64);
    }

    fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride..][..self.stride]
    }

    /// Clears each bit whose right-hand neighbour is clear.
    fn keep_where_next_across(&mut self) {
        for i in 1..self.words.len() {
            self.words[i - 1] &= self.words[i - 1] >> 1 | self.words[i] << 63;
        }
    }

    /// In the first `rows` rows, clears each bit whose neighbour below is clear.
    fn keep_where_next_down(&mut self, rows: usize) {
        for i in 0..rows * self.stride {
            self.words[i] &= self.words[i + self.stride];
        }
    }
}
