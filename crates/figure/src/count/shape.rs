//! [`Shape`]: the kinds of thing that can be counted, and their names.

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

impl Shape {
    /// Every closed shape except [`Shape::Oblong`], whose shapes are already among the rectangles.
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

    /// The kinds that are not closed shapes, and that need nothing but the figure to be counted.
    pub const SCHOOL: &[Self] =
        &[Self::Line, Self::Segment, Self::Angle, Self::Corner, Self::Region, Self::Cube];

    /// The quantities that are measured in the figure's cells.
    pub const MEASURES: &[Self] = &[Self::Area, Self::Perimeter, Self::Match];

    /// Lists every kind.
    pub fn every() -> impl Iterator<Item = Self> {
        let kinds = [Self::ALL, &[Self::Oblong], Self::SCHOOL, &[Self::Path, Self::Shaded], Self::MEASURES];
        kinds.into_iter().flatten().copied()
    }

    /// Whether this is a polygon or a circle, as opposed to a line, an angle, a measure or the like.
    #[doc(hidden)]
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
}
