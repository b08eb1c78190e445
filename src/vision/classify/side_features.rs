//! Computes the side classifier's inputs for every span of a graph.
//!
//! They are the span's own measurements, how those compare with its line's and with its *peers'* (the spans that
//! the heatmap shows clearly), and the drawing style. So a pale span is suspect in a bold figure, and not in a pale
//! one.
//!
//! Each input has a short name, which the training data stores. In those names and in [`SpanMeasurements`], `map` is
//! the network's heatmap along a span, `edge` is the edge detector's evidence, and `ink` is measured in the picture's
//! own pixels. [`log`] treats negative values as zero, and is offset so that it stays finite there.

use std::sync::Arc;

use rayon::prelude::*;

use super::ink::Ink;
use super::span_measurements::SpanMeasurements;
use super::{Features, Observations, ScoredGraph, log};
use crate::vision::graph::{Graph, TOUCH_PX};
use crate::vision::heatmaps::{Colour, LINE_WIDTH_PX};
use gridcount_figure::geometry::Hull;
use gridcount_figure::stats::{mean, ratio, weighted_quantile};

/// Sine of the largest angle between two lines that the inputs count as parallel. The classifier was fitted with
/// this value.
const MAX_PARALLEL_SINE: f64 = 0.1;

/// Largest ratio of two contrasts that may be of one ink. A higher value takes a pale ruled line for a part of
/// the figure; a lower one leaves paler sides out of its bold part.
const MAX_SAME_INK_RATIO: f64 = 1.8;

/// Statistics of the peers: the spans that the heatmap shows clearly.
struct PeerStats {
    /// The quartiles of their contrast.
    contrasts: [f64; 3],
    /// The upper quartile of their solidity.
    solidity: f64,
    /// The sum of their tints, weighted by length.
    tint: Colour,
    /// The convex hull of their corners.
    outline: Hull,
    features: Features<9>,
}

impl PeerStats {
    fn new(graph: &Graph, measurements: &[Arc<SpanMeasurements>]) -> Self {
        let spans = || (0..measurements.len()).filter(|&span| measurements[span].is_peer());
        let all = || spans().map(|span| &*measurements[span]);
        let at = |fraction: f64, of: fn(&SpanMeasurements) -> f64| {
            weighted_quantile(all().map(|peer| (of(peer), peer.length)), fraction)
        };
        let corners =
            spans().flat_map(|span| graph.spans[span].corners).filter(|&corner| !graph.is_loose(corner));
        Self {
            contrasts: [0.25, 0.5, 0.75].map(|fraction| at(fraction, |peer| peer.ink.contrast())),
            solidity: at(0.75, |peer| peer.ink.solidity),
            tint: all().map(|peer| peer.ink.tint * peer.length as f32).sum(),
            outline: Hull::around(corners.map(|corner| graph.corners[corner])),
            features: [
                ("peers", libm::log1p(spans().count() as f64)),
                ("peers' map", at(0.5, |peer| peer.map.mean)),
                ("peers' map least", at(0.25, |peer| peer.map.weakest_fifth)),
                ("peers' edge", at(0.5, |peer| peer.edge.mean)),
                ("peers' borders", mean(all().map(|peer| peer.ink.border / (peer.ink.contrast() + 1.0)))),
                ("peers' ink speck", at(0.5, |peer| peer.shown.weakest_spot)),
                ("peers' ink absent", at(0.75, |peer| peer.shown.absent)),
                ("peers' bare gap", libm::log1p(at(0.5, |peer| peer.covered.gap))),
                ("peers' long bare gap", libm::log1p(at(0.75, |peer| peer.covered.gap))),
            ],
        }
    }
}

/// The measurements of all the spans of one graph, from which each span's classifier inputs are computed.
pub struct SideFeatures<'a> {
    observations: &'a Observations,
    graph: &'a Graph,
    pub measurements: Vec<Arc<SpanMeasurements>>,
    peers: PeerStats,
    /// For each corner, the spans that end there.
    incident_spans: Vec<Vec<usize>>,
    /// For each span, whether it is part of a loop of spans that the heatmap shows clearly, however short they are.
    closes: Vec<bool>,
    /// The result of [`Self::find_bridge`].
    bridge: Option<(usize, f64)>,
    /// For each line, its contrast and the inputs that all its spans share.
    lines: Vec<(f64, Features<10>)>,
}

impl<'a> SideFeatures<'a> {
    /// Measures every span of `graph`, except those that an `earlier` graph of the same observations has too.
    pub fn new(observations: &'a Observations, graph: &'a Graph, earlier: Option<&ScoredGraph>) -> Self {
        let find = |span: usize| {
            let reused = earlier.and_then(|earlier| {
                Some(earlier.measurements[earlier.graph.matching_span(graph, span)?].clone())
            });
            reused.unwrap_or_else(|| {
                let polyline = graph.polyline(span, &observations.curves.lines);
                let polyline = match observations.curves.box_of(graph.spans[span].line) {
                    Some(freehand_box) => freehand_box.onto_ink(polyline),
                    None => {
                        observations.nodes.visible_part(observations.rounded_corners.straight_part(polyline))
                    }
                };
                SpanMeasurements::along(observations, &polyline).into()
            })
        };
        let measurements: Vec<_> = (0..graph.spans.len()).into_par_iter().map(find).collect();
        let mut spans = Self {
            peers: PeerStats::new(graph, &measurements),
            incident_spans: graph.incident_spans(0..measurements.len()),
            closes: graph.without_dead_ends(
                measurements.iter().map(|measurement| measurement.map.mean > 0.5).collect(),
            ),
            bridge: None,
            lines: Vec::new(),
            observations,
            graph,
            measurements,
        };
        spans.bridge = spans.find_bridge();
        spans.lines = (0..observations.curves.lines.len()).map(|line| spans.line_features(line)).collect();
        spans
    }

    /// For each span, the mean of the line and circle heatmaps together. Where a circle touches a side, the network
    /// marks only the circle.
    pub fn mean_probability(&self) -> Vec<f64> {
        self.measurements
            .iter()
            .map(|measurement| (measurement.map.mean + measurement.circle_probability).min(1.0))
            .collect()
    }

    /// The heatmap's mean over the weakest fifth of `span`.
    pub fn weakest_probability(&self, span: usize) -> f64 {
        self.measurements[span].map.weakest_fifth
    }

    /// From 0 to 1: how surely the network and the edge detector both see the weakest part of `span`.
    pub fn agreement(&self, span: usize) -> f64 {
        let SpanMeasurements { map, edge, .. } = &*self.measurements[span];
        map.weakest_fifth.powi(2) * edge.weakest_fifth
    }

    /// Finds the span that leads out of the figure's bold part, if there is exactly one, and the logarithm of how
    /// many times paler it is than any span within. It may be a ruled line that joins the figure to something else.
    fn find_bridge(&self) -> Option<(usize, f64)> {
        let contrast = |span: usize| self.measurements[span].ink.contrast();
        let peers = || (0..self.measurements.len()).filter(|&span| self.measurements[span].is_peer());
        let bold = peers().filter(|&span| contrast(span) * MAX_SAME_INK_RATIO > self.peers.contrasts[1]);
        let outline = Hull::around(bold.flat_map(|span| self.graph.ends(span)));
        let within = |span: usize| {
            self.graph.ends(span).iter().filter(|&&end| outline.depth(end) > -LINE_WIDTH_PX).count()
        };
        let [bridge] = peers().filter(|&span| within(span) == 1).collect::<Vec<_>>()[..] else { return None };
        let palest = peers().filter(|&span| within(span) == 2).map(contrast).reduce(f64::min)?;
        Some((bridge, (-self.measurements[bridge].log_contrast_ratio(palest)).max(0.0)))
    }

    /// All the classifier's inputs for `span`.
    pub fn features(&self, span: usize) -> Vec<(&'static str, f64)> {
        let own = self.measurements[span].features(self.graph.spacing);
        let line = &self.lines[self.graph.spans[span].line].1;
        [&own[..], &self.peer_features(span), line, &self.peers.features, &self.observations.style.features]
            .concat()
    }

    /// The contrast of the line at `index`, and the inputs that all its spans share.
    fn line_features(&self, index: usize) -> (f64, Features<10>) {
        let lines = &self.observations.curves.lines;
        let detail_image = &self.observations.detail_image;
        let line = &lines[index];
        let own = &self.measurements[self.graph.spans_of(index)];
        let contrast =
            weighted_quantile(own.iter().map(|span| (span.ink.contrast(), span.length * span.map.mean)), 0.5);
        // Ruled paper and a scanner's streak go on where the heatmap leaves off.
        let [low, high] = line.visible_range();
        let ink_beyond_ends =
            [[low - 4.0 * TOUCH_PX, low - TOUCH_PX], [high + TOUCH_PX, high + 4.0 * TOUCH_PX]].map(
                |beyond| {
                    let stroke = Ink::along(detail_image, &line.polyline(beyond)).stroke;
                    (stroke / (contrast + 1.0)).min(1.0)
                },
            );
        let distances_to_border =
            [low, high].map(|end| libm::log1p(detail_image.bounds.depth(line.at(end)).max(0.0)));
        let direction = line.tangent(low.midpoint(high)).along;
        let parallel =
            lines.iter().filter(|other| other.axis.along.cross(direction).abs() < MAX_PARALLEL_SINE);
        let features = [
            ("line's length", log((high - low) / self.observations.style.size)),
            ("line's clarity", line.clarity()),
            ("line is exact", line.is_exact.into()),
            ("line's wobble", log(line.wobble)),
            ("line's peers", mean(own.iter().map(|measurement| measurement.is_peer().into()))),
            ("line runs on at both ends", ink_beyond_ends[0].min(ink_beyond_ends[1])),
            ("line runs on at one end", ink_beyond_ends[0].max(ink_beyond_ends[1])),
            ("line's least room", distances_to_border[0].min(distances_to_border[1])),
            ("line's greatest room", distances_to_border[0].max(distances_to_border[1])),
            // Subtracting one leaves out the line itself.
            ("line's parallels", log(parallel.map(|other| other.weight).sum::<f64>() / line.weight - 1.0)),
        ];
        (contrast, features)
    }

    /// The inputs that compare `span` with its peers, its line and its neighbours.
    fn peer_features(&self, span: usize) -> Features<24> {
        let Self { graph, measurements, peers, .. } = self;
        let own = &measurements[span];
        let line = graph.spans[span].line;
        let ends = graph.ends(span);
        let others =
            |corner: usize| self.incident_spans[corner].iter().copied().filter(move |&other| other != span);
        // At each end, the highest heatmap value of the other spans there: those on the same line, or those across it.
        let strongest_neighbours = |is_on_line: bool| {
            graph.spans[span].corners.map(|corner| {
                let incident_spans =
                    others(corner).filter(|&other| (graph.spans[other].line == line) == is_on_line);
                incident_spans.map(|other| measurements[other].map.mean).fold(0.0, f64::max)
            })
        };
        let sorted = |[a, b]: [f64; 2]| [a.min(b), a.max(b)];
        let onward = sorted(strongest_neighbours(true));
        let crossing = sorted(strongest_neighbours(false));
        let corners = sorted(ends.map(|end| self.observations.fused.maps.corners.at(end)));
        let meeting =
            || graph.spans[span].corners.into_iter().flat_map(others).filter(|&o| measurements[o].is_peer());
        let collinear_neighbours = meeting().filter(|&other| graph.spans[other].line == line);
        let palest =
            meeting().map(|other| measurements[other].ink.contrast()).fold(peers.contrasts[1], f64::min);
        let lateral_offsets =
            meeting().flat_map(|other| graph.ends(other)).map(|end| own.direction.cross(end - ends[0]));
        let [left, right] =
            [1.0, -1.0].map(|side| lateral_offsets.clone().any(|aside| side * aside > TOUCH_PX));
        let middle = ends[0].towards(ends[1], 0.5);
        let shortfalls = ends
            .iter()
            .map(|&end| self.observations.curves.lines[line].shortfall(end))
            .map(|(distance, _)| distance);
        let beyond_its_line = shortfalls.fold(0.0, f64::max);
        let tint_similarity = own.ink.tint.dot(&peers.tint) / (own.ink.tint.norm() * peers.tint.norm() + 1.0);
        [
            ("against the pale", own.log_contrast_ratio(peers.contrasts[0])),
            ("against the usual", own.log_contrast_ratio(peers.contrasts[1])),
            ("against the bold", own.log_contrast_ratio(peers.contrasts[2])),
            ("solidity", log((own.ink.solidity.max(own.ink.border) + 1.0) / (peers.solidity + 1.0)).min(1.0)),
            // How much paler it is than the figure, if it is the bridge.
            (
                "paleness as a tie",
                self.bridge.filter(|bridge| bridge.0 == span).map_or(0.0, |bridge| bridge.1),
            ),
            ("against its line", own.log_contrast_ratio(self.lines[line].0)),
            ("against its neighbours", own.log_contrast_ratio(palest)),
            ("tint", f64::from(tint_similarity)),
            ("width", log(own.ink.width / (self.observations.style.pen + 1.0))),
            ("least onward", onward[0]),
            ("greatest onward", onward[1]),
            ("least crossing", crossing[0]),
            ("greatest crossing", crossing[1]),
            ("least corner", corners[0]),
            ("greatest corner", corners[1]),
            ("neighbours", libm::log1p(meeting().count() as f64)),
            // How much its length differs from that of the most similar span next to it on its line.
            (
                "out of step",
                libm::log(
                    collinear_neighbours
                        .map(|other| ratio(own.length, measurements[other].length))
                        .fold(2.0, f64::min),
                ),
            ),
            ("is loose", graph.spans[span].corners.iter().any(|&corner| graph.is_loose(corner)).into()),
            ("is outer", (left != right).into()),
            ("closes a cell", self.closes[span].into()),
            ("depth", (peers.outline.depth(middle) / graph.spacing).clamp(-1.0, 1.0)),
            // The distance to the picture's border, at two scales: whether it is near the border, and whether on it.
            ("room", self.observations.detail_image.bounds.depth(middle).clamp(-TOUCH_PX, 4.0 * TOUCH_PX)),
            (
                "on the edge",
                self.observations.detail_image.bounds.depth(middle).clamp(-LINE_WIDTH_PX, LINE_WIDTH_PX),
            ),
            ("beyond its line", log(beyond_its_line)),
        ]
    }
}
