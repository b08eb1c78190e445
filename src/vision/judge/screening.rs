//! What the classifier is told of an edge line that the network did not see. It dismisses lettering, ruling, frames
//! and scenery. Every other such line joins the graph.

use super::ink::size;
use super::{Inputs, log};
use crate::vision::edges::{EdgeLine, Edges};
use crate::vision::evidence::{CloseUp, Evidence, LINE_WIDTH, Map};
use crate::vision::graph::crossings::TOUCH;
use crate::vision::trace::Line;
use crate::vision::trace::fusion::{self, Unexplained};
use gridcount_figure::geometry::{Bounds, Hull, Point, Segment};
use gridcount_figure::stats::{SortByNumber, mean, ratio, weighted_median, weighted_quantile};

/// Lines within this sine of each other are parallel.
const MAX_PARALLEL_SINE: f64 = 0.1;
/// A traced line of less weight is a blob at a corner, and says nothing of where the figure lies.
const MIN_TRACED_WEIGHT: f64 = 4.0;
/// A traced line with a lower mean on the map is too faint to stand for an edge line. With a lower value, what the
/// network half sees is proposed by neither detector; a higher one proposes the rims of a blurred stick.
const MIN_TRACED_PROBABILITY: f64 = 0.3;
/// The most candidates, the longest first. The time grows with their square.
const MAX_CANDIDATES: usize = 200;
/// The share of a figure's length that is drawn no wider than its boldest strokes. The rest may be blots.
const BOLD_QUANTILE: f64 = 0.85;
/// Distances are told up to this many canvas pixels.
const FAR: f64 = 60.0;

/// The edge lines that the network did not see, and what they are held against. All is in canvas pixels.
pub struct Screening<'a> {
    pub candidates: Vec<Unexplained<'a>>,
    /// The width of the boldest strokes that both detectors saw.
    pub widest_stroke: f64,
    evidence: &'a Evidence,
    close_up: &'a CloseUp,
    /// The side of one searched pixel.
    pixel: f64,
    /// The strokes of the network's lines, and the outline around them.
    traced: Vec<Segment>,
    outline: Hull,
    /// Of the edge lines that the network saw too.
    usual_contrast: f64,
    usual_width: f64,
    /// For each candidate, whether both its ends reach traced lines, or other candidates of which that is true.
    closes: Vec<bool>,
    /// For each candidate, whether an end of it lies outside the outline.
    is_outside: Vec<bool>,
    of_picture: Inputs<7>,
}

impl<'a> Screening<'a> {
    pub fn new(evidence: &'a Evidence, close_up: &'a CloseUp, edges: &'a Edges, lines: &[Line]) -> Self {
        let is_clear = |line: &&Line| {
            let course = line.stretches.iter().flat_map(|&stretch| line.course(stretch));
            line.weight > LINE_WIDTH
                && mean(course.map(|p| evidence.maps.lines.at(p))) > MIN_TRACED_PROBABILITY
        };
        let lines: Vec<_> = lines.iter().filter(is_clear).collect();
        let (mut candidates, explained) = fusion::compare(edges, &lines, evidence.canvas().bounds());
        candidates.sort_by_number(|candidate| -candidate.segment.length());
        candidates.truncate(MAX_CANDIDATES);
        let strokes = lines.iter().filter(|line| line.weight > MIN_TRACED_WEIGHT).flat_map(|line| {
            line.stretches.iter().map(|&[from, to]| Segment::new(line.at(from), line.at(to)))
        });
        let traced: Vec<_> = strokes.collect();
        let usual = |of: fn(&EdgeLine) -> f64| {
            weighted_median(explained.iter().map(|edge| (of(edge), edge.segment.length())))
        };
        let traced_length: f64 = traced.iter().map(Segment::length).sum();
        let of_picture = [
            ("searched pixel", log(edges.pixel)),
            ("traced length", libm::log1p(traced_length / FAR)),
            (
                "explained share",
                (explained.iter().map(|e| e.segment.length()).sum::<f64>() / (traced_length + 1.0)).min(1.5),
            ),
            ("candidates", libm::log1p(candidates.len() as f64)),
            (
                "candidates' length",
                libm::log1p(candidates.iter().map(|c| c.segment.length()).sum::<f64>() / FAR),
            ),
            ("usual border share", usual(|edge| edge.border_share)),
            ("usual scatter", usual(|edge| edge.scatter) / edges.pixel),
        ];
        let outline = Hull::around(traced.iter().flat_map(|side| [side.from, side.to]));
        let is_outside =
            |candidate: &Unexplained| at_ends(candidate.segment, |end| outline.depth(end))[0] < -TOUCH;
        Self {
            is_outside: candidates.iter().map(is_outside).collect(),
            widest_stroke: weighted_quantile(
                explained.iter().map(|e| (e.width, e.segment.length())),
                BOLD_QUANTILE,
            ),
            outline,
            usual_contrast: usual(|edge| edge.contrast([0.0, 1.0])),
            usual_width: usual(|edge| edge.width),
            closes: closed(&candidates, &traced),
            pixel: edges.pixel,
            candidates,
            evidence,
            close_up,
            traced,
            of_picture,
        }
    }

    pub fn inputs(&self, index: usize) -> Vec<(&'static str, f64)> {
        let candidate = &self.candidates[index];
        let closes = [("closes a cell", self.closes[index].into())];
        let (ink, maps) = (self.ink(candidate), self.maps(candidate.segment));
        [
            &ink[..],
            &maps,
            &self.place(candidate.segment),
            &self.beside_traced(candidate),
            &self.among_candidates(index),
            &closes,
            &self.of_picture,
        ]
        .concat()
    }

    fn ink(
        &self,
        &Unexplained { line, shares: [from, to], segment, contrast, traced_share }: &Unexplained,
    ) -> Inputs<16> {
        let stretches =
            line.stretches.iter().map(|&[start, end]| end.min(to) - start.max(from)).filter(|&s| s > 0.0);
        let way = direction(segment);
        [
            ("length", log(segment.length())),
            ("length of width", log(segment.length() / (line.width + self.pixel))),
            ("traced share", traced_share),
            ("inked share", stretches.clone().sum::<f64>() / (to - from)),
            ("stretches", log(stretches.count() as f64)),
            ("width", log(line.width)),
            ("width of usual", log((line.width + self.pixel) / (self.usual_width + self.pixel))),
            ("width spread", line.width_spread.min(2.0).sqrt()),
            ("border share", line.border_share),
            ("contrast", log(contrast)),
            ("contrast of its line", log(contrast / line.contrast([0.0, 1.0]))),
            ("contrast of usual", log(contrast / (self.usual_contrast + 1.0)).min(2.0)),
            ("scatter", line.scatter / self.pixel),
            ("turn", line.turn.sqrt()),
            ("clutter", libm::log1p(line.clutter)),
            ("tilt", way.x.abs().min(way.y.abs()).sqrt()),
        ]
    }

    fn maps(&self, segment: Segment) -> Inputs<5> {
        let (maps, aside) = (&self.evidence.maps, direction(segment).turned() * LINE_WIDTH);
        let along = |map: &Map, shift: Point| {
            mean((1..8).map(|k| map.at(segment.from.towards(segment.to, f64::from(k) / 8.0) + shift)))
        };
        let beside = |map: &Map| along(map, aside).max(along(map, -aside));
        let corners = at_ends(segment, |end| maps.corners.at(end));
        [
            ("map", along(&maps.lines, Point::default()).sqrt()),
            ("map beside", beside(&maps.lines).sqrt()),
            ("map round", along(&maps.circles, Point::default()).max(beside(&maps.circles))),
            ("least corner", corners[0].sqrt()),
            ("greatest corner", corners[1].sqrt()),
        ]
    }

    /// Where it lies among the traced lines, and in the picture.
    fn place(&self, segment: Segment) -> Inputs<13> {
        let (parallel, crossing): (Vec<Segment>, Vec<_>) =
            self.traced.iter().partition(|&&side| are_parallel(side, segment));
        let reach = at_ends(segment, |end| log(distance_to(&crossing, end)));
        // Two traced lines are near an end that lies on one of the figure's corners.
        let second_reach = at_ends(segment, |end| {
            let distances: Vec<_> = self.traced.iter().map(|&side| (side.distance(end), side)).collect();
            let nearest = distances.iter().min_by(|a, b| a.0.total_cmp(&b.0));
            let others =
                distances.iter().filter(|other| nearest.is_some_and(|n| !are_parallel(n.1, other.1)));
            log(others.map(|other| other.0).fold(FAR, f64::min))
        });
        let depth = |p: Point| libm::asinh((self.outline.depth(p) / TOUCH).clamp(-FAR, FAR));
        let bounds: Bounds = self.evidence.canvas().bounds();
        let room = |p: Point| libm::log1p(bounds.depth(p).clamp(0.0, FAR));
        let (depths, rooms) = (at_ends(segment, depth), at_ends(segment, room));
        let is_along = |side: &&Segment| side.distance(segment.middle()) < FAR;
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
            ("least room", rooms[0]),
            ("greatest room", rooms[1]),
            ("middle room", room(segment.middle())),
        ]
    }

    /// Whether it may be a flank, halo or shadow of the nearest parallel traced line. No bare paper lies between the two
    /// then, or it has a twin on that line's other side.
    fn beside_traced(&self, &Unexplained { segment, line, contrast, .. }: &Unexplained) -> Inputs<2> {
        let middle = segment.middle();
        let feet =
            self.traced.iter().filter(|&&side| are_parallel(side, segment)).map(|side| side.nearest(middle));
        let foot = feet.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        let towards = foot.map(|foot| foot - middle).filter(|step| step.length() < FAR / 3.0);
        let ink_between = towards.map_or(0.0, |step| {
            let outwards = -step.unit() * (line.width / 2.0 + LINE_WIDTH);
            let change =
                |p: Point| size(self.close_up.colour(p + step / 2.0) - self.close_up.colour(p + outwards));
            mean([0.3, 0.5, 0.7].map(|share| change(segment.from.towards(segment.to, share)).into()))
        });
        let has_twin = towards.is_some_and(|step| {
            let mut parallel = self.candidates.iter().filter(|other| are_parallel(segment, other.segment));
            parallel.any(|other| other.segment.distance(middle + step * 2.0) < step.length() / 2.0)
        });
        [("ink between", (ink_between / (contrast + 1.0)).min(2.0)), ("has a twin", has_twin.into())]
    }

    /// How it sits among the other candidates. Ruling has many equals that run outside the figure, and a letter's
    /// strokes have many short neighbours.
    fn among_candidates(&self, index: usize) -> Inputs<6> {
        let Unexplained { segment, contrast, .. } = self.candidates[index];
        let (mut reach, mut equals, mut equals_outside, mut neighbours) = ([FAR; 2], 0.0, 0.0, 0.0_f64);
        let mut nearest_parallel = FAR;
        for (k, other) in self.candidates.iter().enumerate().filter(|&(k, _)| k != index) {
            let distance = other.segment.distance(segment.middle());
            neighbours += f64::from(distance < FAR / 2.0 && other.segment.length() < FAR / 2.0);
            if are_parallel(segment, other.segment) {
                let likeness = ratio(contrast, other.contrast).recip();
                let weight = likeness.powi(2) * other.segment.length() / FAR;
                equals += weight;
                equals_outside += weight * f64::from(self.is_outside[k]);
                nearest_parallel = nearest_parallel.min(distance);
            } else if distance < segment.length() + FAR {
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

/// For each candidate, whether it could be a side of a closed shape. Those with a loose end are taken away in turn.
fn closed(candidates: &[Unexplained], traced: &[Segment]) -> Vec<bool> {
    // For each end, the candidates that hold it; none are needed where a traced line does.
    let supports = |candidate: &Unexplained| {
        let (own, reach) = (candidate.segment, TOUCH + candidate.line.width);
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

fn direction(segment: Segment) -> Point {
    (segment.to - segment.from).unit()
}

pub fn are_parallel(a: Segment, b: Segment) -> bool {
    let (a, b) = (a.to - a.from, b.to - b.from);
    a.cross(b).powi(2) < MAX_PARALLEL_SINE.powi(2) * a.dot(a) * b.dot(b)
}

fn distance_to<'a>(segments: impl IntoIterator<Item = &'a Segment>, p: Point) -> f64 {
    segments.into_iter().map(|segment| segment.distance(p)).fold(FAR, f64::min)
}

/// A measure at both ends of `segment`, the lesser first.
fn at_ends(segment: Segment, measure: impl Fn(Point) -> f64) -> [f64; 2] {
    let [a, b] = [segment.from, segment.to].map(measure);
    [a.min(b), a.max(b)]
}
