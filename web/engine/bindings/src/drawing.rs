//! Answers as the page draws them.

use std::f64::consts::TAU;

use gridcount::{Answer, Circle, Part, Point, Segment, Tally};
use serde::Serialize;
use tsify::Tsify;

/// Beyond so many shapes, one stands for each size. Fewer skip shapes of a sudoku grid; more are slow to send.
const MOST_STEPS: u64 = 5_000;
/// The straight legs of a circle, and of a shape's side on a page that may be bent.
const RIM_LEGS: u32 = 72;
const SIDE_LEGS: u32 = 4;

/// X and Y.
#[derive(Serialize, Tsify)]
pub struct Place(pub f64, pub f64);

/// The ends of a line, or the top left and bottom right corners of a box.
#[derive(Serialize, Tsify)]
pub struct Ends(Place, Place);

#[derive(Serialize, Tsify)]
pub struct Drawing {
    sides: Vec<Ends>,
    /// The sides that could be added.
    gaps: Vec<Ends>,
    corners: Vec<Place>,
    dots: Vec<Place>,
    circles: Vec<Vec<Place>>,
}

#[derive(Serialize, Tsify)]
pub struct Step {
    /// The place of its group in the working.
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
        circles: figure.circles().iter().map(|circle| places(answer, &rim(circle))).collect(),
    }
}

pub fn ends(Segment { from, to }: Segment) -> Ends {
    Ends(Place(from.x, from.y), Place(to.x, to.y))
}

pub fn sides(answer: &Answer, sides: &[Segment]) -> Vec<Ends> {
    sides.iter().map(|side| ends(Segment::new(answer.locate(side.from), answer.locate(side.to)))).collect()
}

pub fn steps(answer: &Answer, tally: &Tally) -> Vec<Step> {
    let path = |part: &Part| {
        let points = match part {
            Part::Polygon(corners) => ring(corners),
            Part::Circle(circle) => rim(circle),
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
    answer.steps(tally, MOST_STEPS).into_iter().map(step).collect()
}

fn places(answer: &Answer, points: &[Point]) -> Vec<Place> {
    points.iter().map(|&point| answer.locate(point)).map(|Point { x, y }| Place(x, y)).collect()
}

fn ring(corners: &[Point]) -> Vec<Point> {
    let shares = (0..SIDE_LEGS).map(|leg| f64::from(leg) / f64::from(SIDE_LEGS));
    let side = |(a, b): (&Point, &Point)| {
        Vec::from_iter(shares.clone().map(|t| Point::new(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y))))
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).flat_map(side).collect()
}

fn rim(&Circle { centre, radius }: &Circle) -> Vec<Point> {
    let turns = (0..=RIM_LEGS).map(|leg| (TAU * f64::from(leg) / f64::from(RIM_LEGS)).sin_cos());
    turns.map(|(sin, cos)| Point::new(centre.x + radius * cos, centre.y + radius * sin)).collect()
}
