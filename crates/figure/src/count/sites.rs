//! [`Sites`]: the points and circles of a figure on which a pattern's landmarks can be placed, indexed by position.

use crate::figure::Figure;
use crate::geometry::{Circle, Point};
use crate::stats::SortByNumber;

/// The unit vector along which sites are sorted. No two points of a lattice have the same projection on it, so an exact
/// position leaves one site to try. That is several times as fast as an R-tree.
const SORT_AXIS: Point = Point::new(0.920_870_117_4, 0.389_869_499_8);

/// Each site's projection on [`SORT_AXIS`] and its number, sorted by projection.
type Index = Vec<(f64, usize)>;

/// A figure's sites, numbered: first its points (its corners and loose ends, or else its dots), then its circles.
pub(super) struct Sites {
    /// Every site. A point is stored as a circle of radius zero.
    all: Vec<Circle>,
    /// The runs through each point.
    runs_at: Vec<Vec<usize>>,
    /// The points on each run.
    points_on: Vec<Vec<usize>>,
    point_index: Index,
    circle_index: Index,
}

impl Sites {
    pub fn new(figure: &Figure) -> Self {
        let mut points = if figure.is_dotted() { figure.dots() } else { figure.corners() }.to_vec();
        let mut points_on = Vec::new();
        for (index, run) in figure.runs().iter().enumerate() {
            let mut on: Vec<_> = figure.crossings(index).iter().map(|c| c.corner as usize).collect();
            on.sort_unstable();
            on.dedup();
            for end in [run.from, run.to] {
                if on.iter().all(|&point| points[point].distance(end) > 2.0 * figure.tolerance()) {
                    on.push(points.len());
                    points.push(end);
                }
            }
            points_on.push(on);
        }
        let mut runs_at = vec![Vec::new(); points.len()];
        for (run, on) in points_on.iter().enumerate() {
            on.iter().for_each(|&point| runs_at[point].push(run));
        }

        let as_circles = points.iter().map(|&point| Circle::new(point, 0.0));
        let all: Vec<_> = as_circles.chain(figure.circles().iter().copied()).collect();
        let index = |sites: std::ops::Range<usize>| {
            let mut index: Index = sites.map(|site| (SORT_AXIS.dot(all[site].centre), site)).collect();
            index.sort_by_number(|entry| entry.0);
            index
        };
        let (point_index, circle_index) = (index(0..points.len()), index(points.len()..all.len()));
        Self { all, runs_at, points_on, point_index, circle_index }
    }

    pub fn all(&self) -> &[Circle] {
        &self.all
    }

    /// The point nearest to `position`, if it is within `max_distance`.
    pub fn point_near(&self, position: Point, max_distance: f64) -> Option<usize> {
        self.nearest(&self.point_index, Circle::new(position, 0.0), max_distance, 0.0)
    }

    /// The circle most like `wanted`, if its centre is within `max_distance` and its radius within `max_radius_error`.
    pub fn circle_near(&self, wanted: Circle, max_distance: f64, max_radius_error: f64) -> Option<usize> {
        self.nearest(&self.circle_index, wanted, max_distance, max_radius_error)
    }

    fn nearest(
        &self,
        index: &Index,
        wanted: Circle,
        max_distance: f64,
        max_radius_error: f64,
    ) -> Option<usize> {
        let radius_error = |site: usize| (self.all[site].radius - wanted.radius).abs();
        let error = |site: usize| self.all[site].centre.distance(wanted.centre) + radius_error(site);
        let along = SORT_AXIS.dot(wanted.centre);
        index[index.partition_point(|entry| entry.0 < along - max_distance)..]
            .iter()
            .take_while(|entry| entry.0 <= along + max_distance)
            .map(|entry| entry.1)
            .filter(|&site| {
                self.all[site].centre.distance(wanted.centre) <= max_distance
                    && radius_error(site) <= max_radius_error
            })
            .min_by(|&a, &b| error(a).total_cmp(&error(b)))
    }

    /// Whether one run passes through both points.
    pub fn joined(&self, a: usize, b: usize) -> bool {
        self.runs_at[a].iter().any(|run| self.runs_at[b].contains(run))
    }

    /// The other points on the runs through `point`.
    pub fn joined_to(&self, point: usize) -> impl Iterator<Item = usize> {
        let on_runs = self.runs_at[point].iter().flat_map(|&run| &self.points_on[run]);
        on_runs.copied().filter(move |&other| other != point)
    }

    /// The points on `run`.
    pub fn points_on(&self, run: usize) -> &[usize] {
        &self.points_on[run]
    }
}
