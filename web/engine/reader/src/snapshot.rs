//! Answers as the page draws them. `web/src/protocol.ts` has the types.

use std::f64::consts::TAU;

use gridcount::{Answer, Circle, Part, Point, Segment, Shape, Step};
use serde_json::{Value, json};

use super::{Desk, kinds};

/// Beyond so many shapes, one stands for each size. Fewer skip shapes of a sudoku grid; more are slow to send.
const MOST_STEPS: u64 = 5_000;
/// The straight pieces of a circle, and of a shape's side on a page that may be bent. Fewer show corners.
const RIM_PIECES: u32 = 72;
const SIDE_PIECES: u32 = 4;

pub fn of(desk: &Desk) -> Value {
    let answer = desk.answer();
    let figure = answer.figure();
    let points = |points: &[Point]| Value::from_iter(points.iter().map(|&point| place(answer, point)));
    let sides =
        |sides: Vec<Segment>| Value::from_iter(sides.iter().map(|side| points(&[side.from, side.to])));
    let corners = |Segment { from, to }| [[from.x, from.y], [to.x, to.y]];
    let [undoable, redoable] = desk.figures[desk.chosen].room();
    json!({
        "answer": answer,
        "kind": desk.kind.name(),
        "kinds": Value::from_iter(kinds().map(|kind| json!({"name": kind.name(), "singular": kind.singular()}))),
        "sides": sides(figure.sides()),
        "gaps": sides(figure.gaps()),
        "corners": points(figure.corners()),
        "dots": points(figure.dots()),
        "circles": Value::from_iter(figure.circles().iter().map(|circle| points(&rim(circle)))),
        "figures": Vec::from_iter(desk.figures.iter().map(|figure| corners(figure.answer().place()))),
        "chosen": desk.chosen,
        "undoable": undoable,
        "redoable": redoable,
    })
}

pub fn steps(answer: &Answer, kind: Shape) -> Value {
    let path = |part: &Part| {
        let points = match part {
            Part::Polygon(corners) => ring(corners),
            Part::Circle(circle) => rim(circle),
            _ => Vec::new(),
        };
        Value::from_iter(points.into_iter().map(|point| place(answer, point)))
    };
    let step = |Step { outline, reached, .. }| json!({"size": outline.size, "reached": reached, "paths": Value::from_iter(outline.parts.iter().map(path))});
    answer
        .counts()
        .get(kind)
        .into_iter()
        .flat_map(|tally| gridcount::steps(tally, MOST_STEPS))
        .map(step)
        .collect()
}

fn place(answer: &Answer, point: Point) -> Value {
    let Point { x, y } = answer.locate(point);
    json!([x, y])
}

fn ring(corners: &[Point]) -> Vec<Point> {
    let shares = (0..SIDE_PIECES).map(|piece| f64::from(piece) / f64::from(SIDE_PIECES));
    let side = |(a, b): (&Point, &Point)| {
        Vec::from_iter(shares.clone().map(|t| Point::new(a.x + t * (b.x - a.x), a.y + t * (b.y - a.y))))
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).flat_map(side).collect()
}

fn rim(&Circle { centre, radius }: &Circle) -> Vec<Point> {
    let turns = (0..=RIM_PIECES).map(|piece| (TAU * f64::from(piece) / f64::from(RIM_PIECES)).sin_cos());
    turns.map(|(sin, cos)| Point::new(centre.x + radius * cos, centre.y + radius * sin)).collect()
}
