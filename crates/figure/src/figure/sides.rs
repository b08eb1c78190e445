//! A figure side by side, for mending it: which sides it has, which it could have, and the figure with others.

use super::{Figure, FigureError};
use crate::geometry::{Axis, Bounds, Circle, Point, Segment};
use crate::stats::{SortByNumber, median};

/// Gaps are sought along so many directions, those with most runs first. More find chance alignments.
const MOST_DIRECTIONS: usize = 6;
/// Two lines may have lost their corner if they stop within so many usual sides of it. Less does not offer the corner
/// cell of a grid; more offers wings to every star.
const LOST: f64 = 1.2;

impl Figure {
    pub fn empty() -> Self {
        Self::new(&[], &[], &[]).expect("nothing is within every limit")
    }

    /// Its lines from each corner to the next, or to a loose end.
    pub fn sides(&self) -> Vec<Segment> {
        let of_run = |(index, run): (usize, &Segment)| {
            let stops = self.stops(index).into_iter().map(|corner| self.corners()[corner]);
            let cuts = self.0.cuts.iter().copied().filter(|&cut| run.distance(cut) <= self.tolerance());
            let mut points = Vec::from_iter([run.from, run.to].into_iter().chain(stops).chain(cuts));
            points.sort_by_number(|point| point.distance(run.from));
            points.dedup_by(|a, b| a.distance(*b) <= 2.0 * self.tolerance());
            Vec::from_iter(points.windows(2).map(|pair| Segment::new(pair[0], pair[1])))
        };
        self.runs().iter().enumerate().flat_map(of_run).collect()
    }

    /// The length of the shortest side between two corners, or else of the shortest run.
    pub(crate) fn shortest_side(&self) -> f64 {
        let between = |run: usize| {
            let stops = self.stops(run);
            Vec::from_iter(
                stops.windows(2).map(|ends| self.corners()[ends[0]].distance(self.corners()[ends[1]])),
            )
        };
        let sides = (0..self.runs().len()).flat_map(between).reduce(f64::min);
        sides.unwrap_or_else(|| self.runs().iter().map(Segment::length).fold(f64::INFINITY, f64::min))
    }

    /// Whether it is three lines or more that meet at one point, and nothing else.
    pub fn is_fan(&self) -> bool {
        self.corners().len() == 1 && self.runs().len() > 2 && self.circles().is_empty()
    }

    /// The corners, loose ends and dots of a `run`, in order.
    pub(crate) fn points_on(&self, run: usize) -> Vec<Point> {
        let (line, slack) = (self.runs()[run], 2.0 * self.tolerance());
        let stops = self.stops(run).into_iter().map(|corner| self.corners()[corner]);
        let dots = self.dots().iter().copied().filter(|&dot| line.distance(dot) <= slack);
        let mut points = Vec::from_iter(stops.chain([line.from, line.to]).chain(dots));
        points.sort_by_number(|point| point.distance(line.from));
        points.dedup_by(|a, b| a.distance(*b) <= slack);
        points
    }

    /// The sides that could be added: in each of the figure's directions, from a corner to the next, or from the end of a
    /// run to the next line or to a corner that is lost.
    pub fn gaps(&self) -> Vec<Segment> {
        let mut directions = Vec::from_iter(self.directions());
        directions.sort_by_number(|direction| -(direction.runs.len() as f64));
        let (mut gaps, slack, reach) =
            (Vec::new(), 4.0 * self.tolerance(), LOST * median(self.sides().iter().map(Segment::length)));
        for direction in directions.into_iter().take(MOST_DIRECTIONS) {
            let (mut corners, runs) = (self.corners().to_vec(), &self.runs()[direction.runs.clone()]);
            corners.sort_by_number(|&corner| direction.offset(corner));
            for line in corners.chunk_by(|&a, &b| direction.offset(b) - direction.offset(a) <= slack) {
                let axis = Axis { origin: line[0], along: direction.along };
                let own = Vec::from_iter(runs.iter().filter(|run| axis.local(run.from).y.abs() <= slack));
                let mut stops = Vec::from_iter(line.iter().map(|&corner| axis.local(corner).x));
                if !own.is_empty() {
                    stops.extend(self.crossings_of(axis, slack));
                    let [first, last] =
                        [f64::min, f64::max].map(|pick| stops.iter().copied().fold(0.0, pick));
                    let lost = Vec::from_iter(self.crossings_of(axis, reach));
                    stops.extend(
                        lost.iter()
                            .copied()
                            .filter(|at| (first - reach..first - slack).contains(at))
                            .reduce(f64::max),
                    );
                    stops.extend(
                        lost.iter()
                            .copied()
                            .filter(|at| (last + slack..last + reach).contains(at))
                            .reduce(f64::min),
                    );
                }
                stops.sort_by(f64::total_cmp);
                stops.dedup_by(|a, b| *a - *b <= slack);
                let point = |at: f64| axis.global(Point::new(at, 0.0));
                let sides = stops.windows(2).map(|pair| Segment::new(point(pair[0]), point(pair[1])));
                gaps.extend(sides.filter(|side| own.iter().all(|run| run.distance(side.middle()) > slack)));
            }
        }
        gaps
    }

    /// How far along `axis` each run crosses it, or would if it were longer by `reach`.
    fn crossings_of(&self, axis: Axis, reach: f64) -> impl Iterator<Item = f64> {
        let crossing =
            move |run: &Segment| axis.crossing(Axis::of(run)).filter(|&at| run.distance(at) <= reach);
        self.runs().iter().filter_map(crossing).map(move |at| axis.local(at).x)
    }

    /// A figure as it was stored, with the tolerance, the length of a match and the names that it had.
    pub fn restored(
        (segments, circles, dots): (&[Segment], &[Circle], &[Point]),
        tolerance: f64,
        stick: Option<f64>,
        names: Vec<(String, Point)>,
    ) -> Result<Self, FigureError> {
        let fresh = Self::new(segments, circles, dots)?;
        // Only an edit by hand leaves a tolerance outside these shares of the figure's size.
        let share = tolerance / Bounds::around(fresh.extremes()).longer_side();
        let tolerance = if (1e-10..0.01).contains(&share) { tolerance } else { fresh.tolerance() };
        Ok(Self::resolve(segments, circles, dots, tolerance)?.with(|restored| {
            (restored.stick, restored.names) =
                (stick.filter(|&stick| stick > tolerance).unwrap_or(fresh.stick()), names);
        }))
    }

    /// A figure of other parts, which are as exact as this one's. Its sides also end at `cuts`.
    pub fn remade(
        &self,
        sides: &[Segment],
        circles: &[Circle],
        dots: &[Point],
        mut cuts: Vec<Point>,
    ) -> Result<Self, FigureError> {
        let fresh = Self::new(sides, circles, dots)?;
        if self.is_empty() {
            return Ok(fresh);
        }
        cuts.extend(&self.0.cuts);
        Ok(Self::resolve(sides, circles, dots, self.tolerance())?.with(|remade| {
            (remade.stick, remade.cuts, remade.names) = (self.0.stick, cuts, self.0.names.clone());
        }))
    }
}
