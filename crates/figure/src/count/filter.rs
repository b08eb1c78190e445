//! Tests each shape that is found against some [`Condition`]s.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use super::effort::Effort;
use super::outline::Part;
use super::pieces::Pieces;
use super::polygon::steps;
use super::search::Found;
use super::shape::{Plan, Uncounted};
use super::{Brief, Condition, Shape};
use crate::figure::Figure;
use crate::geometry::{Point, polygon};
use crate::stats::SortByNumber;

/// The steps of effort that listing one shape and testing it take.
const TEST_STEPS: u64 = 12;
/// The leeway for a measured length grows with it up to this many cells. With more, 20 cells would pass for 21.
const MAX_SLACK_CELLS: f64 = 5.0;

/// What the conditions are measured against.
struct Filter {
    /// The side of a cell.
    cell: f64,
    /// How far lengths may differ and be equal, in the figure's unit.
    tolerance: f64,
    /// The same as a share of their size, for a figure that was measured.
    slack: f64,
    down: Point,
    marks: Vec<Point>,
    /// Only if a condition is about them.
    pieces: Option<Pieces>,
    shaded_pieces: Option<Pieces>,
}

/// Keeps the shapes of `plan` that meet the `brief`'s conditions.
pub(super) fn narrow(
    mut plan: Plan,
    figure: &Figure,
    brief: &Brief,
    effort: &Effort,
) -> Result<Plan, Uncounted> {
    let filter = Arc::new(Filter::new(figure, brief).ok_or(Uncounted::Unsuited)?);
    let is_extreme =
        |condition: &&Condition| matches!(condition.positive(), Condition::Smallest | Condition::Largest);
    for condition in brief.conditions.iter().filter(|condition| !is_extreme(condition)) {
        let condition = condition.clone();
        let (filter, steps) = (filter.clone(), TEST_STEPS + filter.pieces.as_ref().map_or(0, Pieces::steps));
        plan.keep(steps, move |found| filter.meets(found, &condition));
    }
    for condition in brief.conditions.iter().filter(is_extreme) {
        let found = plan.found(effort).ok_or(Uncounted::CutShort)?;
        effort.spend(found.saturating_mul(TEST_STEPS)).ok_or(Uncounted::CutShort)?;
        let pick = if *condition.positive() == Condition::Smallest { f64::min } else { f64::max };
        let extreme = plan.finds().map(|found| width(&found)).reduce(pick).unwrap_or(0.0);
        let (filter, is_wanted) = (filter.clone(), condition == condition.positive());
        plan.keep(TEST_STEPS, move |found| filter.are_equal(width(found), extreme) == is_wanted);
    }
    Ok(plan)
}

/// The side of a square of the same area, or a circle's radius.
fn width(found: &Found) -> f64 {
    match found {
        Found::Scaled(_, length) => *length,
        polygon => polygon::signed_area(polygon.corners()).abs().sqrt(),
    }
}

/// The sides of a polygon, the two arms of an angle, or a line.
fn sides(found: &Found) -> Vec<Point> {
    let step = |part: &Part| if let Part::Segment(side) = part { Some(side.to - side.from) } else { None };
    match found {
        Found::Scaled(parts, _) if found.corners().is_empty() => parts.iter().filter_map(step).collect(),
        _ => steps(found.corners()).collect(),
    }
}

impl Filter {
    /// None if the figure lacks what a condition needs: cells, pieces or shading.
    fn new(figure: &Figure, brief: &Brief) -> Option<Self> {
        use Condition::*;
        let any = |is_so: fn(&Condition) -> bool| brief.conditions.iter().map(Condition::positive).any(is_so);
        let is_about_shading = any(|condition| matches!(condition, Shaded | Unshaded));
        let is_about_pieces = is_about_shading || any(|condition| matches!(condition, Pieces(_)));
        if is_about_pieces && (figure.is_dotted() || !figure.circles().is_empty()) {
            return None;
        }
        let cell = match (any(|c| matches!(c, Area(_))), any(|c| matches!(c, Size(..) | Side(_)))) {
            (true, _) => figure.cell().filter(|cell| cell.is_square)?.side,
            (_, true) => figure.cell()?.side,
            _ => 1.0,
        };
        let shaded = if is_about_shading { Some(brief.shaded?) } else { None };
        Some(Self {
            cell,
            tolerance: 2.0 * figure.tolerance(),
            slack: brief.slack,
            down: brief.down.unwrap_or(Point::new(0.0, 1.0)),
            marks: brief.marks.into(),
            pieces: is_about_pieces.then(|| super::Pieces::of(figure)),
            shaded_pieces: shaded.map(|shaded| super::Pieces::among(figure, |region| shaded[region])),
        })
    }

    fn meets(&self, found: &Found, condition: &Condition) -> bool {
        let mut sides = sides(found);
        let is_line = sides.len() == 1;
        let turn = self.widest_angle(&sides);
        let covered =
            |pieces: &Option<Pieces>| pieces.as_ref().map_or(0, |pieces| pieces.within(found.corners()));
        sides.sort_by_number(|side| side.length());
        let lengths: Vec<_> = sides.iter().map(|side| side.length()).collect();
        let (shortest, longest) =
            (lengths.first().copied().unwrap_or(0.0), lengths.last().copied().unwrap_or(0.0));
        let is_equilateral = self.are_equal(shortest, longest);
        let is_isosceles = lengths.windows(2).any(|pair| self.are_equal(pair[0], pair[1]));
        let lies_along = |way: Point| {
            (is_line || !is_equilateral) && sides.last().is_some_and(|&side| self.is_along(side, way))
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
            Condition::Is(Shape::Square) => is_equilateral && turn.is_eq(),
            Condition::Is(Shape::Rhombus) | Condition::Equilateral => is_equilateral,
            Condition::Is(_) | Condition::Right => turn.is_eq(),
            Condition::Acute => turn.is_lt(),
            Condition::Obtuse => turn.is_gt(),
            Condition::Isosceles => is_isosceles,
            Condition::Scalene => !is_isosceles,
            Condition::Tilted => !sides
                .iter()
                .any(|&side| self.is_along(side, self.down) || self.is_along(side, self.down.turned())),
            Condition::Horizontal => lies_along(self.down.turned()),
            Condition::Vertical => lies_along(self.down),
            Condition::PointingUp => self.points(found.corners(), -self.down),
            Condition::PointingDown => self.points(found.corners(), self.down),
            Condition::Marked => self.marks.iter().all(|&mark| found.holds(mark, self.tolerance / 2.0)),
            Condition::Shaded => covered(&self.shaded_pieces) == covered(&self.pieces),
            Condition::Unshaded => covered(&self.shaded_pieces) == 0,
            Condition::Not(ref opposite) if **opposite == Condition::Marked => {
                !self.marks.iter().any(|&mark| found.holds(mark, self.tolerance / 2.0))
            }
            Condition::Not(ref opposite) => !self.meets(found, opposite),
            // These are about a whole count, and no single shape.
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
        (a - b).abs() <= self.tolerance + self.slack * a.max(b).min(MAX_SLACK_CELLS * self.cell)
    }

    /// Whether `side` is parallel to the unit step `way`.
    fn is_along(&self, side: Point, way: Point) -> bool {
        side.cross(way).abs() <= self.tolerance + 2.0 * self.slack * side.length()
    }

    /// How the widest angle between neighbouring `sides` compares with a right angle.
    fn widest_angle(&self, sides: &[Point]) -> std::cmp::Ordering {
        let compared = |a: Point, b: Point| {
            let allowed = self.tolerance / a.length().min(b.length()) + self.slack * FRAC_PI_2;
            let cosine = a.unit().dot(b.unit());
            if cosine.abs() <= allowed { std::cmp::Ordering::Equal } else { 0.0_f64.total_cmp(&cosine) }
        };
        match *sides {
            [a, b] => compared(a, b),
            _ => {
                polygon::sides(sides).map(|[a, b]| compared(-a, b)).max().unwrap_or(std::cmp::Ordering::Less)
            }
        }
    }

    /// Whether a triangle has a side across `way`, and its third corner lies that way from it.
    fn points(&self, corners: &[Point], way: Point) -> bool {
        let &[a, b, c] = corners else { return false };
        let has_apex = |[apex, from, to]: [Point; 3]| {
            self.is_along(to - from, way.turned()) && (apex - from).dot(way) > 0.0
        };
        [[a, b, c], [b, c, a], [c, a, b]].into_iter().any(has_apex)
    }
}
