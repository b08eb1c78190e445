//! The lines and shapes of an answer as the page draws them, in the picture's pixels.

use std::f64::consts::TAU;

use gridcount::{Answer, Circle, Part, Point, Segment, Tally};
use serde::Serialize;
use tsify::Tsify;

/// Largest number of shapes that are sent one by one. Beyond it, one example stands for each group. A higher value is
/// slow to send; a lower one skips shapes of a sudoku grid.
const MAX_STEPS: u64 = 5_000;
/// Number of straight segments that draw a circle. A higher value is more to send; a lower one shows corners.
const CIRCLE_SEGMENTS: u32 = 72;
/// Number of straight segments that draw a shape's side. A higher value is more to send; a lower one strays from the
/// lines on a bent page.
const SEGMENTS_PER_SIDE: u32 = 4;

/// A point, as its x and y.
#[derive(Serialize, Tsify)]
pub struct Place(pub f64, pub f64);

/// The ends of a line, or the top left and bottom right corners of a box.
#[derive(Serialize, Tsify)]
pub struct Ends(Place, Place);

/// The parts of a figure.
#[derive(Serialize, Tsify)]
pub struct Drawing {
    sides: Vec<Ends>,
    /// The sides that could be added.
    gaps: Vec<Ends>,
    corners: Vec<Place>,
    dots: Vec<Place>,
    circles: Vec<Vec<Place>>,
}

/// One shape to highlight, with the running count after it.
#[derive(Serialize, Tsify)]
pub struct Step {
    /// The index of its group in the working.
    group: usize,
    label: String,
    reached: u64,
    paths: Vec<Vec<Place>>,
}

pub fn of(answer: &Answer) -> Drawing {
    let figure = answer.figure();
    Drawing {
        sides: sides(answer, &figure.sides()),
        gaps: sides(answer, &figure.gaps()),
        corners: places(answer, figure.corners()),
        dots: places(answer, figure.dots()),
        circles: figure.circles().iter().map(|circle| places(answer, &circle_points(circle))).collect(),
    }
}

pub fn ends(Segment { from, to }: Segment) -> Ends {
    Ends(Place(from.x, from.y), Place(to.x, to.y))
}

/// Maps sides of the figure to the picture.
pub fn sides(answer: &Answer, sides: &[Segment]) -> Vec<Ends> {
    sides.iter().map(|side| ends(Segment::new(answer.locate(side.from), answer.locate(side.to)))).collect()
}

pub fn steps(answer: &Answer, tally: &Tally) -> Vec<Step> {
    let path = |part: &Part| {
        let points = match part {
            Part::Polygon(corners) => polygon_points(corners),
            Part::Circle(circle) => circle_points(circle),
            Part::Segment(side) => vec![side.from, side.to],
            _ => Vec::new(),
        };
        places(answer, &points)
    };
    let step = |gridcount::Step { outline, reached, group, label, .. }| Step {
        group,
        label,
        reached,
        paths: outline.parts.iter().map(path).collect(),
    };
    answer.steps(tally, MAX_STEPS).into_iter().map(step).collect()
}

fn places(answer: &Answer, points: &[Point]) -> Vec<Place> {
    points.iter().map(|&point| answer.locate(point)).map(|Point { x, y }| Place(x, y)).collect()
}

/// Points around a polygon, with several on each side.
fn polygon_points(corners: &[Point]) -> Vec<Point> {
    let shares = (0..SEGMENTS_PER_SIDE).map(|index| f64::from(index) / f64::from(SEGMENTS_PER_SIDE));
    let side = |(a, b): (&Point, &Point)| {
        shares.clone().map(|t| Point::new(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y))).collect::<Vec<_>>()
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).flat_map(side).collect()
}

/// Points around a circle.
fn circle_points(&Circle { centre, radius }: &Circle) -> Vec<Point> {
    let turns =
        (0..=CIRCLE_SEGMENTS).map(|index| (TAU * f64::from(index) / f64::from(CIRCLE_SEGMENTS)).sin_cos());
    turns.map(|(sin, cos)| Point::new(centre.x + radius * cos, centre.y + radius * sin)).collect()
}
