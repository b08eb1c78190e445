//! The figures for questions about cubes and shading, which no family of lines gives.

use fastrand::Rng;

use super::family::{RISE, closed, square};
use gridcount_figure::geometry::{Point, Segment};

/// A figure's lines, and the pieces of it that are shaded.
pub(super) type Sketch = (Vec<Segment>, Vec<Vec<Point>>);

/// An isometric stack of so many `cubes`. It steps down towards the viewer, so that the top of every column shows.
pub(super) fn stack(cubes: u64, dice: &mut Rng) -> Sketch {
    let side = (2..).find(|side: &usize| side.pow(3) as u64 >= 2 * cubes).unwrap_or(2);
    let mut heights = vec![vec![0; side + 1]; side + 1];
    for _ in 0..cubes {
        let has_room = |&(x, y): &(usize, usize)| {
            let behind = [x.checked_sub(1).map(|x| heights[x][y]), y.checked_sub(1).map(|y| heights[x][y])];
            heights[x][y] < behind.into_iter().flatten().min().unwrap_or(side as u32)
        };
        let free = Vec::from_iter((0..side).flat_map(|x| (0..side).map(move |y| (x, y))).filter(has_room));
        let (x, y) = super::family::pick(dice, &free);
        heights[x][y] += 1;
    }
    let seen = |x: usize, y: usize, z: u32| {
        Point::new(RISE * (x as f64 - y as f64), (x + y) as f64 / 2.0 - f64::from(z))
    };
    let mut faces = Vec::new();
    for (x, y) in (0..side).flat_map(|x| (0..side).map(move |y| (x, y))).filter(|&(x, y)| heights[x][y] > 0) {
        let top = heights[x][y];
        faces.push([seen(x, y, top), seen(x + 1, y, top), seen(x + 1, y + 1, top), seen(x, y + 1, top)]);
        for (a, b) in [(x + 1, y), (x, y + 1)] {
            faces.extend((heights[a][b]..top).map(|z| {
                [seen(a, b, z), seen(x + 1, y + 1, z), seen(x + 1, y + 1, z + 1), seen(a, b, z + 1)]
            }));
        }
    }
    (faces.iter().flat_map(|face| closed(face)).collect(), Vec::new())
}

/// A few cells, some of them halved, with so many of those pieces `shaded`. None if that would be all of them.
pub(super) fn shading(shaded: u64, dice: &mut Rng) -> Option<Sketch> {
    let height = dice.i32(2..=3);
    let cells = (0..dice.i32(height..=4))
        .flat_map(|x| (0..height).map(move |y| square(Point::new(x.into(), y.into()), 1.0)));
    let mut pieces = Vec::new();
    for mut cell in Vec::from_iter(cells) {
        cell.rotate_left(dice.u32(..2) as usize);
        pieces.extend(if dice.bool() {
            vec![cell]
        } else {
            vec![cell[..3].into(), vec![cell[2], cell[3], cell[0]]]
        });
    }
    let lines = pieces.iter().flat_map(|piece| closed(piece)).collect();
    pieces.sort_by_cached_key(|_| dice.u32(..));
    (shaded < pieces.len() as u64).then(|| (lines, pieces[..shaded as usize].into()))
}
