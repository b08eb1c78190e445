//! Turns a figure as measured in the picture into an exact, flat one, so that counting needs no tolerance.
//!
//! ```text
//! raw_figure    the input: corners and runs in picture pixels
//! horizon       parallel runs       -> the page's vanishing line
//! perspective   that and the lens   -> a homography to the page seen from above
//! arrangement   runs on the page    -> families of parallel lines
//! mesh          two families        -> their largest connected set of rows and columns
//! lattice       rows and columns    -> whole-number coordinates
//! ladder        two families        -> the parallelograms that they make
//! snap, solve   the remaining runs  -> lines that meet, are parallel and are equally spaced exactly
//! ```

mod arrangement;
mod horizon;
mod ladder;
mod lattice;
mod mesh;
mod perspective;
mod raw_figure;
mod snap;
mod solve;

pub use arrangement::MAX_ANGLE_TOLERANCES;
pub use lattice::MAX_STRETCH;
pub use perspective::{Camera, undo_perspective};
pub use raw_figure::{MAX_TOLERANCE, PHOTO_TOLERANCE, RULED_TOLERANCE, RawFigure};

use super::choices::Choices;
use crate::transform::{Homography, Warp};
use arrangement::LineArrangement;
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::{mean, median};

/// Fraction of sides one unit long from which a figure is as regular as any grid. A higher value counts a grid's
/// gaps against it twice; a lower one lets one side change the cost sharply.
const FULL_GRID_UNIT_FRACTION: f64 = 0.7;
/// If all rows and columns fit no lattice, those that are this fraction of the longest are tried alone. A higher
/// value drops rows that measure a little short; a lower one keeps the short runs that spoilt the fit.
const MIN_LONG_RUN_FRACTION: f64 = 0.9;

/// Smallest fraction of the lattice's length that is in runs across the whole figure, for those runs to set the
/// unit. It only changes how sizes are worded. A higher value measures in the smallest subdivision; a lower one
/// measures in a few large blocks.
const MIN_FULL_RUN_FRACTION: f64 = 0.66;
/// Smallest number of nodes in a lattice of the long runs alone: that of a two by two grid. A higher value misses
/// small grids with extra lines; a lower one takes a bare outline for a lattice.
const MIN_PARTIAL_LATTICE_NODES: usize = 9;

/// The corners of a raw figure after rectification and snapping.
pub struct RectifiedFigure {
    /// The exact corners, in the same order as the raw figure's.
    pub corners: Vec<Point>,
    /// See [`lattice::LatticeFit::stretch`].
    pub stretch: Option<f64>,
    /// For each run, whether it is a row or column of a lattice with unit cells.
    pub on_lattice: Vec<bool>,
    /// See [`snap::Snapped::is_consistent`].
    pub is_consistent: bool,
    /// Where all of it lies on a plain lattice, the fraction of its sides that are one step long. Otherwise 0.
    unit_fraction: f64,
}

impl RectifiedFigure {
    /// Whether it is nothing but a grid of equal cells, or a part of one.
    pub fn is_grid(&self) -> bool {
        self.unit_fraction > 0.5
    }

    /// How much it is a grid, from 0 where it only just [is one](Self::is_grid) to 1. It is gradual so that no
    /// single side decides a reading's cost.
    pub fn grid_likeness(&self) -> f64 {
        ((self.unit_fraction - 0.5) / (FULL_GRID_UNIT_FRACTION - 0.5)).clamp(0.0, 1.0)
    }

    /// Maps `raw` through `rectification`, fits a lattice if there is one, and snaps the other runs. With `exact`,
    /// nearly square cells are not taken for stretched squares.
    pub fn new(raw: &RawFigure, rectification: &Homography, exact: bool, choices: &mut Choices) -> Self {
        if raw.runs.is_empty() {
            return Self {
                corners: Vec::new(),
                stretch: None,
                on_lattice: Vec::new(),
                is_consistent: true,
                unit_fraction: 0.0,
            };
        }
        let arrangement =
            LineArrangement::new(raw, raw.corners.iter().map(|&p| rectification.apply(p)).collect(), choices);
        let lattice = lattice::fit(&arrangement, 0.0, exact, choices).or_else(|| {
            lattice::fit(&arrangement, MIN_LONG_RUN_FRACTION, exact, choices)
                .filter(|lattice| lattice.nodes.len() >= MIN_PARTIAL_LATTICE_NODES)
        });
        let Some(lattice) = lattice else {
            let fixed = vec![false; raw.runs.len()];
            let snapped = snap::snap(&arrangement, &fixed, choices);
            return Self {
                corners: upright(raw, snapped.corners),
                stretch: None,
                on_lattice: fixed,
                is_consistent: snapped.is_consistent,
                unit_fraction: 0.0,
            };
        };
        let (corners, fixed) = place_on_lattice(&arrangement, &lattice);
        let snapped = snap::snap(&LineArrangement::new(raw, corners, choices), &fixed, choices);
        let is_plain = lattice.is_plain && !fixed.contains(&false);
        let unit_fraction =
            mean(side_lengths(raw, &snapped.corners).map(|length| f64::from(is_plain && length < 1.5)));
        Self {
            corners: snapped.corners,
            stretch: lattice.stretch,
            unit_fraction,
            on_lattice: fixed,
            is_consistent: snapped.is_consistent,
        }
    }

    /// The side of the figure's ordinary cell. It is more than 1 where a few short runs divide the
    /// lattice, as the two small windows do in the forty-squares figure.
    pub fn cell(&self, raw: &RawFigure) -> f64 {
        let all_runs = self.segments(raw).into_iter().zip(&self.on_lattice);
        let runs: Vec<_> =
            all_runs.filter_map(|(run, &is_on_lattice)| is_on_lattice.then_some(run)).collect();
        let size = Bounds::around(runs.iter().flat_map(|run| [run.from, run.to])).size();
        let length = |run: &Segment| run.from.distance(run.to);
        let whole = runs
            .iter()
            .filter(|run| (run.to.x - run.from.x).abs() >= size.x || (run.to.y - run.from.y).abs() >= size.y);
        let cell = whole
            .clone()
            .flat_map(|run| [run.from.x, run.from.y])
            .fold(0, |cell, at| num_integer::gcd(cell, at.round() as u32));
        let is_most =
            whole.map(length).sum::<f64>() > MIN_FULL_RUN_FRACTION * runs.iter().map(length).sum::<f64>();
        if is_most && size.x.min(size.y) >= 2.0 * f64::from(cell) { cell.max(1).into() } else { 1.0 }
    }

    /// Each run as a segment between its exact ends.
    pub fn segments(&self, raw: &RawFigure) -> Vec<Segment> {
        raw.runs
            .iter()
            .map(|run| Segment::new(self.corners[run[0]], self.corners[run[run.len() - 1]]))
            .collect()
    }
}

/// Moves the corners into the lattice's coordinates: nodes to their whole numbers, and the rest by interpolation.
/// Also returns, for each run, whether it is a row or column and so is fixed.
fn place_on_lattice(arrangement: &LineArrangement, lattice: &lattice::LatticeFit) -> (Vec<Point>, Vec<bool>) {
    let raw = arrangement.raw;
    let mut fixed = vec![false; raw.runs.len()];
    let warp = Warp::through(
        lattice.nodes.iter().map(|&(corner, node)| (arrangement.corners[corner], node)).collect(),
    );
    let mut places = vec![None; raw.corners.len()];
    lattice.nodes.iter().for_each(|&(corner, node)| places[corner] = Some(node));
    let mut corners: Vec<_> = places
        .iter()
        .zip(&arrangement.corners)
        .map(|(place, &p)| place.unwrap_or_else(|| warp.apply(p)))
        .collect();
    for &run in &lattice.runs {
        let mut nodes = raw.runs[run].iter().filter_map(|&c| places[c]);
        if let (Some(origin), Some(other)) = (nodes.next(), nodes.next()) {
            let axis = Axis { origin, along: (other - origin).unit() };
            for &corner in &raw.runs[run] {
                corners[corner] = axis.global(Point::new(axis.local(corners[corner]).x, 0.0));
            }
            fixed[run] = true;
        }
    }
    (corners, fixed)
}

/// Rotates `corners` until the most nearly horizontal long run is horizontal, and scales them so that the median
/// side is 1.
fn upright(raw: &RawFigure, corners: Vec<Point>) -> Vec<Point> {
    let fitted_runs = arrangement::fitted_runs(raw, &corners);
    let levelness = |fitted: &&arrangement::FittedRun| fitted.length * fitted.axis.along.x.powi(32);
    let level = fitted_runs
        .iter()
        .max_by(|a, b| levelness(a).total_cmp(&levelness(b)))
        .map_or(Point::new(1.0, 0.0), |fitted| fitted.axis.along);
    let axis = Axis { origin: Point::default(), along: level * level.x.signum() };
    let unit = median(side_lengths(raw, &corners)).max(1e-9);
    let turned: Vec<_> = corners.iter().map(|&p| axis.local(p) / unit).collect();
    let origin = Bounds::around(turned.iter().copied()).min;
    turned.into_iter().map(|p| p - origin).collect()
}

fn side_lengths(raw: &RawFigure, corners: &[Point]) -> impl Iterator<Item = f64> {
    let pairs = raw.runs.iter().flat_map(|run| run.windows(2));
    pairs.map(|pair| corners[pair[0]].distance(corners[pair[1]]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridcount_figure::Figure;
    use gridcount_figure::count::{Shape, count};

    /// The squares and triangles that the runs through `corners` make once they are snapped.
    fn snapped(corners: Vec<Point>, runs: Vec<Vec<usize>>, relative_tolerance: f64) -> [u64; 2] {
        let raw = RawFigure { corners, runs, pixel: 1.0, relative_tolerance, box_tolerance: 0.0 };
        let rectified = RectifiedFigure::new(&raw, &Homography::identity(), false, &mut Choices::default());
        let shapes = [Shape::Square, Shape::Triangle];
        let figure = Figure::new(&rectified.segments(&raw), &[], &[]).unwrap();
        shapes.map(|shape| count(&figure, &shapes).total(shape).unwrap())
    }

    /// Of three rows of 100 pixels, between the columns at `xs`, with every corner a little out.
    fn table(xs: [f64; 4], diagonal: &[usize], relative_tolerance: f64) -> [u64; 2] {
        let corner = |k: usize| {
            Point::new(xs[k % 4], 100.0 * (k / 4) as f64) + Point::from_angle(2.0 * k as f64) * 0.5
        };
        let lines = (0..4)
            .flat_map(|k| [(4 * k..4 * k + 4).collect::<Vec<_>>(), (k..16).step_by(4).collect::<Vec<_>>()]);
        let runs = lines.chain([diagonal.to_vec()]).filter(|run| !run.is_empty());
        snapped((0..16).map(corner).collect(), runs.collect(), relative_tolerance)
    }

    #[test]
    fn a_wider_column_is_meant_in_a_ruled_drawing_and_forgiven_in_a_sketch() {
        let wider = [0.0, 100.0, 200.0, 314.0];
        assert_eq!(table(wider, &[], RULED_TOLERANCE), [8, 0]);
        assert_eq!(table(wider, &[], MAX_TOLERANCE), [14, 0]);
    }

    #[test]
    fn a_diagonal_is_made_to_pass_through_its_corners() {
        assert_eq!(table([0.0, 101.0, 199.0, 300.0], &[0, 5, 10, 15], RULED_TOLERANCE), [14, 12]);
    }

    #[test]
    fn two_sides_that_are_each_near_sixty_degrees_keep_the_corner_between_them() {
        let kite = |left: f64| {
            [(0.0, 0.0), (78.0, 100.0), (118.0, 200.0), (240.0, 0.0)].map(|(x, y)| Point::new(left + x, y))
        };
        let runs = (0..8).map(|k| vec![k, k / 4 * 4 + (k + 1) % 4]).chain([vec![1, 3], vec![5, 7]]).collect();
        assert_eq!(snapped([kite(0.0), kite(300.0)].concat(), runs, MAX_TOLERANCE), [0, 4]);
    }

    #[test]
    fn three_lines_off_any_lattice_are_made_to_meet() {
        let corners = [(90, 0), (0, 170), (200, 170), (44, 86), (101, 170), (146, 84), (98, 112)];
        let runs = [[0, 3, 1], [1, 4, 2], [2, 5, 0], [0, 6, 4], [1, 6, 5], [2, 6, 3]];
        let corners = corners.map(|(x, y)| Point::new(x.into(), y.into()));
        assert_eq!(snapped(corners.into(), runs.map(Vec::from).into(), RULED_TOLERANCE), [0, 16]);
    }
}
