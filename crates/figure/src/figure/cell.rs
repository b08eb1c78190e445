//! The cell of a figure, which is the unit of "2×2" and of an area.

use super::Figure;
use crate::geometry::Point;
use crate::stats::SortByNumber;

/// Sides are of one length within this share of it. A lower value finds no cell in a photo of matches; a higher one takes
/// oblong cells for squares.
const MAX_LENGTH_ERROR: f64 = 0.02;
/// Two sides make a corner of a cell if the cosine between them is at most this. It lets in 60° and keeps out 45°.
const MAX_CELL_COSINE: f64 = 0.55;
/// The most dots that each dot is measured to, in search of its neighbours. It bounds the time.
const MAX_DOTS: usize = 300;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    /// In the figure's unit.
    pub side: f64,
    pub is_square: bool,
}

impl Figure {
    /// The figure's own unit if that is the side of a cell, and otherwise the shortest length that is. None if no length
    /// is found in two directions, as in a wall of bricks.
    pub(crate) fn cell(&self) -> Option<Cell> {
        let mut steps: Vec<Point> = if self.is_dotted() {
            let dots = &self.dots()[..self.dots().len().min(MAX_DOTS)];
            dots.iter().enumerate().flat_map(|(k, &a)| dots[..k].iter().map(move |&b| b - a)).collect()
        } else {
            self.sides().iter().map(|side| side.to - side.from).collect()
        };
        steps.sort_by_number(|step| step.length());
        let with_side = |side: f64| {
            let own = || steps.iter().filter(|step| (step.length() / side - 1.0).abs() < MAX_LENGTH_ERROR);
            let first = own().next()?.unit();
            let cosine = own().map(|step| step.unit().dot(first).abs()).fold(1.0, f64::min);
            (cosine < MAX_CELL_COSINE).then_some(Cell { side, is_square: cosine < MAX_LENGTH_ERROR })
        };
        // Diagonals that cross in a cell are shorter than its side, and are not level.
        let is_level = |step: &&Point| step.unit().y.abs() < MAX_LENGTH_ERROR;
        with_side(1.0).or_else(|| with_side(steps.iter().find(is_level).or(steps.first())?.length()))
    }
}
