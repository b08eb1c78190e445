//! The families of figures: for each, a frame and all the lines that it may have. A cell has sides of 1.

use fastrand::Rng;

use super::design::{Lines, Place};
use super::order::{Aim, Kind};
use gridcount_figure::count::Shape;
use gridcount_figure::geometry::{Point, Segment};

/// The height of a triangular cell.
pub(super) const RISE: f64 = 0.866_025_403_784_438_6;

/// The lines of some family that suits the aim, at about the size that its answer needs.
pub(super) fn lines(aim: Aim, dice: &mut Rng) -> Lines {
    // About how many a full grid has with so many cells to a side.
    let full = |side: u64| match aim.shape {
        Shape::Rectangle => side.pow(4) / 3,
        Shape::Line => 2 * side + 2,
        Shape::Region | Shape::Corner => side * side,
        Shape::Angle => 4 * side * side,
        Shape::Segment => side.pow(3),
        Shape::Path => 4_u64.pow(side as u32) / 4,
        _ => side.pow(3) / 3,
    };
    let enough = (1..).find(|&side: &i32| full(side as u64) >= aim.answer).unwrap_or(1);
    let side = (enough + dice.i32(-2..=1)).max(2);
    match (aim.kind, aim.shape) {
        (Kind::Offset, _) => offset(side, aim.is_hard, dice),
        (_, Shape::Path) => tiled(&cells_where(side + dice.i32(0..=1), side, |_, _| true), true),
        (Kind::Grid, Shape::Line) => crossed(side, dice),
        (Kind::Grid, Shape::Triangle) if aim.is_hard && dice.bool() => crossed_cells(side, dice),
        (Kind::Grid, Shape::Triangle) => crossed(side, dice),
        // Fans are tried most, because few of them have any one answer.
        (Kind::Triangles, _) if dice.u32(..4) > 0 => fan(dice),
        (Kind::Triangles, _) | (_, Shape::Triangle) => {
            tiled(&triangular_cells(side + 1, dice), dice.u32(..4) > 0)
        }
        _ => tiled(&square_cells(side, dice), dice.u32(..5) > 0),
    }
}

/// One of the `choices`. It draws the same on a machine of any word size.
pub(super) fn pick<T: Copy>(dice: &mut Rng, choices: &[T]) -> T {
    choices[dice.u32(..choices.len() as u32) as usize]
}

/// The sides of some cells. If it `keeps_frame`, the outer ones are fixed.
fn tiled(cells: &[Vec<Point>], keeps_frame: bool) -> Lines {
    let mut sides = Vec::from_iter(cells.iter().flat_map(|corners| closed(corners)));
    sides.sort_by_key(Place::of_line);
    let mut lines = Lines { has_unit_sides: true, ..Lines::default() };
    for repeats in sides.chunk_by(|a, b| Place::of_line(a) == Place::of_line(b)) {
        if keeps_frame && repeats.len() == 1 {
            lines.fixed.push(repeats[0]);
        } else {
            lines.optional.push(vec![repeats[0]]);
        }
    }
    lines
}

pub(super) fn closed(corners: &[Point]) -> impl Iterator<Item = Segment> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| Segment::new(from, to))
}

pub(super) fn square(corner: Point, side: f64) -> Vec<Point> {
    [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)].map(|(x, y)| corner + Point::new(x, y)).into()
}

fn cells_where(width: i32, height: i32, is_in: impl Fn(i32, i32) -> bool) -> Vec<Vec<Point>> {
    let all = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
    all.filter(|&(x, y)| is_in(x, y)).map(|(x, y)| square(Point::new(x.into(), y.into()), 1.0)).collect()
}

/// A box, a cross, a stepped pyramid, or two boxes that overlap at a corner.
fn square_cells(side: i32, dice: &mut Rng) -> Vec<Vec<Point>> {
    let (wide, is_at_an_end) = (side + 1, |at: i32| at == 0 || at == side);
    match dice.u32(..10) {
        0 => cells_where(wide, wide, |x, y| !(is_at_an_end(x) && is_at_an_end(y))),
        1 => cells_where(wide + 1, side, |x, y| (2 * x - wide).abs() <= 2 * y + 1),
        2 => cells_where(wide, wide, |x, y| x.max(y) < side || x.min(y) > 0),
        3..=5 => cells_where(wide, side, |_, _| true),
        _ => cells_where(side, side, |_, _| true),
    }
}

/// A triangle, a hexagon or a six-pointed star.
fn triangular_cells(side: i32, dice: &mut Rng) -> Vec<Vec<Point>> {
    // A node is so many steps along each of three directions, which add up to 0.
    let point = |[a, b, _]: [i32; 3]| Point::new(f64::from(a) + f64::from(b) / 2.0, -RISE * f64::from(b));
    let nodes = (-side..=side).flat_map(|a| (-side..=side).map(move |b| (a, b)));
    let cell = |a: i32, b: i32, way: i32| [(a, b), (a + way, b), (a, b + way)].map(|(a, b)| [a, b, -a - b]);
    let (form, half, third) = (dice.u32(..5), (side + 1) / 2, (side + 1) / 3);
    let is_in = |corners: &[[i32; 3]; 3]| {
        let steps = || corners.as_flattened().iter();
        match form {
            0 => steps().all(|step| step.abs() <= half),
            1 => steps().all(|&step| step <= third) || steps().all(|&step| step >= -third),
            _ => corners.iter().all(|&[a, b, c]| a >= 0 && b >= 0 && c >= -side),
        }
    };
    nodes
        .flat_map(|(a, b)| [cell(a, b, 1), cell(a, b, -1)])
        .filter(is_in)
        .map(|cell| cell.map(point).into())
        .collect()
}

/// A grid with squares of one or two cells laid over its nodes.
fn offset(side: i32, may_lack_sides: bool, dice: &mut Rng) -> Lines {
    let (width, height) = (side + i32::from(dice.u32(..4) == 0), side);
    let mut lines = tiled(&cells_where(width, height, |_, _| true), true);
    if !may_lack_sides {
        lines.fixed.extend(lines.optional.drain(..).flatten());
    }
    for number in 0..dice.i32(1..=side) {
        let (size, overhang) = (pick(dice, &[1, 1, 2]), i32::from(dice.u32(..5) == 0));
        let mut start = |cells: i32| f64::from(dice.i32(-overhang..(cells - size + overhang).max(1))) + 0.5;
        let overlay = Vec::from_iter(closed(&square(Point::new(start(width), start(height)), size.into())));
        if number == 0 { lines.motif = overlay } else { lines.optional.push(overlay) }
    }
    lines
}

/// A box, with the lines of a grid and its diagonals, each from edge to edge.
fn crossed(side: i32, dice: &mut Rng) -> Lines {
    let height = (side - dice.i32(0..=1)).max(1);
    let width = height + dice.i32(-1..=1).max(1 - height);
    let line = |from: [i32; 2], to: [i32; 2]| {
        let [from, to] = [from, to].map(|[x, y]| Point::new(x.into(), y.into()));
        Segment::new(from, to)
    };
    let (upright, across) = (|x| line([x, 0], [x, height]), |y| line([0, y], [width, y]));
    let diagonals = (1 - height..width).flat_map(|start| {
        let [top, bottom] = [(-start).max(0), height.min(width - start)];
        let mirrored = line([width - start - top, top], [width - start - bottom, bottom]);
        [line([start + top, top], [start + bottom, bottom]), mirrored]
    });
    let inner = (1..width).map(upright).chain((1..height).map(across)).chain(diagonals);
    let fixed = vec![upright(0), upright(width), across(0), across(height)];
    Lines { fixed, optional: inner.map(|line| vec![line]).collect(), ..Lines::default() }
}

/// The same, with lines that may end at any node, or in the middle of a cell. Odd answers need those.
fn crossed_cells(side: i32, dice: &mut Rng) -> Lines {
    let height = (side - dice.i32(1..=2)).max(1);
    let cells = cells_where(height + dice.i32(0..=1), height, |_, _| true);
    let mut lines = tiled(&cells, true);
    let halves = cells.iter().flat_map(|cell| {
        cell.iter().map(|&corner| vec![Segment::new(corner, cell[0].towards(cell[2], 0.5))])
    });
    lines.optional.extend(halves);
    lines
}

/// A triangle with lines from its apex, lines across, and sometimes lines from the corners of its base.
fn fan(dice: &mut Rng) -> Lines {
    let (apex, left, right) =
        (Point::new(2.0, 0.0), Point::new(0.0, 4.0 * RISE), Point::new(4.0, 4.0 * RISE));
    let shares = |parts: u32| (1..parts).map(move |part| f64::from(part) / f64::from(parts));
    let (levels, has_slants) = (dice.u32(2..=5), dice.u32(..3) == 0);
    let spokes = shares(dice.u32(2..=6)).map(|share| Segment::new(apex, left.towards(right, share)));
    let across = shares(levels).flat_map(|share| {
        let (start, end) = (apex.towards(left, share), apex.towards(right, share));
        let lines = [Segment::new(start, end), Segment::new(left, end), Segment::new(start, right)];
        lines.into_iter().take(if has_slants { 3 } else { 1 })
    });
    let optional = spokes.chain(across).map(|line| vec![line]).collect();
    Lines { fixed: closed(&[apex, left, right]).collect(), optional, ..Lines::default() }
}
