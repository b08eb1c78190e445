//! Lines cut at their corners into spans, each of which may or may not be a side.

use super::corners;
use super::lines::Line;
use crate::geometry::Point;
use crate::vision::evidence::Evidence;
use crate::vision::leeway::Leeway;

/// A line that goes on so many canvas pixels past its last corner, and this share of the pitch, has a loose end. Less
/// makes ends of overshoots; more trims the arms of a small cross.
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
    pub spans: Vec<Span>,
    /// The usual distance between corners.
    pub pitch: f64,
    /// The corners from this index on are loose ends.
    first_loose: usize,
}

impl Graph {
    pub fn new(lines: &[Line], evidence: &Evidence, leeway: &mut Leeway) -> Self {
        let pitch = corners::pitch(lines);
        let found = corners::find(lines, evidence, pitch, leeway);
        let along = corners::stops(lines, &found);
        let mut corners: Vec<_> = found.iter().map(|corner| corner.at).collect();
        let mut spans = Vec::new();
        for (line, mut stops) in along.into_iter().enumerate() {
            for end in lines[line].extent() {
                if stops.iter().all(|stop| (stop.0 - end).abs() > TAIL_PIXELS.max(TAIL_PITCHES * pitch)) {
                    stops.push((end, corners.len()));
                    corners.push(lines[line].at(end));
                }
            }
            stops.sort_by(|a, b| a.0.total_cmp(&b.0));
            spans.extend(stops.windows(2).map(|pair| Span { line, corners: [pair[0].1, pair[1].1] }));
        }
        // Lines that run together between two corners are one side there.
        let mut seen = std::collections::HashSet::new();
        spans.retain(|span| {
            seen.insert((span.corners[0].min(span.corners[1]), span.corners[0].max(span.corners[1])))
        });
        Self { corners, spans, pitch, first_loose: found.len() }
    }

    pub fn is_loose(&self, corner: usize) -> bool {
        corner >= self.first_loose
    }

    /// Whether `span` is about as long as the pitch.
    pub fn is_usual(&self, span: usize) -> bool {
        (0.5..2.0).contains(&(self.length(span) / self.pitch))
    }

    pub fn ends(&self, span: usize) -> [Point; 2] {
        self.spans[span].corners.map(|corner| self.corners[corner])
    }

    pub fn length(&self, span: usize) -> f64 {
        let [from, to] = self.ends(span);
        from.distance(to)
    }

    /// Points along `span` about a canvas pixel apart, ends included.
    pub fn course(&self, span: usize, lines: &[Line]) -> Vec<Point> {
        let line = &lines[self.spans[span].line];
        let [from, to] = self.ends(span).map(|end| line.position(end));
        let steps = ((to - from) as usize).max(2);
        (0..=steps).map(|k| line.at(from + (to - from) * k as f64 / steps as f64)).collect()
    }
}
