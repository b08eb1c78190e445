//! Chooses how to count the kinds that are not closed shapes, from lines and angles to cubes and areas.

use crate::count::budget::WorkBudget;
use crate::count::condition::Condition;
use crate::count::options::{CountError, CountOptions};
use crate::count::outline::Part;
use crate::count::plan::{CountDetails, Plan, boxed};
use crate::count::school::angles::Angles;
use crate::count::school::cubes::Stack;
use crate::count::school::measures::{self, Area};
use crate::count::school::precomputed::Precomputed;
use crate::count::school::routes::Routes;
use crate::count::school::segments::Segments;
use crate::count::school::shading::Shading;
use crate::count::search::Search;
use crate::count::shape::Shape;
use crate::count::sizes::{Dimensions, Measurer, SizeStyle};
use crate::figure::Figure;
use crate::geometry::{Point, Segment};

/// The steps of work that finding regions or routes takes for each corner of the figure.
const CORNER_STEPS: u64 = 40;

/// The plan that counts `kind`, which is not a closed shape.
pub(super) fn plan(
    kind: Shape,
    figure: &Figure,
    options: &CountOptions,
    budget: &WorkBudget,
) -> Result<Plan, CountError> {
    let plan = |search, style, finding| Plan {
        searches: vec![search],
        measurer: Measurer::new(figure, style, 0.0),
        counts_by_size: None,
        finding,
    };
    if !matches!(kind, Shape::Line | Shape::Segment) {
        budget.spend(CORNER_STEPS * figure.corners().len() as u64).ok_or(CountError::CutShort)?;
    }
    if matches!(kind, Shape::Area | Shape::Perimeter) {
        // Each region is compared with every larger one.
        budget.spend((figure.corners().len() as u64).pow(2) / CORNER_STEPS).ok_or(CountError::CutShort)?;
    }
    Ok(match kind {
        Shape::Line => plan(boxed(Precomputed::lines(figure)), SizeStyle::Alike, None),
        Shape::Segment => plan(boxed(Segments(figure.clone())), SizeStyle::Parts, None),
        Shape::Angle => plan(boxed(Angles::new(figure)), SizeStyle::Parts, None),
        Shape::Corner => plan(boxed(Precomputed::corners(figure)), SizeStyle::Alike, None),
        // Circles would divide the regions too.
        Shape::Region | Shape::Shaded | Shape::Area | Shape::Perimeter | Shape::Match
            if !figure.circles().is_empty() =>
        {
            return Err(CountError::Unsuited);
        }
        Shape::Region => plan(boxed(Precomputed::regions(figure)), SizeStyle::Alike, None),
        Shape::Cube => {
            let stack = Stack::of(figure, options.down.unwrap_or(Point::new(0.0, 1.0)), budget);
            let stack = stack.ok_or(CountError::CutShort)?.ok_or(CountError::Unsuited)?;
            let is_wanted = |is_shown: bool| {
                options.conditions.iter().all(|condition| (*condition == Condition::Hidden) != is_shown)
            };
            let cubes = stack.cubes().filter(|&(_, _, is_shown)| is_wanted(is_shown));
            let cubes = cubes.map(|(layer, corners, _)| (vec![Part::Polygon(corners)], layer as f64));
            plan(boxed(Precomputed(cubes.collect())), SizeStyle::Layer, Some(CountDetails::Stack(stack)))
        }
        Shape::Path => {
            let routes = routes(figure, options).ok_or(CountError::Unsuited)?;
            let size = Dimensions { lengths: [1.0, 0.0, 0.0], tilted: false };
            let counts_by_size =
                Some(if routes.total() > 0 { vec![(size, routes.total())] } else { Vec::new() });
            Plan {
                counts_by_size,
                ..plan(boxed(Precomputed(Vec::new())), SizeStyle::Alike, Some(CountDetails::Routes(routes)))
            }
        }
        Shape::Match => plan(cell_sides(measures::matches(figure))?, SizeStyle::Alike, None),
        Shape::Perimeter => plan(
            cell_sides(measures::perimeter(figure, chosen_regions(options)?.as_deref()))?,
            SizeStyle::Alike,
            None,
        ),
        Shape::Area => {
            let area = Area::of(figure, chosen_regions(options)?.as_deref()).ok_or(CountError::Unsuited)?;
            let pieces =
                Precomputed::unsized_parts(area.0.iter().map(|region| Part::Polygon(region.0.clone())));
            plan(boxed(pieces), SizeStyle::Alike, Some(CountDetails::Area(area)))
        }
        // Closed shapes never get here, so this is `Shape::Shaded`.
        _ => {
            let chosen = chosen_regions(options)?;
            let shading = (chosen.as_deref().or(options.shaded))
                .and_then(|shaded| Shading::of(figure, shaded, options.is_measured))
                .ok_or(CountError::Unsuited)?;
            let pieces =
                Precomputed::unsized_parts(shading.pieces.iter().map(|piece| Part::Polygon(piece.0.clone())));
            plan(boxed(pieces), SizeStyle::Alike, Some(CountDetails::Shading(shading)))
        }
    })
}

/// For each region, whether the condition "shaded" or "unshaded" selects it. Gives `None` if there is no condition.
fn chosen_regions(options: &CountOptions) -> Result<Option<Vec<bool>>, CountError> {
    let Some(condition) = options.conditions.first() else { return Ok(None) };
    let shaded = options.shaded.ok_or(CountError::Unsuited)?;
    Ok(Some(shaded.iter().map(|&is_shaded| is_shaded == (*condition == Condition::Shaded)).collect()))
}

/// The shortest routes. Returns `None` if the candidate pairs of ends give different counts, or if the routes fail a
/// condition.
fn routes(figure: &Figure, options: &CountOptions) -> Option<Routes> {
    let all: Vec<_> =
        options.path_ends.iter().map(|&ends| Routes::of(figure, ends)).collect::<Option<_>>()?;
    let is_unambiguous = all.windows(2).all(|pair| pair[0].total() == pair[1].total());
    let is_allowed = |routes: &Routes| {
        !options.conditions.contains(&Condition::Stepwise) || routes.are_stepwise(figure.tolerance())
    };
    all.into_iter().next().filter(|routes| is_unambiguous && is_allowed(routes))
}

/// Lists the sides of cells that a measure found. `None` means that the figure cannot be measured in cells.
fn cell_sides(sides: Option<Vec<Segment>>) -> Result<Box<dyn Search>, CountError> {
    let sides = sides.ok_or(CountError::Unsuited)?;
    Ok(boxed(Precomputed::unsized_parts(sides.into_iter().map(Part::Segment))))
}
