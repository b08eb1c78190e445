//! Reconstructs a stack of unit cubes from its drawing.
//!
//! The result is the stack with the fewest cubes that looks like the drawing, where each cube rests on the floor or on
//! another, and columns touch wherever they can. `projection` finds how the cubes are drawn, `raster` compares cubes
//! with the drawing, and `best_stack` chooses the height of each column.

mod projection;
mod raster;
mod search;

use crate::count::budget::WorkBudget;
use crate::figure::Figure;
use crate::geometry::Point;
use projection::Projection;
use raster::{Mask, Raster};
use search::{BEAM_WIDTH, FloorCell, best_stack, floor_cells};

/// Largest mismatch between a stack and the drawing, as a share of the drawing's line points. A higher value counts
/// cubes in drawings that are no stack; a lower one refuses stacks with a misread line.
const MAX_MISMATCH: f64 = 0.09;
/// Largest mismatch, in the same unit, at which the stack is beyond doubt. A higher value hides a wrong cube; a lower
/// one doubts correct stacks.
const MAX_EXACT_MISMATCH: f64 = 0.015;

/// A stack of unit cubes that matches a drawing.
#[derive(Clone, Debug)]
pub struct Stack {
    projection: Projection,
    /// The columns that have at least one cube, the nearest to the viewer first.
    pub columns: Vec<Column>,
    /// Whether the stack matches the drawing in every detail.
    pub is_exact: bool,
    /// Whether another cube could be added without being seen.
    pub may_hide_more: bool,
}

/// The cubes that stand on one cell of the floor.
#[derive(Clone, Debug)]
pub struct Column {
    /// The cell's coordinates along the two floor edges.
    pub position: [i32; 2],
    /// For each cube from the floor up, whether any of it is visible.
    pub shown: Vec<bool>,
    /// Whether any of the highest cube's top face is visible.
    pub has_top_in_view: bool,
}

impl Stack {
    /// Finds the stack that `figure` shows, given the direction that is `down` in its picture.
    ///
    /// Returns `None` if the budget runs out, and `Some(None)` if the figure is not a stack.
    pub(in crate::count) fn of(figure: &Figure, down: Point, budget: &WorkBudget) -> Option<Option<Self>> {
        let Some(projection) = Projection::of(figure, down) else { return Some(None) };
        let Some(raster) = Raster::of(figure, &projection) else { return Some(None) };
        let floor_cells = floor_cells(&projection, &raster);
        let image_count: usize = floor_cells.iter().map(|cell| cell.images.len()).sum();
        budget.spend((image_count * BEAM_WIDTH * raster.words()) as u64 / 8)?;
        let best = best_stack(&floor_cells, &raster);
        let mismatch = f64::from(best.mismatches + raster.lines.count_outside(&best.cover))
            / f64::from(raster.lines.count());

        let (mut cover, mut columns, mut may_hide_more) = (raster.blank(), Vec::new(), false);
        for (FloorCell { position, images }, &height) in floor_cells.iter().zip(&best.heights) {
            let shows = |part: &Mask| part.count_outside(&cover) > 0;
            let outline = projection.outline(*position, height);
            let is_next_cube_hidden = images.get(height).is_some_and(|image| !shows(&image.faces));
            may_hide_more |= is_next_cube_hidden && outline.into_iter().all(|corner| raster.encloses(corner));
            if let Some(image) = images[..height].last() {
                let has_top_in_view = shows(&image.top);
                let shows_a_side = |level: usize| shows(&images[level].faces.without(&images[level].top));
                let shows_its_top = |level: usize| level + 1 == height && has_top_in_view;
                let shown = (0..height).map(|level| shows_a_side(level) || shows_its_top(level)).collect();
                columns.push(Column { position: *position, shown, has_top_in_view });
                cover = cover.union(&image.cover);
            }
        }
        Some((mismatch < MAX_MISMATCH && !columns.is_empty()).then_some(Self {
            projection,
            columns,
            is_exact: mismatch < MAX_EXACT_MISMATCH,
            may_hide_more,
        }))
    }

    /// Lists each cube's layer (from 1), its silhouette, and whether any of it is visible.
    pub fn cubes(&self) -> impl Iterator<Item = (usize, Vec<Point>, bool)> {
        self.columns.iter().flat_map(move |Column { position, shown, .. }| {
            let cube =
                |(level, &is_shown)| (level + 1, self.projection.outline(*position, level).into(), is_shown);
            shown.iter().enumerate().map(cube)
        })
    }

    /// The corners of the top face of the cube of `column` at `level`, counted from 0.
    pub fn top(&self, column: &Column, level: usize) -> [Point; 4] {
        self.projection.faces(column.position, level)[0]
    }

    /// The heights of the columns as seen from above, with the farthest row first.
    pub fn floor_plan(&self) -> Vec<Vec<usize>> {
        let range = |axis: usize| {
            let positions = || self.columns.iter().map(move |column| column.position[axis]);
            positions().min().unwrap_or(0)..=positions().max().unwrap_or(0)
        };
        let height = |position| {
            self.columns
                .iter()
                .find(|column| column.position == position)
                .map_or(0, |column| column.shown.len())
        };
        let row = |y: i32| {
            let mut row: Vec<_> = range(0).map(|x| height([x, y])).collect();
            if self.projection.is_mirrored() {
                row.reverse();
            }
            row
        };
        range(1).map(row).collect()
    }
}
