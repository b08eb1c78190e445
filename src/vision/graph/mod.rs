//! Builds a graph from lines: its vertices are corners, and its edges are *spans*, the parts of a line between
//! neighbouring corners. Each span may or may not be a side of the figure.
//!
//! ```text
//! crossings    lines        -> where each pair crosses, or would if it were a little longer
//! merge        crossings    -> corners, by merging crossings that are one point
//! (this file)  corners      -> spans
//! components   chosen spans -> connected components
//! ```
//!
//! The graph errs towards too many spans. It includes gaps that could be bridged and lines that could be the paper's.

pub mod components;
pub mod corner;
mod crossings;
pub mod merge;

use std::collections::HashMap;
use std::ops::Range;

pub use corner::TOUCH_PX;
pub use crossings::Crossings;
pub use merge::Meeting;

use super::trace::Line;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::{SortByNumber, mean};

/// Shortest overhang past a line's last corner that is a loose end, in canvas pixels. A higher value drops short
/// loose ends; a lower one makes loose ends of a pen's overshoots.
const MIN_LOOSE_END_PX: f64 = 12.0;
/// Shortest overhang that is a loose end, as a fraction of the corner spacing, where that is more than
/// [`MIN_LOOSE_END_PX`]. A higher value drops short loose ends; a lower one makes loose ends of a pen's overshoots.
const MIN_LOOSE_END_SPACINGS: f64 = 0.2;

/// The part of a line from one corner to the next, or to its loose end.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    /// The index of its line.
    pub line: usize,
    /// The indices of its two corners, in order along the line.
    pub corners: [usize; 2],
}

/// The corners of a set of lines and the spans between them, in canvas pixels.
pub struct Graph {
    pub corners: Vec<Point>,
    /// The spans, sorted by line and then by position along it.
    pub spans: Vec<Span>,
    /// The typical distance between neighbouring corners on a line.
    pub spacing: f64,
    /// How far lines miss the corners where three or more meet, on average.
    pub scatter: f64,
    /// The corners from this index on are loose ends.
    first_loose: usize,
}

impl Graph {
    /// Builds the graph of `lines`. `is_one` decides whether two nearby corners are merged.
    pub fn new(lines: &[Line], crossings: &Crossings, is_one: impl FnMut(&Meeting) -> bool) -> Self {
        let mut found = merge::find(lines, crossings, is_one);
        let scatter =
            mean(found.iter().filter(|corner| corner.crossings.len() > 1).map(|corner| corner.miss(lines)));
        merge::add_far(&mut found, lines, crossings);
        let min_overhang = MIN_LOOSE_END_PX.max(MIN_LOOSE_END_SPACINGS * crossings.spacing);
        let mut corners: Vec<_> = found.iter().map(|corner| corner.at).collect();
        let mut spans = Vec::new();
        for (line, mut stops) in corner::corners_by_line(lines, &found).into_iter().enumerate() {
            for (end, strong_end) in lines[line].visible_range().into_iter().zip(lines[line].strong_range()) {
                let is_loose_end = |end: f64| stops.iter().all(|stop| (stop.0 - end).abs() > min_overhang);
                // Trim the part of the end where the heatmap fades away, unless a corner lies on it.
                let is_last = stops.iter().all(|stop| (stop.0 - strong_end) * (end - strong_end) <= 0.0);
                let end = if is_last { strong_end } else { end };
                if is_loose_end(end) {
                    stops.push((end, corners.len()));
                    corners.push(lines[line].at(end));
                }
            }
            stops.sort_by_number(|stop| stop.0);
            spans.extend(stops.windows(2).map(|pair| Span { line, corners: [pair[0].1, pair[1].1] }));
        }
        // Where several lines join the same two corners, keep only the span of the one that is best supported
        // there.
        let ends = |span: &Span| [span.corners[0].min(span.corners[1]), span.corners[0].max(span.corners[1])];
        let lack_of_support = |span: &Span| {
            let line = &lines[span.line];
            let [from, to] = span.corners.map(|corner| corners[corner]);
            line.distance_beyond_ridge(from)
                + line.distance_beyond_ridge(to)
                + from.distance(to) * (1.0 - line.density().min(1.0))
        };
        let mut owners = HashMap::new();
        for span in &spans {
            let owner = owners.entry(ends(span)).or_insert(*span);
            if lack_of_support(span) < lack_of_support(owner) {
                *owner = *span;
            }
        }
        spans.retain(|span| owners[&ends(span)].line == span.line);
        Self { corners, spans, spacing: crossings.spacing, scatter, first_loose: found.len() }
    }

    /// A graph of these `corners`. Each of the `spans` is its line's index and two corners.
    #[cfg(test)]
    pub fn from_parts(corners: &[[f64; 2]], spans: &[(usize, [usize; 2])]) -> Self {
        Self {
            corners: corners.iter().map(|&[x, y]| Point::new(x, y)).collect(),
            spans: spans.iter().map(|&(line, corners)| Span { line, corners }).collect(),
            spacing: 1.0,
            scatter: 0.0,
            first_loose: corners.len(),
        }
    }

    /// Whether `corner` is only the free end of a line.
    pub fn is_loose(&self, corner: usize) -> bool {
        corner >= self.first_loose
    }

    /// The positions of the two corners of `span`.
    pub fn ends(&self, span: usize) -> [Point; 2] {
        self.spans[span].corners.map(|corner| self.corners[corner])
    }

    pub fn middle(&self, span: usize) -> Point {
        let [from, to] = self.ends(span);
        from.towards(to, 0.5)
    }

    /// The indices of the spans on `line`.
    pub fn spans_of(&self, line: usize) -> Range<usize> {
        let first = |line: usize| self.spans.partition_point(|span| span.line < line);
        first(line)..first(line + 1)
    }

    /// Finds the span with the same line and ends as a `span` of an `other` graph of the same lines.
    pub fn matching_span(&self, other: &Self, span: usize) -> Option<usize> {
        self.spans_of(other.spans[span].line).find(|&own| self.ends(own) == other.ends(span))
    }

    pub fn length(&self, span: usize) -> f64 {
        let [from, to] = self.ends(span);
        from.distance(to)
    }

    /// Points along `span` about a canvas pixel apart, ends included.
    pub fn polyline(&self, span: usize, lines: &[Line]) -> Vec<Point> {
        let line = &lines[self.spans[span].line];
        line.polyline(self.ends(span).map(|end| line.position(end)))
    }

    /// For each corner, those of `spans` that end there.
    pub fn incident_spans(&self, spans: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut incident_spans = vec![Vec::new(); self.corners.len()];
        spans.for_each(|span| {
            self.spans[span].corners.into_iter().for_each(|corner| incident_spans[corner].push(span))
        });
        incident_spans
    }

    /// Repeatedly removes the `chosen` spans that have a free end, since they can be part of no shape.
    pub fn without_dead_ends(&self, mut chosen: Vec<bool>) -> Vec<bool> {
        let mut incident_spans = self.incident_spans((0..chosen.len()).filter(|&span| chosen[span]));
        let mut next: Vec<_> = (0..incident_spans.len()).collect();
        while let Some(corner) = next.pop() {
            if let [span] = incident_spans[corner][..] {
                chosen[span] = false;
                self.spans[span]
                    .corners
                    .into_iter()
                    .for_each(|end| incident_spans[end].retain(|&other| other != span));
                next.extend(self.spans[span].corners);
            }
        }
        chosen
    }
}

#[cfg(test)]
mod tests {
    use crate::vision::choices::Choices;
    use crate::vision::test_scenes::{observations, segments, window};
    use gridcount_figure::geometry::{Point, Segment};

    /// Where the spans lie in a picture of the `drawn` lines.
    fn spans(drawn: &[Segment]) -> Vec<Segment> {
        let observations = observations(drawn, &[drawn]);
        let graph = observations.graph(&mut Choices::default());
        (0..graph.spans.len()).map(|span| observations.place(graph.ends(span))).collect()
    }

    #[test]
    fn the_extension_of_a_line_cuts_no_stub_off_a_side() {
        let spans = spans(&[window(), segments(&[[120.0, 120.0, 165.0, 159.0]])].concat());
        assert!(spans.iter().all(|span| span.length() > 40.0), "{spans:?}");
    }

    #[test]
    fn a_line_is_extended_past_one_crossing_to_the_loose_end_of_another() {
        let uprights = [20.0, 120.0, 170.0, 220.0].map(|x| [x, 20.0, x, 220.0]);
        let levels = [[20.0, 20.0, 125.0, 20.0], [20.0, 120.0, 220.0, 120.0], [20.0, 220.0, 220.0, 220.0]];
        let spans = spans(&segments(&[&uprights[..], &levels].concat()));
        assert!(spans.iter().any(|span| span.distance(Point::new(195.0, 20.0)) < 1.0), "{spans:?}");
    }
}
