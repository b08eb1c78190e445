//! Checks what a question assumes about its figure. For example, "How many triangles are in this square?" asks for all
//! the triangles only if the whole figure is a square.

use crate::count::Shape;
use crate::figure::Figure;
use crate::geometry::{Bounds, Hull, Point, polygon};

/// Largest relative difference between lengths that count as equal. It is generous because the words only name the
/// figure. A higher value accepts an oblong as a square; a lower one rejects a square that was drawn by eye.
const MAX_LENGTH_ERROR: f64 = 0.1;
/// Smallest sine of a turn in the outline that counts as a corner. A lower value counts the kinks in a measured side; a
/// higher one misses blunt corners.
const MIN_CORNER_SINE: f64 = 0.1;
/// The length to which the figure's longer side is scaled for its convex hull, which uses whole coordinates. A much
/// lower value rounds corners away.
const HULL_SIZE: f64 = 1e4;

/// Something that a question assumes about the figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Premise {
    /// The outline of the whole figure is a shape of this kind.
    Outline(Shape),
    /// The figure is this many cells wide and tall, either way round.
    Size(f64, f64),
    /// The figure is made of dots.
    Dots,
}

impl Premise {
    /// Whether the premise is true of `figure`.
    pub fn holds(self, figure: &Figure) -> bool {
        let size = Bounds::around(figure.extreme_points()).size();
        let are_equal = |a: f64, b: f64| (a - b).abs() <= MAX_LENGTH_ERROR * a.max(b);
        match self {
            Self::Dots => figure.is_dotted(),
            Self::Size(a, b) => figure.cell().is_some_and(|cell| {
                // A grid of dots is named by its dots, and not by the cells between them.
                let [x, y] =
                    [size.x, size.y].map(|side| (side / cell.side).round() + f64::from(figure.is_dotted()));
                [x, y] == [a, b] || [y, x] == [a, b]
            }),
            Self::Outline(Shape::Circle) => {
                figure.circles().iter().any(|circle| are_equal(2.0 * circle.radius, size.x.max(size.y)))
            }
            Self::Outline(kind) => match (kind, &outline(figure)[..]) {
                (Shape::Triangle, corners) => corners.len() == 3,
                (Shape::Hexagon, corners) => corners.len() == 6,
                (Shape::Square | Shape::Rhombus, &[a, b, c, _]) => are_equal(a.distance(b), b.distance(c)),
                (_, corners) => {
                    kind.is_closed() && kind != Shape::Square && kind != Shape::Rhombus && corners.len() == 4
                }
            },
        }
    }
}

/// The corners of the convex outline around `figure`, at some scale.
fn outline(figure: &Figure) -> Vec<Point> {
    let bounds = Bounds::around(figure.extreme_points());
    let scale = HULL_SIZE / bounds.longer_side().max(f64::MIN_POSITIVE);
    let hull = Hull::around(figure.extreme_points().map(|point| (point - bounds.min) * scale));
    let sides: Vec<_> = polygon::sides(hull.corners()).collect();
    let turns = sides.iter().zip(sides.iter().cycle().skip(1));
    let is_corner = |&(&[a, b], &[_, c]): &(&[Point; 2], &[Point; 2])| {
        (b - a).unit().cross((c - b).unit()).abs() > MIN_CORNER_SINE
    };
    turns.filter(is_corner).map(|(side, _)| side[1]).collect()
}
