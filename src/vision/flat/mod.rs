//! From a draft in the picture to an exact, flat figure.

mod draft;
mod horizon;
mod lattice;
mod layout;
mod mesh;
mod perspective;
mod snap;
mod solve;

pub use draft::{CARELESS, Draft, PHOTOGRAPHED, RULED};
pub use lattice::STRETCH;
pub use layout::ROUND_ANGLE;
pub use perspective::{Camera, undo as undo_perspective};

use super::choices::Choices;
use crate::transform::{Homography, Warp};
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::{mean, median};
use layout::Layout;

/// A figure is as regular as any grid once this share of its sides are single steps. A higher value counts a grid's gaps
/// against it twice.
const FULL_UNIT_SHARE: f64 = 0.7;
/// The lattice is sought among all rows and columns, and failing that among those that are this share of the longest.
const WHOLE_WAY: f64 = 0.9;

/// Runs that go the whole way across set the unit if they are this share of the figure. It only
/// changes how sizes are worded.
const ORDINARY: f64 = 0.66;
/// The fewest nodes in a lattice that leaves runs out: those of a two by two grid.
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
    /// Where all of it lies on a plain lattice, the share of its sides that are one step long. Otherwise 0.
    unit_share: f64,
}

impl Flat {
    /// Whether it is nothing but a grid of equal cells, or a part of one.
    pub fn is_grid(&self) -> bool {
        self.unit_share > 0.5
    }

    /// From 0 where it only just [is a grid](Self::is_grid) to 1. A jump would let one side decide a reading's cost.
    pub fn grid_likeness(&self) -> f64 {
        ((self.unit_share - 0.5) / (FULL_UNIT_SHARE - 0.5)).clamp(0.0, 1.0)
    }

    /// Flattens `draft` by `untilt` and snaps it. With `exact`, no lattice is taken to be stretched.
    pub fn of(draft: &Draft, untilt: &Homography, exact: bool, choices: &mut Choices) -> Self {
        if draft.runs.is_empty() {
            return Self {
                corners: Vec::new(),
                stretch: None,
                on_lattice: Vec::new(),
                faithful: true,
                unit_share: 0.0,
            };
        }
        let layout = Layout::new(draft, draft.corners.iter().map(|&p| untilt.apply(p)).collect(), choices);
        let mut fixed = vec![false; draft.runs.len()];
        let lattice = lattice::fit(&layout, 0.0, exact, choices).or_else(|| {
            lattice::fit(&layout, WHOLE_WAY, exact, choices)
                .filter(|lattice| lattice.nodes.len() >= FEWEST_NODES)
        });
        let Some(lattice) = lattice else {
            let snapped = snap::snap(&layout, &fixed, choices);
            return Self {
                corners: upright(draft, snapped.corners),
                stretch: None,
                on_lattice: fixed,
                faithful: snapped.faithful,
                unit_share: 0.0,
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
        let snapped = snap::snap(&Layout::new(draft, corners, choices), &fixed, choices);
        let is_plain = lattice.is_plain && !fixed.contains(&false);
        let unit_share =
            mean(side_lengths(draft, &snapped.corners).map(|length| f64::from(is_plain && length < 1.5)));
        Self {
            corners: snapped.corners,
            stretch: lattice.stretch,
            unit_share,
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
    let unit = median(side_lengths(draft, &corners)).max(1e-9);
    let turned: Vec<_> = corners.iter().map(|&p| axis.local(p) / unit).collect();
    let origin = Bounds::around(turned.iter().copied()).min;
    turned.into_iter().map(|p| p - origin).collect()
}

fn side_lengths(draft: &Draft, corners: &[Point]) -> impl Iterator<Item = f64> {
    let pairs = draft.runs.iter().flat_map(|run| run.windows(2));
    pairs.map(|pair| corners[pair[0]].distance(corners[pair[1]]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridcount_figure::Figure;
    use gridcount_figure::count::{Shape, count};

    /// The squares and triangles that the runs through `corners` make once they are snapped.
    fn snapped(corners: Vec<Point>, runs: Vec<Vec<usize>>, precision: f64) -> [u64; 2] {
        let draft = Draft { corners, runs, pixel: 1.0, precision };
        let flat = Flat::of(&draft, &Homography::identity(), false, &mut Choices::default());
        let (shapes, figure) =
            ([Shape::Square, Shape::Triangle], Figure::new(&flat.segments(&draft), &[], &[]).unwrap());
        shapes.map(|shape| count(&figure, &shapes).total(shape).unwrap())
    }

    /// Of three rows of 100 pixels, between the columns at `xs`, with every corner a little out.
    fn table(xs: [f64; 4], diagonal: &[usize], precision: f64) -> [u64; 2] {
        let corner =
            |k: usize| Point::new(xs[k % 4], 100.0 * (k / 4) as f64) + Point::heading(2.0 * k as f64) * 0.5;
        let lines =
            (0..4).flat_map(|k| [Vec::from_iter(4 * k..4 * k + 4), Vec::from_iter((k..16).step_by(4))]);
        let runs = lines.chain([diagonal.to_vec()]).filter(|run| !run.is_empty());
        snapped((0..16).map(corner).collect(), runs.collect(), precision)
    }

    #[test]
    fn a_wider_column_is_meant_in_a_ruled_drawing_and_forgiven_in_a_sketch() {
        let wider = [0.0, 100.0, 200.0, 314.0];
        assert_eq!(table(wider, &[], RULED), [8, 0]);
        assert_eq!(table(wider, &[], CARELESS), [14, 0]);
    }

    #[test]
    fn a_diagonal_is_made_to_pass_through_its_corners() {
        assert_eq!(table([0.0, 101.0, 199.0, 300.0], &[0, 5, 10, 15], RULED), [14, 12]);
    }

    #[test]
    fn three_lines_off_any_lattice_are_made_to_meet() {
        let corners = [(90, 0), (0, 170), (200, 170), (44, 86), (101, 170), (146, 84), (98, 112)];
        let runs = [[0, 3, 1], [1, 4, 2], [2, 5, 0], [0, 6, 4], [1, 6, 5], [2, 6, 3]];
        let corners = corners.map(|(x, y)| Point::new(x.into(), y.into()));
        assert_eq!(snapped(corners.into(), runs.map(Vec::from).into(), RULED), [0, 16]);
    }
}
