//! What the judge is told of each span: the maps and the ink along it, and how it sits among its fellows.

use std::sync::Arc;

use rayon::prelude::*;

use super::finding::Finding;
use super::ink::Ink;
use super::{Case, Inputs, Judged, log};
use crate::vision::evidence::{Colour, LINE_WIDTH};
use crate::vision::graph::Graph;
use crate::vision::graph::crossings::TOUCH;
use gridcount_figure::geometry::Hull;
use gridcount_figure::stats::{mean, ratio, weighted_quantile};

/// Lines within this sine of each other are parallel, as far as the judge is told.
const PARALLEL: f64 = 0.1;

/// Contrasts within this factor may be of one ink.
const SAME_INK: f64 = 1.8;

/// What the spans that the map shows have in common.
struct Fellows {
    /// Of the palest quarter, the usual one, and the boldest quarter.
    contrasts: [f64; 3],
    /// Of the most solid quarter.
    solidity: f64,
    tint: Colour,
    outline: Hull,
    inputs: Inputs<9>,
}

impl Fellows {
    fn among(graph: &Graph, findings: &[Arc<Finding>]) -> Self {
        let spans = || (0..findings.len()).filter(|&span| findings[span].is_fellow());
        let all = || spans().map(|span| &*findings[span]);
        let at =
            |share: f64, of: fn(&Finding) -> f64| weighted_quantile(all().map(|f| (of(f), f.length)), share);
        let corners =
            spans().flat_map(|span| graph.spans[span].corners).filter(|&corner| !graph.is_loose(corner));
        Self {
            contrasts: [0.25, 0.5, 0.75].map(|share| at(share, |f| f.ink.contrast())),
            solidity: at(0.75, |f| f.ink.solidity),
            tint: all().map(|f| f.ink.tint * f.length as f32).sum(),
            outline: Hull::around(corners.map(|corner| graph.corners[corner])),
            inputs: [
                ("fellows", libm::log1p(spans().count() as f64)),
                ("fellows' map", at(0.5, |f| f.map.mean)),
                ("fellows' map least", at(0.25, |f| f.map.least[1])),
                ("fellows' edge", at(0.5, |f| f.edge.mean)),
                ("fellows' borders", mean(all().map(|f| f.ink.border / (f.ink.contrast() + 1.0)))),
                ("fellows' ink speck", at(0.5, |f| f.shown.least[0])),
                ("fellows' ink absent", at(0.75, |f| f.shown.absent)),
                ("fellows' bare gap", libm::log1p(at(0.5, |f| f.covered.gap))),
                ("fellows' long bare gap", libm::log1p(at(0.75, |f| f.covered.gap))),
            ],
        }
    }
}

/// All the spans of one graph, measured.
pub struct Spans<'a> {
    case: &'a Case,
    graph: &'a Graph,
    pub findings: Vec<Arc<Finding>>,
    fellows: Fellows,
    arms: Vec<Vec<usize>>,
    /// For each span, whether it closes a cell with fellows.
    closes: Vec<bool>,
    /// As [`Self::find_tie`] gives it.
    tie: Option<(usize, f64)>,
    /// For each line.
    lines: Vec<(f64, Inputs<10>)>,
}

impl<'a> Spans<'a> {
    /// A span that an `earlier` graph of the case has too is not measured again.
    pub fn of(case: &'a Case, graph: &'a Graph, earlier: Option<&Judged>) -> Self {
        let find = |span: usize| {
            let known =
                earlier.and_then(|earlier| Some(earlier.findings[earlier.graph.twin(graph, span)?].clone()));
            known.unwrap_or_else(|| Finding::along(case, &graph.course(span, &case.tracing.lines)).into())
        };
        let findings: Vec<_> = (0..graph.spans.len()).into_par_iter().map(find).collect();
        let mut spans = Self {
            fellows: Fellows::among(graph, &findings),
            arms: graph.arms(0..findings.len()),
            closes: graph.closed(findings.iter().map(|finding| finding.map.mean > 0.5).collect()),
            tie: None,
            lines: Vec::new(),
            case,
            graph,
            findings,
        };
        spans.tie = spans.find_tie();
        spans.lines = (0..case.tracing.lines.len()).map(|line| spans.of_line(line)).collect();
        spans
    }

    /// The mean of the maps along each. A circle that touches a side outshines it there.
    pub fn lit(&self) -> Vec<f64> {
        self.findings.iter().map(|finding| (finding.map.mean + finding.round).min(1.0)).collect()
    }

    /// The map's mean over the weakest fifth of `span`.
    pub fn least_lit(&self, span: usize) -> f64 {
        self.findings[span].map.least[1]
    }

    /// From 0 to 1: how surely both detectors see `span` where each sees least of it.
    pub fn agreement(&self, span: usize) -> f64 {
        let Finding { map, edge, .. } = &*self.findings[span];
        map.least[1].powi(2) * edge.least[1]
    }

    /// The one span that leads out of the figure's bold part, if there is just one, and the logarithm of how many times
    /// paler it is than any within. It may be a rule that ties the figure to something else.
    fn find_tie(&self) -> Option<(usize, f64)> {
        let contrast = |span: usize| self.findings[span].ink.contrast();
        let fellows = || (0..self.findings.len()).filter(|&span| self.findings[span].is_fellow());
        let bold = fellows().filter(|&span| contrast(span) * SAME_INK > self.fellows.contrasts[1]);
        let outline = Hull::around(bold.flat_map(|span| self.graph.ends(span)));
        let within = |span: usize| {
            self.graph.ends(span).iter().filter(|&&end| outline.depth(end) > -LINE_WIDTH).count()
        };
        let [tie] = Vec::from_iter(fellows().filter(|&span| within(span) == 1))[..] else { return None };
        let palest = fellows().filter(|&span| within(span) == 2).map(contrast).reduce(f64::min)?;
        Some((tie, (-self.findings[tie].against(palest)).max(0.0)))
    }

    pub fn inputs(&self, span: usize) -> Vec<(&'static str, f64)> {
        let own = self.findings[span].inputs(self.graph.pitch);
        let line = &self.lines[self.graph.spans[span].line].1;
        [&own[..], &self.among_fellows(span), line, &self.fellows.inputs, &self.case.style.inputs].concat()
    }

    /// A line's contrast, and what goes for all its spans.
    fn of_line(&self, index: usize) -> (f64, Inputs<10>) {
        let (lines, close_up) = (&self.case.tracing.lines, &self.case.close_up);
        let (line, own) = (&lines[index], &self.findings[self.graph.spans_of(index)]);
        let contrast = weighted_quantile(own.iter().map(|f| (f.ink.contrast(), f.length * f.map.mean)), 0.5);
        // Ruled paper and a scanner's streak go on where the map leaves off.
        let [low, high] = line.extent();
        let runs_on = [[low - 4.0 * TOUCH, low - TOUCH], [high + TOUCH, high + 4.0 * TOUCH]].map(|beyond| {
            let stroke = Ink::along(close_up, &line.course(beyond)).stroke;
            (stroke / (contrast + 1.0)).min(1.0)
        });
        let room = [low, high].map(|end| libm::log1p(close_up.bounds.depth(line.at(end)).max(0.0)));
        let way = line.tangent(low.midpoint(high)).along;
        let parallel = lines.iter().filter(|other| other.axis.along.cross(way).abs() < PARALLEL);
        let inputs = [
            ("line's length", log((high - low) / self.case.style.size)),
            ("line's clarity", line.clarity()),
            ("line is exact", line.is_exact.into()),
            ("line's wobble", log(line.wobble)),
            ("line's fellows", mean(own.iter().map(|finding| finding.is_fellow().into()))),
            ("line runs on at both ends", runs_on[0].min(runs_on[1])),
            ("line runs on at one end", runs_on[0].max(runs_on[1])),
            ("line's least room", room[0].min(room[1])),
            ("line's greatest room", room[0].max(room[1])),
            ("line's parallels", log(parallel.map(|other| other.weight).sum::<f64>() / line.weight - 1.0)),
        ];
        (contrast, inputs)
    }

    fn among_fellows(&self, span: usize) -> Inputs<24> {
        let Self { graph, findings, fellows, .. } = self;
        let (own, line, ends) = (&findings[span], graph.spans[span].line, graph.ends(span));
        let others = |corner: usize| self.arms[corner].iter().copied().filter(move |&other| other != span);
        let brightest = |is_on_line: bool| {
            graph.spans[span].corners.map(|corner| {
                let arms = others(corner).filter(|&other| (graph.spans[other].line == line) == is_on_line);
                arms.map(|other| findings[other].map.mean).fold(0.0, f64::max)
            })
        };
        let sorted = |[a, b]: [f64; 2]| [a.min(b), a.max(b)];
        let (onward, crossing) = (sorted(brightest(true)), sorted(brightest(false)));
        let corners = sorted(ends.map(|end| self.case.evidence.maps.corners.at(end)));
        let meeting =
            || graph.spans[span].corners.into_iter().flat_map(others).filter(|&o| findings[o].is_fellow());
        let next = meeting().filter(|&other| graph.spans[other].line == line);
        let palest =
            meeting().map(|other| findings[other].ink.contrast()).fold(fellows.contrasts[1], f64::min);
        let sides = meeting().flat_map(|other| graph.ends(other)).map(|end| own.way.cross(end - ends[0]));
        let [left, right] = [1.0, -1.0].map(|side| sides.clone().any(|aside| side * aside > TOUCH));
        let middle = ends[0].towards(ends[1], 0.5);
        [
            ("against the pale", own.against(fellows.contrasts[0])),
            ("against the usual", own.against(fellows.contrasts[1])),
            ("against the bold", own.against(fellows.contrasts[2])),
            (
                "solidity",
                log((own.ink.solidity.max(own.ink.border) + 1.0) / (fellows.solidity + 1.0)).min(1.0),
            ),
            ("paleness as a tie", self.tie.filter(|tie| tie.0 == span).map_or(0.0, |tie| tie.1)),
            ("against its line", own.against(self.lines[line].0)),
            ("against its neighbours", own.against(palest)),
            (
                "tint",
                f64::from(
                    own.ink.tint.dot(&fellows.tint) / (own.ink.tint.norm() * fellows.tint.norm() + 1.0),
                ),
            ),
            ("width", log(own.ink.width / (self.case.style.pen + 1.0))),
            ("least onward", onward[0]),
            ("greatest onward", onward[1]),
            ("least crossing", crossing[0]),
            ("greatest crossing", crossing[1]),
            ("least corner", corners[0]),
            ("greatest corner", corners[1]),
            ("neighbours", libm::log1p(meeting().count() as f64)),
            (
                "out of step",
                libm::log(next.map(|other| ratio(own.length, findings[other].length)).fold(2.0, f64::min)),
            ),
            ("is loose", graph.spans[span].corners.iter().any(|&corner| graph.is_loose(corner)).into()),
            ("is outer", (left != right).into()),
            ("closes a cell", self.closes[span].into()),
            ("depth", (fellows.outline.depth(middle) / graph.pitch).clamp(-1.0, 1.0)),
            ("room", self.case.close_up.bounds.depth(middle).clamp(-TOUCH, 4.0 * TOUCH)),
            ("on the edge", self.case.close_up.bounds.depth(middle).clamp(-LINE_WIDTH, LINE_WIDTH)),
            (
                "beyond its line",
                log(-ends
                    .iter()
                    .map(|&end| -self.case.tracing.lines[line].shortfall(end).0)
                    .fold(0.0, f64::min)),
            ),
        ]
    }
}
