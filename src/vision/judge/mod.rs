//! The judge: two small fitted models that give the odds of each meeting and each side.
//!
//! This module only measures. What the measurements mean is learned from drawn scenes; `models/README.md` says how.
//! A change to any input, or to their order, needs a new fit.

mod finding;
mod ink;
mod meetings;
mod series;
mod sides;
mod style;

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::choices::{Choices, MARGIN};
use super::evidence::{Canvas, CloseUp, Evidence};
use super::graph::{Crossings, Graph, Meeting};
use super::known::Known;
use super::trace::Tracing;
use crate::geometry::{Point, Segment};
use crate::inference::{Network, Tensor};
use crate::picture::Picture;
use crate::reading::Matter;
use finding::Finding;
pub use ink::Ink;
use sides::Spans;
pub use style::Style;

static SIDES: LazyLock<Network> = LazyLock::new(|| load(include_bytes!("../../../models/sides.onnx")));
static MEETINGS: LazyLock<Network> = LazyLock::new(|| load(include_bytes!("../../../models/meetings.onnx")));

/// What carries the odds from drawn scenes over to real pictures. docs/method.md says how they were chosen.
const REAL: Weights = Weights { side: 0.8, map: 2.0, unbroken: 0.5, meeting: 0.6, meant: 2.3 };

struct Weights {
    /// Of each model's odds.
    side: f64,
    meeting: f64,
    /// Of the map along a span, which is more often right on real pictures.
    map: f64,
    /// Of the map where it is weakest.
    unbroken: f64,
    /// Added to every meeting: lines of a real puzzle that nearly meet are mostly meant to.
    meant: f64,
}

/// So many spans are judged in one run of the model.
const BATCH: usize = 64;

/// Named measurements.
type Inputs<const N: usize> = [(&'static str, f64); N];

/// All that is known of a picture before any choice is made.
#[derive(Clone)]
pub struct Case {
    pub evidence: Arc<Evidence>,
    pub tracing: Tracing,
    pub close_up: Arc<CloseUp>,
    pub crossings: Crossings,
    pub style: Style,
    pub known: Known,
}

/// A graph, and for each of its spans the odds that it is a side and the mean of the map along it.
pub struct Judged {
    pub graph: Graph,
    pub odds: Vec<f64>,
    pub lit: Vec<f64>,
    findings: Vec<Arc<Finding>>,
}

impl Case {
    pub fn new(evidence: Evidence, picture: &Picture) -> Self {
        let canvas = evidence.canvas();
        let (tracing, close_up) =
            rayon::join(|| Tracing::of(&evidence.maps, canvas.bounds()), || CloseUp::of(picture, canvas));
        let crossings = Crossings::of(&tracing.lines);
        let style = Style::of(&evidence, &close_up, &tracing.lines, &crossings);
        Self {
            evidence: evidence.into(),
            tracing,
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
                || choices.decide(Matter::Meeting, self.place([meeting.whole.at; 2]), self.odds_of(meeting))
        })
    }

    /// Chooses the corners, and judges the spans between them. An `earlier` judgement of this case saves time.
    pub fn judge(&self, choices: &mut Choices, earlier: Option<&Judged>) -> Judged {
        let graph = self.graph(choices);
        let spans = Spans::of(self, &graph, earlier);
        let (lit, all) = (spans.lit(), Vec::from_iter(0..graph.spans.len()));
        let judge = |some: &[usize]| odds(&SIDES, some.iter().map(|&span| spans.inputs(span)));
        let mut odds: Vec<_> = all.par_chunks(BATCH).flat_map_iter(judge).collect();
        for (span, odds) in odds.iter_mut().enumerate() {
            *odds = REAL.side * *odds + REAL.map * (lit[span] - 0.5) + REAL.unbroken * spans.least_lit(span);
        }
        spans.tie().into_iter().for_each(|tie| odds[tie] = odds[tie].min(-MARGIN / 2.0));
        Judged { findings: spans.findings, graph, odds, lit }
    }

    fn odds_of(&self, meeting: &Meeting) -> f64 {
        REAL.meeting * odds(&MEETINGS, [self.inputs(meeting)].into_iter())[0] + REAL.meant
    }

    fn inputs(&self, meeting: &Meeting) -> Vec<(&'static str, f64)> {
        [&meetings::inputs(self, meeting)[..], &self.style.inputs].concat()
    }

    /// A sample of the questions that the judge is asked, with its inputs and its place in the picture: what it is fitted on.
    pub fn questions(&self) -> Value {
        let (lines, mut meetings, mut of_meetings) = (&self.tracing.lines, Vec::new(), Vec::new());
        let point = |p: Point| Some(self.canvas().to_picture(p)).map(|p| [p.x, p.y]);
        let table = |inputs: Vec<(&str, f64)>| Vec::from_iter(inputs.into_iter().map(|input| input.1 as f32));
        let graph = Graph::new(lines, &self.crossings, |meeting| {
            let parts = meeting.parts.map(|part| {
                let ways = part.lines.iter().map(|&l| lines[l].tangent(lines[l].position(part.at)).along);
                json!({"at": point(part.at), "ways": Vec::from_iter(ways.map(|way| [way.x, way.y]))})
            });
            of_meetings = Vec::from_iter(self.inputs(meeting).into_iter().map(|input| input.0));
            meetings.push(json!({"parts": parts, "inputs": table(self.inputs(meeting))}));
            self.odds_of(meeting) > 0.0
        });
        let spans = Spans::of(self, &graph, None);
        let side = |span: usize| {
            let course = Vec::from_iter(graph.course(span, lines).into_iter().map(point));
            json!({"course": course, "inputs": table(spans.inputs(span))})
        };
        let sides =
            Vec::from_iter((0..graph.spans.len()).step_by(1 + graph.spans.len() / (2 * BATCH)).map(side));
        let meetings = Vec::from_iter(meetings.iter().step_by(1 + meetings.len() / BATCH));
        let of_sides = Vec::from_iter(
            (0..graph.spans.len()).take(1).flat_map(|span| spans.inputs(span)).map(|input| input.0),
        );
        let names = json!({"sides": of_sides, "meetings": of_meetings});
        json!({"scale": self.evidence.scale(), "names": names, "meetings": meetings, "sides": sides})
    }
}

fn load(onnx: &[u8]) -> Network {
    Network::load(onnx).expect("the embedded model is valid")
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
    (value.max(0.0) + 0.03).ln()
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
