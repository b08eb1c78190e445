//! Counts angles: the pairs of sides that leave one corner at less than 180°.

use crate::count::budget::WorkBudget;
use crate::count::outline::Part;
use crate::count::search::{Found, FoundShapes, Search, pairs};
use crate::figure::Figure;
use crate::geometry::{Point, Segment};
use crate::stats::SortByNumber;

/// Finds each angle from its corner. An angle's size is the number of parts into which other arms divide it.
pub(in crate::count) struct Angles {
    figure: Figure,
    arms: Vec<Vec<Arm>>,
}

/// A side, seen from the corner that it leaves.
#[derive(Clone, Copy)]
pub struct Arm {
    /// The index of the run that it lies on.
    pub run: usize,
    /// Its far end, which is the next corner or a loose end.
    pub end: Point,
}

/// For each corner, the sides that leave it, in order round it.
pub(crate) fn arms(figure: &Figure) -> Vec<Vec<Arm>> {
    let (at, mut arms) = (figure.corners(), vec![Vec::new(); figure.corners().len()]);
    for (run, Segment { from, to }) in figure.runs().iter().enumerate() {
        let corners = figure.corners_on(run);
        for (index, &corner) in corners.iter().enumerate() {
            let before = index.checked_sub(1).map_or(*from, |before| at[corners[before]]);
            let ends = [before, corners.get(index + 1).map_or(*to, |&next| at[next])];
            let ends = ends.into_iter().filter(|end| end.distance(at[corner]) > 2.0 * figure.tolerance());
            arms[corner].extend(ends.map(|end| Arm { run, end }));
        }
    }
    for (arms, &corner) in arms.iter_mut().zip(at) {
        arms.sort_by_number(|arm| (arm.end - corner).angle());
    }
    arms
}

impl Angles {
    pub fn new(figure: &Figure) -> Self {
        Self { figure: figure.clone(), arms: arms(figure) }
    }
}

impl Search for Angles {
    fn start_count(&self) -> usize {
        self.arms.len()
    }

    fn find(&self, corner: usize) -> FoundShapes<'_> {
        let (at, arms) = (self.figure.corners()[corner], &self.arms[corner]);
        let angle = move |((i, a), (j, b)): ((usize, &Arm), (usize, &Arm))| {
            let parts = if (a.end - at).cross(b.end - at) > 0.0 { j - i } else { arms.len() - (j - i) };
            let sides = [a, b].map(|arm| Part::Segment(Segment::new(at, arm.end)));
            (a.run != b.run).then(|| Found::Scaled(sides.into(), parts as f64))
        };
        Box::new(pairs(arms.iter().enumerate().collect()).filter_map(angle))
    }

    fn count(&self, corner: usize, budget: &WorkBudget) -> Option<u64> {
        budget.spend((self.arms[corner].len() as u64).pow(2)).map(|()| self.find(corner).count() as u64)
    }
}
