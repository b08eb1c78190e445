//! Chooses the height of each column by beam search.
//!
//! The cells of the floor are visited from the viewer backwards, so that what nearer columns hide is already known.
//! After each cell, the candidates that explain the drawing best with the fewest cubes are kept.

use std::collections::HashSet;

use super::projection::Projection;
use super::raster::{Mask, Raster};
use crate::stats::SortByNumber;
use crate::union_find::UnionFind;

/// Farthest that a column may stand from the nearest one, in cells along each floor edge. A higher value is slower; a
/// lower one refuses wide stacks.
const MAX_FLOOR_OFFSET: i32 = 9;

/// Most cubes in a column. A higher value is slower; a lower one refuses tall stacks.
const MAX_HEIGHT: usize = 10;

/// The number of candidates that are kept after each cell. A higher value is slower; a lower one may drop the right
/// stack.
pub const BEAM_WIDTH: usize = 120;

/// The cost of a cube, in edge lengths of mismatched line. A lower value adds cubes to explain slips of the pen; a
/// higher one leaves out cubes of which little is visible.
const CUBE_COST: f64 = 0.1;

/// The cost of each separate group of columns, in the same unit. With a lower value, an isometric drawing is explained
/// by fewer cubes that stand far behind, as nobody would read it; a higher one joins columns that do stand apart.
const SEPARATE_GROUP_COST: f64 = 1.5;

/// A cell of the floor on which a column could stand.
pub struct FloorCell {
    pub position: [i32; 2],
    /// How a column there would look at each height from 1, for as long as it stays within the drawing.
    pub images: Vec<ColumnImage>,
}

/// A column of one height, rasterised as if nothing stood in front of it.
pub struct ColumnImage {
    /// The points that the column covers, including the width of its lines.
    pub cover: Mask,
    /// The points of its edges that are not drawn, and of drawn lines that cross its faces.
    mismatches: Mask,
    /// The interiors of the three faces of its highest cube.
    pub faces: Mask,
    /// The interior of that cube's top face.
    pub top: Mask,
}

/// A stack whose columns have been chosen for the cells visited so far.
#[derive(Clone)]
pub struct Candidate {
    /// The height of the column on each of those cells, which may be 0.
    pub heights: Vec<usize>,
    /// The points that those columns cover.
    pub cover: Mask,
    /// The number of visible points at which they contradict the drawing.
    pub mismatches: u32,
}

impl Candidate {
    /// Counts the connected groups of columns, where columns that stand face to face are connected.
    fn group_count(&self, floor_cells: &[FloorCell]) -> usize {
        let occupied = floor_cells.iter().zip(&self.heights).filter(|&(_, &height)| height > 0);
        let positions: Vec<_> = occupied.map(|(cell, _)| cell.position).collect();
        let mut sets = UnionFind::new(positions.len());
        let pairs = (0..positions.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let touch = |&(a, b): &(usize, usize)| {
            positions[a][0].abs_diff(positions[b][0]) + positions[a][1].abs_diff(positions[b][1]) == 1
        };
        positions.len() - pairs.filter(touch).filter(|&(a, b)| sets.join(a, b)).count()
    }
}

/// The cells on which a column would lie within the drawing, the nearest to the viewer first.
pub fn floor_cells(projection: &Projection, raster: &Raster) -> Vec<FloorCell> {
    let mut positions: Vec<_> = (-MAX_FLOOR_OFFSET..=MAX_FLOOR_OFFSET)
        .flat_map(|x| (-MAX_FLOOR_OFFSET..=MAX_FLOOR_OFFSET).map(move |y| [x, y]))
        .collect();
    positions.sort_by_number(|[x, y]| -(x + y) as f64);
    let cell = |position: [i32; 2]| {
        let is_within = |level: &usize| {
            projection
                .faces(position, *level)
                .iter()
                .all(|face| raster.encloses(face[0].towards(face[2], 0.5)))
        };
        let (mut images, mut sides): (Vec<ColumnImage>, _) = (Vec::new(), raster.blank());
        for level in (0..MAX_HEIGHT).take_while(is_within) {
            let [top, first, second] = projection.faces(position, level).map(|face| raster.face(&face));
            sides = sides.union(&first.mismatches).union(&second.mismatches);
            let cover = top.cover.union(&first.cover).union(&second.cover);
            images.push(ColumnImage {
                cover: images.last().map_or(cover.clone(), |below| below.cover.union(&cover)),
                mismatches: sides.union(&top.mismatches),
                faces: top.interior.union(&first.interior).union(&second.interior),
                top: top.interior,
            });
        }
        (!images.is_empty()).then_some(FloorCell { position, images })
    };
    positions.into_iter().filter_map(cell).collect()
}

/// Runs the beam search over `floor_cells`, and returns the candidate with the lowest cost.
pub fn best_stack(floor_cells: &[FloorCell], raster: &Raster) -> Candidate {
    // For each cell, the lines that neither it nor any later one can explain.
    let mut unexplainable = vec![raster.lines.clone()];
    for cell in floor_cells.iter().rev() {
        unexplainable
            .push(unexplainable[unexplainable.len() - 1].without(&cell.images[cell.images.len() - 1].cover));
    }
    unexplainable.pop();
    let mut beam = vec![Candidate { heights: Vec::new(), cover: raster.blank(), mismatches: 0 }];
    for (cell, unexplainable) in floor_cells.iter().zip(unexplainable.iter().rev()) {
        let mut next = Vec::new();
        for candidate in &beam {
            let heights = |height: usize| [&candidate.heights[..], &[height]].concat();
            next.push(Candidate { heights: heights(0), ..candidate.clone() });
            let seen =
                (1..).zip(&cell.images).filter(|(_, image)| image.faces.count_outside(&candidate.cover) > 0);
            next.extend(seen.map(|(height, image)| Candidate {
                heights: heights(height),
                cover: candidate.cover.union(&image.cover),
                mismatches: candidate.mismatches + image.mismatches.count_outside(&candidate.cover),
            }));
        }
        // Lines that a later column may still explain cost a little, or the beam would fill with empty stacks.
        next.sort_by_cached_key(|candidate| {
            let mismatches = candidate.mismatches + unexplainable.count_outside(&candidate.cover);
            let unexplained = raster.lines.count_outside(&candidate.cover);
            let cubes = CUBE_COST * candidate.heights.iter().sum::<usize>() as f64
                + SEPARATE_GROUP_COST * candidate.group_count(floor_cells) as f64;
            4 * u64::from(mismatches)
                + u64::from(unexplained)
                + (4.0 * cubes * raster.points_on_edge()) as u64
        });
        let mut seen = HashSet::new();
        let is_new = |candidate: &Candidate| {
            seen.insert((candidate.cover.clone(), candidate.group_count(floor_cells)))
        };
        beam = next.into_iter().filter(is_new).take(BEAM_WIDTH).collect();
    }
    beam.swap_remove(0)
}
