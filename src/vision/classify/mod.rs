//! Scores the uncertain parts of a picture with three small neural classifiers: whether an edge line may be a side,
//! whether two nearby corners are one, and whether a span is a side.
//!
//! [`Observations::new`] traces the heatmaps and merges in the edge detector's lines. [`Observations::score_spans`]
//! builds the graph, and returns the log odds of every span as a [`ScoredGraph`].
//!
//! The `*_features` modules compute the classifiers' inputs. A change to any input, or to their order, needs a new fit;
//! `models/README.md` says how. The rules in `borders`, `tints`, `doubles`, `occlusion`, `nodes` and `pointer` override
//! the side classifier.

mod best_path;
mod borders;
mod continuity;
mod dashes;
mod doubles;
mod echoes;
mod edge_features;
mod edge_maps;
mod hatching;
mod hidden;
mod ink;
mod meeting_features;
mod nodes;
mod observations;
mod occlusion;
mod pen;
mod pointer;
mod profile;
mod rounded;
mod side_features;
mod span_measurements;
mod style;
mod tiles;
mod tints;

use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use super::choices::{Choices, DOUBT_MARGIN, MAX_OPEN_LOG_ODDS, log_odds_within};
use super::graph::{Graph, Meeting};
use super::trace::FreehandBox;
use super::weights::{SideTerms, WEIGHTS};
use crate::inference::{Network, Tensor};
use crate::reading::ChoiceKind;
pub use edge_features::EdgeCandidates;
pub use ink::Ink;
pub use observations::Observations;
pub use pen::Pen;
pub use side_features::SideFeatures;
use span_measurements::SpanMeasurements;
pub use style::DrawingStyle;

/// Scores whether a line that only the edge detector saw may be a side.
static EDGE_CLASSIFIER: LazyLock<Network> =
    LazyLock::new(|| load(include_bytes!("../../../models/edges.onnx")));
/// Scores whether a span is a side.
static SIDE_CLASSIFIER: LazyLock<Network> =
    LazyLock::new(|| load(include_bytes!("../../../models/sides.onnx")));
/// Scores whether two nearby corners are one.
static MEETING_CLASSIFIER: LazyLock<Network> =
    LazyLock::new(|| load(include_bytes!("../../../models/meetings.onnx")));

/// Largest distance by which lines plainly miss a corner and yet may be meant to meet, as a fraction of the figure's
/// size. A higher value doubts small triangles that are meant; a lower one counts a setter's slip without a doubt.
const MAX_ACCIDENTAL_MISS: f64 = 0.01;

/// Number of samples in one run of a classifier. It affects only the speed.
const BATCH_SIZE: usize = 64;

/// A classifier's inputs, each with the name that the training scripts know it by.
type Features<const N: usize> = [(&'static str, f64); N];

/// A graph with a score for each of its spans.
pub struct ScoredGraph {
    pub graph: Graph,
    /// For each span, the log odds that it is a side.
    pub log_odds: Vec<f64>,
    /// For each span, the mean of the heatmaps along it.
    pub mean_probability: Vec<f64>,
    /// For each span, the terms whose weighted sum is its log odds, unless a rule overrides that.
    pub terms: Vec<SideTerms>,
    /// For each span, whether it is only the edge of a tint, in a figure that is drawn in outline.
    pub is_tint_edge: Vec<bool>,
    /// The spans that count as sides only because what interrupts them is not paper.
    pub covered: Vec<usize>,
    measurements: Vec<Arc<SpanMeasurements>>,
}

impl ScoredGraph {
    /// The ink along `span`.
    pub fn ink(&self, span: usize) -> &Ink {
        &self.measurements[span].ink
    }

    /// The length of the longest part of `span` that is bare paper, in canvas pixels.
    pub fn bare_gap(&self, span: usize) -> f64 {
        self.measurements[span].covered.gap
    }

    /// Whether a person would see a line along `span`, in a figure whose sides have that contrast.
    pub fn is_visible(&self, span: usize, figure_contrast: f64) -> bool {
        self.measurements[span].is_visible(figure_contrast)
    }

    /// Whether the network sees a trace of `span`, and some ink runs all along it.
    pub fn is_faintly_inked(&self, span: usize) -> bool {
        self.measurements[span].is_faintly_inked()
    }
}

impl Observations {
    /// Builds the graph, and records in `choices` which crossings were merged into one corner.
    pub fn graph(&self, choices: &mut Choices) -> Graph {
        Graph::new(&self.curves.lines, &self.crossings, |meeting| {
            if self.constraints.is_implied_by_drawn_line(meeting, &self.curves.lines) {
                return true;
            }
            let log_odds = self.meeting_log_odds(meeting);
            let is_tiny = meeting.whole.miss(&self.curves.lines) < MAX_ACCIDENTAL_MISS * self.style.size;
            let is_ambiguous = is_tiny && log_odds < -DOUBT_MARGIN;
            choices.decide_ambiguous(
                ChoiceKind::Meeting,
                self.place([meeting.whole.at; 2]),
                log_odds,
                is_ambiguous,
            )
        })
    }

    /// Builds the graph and scores its spans. Spans that an `earlier` graph of these observations shares are not
    /// measured again.
    pub fn score_spans(&self, choices: &mut Choices, earlier: Option<&ScoredGraph>) -> ScoredGraph {
        let graph = self.graph(choices);
        let spans = SideFeatures::new(self, &graph, earlier);
        let mean_probability = spans.mean_probability();
        let classifier_log_odds =
            classify_all(&SIDE_CLASSIFIER, graph.spans.len(), |span| spans.features(span));
        let own_terms = |span: usize| {
            [
                classifier_log_odds[span],
                mean_probability[span] - 0.5,
                spans.weakest_probability(span),
                spans.agreement(span),
                dashes::is_regularly_dashed(&spans.measurements[span].ink, self.style.contrast).into(),
                0.0,
            ]
        };
        let weighted =
            |terms: &[SideTerms]| terms.iter().map(|&terms| WEIGHTS.side_log_odds(terms)).collect();
        let mut terms: Vec<_> = (0..graph.spans.len()).map(own_terms).collect();
        // The last term rests on the others' verdicts about the rest of the line.
        let own_log_odds: Vec<_> = weighted(&terms);
        for (span, [.., continuity]) in terms.iter_mut().enumerate() {
            *continuity = continuity::along_line(self, &graph, &spans.measurements, &own_log_odds, span);
        }
        let log_odds = weighted(&terms);
        let mut scored = ScoredGraph {
            is_tint_edge: Vec::new(),
            covered: Vec::new(),
            measurements: spans.measurements,
            graph,
            log_odds,
            mean_probability,
            terms,
        };
        self.apply_rules(&mut scored);
        scored
    }

    /// Overrides the log odds of the spans that the side classifier is known to misjudge.
    fn apply_rules(&self, scored: &mut ScoredGraph) {
        let ScoredGraph { graph, measurements, log_odds, .. } = scored;
        let is_border: Vec<_> =
            (0..log_odds.len()).map(|span| borders::contain(&self.borders, graph.ends(span))).collect();
        scored.is_tint_edge =
            tints::find_edges(&self.curves.lines, graph, measurements, log_odds, &is_border);
        for span in (0..log_odds.len()).filter(|&span| scored.is_tint_edge[span] || is_border[span]) {
            log_odds[span] = log_odds[span].max(DOUBT_MARGIN / 2.0);
        }
        for span in doubles::spans(self, scored) {
            scored.log_odds[span] = -MAX_OPEN_LOG_ODDS;
        }
        for (span, log_odds) in scored.log_odds.iter_mut().enumerate() {
            if let Some(freehand_box) = self.curves.box_of(scored.graph.spans[span].line) {
                *log_odds = box_side_log_odds(*log_odds, &scored.measurements[span], freehand_box);
            }
        }
        // In a photo, glare and shadows look like covers, and change the look of a pen.
        scored.covered = if self.is_photo { Vec::new() } else { occlusion::covered_spans(self, scored) };
        scored.covered.extend(self.nodes.covered_spans(scored));
        for &span in &scored.covered {
            scored.log_odds[span] = DOUBT_MARGIN / 2.0;
        }
        if self.is_photo {
            return;
        }
        for span in pointer::spans(scored) {
            scored.log_odds[span] = scored.log_odds[span].min(-DOUBT_MARGIN);
        }
    }

    /// The log odds that the two corners of `meeting` are one.
    pub fn meeting_log_odds(&self, meeting: &Meeting) -> f64 {
        WEIGHTS.meeting_log_odds(
            run_classifier(&MEETING_CLASSIFIER, [self.meeting_features(meeting)].into_iter())[0],
        )
    }

    /// The meeting classifier's inputs for `meeting`.
    pub fn meeting_features(&self, meeting: &Meeting) -> Vec<(&'static str, f64)> {
        [&meeting_features::features(self, meeting)[..], &self.style.features].concat()
    }
}

/// Corrects the classifier's `log_odds` for a side of a freehand box, whose bow and rounded ends it holds against it.
/// The heatmap along the whole box counts instead, unless the side has a long gap.
fn box_side_log_odds(log_odds: f64, measurements: &SpanMeasurements, freehand_box: &FreehandBox) -> f64 {
    // The network may bridge a gap that the pixels show.
    let gap = measurements.map.gap.max(measurements.covered.gap);
    let by_heatmap = DOUBT_MARGIN * (log(freehand_box.probability) - log(1.0 - freehand_box.probability));
    log_odds.max(by_heatmap).min(log_odds_within(gap, freehand_box.max_gap()).max(-MAX_OPEN_LOG_ODDS))
}

fn load(onnx: &[u8]) -> Network {
    Network::load(onnx).expect("the embedded model is valid")
}

/// Converts log odds to a probability.
pub fn probability(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// Runs `model` on `count` samples in parallel batches, and returns the log odds of each.
fn classify_all(
    model: &Network,
    count: usize,
    features: impl Fn(usize) -> Vec<(&'static str, f64)> + Sync,
) -> Vec<f64> {
    let all: Vec<_> = (0..count).collect();
    all.par_chunks(BATCH_SIZE)
        .flat_map_iter(|some| run_classifier(model, some.iter().map(|&index| features(index))))
        .collect()
}

/// Runs `model` on one batch of samples, and returns the log odds of each.
fn run_classifier(
    model: &Network,
    samples: impl ExactSizeIterator<Item = Vec<(&'static str, f64)>>,
) -> Vec<f64> {
    let count = samples.len();
    let values: Vec<_> = samples.flatten().map(|input| input.1 as f32).collect();
    let output = model.run(Tensor { size: [count, 1], channels: values.len() / count, values });
    output.pixels().map(|channels| channels[0].into()).collect()
}

/// The natural logarithm, offset so that it stays finite at zero.
fn log(value: f64) -> f64 {
    libm::log(value.max(0.0) + 0.03)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::test_scenes::{observations, segments, window};
    use gridcount_figure::geometry::Point;

    /// The log odds of the upper half of the window's middle line, if that line is `inked` and `seen` from there down.
    fn log_odds_of_upper_half(inked: f64, seen: f64) -> f64 {
        let from = |top: f64| [&window()[..5], &segments(&[[120.0, top, 120.0, 220.0]])].concat();
        let observations = observations(&from(inked), &[&from(seen)]);
        let ScoredGraph { graph, log_odds, .. } = observations.score_spans(&mut Choices::default(), None);
        let is_there =
            |&span: &usize| observations.place(graph.ends(span)).distance(Point::new(120.0, 25.0)) < 1.0;
        log_odds[(0..log_odds.len()).find(is_there).expect("even a missing side is a span")]
    }

    #[test]
    fn a_whole_side_is_one_and_a_missing_side_is_none() {
        assert!(log_odds_of_upper_half(20.0, 20.0) > DOUBT_MARGIN);
        assert!(log_odds_of_upper_half(120.0, 120.0) < -DOUBT_MARGIN);
    }

    #[test]
    fn a_gap_in_the_pixels_counts_though_the_map_bridges_it() {
        assert!(log_odds_of_upper_half(42.0, 20.0) < log_odds_of_upper_half(20.0, 20.0) - DOUBT_MARGIN);
        assert!(log_odds_of_upper_half(42.0, 42.0) < -DOUBT_MARGIN);
    }

    #[test]
    fn three_lines_are_one_corner_unless_they_plainly_miss() {
        let corners = |miss: f64| {
            let drawn = [window(), segments(&[[70.0 + miss, 70.0, 170.0 + miss, 170.0]])].concat();
            let observations = observations(&drawn, &[&drawn]);
            let middle = observations.canvas().to_canvas(Point::new(120.0, 120.0));
            observations
                .score_spans(&mut Choices::default(), None)
                .graph
                .corners
                .iter()
                .filter(|corner| corner.distance(middle) < 30.0)
                .count()
        };
        assert_eq!([0.0, 1.0, 20.0].map(corners), [1, 1, 3]);
    }
}
