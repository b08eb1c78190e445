//! The shapes that can be counted, and how each one is found and measured.

use std::sync::Arc;

use super::chords::Chords;
use super::circles::Circles;
use super::copies::Copies;
use super::effort::Effort;
use super::irregulars::Irregulars;
use super::ladders::Regularity;
use super::pattern::Pattern;
use super::pieces::Pieces;
use super::rails::Rails;
use super::school::{self, cubes::Stack, measures::Area, routes::Routes, shading::Shading};
use super::search::{Found, Search};
use super::sieve::{Kept, Oblongs};
use super::sizes::{Gauge, Measure, Style};
use super::{Brief, dots, ladders, lattice, triangles};
use crate::figure::Figure;
use crate::geometry::Point;

/// Radii within this share of each other are listed as one size. Circles in a picture are measured
/// to about 1%; much more, and the rings of a target would be lumped together.
const SAME_RADIUS: f64 = 0.03;

/// The steps of effort that listing a shape and holding it against one point take.
const POINT_TEST_STEPS: u64 = 4;

/// A kind of shape. It counts at any size and tilt, when all its sides are drawn unbroken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Four equal sides at right angles.
    Square,
    /// Four right angles. Squares are included.
    Rectangle,
    /// Any three sides.
    Triangle,
    /// Two pairs of parallel sides. Rectangles and rhombuses are included.
    Parallelogram,
    /// Four equal sides. Squares are included.
    Rhombus,
    /// Four sides, of which exactly one pair is parallel.
    Trapezoid,
    /// Any convex shape of four sides.
    Quadrilateral,
    /// A regular hexagon.
    Hexagon,
    /// A whole circle.
    Circle,
    /// A rectangle that is not a square.
    Oblong,
    /// A whole straight line.
    Line,
    /// A pair of points on one line. A point is a corner, a loose end, or a dot on the line.
    Segment,
    /// A pair of sides that leave one corner, and make less than 180°.
    Angle,
    /// A point where lines meet.
    Corner,
    /// An enclosed piece that no line divides.
    Region,
    /// One of the fewest unit cubes that look like the drawing, if each rests on the floor or on another.
    Cube,
    /// A route of least length along the lines, between two corners.
    Path,
    /// A region that a picture shades. [`Tally::share`](super::Tally::share) gives their part of the figure.
    Shaded,
    /// A side of a cell, as one match would make it.
    Match,
    /// A side of a cell on the figure's border.
    Perimeter,
    /// A region of a figure that has square cells. [`Tally::area`](super::Tally::area) gives how many cells they cover.
    Area,
}

/// What a count has found besides its shapes.
pub enum Finding {
    Stack(Stack),
    Routes(Routes),
    Shading(Shading),
    Area(Area),
}

/// Why a kind has no tally.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Uncounted {
    CutShort,
    /// The figure is not of the sort that it needs.
    Unsuited,
}

/// Everything needed to count one shape in one figure.
pub(super) struct Plan {
    /// Each instance is found by exactly one of these.
    pub searches: Vec<Box<dyn Search>>,
    pub gauge: Gauge,
    /// The counts by size, where they could be had without a search.
    pub shortcut: Option<Vec<(Measure, u64)>>,
    pub finding: Option<Finding>,
}

impl Plan {
    /// How many its searches find; none if that takes more than the effort.
    pub fn found(&self, effort: &Effort) -> Option<u64> {
        self.searches.iter().map(|search| search.total(effort)).sum()
    }

    pub fn finds(&self) -> impl Iterator<Item = Found> {
        self.searches.iter().flat_map(|search| (0..search.starts()).flat_map(|start| search.find(start)))
    }

    /// Leaves out the shapes that fail a `test`, which takes some `steps` of effort for each.
    pub fn keep(&mut self, steps: u64, test: impl Fn(&Found) -> bool + Send + Sync + 'static) {
        let test = Arc::new(test);
        let kept = |wider| boxed(Kept { wider, test: test.clone(), steps });
        (self.searches, self.shortcut) = (self.searches.drain(..).map(kept).collect(), None);
    }

    /// Narrows and groups the count of `kind` as `brief` asks.
    pub fn adapted(mut self, kind: Option<Shape>, figure: &Figure, brief: &Brief) -> Self {
        self.gauge.is_rough = brief.is_measured;
        if brief.by_pieces
            && !figure.is_dotted()
            && kind.is_some_and(|shape| shape != Shape::Circle && shape.is_closed())
        {
            (self.gauge.pieces, self.shortcut) = (Some(Pieces::of(figure)), None);
        }
        if !(brief.containing.is_empty() && brief.avoiding.is_empty()) && self.finding.is_none() {
            let (containing, avoiding, tolerance) =
                (brief.containing.to_vec(), brief.avoiding.to_vec(), figure.tolerance());
            self.keep(POINT_TEST_STEPS * (containing.len() + avoiding.len()) as u64, move |found| {
                let holds = |&point: &Point| found.holds(point, tolerance);
                containing.iter().all(holds) && !avoiding.iter().any(holds)
            });
        }
        self
    }
}

impl Shape {
    /// Every closed shape but [`Shape::Oblong`], which is only the rest of the rectangles.
    pub const ALL: &[Self] = &[
        Self::Square,
        Self::Rectangle,
        Self::Triangle,
        Self::Parallelogram,
        Self::Rhombus,
        Self::Trapezoid,
        Self::Quadrilateral,
        Self::Hexagon,
        Self::Circle,
    ];

    /// The other things that a figure alone has a count of.
    pub const SCHOOL: &[Self] =
        &[Self::Line, Self::Segment, Self::Angle, Self::Corner, Self::Region, Self::Cube];

    /// What is measured in the figure's cells.
    pub const MEASURES: &[Self] = &[Self::Area, Self::Perimeter, Self::Match];

    /// Every kind.
    pub fn every() -> impl Iterator<Item = Self> {
        let kinds = [Self::ALL, &[Self::Oblong], Self::SCHOOL, &[Self::Path, Self::Shaded], Self::MEASURES];
        kinds.into_iter().flatten().copied()
    }

    pub fn is_closed(self) -> bool {
        self <= Self::Oblong
    }

    /// Its name in the plural, such as `rhombuses`.
    pub fn name(self) -> &'static str {
        self.names().1
    }

    /// Its name in the singular, such as `rhombus`.
    pub fn singular(self) -> &'static str {
        self.names().0
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Square => ("square", "squares"),
            Self::Rectangle => ("rectangle", "rectangles"),
            Self::Triangle => ("triangle", "triangles"),
            Self::Parallelogram => ("parallelogram", "parallelograms"),
            Self::Rhombus => ("rhombus", "rhombuses"),
            Self::Trapezoid => ("trapezoid", "trapezoids"),
            Self::Quadrilateral => ("quadrilateral", "quadrilaterals"),
            Self::Hexagon => ("hexagon", "hexagons"),
            Self::Circle => ("circle", "circles"),
            Self::Oblong => ("oblong", "oblongs"),
            Self::Line => ("line", "lines"),
            Self::Segment => ("segment", "segments"),
            Self::Angle => ("angle", "angles"),
            Self::Corner => ("corner", "corners"),
            Self::Region => ("region", "regions"),
            Self::Cube => ("cube", "cubes"),
            Self::Path => ("path", "paths"),
            Self::Shaded => ("shaded", "shaded"),
            Self::Match => ("match", "matches"),
            Self::Perimeter => ("perimeter", "perimeter"),
            Self::Area => ("area", "area"),
        }
    }

    pub(super) fn plan(self, figure: &Figure, brief: &Brief, effort: &Effort) -> Result<Plan, Uncounted> {
        let parallelograms =
            |right_angles, equal_sides| parallelograms(figure, Regularity { right_angles, equal_sides });
        let (searches, style) = match self {
            Self::Square => (vec![parallelograms(true, true)], Style::Box),
            Self::Rectangle => (vec![parallelograms(true, false)], Style::Box),
            Self::Triangle => (vec![triangles(figure)], Style::Sides(3)),
            Self::Parallelogram => (vec![parallelograms(false, false)], Style::Sides(2)),
            Self::Rhombus => (vec![parallelograms(false, true)], Style::Sides(1)),
            Self::Trapezoid => (vec![trapezoids(figure)], Style::Area),
            Self::Quadrilateral => (quadrilaterals(figure), Style::Area),
            Self::Hexagon => (vec![boxed(Copies::new(figure, Pattern::regular(6), 0.0))], Style::Sides(1)),
            Self::Circle => (vec![boxed(Circles(figure.clone()))], Style::Radius),
            Self::Oblong => {
                let (rectangles, squares) = (parallelograms(true, false), parallelograms(true, true));
                (vec![boxed(Oblongs { rectangles, squares, tolerance: figure.tolerance() })], Style::Box)
            }
            _ => return school::plan(self, figure, brief, effort),
        };
        let spread = if self == Self::Circle { SAME_RADIUS } else { 0.0 };
        Ok(Plan {
            searches,
            gauge: Gauge::new(figure, style, spread),
            shortcut: self.shortcut(figure),
            finding: None,
        })
    }

    fn shortcut(self, figure: &Figure) -> Option<Vec<(Measure, u64)>> {
        match (self, figure.directions()) {
            (Self::Square, [_, ..]) => lattice::squares(figure),
            // Where all lines cross at right angles, the rhombuses are the squares.
            (Self::Rhombus, [across, down]) if across.is_perpendicular_to(down) => {
                let by_side =
                    |square: Measure| Measure { lengths: [square.lengths[0], 0.0, 0.0], tilted: false };
                Some(
                    lattice::squares(figure)?
                        .into_iter()
                        .map(|(size, count)| (by_side(size), count))
                        .collect(),
                )
            }
            _ => None,
        }
    }
}

/// The plan for copies of `pattern`. A pattern with no size has none.
pub(super) fn like(figure: &Figure, pattern: &Figure, tolerance: f64) -> Plan {
    let tolerance = tolerance.max(0.0);
    let copies = Pattern::of(pattern).map(|pattern| boxed(Copies::new(figure, pattern, tolerance)));
    let gauge = Gauge::new(figure, Style::Width, tolerance);
    Plan { searches: copies.into_iter().collect(), gauge, shortcut: None, finding: None }
}

pub(super) fn boxed(search: impl Search + 'static) -> Box<dyn Search> {
    Box::new(search)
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
    vec![parallelograms(figure, any), boxed(Irregulars { rails: Rails::new(figure), only_trapezoids: false })]
}

fn trapezoids(figure: &Figure) -> Box<dyn Search> {
    if figure.is_dotted() {
        boxed(Chords::new(figure, None))
    } else {
        boxed(Irregulars { rails: Rails::new(figure), only_trapezoids: true })
    }
}
