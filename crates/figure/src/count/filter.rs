//! Keeps only the shapes that meet a question's [`Condition`]s.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use super::budget::WorkBudget;
use super::outline::Part;
use super::pieces::Pieces;
use super::plan::Plan;
use super::polygon::side_vectors;
use super::search::Found;
use super::{Condition, CountError, CountOptions, Shape};
use crate::figure::Figure;
use crate::geometry::{Point, polygon};
use crate::stats::SortByNumber;

/// The steps of work that listing one shape and testing one condition take.
const CONDITION_TEST_STEPS: u64 = 12;
/// The length, in cells, beyond which the tolerance of a measured length stops growing. A higher value lets 20 cells
/// pass for 21; a lower one rejects long sides that were measured a little off.
const MAX_TOLERANCE_CELLS: f64 = 5.0;

/// The facts about a figure that conditions are tested against.
struct Filter {
    /// The length of a cell's side, in the figure's unit.
    cell: f64,
    /// How far lengths may differ and be equal, in the figure's unit.
    tolerance: f64,
    /// How much more they may differ, as a share of their length. It is zero unless the figure was measured in a
    /// picture.
    relative_tolerance: f64,
    /// The unit vector that points down in the picture.
    down: Point,
    marks: Vec<Point>,
    /// The figure's regions, if a condition is about pieces or shading.
    pieces: Option<Pieces>,
    /// The shaded regions, if a condition is about shading.
    shaded_pieces: Option<Pieces>,
}

/// Restricts `plan` to the shapes that meet the conditions of `options`. "Smallest" and "largest" are applied last, among
/// the shapes that meet the others.
pub(super) fn apply_conditions(
    mut plan: Plan,
    figure: &Figure,
    options: &CountOptions,
    budget: &WorkBudget,
) -> Result<Plan, CountError> {
    let filter = Arc::new(Filter::new(figure, options).ok_or(CountError::Unsuited)?);
    let is_extreme = |condition: &&Condition| {
        matches!(condition.without_negation(), Condition::Smallest | Condition::Largest)
    };
    for condition in options.conditions.iter().filter(|condition| !is_extreme(condition)) {
        let condition = condition.clone();
        let (filter, steps) =
            (filter.clone(), CONDITION_TEST_STEPS + filter.pieces.as_ref().map_or(0, Pieces::steps));
        plan.keep(steps, move |found| filter.meets(found, &condition));
    }
    for condition in options.conditions.iter().filter(is_extreme) {
        let found = plan.found(budget).ok_or(CountError::CutShort)?;
        budget.spend(found.saturating_mul(CONDITION_TEST_STEPS)).ok_or(CountError::CutShort)?;
        let pick = if *condition.without_negation() == Condition::Smallest { f64::min } else { f64::max };
        let extreme = plan.finds().map(|found| linear_size(&found)).reduce(pick).unwrap_or(0.0);
        let (filter, is_wanted) = (filter.clone(), condition == condition.without_negation());
        plan.keep(CONDITION_TEST_STEPS, move |found| {
            filter.are_equal(linear_size(found), extreme) == is_wanted
        });
    }
    Ok(plan)
}

/// A length that ranks shapes by size: the square root of a polygon's area, or the stored length of a scaled shape.
fn linear_size(found: &Found) -> f64 {
    match found {
        Found::Scaled(_, length) => *length,
        polygon => polygon::signed_area(polygon.corners()).abs().sqrt(),
    }
}

/// The sides of a polygon, the two arms of an angle, or a single line, as vectors.
fn sides(found: &Found) -> Vec<Point> {
    let step = |part: &Part| if let Part::Segment(side) = part { Some(side.to - side.from) } else { None };
    match found {
        Found::Scaled(parts, _) if found.corners().is_empty() => parts.iter().filter_map(step).collect(),
        _ => side_vectors(found.corners()).collect(),
    }
}

impl Filter {
    /// Returns `None` if the figure lacks what a condition needs: cells, pieces or shading.
    fn new(figure: &Figure, options: &CountOptions) -> Option<Self> {
        use Condition::*;
        let has_condition = |predicate: fn(&Condition) -> bool| {
            options.conditions.iter().map(Condition::without_negation).any(predicate)
        };
        let is_about_shading = has_condition(|condition| matches!(condition, Shaded | Unshaded));
        let is_about_pieces = is_about_shading || has_condition(|condition| matches!(condition, Pieces(_)));
        if is_about_pieces && (figure.is_dotted() || !figure.circles().is_empty()) {
            return None;
        }
        let cell = if has_condition(|condition| matches!(condition, Area(_))) {
            figure.cell().filter(|cell| cell.is_square)?.side
        } else if has_condition(|condition| matches!(condition, Size(..) | Side(_))) {
            figure.cell()?.side
        } else {
            1.0
        };
        let shaded = if is_about_shading { Some(options.shaded?) } else { None };
        Some(Self {
            cell,
            tolerance: 2.0 * figure.tolerance(),
            relative_tolerance: options.relative_tolerance,
            down: options.down.unwrap_or(Point::new(0.0, 1.0)),
            marks: options.marks.into(),
            pieces: is_about_pieces.then(|| super::Pieces::of(figure)),
            shaded_pieces: shaded.map(|shaded| super::Pieces::among(figure, |region| shaded[region])),
        })
    }

    fn meets(&self, found: &Found, condition: &Condition) -> bool {
        let mut sides = sides(found);
        let is_line = sides.len() == 1;
        let widest_angle = self.widest_angle(&sides);
        let covered =
            |pieces: &Option<Pieces>| pieces.as_ref().map_or(0, |pieces| pieces.within(found.corners()));
        sides.sort_by_number(|side| side.length());
        let lengths: Vec<_> = sides.iter().map(|side| side.length()).collect();
        let shortest = lengths.first().copied().unwrap_or(0.0);
        let longest = lengths.last().copied().unwrap_or(0.0);
        let is_equilateral = self.are_equal(shortest, longest);
        let is_isosceles = lengths.windows(2).any(|pair| self.are_equal(pair[0], pair[1]));
        let lies_along = |direction: Point| {
            (is_line || !is_equilateral)
                && sides.last().is_some_and(|&side| self.is_parallel(side, direction))
        };
        match *condition {
            Condition::Size(a, b) => {
                self.are_equal(shortest, a.min(b) * self.cell)
                    && self.are_equal(longest, a.max(b) * self.cell)
            }
            Condition::Side(side) => {
                let matching = lengths.iter().filter(|&&length| self.are_equal(length, side * self.cell));
                matching.count() >= lengths.len().min(2)
            }
            Condition::Area(area) => {
                self.are_equal(polygon::signed_area(found.corners()).abs().sqrt(), area.sqrt() * self.cell)
            }
            Condition::Pieces(pieces) => covered(&self.pieces) == pieces,
            Condition::Is(Shape::Square) => is_equilateral && widest_angle.is_eq(),
            Condition::Is(Shape::Rhombus) | Condition::Equilateral => is_equilateral,
            Condition::Is(_) | Condition::Right => widest_angle.is_eq(),
            Condition::Acute => widest_angle.is_lt(),
            Condition::Obtuse => widest_angle.is_gt(),
            Condition::Isosceles => is_isosceles,
            Condition::Scalene => !is_isosceles,
            Condition::Tilted => !sides.iter().any(|&side| {
                self.is_parallel(side, self.down) || self.is_parallel(side, self.down.perpendicular())
            }),
            Condition::Horizontal => lies_along(self.down.perpendicular()),
            Condition::Vertical => lies_along(self.down),
            Condition::PointingUp => self.points_towards(found.corners(), -self.down),
            Condition::PointingDown => self.points_towards(found.corners(), self.down),
            Condition::Marked => self.marks.iter().all(|&mark| found.contains(mark, self.tolerance / 2.0)),
            Condition::Shaded => covered(&self.shaded_pieces) == covered(&self.pieces),
            Condition::Unshaded => covered(&self.shaded_pieces) == 0,
            Condition::Not(ref opposite) if **opposite == Condition::Marked => {
                !self.marks.iter().any(|&mark| found.contains(mark, self.tolerance / 2.0))
            }
            Condition::Not(ref opposite) => !self.meets(found, opposite),
            // These apply to a whole count, so no single shape can fail them.
            Condition::Smallest
            | Condition::Largest
            | Condition::Hidden
            | Condition::Across
            | Condition::FromTopLeft
            | Condition::FromBottomLeft
            | Condition::Between(..)
            | Condition::Stepwise => true,
        }
    }

    fn are_equal(&self, a: f64, b: f64) -> bool {
        (a - b).abs()
            <= self.tolerance + self.relative_tolerance * a.max(b).min(MAX_TOLERANCE_CELLS * self.cell)
    }

    /// Whether `side` is parallel to the unit vector `direction`.
    fn is_parallel(&self, side: Point, direction: Point) -> bool {
        side.cross(direction).abs() <= self.tolerance + 2.0 * self.relative_tolerance * side.length()
    }

    /// How the widest angle between neighbouring `sides` compares with a right angle.
    fn widest_angle(&self, sides: &[Point]) -> std::cmp::Ordering {
        let compare_with_right_angle = |a: Point, b: Point| {
            let allowed = self.tolerance / a.length().min(b.length()) + self.relative_tolerance * FRAC_PI_2;
            let cosine = a.unit().dot(b.unit());
            if cosine.abs() <= allowed { std::cmp::Ordering::Equal } else { 0.0_f64.total_cmp(&cosine) }
        };
        match *sides {
            [a, b] => compare_with_right_angle(a, b),
            _ => polygon::sides(sides)
                .map(|[a, b]| compare_with_right_angle(-a, b))
                .max()
                .unwrap_or(std::cmp::Ordering::Less),
        }
    }

    /// Whether a triangle has a side perpendicular to `direction`, and its third corner lies in that direction from it.
    fn points_towards(&self, corners: &[Point], direction: Point) -> bool {
        let &[a, b, c] = corners else { return false };
        let has_apex = |[apex, from, to]: [Point; 3]| {
            self.is_parallel(to - from, direction.perpendicular()) && (apex - from).dot(direction) > 0.0
        };
        [[a, b, c], [b, c, a], [c, a, b]].into_iter().any(has_apex)
    }
}
