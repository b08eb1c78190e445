//! One question that settles a board with many doubtful sides: is it simply a whole grid?

use crate::reading::{Doubt, DoubtKind, Reading};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Bounds, Point, Segment};

/// A grid may be meant to be whole if it lacks at most this share of its sides. A higher value asks about puzzles whose
/// gaps are the point; a lower one misses a board with glare on it.
const MAX_MISSING_SHARE: f64 = 0.1;
/// Lines off the grid may be strays if they are at most this share of its length. A higher value asks about grids with
/// diagonals; a lower one misses a newspaper's next puzzle.
const MAX_STRAY_SHARE: f64 = 0.3;
/// A grid with fewer cells is drawn for the sake of its other lines, and so has no strays.
const MIN_CELLS_WITH_STRAYS: f64 = 25.0;
/// A figure with more lines, or more cells in a row, is not asked about. It bounds the time.
const MAX_LINES: usize = 200;

/// The doubt whether `reading` is a whole grid, if it nearly is.
pub(crate) fn full_grid(reading: &Reading) -> Option<Doubt> {
    let (figure, changed) =
        made_whole(&reading.figure).filter(|_| !reading.settled.contains(&DoubtKind::FullGrid))?;
    let outline: Vec<_> =
        changed.iter().map(|side| Segment::new(reading.locate(side.from), reading.locate(side.to))).collect();
    let doubt = Doubt::new(*outline.first()?, DoubtKind::FullGrid);
    Some(Doubt { outline, ..doubt }.or(Some(Reading::new(figure, reading.locator.clone()))))
}

/// `reading` as a whole grid. That answers every doubt about its lines.
pub(super) fn accepted(mut reading: Reading) -> Reading {
    reading.forget_source();
    reading.figure = made_whole(&reading.figure).map_or(reading.figure, |(whole, _)| whole);
    let is_about_more = |kind| {
        matches!(kind, DoubtKind::Frame | DoubtKind::OtherFigure | DoubtKind::Damage | DoubtKind::FileChanged)
    };
    reading.doubts.retain(|doubt| is_about_more(doubt.kind));
    reading
}

/// The whole grid, and the lines that it adds or drops.
fn made_whole(figure: &Figure) -> Option<(Figure, Vec<Segment>)> {
    let (runs, tolerance) = (figure.runs(), figure.tolerance());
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
        && strays.iter().map(Segment::length).sum::<f64>() <= MAX_STRAY_SHARE * length_on(origin);
    if own.is_empty() || bounds.longer_side() > MAX_LINES as f64 || !(strays.is_empty() || has_few_strays) {
        return None;
    }
    let sides = unit_sides(bounds);
    let is_missing = |side: &Segment| own.iter().all(|run| run.distance(side.middle()) > tolerance);
    let missing: Vec<_> = sides.iter().copied().filter(is_missing).collect();
    if missing.len() as f64 > MAX_MISSING_SHARE * sides.len() as f64 {
        return None;
    }
    Some((
        figure.remade(&sides, figure.circles(), figure.dots(), Vec::new()).ok()?,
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
