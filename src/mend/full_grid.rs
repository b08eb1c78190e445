//! Asks one question in place of many about a board with doubtful sides: is it simply a whole grid?
//!
//! [`full_grid`] raises the doubt if the figure is nearly a whole grid, and [`accepted`] applies a yes.

use crate::reading::{Doubt, DoubtKind, Reading};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Bounds, Point, Segment};

/// Largest fraction of its sides that a grid may lack and still be asked about. A higher value asks about puzzles
/// whose gaps are the point; a lower one misses a board with glare on it.
const MAX_MISSING_FRACTION: f64 = 0.1;
/// Largest length of the lines off the grid, as a fraction of the length on it. A higher value asks about grids
/// with diagonals; a lower one misses a grid that touches a newspaper's next puzzle.
const MAX_STRAY_FRACTION: f64 = 0.3;
/// Smallest number of cells in a grid whose other lines may be strays. A higher value misses small boards; a lower
/// one asks about puzzles that are drawn for the sake of those lines.
const MIN_CELLS_WITH_STRAYS: f64 = 25.0;
/// Largest number of lines, and of cells in a row, in a figure that is asked about. A higher value costs time; a
/// lower one misses large boards.
const MAX_LINES: usize = 200;

/// A doubt that asks whether `reading` is a whole grid, if it nearly is one.
pub(crate) fn full_grid(reading: &Reading) -> Option<Doubt> {
    let (figure, changed) =
        made_whole(&reading.figure).filter(|_| !reading.settled.contains(&DoubtKind::FullGrid))?;
    let outline: Vec<_> =
        changed.iter().map(|side| Segment::new(reading.locate(side.from), reading.locate(side.to))).collect();
    let doubt = Doubt::new(*outline.first()?, DoubtKind::FullGrid);
    Some(Doubt { outline, ..doubt }.with_alternative(Some(Reading::new(figure, reading.locator.clone()))))
}

/// Replaces the figure of `reading` with the whole grid, which answers every doubt about its lines.
pub(super) fn accepted(mut reading: Reading) -> Reading {
    reading.forget_rereader();
    reading.figure = made_whole(&reading.figure).map_or(reading.figure, |(whole, _)| whole);
    let is_about_more = |kind| {
        matches!(kind, DoubtKind::Frame | DoubtKind::OtherFigure | DoubtKind::Damage | DoubtKind::FileChanged)
    };
    reading.doubts.retain(|doubt| is_about_more(doubt.kind));
    reading
}

/// The whole grid that `figure` nearly is, and the lines that it adds or drops. Returns `None` if they differ too
/// much.
fn made_whole(figure: &Figure) -> Option<(Figure, Vec<Segment>)> {
    let runs = figure.runs();
    let tolerance = figure.tolerance();
    if runs.len() > MAX_LINES {
        return None;
    }
    let is_on_grid = |run: &Segment, origin: Point| {
        let is_node = |p: Point| (p - origin).distance(rounded(p - origin)) <= tolerance;
        let step = run.to - run.from;
        is_node(run.from) && is_node(run.to) && step.x.abs().min(step.y.abs()) <= tolerance
    };
    let length_on =
        |origin: Point| runs.iter().filter(|run| is_on_grid(run, origin)).map(Segment::length).sum::<f64>();
    let origin = runs.iter().map(|run| run.from).max_by(|&a, &b| length_on(a).total_cmp(&length_on(b)))?;
    let (own, strays): (Vec<Segment>, Vec<Segment>) = runs.iter().partition(|run| is_on_grid(run, origin));

    let bounds = Bounds::around(own.iter().flat_map(|run| [run.from, run.to]));
    let has_few_strays = bounds.area() >= MIN_CELLS_WITH_STRAYS
        && strays.iter().map(Segment::length).sum::<f64>() <= MAX_STRAY_FRACTION * length_on(origin);
    if own.is_empty() || bounds.longer_side() > MAX_LINES as f64 || !(strays.is_empty() || has_few_strays) {
        return None;
    }
    let sides = unit_sides(bounds);
    let is_missing = |side: &Segment| own.iter().all(|run| run.distance(side.middle()) > tolerance);
    let missing: Vec<_> = sides.iter().copied().filter(is_missing).collect();
    if missing.len() as f64 > MAX_MISSING_FRACTION * sides.len() as f64 {
        return None;
    }
    Some((
        figure.rebuilt(&sides, figure.circles(), figure.dots(), Vec::new()).ok()?,
        [missing, strays].concat(),
    ))
}

/// Every side of the grid of unit cells that fills `bounds`.
fn unit_sides(bounds: Bounds) -> Vec<Segment> {
    let Point { x: columns, y: rows } = rounded(bounds.size());
    let nodes =
        (0..=rows as u32).flat_map(|y| (0..=columns as u32).map(move |x| Point::new(x.into(), y.into())));
    let steps =
        nodes.flat_map(|node| [Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|step| (node, node + step)));
    let within = steps.filter(|(_, to)| to.x <= columns && to.y <= rows);
    within.map(|(from, to)| Segment::new(bounds.min + from, bounds.min + to)).collect()
}

fn rounded(p: Point) -> Point {
    Point::new(p.x.round(), p.y.round())
}
