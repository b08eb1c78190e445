//! Measures a figure's area, its perimeter and the matches that it takes, all in the figure's cells.

use std::collections::HashMap;

use crate::figure::{Figure, Region};
use crate::geometry::{Point, Segment, polygon};

/// Largest difference, in cells, between a line's length and a whole number. A higher value takes a cell's diagonal for
/// a side; a lower one refuses figures that were measured a little off.
const MAX_LENGTH_ERROR: f64 = 0.2;
/// Most sides of cells that are listed. A higher value uses more memory on figures whose unit is not really a cell; a
/// lower one refuses large grids.
const MAX_CELL_SIDES: f64 = 1e6;

/// The corners of each region that is measured, and its area in cells.
pub struct Area(pub Vec<(Vec<Point>, f64)>);

impl Area {
    /// Measures the `chosen` regions, or else all of them. Returns `None` unless the figure has square cells.
    pub fn of(figure: &Figure, chosen: Option<&[bool]>) -> Option<Self> {
        let cell = figure.cell().filter(|cell| cell.is_square)?.side;
        let measured = |region: Region| (region.corners, region.area / cell / cell);
        Some(Self(measurable_regions(figure, chosen)?.into_iter().map(measured).collect()))
    }

    /// The area in cells, rounded to two decimals.
    pub fn total(&self) -> f64 {
        (self.0.iter().map(|region| region.1).sum::<f64>() * 100.0).round() / 100.0 + 0.0
    }
}

/// The border of the `chosen` regions, or else of all, split into sides of cells. Returns `None` if it does not consist
/// of whole sides.
pub(in crate::count) fn perimeter(figure: &Figure, chosen: Option<&[bool]>) -> Option<Vec<Segment>> {
    let regions = measurable_regions(figure, chosen)?;
    let sides = || regions.iter().flat_map(|region| polygon::sides(&region.corners));
    let key = |ends: [Point; 2]| {
        let [a, b] = ends.map(|end| [end.x.to_bits(), end.y.to_bits()]);
        [a.min(b), a.max(b)]
    };
    let mut uses = HashMap::new();
    sides().for_each(|side| *uses.entry(key(side)).or_insert(0) += 1);
    let border = sides().filter(|&side| uses[&key(side)] == 1).map(|[from, to]| Segment::new(from, to));
    let outline = Figure::new(&border.collect::<Vec<_>>(), &[], &[]).ok()?;
    split_into_cell_sides(outline.runs(), figure.cell()?.side)
}

/// The figure's lines, split into sides of cells. Returns `None` if a line does not consist of whole sides, or if the
/// figure is one bare outline, whose scale is unknown.
pub(in crate::count) fn matches(figure: &Figure) -> Option<Vec<Segment>> {
    split_into_cell_sides(figure.runs(), figure.cell().filter(|_| figure.region_count() != 1)?.side)
}

/// The `chosen` regions, or else all that are not nested inside another.
///
/// Returns `None` unless the figure shows its cells, since a bare outline may have any length written beside it. Also
/// returns `None` if regions are chosen and one is nested, since it is then unclear what the choice covers.
fn measurable_regions(figure: &Figure, chosen: Option<&[bool]>) -> Option<Vec<Region>> {
    let mut regions = figure.regions();
    let is_nested = |inner: &Region| {
        regions.iter().any(|outer| outer.area > inner.area * 1.001 && outer.contains(inner.inside))
    };
    let is_outer: Vec<_> = regions.iter().map(|region| !is_nested(region)).collect();
    let cell = figure.cell()?.side;
    let shows_cells = regions.len() > 1 && regions.iter().any(|region| region.area < 1.05 * cell * cell);
    let is_choice_ambiguous = chosen.is_some() && is_outer.contains(&false);
    if !shows_cells || is_choice_ambiguous {
        return None;
    }
    let mut is_kept = chosen.unwrap_or(&is_outer).iter();
    regions.retain(|_| is_kept.next() == Some(&true));
    Some(regions)
}

/// Splits `lines` into parts of length `cell`. Returns `None` unless they are whole numbers of cells long and follow a
/// square or triangular lattice.
fn split_into_cell_sides(lines: &[Segment], cell: f64) -> Option<Vec<Segment>> {
    let is_whole = |cells: f64| cells > 0.5 && (cells - cells.round()).abs() < MAX_LENGTH_ERROR;
    let lengths = || lines.iter().map(|line| line.length() / cell);
    // The diagonal of two cells by two is nearly three sides long.
    let is_on_lattice = |line: &Segment| {
        let cosine = (line.to - line.from).unit().dot((lines[0].to - lines[0].from).unit()).abs();
        [0.0, 0.5, 0.866, 1.0].iter().any(|usual| (cosine - usual).abs() < MAX_LENGTH_ERROR / 10.0)
    };
    if !lengths().all(is_whole) || !lines.iter().all(is_on_lattice) || lengths().sum::<f64>() > MAX_CELL_SIDES
    {
        return None;
    }
    let units = |&Segment { from, to }: &Segment| {
        let count = (from.distance(to) / cell).round();
        let at = move |k: u32| from.towards(to, f64::from(k) / count);
        (0..count as u32).map(move |k| Segment::new(at(k), at(k + 1)))
    };
    Some(lines.iter().flat_map(units).collect())
}
