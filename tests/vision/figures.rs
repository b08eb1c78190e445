//! Figures to draw, with their known squares, rectangles and triangles.

use gridcount::{Point, Segment};

pub const GRID_3: [u64; 3] = [14, 36, 0];
pub const FORTY: [u64; 3] = [40, 118, 0];

pub fn segment(x1: f64, y1: f64, x2: f64, y2: f64) -> Segment {
    Segment::new(Point::new(x1, y1), Point::new(x2, y2))
}

pub fn outline(corners: &[Point]) -> Vec<Segment> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| Segment::new(from, to)).collect()
}

pub fn rectangle(x: f64, y: f64, width: f64, height: f64) -> Vec<Segment> {
    outline(
        &[(x, y), (x + width, y), (x + width, y + height), (x, y + height)].map(|(x, y)| Point::new(x, y)),
    )
}

/// The sides of every cell between the given columns and rows.
pub fn mesh(xs: &[f64], ys: &[f64]) -> Vec<Segment> {
    let level = ys.iter().flat_map(|&y| xs.windows(2).map(move |x| segment(x[0], y, x[1], y)));
    level.chain(xs.iter().flat_map(|&x| ys.windows(2).map(move |y| segment(x, y[0], x, y[1])))).collect()
}

pub fn grid(columns: u32, rows: u32) -> Vec<Segment> {
    let stops = |cells: u32| (0..=cells).map(f64::from).collect::<Vec<_>>();
    mesh(&stops(columns), &stops(rows))
}

pub fn without(mut figure: Vec<Segment>, side: Segment) -> Vec<Segment> {
    figure.remove(figure.iter().position(|&other| other == side).expect("the figure has that side"));
    figure
}

pub fn forty() -> Vec<Segment> {
    [grid(4, 4), rectangle(1.5, 0.5, 1.0, 1.0), rectangle(1.5, 2.5, 1.0, 1.0)].concat()
}

/// A triangle cut into small ones, `side` to a side: 13 triangles for 3, and 27 for 4.
pub fn triangles(side: u32) -> Vec<Segment> {
    let node = |row: u32, k: u32| {
        Point::new(f64::from(k) + f64::from(side - row) / 2.0, f64::from(row) * 0.75_f64.sqrt())
    };
    let cells = (0..side)
        .flat_map(|row| (0..=row).map(move |k| [node(row, k), node(row + 1, k), node(row + 1, k + 1)]));
    cells.flat_map(|cell| outline(&cell)).collect()
}

pub fn mapped(figure: &[Segment], map: impl Fn(Point) -> Point) -> Vec<Segment> {
    figure.iter().map(|s| Segment::new(map(s.from), map(s.to))).collect()
}

/// `figure` with its origin at `x`, `y` and `unit` pixels to its unit.
pub fn placed(figure: &[Segment], [x, y]: [f64; 2], unit: f64) -> Vec<Segment> {
    mapped(figure, |p| Point::new(x, y) + p * unit)
}

/// The part of each side between two shares of its length.
pub fn parts(figure: &[Segment], from: f64, to: f64) -> Vec<Segment> {
    figure
        .iter()
        .map(|s| Segment::new(s.from + (s.to - s.from) * from, s.from + (s.to - s.from) * to))
        .collect()
}
