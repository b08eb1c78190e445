//! Computes the edge classifier's inputs for the edge lines that the network did not see.
//!
//! They describe a line's ink, the heatmaps along it, and its place among the traced lines and the other
//! candidates. From those the classifier dismisses lettering, ruling, frames and scenery.

use super::ink::magnitude;
use super::{Features, log};
use crate::vision::edges::{EdgeLine, Edges};
use crate::vision::fusion::{self, UnmatchedEdge};
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::{DetailImage, FusedHeatmaps, Heatmap, LINE_WIDTH_PX};
use crate::vision::trace::Line;
use gridcount_figure::geometry::{Bounds, Hull, Point, Segment};
use gridcount_figure::stats::{SortByNumber, mean, ratio, weighted_median, weighted_quantile};

/// Sine of the largest angle between two parallel lines. A higher value takes the sides of a narrow wedge for
/// parallel; a lower one misses ruling in perspective.
const MAX_PARALLEL_SINE: f64 = 0.1;
/// Smallest total ridge weight of a traced line that shows where the figure lies. A higher value ignores short
/// sides; a lower one includes the blobs at corners.
const MIN_TRACED_WEIGHT: f64 = 4.0;
/// Smallest mean probability of a traced line that can match an edge line. A higher value proposes the rims of a
/// blurred stick; a lower one leaves what the network half sees to neither detector.
const MIN_TRACED_PROBABILITY: f64 = 0.3;
/// Largest number of candidates, the longest first. A higher value costs time, which grows with their square; a
/// lower one drops short sides.
const MAX_CANDIDATES: usize = 200;
/// Quantile of stroke width, by length, that stands for the boldest strokes. A higher value measures blots; a lower
/// one overlooks a bold outline.
const BOLD_QUANTILE: f64 = 0.85;
/// Distance at which the inputs saturate, in canvas pixels. The classifier was fitted with this value.
const MAX_DISTANCE_PX: f64 = 60.0;

/// The edge lines that the network did not see, with what they are compared against. Lengths are in canvas pixels.
pub struct EdgeCandidates<'a> {
    pub candidates: Vec<UnmatchedEdge<'a>>,
    /// The width of the boldest strokes that both detectors saw.
    pub widest_stroke: f64,
    fused: &'a FusedHeatmaps,
    detail_image: &'a DetailImage,
    /// The size of one detector pixel.
    pixel: f64,
    /// The strokes of the network's lines.
    traced: Vec<Segment>,
    /// The convex hull of those strokes.
    outline: Hull,
    /// The median contrast of the edge lines that the network saw too.
    typical_contrast: f64,
    /// The median width of the edge lines that the network saw too.
    typical_width: f64,
    /// For each candidate, whether both its ends reach traced lines, or other candidates of which that is true.
    closes: Vec<bool>,
    /// For each candidate, whether an end of it lies outside the outline.
    is_outside: Vec<bool>,
    /// The inputs that are the same for every candidate.
    picture_features: Features<7>,
}

impl<'a> EdgeCandidates<'a> {
    /// Finds the parts of `edges` that match none of the clearly traced `lines`.
    pub fn new(
        fused: &'a FusedHeatmaps,
        detail_image: &'a DetailImage,
        edges: &'a Edges,
        lines: &[Line],
    ) -> Self {
        let is_clear = |line: &&Line| {
            let polyline = line.intervals.iter().flat_map(|&stretch| line.polyline(stretch));
            line.weight > LINE_WIDTH_PX
                && mean(polyline.map(|p| fused.maps.lines.at(p))) > MIN_TRACED_PROBABILITY
        };
        let lines: Vec<_> = lines.iter().filter(is_clear).collect();
        let (mut candidates, matched) = fusion::compare(edges, &lines, fused.canvas().bounds());
        candidates.sort_by_number(|candidate| -candidate.segment.length());
        candidates.truncate(MAX_CANDIDATES);
        let strokes =
            lines.iter().filter(|line| line.weight > MIN_TRACED_WEIGHT).flat_map(|line| line.stroke_chords());
        let traced: Vec<_> = strokes.collect();
        let typical = |of: fn(&EdgeLine) -> f64| {
            weighted_median(matched.iter().map(|edge| (of(edge), edge.segment.length())))
        };
        let traced_length: f64 = traced.iter().map(Segment::length).sum();
        let matched_length: f64 = matched.iter().map(|edge| edge.segment.length()).sum();
        let candidate_length: f64 = candidates.iter().map(|candidate| candidate.segment.length()).sum();
        let picture_features = [
            ("searched pixel", log(edges.pixel)),
            ("traced length", libm::log1p(traced_length / MAX_DISTANCE_PX)),
            ("explained share", (matched_length / (traced_length + 1.0)).min(1.5)),
            ("candidates", libm::log1p(candidates.len() as f64)),
            ("candidates' length", libm::log1p(candidate_length / MAX_DISTANCE_PX)),
            ("usual border share", typical(|edge| edge.border_fraction)),
            ("usual scatter", typical(|edge| edge.scatter) / edges.pixel),
        ];
        let outline = Hull::around(traced.iter().flat_map(|side| [side.from, side.to]));
        let is_outside =
            |candidate: &UnmatchedEdge| at_ends(candidate.segment, |end| outline.depth(end))[0] < -TOUCH_PX;
        Self {
            is_outside: candidates.iter().map(is_outside).collect(),
            widest_stroke: weighted_quantile(
                matched.iter().map(|e| (e.width, e.segment.length())),
                BOLD_QUANTILE,
            ),
            outline,
            typical_contrast: typical(|edge| edge.contrast([0.0, 1.0])),
            typical_width: typical(|edge| edge.width),
            closes: closing_candidates(&candidates, &traced),
            pixel: edges.pixel,
            candidates,
            fused,
            detail_image,
            traced,
            picture_features,
        }
    }

    /// All the classifier's inputs for the candidate at `index`.
    pub fn features(&self, index: usize) -> Vec<(&'static str, f64)> {
        let candidate = &self.candidates[index];
        let closes = [("closes a cell", self.closes[index].into())];
        let ink = self.ink_features(candidate);
        let maps = self.heatmap_features(candidate.segment);
        [
            &ink[..],
            &maps,
            &self.position_features(candidate.segment),
            &self.halo_features(candidate),
            &self.neighbour_features(index),
            &closes,
            &self.picture_features,
        ]
        .concat()
    }

    /// The inputs that describe the line's own ink.
    fn ink_features(
        &self,
        &UnmatchedEdge { line, fractions: [from, to], segment, contrast, traced_fraction }: &UnmatchedEdge,
    ) -> Features<16> {
        let intervals =
            line.intervals.iter().map(|&[start, end]| end.min(to) - start.max(from)).filter(|&s| s > 0.0);
        let direction = unit_direction(segment);
        [
            ("length", log(segment.length())),
            ("length of width", log(segment.length() / (line.width + self.pixel))),
            ("traced share", traced_fraction),
            ("inked share", intervals.clone().sum::<f64>() / (to - from)),
            ("stretches", log(intervals.count() as f64)),
            ("width", log(line.width)),
            ("width of usual", log((line.width + self.pixel) / (self.typical_width + self.pixel))),
            ("width spread", line.width_spread.min(2.0).sqrt()),
            ("border share", line.border_fraction),
            ("contrast", log(contrast)),
            ("contrast of its line", log(contrast / line.contrast([0.0, 1.0]))),
            ("contrast of usual", log(contrast / (self.typical_contrast + 1.0)).min(2.0)),
            ("scatter", line.scatter / self.pixel),
            ("turn", line.turn.sqrt()),
            ("clutter", libm::log1p(line.clutter)),
            ("tilt", direction.x.abs().min(direction.y.abs()).sqrt()),
        ]
    }

    /// The inputs that describe the network's heatmaps on and beside the line.
    fn heatmap_features(&self, segment: Segment) -> Features<5> {
        let maps = &self.fused.maps;
        let aside = unit_direction(segment).perpendicular() * LINE_WIDTH_PX;
        let along = |map: &Heatmap, shift: Point| {
            mean((1..8).map(|k| map.at(segment.from.towards(segment.to, f64::from(k) / 8.0) + shift)))
        };
        let beside = |map: &Heatmap| along(map, aside).max(along(map, -aside));
        let corners = at_ends(segment, |end| maps.corners.at(end));
        [
            ("map", along(&maps.lines, Point::default()).sqrt()),
            ("map beside", beside(&maps.lines).sqrt()),
            ("map round", along(&maps.circles, Point::default()).max(beside(&maps.circles))),
            ("least corner", corners[0].sqrt()),
            ("greatest corner", corners[1].sqrt()),
        ]
    }

    /// The inputs that describe where the line lies among the traced lines, and in the picture.
    fn position_features(&self, segment: Segment) -> Features<13> {
        let (parallel, crossing): (Vec<Segment>, Vec<_>) =
            self.traced.iter().partition(|&&side| are_parallel(side, segment));
        let reach = at_ends(segment, |end| log(distance_to(&crossing, end)));
        // The distance to the nearest traced line of a second direction is small only at one of the figure's
        // corners.
        let second_reach = at_ends(segment, |end| {
            let distances: Vec<_> = self.traced.iter().map(|&side| (side.distance(end), side)).collect();
            let nearest = distances.iter().min_by(|a, b| a.0.total_cmp(&b.0));
            let others =
                distances.iter().filter(|other| nearest.is_some_and(|n| !are_parallel(n.1, other.1)));
            log(others.map(|other| other.0).fold(MAX_DISTANCE_PX, f64::min))
        });
        let depth = |p: Point| {
            libm::asinh((self.outline.depth(p) / TOUCH_PX).clamp(-MAX_DISTANCE_PX, MAX_DISTANCE_PX))
        };
        let bounds: Bounds = self.fused.canvas().bounds();
        let edge_distance = |p: Point| libm::log1p(bounds.depth(p).clamp(0.0, MAX_DISTANCE_PX));
        let depths = at_ends(segment, depth);
        let edge_distances = at_ends(segment, edge_distance);
        let is_along = |side: &&Segment| side.distance(segment.middle()) < MAX_DISTANCE_PX;
        [
            ("least reach", reach[0]),
            ("greatest reach", reach[1]),
            ("least reach to a corner", second_reach[0]),
            ("greatest reach to a corner", second_reach[1]),
            ("nearest parallel", log(distance_to(&parallel, segment.middle()))),
            ("near parallels", libm::log1p(parallel.iter().filter(is_along).count() as f64)),
            ("parallels", libm::log1p(parallel.len() as f64)),
            ("least depth", depths[0]),
            ("greatest depth", depths[1]),
            ("middle depth", depth(segment.middle())),
            ("least room", edge_distances[0]),
            ("greatest room", edge_distances[1]),
            ("middle room", edge_distance(segment.middle())),
        ]
    }

    /// The inputs that tell whether the line is a rim, halo or shadow of the nearest parallel traced line. No bare
    /// paper lies between the two then, or it has a twin on that line's other side.
    fn halo_features(&self, &UnmatchedEdge { segment, line, contrast, .. }: &UnmatchedEdge) -> Features<2> {
        let middle = segment.middle();
        let feet =
            self.traced.iter().filter(|&&side| are_parallel(side, segment)).map(|side| side.nearest(middle));
        let foot = feet.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        let towards = foot.map(|foot| foot - middle).filter(|step| step.length() < MAX_DISTANCE_PX / 3.0);
        let ink_between = towards.map_or(0.0, |step| {
            let outwards = -step.unit() * (line.width / 2.0 + LINE_WIDTH_PX);
            let change = |p: Point| {
                magnitude(self.detail_image.colour(p + step / 2.0) - self.detail_image.colour(p + outwards))
            };
            mean([0.3, 0.5, 0.7].map(|fraction| change(segment.from.towards(segment.to, fraction)).into()))
        });
        let has_twin = towards.is_some_and(|step| {
            let mut parallel = self.candidates.iter().filter(|other| are_parallel(segment, other.segment));
            parallel.any(|other| other.segment.distance(middle + step * 2.0) < step.length() / 2.0)
        });
        [("ink between", (ink_between / (contrast + 1.0)).min(2.0)), ("has a twin", has_twin.into())]
    }

    /// The inputs that describe the line's place among the other candidates. Ruling has many similar lines that run
    /// outside the figure, and a letter's strokes have many short neighbours.
    fn neighbour_features(&self, index: usize) -> Features<6> {
        let UnmatchedEdge { segment, contrast, .. } = self.candidates[index];
        let (mut reach, mut equals, mut equals_outside, mut neighbours) =
            ([MAX_DISTANCE_PX; 2], 0.0, 0.0, 0.0_f64);
        let mut nearest_parallel = MAX_DISTANCE_PX;
        for (k, other) in self.candidates.iter().enumerate().filter(|&(k, _)| k != index) {
            let distance = other.segment.distance(segment.middle());
            neighbours +=
                f64::from(distance < MAX_DISTANCE_PX / 2.0 && other.segment.length() < MAX_DISTANCE_PX / 2.0);
            if are_parallel(segment, other.segment) {
                let likeness = ratio(contrast, other.contrast).recip();
                let weight = likeness.powi(2) * other.segment.length() / MAX_DISTANCE_PX;
                equals += weight;
                equals_outside += weight * f64::from(self.is_outside[k]);
                nearest_parallel = nearest_parallel.min(distance);
            } else if distance < segment.length() + MAX_DISTANCE_PX {
                reach[0] = reach[0].min(other.segment.distance(segment.from));
                reach[1] = reach[1].min(other.segment.distance(segment.to));
            }
        }
        [
            ("least reach to a candidate", log(reach[0].min(reach[1]))),
            ("greatest reach to a candidate", log(reach[0].max(reach[1]))),
            ("nearest parallel candidate", log(nearest_parallel)),
            ("equals", libm::log1p(equals)),
            ("equals outside", libm::log1p(equals_outside)),
            ("short neighbours", libm::log1p(neighbours)),
        ]
    }
}

/// For each candidate, whether it could be a side of a closed shape. Those with a loose end are removed repeatedly,
/// until none is left.
fn closing_candidates(candidates: &[UnmatchedEdge], traced: &[Segment]) -> Vec<bool> {
    // For each end, the candidates that it touches, or `None` if it touches a traced line and needs no others.
    let supports = |candidate: &UnmatchedEdge| {
        let own = candidate.segment;
        let reach = TOUCH_PX + candidate.line.width;
        [own.from, own.to].map(|end| {
            let holds = |&k: &usize| {
                !are_parallel(own, candidates[k].segment) && candidates[k].segment.distance(end) < reach
            };
            (distance_to(traced, end) > reach)
                .then(|| (0..candidates.len()).filter(holds).collect::<Vec<_>>())
        })
    };
    let supports: Vec<_> = candidates.iter().map(supports).collect();
    let mut closes = vec![true; candidates.len()];
    loop {
        let is_held =
            |ends: &[Option<Vec<usize>>; 2]| ends.iter().flatten().all(|by| by.iter().any(|&k| closes[k]));
        let next: Vec<_> = supports.iter().map(is_held).collect();
        if next == closes {
            return closes;
        }
        closes = next;
    }
}

fn unit_direction(segment: Segment) -> Point {
    (segment.to - segment.from).unit()
}

/// Whether two segments are parallel to within [`MAX_PARALLEL_SINE`].
pub fn are_parallel(a: Segment, b: Segment) -> bool {
    let (a, b) = (a.to - a.from, b.to - b.from);
    a.cross(b).powi(2) < MAX_PARALLEL_SINE.powi(2) * a.dot(a) * b.dot(b)
}

/// The distance from `p` to the nearest of `segments`, capped at [`MAX_DISTANCE_PX`].
fn distance_to<'a>(segments: impl IntoIterator<Item = &'a Segment>, p: Point) -> f64 {
    segments.into_iter().map(|segment| segment.distance(p)).fold(MAX_DISTANCE_PX, f64::min)
}

/// The values of `measure` at both ends of `segment`, the smaller first.
fn at_ends(segment: Segment, measure: impl Fn(Point) -> f64) -> [f64; 2] {
    let [a, b] = [segment.from, segment.to].map(measure);
    [a.min(b), a.max(b)]
}
