//! The regions into which a figure's runs cut the plane.

use super::Figure;
use crate::geometry::{Bounds, Point, polygon};
use crate::stats::SortByNumber;

/// An undivided region. Parts of the figure that lie loose inside it are not cut out of it.
pub struct Region {
    /// In order round it. A line that juts into it is gone along and back.
    pub corners: Vec<Point>,
    pub area: f64,
    /// Some point that is well inside.
    pub inside: Point,
}

impl Region {
    pub fn holds(&self, point: Point) -> bool {
        polygon::holds(&self.corners, point)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners.iter().copied())
    }

    /// None if the corners go round the outside of something.
    fn within(corners: Vec<Point>, tolerance: f64) -> Option<Self> {
        let area = Some(polygon::signed_area(&corners)).filter(|&area| area > tolerance * tolerance)?;
        let [from, to] =
            polygon::sides(&corners).max_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])))?;
        // Half way from that side to whatever lies across from it.
        let (start, along) = (from.towards(to, 0.5), (to - from).unit());
        let depth = |[a, b]: [Point; 2]| {
            let [a, b] = [a, b].map(|end| Point::new(along.dot(end - start), along.cross(end - start)));
            ((a.x <= 0.0) != (b.x <= 0.0)).then(|| a.y + (b.y - a.y) * a.x / (a.x - b.x))
        };
        let depth =
            polygon::sides(&corners).filter_map(depth).filter(|&depth| depth > tolerance).reduce(f64::min)?;
        Some(Self { inside: start + along.turned() * (depth / 2.0), area, corners })
    }
}

impl Figure {
    pub fn regions(&self) -> Vec<Region> {
        let (at, mut neighbours) = (self.corners(), self.neighbours());
        let mut regions = Vec::new();
        for (corner, others) in neighbours.iter_mut().enumerate() {
            others.sort_by_number(|&other| (at[other] - at[corner]).angle());
        }
        let mut walked: Vec<_> = neighbours.iter().map(|others| vec![false; others.len()]).collect();
        for start in
            (0..at.len()).flat_map(|corner| (0..neighbours[corner].len()).map(move |arm| (corner, arm)))
        {
            let ((mut corner, mut arm), mut outline) = (start, Vec::new());
            while !std::mem::replace(&mut walked[corner][arm], true) {
                outline.push(at[corner]);
                // The sharpest turn keeps to one region.
                let (next, others) = (neighbours[corner][arm], &neighbours[neighbours[corner][arm]]);
                let back = others.iter().position(|&other| other == corner).unwrap_or(0);
                (corner, arm) = (next, (back + others.len() - 1) % others.len());
            }
            regions.extend(Region::within(outline, self.tolerance()));
        }
        regions
    }

    /// How many regions there are.
    pub fn cells(&self) -> usize {
        self.regions().len()
    }

    /// Whether some line ends on another, or three meet. Outlines that are laid over each other only cross.
    pub fn is_subdivided(&self) -> bool {
        self.neighbours().iter().any(|others| others.len() == 3 || others.len() > 4) || {
            let mut runs = vec![0; self.corners().len()];
            (0..self.runs().len()).flat_map(|run| self.stops(run)).for_each(|corner| runs[corner] += 1);
            runs.into_iter().any(|runs| runs > 2)
        }
    }

    /// The corners of `run`, from its start.
    pub(crate) fn stops(&self, run: usize) -> Vec<usize> {
        let (along, mut stops) = (
            self.direction_of(run).along,
            Vec::from_iter(self.crossings(run).iter().map(|c| c.corner as usize)),
        );
        stops.sort_by_number(|&stop| along.dot(self.corners()[stop]));
        stops.dedup();
        stops
    }

    /// For each corner, those that are one side away.
    fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.corners().len()];
        for run in 0..self.runs().len() {
            for pair in self.stops(run).windows(2) {
                if !neighbours[pair[0]].contains(&pair[1]) {
                    neighbours[pair[0]].push(pair[1]);
                    neighbours[pair[1]].push(pair[0]);
                }
            }
        }
        neighbours
    }
}
