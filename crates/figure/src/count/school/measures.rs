//! Area, perimeter and the number of matches, all measured in the figure's cells.

use std::collections::HashMap;

use crate::figure::{Figure, Region};
use crate::geometry::{Point, Segment, polygon};

/// A length is a whole number of cells within this share of one. A higher value takes a cell's diagonal for a side.
const MAX_LENGTH_ERROR: f64 = 0.2;
/// The most sides of cells that are listed. A figure with more has a unit that is no cell.
const MAX_UNITS: f64 = 1e6;

/// The corners of each region that is measured, and its area in cells.
pub struct Area(pub Vec<(Vec<Point>, f64)>);

impl Area {
    /// Of the regions that are `chosen`, or of all. None unless the figure has square cells.
    pub fn of(figure: &Figure, chosen: Option<&[bool]>) -> Option<Self> {
        let cell = figure.cell().filter(|cell| cell.is_square)?.side;
        let measured = |region: Region| (region.corners, region.area / cell / cell);
        Some(Self(regions(figure, chosen)?.into_iter().map(measured).collect()))
    }

    pub fn total(&self) -> f64 {
        (self.0.iter().map(|region| region.1).sum::<f64>() * 100.0).round() / 100.0 + 0.0
    }
}

/// The border of the regions that are `chosen`, or of all, in sides of cells. None if it is no whole number of them.
pub(super) fn perimeter(figure: &Figure, chosen: Option<&[bool]>) -> Option<Vec<Segment>> {
    let regions = regions(figure, chosen)?;
    let sides = || regions.iter().flat_map(|region| polygon::sides(&region.corners));
    let key = |ends: [Point; 2]| {
        let [a, b] = ends.map(|end| [end.x.to_bits(), end.y.to_bits()]);
        [a.min(b), a.max(b)]
    };
    let mut uses = HashMap::new();
    sides().for_each(|side| *uses.entry(key(side)).or_insert(0) += 1);
    let border = sides().filter(|&side| uses[&key(side)] == 1).map(|[from, to]| Segment::new(from, to));
    let outline = Figure::new(&border.collect::<Vec<_>>(), &[], &[]).ok()?;
    in_units(outline.runs(), figure.cell()?.side)
}

/// Each side of a cell. None if a line is no whole number of them, or one bare outline leaves their length unknown.
pub(super) fn matches(figure: &Figure) -> Option<Vec<Segment>> {
    in_units(figure.runs(), figure.cell().filter(|_| figure.cells() != 1)?.side)
}

/// None unless the figure shows its cells: a bare outline may have any length written beside it. A shape that lies loose
/// in another adds nothing to the whole, and leaves it unclear what a choice of regions covers.
fn regions(figure: &Figure, chosen: Option<&[bool]>) -> Option<Vec<Region>> {
    let mut regions = figure.regions();
    let is_loose = |inner: &Region| {
        regions.iter().any(|outer| outer.area > inner.area * 1.001 && outer.holds(inner.inside))
    };
    let is_outer: Vec<_> = regions.iter().map(|region| !is_loose(region)).collect();
    let cell = figure.cell()?.side;
    let shows_cells = regions.len() > 1 && regions.iter().any(|region| region.area < 1.05 * cell * cell);
    if !shows_cells || chosen.is_some() && is_outer.contains(&false) {
        return None;
    }
    let mut is_kept = chosen.unwrap_or(&is_outer).iter();
    regions.retain(|_| is_kept.next() == Some(&true));
    Some(regions)
}

fn in_units(lines: &[Segment], cell: f64) -> Option<Vec<Segment>> {
    let is_whole = |cells: f64| cells > 0.5 && (cells - cells.round()).abs() < MAX_LENGTH_ERROR;
    let lengths = || lines.iter().map(|line| line.length() / cell);
    // The diagonal of two cells by two is nearly three sides long.
    let is_on_lattice = |line: &Segment| {
        let cosine = (line.to - line.from).unit().dot((lines[0].to - lines[0].from).unit()).abs();
        [0.0, 0.5, 0.866, 1.0].iter().any(|usual| (cosine - usual).abs() < MAX_LENGTH_ERROR / 10.0)
    };
    if !lengths().all(is_whole) || !lines.iter().all(is_on_lattice) || lengths().sum::<f64>() > MAX_UNITS {
        return None;
    }
    let units = |&Segment { from, to }: &Segment| {
        let count = (from.distance(to) / cell).round();
        let at = move |k: u32| from.towards(to, f64::from(k) / count);
        (0..count as u32).map(move |k| Segment::new(at(k), at(k + 1)))
    };
    Some(lines.iter().flat_map(units).collect())
}
