//! One graph for all the looks: lines cut at their corners into spans, each of which may or may not be a side.
//!
//! It errs towards too many. Gaps that could be bridged and lines that could be the paper's are all in it.

pub mod clusters;
pub mod corners;
pub mod crossings;
pub mod groups;
mod membership;
pub mod runs;

use std::collections::HashMap;
use std::ops::Range;

pub use corners::Meeting;
pub use crossings::Crossings;
pub use groups::Group;

use super::trace::Line;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::{SortByNumber, mean};

/// A line that goes on so many canvas pixels past its last corner, and this share of the pitch, has a loose end. Less
/// makes ends of a pen's overshoots.
const TAIL_PIXELS: f64 = 12.0;
const TAIL_PITCHES: f64 = 0.2;

/// A line from one corner to the next, or to its loose end.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub line: usize,
    pub corners: [usize; 2],
}

/// In canvas pixels.
pub struct Graph {
    pub corners: Vec<Point>,
    /// Line by line, and in order along each.
    pub spans: Vec<Span>,
    /// The usual distance between corners.
    pub pitch: f64,
    /// How far lines miss the corners where three or more meet, on average.
    pub scatter: f64,
    /// The corners from this index on are loose ends.
    first_loose: usize,
}

impl Graph {
    pub fn new(lines: &[Line], crossings: &Crossings, is_one: impl FnMut(&Meeting) -> bool) -> Self {
        let found = corners::find(lines, crossings, is_one);
        let tail = TAIL_PIXELS.max(TAIL_PITCHES * crossings.pitch);
        let mut corners: Vec<_> = found.iter().map(|corner| corner.at).collect();
        let mut spans = Vec::new();
        for (line, mut stops) in crossings::stops(lines, &found).into_iter().enumerate() {
            for (end, firm_end) in lines[line].extent().into_iter().zip(lines[line].firm_extent()) {
                let is_tail = |end: f64| stops.iter().all(|stop| (stop.0 - end).abs() > tail);
                let is_last = stops.iter().all(|stop| (stop.0 - firm_end) * (end - firm_end) <= 0.0);
                let end = if is_last { firm_end } else { end };
                if is_tail(end) {
                    stops.push((end, corners.len()));
                    corners.push(lines[line].at(end));
                }
            }
            stops.sort_by_number(|stop| stop.0);
            spans.extend(stops.windows(2).map(|pair| Span { line, corners: [pair[0].1, pair[1].1] }));
        }
        // Lines that run together between two corners are one side there, of the line that has more crests on it.
        let ends = |span: &Span| [span.corners[0].min(span.corners[1]), span.corners[0].max(span.corners[1])];
        let darkness = |span: &Span| {
            let (line, [from, to]) = (&lines[span.line], span.corners.map(|corner| corners[corner]));
            line.unlit(from) + line.unlit(to) + from.distance(to) * (1.0 - line.density().min(1.0))
        };
        let mut owners = HashMap::new();
        for span in &spans {
            let owner = owners.entry(ends(span)).or_insert(*span);
            if darkness(span) < darkness(owner) {
                *owner = *span;
            }
        }
        spans.retain(|span| owners[&ends(span)].line == span.line);
        let scatter =
            mean(found.iter().filter(|corner| corner.crossings.len() > 1).map(|corner| corner.miss(lines)));
        Self { corners, spans, pitch: crossings.pitch, scatter, first_loose: found.len() }
    }

    pub fn is_loose(&self, corner: usize) -> bool {
        corner >= self.first_loose
    }

    pub fn ends(&self, span: usize) -> [Point; 2] {
        self.spans[span].corners.map(|corner| self.corners[corner])
    }

    pub fn middle(&self, span: usize) -> Point {
        let [from, to] = self.ends(span);
        from.towards(to, 0.5)
    }

    pub fn spans_of(&self, line: usize) -> Range<usize> {
        let first = |line: usize| self.spans.partition_point(|span| span.line < line);
        first(line)..first(line + 1)
    }

    /// The span that lies just where a `span` of an `other` graph of the same lines does.
    pub fn twin(&self, other: &Self, span: usize) -> Option<usize> {
        self.spans_of(other.spans[span].line).find(|&own| self.ends(own) == other.ends(span))
    }

    pub fn length(&self, span: usize) -> f64 {
        let [from, to] = self.ends(span);
        from.distance(to)
    }

    /// Points along `span` about a canvas pixel apart, ends included.
    pub fn course(&self, span: usize, lines: &[Line]) -> Vec<Point> {
        let line = &lines[self.spans[span].line];
        line.course(self.ends(span).map(|end| line.position(end)))
    }

    /// For each corner, those of `spans` that end there.
    pub fn arms(&self, spans: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut arms = vec![Vec::new(); self.corners.len()];
        spans
            .for_each(|span| self.spans[span].corners.into_iter().for_each(|corner| arms[corner].push(span)));
        arms
    }

    /// The `chosen` spans without their dead ends, which can be part of no shape.
    pub fn closed(&self, mut chosen: Vec<bool>) -> Vec<bool> {
        let mut arms = self.arms((0..chosen.len()).filter(|&span| chosen[span]));
        let mut next = Vec::from_iter(0..arms.len());
        while let Some(corner) = next.pop() {
            if let [span] = arms[corner][..] {
                chosen[span] = false;
                self.spans[span].corners.into_iter().for_each(|end| arms[end].retain(|&other| other != span));
                next.extend(self.spans[span].corners);
            }
        }
        chosen
    }
}
