//! The judge: three small classifiers, which give the log odds of each edge line, each meeting and each side.
//!
//! This module only measures. What the measurements mean is learned from drawn scenes; `models/README.md` says how.
//! A change to any input, or to their order, needs a new fit.

mod borders;
mod edge_maps;
mod finding;
mod ink;
mod meetings;
mod path;
mod screening;
mod series;
mod sides;
mod style;
mod tints;

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::choices::{Choices, MARGIN};
use super::edges::Edges;
use super::evidence::{Canvas, CloseUp, Evidence};
use super::graph::{Crossings, Graph, Meeting};
use super::known::Known;
use super::trace::{Tracing, fusion};
use super::weights::{SideTerms, WEIGHTS};
use crate::inference::{Network, Tensor};
use crate::reading::Matter;
use edge_maps::EdgeMaps;
use finding::Finding;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_picture::Picture;
pub use ink::Ink;
pub use screening::Screening;
pub use sides::Spans;
pub use style::Style;

static EDGES: LazyLock<Network> = LazyLock::new(|| load(include_bytes!("../../../models/edges.onnx")));
static SIDES: LazyLock<Network> = LazyLock::new(|| load(include_bytes!("../../../models/sides.onnx")));
static MEETINGS: LazyLock<Network> = LazyLock::new(|| load(include_bytes!("../../../models/meetings.onnx")));

/// An edge line that the network did not see joins the graph above this probability. A lower value cuts the sides
/// into many short spans; a higher one drops lines without a doubt.
const MIN_EDGE_PROBABILITY: f64 = 0.3;

/// So many spans are judged in one run of the model.
const BATCH: usize = 64;

/// Named measurements.
type Inputs<const N: usize> = [(&'static str, f64); N];

/// All that is known of a picture before any choice is made.
#[derive(Clone)]
pub struct Case {
    pub evidence: Arc<Evidence>,
    pub tracing: Tracing,
    pub edge_maps: Arc<EdgeMaps>,
    /// The borders between colours that the network overlooked.
    borders: Vec<Segment>,
    pub close_up: Arc<CloseUp>,
    pub crossings: Crossings,
    pub style: Style,
    pub known: Known,
}

/// The candidates that may be sides, each with its probability.
fn admitted(screening: &Screening) -> Vec<(Segment, f64)> {
    let count = screening.candidates.len();
    let log_odds = classify(&EDGES, count, |index| screening.inputs(index));
    let candidates = screening.candidates.iter().zip(log_odds);
    candidates
        .map(|(candidate, log_odds)| (candidate.segment, probability(log_odds)))
        .filter(|candidate| candidate.1 > MIN_EDGE_PROBABILITY)
        .collect()
}

/// A graph, and for each of its spans the odds that it is a side and the mean of the map along it.
pub struct Judged {
    pub graph: Graph,
    pub odds: Vec<f64>,
    pub lit: Vec<f64>,
    /// For each span, what its odds were weighed from.
    pub terms: Vec<SideTerms>,
    /// For each span, whether it is only the edge of a tint, in a figure that is drawn in outline.
    pub is_tint_edge: Vec<bool>,
    findings: Vec<Arc<Finding>>,
}

impl Judged {
    pub fn ink(&self, span: usize) -> &Ink {
        &self.findings[span].ink
    }

    /// Whether a person would see a line along `span`.
    pub fn is_visible(&self, span: usize) -> bool {
        self.findings[span].is_visible()
    }

    pub fn is_faintly_inked(&self, span: usize) -> bool {
        self.findings[span].is_faintly_inked()
    }
}

impl Case {
    pub fn new(evidence: Evidence, picture: &Picture, edges: &Edges) -> Self {
        let canvas = evidence.canvas();
        let (mut tracing, close_up) =
            rayon::join(|| Tracing::of(&evidence.maps, canvas.bounds()), || CloseUp::of(picture, canvas));
        let edges = edges.on(canvas);
        let screening = Screening::new(&evidence, &close_up, &edges, &tracing.lines);
        let (mut admitted, widest_stroke) = (admitted(&screening), screening.widest_stroke);
        let borders = borders::overlooked(&edges, &tracing.lines, &evidence.maps.lines);
        let centres = fusion::replace_flanks(&mut tracing.lines, &edges, &close_up);
        admitted.extend(centres.iter().chain(&borders).map(|&segment| (segment, 1.0)));
        tracing.add(&admitted);
        fusion::make_exact(&mut tracing.lines, &edges);
        let edge_maps = EdgeMaps::new(canvas.size, &edges, &admitted).into();
        let crossings = Crossings::of(&tracing.lines);
        let style = Style::of(&evidence, &close_up, &tracing.lines, &crossings, widest_stroke);
        Self {
            evidence: evidence.into(),
            tracing,
            edge_maps,
            borders,
            close_up: close_up.into(),
            crossings,
            style,
            known: Known::default(),
        }
    }

    pub fn canvas(&self) -> &Canvas {
        self.evidence.canvas()
    }

    /// Where two points of the canvas lie in the picture.
    pub fn place(&self, ends: [Point; 2]) -> Segment {
        Segment::new(self.canvas().to_picture(ends[0]), self.canvas().to_picture(ends[1]))
    }

    /// Chooses which crossings are one corner.
    pub fn graph(&self, choices: &mut Choices) -> Graph {
        Graph::new(&self.tracing.lines, &self.crossings, |meeting| {
            self.known.is_meant(meeting, &self.tracing.lines)
                || choices.decide(
                    Matter::Meeting,
                    self.place([meeting.whole.at; 2]),
                    self.meeting_log_odds(meeting),
                )
        })
    }

    /// Chooses the corners, and judges the spans between them. An `earlier` judgement of this case saves time.
    pub fn judge(&self, choices: &mut Choices, earlier: Option<&Judged>) -> Judged {
        let graph = self.graph(choices);
        let spans = Spans::of(self, &graph, earlier);
        let lit = spans.lit();
        let classified = classify(&SIDES, graph.spans.len(), |span| spans.inputs(span));
        let terms =
            |span: usize| [classified[span], lit[span] - 0.5, spans.least_lit(span), spans.agreement(span)];
        let terms: Vec<_> = (0..graph.spans.len()).map(terms).collect();
        let mut odds: Vec<_> = terms.iter().map(|&terms| WEIGHTS.side_log_odds(terms)).collect();
        let is_border: Vec<_> =
            (0..odds.len()).map(|span| borders::hold(&self.borders, graph.ends(span))).collect();
        let is_tint_edge = tints::edges(&graph, &spans.findings, &odds, &is_border);
        // The border between two colours is a side, so it is counted until the user says otherwise.
        for span in (0..odds.len()).filter(|&span| is_tint_edge[span] || is_border[span]) {
            odds[span] = odds[span].max(MARGIN / 2.0);
        }
        Judged { is_tint_edge, findings: spans.findings, graph, odds, lit, terms }
    }

    pub fn meeting_log_odds(&self, meeting: &Meeting) -> f64 {
        WEIGHTS.meeting_log_odds(odds(&MEETINGS, [self.meeting_inputs(meeting)].into_iter())[0])
    }

    pub fn meeting_inputs(&self, meeting: &Meeting) -> Vec<(&'static str, f64)> {
        [&meetings::inputs(self, meeting)[..], &self.style.inputs].concat()
    }
}

fn load(onnx: &[u8]) -> Network {
    Network::load(onnx).expect("the embedded model is valid")
}

pub fn probability(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// The log odds that `model` gives to each of `count` things, from their `inputs`.
fn classify(
    model: &Network,
    count: usize,
    inputs: impl Fn(usize) -> Vec<(&'static str, f64)> + Sync,
) -> Vec<f64> {
    let all: Vec<_> = (0..count).collect();
    all.par_chunks(BATCH).flat_map_iter(|some| odds(model, some.iter().map(|&index| inputs(index)))).collect()
}

fn odds(model: &Network, questions: impl ExactSizeIterator<Item = Vec<(&'static str, f64)>>) -> Vec<f64> {
    let count = questions.len();
    let values = Vec::from_iter(questions.flatten().map(|input| input.1 as f32));
    model
        .run(Tensor { size: [count, 1], channels: values.len() / count, values })
        .pixels()
        .map(|out| out[0].into())
        .collect()
}

/// A logarithm that stays within bounds at nought, where no measurement is that exact.
fn log(value: f64) -> f64 {
    libm::log(value.max(0.0) + 0.03)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::drawn::{case, segments, window};

    /// The odds of the upper half of the window's middle line, if that line is `inked` and `seen` from there down.
    fn odds_of_upper_half(inked: f64, seen: f64) -> f64 {
        let from = |top: f64| [&window()[..5], &segments(&[[120.0, top, 120.0, 220.0]])].concat();
        let case = case(&from(inked), &[&from(seen)]);
        let Judged { graph, odds, .. } = case.judge(&mut Choices::default(), None);
        let is_there = |&span: &usize| case.place(graph.ends(span)).distance(Point::new(120.0, 25.0)) < 1.0;
        odds[(0..odds.len()).find(is_there).expect("even a missing side is a span")]
    }

    #[test]
    fn a_whole_side_is_one_and_a_missing_side_is_none() {
        assert!(odds_of_upper_half(20.0, 20.0) > MARGIN);
        assert!(odds_of_upper_half(120.0, 120.0) < -MARGIN);
    }

    #[test]
    fn a_gap_in_the_pixels_counts_though_the_map_bridges_it() {
        assert!(odds_of_upper_half(42.0, 20.0) < odds_of_upper_half(20.0, 20.0) - MARGIN);
        assert!(odds_of_upper_half(42.0, 42.0) < -MARGIN);
    }

    #[test]
    fn three_lines_are_one_corner_unless_they_plainly_miss() {
        let corners = |miss: f64| {
            let drawn = [window(), segments(&[[70.0 + miss, 70.0, 170.0 + miss, 170.0]])].concat();
            let case = case(&drawn, &[&drawn]);
            let middle = case.canvas().to_canvas(Point::new(120.0, 120.0));
            case.judge(&mut Choices::default(), None)
                .graph
                .corners
                .iter()
                .filter(|corner| corner.distance(middle) < 30.0)
                .count()
        };
        assert_eq!([0.0, 1.0, 20.0].map(corners), [1, 1, 3]);
    }
}
