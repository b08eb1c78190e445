//! From a draft in the picture to an exact, flat figure.

mod draft;
mod filled;
mod lattice;
mod layout;
mod locator;
mod mesh;
mod perspective;
mod snap;
mod solve;
mod warp;

pub use draft::{Draft, Tolerance};
pub use filled::filled;
pub use locator::Locator;
pub use perspective::{Camera, Homography, undo as undo_perspective};
pub use warp::Warp;

use super::leeway::Leeway;
use crate::geometry::{Axis, Bounds, Point, Segment};
use layout::Layout;

/// The lattice is sought among all rows and columns, and failing that among those that are this share of the
/// longest. Less lets a small square off the lattice hide it; more loses runs that end a little short.
const WHOLE_WAY: f64 = 0.9;

/// Runs that go the whole way across set the unit if they are this share of the figure. It only
/// changes how sizes are worded.
const ORDINARY: f64 = 0.66;
/// The fewest nodes in a lattice that leaves runs out: those of a two by two grid. Fewer could be chance; more miss
/// small figures.
const FEWEST_NODES: usize = 9;

/// A draft with exact corners.
pub struct Flat {
    /// In the order of the draft's.
    pub corners: Vec<Point>,
    /// See [`lattice::LatticeFit::stretch`].
    pub stretch: Option<f64>,
    /// For each run, whether it is a row or column of a lattice with unit cells.
    pub on_lattice: Vec<bool>,
    /// See [`snap::Snapped::faithful`].
    pub faithful: bool,
    /// Whether it is nothing but a grid of equal cells, or a part of one.
    pub is_grid: bool,
}

impl Flat {
    /// Flattens `draft` by `view` and snaps it. With `exact`, no lattice is taken to be stretched.
    pub fn of(draft: &Draft, view: &Homography, exact: bool, leeway: &mut Leeway) -> Self {
        if draft.runs.is_empty() {
            return Self {
                corners: Vec::new(),
                stretch: None,
                on_lattice: Vec::new(),
                faithful: true,
                is_grid: false,
            };
        }
        let layout = Layout::new(draft, draft.corners.iter().map(|&p| view.apply(p)).collect(), leeway);
        let mut fixed = vec![false; draft.runs.len()];
        let lattice = lattice::fit(&layout, 0.0, exact, leeway).or_else(|| {
            lattice::fit(&layout, WHOLE_WAY, exact, leeway)
                .filter(|lattice| lattice.nodes.len() >= FEWEST_NODES)
        });
        let Some(lattice) = lattice else {
            let snapped = snap::snap(&layout, &fixed, leeway);
            return Self {
                corners: upright(draft, snapped.corners),
                stretch: None,
                on_lattice: fixed,
                faithful: snapped.faithful,
                is_grid: false,
            };
        };
        let warp = Warp::through(
            lattice.nodes.iter().map(|&(corner, node)| (layout.corners[corner], node)).collect(),
        );
        let mut places = vec![None; draft.corners.len()];
        lattice.nodes.iter().for_each(|&(corner, node)| places[corner] = Some(node));
        let mut corners: Vec<_> = places
            .iter()
            .zip(&layout.corners)
            .map(|(place, &p)| place.unwrap_or_else(|| warp.apply(p)))
            .collect();
        for &run in &lattice.runs {
            let mut nodes = draft.runs[run].iter().filter_map(|&c| places[c]);
            if let (Some(origin), Some(other)) = (nodes.next(), nodes.next()) {
                let axis = Axis { origin, along: (other - origin).unit() };
                draft.runs[run]
                    .iter()
                    .for_each(|&c| corners[c] = axis.global(Point::new(axis.local(corners[c]).x, 0.0)));
                fixed[run] = true;
            }
        }
        let snapped = snap::snap(&Layout::new(draft, corners, leeway), &fixed, leeway);
        let is_grid =
            lattice.is_plain && !fixed.contains(&false) && usual_span(draft, &snapped.corners) < 1.5;
        Self {
            corners: snapped.corners,
            stretch: lattice.stretch,
            is_grid,
            on_lattice: fixed,
            faithful: snapped.faithful,
        }
    }

    /// The side of the figure's ordinary cell. It is more than 1 where a few short runs divide the
    /// lattice, as the two small windows do in the forty-squares figure.
    pub fn cell(&self, draft: &Draft) -> f64 {
        let runs: Vec<_> = self
            .segments(draft)
            .into_iter()
            .zip(&self.on_lattice)
            .filter(|run| *run.1)
            .map(|run| run.0)
            .collect();
        let size = Bounds::around(runs.iter().flat_map(|run| [run.from, run.to])).size();
        let length = |run: &Segment| run.from.distance(run.to);
        let whole = runs
            .iter()
            .filter(|run| (run.to.x - run.from.x).abs() >= size.x || (run.to.y - run.from.y).abs() >= size.y);
        let cell = whole
            .clone()
            .flat_map(|run| [run.from.x, run.from.y])
            .fold(0, |cell, at| num_integer::gcd(cell, at.round() as u32));
        let is_most = whole.map(length).sum::<f64>() > ORDINARY * runs.iter().map(length).sum::<f64>();
        if is_most && size.x.min(size.y) >= 2.0 * f64::from(cell) { cell.max(1).into() } else { 1.0 }
    }

    pub fn segments(&self, draft: &Draft) -> Vec<Segment> {
        draft
            .runs
            .iter()
            .map(|run| Segment::new(self.corners[run[0]], self.corners[run[run.len() - 1]]))
            .collect()
    }
}

/// Turns `corners` until the most nearly level long run is level, and makes the median span the unit.
fn upright(draft: &Draft, corners: Vec<Point>) -> Vec<Point> {
    let fitted_runs = layout::fitted_runs(draft, &corners);
    let levelness = |fitted: &&layout::FittedRun| fitted.length * fitted.axis.along.x.powi(32);
    let level = fitted_runs
        .iter()
        .max_by(|a, b| levelness(a).total_cmp(&levelness(b)))
        .map_or(Point::new(1.0, 0.0), |fitted| fitted.axis.along);
    let axis = Axis { origin: Point::default(), along: level * level.x.signum() };
    let unit = usual_span(draft, &corners).max(1e-9);
    let turned: Vec<_> = corners.iter().map(|&p| axis.local(p) / unit).collect();
    let origin = Bounds::around(turned.iter().copied()).min;
    turned.into_iter().map(|p| p - origin).collect()
}

fn usual_span(draft: &Draft, corners: &[Point]) -> f64 {
    let pairs = draft.runs.iter().flat_map(|run| run.windows(2));
    crate::stats::median(pairs.map(|pair| corners[pair[0]].distance(corners[pair[1]])))
}
