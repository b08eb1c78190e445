//! Finds the regions that a figure's runs enclose: the bounded faces of its planar graph.
//!
//! The sides at each corner are sorted by angle. Following a side, and always taking the next side in that order, walks
//! round one face. Walks with a negative area go round the outside of a component, and are dropped.

use super::Figure;
use crate::geometry::{Bounds, Point, polygon};
use crate::stats::SortByNumber;

/// An enclosed area that no line divides. Separate parts of the figure that lie inside it are not subtracted from it.
pub struct Region {
    /// The corners in order round the boundary. A line that juts into the region is followed out and back.
    pub corners: Vec<Point>,
    /// The area, in the square of the figure's unit.
    pub area: f64,
    /// A point well inside the region.
    pub inside: Point,
}

impl Region {
    /// Whether `point` is inside the region.
    pub fn contains(&self, point: Point) -> bool {
        polygon::contains(&self.corners, point)
    }

    /// The region's bounding box.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners.iter().copied())
    }

    /// The region that `corners` enclose. `None` if they go round the outside of a component, or enclose no area.
    fn from_boundary(corners: Vec<Point>, tolerance: f64) -> Option<Self> {
        let area = Some(polygon::signed_area(&corners)).filter(|&area| area > tolerance * tolerance)?;
        let [from, to] =
            polygon::sides(&corners).max_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1])))?;
        // The inner point is half way from the middle of the longest side to the boundary opposite.
        let (start, along) = (from.towards(to, 0.5), (to - from).unit());
        let depth = |[a, b]: [Point; 2]| {
            let [a, b] = [a, b].map(|end| Point::new(along.dot(end - start), along.cross(end - start)));
            ((a.x <= 0.0) != (b.x <= 0.0)).then(|| a.y + (b.y - a.y) * a.x / (a.x - b.x))
        };
        let depth =
            polygon::sides(&corners).filter_map(depth).filter(|&depth| depth > tolerance).reduce(f64::min)?;
        Some(Self { inside: start + along.perpendicular() * (depth / 2.0), area, corners })
    }
}

impl Figure {
    /// The regions that the runs enclose. Circles are ignored.
    #[doc(hidden)]
    pub fn regions(&self) -> Vec<Region> {
        let (positions, mut neighbours) = (self.corners(), self.neighbours());
        let mut regions = Vec::new();
        for (corner, others) in neighbours.iter_mut().enumerate() {
            others.sort_by_number(|&other| (positions[other] - positions[corner]).angle());
        }
        let mut is_visited: Vec<_> = neighbours.iter().map(|others| vec![false; others.len()]).collect();
        for start in (0..positions.len())
            .flat_map(|corner| (0..neighbours[corner].len()).map(move |edge| (corner, edge)))
        {
            let ((mut corner, mut edge), mut outline) = (start, Vec::new());
            while !std::mem::replace(&mut is_visited[corner][edge], true) {
                outline.push(positions[corner]);
                // Taking the sharpest turn stays on the boundary of the same region.
                let (next, others) = (neighbours[corner][edge], &neighbours[neighbours[corner][edge]]);
                let back = others.iter().position(|&other| other == corner).unwrap_or(0);
                (corner, edge) = (next, (back + others.len() - 1) % others.len());
            }
            regions.extend(Region::from_boundary(outline, self.tolerance()));
        }
        regions
    }

    /// The number of regions that the runs enclose.
    #[doc(hidden)]
    pub fn region_count(&self) -> usize {
        self.regions().len()
    }

    /// Whether some line ends on another, or three lines meet at a point. Overlapping outlines only cross each other.
    #[doc(hidden)]
    pub fn is_subdivided(&self) -> bool {
        if self.neighbours().iter().any(|others| others.len() == 3 || others.len() > 4) {
            return true;
        }
        let mut runs_at = vec![0; self.corners().len()];
        (0..self.runs().len()).flat_map(|run| self.corners_on(run)).for_each(|corner| runs_at[corner] += 1);
        runs_at.into_iter().any(|runs| runs > 2)
    }

    /// The indices of the corners on `run`, in order from its start.
    pub(crate) fn corners_on(&self, run: usize) -> Vec<usize> {
        let along = self.direction_of(run).along;
        let mut stops: Vec<_> = self.crossings(run).iter().map(|crossing| crossing.corner as usize).collect();
        stops.sort_by_number(|&stop| along.dot(self.corners()[stop]));
        stops.dedup();
        stops
    }

    /// The adjacency lists: for each corner, the corners that are one side away.
    fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.corners().len()];
        for run in 0..self.runs().len() {
            for pair in self.corners_on(run).windows(2) {
                if !neighbours[pair[0]].contains(&pair[1]) {
                    neighbours[pair[0]].push(pair[1]);
                    neighbours[pair[1]].push(pair[0]);
                }
            }
        }
        neighbours
    }
}
