//! [`Plan`]: the searches that find one kind of shape in one figure, and how their results are measured.

use std::sync::Arc;

use super::budget::WorkBudget;
use super::options::CountOptions;
use super::pieces::Pieces;
use super::school::{cubes::Stack, measures::Area, routes::Routes, shading::Shading};
use super::search::{Found, Search};
use super::shape::Shape;
use super::sizes::{Dimensions, Measurer};
use super::subsets::Filtered;
use crate::figure::Figure;
use crate::geometry::Point;

/// The steps of work that listing a shape and testing whether it contains one point take.
const POINT_TEST_STEPS: u64 = 4;

/// The structure that a count worked out on the way to its total. The working explains the count from it.
pub enum CountDetails {
    /// The stack whose cubes were counted.
    Stack(Stack),
    /// The number of shortest routes to each corner.
    Routes(Routes),
    /// The shaded regions and their share of the figure.
    Shading(Shading),
    /// The regions that were measured.
    Area(Area),
}

/// Everything needed to count one shape in one figure.
pub(super) struct Plan {
    /// The searches. Each shape is found by exactly one of them.
    pub searches: Vec<Box<dyn Search>>,
    pub measurer: Measurer,
    /// The result, if it could be computed without running the searches.
    pub counts_by_size: Option<Vec<(Dimensions, u64)>>,
    pub finding: Option<CountDetails>,
}

impl Plan {
    /// Counts the shapes that the searches find. Returns `None` if the budget runs out.
    pub fn found(&self, budget: &WorkBudget) -> Option<u64> {
        self.searches.iter().map(|search| search.total(budget)).sum()
    }

    /// Lists the shapes that the searches find.
    pub fn finds(&self) -> impl Iterator<Item = Found> {
        self.searches.iter().flat_map(|search| (0..search.start_count()).flat_map(|start| search.find(start)))
    }

    /// Drops the shapes that fail `test`, which costs `steps` of work for each shape.
    pub fn keep(&mut self, steps: u64, test: impl Fn(&Found) -> bool + Send + Sync + 'static) {
        let test = Arc::new(test);
        let filtered = |inner| boxed(Filtered { inner, test: test.clone(), steps });
        self.searches = self.searches.drain(..).map(filtered).collect();
        self.counts_by_size = None;
    }

    /// Applies the `options` that group shapes by pieces, or that require or forbid points inside them.
    pub fn with_options(mut self, kind: Option<Shape>, figure: &Figure, options: &CountOptions) -> Self {
        self.measurer.is_measured = options.is_measured;
        let is_polygon = kind.is_some_and(|shape| shape != Shape::Circle && shape.is_closed());
        if options.by_pieces && is_polygon && !figure.is_dotted() {
            self.measurer.pieces = Some(Pieces::of(figure));
            self.counts_by_size = None;
        }
        let has_points = !options.containing.is_empty() || !options.avoiding.is_empty();
        if has_points && self.finding.is_none() {
            let (containing, avoiding, tolerance) =
                (options.containing.to_vec(), options.avoiding.to_vec(), figure.tolerance());
            self.keep(POINT_TEST_STEPS * (containing.len() + avoiding.len()) as u64, move |found| {
                let is_inside = |&point: &Point| found.contains(point, tolerance);
                containing.iter().all(is_inside) && !avoiding.iter().any(is_inside)
            });
        }
        self
    }
}

pub(super) fn boxed(search: impl Search + 'static) -> Box<dyn Search> {
    Box::new(search)
}
