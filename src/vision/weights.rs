//! The weights of the search's cost, loaded from `models/weights.json`.
//!
//! They combine the classifiers' outputs with the heatmap and the regularity prior.
//! `models/training/lines/weights.py` fits them, and needs the terms in the order given here.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../models/weights.json")).expect("the embedded weights are valid")
});

/// The terms of a span's log odds: the classifier's output, the mean probability less a half, the probability on
/// the weakest fifth, the agreement of the two detectors, 1 if it is regular dashes, and the continuity of its ink
/// with sides on its line.
pub type SideTerms = [f64; 6];

/// The terms of the regularity prior, or the cost of one unit of each.
#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Irregularities {
    /// The number of gaps after which a line goes on.
    pub line_break: f64,
    /// The number of sides that end on nothing.
    pub loose_end: f64,
    /// The number of runs, unless they make a plain grid: many equal cells are no accident.
    pub irregular_run: f64,
    /// 1 unless the figure is a grid that lacks no side.
    pub not_full_grid: f64,
    /// 1 if its corners and right angles cannot all be exact.
    pub contradiction: f64,
}

/// The weights of the cost. Each is in log odds for one unit of its term.
#[derive(Deserialize)]
pub struct Weights {
    /// Weight of the side classifier's log odds.
    side_classifier: f64,
    /// Weight of the mean probability along a span, less a half.
    mean_probability: f64,
    /// Weight of the probability on a span's weakest fifth.
    weakest_probability: f64,
    /// Weight of both detectors seeing all of a span.
    detector_agreement: f64,
    /// Weight of a span's ink being regular dashes.
    regular_dashes: f64,
    /// Weight of each sure side on a span's line whose ink it carries on.
    ink_continuity: f64,
    /// Weight of the meeting classifier's log odds.
    meeting_classifier: f64,
    /// Bias of every meeting, since the lines of a puzzle that nearly meet are mostly meant to.
    meeting_bias: f64,
    /// The cost of each kind of irregularity.
    prior: Irregularities,
}

impl Weights {
    /// The log odds that a span with these terms is a side.
    pub fn side_log_odds(
        &self,
        [classifier, mean, weakest, agreement, dashes, continuity]: SideTerms,
    ) -> f64 {
        self.side_classifier * classifier
            + self.mean_probability * mean
            + self.weakest_probability * weakest
            + self.detector_agreement * agreement
            + self.regular_dashes * dashes
            + self.ink_continuity * continuity
    }

    /// The log odds that two corners are one, from the output of the meeting `classifier`.
    pub fn meeting_log_odds(&self, classifier: f64) -> f64 {
        self.meeting_classifier * classifier + self.meeting_bias
    }

    /// The inverse of [`Self::meeting_log_odds`].
    pub fn meeting_term(&self, log_odds: f64) -> f64 {
        (log_odds - self.meeting_bias) / self.meeting_classifier
    }

    /// The cost of the regularity prior.
    pub fn cost(&self, terms: &Irregularities) -> f64 {
        let Self { prior, .. } = self;
        prior.line_break * terms.line_break
            + prior.loose_end * terms.loose_end
            + prior.irregular_run * terms.irregular_run
            + prior.not_full_grid * terms.not_full_grid
            + prior.contradiction * terms.contradiction
    }
}
