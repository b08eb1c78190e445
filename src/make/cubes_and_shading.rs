//! Makes random figures for questions about stacks of cubes and about shading, which need no search.

use fastrand::Rng;

use super::family::{TRIANGLE_HEIGHT, polygon_sides, square};
use gridcount_figure::geometry::{Point, Segment};

/// A figure's lines, and the corners of each of its shaded pieces.
pub(super) type CandidateFigure = (Vec<Segment>, Vec<Vec<Point>>);

/// Makes an isometric stack with that number of `cubes`. It steps down towards the viewer, so that the top of every
/// column shows.
pub(super) fn stack(cubes: u64, rng: &mut Rng) -> CandidateFigure {
    let side = (2..).find(|side: &usize| side.pow(3) as u64 >= 2 * cubes).unwrap_or(2);
    let mut heights = vec![vec![0; side + 1]; side + 1];
    for _ in 0..cubes {
        let has_room = |&(x, y): &(usize, usize)| {
            let behind = [x.checked_sub(1).map(|x| heights[x][y]), y.checked_sub(1).map(|y| heights[x][y])];
            heights[x][y] < behind.into_iter().flatten().min().unwrap_or(side as u32)
        };
        let free: Vec<_> = (0..side).flat_map(|x| (0..side).map(move |y| (x, y))).filter(has_room).collect();
        let (x, y) = super::family::pick(rng, &free);
        heights[x][y] += 1;
    }
    let project = |x: usize, y: usize, z: u32| {
        Point::new(TRIANGLE_HEIGHT * (x as f64 - y as f64), (x + y) as f64 / 2.0 - f64::from(z))
    };
    let mut faces = Vec::new();
    for (x, y) in (0..side).flat_map(|x| (0..side).map(move |y| (x, y))).filter(|&(x, y)| heights[x][y] > 0) {
        let top = heights[x][y];
        faces.push([
            project(x, y, top),
            project(x + 1, y, top),
            project(x + 1, y + 1, top),
            project(x, y + 1, top),
        ]);
        for (a, b) in [(x + 1, y), (x, y + 1)] {
            faces.extend((heights[a][b]..top).map(|z| {
                [
                    project(a, b, z),
                    project(x + 1, y + 1, z),
                    project(x + 1, y + 1, z + 1),
                    project(a, b, z + 1),
                ]
            }));
        }
    }
    (faces.iter().flat_map(|face| polygon_sides(face)).collect(), Vec::new())
}

/// Makes a small grid, halves some of its cells, and shades `shaded` of the pieces. Returns `None` if that would be all
/// of them.
pub(super) fn shading(shaded: u64, rng: &mut Rng) -> Option<CandidateFigure> {
    let height = rng.i32(2..=3);
    let cells = (0..rng.i32(height..=4))
        .flat_map(|x| (0..height).map(move |y| square(Point::new(x.into(), y.into()), 1.0)));
    let mut pieces = Vec::new();
    for mut cell in Vec::from_iter(cells) {
        cell.rotate_left(rng.u32(..2) as usize);
        pieces.extend(if rng.bool() {
            vec![cell]
        } else {
            vec![cell[..3].into(), vec![cell[2], cell[3], cell[0]]]
        });
    }
    let lines = pieces.iter().flat_map(|piece| polygon_sides(piece)).collect();
    pieces.sort_by_cached_key(|_| rng.u32(..));
    (shaded < pieces.len() as u64).then(|| (lines, pieces[..shaded as usize].into()))
}
