//! The routes of least length along a figure's lines.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::figure::Figure;
use crate::geometry::{Point, Segment};

/// Routes are equally long within this many of the figure's tolerances for each of their sides.
const SLACK: f64 = 4.0;

/// How many of the shortest routes between two corners reach each corner that lies on one.
pub struct Routes {
    /// From the start to the end. There are none if no route joins those.
    pub numbers: Vec<(Point, u64)>,
    /// The sides that some route takes.
    pub sides: Vec<Segment>,
}

/// A point at which routes part or end, and what is known of the way there.
#[derive(Clone, Default)]
struct Stop {
    at: Point,
    next: Vec<usize>,
    distance: Option<f64>,
    /// The neighbours that a shortest route may come from.
    before: Vec<usize>,
    sides: f64,
}

impl Routes {
    /// Between the corners or loose ends that are nearest to two points. None if the number is too large to hold.
    pub fn of(figure: &Figure, ends: [Point; 2]) -> Option<Self> {
        let mut stops = stops(figure);
        let nearest = |end: Point| {
            (0..stops.len()).min_by(|&a, &b| stops[a].at.distance(end).total_cmp(&stops[b].at.distance(end)))
        };
        let none = Self { numbers: Vec::new(), sides: Vec::new() };
        let [Some(start), Some(end)] = ends.map(nearest) else { return Some(none) };
        let order = explore(&mut stops, start, figure.tolerance());

        let mut is_used = vec![false; stops.len()];
        is_used[end] = stops[end].distance.is_some();
        for &stop in order.iter().rev() {
            let is_own = is_used[stop];
            stops[stop].before.iter().for_each(|&before| is_used[before] |= is_own);
        }
        let (mut routes, mut numbers) = (none, vec![0_u64; stops.len()]);
        for stop in order.into_iter().filter(|&stop| is_used[stop]) {
            let Stop { at, before, .. } = &stops[stop];
            numbers[stop] = before
                .iter()
                .try_fold(u64::from(stop == start), |sum, &before| sum.checked_add(numbers[before]))?;
            routes.numbers.push((*at, numbers[stop]));
            routes.sides.extend(before.iter().map(|&before| Segment::new(stops[before].at, *at)));
        }
        Some(routes)
    }

    /// Whether every side is horizontal or vertical, and leads towards the end.
    pub fn are_stepwise(&self, tolerance: f64) -> bool {
        let ends = self.numbers.first().zip(self.numbers.last());
        let whole = ends.map_or(Point::default(), |(start, end)| end.0 - start.0);
        self.sides
            .iter()
            .map(|side| side.to - side.from)
            .all(|step| step.x.abs().min(step.y.abs()) <= SLACK * tolerance && step.dot(whole) > 0.0)
    }

    pub fn total(&self) -> u64 {
        self.numbers.last().map_or(0, |end| end.1)
    }
}

fn stops(figure: &Figure) -> Vec<Stop> {
    let mut stops = Vec::from_iter(figure.corners().iter().map(|&at| Stop { at, ..Stop::default() }));
    for (run, &Segment { from, to }) in figure.runs().iter().enumerate() {
        let mut along = figure.corners_on(run);
        for (end, is_first) in [(from, true), (to, false)] {
            if along.iter().all(|&stop| stops[stop].at.distance(end) > 2.0 * figure.tolerance()) {
                along.insert(if is_first { 0 } else { along.len() }, stops.len());
                stops.push(Stop { at: end, ..Stop::default() });
            }
        }
        for pair in along.windows(2) {
            stops[pair[0]].next.push(pair[1]);
            stops[pair[1]].next.push(pair[0]);
        }
    }
    stops
}

/// Dijkstra's search. It gives the stops that can be reached, the nearest first.
fn explore(stops: &mut [Stop], start: usize, tolerance: f64) -> Vec<usize> {
    // The bits of numbers that are not negative sort as the numbers do.
    let (mut queue, mut order) = (BinaryHeap::from([Reverse((0_u64, start))]), Vec::new());
    while let Some(Reverse((bits, stop))) = queue.pop() {
        if stops[stop].distance.is_some() {
            continue;
        }
        let (distance, at) = (f64::from_bits(bits), stops[stop].at);
        for next in stops[stop].next.clone() {
            let (length, sides) = (stops[next].at.distance(at), stops[next].sides + 1.0);
            match stops[next].distance {
                None => queue.push(Reverse(((distance + length).to_bits(), next))),
                Some(there) if there + length <= distance + (SLACK * sides * tolerance).min(length / 2.0) => {
                    stops[stop].before.push(next);
                    stops[stop].sides = sides;
                }
                Some(_) => {}
            }
        }
        stops[stop].distance = Some(distance);
        order.push(stop);
    }
    order
}
