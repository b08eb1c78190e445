//! Chooses how each kind of shape is found and measured. Closed shapes are handled here, and the rest in `school`.

mod school;

use super::budget::WorkBudget;
use super::chords::Chords;
use super::circles::Circles;
use super::copies::Copies;
use super::ladders::Regularity;
use super::non_parallelograms::NonParallelograms;
use super::options::{CountError, CountOptions};
use super::pattern::Pattern;
use super::plan::{Plan, boxed};
use super::rails::Rails;
use super::search::Search;
use super::shape::Shape;
use super::sizes::{Dimensions, Measurer, SizeStyle};
use super::subsets::Oblongs;
use super::{dots, ladders, lattice, triangles};
use crate::figure::Figure;

/// Largest relative difference between radii that are listed as one size. Circles in a picture are measured to about
/// 1%, so a lower value separates equal circles; a much higher one merges the rings of a target.
const SAME_RADIUS_TOLERANCE: f64 = 0.03;

/// The plan that counts shapes of one `kind`.
pub(super) fn shapes(
    kind: Shape,
    figure: &Figure,
    options: &CountOptions,
    budget: &WorkBudget,
) -> Result<Plan, CountError> {
    let parallelograms =
        |right_angles, equal_sides| parallelograms(figure, Regularity { right_angles, equal_sides });
    let (searches, style) = match kind {
        Shape::Square => (vec![parallelograms(true, true)], SizeStyle::Box),
        Shape::Rectangle => (vec![parallelograms(true, false)], SizeStyle::Box),
        Shape::Triangle => (vec![triangles(figure)], SizeStyle::Sides(3)),
        Shape::Parallelogram => (vec![parallelograms(false, false)], SizeStyle::Sides(2)),
        Shape::Rhombus => (vec![parallelograms(false, true)], SizeStyle::Sides(1)),
        Shape::Trapezoid => (vec![trapezoids(figure)], SizeStyle::Area),
        Shape::Quadrilateral => (quadrilaterals(figure), SizeStyle::Area),
        Shape::Hexagon => (vec![boxed(Copies::new(figure, Pattern::regular(6), 0.0))], SizeStyle::Sides(1)),
        Shape::Circle => (vec![boxed(Circles(figure.clone()))], SizeStyle::Radius),
        Shape::Oblong => {
            let (rectangles, squares) = (parallelograms(true, false), parallelograms(true, true));
            (vec![boxed(Oblongs { rectangles, squares, tolerance: figure.tolerance() })], SizeStyle::Box)
        }
        _ => return school::plan(kind, figure, options, budget),
    };
    let relative_tolerance = if kind == Shape::Circle { SAME_RADIUS_TOLERANCE } else { 0.0 };
    Ok(Plan {
        searches,
        measurer: Measurer::new(figure, style, relative_tolerance),
        counts_by_size: counts_by_size(kind, figure),
        finding: None,
    })
}

/// Counts squares or rhombuses with the fast lattice method, where it applies.
fn counts_by_size(kind: Shape, figure: &Figure) -> Option<Vec<(Dimensions, u64)>> {
    match (kind, figure.directions()) {
        (Shape::Square, [_, ..]) => lattice::squares(figure),
        // Where all lines cross at right angles, the rhombuses are the squares.
        (Shape::Rhombus, [across, down]) if across.is_perpendicular_to(down) => {
            let by_side =
                |square: Dimensions| Dimensions { lengths: [square.lengths[0], 0.0, 0.0], tilted: false };
            let squares = lattice::squares(figure)?;
            Some(squares.into_iter().map(|(size, count)| (by_side(size), count)).collect())
        }
        _ => None,
    }
}

/// The plan that counts the copies of `pattern`. A pattern that has no size has no copies.
pub(super) fn copies(figure: &Figure, pattern: &Figure, tolerance: f64) -> Plan {
    let tolerance = tolerance.max(0.0);
    let copies = Pattern::of(pattern).map(|pattern| boxed(Copies::new(figure, pattern, tolerance)));
    let measurer = Measurer::new(figure, SizeStyle::Width, tolerance);
    Plan { searches: copies.into_iter().collect(), measurer, counts_by_size: None, finding: None }
}

fn triangles(figure: &Figure) -> Box<dyn Search> {
    if figure.is_dotted() {
        boxed(dots::Triangles(figure.clone()))
    } else {
        boxed(triangles::Triangles(Rails::new(figure)))
    }
}

fn parallelograms(figure: &Figure, wanted: Regularity) -> Box<dyn Search> {
    if figure.is_dotted() {
        boxed(Chords::new(figure, Some(wanted)))
    } else {
        boxed(ladders::Parallelograms(figure.clone(), wanted))
    }
}

fn quadrilaterals(figure: &Figure) -> Vec<Box<dyn Search>> {
    if figure.is_dotted() {
        return vec![boxed(dots::Quadrilaterals(figure.clone()))];
    }
    let any = Regularity { right_angles: false, equal_sides: false };
    vec![
        parallelograms(figure, any),
        boxed(NonParallelograms { rails: Rails::new(figure), only_trapezoids: false }),
    ]
}

fn trapezoids(figure: &Figure) -> Box<dyn Search> {
    if figure.is_dotted() {
        boxed(Chords::new(figure, None))
    } else {
        boxed(NonParallelograms { rails: Rails::new(figure), only_trapezoids: true })
    }
}
