//! The places in a figure where part of a shape can be pinned: points, and the centres of circles.

use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::figure::Figure;
use crate::geometry::{Circle, Point};

type Index = RTree<GeomWithData<[f64; 2], usize>>;

/// A figure's points (its corners and loose ends, or else its dots), then its circles, by number.
pub(super) struct Sites {
    /// A point is a circle of no radius.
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
            let entry = |site: usize| GeomWithData::new([all[site].centre.x, all[site].centre.y], site);
            RTree::bulk_load(sites.map(entry).collect())
        };
        let (point_index, circle_index) = (index(0..points.len()), index(points.len()..all.len()));
        Self { all, runs_at, points_on, point_index, circle_index }
    }

    pub fn all(&self) -> &[Circle] {
        &self.all
    }

    /// The point nearest to `place`, if it is within `reach`.
    pub fn point_near(&self, place: Point, reach: f64) -> Option<usize> {
        self.best(&self.point_index, Circle::new(place, 0.0), reach, 0.0)
    }

    /// The circle most like `wanted`, if its centre is within `reach` and its radius within `give`.
    pub fn circle_near(&self, wanted: Circle, reach: f64, give: f64) -> Option<usize> {
        self.best(&self.circle_index, wanted, reach, give)
    }

    fn best(&self, index: &Index, wanted: Circle, reach: f64, give: f64) -> Option<usize> {
        let radius_error = |site: usize| (self.all[site].radius - wanted.radius).abs();
        let error = |site: usize| self.all[site].centre.distance(wanted.centre) + radius_error(site);
        index
            .locate_within_distance([wanted.centre.x, wanted.centre.y], reach * reach)
            .map(|entry| entry.data)
            .filter(|&site| radius_error(site) <= give)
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
