//! A figure as individual sides, for editing it. A side is the part of a run from one corner to the next, or to a loose
//! end.
//!
//! This lists the sides that a figure has and the missing ones that a user might add, and rebuilds a figure from edited
//! or stored parts.

use super::{Figure, FigureError};
use crate::geometry::{Axis, Bounds, Circle, Point, Segment};
use crate::stats::{SortByNumber, median};

/// Most directions in which missing sides are sought, taking those with most runs first. A higher value offers chance
/// alignments; a lower one leaves real directions out.
const MAX_DIRECTIONS: usize = 6;
/// How far two lines may be extended to meet at a missing corner, in median side lengths. A lower value does not offer
/// the corner cell of a grid; a higher one offers extra sides around every star.
const MISSING_CORNER_REACH: f64 = 1.2;

impl Figure {
    /// The figure with nothing in it.
    pub fn empty() -> Self {
        Self::new(&[], &[], &[]).expect("nothing is within every limit")
    }

    /// Every run, split at its corners. A side goes from one corner to the next, or to a loose end.
    pub fn sides(&self) -> Vec<Segment> {
        let of_run = |(index, run): (usize, &Segment)| {
            let stops = self.corners_on(index).into_iter().map(|corner| self.corners()[corner]);
            let cuts = self.0.cuts.iter().copied().filter(|&cut| run.distance(cut) <= self.tolerance());
            let mut points: Vec<_> = [run.from, run.to].into_iter().chain(stops).chain(cuts).collect();
            points.sort_by_number(|point| point.distance(run.from));
            points.dedup_by(|a, b| a.distance(*b) <= 2.0 * self.tolerance());
            points.windows(2).map(|pair| Segment::new(pair[0], pair[1])).collect::<Vec<_>>()
        };
        self.runs().iter().enumerate().flat_map(of_run).collect()
    }

    /// The length of the shortest side between two corners, or else of the shortest run.
    pub(crate) fn shortest_side(&self) -> f64 {
        let between = |run: usize| {
            let stops = self.corners_on(run);
            stops
                .windows(2)
                .map(|ends| self.corners()[ends[0]].distance(self.corners()[ends[1]]))
                .collect::<Vec<_>>()
        };
        let sides = (0..self.runs().len()).flat_map(between).reduce(f64::min);
        sides.unwrap_or_else(|| self.runs().iter().map(Segment::length).fold(f64::INFINITY, f64::min))
    }

    /// Whether the figure is three or more lines that meet at one point, with no other corner and no circle.
    #[doc(hidden)]
    pub fn is_fan(&self) -> bool {
        self.corners().len() == 1 && self.runs().len() > 2 && self.circles().is_empty()
    }

    /// The corners, loose ends and dots of a `run`, in order.
    pub(crate) fn points_on(&self, run: usize) -> Vec<Point> {
        let (line, tolerance) = (self.runs()[run], 2.0 * self.tolerance());
        let stops = self.corners_on(run).into_iter().map(|corner| self.corners()[corner]);
        let dots = self.dots().iter().copied().filter(|&dot| line.distance(dot) <= tolerance);
        let mut points: Vec<_> = stops.chain([line.from, line.to]).chain(dots).collect();
        points.sort_by_number(|point| point.distance(line.from));
        points.dedup_by(|a, b| a.distance(*b) <= tolerance);
        points
    }

    /// The missing sides that a user might add. Each follows one of the figure's directions, from a corner to the next,
    /// or from the end of a run to the next line or to a missing corner.
    pub fn gaps(&self) -> Vec<Segment> {
        let mut directions: Vec<_> = self.directions().iter().collect();
        directions.sort_by_number(|direction| -(direction.runs.len() as f64));
        let tolerance = 4.0 * self.tolerance();
        let reach = MISSING_CORNER_REACH * median(self.sides().iter().map(Segment::length));
        let mut gaps = Vec::new();
        for direction in directions.into_iter().take(MAX_DIRECTIONS) {
            let (mut corners, runs) = (self.corners().to_vec(), &self.runs()[direction.runs.clone()]);
            corners.sort_by_number(|&corner| direction.offset(corner));
            for line in corners.chunk_by(|&a, &b| direction.offset(b) - direction.offset(a) <= tolerance) {
                let axis = Axis { origin: line[0], along: direction.along };
                let runs_on_line: Vec<_> =
                    runs.iter().filter(|run| axis.local(run.from).y.abs() <= tolerance).collect();
                let mut stops: Vec<_> = line.iter().map(|&corner| axis.local(corner).x).collect();
                if !runs_on_line.is_empty() {
                    stops.extend(self.crossings_along(axis, tolerance));
                    let [first, last] =
                        [f64::min, f64::max].map(|pick| stops.iter().copied().fold(0.0, pick));
                    let extended: Vec<_> = self.crossings_along(axis, reach).collect();
                    let before =
                        extended.iter().copied().filter(|at| (first - reach..first - tolerance).contains(at));
                    let after =
                        extended.iter().copied().filter(|at| (last + tolerance..last + reach).contains(at));
                    stops.extend(before.reduce(f64::max));
                    stops.extend(after.reduce(f64::min));
                }
                stops.sort_by(f64::total_cmp);
                stops.dedup_by(|a, b| *a - *b <= tolerance);
                let point = |at: f64| axis.global(Point::new(at, 0.0));
                let sides = stops.windows(2).map(|pair| Segment::new(point(pair[0]), point(pair[1])));
                gaps.extend(
                    sides.filter(|side| {
                        runs_on_line.iter().all(|run| run.distance(side.middle()) > tolerance)
                    }),
                );
            }
        }
        gaps
    }

    /// How far along `axis` each run crosses it, or would if it were longer by `reach`.
    fn crossings_along(&self, axis: Axis, reach: f64) -> impl Iterator<Item = f64> {
        let crossing =
            move |run: &Segment| axis.crossing(Axis::of(run)).filter(|&at| run.distance(at) <= reach);
        self.runs().iter().filter_map(crossing).map(move |at| axis.local(at).x)
    }

    /// Rebuilds a stored figure with the tolerance, match length (`stick`) and point names that it had.
    #[doc(hidden)]
    pub fn restored(
        (segments, circles, dots): (&[Segment], &[Circle], &[Point]),
        tolerance: f64,
        stick: Option<f64>,
        names: Vec<(String, Point)>,
    ) -> Result<Self, FigureError> {
        let rebuilt = Self::new(segments, circles, dots)?;
        // A tolerance outside this range can only come from editing the file by hand, and is ignored.
        let relative_tolerance = tolerance / Bounds::around(rebuilt.extreme_points()).longer_side();
        let tolerance =
            if (1e-10..0.01).contains(&relative_tolerance) { tolerance } else { rebuilt.tolerance() };
        Ok(Self::with_tolerance(segments, circles, dots, tolerance)?.with(|restored| {
            restored.match_length =
                stick.filter(|&stick| stick > tolerance).unwrap_or(rebuilt.match_length());
            restored.names = names;
        }))
    }

    /// Builds an edited figure that keeps this one's tolerance, match length and names. Its sides are also split at
    /// `cuts`.
    #[doc(hidden)]
    pub fn rebuilt(
        &self,
        sides: &[Segment],
        circles: &[Circle],
        dots: &[Point],
        mut cuts: Vec<Point>,
    ) -> Result<Self, FigureError> {
        let rebuilt = Self::new(sides, circles, dots)?;
        if self.is_empty() {
            return Ok(rebuilt);
        }
        cuts.extend(&self.0.cuts);
        Ok(Self::with_tolerance(sides, circles, dots, self.tolerance())?.with(|remade| {
            (remade.match_length, remade.cuts, remade.names) =
                (self.0.match_length, cuts, self.0.names.clone());
        }))
    }
}
