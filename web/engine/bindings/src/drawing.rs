//! Answers as the page draws them.

use std::f64::consts::TAU;

use gridcount::{Answer, Circle, Part, Point, Segment, Step, Tally};
use serde_json::{Value, json};

/// Beyond so many shapes, one stands for each size. Fewer skip shapes of a sudoku grid; more are slow to send.
const MOST_STEPS: u64 = 5_000;
/// The straight legs of a circle, and of a shape's side on a page that may be bent.
const RIM_LEGS: u32 = 72;
const SIDE_LEGS: u32 = 4;

pub fn of(answer: &Answer) -> Value {
    let figure = answer.figure();
    json!({
        "sides": sides(answer, &figure.sides()),
        "gaps": sides(answer, &figure.gaps()),
        "corners": places(answer, figure.corners()),
        "dots": places(answer, figure.dots()),
        "circles": Value::from_iter(figure.circles().iter().map(|circle| places(answer, &rim(circle)))),
    })
}

pub fn sides(answer: &Answer, sides: &[Segment]) -> Value {
    sides.iter().map(|side| places(answer, &[side.from, side.to])).collect()
}

pub fn steps(answer: &Answer, tally: &Tally) -> Value {
    let path = |part: &Part| {
        let points = match part {
            Part::Polygon(corners) => ring(corners),
            Part::Circle(circle) => rim(circle),
            Part::Segment(side) => vec![side.from, side.to],
            _ => Vec::new(),
        };
        places(answer, &points)
    };
    let step = |Step { outline, reached, group, label, .. }| json!({"group": group, "label": label, "reached": reached, "paths": Value::from_iter(outline.parts.iter().map(path))});
    answer.steps(tally, MOST_STEPS).into_iter().map(step).collect()
}

fn places(answer: &Answer, points: &[Point]) -> Value {
    points.iter().map(|&point| answer.locate(point)).map(|Point { x, y }| json!([x, y])).collect()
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
