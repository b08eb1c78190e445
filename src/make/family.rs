//! The families of figures, such as grids and fans. Each gives a frame and all the lines that it may have. Lengths are
//! in cells.

use fastrand::Rng;

use super::design::{LineOptions, RoundedPoint};
use super::order::{Kind, Target};
use gridcount_figure::count::Shape;
use gridcount_figure::geometry::{Point, Segment};

/// The height of a triangular cell.
pub(super) const TRIANGLE_HEIGHT: f64 = 0.866_025_403_784_438_6;

/// Picks a family that suits the target, at about the size that its answer needs, and returns its lines.
pub(super) fn lines(target: Target, rng: &mut Rng) -> LineOptions {
    // Roughly the count in a full grid with `side` cells along each edge.
    let full_grid_count = |side: u64| match target.shape {
        Shape::Rectangle => side.pow(4) / 3,
        Shape::Line => 2 * side + 2,
        Shape::Region | Shape::Corner => side * side,
        Shape::Angle => 4 * side * side,
        Shape::Segment => side.pow(3),
        Shape::Path => 4_u64.pow(side as u32) / 4,
        _ => side.pow(3) / 3,
    };
    let min_side = (1..).find(|&side: &i32| full_grid_count(side as u64) >= target.answer).unwrap_or(1);
    let side = (min_side + rng.i32(-2..=1)).max(2);
    match (target.kind, target.shape) {
        (Kind::Offset, _) => grid_with_offset_squares(side, target.is_relaxed, rng),
        (_, Shape::Path) => cell_sides(&cells_where(side + rng.i32(0..=1), side, |_, _| true), true),
        (Kind::Grid, Shape::Line) => grid_with_diagonals(side, rng),
        (Kind::Grid, Shape::Triangle) if target.is_relaxed && rng.bool() => {
            grid_with_half_diagonals(side, rng)
        }
        (Kind::Grid, Shape::Triangle) => grid_with_diagonals(side, rng),
        // Fans are tried most, because few of them have any one answer.
        (Kind::Triangles, _) if rng.u32(..4) > 0 => fan(rng),
        (Kind::Triangles, _) | (_, Shape::Triangle) => {
            cell_sides(&triangular_cells(side + 1, rng), rng.u32(..4) > 0)
        }
        _ => cell_sides(&square_cells(side, rng), rng.u32(..5) > 0),
    }
}

/// Picks one of the `choices` at random. A seed gives the same pick on 32-bit and 64-bit machines.
pub(super) fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(..choices.len() as u32) as usize]
}

/// Returns the sides of some cells. If `keeps_frame` is set, the outer ones are fixed.
fn cell_sides(cells: &[Vec<Point>], keeps_frame: bool) -> LineOptions {
    let mut sides: Vec<_> = cells.iter().flat_map(|corners| polygon_sides(corners)).collect();
    sides.sort_by_key(RoundedPoint::of_line);
    let mut lines = LineOptions { has_unit_sides: true, ..LineOptions::default() };
    for repeats in sides.chunk_by(|a, b| RoundedPoint::of_line(a) == RoundedPoint::of_line(b)) {
        if keeps_frame && repeats.len() == 1 {
            lines.fixed.push(repeats[0]);
        } else {
            lines.optional.push(vec![repeats[0]]);
        }
    }
    lines
}

/// Returns the sides of the polygon with these corners.
pub(super) fn polygon_sides(corners: &[Point]) -> impl Iterator<Item = Segment> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| Segment::new(from, to))
}

/// Returns the corners of an upright square, from its top left `corner`.
pub(super) fn square(corner: Point, side: f64) -> Vec<Point> {
    [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)].map(|(x, y)| corner + Point::new(x, y)).into()
}

/// Returns the square cells of a grid for whose column and row `is_in` holds.
fn cells_where(width: i32, height: i32, is_in: impl Fn(i32, i32) -> bool) -> Vec<Vec<Point>> {
    let all = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
    all.filter(|&(x, y)| is_in(x, y)).map(|(x, y)| square(Point::new(x.into(), y.into()), 1.0)).collect()
}

/// Returns the square cells of a box, a cross, a stepped pyramid, or two boxes that overlap at a corner.
fn square_cells(side: i32, rng: &mut Rng) -> Vec<Vec<Point>> {
    let (wide, is_at_an_end) = (side + 1, |at: i32| at == 0 || at == side);
    match rng.u32(..10) {
        0 => cells_where(wide, wide, |x, y| !(is_at_an_end(x) && is_at_an_end(y))),
        1 => cells_where(wide + 1, side, |x, y| (2 * x - wide).abs() <= 2 * y + 1),
        2 => cells_where(wide, wide, |x, y| x.max(y) < side || x.min(y) > 0),
        3..=5 => cells_where(wide, side, |_, _| true),
        _ => cells_where(side, side, |_, _| true),
    }
}

/// Returns the triangular cells of a triangle, a hexagon or a six-pointed star.
fn triangular_cells(side: i32, rng: &mut Rng) -> Vec<Vec<Point>> {
    // A node has three coordinates, one for each direction of the lattice, which add up to 0.
    let point =
        |[a, b, _]: [i32; 3]| Point::new(f64::from(a) + f64::from(b) / 2.0, -TRIANGLE_HEIGHT * f64::from(b));
    let nodes = (-side..=side).flat_map(|a| (-side..=side).map(move |b| (a, b)));
    let cell = |a: i32, b: i32, way: i32| [(a, b), (a + way, b), (a, b + way)].map(|(a, b)| [a, b, -a - b]);
    let (form, half, third) = (rng.u32(..5), (side + 1) / 2, (side + 1) / 3);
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
fn grid_with_offset_squares(side: i32, may_lack_sides: bool, rng: &mut Rng) -> LineOptions {
    let (width, height) = (side + i32::from(rng.u32(..4) == 0), side);
    let mut lines = cell_sides(&cells_where(width, height, |_, _| true), true);
    if !may_lack_sides {
        lines.fixed.extend(lines.optional.drain(..).flatten());
    }
    for number in 0..rng.i32(1..=side) {
        let (size, overhang) = (pick(rng, &[1, 1, 2]), i32::from(rng.u32(..5) == 0));
        let mut start = |cells: i32| f64::from(rng.i32(-overhang..(cells - size + overhang).max(1))) + 0.5;
        let overlay =
            Vec::from_iter(polygon_sides(&square(Point::new(start(width), start(height)), size.into())));
        if number == 0 { lines.motif = overlay } else { lines.optional.push(overlay) }
    }
    lines
}

/// A box, with the lines of a grid and its diagonals, each from edge to edge.
fn grid_with_diagonals(side: i32, rng: &mut Rng) -> LineOptions {
    let height = (side - rng.i32(0..=1)).max(1);
    let width = height + rng.i32(-1..=1).max(1 - height);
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
    LineOptions { fixed, optional: inner.map(|line| vec![line]).collect(), ..LineOptions::default() }
}

/// A grid with diagonals whose lines may end at any node, or in the middle of a cell. Odd answers need such lines.
fn grid_with_half_diagonals(side: i32, rng: &mut Rng) -> LineOptions {
    let height = (side - rng.i32(1..=2)).max(1);
    let cells = cells_where(height + rng.i32(0..=1), height, |_, _| true);
    let mut lines = cell_sides(&cells, true);
    let halves = cells.iter().flat_map(|cell| {
        cell.iter().map(|&corner| vec![Segment::new(corner, cell[0].towards(cell[2], 0.5))])
    });
    lines.optional.extend(halves);
    lines
}

/// A triangle with lines from its apex, lines across, and sometimes lines from the corners of its base.
fn fan(rng: &mut Rng) -> LineOptions {
    let (apex, left, right) = (
        Point::new(2.0, 0.0),
        Point::new(0.0, 4.0 * TRIANGLE_HEIGHT),
        Point::new(4.0, 4.0 * TRIANGLE_HEIGHT),
    );
    let shares = |parts: u32| (1..parts).map(move |part| f64::from(part) / f64::from(parts));
    let (levels, has_slants) = (rng.u32(2..=5), rng.u32(..3) == 0);
    let spokes = shares(rng.u32(2..=6)).map(|share| Segment::new(apex, left.towards(right, share)));
    let across = shares(levels).flat_map(|share| {
        let (start, end) = (apex.towards(left, share), apex.towards(right, share));
        let lines = [Segment::new(start, end), Segment::new(left, end), Segment::new(start, right)];
        lines.into_iter().take(if has_slants { 3 } else { 1 })
    });
    let optional = spokes.chain(across).map(|line| vec![line]).collect();
    LineOptions { fixed: polygon_sides(&[apex, left, right]).collect(), optional, ..LineOptions::default() }
}
