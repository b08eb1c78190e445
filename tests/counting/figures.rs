//! Builds exact puzzle figures, such as grids and polygons, for the tests.

use std::f64::consts::TAU;

use gridcount::{Figure, Point, Segment};

const HEIGHT: f64 = 0.866_025_403_784_438_6;

pub fn lines(segments: &[Segment]) -> Figure {
    Figure::new(segments, &[], &[]).unwrap()
}

pub fn dots(dots: impl IntoIterator<Item = Point>) -> Figure {
    Figure::new(&[], &[], &Vec::from_iter(dots)).unwrap()
}

pub fn point(x: impl Into<f64>, y: impl Into<f64>) -> Point {
    Point::new(x.into(), y.into())
}

pub fn cells(width: i32, height: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..width).flat_map(move |x| (0..height).map(move |y| (x, y)))
}

pub fn outline(corners: &[Point]) -> Vec<Segment> {
    (0..corners.len()).map(|i| Segment::new(corners[i], corners[(i + 1) % corners.len()])).collect()
}

pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Vec<Segment> {
    outline(&[point(x, y), point(x + width, y), point(x + width, y + height), point(x, y + height)])
}

/// Each edge of each cell, once.
pub fn grid(width: i32, height: i32) -> Vec<Segment> {
    let across = cells(width, height + 1).map(|(x, y)| Segment::new(point(x, y), point(x + 1, y)));
    let down = cells(width + 1, height).map(|(x, y)| Segment::new(point(x, y), point(x, y + 1)));
    across.chain(down).collect()
}

pub fn grid_with_diagonals(width: i32, height: i32) -> Vec<Segment> {
    let diagonals = cells(width, height).flat_map(|(x, y)| {
        [Segment::new(point(x, y), point(x + 1, y + 1)), Segment::new(point(x + 1, y), point(x, y + 1))]
    });
    grid(width, height).into_iter().chain(diagonals).collect()
}

pub fn forty_squares() -> Vec<Segment> {
    [grid(4, 4), rectangle(1.5, 0.5, 1.0, 1.0), rectangle(1.5, 2.5, 1.0, 1.0)].concat()
}

fn triangular(row: i32, place: i32) -> Point {
    point(f64::from(place) - f64::from(row) / 2.0, f64::from(row) * HEIGHT)
}

pub fn triangular_points(side: i32) -> impl Iterator<Item = Point> {
    (0..=side).flat_map(|row| (0..=row).map(move |place| triangular(row, place)))
}

fn triangular_cells(side: i32, pointing_up: bool) -> impl Iterator<Item = [Point; 3]> {
    cells(side, side).filter(move |&(i, j)| j < i + i32::from(pointing_up)).map(move |(i, j)| {
        let third = if pointing_up { triangular(i + 1, j) } else { triangular(i, j + 1) };
        [triangular(i, j), third, triangular(i + 1, j + 1)]
    })
}

pub fn triangular_grid(side: i32) -> Vec<Segment> {
    triangular_cells(side, true).flat_map(|cell| outline(&cell)).collect()
}

pub fn triangular_grid_with_medians(side: i32) -> Vec<Segment> {
    let cells = triangular_cells(side, true).chain(triangular_cells(side, false));
    let medians = cells
        .flat_map(|[a, b, c]| [(a, b + c), (b, a + c), (c, a + b)])
        .map(|(corner, opposite)| Segment::new(corner, opposite / 2.0));
    triangular_grid(side).into_iter().chain(medians).collect()
}

/// A regular polygon's corners, each joined to those that are `steps` further round.
pub fn polygon(corners: i32, steps: impl IntoIterator<Item = i32>) -> Vec<Segment> {
    let corner = move |i: i32| {
        let (sin, cos) = (TAU * f64::from(i) / f64::from(corners)).sin_cos();
        point(sin, -cos)
    };
    let chords = |step| (0..corners).map(move |i| Segment::new(corner(i), corner(i + step)));
    steps.into_iter().flat_map(chords).collect()
}

pub fn turned(at: Point, angle: f64) -> Point {
    let (sin, cos) = angle.sin_cos();
    point(at.x * cos - at.y * sin, at.x * sin + at.y * cos)
}

pub fn moved(segments: &[Segment], to: impl Fn(Point) -> Point) -> Vec<Segment> {
    segments.iter().map(|segment| Segment::new(to(segment.from), to(segment.to))).collect()
}

/// The segments that `keep` marks, which is repeated as far as needed.
pub fn thinned(segments: &[Segment], keep: &[bool]) -> Vec<Segment> {
    segments.iter().zip(keep.iter().cycle()).filter(|(_, keep)| **keep).map(|(&segment, _)| segment).collect()
}
