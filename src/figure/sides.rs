//! A figure side by side, for mending it: which sides it has, which it could have, and the figure with others.

use super::{Figure, FigureError};
use crate::geometry::{Circle, Point, Segment};

/// Gaps are sought along so many directions, those with most runs first. More find chance alignments.
const MOST_DIRECTIONS: usize = 6;

impl Figure {
    /// Its lines from each corner to the next, or to a loose end.
    pub fn sides(&self) -> Vec<Segment> {
        let of_run = |(index, run): (usize, &Segment)| {
            let stops = self.stops(index).into_iter().map(|corner| self.corners()[corner]);
            let mut points = Vec::from_iter([run.from].into_iter().chain(stops).chain([run.to]));
            points.dedup_by(|a, b| a.distance(*b) <= 2.0 * self.tolerance());
            Vec::from_iter(points.windows(2).map(|pair| Segment::new(pair[0], pair[1])))
        };
        self.runs().iter().enumerate().flat_map(of_run).collect()
    }

    /// The sides that could be added: from each corner to the next in one of the figure's directions, where no line
    /// joins them.
    pub fn gaps(&self) -> Vec<Segment> {
        let mut directions = Vec::from_iter(self.directions());
        directions.sort_by_key(|direction| std::cmp::Reverse(direction.runs.len()));
        let (mut gaps, slack) = (Vec::new(), 4.0 * self.tolerance());
        for direction in directions.into_iter().take(MOST_DIRECTIONS) {
            let (mut corners, runs) = (self.corners().to_vec(), &self.runs()[direction.runs.clone()]);
            corners.sort_by(|&a, &b| direction.offset(a).total_cmp(&direction.offset(b)));
            for line in corners.chunk_by_mut(|&a, &b| direction.offset(b) - direction.offset(a) <= slack) {
                line.sort_by(|&a, &b| direction.along.dot(a).total_cmp(&direction.along.dot(b)));
                let is_on =
                    |run: &&Segment| (direction.offset(run.from) - direction.offset(line[0])).abs() <= slack;
                let own = Vec::from_iter(runs.iter().filter(is_on));
                let is_drawn = |side: &Segment| own.iter().any(|run| run.distance(side.middle()) <= slack);
                gaps.extend(
                    line.windows(2).map(|pair| Segment::new(pair[0], pair[1])).filter(|side| !is_drawn(side)),
                );
            }
        }
        gaps
    }

    /// A figure of other parts, which are as exact as this one's.
    pub(crate) fn remade(
        &self,
        sides: &[Segment],
        circles: &[Circle],
        dots: &[Point],
    ) -> Result<Self, FigureError> {
        let fresh = Self::new(sides, circles, dots)?;
        if self.is_empty() { Ok(fresh) } else { Self::resolve(sides, circles, dots, self.tolerance()) }
    }
}
