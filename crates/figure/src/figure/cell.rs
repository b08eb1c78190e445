//! Finds a figure's grid cell, which is the unit of sizes such as "2×2" and of areas. A length is a cell's side if
//! sides of that length occur in two clearly different directions.

use super::Figure;
use crate::geometry::Point;
use crate::stats::SortByNumber;

/// Largest relative difference between equal sides, and largest sine of the error in a right angle or a horizontal. A
/// lower value finds no cell in a photo of matches; a higher one takes oblong cells for squares.
const MAX_LENGTH_ERROR: f64 = 0.02;
/// Upper limit on the cosine of the angle between a cell's sides. It admits 60° and excludes 45°: a lower value loses
/// triangular cells, and a higher one takes diagonals for sides.
const MAX_CELL_COSINE: f64 = 0.55;
/// Most dots whose pairwise distances are examined. A higher value takes quadratically longer; a lower one may miss the
/// closest pairs.
const MAX_DOTS_COMPARED: usize = 300;

/// The cell of a square or triangular grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// The length of its side, in the figure's unit.
    pub side: f64,
    pub is_square: bool,
}

impl Figure {
    /// The figure's cell. Its side is 1 if that length qualifies, and otherwise the shortest horizontal side (or the
    /// shortest of all, if none is horizontal). `None` if that length has only one direction, as in a wall of bricks.
    pub(crate) fn cell(&self) -> Option<Cell> {
        let mut vectors: Vec<Point> = if self.is_dotted() {
            let dots = &self.dots()[..self.dots().len().min(MAX_DOTS_COMPARED)];
            dots.iter().enumerate().flat_map(|(k, &a)| dots[..k].iter().map(move |&b| b - a)).collect()
        } else {
            self.sides().iter().map(|side| side.to - side.from).collect()
        };
        vectors.sort_by_number(|vector| vector.length());
        let with_side = |side: f64| {
            let matching =
                || vectors.iter().filter(|vector| (vector.length() / side - 1.0).abs() < MAX_LENGTH_ERROR);
            let first = matching().next()?.unit();
            let cosine = matching().map(|vector| vector.unit().dot(first).abs()).fold(1.0, f64::min);
            (cosine < MAX_CELL_COSINE).then_some(Cell { side, is_square: cosine < MAX_LENGTH_ERROR })
        };
        // Horizontal sides are preferred because half diagonals are shorter than a cell's side.
        let is_horizontal = |vector: &&Point| vector.unit().y.abs() < MAX_LENGTH_ERROR;
        with_side(1.0).or_else(|| with_side(vectors.iter().find(is_horizontal).or(vectors.first())?.length()))
    }
}
